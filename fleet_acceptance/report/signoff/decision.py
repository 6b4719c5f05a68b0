"""Whether runs approve a release. It goes by their results, not by the verdicts that they claim."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks.findings import Cause
from fleet_acceptance.cli.settings import parse_shard
from fleet_acceptance.kube import clock
from fleet_acceptance.report import waivers
from fleet_acceptance.report.digest import some
from fleet_acceptance.report.signoff import columns
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict
from fleet_acceptance.report.waivers import Known, Waiver

MIN_HOLD = 1.0
# The management cluster's Kubernetes may differ between providers; the products may not.
_MAY_DIFFER = {"Kubernetes"}


@dataclass(frozen=True)
class Terms:
    now: datetime
    max_age: float
    # The labels of the runs that must be there.
    required: Sequence[str]


class Decision:
    def __init__(self, stored: list[Verdict], known: list[Known], terms: Terms) -> None:
        self.terms, today = terms, terms.now.date()
        self._stored = stored
        applied = [waivers.apply(run.results, known, run.label, today) for run in stored]
        self.runs = [replace(r, results=a.rows) for r, a in zip(stored, applied, strict=True)]
        self.columns = columns.of(self.runs)
        self.scenarios = list({each.id: each for run in stored for each in run.scenarios}.values())
        self.rules = {each.rule_id: each for each in self.scenarios}
        valid = [each for each in known if each.waiver.expires >= today]
        judged = {row.id for run in self.runs for row in run.results if row.was_judged}
        self.uncovered = {
            each.id: next((k.waiver for k in valid if _excuses(k, each, stored)), None)
            for each in self.scenarios
            if each.id not in judged
        }
        self.waived: Counter[Waiver] = sum((each.used for each in applied), Counter())
        self.waived.update(filter(None, self.uncovered.values()))
        self.expired = [each.waiver for each in known if each not in valid]
        self.unneeded = [each.waiver for each in valid if each.waiver not in self.waived]
        bad = ((column, row) for column in self.columns for row in column.rows if row.status.is_bad)
        self.open_rows = sorted(bad, key=lambda each: (bool(each[1].follows), each[1].status.rank))
        # Whoever signs has each root cause to weigh, also one that is joined to another.
        self.causes = [(c, row) for c, row in self.open_rows if row.joined or not row.follows]
        self.objections = [
            *self._unfit_runs(),
            *self._incomplete_columns(),
            *self._conflicts(),
            *self._open_results(),
        ]

    @property
    def notes(self) -> list[str]:
        return [
            *(f"{each} expired on {each.expires}." for each in self.expired),
            *(f"{each} was not needed." for each in self.unneeded),
        ]

    @property
    def versions(self) -> dict[str, list[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        for run in self.runs:
            for product, version in run.versions.items():
                found[product].add(version)
        return {product: sorted(versions) for product, versions in found.items()}

    @property
    def traffic(self) -> list[str]:
        """The columns in which packets were sent."""
        return [column.title for column in self.columns if any(map(_sent_packets, column.rows))]

    def gap_in(self, rule: str) -> str:
        gaps = [
            self.uncovered[e.id]
            for e in self.scenarios
            if e.rule_id == rule and e.id in self.uncovered
        ]
        whole = len(gaps) == sum(each.rule_id == rule for each in self.scenarios)
        missing = "not covered" if whole else "partly covered"
        return "" if not gaps else "waived" if all(gaps) else missing

    def _age(self, run: Verdict) -> float:
        """An archive is as old as its capture, however recently it was judged."""
        try:
            return self.terms.now.timestamp() - (clock.parse(run.observed or run.started) or 0)
        except ValueError:
            raise CannotJudge(f"Run {run.run} does not say when it started.") from None

    def _unfit_runs(self) -> Iterator[str]:
        unfit: dict[str, Callable[[Verdict], object]] = {
            "A sandbox is a rehearsal and cannot approve": lambda r: (
                r.rehearsal or r.target == "sandbox"
            ),
            "Interrupted or unfinished": lambda r: r.interrupted or not r.finished,
            "A rerun covers only what failed before": lambda r: r.rerun_of,
            "Nothing passed or failed": lambda r: (
                not (r.problems or any(row.was_judged for row in r.results))
            ),
            "The verdict does not match the results": lambda r: r.verdict is not r.decide(),
            "A single moment (no --hold) does not show that things stay so": lambda r: (
                r.results and r.hold < MIN_HOLD
            ),
            f"Older than {clock.span(self.terms.max_age)}": lambda r: (
                self._age(r) > self.terms.max_age
            ),
        }
        for condition, applies in unfit.items():
            if names := [run.label or run.run for run in self._stored if applies(run)]:
                yield f"{condition}: {some(dict.fromkeys(names), 3)}."
        for run in self._stored:
            if run.problems and not run.interrupted:
                yield f"Run {run.run} is incomplete: {run.problems[0].splitlines()[0]}"

    def _incomplete_columns(self) -> Iterator[str]:
        labels = {run.label for run in self.runs}
        if absent := [each for each in self.terms.required if each not in labels]:
            yield f"The release requires a run labelled {some(absent)}."
        for column in self.columns:
            if missing := column.missing_shards:
                shards = parse_shard(column.runs[0].shard)[1]
                yield f"{column.title} lacks shard {some(map(str, missing))} of {shards}."
            elif column.rows and (left := column.left_out(self.scenarios)):
                yield f"{column.title} left out read-only scenarios: {_quoted(left)}."

    def _conflicts(self) -> Iterator[str]:
        for product, versions in self.versions.items():
            if len(versions) > 1 and product not in _MAY_DIFFER:
                yield f"The runs judged different versions of {product}: {', '.join(versions)}."
        if len(revisions := sorted({run.revision for run in self.runs})) > 1:
            yield f"The runs come from different revisions of the features: {some(revisions, 3)}."

    def _open_results(self) -> Iterator[str]:
        outcomes = {Status.FAILED: "failed", Status.INCONCLUSIVE: "could not be judged"}
        for status, words in outcomes.items():
            rows = [row for _, row in self.open_rows if row.status is status]
            names = dict.fromkeys(row.scenario for _, row in self.causes if row.status is status)
            roots = [f"“{name}”" for name in names]
            if rows:
                detail = f": {some(roots, 3)}" if roots else ", in consequence of other failures"
                yield f"{len(rows)} {'result' if len(rows) == 1 else 'results'} {words}{detail}."
        if gaps := [e for e in self.scenarios if self.uncovered.get(e.id, True) is None]:
            yield f"Not covered by any run: {_quoted(gaps)}."


def _sent_packets(row: Row) -> bool:
    """A traffic scenario can also fail before its probe has started."""
    return "traffic" in row.tags and (row.status is Status.PASSED or row.cause == Cause.NO_TRAFFIC)


def _excuses(known: Known, scenario: Scenario, runs: list[Verdict]) -> bool:
    """One that names a label or a cluster is for releases whose runs have them."""
    waiver = known.waiver
    rows = (row for run in runs if waiver.label in ("", run.label) for row in run.results)
    is_meant = any(waiver.cluster in ("", row.cluster, row.alias) for row in rows)
    return bool(waiver.uncovered) and scenario.id in known.scenarios and is_meant


def _quoted(scenarios: list[Scenario]) -> str:
    return some((f"“{each.name}”" for each in scenarios), 3)
