"""A column of the sign-off page: one run, or the shards of one."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from fleet_acceptance.cli.settings import parse_shard
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict

# The state of a result that is bad only because of a failure that another result reports.
FOLLOWS = "follows"


@dataclass(frozen=True)
class Column:
    runs: list[Verdict]

    @property
    def title(self) -> str:
        return self.runs[0].label or self.runs[0].run

    @cached_property
    def rows(self) -> list[Row]:
        return [row for run in self.runs for row in run.results]

    @cached_property
    def cells(self) -> dict[str, Counter[str]]:
        """Counts the results of each rule by their state, the worst first."""
        rules = {scenario.id: scenario.rule_id for run in self.runs for scenario in run.scenarios}
        cells: dict[str, Counter[str]] = defaultdict(Counter)
        for row in sorted(self.rows, key=lambda row: (row.status.rank, bool(row.follows))):
            cell = cells[rules.get(row.id, row.rule)]
            if row.status is not Status.NOT_APPLICABLE:
                cell[FOLLOWS if row.follows and row.status.is_bad else row.status] += 1
        return dict(cells)

    @property
    def shard_count(self) -> int:
        return parse_shard(self.runs[0].shard or "1/1")[1]

    @property
    def missing_shards(self) -> list[int]:
        present = {parse_shard(run.shard or "1/1")[0] for run in self.runs}
        return sorted(set(range(1, self.shard_count + 1)) - present)

    def untried(self, scenarios: list[Scenario]) -> list[Scenario]:
        """Returns the read-only scenarios that have no result here, or that a shard left out."""
        tried = {row.id for row in self.rows}
        for run in self.runs:
            tried &= {scenario.id for scenario in run.scenarios if scenario.selected}
        read_only = (scenario for scenario in scenarios if "disruptive" not in scenario.tags)
        return [scenario for scenario in read_only if scenario.id not in tried]


def of(runs: list[Verdict]) -> list[Column]:
    grouped: dict[object, list[Verdict]] = defaultdict(list)
    for run in runs:
        count = run.shard.partition("/")[2]
        whole = (run.label, run.installation, run.mode, run.tags, tuple(run.clusters), count)
        grouped[whole if run.shard else id(run)].append(run)
    return [Column(members) for members in grouped.values()]
