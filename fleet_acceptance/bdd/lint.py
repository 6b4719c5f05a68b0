"""Gherkin that behave would pass without checking anything is refused."""

import difflib
from collections.abc import Iterable, Iterator
from pathlib import Path

from behave import model
from behave.runner import the_step_registry

from fleet_acceptance import CannotJudge

_HEADINGS = ("Scenario", "Scenario Outline", "Scenario Template", "Background", "Rule", "Examples")
_KEYWORDS = ("given", "when", "then", "and", "but")
_MAX_SHOWN = 20


def refuse(faults: Iterable[str]) -> None:
    if found := list(dict.fromkeys(faults))[:_MAX_SHOWN]:
        raise CannotJudge("\n  ".join(["The features cannot be trusted as written:", *found]))


def of_structure(features: list[model.Feature], paths: list[str]) -> Iterator[str]:
    for feature in features:
        parts = [feature, *feature.walk_scenarios(with_outlines=True, with_rules=True)]
        backgrounds = [each.background for each in (feature, *feature.rules) if each.background]
        for part in (*parts, *backgrounds):
            for line in filter(_is_gherkin, part.description):
                yield f"{part.location}: `{line}` is read as prose; is a keyword misspelt?"
        for part in parts:
            yield from (f"{part.location}: {fault}" for fault in _faults_of(part))
    for location in paths:  # Behave would run the file's last scenario instead.
        file, _, line = str(location).rpartition(":")
        if file and line.isdecimal() and int(line) > len(Path(file).read_bytes().splitlines()):
            yield f"{file} has no line {line}"


def of_steps(scenarios: list[model.Scenario]) -> Iterator[str]:
    patterns = [
        each.pattern for definitions in the_step_registry.steps.values() for each in definitions
    ]
    for step in (step for scenario in scenarios for step in scenario.all_steps):
        if not the_step_registry.find_match(step):
            near = difflib.get_close_matches(step.name, patterns, n=1)
            advice = (
                f"Did you mean `{near[0]}`?" if near else "`fleet-acceptance steps` lists them."
            )
            if near == [step.name]:
                advice = f"It cannot follow {step.step_type.title()}."
            yield f"{step.location}: no step matches `{step.name}`. {advice}"


def _is_gherkin(line: str) -> bool:
    """Behave takes a misspelt keyword for prose, and drops what follows it."""
    heading, colon, _ = line.partition(":")
    if colon and difflib.get_close_matches(heading.title(), _HEADINGS, cutoff=0.8):
        return True
    word, _, rest = line.partition(" ")
    definitions = (each for kind in the_step_registry.steps.values() for each in kind)
    return bool(difflib.get_close_matches(word.lower(), _KEYWORDS)) and any(
        each.match(rest) for each in definitions
    )


def _faults_of(part: model.Feature | model.Rule | model.Scenario) -> Iterator[str]:
    if isinstance(part, model.ScenarioOutline):
        if not part.scenarios:
            yield "the outline has no examples"
    elif isinstance(part, model.Scenario):
        if not any(step.step_type == "then" for step in part.all_steps):
            yield "a scenario needs a Then"
        if "disruptive" in part.effective_tags and "disruptive" not in part.feature.tags:
            yield "@disruptive belongs on a feature of its own, which runs last"
    elif not part.walk_scenarios():
        yield "it has no scenario"
