"""Whether what a cluster's network consists of runs, whoever brought it."""

from fleet_acceptance.checks import nodes
from fleet_acceptance.checks.findings import (
    Cause,
    Concerned,
    Finding,
    Findings,
    has_detail,
    listing,
    needs_detail,
)
from fleet_acceptance.model import cni
from fleet_acceptance.model.calico import TigeraStatus
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node, Pod, PodController
from fleet_acceptance.model.plugins import CALICO, OTHER_DAEMON_SETS, PLUGINS

_DNS = ("coredns", "kube-dns", "rke2-coredns-rke2-coredns")


def plugins_run(cluster: Cluster) -> Findings:
    """A node stays Ready, and old pods keep their addresses, after the plugin has crashed."""
    needs_detail(cluster, "what this rule reads")
    if not (plugins := present(cluster)):
        raise NotApplicable("It runs no network plugin that is known here.")
    for plugin, daemons in plugins.items():
        yield from plugin_runs(cluster, plugin, daemons)


def plugin_runs(cluster: Cluster, plugin: str, daemons: DaemonSet) -> Findings:
    status = cluster.workload.get(TigeraStatus, "calico") if plugin == CALICO else None
    problems, in_transit = [], _pods_in_transit(cluster, daemons)
    tally = f"{daemons} is ready on {daemons.ready} of {daemons.wanted} nodes"
    if daemons.ready < max(daemons.wanted - in_transit, 1):
        problems.append(f"DaemonSet {tally}")
    elif skipped := _skipped_nodes(cluster, daemons):
        problems.append(f"DaemonSet {daemons} has no pod on node {', '.join(skipped[:5])}")
    if cni.calico(cluster, plugin) and not (in_transit or (status and status.is_true("Available"))):
        problems.append("its operator does not report it as Available")
    if problems:
        yield not_running(cluster, plugin, problems, daemons, *filter(None, [status]))
    else:
        cluster.saw(tally)


def not_running(cluster: Cluster, plugin: str, problems: list[str], *parts: Concerned) -> Finding:
    if unready := nodes.unready(cluster):
        problems = [*problems, f"not Ready: node {', '.join(e.name for e in unready[:5])}"]
    text = listing(f"{plugin} is not running on {cluster.key}", problems)
    return Finding(Cause.CNI_DOWN, text, inside=(*parts, *unready))


def proxy_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    proxy = cluster.workload.get(DaemonSet, "kube-system/kube-proxy")
    if not (proxy and proxy.wanted):
        raise NotApplicable("It runs no DaemonSet called kube-proxy.")
    tally = f"ready on {proxy.ready} of {proxy.wanted} nodes"
    if proxy.ready < max(proxy.wanted - _pods_in_transit(cluster, proxy), 1):
        text = f"The Services of {cluster.key} are not routed: DaemonSet {proxy} is {tally}."
        yield Finding(Cause.PROXY_DOWN, text, inside=(proxy,))
    else:
        cluster.saw(tally)


def dns_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    named = (cluster.workload.get(Deployment, f"kube-system/{name}") for name in _DNS)
    if not (servers := [each for each in named if each and each.wanted]):
        raise NotApplicable("It runs no DNS server that is known here.")
    if ready := [each for each in servers if each.ready]:
        cluster.saw(f"{ready[0]} has {ready[0].ready} of {ready[0].wanted} pods ready")
    else:
        text = f"The DNS of {cluster.key} is down: Deployment {servers[0]} has no ready pod."
        yield Finding(Cause.DNS_DOWN, text, inside=(servers[0],))


def present(cluster: Cluster) -> dict[str, DaemonSet]:
    """One that is meant for no node has been switched off."""
    found = {name: cni.daemon_set(cluster, name) for name in PLUGINS} | {
        name: each
        for name in OTHER_DAEMON_SETS
        for each in cluster.workload.find(DaemonSet, "name", name)
    }
    return {name: each for name, each in found.items() if each and each.wanted}


def _pods_in_transit(cluster: Cluster, daemons: PodController) -> int:
    if daemons.ready >= daemons.wanted:
        return 0
    passing = {node.name for node in nodes.in_transit(cluster)}
    unready = cluster.workload.find(Pod, "unready", daemons.namespace) if passing else []
    return sum(pod.node in passing and daemons.selects(pod) for pod in unready)


def _skipped_nodes(cluster: Cluster, daemons: DaemonSet) -> list[str]:
    """A DaemonSet counts only the nodes that it selects. Another plugin may serve the rest."""
    owed = {e.name for e in cluster.workload.all(Node) if e.needs_a_plugin and e.is_true("Ready")}
    if len(owed) <= daemons.wanted or not has_detail(cluster):
        return []
    alike = cluster.workload.find(DaemonSet, "image", daemons.image[0])
    for each in {*alike, *present(cluster).values()}:
        owed -= {pod.node for pod in cluster.pods_of(each)}
    return sorted(owed - {node.name for node in nodes.in_transit(cluster)})
