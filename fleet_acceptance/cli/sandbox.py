"""Runs a sandbox in the foreground."""

from typing import Any

from fleet_acceptance import CannotJudge
from fleet_sandbox import scenes, server
from fleet_sandbox.setup import Setup


def main(options: dict[str, Any]) -> int:
    if not 0 <= options["clusters"] <= 5000:
        raise CannotJudge("--clusters must be between 0 and 5000.")
    setup = Setup(
        options["mode"],
        options["clusters"],
        tuple(options["without"]),
        real_nodes=options["real_nodes"],
    )
    scene = scenes.named(options["fault"] or scenes.DEFAULT)
    return server.serve(options["dir"], setup, options["crds"], scene)
