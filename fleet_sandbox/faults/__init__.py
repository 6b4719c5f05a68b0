"""Every scene that the sandbox can stage: faults that must fail, and oddities that must pass."""

import difflib

from fleet_acceptance import CannotJudge
from fleet_sandbox.faults import (
    healthy,
    of_agent,
    of_fleet,
    of_import,
    of_network,
    of_upgrades,
    shipped,
    under_change,
)
from fleet_sandbox.faults.base import Fault
from fleet_sandbox.real_nodes import faults as of_real_nodes

NONE = healthy.HEALTHY[0].name
ALL = {
    each.name: each
    for each in (
        *shipped.SHIPPED,
        *of_import.FAULTS,
        *of_fleet.FAULTS,
        *of_agent.FAULTS,
        *of_network.FAULTS,
        *under_change.FAULTS,
        *of_upgrades.SCENES,
        *of_real_nodes.FAULTS,
        *healthy.HEALTHY,
    )
}


def named(name: str) -> Fault:
    if name not in ALL:
        near = difflib.get_close_matches(name, ALL, n=1)
        advice = f"Did you mean `{near[0]}`?" if near else "`prove --list` names them."
        raise CannotJudge(f"There is no fault `{name}`. {advice}")
    return ALL[name]
