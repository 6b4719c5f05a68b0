"""Finds the steps that no definition would judge as they are written."""

import difflib
import inspect
from collections.abc import Iterator

from behave import model
from behave.matchers import Match, MatchWithError
from behave.runner import the_step_registry

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import loading


def mistakes(scenarios: list[model.Scenario]) -> Iterator[str]:
    """Yields the mistakes in the steps of `scenarios`."""
    built_in = [step for step in loading.step_definitions() if loading.is_built_in_step(step.func)]
    for step in (step for scenario in scenarios for step in scenario.all_steps):
        match = the_step_registry.find_match(step)
        if match is None:
            mistake = f"no step matches `{step.name}`. {_advice(step)}"
        elif isinstance(match, MatchWithError):
            mistake = str(match.stored_error)
        elif loading.is_built_in_step(match.func):
            mistake = _in_a_built_in_step(step, match)
        elif any(definition.match(step.name) for definition in built_in):
            mistake = f"your step at {match.location} would replace the built-in `{step.name}`."
        else:
            mistake = _in_an_own_step(step, match)
        if mistake:
            yield f"{step.location}: {mistake}"


def _advice(step: model.Step) -> str:
    definitions = loading.step_definitions()
    if any(definition.match(step.name) for definition in definitions):
        return f"It cannot follow {step.step_type.title()}."
    patterns = [definition.pattern for definition in definitions]
    if near := difflib.get_close_matches(step.name, patterns, n=1):
        return f"Did you mean `{near[0]}`?"
    return "`fleet-acceptance steps` lists them."


def _in_a_built_in_step(step: model.Step, match: Match) -> str:
    for argument in match.arguments:
        if '"' in argument.original:
            return f"`{argument.original}` is read as one value. Write one step for each value."
    if read_table := getattr(match.func, "read_table", None):
        try:
            read_table(step.table)
        except CannotJudge as error:
            return str(error)
    elif _has_data(step) and not step.name.endswith(":"):
        return f"`{step.name}` takes no table or doc string."
    return ""


def _in_an_own_step(step: model.Step, match: Match) -> str:
    if not __debug__:
        return "Python skips `assert` under -O or PYTHONOPTIMIZE, so your step could not fail."
    is_a_check = getattr(match.func, "judges", False)
    if is_a_check and _has_data(step) and "context" not in inspect.signature(match.func).parameters:
        return f"the step at {match.location} needs a parameter `context` to read a table or text."
    return ""


def _has_data(step: model.Step) -> bool:
    return step.table is not None or step.text is not None
