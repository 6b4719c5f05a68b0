"""Whether what a cluster's network consists of runs, whoever brought it."""

import re

from fleet_acceptance.checks import nodes
from fleet_acceptance.checks.findings import (
    Cause,
    Concerned,
    Finding,
    Findings,
    count,
    has_detail,
    listing,
    needs_detail,
)
from fleet_acceptance.model import cni
from fleet_acceptance.model.calico import TigeraStatus
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node, Pod, PodController
from fleet_acceptance.model.plugins import CALICO, HELPER_DAEMON_SETS, OTHER_DAEMON_SETS, PLUGINS

_DNS = ("coredns", "kube-dns", "rke2-coredns-rke2-coredns")
_DNS_SERVER = re.compile(r"([\w-]+-)?(coredns|kube-dns)|dns-default")
_OF_PLUGINS = [name for known in PLUGINS.values() for name in known.daemon_sets]
_STARTING = ("ContainerCreating", "PodInitializing")


def plugins_run(cluster: Cluster) -> Findings:
    """A node stays Ready, and old pods keep their addresses, after the plugin has crashed."""
    needs_detail(cluster, "what this rule reads")
    for plugin, daemons in (plugins := present(cluster)).items():
        yield from plugin_runs(cluster, plugin, daemons)
    for helper in _named(cluster, *HELPER_DAEMON_SETS, *_OF_PLUGINS):
        if helper not in plugins.values() and _is_short(cluster, helper):
            yield not_running(
                cluster, helper.name, [f"DaemonSet {_tally(cluster, helper)}"], helper
            )
    if not plugins:
        yield _no_plugin(cluster)


def _no_plugin(cluster: Cluster) -> Finding:
    """Nodes that never had one are not Ready, which is another rule's to report."""
    owed = cni.owed_a_daemon_set(cluster)
    if not (owed and any(node.is_true("Ready") for node in cluster.workload.all(Node))):
        raise NotApplicable("It runs no network plugin that is known here.")
    plugin, reason = owed
    problem = f"no DaemonSet of a known plugin runs, although {reason}"
    return not_running(cluster, plugin, [problem], DaemonSet)


def plugin_runs(cluster: Cluster, plugin: str, daemons: DaemonSet) -> Findings:
    status = cluster.workload.get(TigeraStatus, "calico") if plugin == CALICO else None
    problems, in_transit = [], _pods_in_transit(cluster, daemons)
    if _is_short(cluster, daemons):
        problems.append(f"DaemonSet {_tally(cluster, daemons)}")
    elif skipped := _skipped_nodes(cluster, daemons):
        problems.append(f"DaemonSet {daemons} has no pod on node {', '.join(skipped[:5])}")
    if cni.calico(cluster, plugin) and not (in_transit or (status and status.is_true("Available"))):
        problems.append("its operator does not report it as Available")
    if problems:
        yield not_running(cluster, plugin, problems, daemons, *filter(None, [status]))
    else:
        cluster.saw(_tally(cluster, daemons))


def not_running(cluster: Cluster, plugin: str, problems: list[str], *parts: Concerned) -> Finding:
    if unready := nodes.unready(cluster):
        problems = [*problems, f"not Ready: node {', '.join(e.name for e in unready[:5])}"]
    text = listing(f"{plugin} is not running on {cluster.key}", problems)
    return Finding(Cause.CNI_DOWN, text, inside=(*parts, *unready))


def proxy_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    heading = f"The Services of {cluster.key} are not routed"
    proxy = cluster.workload.get(DaemonSet, "kube-system/kube-proxy")
    if not (proxy and proxy.wanted):
        yield from _static_proxies_run(cluster, heading)
    elif _is_short(cluster, proxy):
        text = f"{heading}: DaemonSet {_tally(cluster, proxy)}."
        yield Finding(Cause.PROXY_DOWN, text, inside=(proxy,))
    else:
        cluster.saw(_tally(cluster, proxy))


def _static_proxies_run(cluster: Cluster, heading: str) -> Findings:
    """As on RKE2 and GKE."""
    view, passing = cluster.workload, {node.name for node in nodes.in_transit(cluster)}
    names = sorted({node.name for node in view.all(Node)} - passing)
    pods = list(filter(None, (view.get(Pod, f"kube-system/kube-proxy-{e}") for e in names)))
    if not pods:
        raise NotApplicable("It runs no kube-proxy, as a DaemonSet or as static pods.")
    if down := [pod for pod in pods if not pod.ready or pod.is_about_to_crash(view.now)]:
        text = listing(f"{heading} on every node", (f"{pod}: {pod.trouble}" for pod in down))
        yield Finding(Cause.PROXY_DOWN, text, inside=tuple(down))
    else:
        cluster.saw(count(len(pods), "static pod"))


def dns_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    heading, servers = f"The DNS of {cluster.key} is down", _dns_servers(cluster)
    if ready := [each for each in servers if cluster.working(each)]:
        cluster.saw(f"{ready[0]} has {ready[0].ready} of {ready[0].wanted} pods ready")
    elif cni.is_managed(cluster) and not any(each.wanted for each in servers):
        raise NotApplicable("It runs no DNS server, and its provider may serve names from outside.")
    elif servers:
        text = f"{heading}: {servers[0].kind} {servers[0]} {servers[0].why_idle}."
        yield Finding(Cause.DNS_DOWN, text, inside=(servers[0],))
    else:
        text = f"{heading}: no Deployment or DaemonSet runs CoreDNS or kube-dns."
        yield Finding(Cause.DNS_DOWN, text, inside=(Deployment,))
    for cache in _named(cluster, "node-local-dns"):
        if _is_short(cluster, cache):
            text = f"{heading} on some nodes: DaemonSet {_tally(cluster, cache)}."
            yield Finding(Cause.DNS_DOWN, text, inside=(cache,))


def _dns_servers(cluster: Cluster) -> list[PodController]:
    view = cluster.workload
    usual = filter(None, (view.get(Deployment, f"kube-system/{name}") for name in _DNS))
    found: list[PodController] = [*usual]
    if not any(each.wanted for each in found):
        every = (*view.all(Deployment), *view.all(DaemonSet))
        found += [e for e in every if any(map(_DNS_SERVER.fullmatch, (e.name, e.image[0])))]
    return sorted(found, key=lambda each: (not each.wanted, each.key))


def _named(cluster: Cluster, *names: str) -> list[DaemonSet]:
    return [e for name in names for e in cluster.workload.find(DaemonSet, "name", name) if e.wanted]


def _is_short(cluster: Cluster, daemons: DaemonSet) -> bool:
    return cluster.working(daemons) < max(daemons.wanted - _pods_in_transit(cluster, daemons), 1)


def _tally(cluster: Cluster, daemons: DaemonSet) -> str:
    crashing = daemons.ready - cluster.working(daemons)
    remark = f", on {crashing} of them only between two crashes" * bool(crashing)
    return f"{daemons} is ready on {daemons.ready} of {daemons.wanted} nodes{remark}"


def present(cluster: Cluster) -> dict[str, DaemonSet]:
    """One that is meant for no node has been switched off."""
    found = {name: cni.daemon_set(cluster, name) for name in PLUGINS}
    found |= {each.name: each for each in _named(cluster, *OTHER_DAEMON_SETS)}
    return {name: each for name, each in found.items() if each and each.wanted}


def _pods_in_transit(cluster: Cluster, daemons: PodController) -> int:
    if daemons.ready >= daemons.wanted:
        return 0
    passing = {node.name for node in nodes.in_transit(cluster)}
    unready = (pod for pod in cluster.troubled_pods_of(daemons) if not pod.ready)
    return sum(pod.node in passing or _is_starting(cluster, pod) for pod in unready)


def _is_starting(cluster: Cluster, pod: Pod) -> bool:
    """In a rolling update, on a node that has worked without it."""
    node = cluster.workload.get(Node, pod.node)
    return (
        cluster.has_just_begun(cluster.workload, pod.created)
        and bool(node and node.is_true("Ready"))
        and not any(each.get("restartCount") for each in pod.containers)
        and pod.trouble.endswith(_STARTING)
    )


def _skipped_nodes(cluster: Cluster, daemons: DaemonSet) -> list[str]:
    """A DaemonSet counts only the nodes that it selects. Another plugin may serve the rest."""
    owed = {e.name for e in cluster.workload.all(Node) if e.needs_a_plugin and e.is_true("Ready")}
    if len(owed) <= daemons.wanted or not has_detail(cluster):
        return []
    alike = cluster.workload.find(DaemonSet, "image", daemons.image[0])
    alike += _named(cluster, *_OF_PLUGINS)
    for each in {*alike, *present(cluster).values()}:
        owed -= {pod.node for pod in cluster.pods_of(each)}
    return sorted(owed - {node.name for node in nodes.in_transit(cluster)})
