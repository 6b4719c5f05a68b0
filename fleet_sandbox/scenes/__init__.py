"""Every scene that the sandbox can stage. A fault must fail, and a healthy scene must pass."""

import difflib

from fleet_acceptance import CannotJudge
from fleet_sandbox.scenes import (
    healthy,
    over_time,
    real_nodes,
    related,
    shipped,
    under_change,
    upgrades,
)
from fleet_sandbox.scenes.scene import Scene

DEFAULT = "healthy"
ALL: dict[str, Scene] = {
    scene.name: scene
    for module in (shipped, related, over_time, under_change, upgrades, real_nodes, healthy)
    for scene in module.SCENES
}


def named(name: str) -> Scene:
    if name not in ALL:
        near = difflib.get_close_matches(name, ALL, n=1)
        advice = f"Did you mean `{near[0]}`?" if near else "`prove --list` names them."
        raise CannotJudge(f"There is no fault `{name}`. {advice}")
    return ALL[name]
