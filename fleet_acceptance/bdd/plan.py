"""What a run is going to judge. Gherkin that would pass without checking anything is refused."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from behave import model
from behave.configuration import Configuration
from behave.parser import parse_file
from behave.runner import the_step_registry
from behave.tag_expression import make_tag_expression

from fleet_acceptance import verdict
from fleet_acceptance.errors import CannotJudge

# Behave takes a misspelt keyword for prose, and drops what follows it.
_LOOKS_LIKE_GHERKIN = re.compile(r"(Given|When|Then) |\w+( Outline)?: ")
_FIRST = ("import-all", "uniqueness", "cni")


class Plan:
    def __init__(
        self,
        features: list[model.Feature],
        config: Configuration,
        tags: str | None,
        only: set[str] | None,
    ) -> None:
        if faults := [*_faults(features), *_lines_past_the_end(config.paths)]:
            raise CannotJudge("\n  ".join(["The features cannot be trusted as written:", *faults]))
        features.sort(key=_place)
        scenarios = [each for feature in features for each in feature.walk_scenarios()]
        if tags:
            _select_by_tags(scenarios, tags)
        for scenario in scenarios:
            if only is not None and scenario.name not in only:
                scenario.mark_skipped()
        self.scenarios = {each.name: _describe(each, config) for each in scenarios}
        # Sign-off must know what a run of only some files left out.
        for path in sorted(Path(config.base_dir, "features").resolve().rglob("*.feature")):
            if path not in {Path(each.filename).resolve() for each in features}:
                for scenario in parse_file(str(path)).walk_scenarios():
                    scenario.mark_skipped()
                    self.scenarios.setdefault(scenario.name, _describe(scenario, config))
        self.selected = [each for each in self.scenarios.values() if each.selected]
        if not self.selected:
            raise CannotJudge("The selection matches no scenario, so nothing would be judged.")
        if config.dry_run:
            raise CannotJudge(
                f"A dry run judges nothing. {len(self.selected)} scenarios would run."
            )

    @property
    def disrupts(self) -> bool:
        return any("disruptive" in each.tags for each in self.selected)

    @property
    def reads_workloads(self) -> bool:
        return any("workload" in e.tags and "disruptive" not in e.tags for e in self.selected)


def _place(feature: model.Feature) -> tuple[bool, list[bool]]:
    """Read-only scenarios must see the installation before anything disturbs it."""
    return "disruptive" in feature.tags, [tag not in feature.tags for tag in _FIRST]


def _select_by_tags(scenarios: list[model.Scenario], text: str) -> None:
    known = {tag for scenario in scenarios for tag in scenario.effective_tags}
    named = set(re.findall(r"\w[\w.*-]*", text)) - {"and", "or", "not"}
    if unknown := sorted(tag for tag in named - known if "*" not in tag):
        raise CannotJudge(f"No scenario has the tag @{', @'.join(unknown)}.")
    try:
        expression = make_tag_expression(text)
    except Exception:  # Each of behave's two dialects has errors of its own.
        raise CannotJudge(f"`{text}` is not a tag expression such as '@cni and not @x'.") from None
    for scenario in scenarios:
        if not expression.check(scenario.effective_tags):
            scenario.mark_skipped()


def _describe(scenario: model.Scenario, config: Configuration) -> verdict.Scenario:
    rule = scenario.parent
    while not isinstance(rule, model.Rule | model.Feature):
        rule = rule.parent
    parts = (scenario.feature, rule if isinstance(rule, model.Rule) else None, scenario)
    return verdict.Scenario(
        feature=scenario.feature.name,
        rule=rule.name,
        name=scenario.name,
        tags=sorted(map(str, scenario.effective_tags)),
        description="\n\n".join(" ".join(p.description) for p in parts if p and p.description),
        steps=[f"{step.keyword} {step.name}" for step in scenario.all_steps],
        selected=bool(scenario.should_run(config)),
    )


def _faults(features: list[model.Feature]) -> Iterator[str]:
    names = Counter(each.name for feature in features for each in feature.walk_scenarios())
    yield from (f"two scenarios are called `{name}`" for name, count in names.items() if count > 1)
    for feature in features:
        for part in (feature, *feature.walk_scenarios(with_outlines=True, with_rules=True)):
            yield from (f"{part.location}: {fault}" for fault in _faults_of(part))


def _faults_of(part: model.Feature | model.Rule | model.Scenario) -> Iterator[str]:
    for line in part.description:
        if _LOOKS_LIKE_GHERKIN.match(line):
            yield f"`{line}` is read as prose; is a keyword misspelt?"
    if isinstance(part, model.ScenarioOutline):
        if not part.scenarios:
            yield "the outline has no examples"
    elif isinstance(part, model.Scenario):
        steps = list(part.all_steps)
        if not steps or steps[0].step_type != "given" or steps[-1].step_type != "then":
            yield "a scenario must start with Given and end with Then"
        yield from (
            f"no step matches `{s.name}`" for s in steps if not the_step_registry.find_match(s)
        )
        if "disruptive" in part.effective_tags and "disruptive" not in part.feature.tags:
            yield "@disruptive belongs on a feature of its own, which runs last"
    elif not part.walk_scenarios():
        yield "it has no scenario"


def _lines_past_the_end(paths: list[str]) -> Iterator[str]:
    """Behave would run the file's last scenario instead."""
    for location in paths:
        file, _, line = str(location).rpartition(":")
        if file and line.isdecimal() and int(line) > len(Path(file).read_bytes().splitlines()):
            yield f"{file} has no line {line}"
