"""The verdict on each of the three behaviours that the suite is for, and on each feature."""

from collections.abc import Sequence
from dataclasses import dataclass

from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict

# By tag. A scenario of any feature can have the tag.
BEHAVIOURS = {
    "import-all": "Import of all clusters",
    "uniqueness": "Fleet agent uniqueness",
    "cni": "CNI via CAAPF",
}
PASSED_WITH_WAIVERS = "passed with waivers"


@dataclass(frozen=True)
class Outcome:
    """The verdict on a group of scenarios."""

    title: str
    # The worst of its results. None if none of its scenarios was run.
    status: Status | None
    # One row for each cause, also if a scenario outside the group reports it.
    causes: list[Row]
    scenarios: list[Scenario]
    # How many of them had something to judge.
    applied: int

    @property
    def word(self) -> str:
        """Returns the verdict as a report shows it."""
        if self.status is Status.NOT_APPLICABLE:
            return "does not apply"
        if self.status is Status.WAIVED:
            return PASSED_WITH_WAIVERS
        return self.status or "not run"

    @property
    def detail(self) -> str:
        """Returns what failed, or how much a pass rests on, in brackets. Otherwise nothing."""
        if self.status is Status.FAILED and (cause := self.causes[0].cause):
            return f" (cause: {cause})"
        if self.status in (Status.PASSED, Status.WAIVED) and self.applied < len(self.scenarios):
            return f" (this run could judge {self.applied} of its {len(self.scenarios)} scenarios)"
        return ""


def by_behaviour(*runs: Verdict) -> list[Outcome]:
    """Returns the verdict on each behaviour, over all the runs."""
    titles = dict(BEHAVIOURS)
    if runs and all(run.mode == "rancher" for run in runs):
        titles["cni"] = "CNI and network (CAAPF is not in use)"
    return [_outcome(title, runs, tag) for tag, title in titles.items()]


def by_feature(*runs: Verdict) -> list[Outcome]:
    """Returns the verdict on each feature, over all the runs, in the order of the suite."""
    titles = dict.fromkeys(scenario.feature for run in runs for scenario in run.scenarios)
    return [_outcome(title, runs) for title in titles]


def causes(run: Verdict, rows: Sequence[Row]) -> list[Row]:
    """Returns one row of the run for each cause of these rows. Failures come first."""
    reporters = {(row.scenario, row.cluster): row for row in run.results if row.status.is_bad}
    found: dict[object, Row] = {}
    for row in rows:
        if row.status is Status.INCONCLUSIVE and not row.follows:
            # A cluster that cannot be read leaves many scenarios without an answer.
            found.setdefault(row.cluster, row)
        elif row.status.is_bad:
            found.setdefault(row.root, reporters.get(row.root, row))
    return sorted(found.values(), key=lambda row: row.status.rank)


def _outcome(title: str, runs: Sequence[Verdict], tag: str = "") -> Outcome:
    """Returns the verdict on the scenarios with this tag, or else on the feature of this title."""

    def belongs(item: Row | Scenario) -> bool:
        return tag in item.tags if tag else item.feature == title

    statuses: set[Status] = set()
    applied: set[str] = set()
    found: list[Row] = []
    for run in runs:
        rows = [row for row in run.results if belongs(row)]
        statuses.update(row.status for row in rows)
        applied.update(row.id for row in rows if row.status is not Status.NOT_APPLICABLE)
        found += causes(run, rows)
    status = min(statuses, key=lambda status: status.rank, default=None)
    if status in (Status.PASSED, Status.WAIVED) and any(run.problems for run in runs):
        status = Status.INCONCLUSIVE  # A part of the installation may not have been judged.
    scenarios = {item.id: item for run in runs for item in run.scenarios if belongs(item)}
    return Outcome(title, status, found, list(scenarios.values()), len(applied))
