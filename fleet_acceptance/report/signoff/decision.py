"""Whether runs approve a release. It goes by their results, not by the verdicts that they claim."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from fleet_acceptance.checks.findings import count
from fleet_acceptance.model.links import Link
from fleet_acceptance.report import behaviours, waivers
from fleet_acceptance.report.behaviours import Outcome
from fleet_acceptance.report.digest import in_one_line, other_causes, some
from fleet_acceptance.report.signoff import columns
from fleet_acceptance.report.signoff.terms import Terms, judged_an_upgrade
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict
from fleet_acceptance.report.waivers import Known, Waiver

NOT_COVERED, PARTLY_COVERED = "not covered", "not fully tested"
_HALF_A_CAUSE = 220
_NO_UPGRADE = "No version and no mode has changed since the baseline."


class Decision:
    def __init__(self, stored: list[Verdict], known: list[Known], terms: Terms) -> None:
        self.terms, today = terms, terms.now.date()
        self.runs: list[Verdict] = []
        self.waived: Counter[Waiver] = Counter()
        for run in stored:
            applied = waivers.apply(_without_idle_upgrade(run), known, run.label, today)
            self.runs.append(replace(run, results=applied.rows))
            self.waived += applied.used
        self.columns = columns.of(self.runs)
        self.scenarios = list({item.id: item for run in stored for item in run.scenarios}.values())
        self.behaviours = behaviours.by_behaviour(*self.runs)
        self.features = behaviours.by_feature(*self.runs)
        self.causes = sorted(
            ((run, row) for run in self.runs for row in behaviours.causes(run, run.results)),
            key=lambda cause: cause[1].status.rank,
        )
        # The scenarios that no run had anything to say about, each with its waiver if it has one.
        self.uncovered = self._uncovered(known, today)
        self.waived.update(filter(None, self.uncovered.values()))
        unused = [entry.waiver for entry in known if entry.waiver not in self.waived]
        self.expired = [waiver for waiver in unused if waiver.expires < today]
        self.unneeded = [waiver for waiver in unused if waiver.expires >= today]
        self.objections = [*self._bad_results(), *terms.objections(stored), *self._gaps()]

    @property
    def notes(self) -> list[str]:
        return [
            *(f"{waiver} expired on {waiver.expires}." for waiver in self.expired),
            *(f"{waiver} was not needed." for waiver in self.unneeded),
        ]

    @property
    def traffic(self) -> list[str]:
        """Returns the titles of the columns in which packets were sent."""
        return [column.title for column in self.columns if any(map(_sent_packets, column.rows))]

    def gap_in(self, scenarios: list[Scenario]) -> str:
        """Says whether the scenarios are not covered, partly covered or waived, or else nothing."""
        gaps = [self.uncovered[item.id] for item in scenarios if item.id in self.uncovered]
        if gaps and all(gaps):
            return Status.WAIVED
        if len(gaps) == len(scenarios):
            return NOT_COVERED
        return PARTLY_COVERED if gaps else ""

    def verdict_on(self, outcome: Outcome) -> str:
        """Returns the verdict on a behaviour or a feature, for which a gap counts too."""
        gap = self.gap_in(outcome.scenarios)
        if not gap or (outcome.status and outcome.status.is_bad):
            return outcome.word
        if gap == Status.WAIVED and outcome.status in (Status.PASSED, Status.WAIVED):
            return behaviours.PASSED_WITH_WAIVERS
        return gap

    def covered_in(self, outcome: Outcome) -> int:
        return sum(scenario.id not in self.uncovered for scenario in outcome.scenarios)

    def why_not_covered(self, scenario: Scenario) -> str:
        rows = (row for run in self.runs for row in run.results if row.id == scenario.id)
        reasons = dict.fromkeys(row.message for row in rows if row.message)
        return " ".join(list(reasons)[:2]) or "No run selected it."

    def _uncovered(self, known: list[Known], today: date) -> dict[str, Waiver | None]:
        rows = (row for run in self.runs for row in run.results)
        applied = {row.id for row in rows if row.status is not Status.NOT_APPLICABLE}
        valid = [entry for entry in known if entry.waiver.expires >= today]
        return {
            scenario.id: next(
                (entry.waiver for entry in valid if _excuses(entry, scenario, self.runs)), None
            )
            for scenario in self.scenarios
            if scenario.id not in applied
        }

    def _bad_results(self) -> Iterator[str]:
        if failed := [row for _, row in self.causes if row.status is Status.FAILED]:
            first, *others = dict.fromkeys(map(_in_short, failed))
            total = sum(1 + len(other_causes(row)) for row in failed)
            yield f"{count(total, 'cause')} of failure: {first}"
            if others:
                yield f"Also: {some(others, 1)}"
        if unjudged := [row for _, row in self.causes if row.status is not Status.FAILED]:
            clusters = some(dict.fromkeys(row.cluster for row in unjudged), 3)
            yield f"Some scenarios could not be judged on {clusters}. {_in_short(unjudged[0])}"

    def _gaps(self) -> Iterator[str]:
        for column in self.columns:
            if missing := column.missing_shards:
                shards = some(map(str, missing))
                yield f"{column.title} lacks shard {shards} of {column.shard_count}."
            elif column.rows and (untried := column.untried(self.scenarios)):
                yield f"{column.title} left out read-only scenarios: {_quoted(untried)}."
        if absent := [outcome.title for outcome in self.behaviours if not outcome.scenarios]:
            yield f"No run has the built-in scenarios for: {some(absent)}. Pass --built-in."
        open_gaps = {identity for identity, waiver in self.uncovered.items() if not waiver}
        if gaps := [scenario for scenario in self.scenarios if scenario.id in open_gaps]:
            yield f"Not covered by any run: {_quoted(gaps)}."


def _without_idle_upgrade(run: Verdict) -> list[Row]:
    """Returns the rows. An upgrade rule that passed where nothing changed has shown nothing."""
    if judged_an_upgrade(run):
        return run.results
    return [
        replace(row, status=Status.NOT_APPLICABLE, message=_NO_UPGRADE)
        if "upgrade" in row.tags and row.status is Status.PASSED
        else row
        for row in run.results
    ]


def _in_short(row: Row) -> str:
    words = in_one_line(row.message, row) or f"“{row.scenario}” on {row.cluster}."
    # The end of an error names its cause, so the middle is cut.
    return (
        words
        if len(words) <= 2 * _HALF_A_CAUSE
        else f"{words[:_HALF_A_CAUSE]} ... {words[-_HALF_A_CAUSE:]}"
    )


def _sent_packets(row: Row) -> bool:
    """A traffic scenario can also fail before its probe has started."""
    failed_on_traffic = any(finding.link == Link.TRAFFIC for finding in row.findings)
    return failed_on_traffic or ("traffic" in row.tags and row.status is Status.PASSED)


def _excuses(known: Known, scenario: Scenario, runs: list[Verdict]) -> bool:
    """A waiver that names a label or a cluster holds only if one of the runs has it."""
    waiver = known.waiver
    if not waiver.uncovered or scenario.id not in known.scenarios:
        return False
    rows = (row for run in runs if waiver.label in ("", run.label) for row in run.results)
    return any(waiver.cluster in ("", row.cluster, row.alias) for row in rows)


def _quoted(scenarios: list[Scenario]) -> str:
    return some((f"“{scenario.name}”" for scenario in scenarios), 3)
