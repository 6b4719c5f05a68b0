"""Stages faults in the sandbox, and shows that the suite catches each one."""

from typing import Any

from fleet_sandbox import prove


def main(options: dict[str, Any]) -> int:
    return prove.list_faults() if options["list"] else prove.prove(options["faults"])
