"""What a run is going to judge, and in which order."""

from collections.abc import Sequence
from pathlib import Path

from behave import model
from behave.configuration import Configuration
from behave.parser import parse_file
from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import identity, lint, loading, tags
from fleet_acceptance.bdd.lint import files, steps, structure
from fleet_acceptance.report import verdict

_FIRST = ("import-all", "uniqueness", "cni")


class Plan:
    def __init__(
        self,
        features: list[model.Feature],
        config: Configuration,
        tag_expressions: Sequence[str] = (),
        only: set[str] | None = None,
    ) -> None:
        """Checks and sorts `features`, and marks what is not selected as skipped."""
        lint.refuse([*files.mistakes(config.paths, features), *structure.mistakes(features)])
        features.sort(key=_place)
        scenarios = [scenario for feature in features for scenario in feature.walk_scenarios()]
        # Sign-off must know what a run of only some files left out.
        built_in = loading.built_in_features(features)
        unread = _unread_scenarios(built_in, features)
        self._described = identity.describe(scenarios, unread, built_in)
        is_wanted = tags.selector(tag_expressions, config, [*scenarios, *unread])
        self.selected: list[model.Scenario] = []
        for scenario in scenarios:
            described = self.of(scenario)
            is_listed = only is None or described.id in only
            if not (is_listed and is_wanted(scenario.effective_tags)):
                scenario.mark_skipped()
            elif scenario.should_run(config):
                self.selected.append(scenario)
                self._described[id(scenario)] = replace(described, selected=True)
        lint.refuse(steps.mistakes(self.selected))
        if not self.selected:
            raise CannotJudge("The selection matches no scenario, so nothing would be judged.")
        self.scenarios = list(self._described.values())
        # False if the tags rule out @workload, however they say it. Then no step goes there.
        self.may_read_workloads = any(
            is_wanted({*scenario.effective_tags, "workload"}) for scenario in self.selected
        )

    def of(self, scenario: model.Scenario) -> verdict.Scenario:
        return self._described[id(scenario)]


def _unread_scenarios(folder: Path, features: list[model.Feature]) -> list[model.Scenario]:
    """Returns the scenarios in `folder` that are in none of `features`."""
    read = {Path(feature.filename).resolve() for feature in features}
    unread = [path for path in sorted(folder.rglob("[!.]*.feature")) if path not in read]
    parsed = filter(None, map(parse_file, map(str, unread)))
    return [scenario for feature in parsed for scenario in feature.walk_scenarios()]


def _place(feature: model.Feature) -> tuple[bool, bool, list[bool]]:
    """Sorts read-only features before those that disturb the installation, and deletion last."""
    deletes = any("deletion" in scenario.effective_tags for scenario in feature.walk_scenarios())
    return "disruptive" in feature.tags, deletes, [tag not in feature.tags for tag in _FIRST]
