"""Judges an installation and writes reports."""

import argparse
from pathlib import Path
from typing import Any

from fleet_acceptance.bdd import runner
from fleet_acceptance.cli import settings
from fleet_acceptance.report import waivers
from fleet_acceptance.report.progress import tell
from fleet_acceptance.run.run import Run


def main(options: dict[str, Any]) -> int:
    # It is no setting, so that no file or variable can make a nightly judge nothing.
    if options.pop("dry_run"):
        return _check_features(settings.load(options))
    return runner.judge(options)


def _check_features(given: settings.Settings) -> int:
    """Raises any mistake in the features, steps and waivers. Leaves the reports alone."""
    plan = runner.plan_only(given)
    if given.waivers:
        waivers.read(Path(given.waivers), plan.scenarios)
    for scenario in plan.selected:
        tell(f"{scenario.location}: {plan.of(scenario).name}")
    tell("These scenarios are ready to run. This was a dry run, so nothing was judged.")
    return 0


def refuse(arguments: list[str], message: str) -> int:
    """Even a run with a misspelt flag leaves reports."""
    lenient = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--reports", "--settings"):
        lenient.add_argument(flag, nargs="?")
    run = Run(vars(lenient.parse_known_args(arguments)[0]))
    run.note_problem(message)
    return run.finish()
