"""Prints a role that a read-only run needs."""

from typing import Any

from fleet_acceptance.run import roles


def main(options: dict[str, Any]) -> int:
    print(roles.as_yaml(options["role"], options["user"], options["namespace"]), end="")
    return 0
