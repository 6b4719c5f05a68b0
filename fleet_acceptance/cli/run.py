"""Judges an installation and writes reports."""

import argparse
from typing import Any

from fleet_acceptance.bdd import runner
from fleet_acceptance.run.run import Run


def main(options: dict[str, Any]) -> int:
    return runner.judge(options)


def refuse(arguments: list[str], message: str) -> int:
    """Even a run with a misspelt flag leaves reports."""
    lenient = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--reports", "--settings"):
        lenient.add_argument(flag, nargs="?")
    run = Run(vars(lenient.parse_known_args(arguments)[0]))
    run.note_problem(message)
    return run.finish()
