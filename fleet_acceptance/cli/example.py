"""Writes a folder to start from: stories, settings, waivers, roles, and a nightly job."""

import shutil
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.run import roles, suite


def main(options: dict[str, Any]) -> int:
    folder, examples = options["folder"], suite.ROOT / "examples"
    if folder.exists():
        raise CannotJudge(f"{folder} exists already. Name a new folder.")
    ignored = shutil.ignore_patterns("__pycache__")
    for part in ("stories", "starter"):
        shutil.copytree(examples / part, folder, ignore=ignored, dirs_exist_ok=True)
    shutil.copy(examples / "waivers.yaml", folder)
    shutil.copy(suite.ROOT / "requirements.txt", folder)
    (folder / "roles").mkdir()
    for role in roles.PURPOSES:
        (folder / f"roles/{role}.yaml").write_text(roles.as_yaml(role), encoding="utf-8")
    print(f"Wrote stories, settings, waivers, roles, a Dockerfile and a CronJob to {folder}.")
    print(f"Try: fleet-acceptance run {folder} --sandbox")
    return 0
