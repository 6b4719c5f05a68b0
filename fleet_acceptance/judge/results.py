"""What the steps found. Entries are only appended, and the rows are worked out from them."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from fleet_acceptance.checks.findings import Identity
from fleet_acceptance.diagnosis.failures import Failure
from fleet_acceptance.judge import grouping
from fleet_acceptance.report.steps import Attachment, StepResult, StepResults
from fleet_acceptance.report.verdict import Row, Scenario, Status

# A scenario's identity and a cluster.
Place = tuple[str, str]


@dataclass(frozen=True)
class Entry:
    step: int
    result: StepResult
    failures: tuple[Failure, ...] = ()
    # The scenario has no more to say of the cluster. Without such an entry, nothing passes.
    ends: bool = False

    @property
    def is_an_answer(self) -> bool:
        """False for the entry that closes a passed row, which says nothing of its step."""
        return not (self.ends and self.result.status is Status.PASSED)


class Results:
    def __init__(self, aliases: Mapping[str, str]) -> None:
        self.waive: Callable[[Row], Row] = lambda row: row
        self._aliases = aliases
        self._scenarios: dict[str, Scenario] = {}
        self._entries: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        self._failures: dict[Place, list[Failure]] = defaultdict(list)
        self._attached: dict[tuple[str, int], tuple[Attachment, ...]] = defaultdict(tuple)

    def append(self, scenario: Scenario, cluster: str, entry: Entry) -> None:
        self._scenarios[scenario.id] = scenario
        self._entries[scenario.id][cluster].append(entry)
        if entry.failures:
            self._failures[scenario.id, cluster] += entry.failures

    def attach(self, scenario: Scenario, step: int, attachments: Iterable[Attachment]) -> None:
        self._attached[scenario.id, step] += tuple(attachments)

    def rows(self, only: Scenario | None = None) -> list[Row]:
        """Returns the rows so far, of all scenarios or of one, with waivers applied."""
        scenarios = [only.id] if only else list(self._scenarios)
        places = [(name, cluster) for name in scenarios for cluster in self._entries.get(name, {})]
        failed = self._failed_rows() if any(place in self._failures for place in places) else {}
        return [failed.get(place) or self._row(*place) for place in places]

    def failed_rows(self) -> list[Row]:
        """Returns the rows that have a failure, also those that are waived or could not start."""
        return list(self._failed_rows().values())

    def read_only_failures(self, status: Status) -> dict[str, list[Failure]]:
        """Returns, by cluster, the failures of the read-only rows that have this status."""
        found: dict[str, list[Failure]] = defaultdict(list)
        for place, row in self._failed_rows().items():
            if row.status is status and "disruptive" not in row.tags:
                found[row.cluster] += self._failures[place]
        return found

    def withdraw_pass(self, scenario: Scenario, cluster: str) -> None:
        entries = self._entries[scenario.id][cluster]
        entries[:] = [
            entry for entry in entries if not (entry.ends and entry.result.status is Status.PASSED)
        ]

    def waived(self) -> set[Identity]:
        by_cluster = self.read_only_failures(Status.WAIVED)
        return {failure.identity for failures in by_cluster.values() for failure in failures}

    def steps(self) -> StepResults:
        return {
            (scenario, cluster): self._with_attachments(scenario, _by_step(entries))
            for scenario, clusters in self._entries.items()
            for cluster, entries in clusters.items()
        }

    def _failed_rows(self) -> dict[Place, Row]:
        failed = [(self._row(*place), failures) for place, failures in self._failures.items()]
        return dict(zip(self._failures, map(self.waive, grouping.by_cause(failed)), strict=True))

    def _row(self, scenario: str, cluster: str) -> Row:
        row = _row(self._scenarios[scenario], cluster, self._entries[scenario][cluster])
        return replace(row, alias=self._aliases.get(cluster, ""))

    def _with_attachments(
        self, scenario: str, steps: dict[int, StepResult]
    ) -> dict[int, StepResult]:
        """Adds what was attached to each step. What came after the last step goes to that one."""
        for (owner, step), attached in self._attached.items():
            if owner == scenario and attached and steps:
                at = step if step in steps else max(steps)
                steps[at] = dataclasses.replace(
                    steps[at], attachments=steps[at].attachments + attached
                )
        return steps


def _by_step(entries: list[Entry]) -> dict[int, StepResult]:
    """A step may ask several things, and be asked again later. Its worst answer stands."""
    steps: dict[int, StepResult] = {}
    for entry in entries:
        earlier = steps.get(entry.step)
        if entry.is_an_answer and not (earlier and earlier.status.is_bad):
            steps[entry.step] = entry.result
    return steps


def _row(scenario: Scenario, cluster: str, entries: list[Entry]) -> Row:
    steps = _by_step(entries)
    status, step = Status.INCONCLUSIVE, entries[-1].step
    message = "The scenario stopped before its last step."
    final = [entry for entry in entries if entry.ends or entry.result.status.is_bad]
    if final:
        worst = min(final, key=lambda entry: entry.result.status.rank)
        status, step, message = worst.result.status, worst.step, worst.result.note
    if status is Status.PASSED:
        message = "\n".join(
            f'Not shown: "{scenario.steps[index]}". {result.note}'
            for index, result in steps.items()
            if result.status is Status.NOT_APPLICABLE
        )
    passed = [result for result in steps.values() if result.status is Status.PASSED]
    return Row(
        scenario.feature,
        scenario.rule,
        scenario.name,
        scenario.tags,
        cluster,
        status,
        message,
        step=None if status is Status.PASSED else step,
        started=entries[0].result.started,
        finished=entries[-1].result.finished,
        id=scenario.id,
        saw=[result.note for result in passed if result.note],
        unjudged=_first_gap(scenario, entries) if status is Status.FAILED else "",
    )


def _first_gap(scenario: Scenario, entries: list[Entry]) -> str:
    """Returns the first step of a failed row that has no whole answer, and the reason."""
    for entry in entries:
        reasons = [
            "It could not start." if failure.blocks else failure.unjudged
            for failure in entry.failures
        ]
        if entry.result.status is Status.INCONCLUSIVE:
            reasons.append(entry.result.note or "It has no answer.")
        if reason := next(filter(None, reasons), ""):
            return f'"{scenario.steps[entry.step]}". {reason}'
    return ""
