"""Whether kube-proxy and the DNS server run, without which no Service can be reached."""

import re

from fleet_acceptance.checks import daemon_sets, nodes
from fleet_acceptance.checks.findings import Finding, Findings, count, listing, needs_detail
from fleet_acceptance.model import cni
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node, Pod, PodController
from fleet_acceptance.model.links import Link

_DNS = ("coredns", "kube-dns", "rke2-coredns-rke2-coredns")
# A tenant may run a CoreDNS of its own elsewhere.
_DNS_HOMES = ("kube-system", "openshift-dns", "coredns")
_DNS_SERVER = re.compile(r"([\w-]+-)?(coredns|kube-dns)|dns-default")


def proxy_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    heading = f"The Services of {cluster.key} are not routed"
    proxy = cluster.workload.get(DaemonSet, "kube-system/kube-proxy")
    if not (proxy and proxy.wanted):
        yield from _static_proxies_run(cluster, heading)
    elif daemon_sets.is_short(cluster, proxy):
        text = f"{heading}: DaemonSet {daemon_sets.tally(cluster, proxy)}."
        yield Finding(Link.PROXY, "kube-proxy", text, inside=(proxy,))
    else:
        cluster.saw(daemon_sets.tally(cluster, proxy))


def _static_proxies_run(cluster: Cluster, heading: str) -> Findings:
    """As on RKE2 and GKE."""
    view, passing = cluster.workload, {node.name for node in nodes.in_transit(cluster)}
    names = sorted({node.name for node in view.all(Node) if node.needs_a_plugin} - passing)
    pods = {name: view.get(Pod, f"kube-system/kube-proxy-{name}") for name in names}
    if not any(pods.values()):
        raise NotApplicable("It runs no kube-proxy, as a DaemonSet or as static pods.")
    down = [e for e in pods.values() if e and e.is_failing(view.now)]
    problems = [f"{pod}: {pod.trouble}" for pod in down]
    problems += [f"node {name} has no kube-proxy" for name, pod in pods.items() if not pod]
    if problems:
        text = listing(f"{heading} on some nodes", problems)
        yield Finding(Link.PROXY, "kube-proxy", text, inside=tuple(down) or (Pod,))
    else:
        cluster.saw(count(len(pods), "static pod"))


def dns_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    heading, servers = f"The DNS of {cluster.key} is down", dns_servers(cluster)
    if ready := [each for each in servers if cluster.working(each)]:
        cluster.saw(f"{ready[0]} has {ready[0].ready} of {ready[0].wanted} pods ready")
    elif cni.is_managed(cluster) and not any(each.wanted for each in servers):
        raise NotApplicable("It runs no DNS server, and its provider may serve names from outside.")
    elif servers:
        text = f"{heading}: {servers[0].kind} {servers[0]} {servers[0].why_idle}."
        yield Finding(Link.DNS, "the DNS server", text, inside=(servers[0],))
    else:
        text = f"{heading}: no Deployment or DaemonSet runs CoreDNS or kube-dns in kube-system."
        yield Finding(Link.DNS, "the DNS server", text, inside=(Deployment,))
    for cache in daemon_sets.named(cluster, "node-local-dns"):
        if daemon_sets.is_short(cluster, cache):
            text = f"{heading} on some nodes: DaemonSet {daemon_sets.tally(cluster, cache)}."
            yield Finding(Link.DNS, cache.key, text, inside=(cache,))


def dns_servers(cluster: Cluster) -> list[PodController]:
    view = cluster.workload
    usual = filter(None, (view.get(Deployment, f"kube-system/{name}") for name in _DNS))
    found: list[PodController] = [*usual]
    if not any(each.wanted for each in found):
        kinds: tuple[type[PodController], ...] = (Deployment, DaemonSet)
        every = (e for kind in kinds for home in _DNS_HOMES for e in view.within(kind, home))
        found += [e for e in every if any(map(_DNS_SERVER.fullmatch, (e.name, e.image[0])))]
    return sorted(found, key=lambda each: (not each.wanted, each.key))
