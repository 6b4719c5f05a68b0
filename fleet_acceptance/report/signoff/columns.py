"""A column of the sign-off page: one run, or the shards of one."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from fleet_acceptance.cli.settings import parse_shard
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict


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
    def cells(self) -> dict[str, Counter[Status]]:
        """By the identity of the rule."""
        rules = {each.id: each.rule_id for run in self.runs for each in run.scenarios}
        cells: dict[str, Counter[Status]] = defaultdict(Counter)
        for row in self.rows:
            cells[rules.get(row.id, row.rule)][row.status] += 1
        return cells

    @property
    def missing_shards(self) -> list[int]:
        shards = [parse_shard(run.shard or "1/1") for run in self.runs]
        return sorted(set(range(1, shards[0][1] + 1)) - {index for index, _ in shards})

    def left_out(self, scenarios: list[Scenario]) -> list[Scenario]:
        """The read-only scenarios that were never tried, so that they may apply for all we know."""
        tried = {row.id for row in self.rows}
        return [
            each for each in scenarios if "disruptive" not in each.tags and each.id not in tried
        ]


def of(runs: list[Verdict]) -> list[Column]:
    grouped: dict[object, list[Verdict]] = defaultdict(list)
    for run in runs:
        count = run.shard.partition("/")[2]
        whole = (run.label, run.installation, run.mode, run.tags, tuple(run.clusters), count)
        grouped[whole if run.shard else id(run)].append(run)
    return [Column(members) for members in grouped.values()]
