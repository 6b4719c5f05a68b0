"""Lists the steps that features can use."""

from typing import Any

from fleet_acceptance.bdd import runner


def main(options: dict[str, Any]) -> int:
    runner.list_steps(options["paths"])
    return 0
