"""What the verdict on a scene has to show, and which Thens have been seen to fail."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict
from fleet_sandbox.scenes.scene import Scene


@dataclass(frozen=True)
class Proof:
    scene: Scene
    record: Verdict

    @property
    def catching(self) -> list[Row]:
        """The failures that name the fault."""
        says = self.scene.says
        return [row for row in _failures(self.record) if says and re.search(says, row.message)]

    @property
    def objection(self) -> str:
        scene, messages = self.scene, (row.message for row in _failures(self.record))
        if found := objection(self.record, scene.says, one_failure=scene.one_failure):
            return found
        if scene.also_says and not any(re.search(scene.also_says, text) for text in messages):
            return f"no failure says: {scene.also_says}"
        return ""


@dataclass(frozen=True)
class Then:
    scenario: Scenario
    index: int

    def __str__(self) -> str:
        return f'"{self.scenario.steps[self.index]}" in "{self.scenario.name}"'

    @property
    def needs_a_live_scene(self) -> bool:
        """True if only change or time can break it. The project's table tests break the others."""
        return (
            "disruptive" in self.scenario.tags
            or "stays that way" in self.scenario.steps[self.index]
            or any("for a while" in step for step in self.scenario.steps)
        )


def objection(record: Verdict, says: str, *, one_failure: bool = False) -> str:
    """Returns what is wrong with the verdict on a scene. An empty `says` is a healthy scene."""
    messages = [row.message for row in record.bad_rows()] + record.problems
    first = " ".join(messages[0].split()) if messages else ""
    if not says:
        return "" if record.verdict is Status.PASSED else f"false alarm: {first}"
    if not _failures(record):
        return f"not caught: {first or 'the run passed'}"
    if record.bad_rows()[0].status is not Status.FAILED or not re.search(says, messages[0]):
        return f"the first failure does not name the fault: {first}"
    own = [row for row in _failures(record) if not (row.follows or "stories" in row.tags)]
    if one_failure and len(own) > 1:
        return f"one fault gave {len(own)} failures: {'; '.join(row.scenario for row in own)}"
    return ""


def never_failed(records: list[Verdict]) -> list[Then]:
    """Returns the Thens that failed in none of these runs."""
    scenarios = {scenario.name: scenario for record in records for scenario in record.scenarios}
    failed = {(_outline(row.scenario), row.step) for record in records for row in _failures(record)}
    return [
        Then(scenario, index)
        for scenario in scenarios.values()
        for index in _thens(scenario)
        if (_outline(scenario.name), index) not in failed
    ]


def _failures(record: Verdict) -> list[Row]:
    return [row for row in record.results if row.status is Status.FAILED]


def _outline(name: str) -> str:
    """Returns the name that all examples of a Scenario Outline share."""
    return name.partition(" -- @")[0]


def _thens(scenario: Scenario) -> Iterator[int]:
    keyword = ""
    for index, step in enumerate(scenario.steps):
        if not step.startswith(("And ", "But ")):
            keyword = step.split()[0]
        if keyword == "Then":
            yield index
