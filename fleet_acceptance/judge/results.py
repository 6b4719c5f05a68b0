"""What the steps found. Entries are only appended, and the rows are worked out from them."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from fleet_acceptance.judge import causes
from fleet_acceptance.judge.causes import Failure
from fleet_acceptance.report.steps import Attachment, StepResult, StepResults
from fleet_acceptance.report.verdict import UNJUDGED, Row, Scenario, Status


@dataclass(frozen=True)
class Entry:
    step: int
    result: StepResult
    failure: Failure | None = None
    # The scenario has no more to say of the cluster. Without such an entry, nothing passes.
    ends: bool = False
    # After a failure: why this later Then, which may hide a second one, has no answer.
    unjudged: str = ""


class Results:
    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._aliases = aliases
        self._scenarios: dict[str, Scenario] = {}
        self._entries: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        self._failures: dict[str, Failure] = {}
        self._first_to_meet: dict[causes.Fault, str] = {}
        self._attached: dict[tuple[str, int], tuple[Attachment, ...]] = defaultdict(tuple)

    def append(self, scenario: Scenario, cluster: str, entry: Entry) -> None:
        self._scenarios[scenario.id] = scenario
        self._entries[scenario.id][cluster].append(entry)
        if entry.failure:
            self._first_to_meet.setdefault(entry.failure.root, scenario.id)
        if entry.failure and "disruptive" not in scenario.tags:
            self._failures.setdefault(cluster, entry.failure)

    def attach(self, scenario: Scenario, step: int, attachments: Iterable[Attachment]) -> None:
        self._attached[scenario.id, step] += tuple(attachments)

    def read_only_failure(self, cluster: str) -> Failure | None:
        return self._failures.get(cluster)

    def statuses(self, scenario: Scenario) -> dict[str, Status]:
        found = self._entries.get(scenario.id, {})
        deciding = {key: _deciding(entries) for key, entries in found.items()}
        return {key: e.result.status if e else Status.INCONCLUSIVE for key, e in deciding.items()}

    def as_reported(self, scenario: Scenario) -> dict[str, Status]:
        """One that an earlier failure kept from its own rule has not failed that rule."""
        statuses, first = self.statuses(scenario), self._first_to_meet
        for key, entries in self._entries.get(scenario.id, {}).items():
            failure = (deciding := _deciding(entries)) and deciding.failure
            if failure and failure.blocked and first[failure.root] != scenario.id:
                statuses[key] = Status.INCONCLUSIVE
        return statuses

    def headlines(self, scenario: Scenario) -> list[str]:
        """The first line of each root cause that it met."""
        entries = (each for found in self._entries.get(scenario.id, {}).values() for each in found)
        return [each.failure.headline for each in entries if each.failure]

    def rows(self) -> list[Row]:
        return causes.attribute(list(self._rows()))

    def steps(self) -> StepResults:
        return {
            (scenario, cluster): self._with_attachments(scenario, _by_step(entries))
            for scenario, clusters in self._entries.items()
            for cluster, entries in clusters.items()
        }

    def _with_attachments(
        self, scenario: str, steps: dict[int, StepResult]
    ) -> dict[int, StepResult]:
        """What was attached after a cluster's last step goes to that step."""
        for (owner, step), attached in self._attached.items():
            if owner == scenario and attached and steps:
                at = step if step in steps else max(steps)
                steps[at] = dataclasses.replace(
                    steps[at], attachments=steps[at].attachments + attached
                )
        return steps

    def _rows(self) -> Iterator[tuple[Row, Failure | None]]:
        for scenario in self._scenarios.values():
            for cluster, entries in self._entries[scenario.id].items():
                deciding = _deciding(entries)
                row = _row(scenario, cluster, entries, deciding)
                failure = deciding.failure if deciding else None
                failure = failure and _with_the_later(failure, scenario, entries)
                yield replace(row, alias=self._aliases.get(cluster, "")), failure


def _with_the_later(failure: Failure, scenario: Scenario, entries: list[Entry]) -> Failure:
    for entry in entries:
        if entry.failure:
            failure = failure.joined_by(entry.failure)
        elif entry.unjudged:
            gap = f'{UNJUDGED}"{scenario.steps[entry.step]}". {entry.unjudged}'
            failure = dataclasses.replace(failure, faults=(*failure.faults, gap))
    return failure


def _deciding(entries: list[Entry]) -> Entry | None:
    """The first of the worst."""
    final = (each for each in entries if each.ends or each.result.status.is_bad)
    return min(final, key=lambda each: each.result.status.rank, default=None)


def _by_step(entries: list[Entry]) -> dict[int, StepResult]:
    """A step may ask several things, and be asked again later. Its worst answer stands."""
    steps: dict[int, StepResult] = {}
    for entry in entries:
        earlier, result = steps.get(entry.step), entry.result
        if (entry.ends and result.status is Status.PASSED) or (entry.unjudged and not result.note):
            continue
        if earlier is None or not earlier.status.is_bad:
            steps[entry.step] = result
    return steps


def _row(scenario: Scenario, cluster: str, entries: list[Entry], deciding: Entry | None) -> Row:
    steps = _by_step(entries)
    status, step = Status.INCONCLUSIVE, entries[-1].step
    message = "The scenario stopped before its last step."
    if deciding:
        status, step, message = deciding.result.status, deciding.step, deciding.result.note
    if status is Status.PASSED:
        message = "\n".join(
            f'Not shown: "{scenario.steps[index]}". {each.note}'
            for index, each in steps.items()
            if each.status is Status.NOT_APPLICABLE
        )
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
        saw=[each.note for each in steps.values() if each.status is Status.PASSED and each.note],
    )
