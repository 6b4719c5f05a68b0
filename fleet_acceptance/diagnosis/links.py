"""The import as one table: how each link is checked, what it needs, and when it was reached.

To add a link, name it in model/links.py and give it a row here. Add it to the `needs` of the
rows that wait for it, and to `in_order` if a cluster without CAAPF reaches it before Fleet.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from fleet_acceptance.checks import (
    agent,
    bundles,
    classes,
    cni,
    control_plane,
    controllers,
    handover,
    host_network,
    installed,
    nodes,
    plugins,
    rancher,
    registration,
    services,
    sources,
    steadiness,
)
from fleet_acceptance.checks import preconditions as only_if
from fleet_acceptance.checks.findings import Check, all_of, where_it_applies
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Node
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link


class Reach(Enum):
    """Which of the things that need a link are stopped by one of its findings."""

    CLUSTER = auto()
    # Those on the same node.
    NODE = auto()
    # Those of the same add-on.
    ADD_ON = auto()


@dataclass(frozen=True)
class Row:
    # It raises NotApplicable for a cluster whose import has no such link.
    check: Check
    needs: Callable[[Cluster], Iterable[Link]]
    # The objects' own timestamps. The latest one is when the link was last reached.
    times: Callable[[Cluster], Iterable[float | None]] | None = None
    reach: Reach = Reach.CLUSTER


def _always(*links: Link) -> Callable[[Cluster], Iterable[Link]]:
    return lambda cluster: links


def _for_fleet(cluster: Cluster) -> Iterable[Link]:
    """Without CAAPF, Rancher must connect before Fleet hears of the cluster."""
    if cluster.mode is Mode.RANCHER:
        return Link.CONTROL_PLANE, Link.IN_RANCHER, Link.CONNECTED
    return (Link.CONTROL_PLANE,)


def _for_the_agent(*links: Link) -> Callable[[Cluster], Iterable[Link]]:
    """Adds the pod network to these links, unless the agent is on the host network."""

    def needs(cluster: Cluster) -> Iterable[Link]:
        if cluster.registration.spec.get("hostNetwork"):
            return links
        return *links, Link.PROXY, Link.PLUGIN, Link.NODES, Link.DNS

    return needs


def _inside(*checks: Check) -> Check:
    """Returns a check that adds to a link only if the run reads the workload cluster."""
    check = where_it_applies(*checks)
    return lambda cluster: check(cluster) if cluster.sees_workload else ()


def _first_check_in(cluster: Cluster) -> Iterable[float | None]:
    """Each check-in overwrites the last, so only one within the first interval is the first."""
    registered = max((request.created or 0 for request in cluster.granted_requests), default=0)
    changes = cluster.management.changes(FleetCluster, ("key", cluster.registration.key), 0)
    seen = [change.new.last_seen for change in changes if isinstance(change.new, FleetCluster)]
    first = min(filter(None, (*seen, cluster.registration.last_seen)), default=0)
    return [first] if 0 <= first - registered < cluster.installation.check_in_interval else []


TABLE: dict[Link, Row] = {
    # No link needs all the controllers. Each finding names the one that it needs.
    Link.CONTROLLERS: Row(controllers.at_work(), _always()),
    Link.CONTROL_PLANE: Row(
        all_of(_inside(control_plane.is_not_lost), only_if.control_plane_is_up),
        _always(),
        lambda cluster: [cluster.capi.changed_at("ControlPlaneInitialized")],
    ),
    Link.IN_RANCHER: Row(
        all_of(only_if.imported_by_turtles, rancher.listed_as_marked),
        _always(Link.CONTROL_PLANE),
        lambda cluster: (record.created for record in cluster.rancher_clusters),
    ),
    Link.IN_FLEET: Row(
        all_of(
            where_it_applies(only_if.imported_by_turtles, rancher.somebody_registers_it),
            registration.registered_once,
            registration.has_its_namespace,
            _inside(agent.is_installed, agent.serves_the_registration),
        ),
        _for_fleet,
        lambda cluster: [cluster.registration.created],
    ),
    Link.DESCRIBED: Row(
        all_of(
            only_if.uses_caapf,
            handover.has_its_labels,
            where_it_applies(handover.has_its_template_values),
            where_it_applies(
                only_if.has_class, partial(classes.member_of_its_group, counted=False)
            ),
            where_it_applies(only_if.shares_a_class, classes.class_bundles_are_mapped),
        ),
        _always(Link.IN_FLEET),
    ),
    Link.NODES_UP: Row(
        all_of(nodes.are_ready, control_plane.has_a_worker),
        _always(Link.CONTROL_PLANE),
        reach=Reach.NODE,
    ),
    Link.PROXY: Row(services.proxy_runs, _always(Link.NODES_UP), reach=Reach.NODE),
    Link.AGENT_INSTALLED: Row(
        all_of(
            agent.is_the_only_one,
            agent.serves_the_registration,
            steadiness.tolerations_keep_their_order,
            where_it_applies(only_if.uses_caapf, host_network.starts_on_these_nodes),
        ),
        _always(Link.IN_FLEET),
        lambda cluster: [cluster.agent.created],
    ),
    Link.AGENT_RUNNING: Row(
        agent.is_running,
        _for_the_agent(Link.AGENT_INSTALLED, Link.NODES_UP, Link.PROXY),
        lambda cluster: (pod.started for pod in cluster.agent_pods),
    ),
    Link.AGENT_REGISTERED: Row(
        agent.has_registered,
        _for_the_agent(Link.IN_FLEET, Link.AGENT_INSTALLED, Link.AGENT_RUNNING),
        lambda cluster: (request.created for request in cluster.granted_requests),
    ),
    Link.CHECKED_IN: Row(
        all_of(agent.checked_in_recently, _inside(agent.checked_in_since_it_started)),
        _for_the_agent(
            Link.CONTROL_PLANE,
            Link.IN_FLEET,
            Link.AGENT_INSTALLED,
            Link.AGENT_RUNNING,
            Link.AGENT_REGISTERED,
        ),
        _first_check_in,
    ),
    Link.OFFERED: Row(
        all_of(
            sources.all_accepted,
            bundles.has_its_bundles,
            _inside(cni.delivered_by_fleet),
            where_it_applies(only_if.without_caapf, sources.none_passes_it_by),
        ),
        _always(Link.IN_FLEET, Link.DESCRIBED),
        reach=Reach.ADD_ON,
    ),
    Link.APPLIED: Row(
        all_of(bundles.has_its_bundles, _inside(installed.all_are_there)),
        _always(Link.IN_FLEET, Link.AGENT_INSTALLED, Link.AGENT_RUNNING, Link.CHECKED_IN),
        reach=Reach.ADD_ON,
    ),
    Link.PLUGIN: Row(
        all_of(
            where_it_applies(plugins.plugins_run),
            where_it_applies(cni.delivered_by_fleet, cni.is_running),
        ),
        _always(Link.OFFERED, Link.APPLIED, Link.NODES_UP, Link.PROXY),
        reach=Reach.NODE,
    ),
    Link.ADD_ONS: Row(
        all_of(bundles.has_its_bundles, _inside(installed.all_are_there)),
        _always(
            Link.IN_FLEET, Link.AGENT_RUNNING, Link.APPLIED, Link.NODES_UP, Link.PLUGIN, Link.NODES
        ),
        lambda cluster: (deployment.changed_at("Ready") for deployment in cluster.deployments),
        Reach.ADD_ON,
    ),
    Link.NODES: Row(
        all_of(nodes.are_ready, nodes.no_node_starves_its_pods),
        _always(Link.NODES_UP, Link.PLUGIN),
        lambda cluster: (node.changed_at("Ready") for node in cluster.workload.all(Node)),
        Reach.NODE,
    ),
    Link.DNS: Row(services.dns_runs, _always(Link.NODES_UP, Link.PROXY, Link.PLUGIN, Link.NODES)),
    Link.CONNECTED: Row(
        all_of(only_if.imported_by_turtles, rancher.connected, _inside(rancher.agent_runs)),
        _always(
            Link.CONTROL_PLANE,
            Link.IN_RANCHER,
            Link.NODES_UP,
            Link.PROXY,
            Link.PLUGIN,
            Link.NODES,
            Link.DNS,
        ),
        lambda cluster: (record.changed_at("Connected") for record in cluster.rancher_clusters),
    ),
}


def in_order(cluster: Cluster) -> list[Link]:
    """Returns the links in the order in which this cluster reaches them."""
    links = list(TABLE)
    if cluster.mode is not Mode.RANCHER:
        return links
    network = [Link.NODES_UP, Link.PROXY, Link.PLUGIN, Link.NODES, Link.DNS, Link.CONNECTED]
    split = links.index(Link.IN_FLEET)
    return [*links[:split], *network, *(link for link in links[split:] if link not in network)]


def reached_at(cluster: Cluster, link: Link) -> float | None:
    times = TABLE[link].times
    return max(filter(None, times(cluster)), default=None) if times else None
