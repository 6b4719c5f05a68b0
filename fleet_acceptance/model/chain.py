"""The links of a cluster's import, their order in each mode, and when each was reached."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Node
from fleet_acceptance.model.fleet import FleetCluster, RegistrationRequest
from fleet_acceptance.model.installation import Mode


class Link(StrEnum):
    """In the order that they have with CAAPF."""

    CONTROLLERS = "controllers at work"
    CONTROL_PLANE = "control plane up"
    IN_RANCHER = "in Rancher"
    IN_FLEET = "in Fleet"
    AGENT_INSTALLED = "agent installed"
    AGENT_RUNNING = "agent running"
    AGENT_REGISTERED = "agent registered"
    CHECKED_IN = "checked in"
    ADD_ONS = "add-ons delivered"
    NODES = "nodes Ready"
    CONNECTED = "Rancher connected"


def links(cluster: Cluster) -> list[Link]:
    """Without CAAPF, Rancher must connect before Fleet hears of the cluster."""
    order = list(Link)
    if cluster.mode is Mode.RANCHER:
        return [*order[:3], Link.NODES, Link.CONNECTED, *order[3:-2]]
    installation = cluster.installation
    if installation.turtles and installation.turtles_should_import(cluster.capi):
        return order
    return [link for link in order if link not in (Link.IN_RANCHER, Link.CONNECTED)]


def reached_at(cluster: Cluster, link: Link) -> float | None:
    """By the objects' own timestamps, which show the last time that it was reached."""
    return _TIMES[link](cluster)


def granted_requests(cluster: Cluster) -> list[RegistrationRequest]:
    requests = cluster.management.find(RegistrationRequest, "cluster", cluster.registration.key)
    return [each for each in requests if each.status.get("granted")]


def _latest(times: Iterable[float | None]) -> float | None:
    return max(filter(None, times), default=None)


def _registered(cluster: Cluster) -> float | None:
    return _latest(each.created for each in granted_requests(cluster))


def _first_check_in(cluster: Cluster) -> float | None:
    """Each check-in overwrites the last, so only the first interval shows when it began."""
    registration, registered = cluster.registration, _registered(cluster)
    changes = cluster.management.changes(FleetCluster, ("key", registration.key), 0)
    seen = (each.new.last_seen for each in changes if isinstance(each.new, FleetCluster))
    first = min(filter(None, (*seen, registration.last_seen)), default=0)
    interval = cluster.installation.check_in_interval
    return first if registered and 0 <= first - registered < interval else None


_TIMES: dict[Link, Callable[[Cluster], float | None]] = {
    Link.CONTROLLERS: lambda _: None,
    Link.CONTROL_PLANE: lambda c: c.capi.changed_at("ControlPlaneInitialized"),
    Link.IN_RANCHER: lambda c: _latest(each.created for each in c.rancher_clusters),
    Link.IN_FLEET: lambda c: c.registration.created,
    Link.AGENT_INSTALLED: lambda c: c.agent.created,
    Link.AGENT_RUNNING: lambda c: _latest(pod.started for pod in c.agent_pods),
    Link.AGENT_REGISTERED: _registered,
    Link.CHECKED_IN: _first_check_in,
    Link.ADD_ONS: lambda c: _latest(each.changed_at("Ready") for each in c.deployments),
    Link.NODES: lambda c: _latest(node.changed_at("Ready") for node in c.workload.all(Node)),
    Link.CONNECTED: lambda c: _latest(each.changed_at("Connected") for each in c.rancher_clusters),
}
