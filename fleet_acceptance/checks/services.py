"""Whether what a cluster's network consists of runs, whoever brought it."""

import re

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
from fleet_acceptance.model.plugins import CALICO, CHAINED_DAEMON_SETS, OTHER_DAEMON_SETS, PLUGINS

_DNS = ("coredns", "kube-dns", "rke2-coredns-rke2-coredns")
_ANOTHER_DNS = re.compile(r"^(?!.*(external|autoscaler|local|operator)).*dns")
_INSTALLS_DNS = re.compile(r"(Kubeadm|RKE2|KThrees)ControlPlane")


def plugins_run(cluster: Cluster) -> Findings:
    """A node stays Ready, and old pods keep their addresses, after the plugin has crashed."""
    needs_detail(cluster, "what this rule reads")
    for plugin, daemons in (plugins := present(cluster)).items():
        yield from plugin_runs(cluster, plugin, daemons)
    for name in CHAINED_DAEMON_SETS:
        for each in cluster.workload.find(DaemonSet, "name", name):
            if each.ready < each.wanted - _pods_in_transit(cluster, each):
                yield not_running(cluster, name, [f"DaemonSet {_tally(each)}"], each)
    if not plugins:
        yield _no_plugin(cluster)


def _no_plugin(cluster: Cluster) -> Finding:
    """Nodes that never had one are not Ready, which is another rule's to report."""
    named = cni.named_for(cluster)
    if not (named and any(node.is_true("Ready") for node in cluster.workload.all(Node))):
        raise NotApplicable("It runs no network plugin that is known here.")
    problem = f"no DaemonSet of it or of another known plugin runs, although {named[1]}"
    return not_running(cluster, named[0], [problem], DaemonSet)


def plugin_runs(cluster: Cluster, plugin: str, daemons: DaemonSet) -> Findings:
    status = cluster.workload.get(TigeraStatus, "calico") if plugin == CALICO else None
    problems, in_transit = [], _pods_in_transit(cluster, daemons)
    tally = _tally(daemons)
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
    if proxy.ready < max(proxy.wanted - _pods_in_transit(cluster, proxy), 1):
        text = f"The Services of {cluster.key} are not routed: DaemonSet {_tally(proxy)}."
        yield Finding(Cause.PROXY_DOWN, text, inside=(proxy,))
    else:
        cluster.saw(_tally(proxy))


def dns_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    named = (cluster.workload.get(Deployment, f"kube-system/{name}") for name in _DNS)
    servers: list[PodController] = sorted(filter(None, named), key=lambda each: -each.wanted)
    if not any(each.wanted for each in servers):
        servers[:0] = _other_dns_servers(cluster)
    if ready := [each for each in servers if each.ready]:
        cluster.saw(f"{ready[0]} has {ready[0].ready} of {ready[0].wanted} pods ready")
        return
    control_plane = cluster.capi.at("spec.controlPlaneRef.kind", "")
    if not (any(each.wanted for each in servers) or _INSTALLS_DNS.fullmatch(control_plane)):
        raise NotApplicable("It runs no DNS server, and its provider may serve names from outside.")
    seen = f"its {control_plane} installs one, but no Deployment or DaemonSet is named for DNS"
    if servers:
        seen = f"{servers[0].kind} {servers[0]} {servers[0].why_idle}"
    text = f"The DNS of {cluster.key} is down: {seen}."
    yield Finding(Cause.DNS_DOWN, text, inside=tuple(servers[:1]) or (Deployment,))


def _other_dns_servers(cluster: Cluster) -> list[PodController]:
    view = cluster.workload
    every: list[PodController] = [*view.all(Deployment), *view.all(DaemonSet)]
    return sorted(
        (e for e in every if e.wanted and _ANOTHER_DNS.match(f"{e.name} {e.image[0]}")), key=str
    )


def _tally(daemons: DaemonSet) -> str:
    return f"{daemons} is ready on {daemons.ready} of {daemons.wanted} nodes"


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
