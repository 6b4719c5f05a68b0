"""Behave's hooks. The work is in fleet_acceptance.run."""

from behave.model import Scenario, Step
from behave.runner import Context


def before_all(context: Context) -> None:
    if "proceedings" not in context:
        raise RuntimeError(
            "Run behave from the project's top folder, or add "
            "--runner fleet_acceptance.bdd.runner:Runner. Only that runner gives a verdict."
        )


def before_scenario(context: Context, scenario: Scenario) -> None:
    context.trial = context.proceedings.start_scenario(scenario)


def before_step(context: Context, step: Step) -> None:
    context.proceedings.start_step()


def after_step(context: Context, step: Step) -> None:
    context.proceedings.end_step(context.scenario, step)


def after_scenario(context: Context, scenario: Scenario) -> None:
    context.proceedings.end_scenario()
