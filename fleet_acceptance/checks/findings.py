"""What a check reports, and which causes explain which."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.cluster import Cluster


class Cause(StrEnum):
    WRONG_MODE = "The installation is in another mode"
    NO_REGISTRAR = "Rancher and CAAPF disagree on who registers"
    NOT_REGISTERED = "Not registered in Fleet"
    UNWANTED = "Imported although not marked"
    DUPLICATE = "Registered more than once"
    RANCHER_LISTING = "Not listed once in Rancher"
    GROUP = "Cluster group missing or wrong"
    MAPPING = "Namespace mapping missing or wrong"
    HANDOVER = "Fleet's copy of the cluster is wrong"
    AGENT_SETTINGS = "Agent settings not handed over"
    WORKSPACE = "Namespace cannot become a workspace"
    NO_AGENT = "No agent on the cluster"
    SECOND_AGENT = "More than one agent"
    WRONG_AGENT = "The agent serves another registration"
    AGENT_NEEDS_NETWORK = "The agent cannot start without a network"
    AGENT_DOWN = "The agent is not running"
    PORT_TAKEN = "The agent cannot open its ports"
    ROLLING_UPDATE = "Old and new agents would fight over ports"
    AGENT_SILENT = "The agent has not checked in"
    BUNDLES = "Bundles not delivered"
    CNI_MISSING = "Network plugin not delivered"
    WRONG_POOL = "Wrong pod address range"
    NO_NETWORK = "Nodes or pods have no network"
    LEFTOVER = "Left behind"
    STUCK = "Deletion stuck"
    FINALIZER = "Clean-up finalizer wrong"
    CHURN = "Objects never come to rest"
    PILE_UP = "Objects pile up"
    STRANDED = "Add-ons stranded by the move from CAAPF"
    NOT_HEALED = "Not restored after a change"


# When a cluster shows both, the key's message tells the whole story.
_EXPLAINS = {
    Cause.RANCHER_LISTING: (Cause.NOT_REGISTERED, Cause.DUPLICATE, Cause.UNWANTED),
    Cause.NOT_REGISTERED: (
        Cause.NO_REGISTRAR,
        Cause.GROUP,
        Cause.MAPPING,
        Cause.WORKSPACE,
        Cause.FINALIZER,
    ),
    Cause.DUPLICATE: (Cause.NO_REGISTRAR, Cause.SECOND_AGENT, Cause.WRONG_AGENT),
    Cause.AGENT_SETTINGS: (Cause.AGENT_NEEDS_NETWORK, Cause.PORT_TAKEN),
    Cause.AGENT_NEEDS_NETWORK: (Cause.AGENT_DOWN,),
    Cause.NO_AGENT: (Cause.AGENT_SILENT,),
    Cause.WRONG_AGENT: (Cause.AGENT_SILENT,),
    Cause.AGENT_DOWN: (Cause.AGENT_SILENT,),
    Cause.PORT_TAKEN: (Cause.AGENT_SILENT,),
    Cause.AGENT_SILENT: (Cause.BUNDLES,),
    Cause.HANDOVER: (Cause.GROUP, Cause.BUNDLES),
    Cause.GROUP: (Cause.CNI_MISSING,),
    Cause.MAPPING: (Cause.CNI_MISSING,),
    Cause.BUNDLES: (Cause.CNI_MISSING,),
    Cause.CNI_MISSING: (Cause.NO_NETWORK,),
    Cause.WRONG_POOL: (Cause.NO_NETWORK,),
}


def explains(cause: Cause, effect: Cause) -> bool:
    return any(each is effect or explains(each, effect) for each in _EXPLAINS.get(cause, ()))


@dataclass(frozen=True)
class Finding:
    cause: Cause
    text: str
    # The objects concerned, or the kind of one that is missing.
    about: tuple[Resource | type[Resource], ...] = ()
    hint: str = ""
    on_workload: bool = False
    # Waiting cannot undo it.
    final: bool = False


Findings: TypeAlias = Iterator[Finding]
Check: TypeAlias = Callable[[Cluster], Iterable[Finding]]


def in_turn(*checks: Check) -> Check:
    """Each check builds on the one before, so only the first that fails is reported."""

    def first_failure(cluster: Cluster) -> list[Finding]:
        return next(filter(None, (list(check(cluster)) for check in checks)), [])

    return first_failure


def differences(what: str, wanted: dict[str, str], seen: dict[str, str]) -> Iterator[str]:
    for key, value in sorted(wanted.items()):
        if key not in seen:
            yield f"{what} {key} is missing"
        elif seen[key] != value and value.startswith("hidden-"):
            yield f"{what} {key} has another value"
        elif seen[key] != value:
            yield f"{what} {key} is {seen[key]!r}, expected {value!r}"


def listing(heading: str, lines: Iterable[str], most: int = 20) -> str:
    shown = list(lines)
    if len(shown) > most:
        shown[most:] = [f"and {len(shown) - most} more"]
    return "\n  ".join([f"{heading}:", *shown])
