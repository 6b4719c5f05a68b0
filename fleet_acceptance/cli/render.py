"""Prints the YAML that --provision would apply."""

from typing import Any

from fleet_acceptance.change.templates import Templates
from fleet_acceptance.cli import settings
from fleet_acceptance.files import documents


def main(options: dict[str, Any]) -> int:
    files = options.pop("files")
    objects = Templates(files, "000000", settings.load(options).variables).objects
    namespaces = ", ".join(Templates.namespaces(objects))
    print(f"# A run adds its label, and creates these namespaces if absent: {namespaces}")
    print(documents.dump(*objects), end="")
    return 0
