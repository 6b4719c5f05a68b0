"""Behave's hooks. Under another runner, such as an IDE's, `before_all` also starts the run."""

import atexit
import os
import sys

from behave.configuration import Configuration
from behave.model import Scenario, Step
from behave.runner import Context

from fleet_acceptance.bdd.listener import Listener
from fleet_acceptance.cli import settings
from fleet_acceptance.report.verdict import EXIT_CODES, Status
from fleet_acceptance.run.run import Run


def before_all(context: Context) -> None:
    if "acceptance" in context:
        return
    run = Run(options_of(context.config))
    codes: list[int] = []

    def finish() -> None:
        if not codes:
            if "acceptance" in context:
                context.acceptance.after_all()
            codes.append(run.finish())

    def leave() -> None:
        """Exits with the verdict's code, even if a step's `sys.exit(0)` skipped the hooks."""
        try:
            finish()
            sys.stdout.flush()
        finally:
            os._exit(codes[0] if codes else EXIT_CODES[Status.INCONCLUSIVE])

    def begin() -> None:
        run.start()
        # Behave's own reference is weak, and the runner is needed until the process exits.
        context.acceptance = Listener(run, context._runner.run.__self__, narrate=False)

    atexit.register(leave)
    context.add_cleanup(finish)
    if not run.attempt(begin):
        context.abort()


def before_scenario(context: Context, scenario: Scenario) -> None:
    context.acceptance.before_scenario(context, scenario)


def before_step(context: Context, step: Step) -> None:
    context.acceptance.before_step(context, step)


def after_step(context: Context, step: Step) -> None:
    context.acceptance.after_step(context, step)


def after_scenario(context: Context, scenario: Scenario) -> None:
    context.acceptance.after_scenario(context, scenario)


def options_of(config: Configuration) -> dict[str, object]:
    """Returns the -D options. Behave keeps only the last of a repeated one, and this keeps all."""
    options: dict[str, object] = dict(config.userdata)
    given = [*config.defaults.get("userdata", {}).items(), *(config.userdata_defines or [])]
    for key in options.keys() & settings.REPEATABLE:
        values = list(dict.fromkeys(value for name, value in given if name == key))
        if len(values) > 1:
            options[key] = values if key in ("tags", "settings") else ",".join(values)
    return options
