"""Copies the example features, which an installed package keeps out of sight."""

import shutil
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.run import suite


def main(options: dict[str, Any]) -> int:
    folder = options["folder"]
    if folder.exists():
        raise CannotJudge(f"{folder} exists already. Name a new folder.")
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(suite.ROOT / "examples/stories", folder, ignore=ignored)
    print(f"Try: fleet-acceptance run {folder} --sandbox")
    return 0
