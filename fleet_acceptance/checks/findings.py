"""What a check reports."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from fleet_acceptance.kube.mirror import DETAIL, Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.cluster import Cluster, Deleted, NotApplicable


class Cause(StrEnum):
    WRONG_MODE = "The installation is in another mode"
    CONTROLLER = "A controller is not at work"
    CONTROL_PLANE = "The control plane is no longer available"
    NO_REGISTRAR = "Rancher and CAAPF disagree on who registers"
    NOT_REGISTERED = "Not registered in Fleet"
    UNWANTED = "Imported although not marked"
    DUPLICATE = "Registered more than once"
    RANCHER_LISTING = "Not listed once in Rancher"
    RANCHER_PENDING = "The import into Rancher has not finished"
    DISCONNECTED = "Rancher is not connected to the cluster"
    RANCHER_UNREADY = "Rancher does not show the cluster as Ready"
    RANCHER_AGENT_DOWN = "Rancher's agent is not running"
    GROUP = "Cluster group missing or wrong"
    MAPPING = "Namespace mapping missing or wrong"
    HANDOVER = "Fleet's copy of the cluster is wrong"
    CONFLICT = "CAAPF can no longer update the Fleet cluster"
    AGENT_SETTINGS = "Agent settings not handed over"
    WORKSPACE = "Namespace cannot become a workspace"
    FLEET_NAMESPACE = "Fleet has no namespace for the cluster"
    NO_AGENT = "No agent on the cluster"
    IMPORT_FAILS = "Fleet cannot redeploy the agent"
    SECOND_AGENT = "More than one agent"
    WRONG_AGENT = "The agent serves another registration"
    AGENT_NEEDS_NETWORK = "The agent cannot start without a network"
    AGENT_DOWN = "The agent is not running"
    PORT_TAKEN = "The agent cannot open its ports"
    ROLLING_UPDATE = "Old and new agents would fight over ports"
    AGENT_SILENT = "The agent has not checked in"
    SOURCE = "Fleet has not taken a source's change"
    PAUSED = "A pause keeps an add-on away"
    BUNDLES = "Bundles not delivered"
    ROLLOUT_HELD = "A rollout is held up"
    NOT_APPLIED = "The agent has not applied an add-on"
    DEADLOCK = "The network plugin waits for what needs it"
    ADD_ON_UNREADY = "An add-on is not ready"
    ADD_ON_ABSENT = "An add-on is not on the cluster"
    NOT_READY = "Fleet does not show the cluster as Ready"
    CNI_MISSING = "Network plugin not delivered"
    RESOURCE_SET = "A ClusterResourceSet has not been applied"
    CNI_DOWN = "The network plugin is not running"
    NO_PLUGIN_POD = "The network plugin leaves a node out"
    WRONG_POOL = "Wrong pod address range"
    NODE_DOWN = "A node is down"
    NODE_CLOSED = "A node takes no new pods"
    NODE_UNINITIALIZED = "The cloud provider has not initialized a node"
    SYSTEM_DOWN = "A controller of the cluster itself is down"
    NO_NETWORK = "Nodes or pods have no network"
    PROXY_DOWN = "kube-proxy is not running"
    DNS_DOWN = "The cluster's DNS is not running"
    NO_TRAFFIC = "Pods cannot reach each other"
    NO_SERVICE = "Pods cannot reach a Service"
    NO_DNS = "The cluster's DNS does not work"
    LEFTOVER = "Left behind"
    STUCK = "Deletion stuck"
    FINALIZER = "Clean-up finalizer wrong"
    CHURN = "Objects never come to rest"
    AGENT_REPLACED = "The agent keeps being replaced"
    REORDERED = "The agent's tolerations keep changing their order"
    PILE_UP = "Objects pile up"
    STRANDED = "An add-on does not reach the cluster"
    NOT_HEALED = "Not restored after a change"
    DROPPED_OUT = "A cluster was lost in the upgrade"
    OUT_OF_RANCHER = "Dropped out of Rancher"
    REGISTERED_ANEW = "Registered anew"
    ADD_ON_LOST = "An add-on was lost in the upgrade"
    CNI_REINSTALLED = "The network plugin was reinstalled"
    CNI_REMOVED = "The network plugin was removed"
    SLOW = "The import took too long"
    NOT_AS_STATED = "Not as the scenario states"


# Flaws that several checks can see.
UNOWNED = "no owner at all"
STILL_RUNS = "a CAAPF that still runs"
UNSELECTED = "a FleetAddonConfig that leaves out what Turtles imports"

# An object, or the kind of one that is missing.
Concerned: TypeAlias = Resource | type[Resource]


@dataclass(frozen=True)
class Finding:
    """States only what was seen. Whoever reports it adds what these objects and logs say."""

    cause: Cause
    text: str
    # On the management cluster, and on the workload cluster.
    about: tuple[Concerned, ...] = ()
    inside: tuple[Concerned, ...] = ()
    # The product whose job it was.
    controller: str = ""
    # It worked until then, so older log lines are about something else.
    since: float | None = None
    # Waiting cannot undo it.
    final: bool = False
    # Goes before the text, and is no part of what makes two findings the same.
    lead: str = ""
    # What is wrong, in words that fit any other object with the same mistake.
    flaws: tuple[str, ...] = ()
    # Other clusters that it waits for.
    held_by: tuple[str, ...] = ()


Findings: TypeAlias = Iterator[Finding]
Check: TypeAlias = Callable[[Cluster], Iterable[Finding]]


def in_turn(*checks: Check) -> Check:
    """Each check builds on the one before, so only the first that fails is reported."""

    def first_failure(cluster: Cluster) -> list[Finding]:
        return next(filter(None, (list(check(cluster)) for check in checks)), [])

    return first_failure


def where_it_applies(check: Check) -> Check:
    def lenient(cluster: Cluster) -> list[Finding]:
        try:
            return list(check(cluster))
        except Deleted:
            raise
        except NotApplicable:
            return []

    return lenient


def to_explain(cluster: Cluster, find: Callable[[], Iterable[Concerned]]) -> tuple[Concerned, ...]:
    """Objects that a verdict does not rest on: they are looked up last, and may be out of reach."""
    with contextlib.suppress(Unseen, NotApplicable):
        if cluster.reading.explain:
            return tuple(find())
    return ()


def has_detail(cluster: Cluster) -> bool:
    return cluster.management.mirror.detail >= DETAIL


def needs_detail(cluster: Cluster, what: str) -> None:
    if not has_detail(cluster):
        raise NotApplicable(f"This snapshot is from a release that did not keep {what}.")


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


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
