"""Whether kube-proxy and the DNS server run, without which no Service can be reached."""

import re

from fleet_acceptance.checks import daemon_sets, nodes
from fleet_acceptance.checks.findings import Finding, Findings, count, needs_detail
from fleet_acceptance.model import cni
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node, Pod, PodController
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.webhooks import Service

_USUAL_DNS = [
    f"kube-system/{name}" for name in ("coredns", "kube-dns", "rke2-coredns-rke2-coredns")
]
# A tenant may run a CoreDNS of its own in another namespace.
_DNS_HOMES = ("kube-system", "openshift-dns", "coredns")
_DNS_SERVER = re.compile(r"([\w-]+-)?(coredns|kube-dns)|dns-default")


def proxy_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    heading = f"kube-proxy is not running on {cluster.key}"
    if not has_a_proxy(cluster):
        raise NotApplicable("It runs no kube-proxy, as a DaemonSet or as static pods.")
    for proxy in (proxies := _daemon_sets(cluster, "kube-proxy")):
        yield from daemon_sets.works(cluster, proxy, Link.PROXY, heading)
    if proxies:
        yield from _no_node_lacks_a_proxy(cluster, proxies)
        return
    hosts = [node for node in nodes.settled(cluster) if node.is_linux]
    cluster.saw(count(len(hosts), "static pod"))
    for node in hosts:
        pod, subject = _static_proxy(cluster, node), f"kube-proxy on {node}"
        if pod is None:
            text = f"{heading}: node {node} has no pod of it."
            yield Finding(Link.PROXY, subject, text, inside=(node,))
        elif pod.is_failing(cluster.workload.now):
            text = f"{heading}: its pod {pod} on node {node} is not ready."
            yield Finding(Link.PROXY, subject, text, inside=(pod,), since=pod.unready_since)


def _no_node_lacks_a_proxy(cluster: Cluster, proxies: list[DaemonSet]) -> Findings:
    every = cluster.workload.all(Node)
    widest = max(proxies, key=lambda daemons: daemons.wanted)
    if widest.wanted < len(every):
        served = {pod.node for daemons in proxies for pod in cluster.pods_of(daemons)}
        served |= {node.name for node in every if _static_proxy(cluster, node)}
        yield from daemon_sets.leaves_no_node_out(cluster, widest, served, Link.PROXY, "kube-proxy")


def has_a_proxy(cluster: Cluster) -> bool:
    static = (_static_proxy(cluster, node) for node in cluster.workload.all(Node))
    return bool(_daemon_sets(cluster, "kube-proxy")) or any(static)


def _static_proxy(cluster: Cluster, node: Node) -> Pod | None:
    """RKE2 and GKE run kube-proxy this way."""
    return cluster.workload.get(Pod, f"kube-system/kube-proxy-{node}")


def dns_runs(cluster: Cluster) -> Findings:
    needs_detail(cluster, "what this rule reads")
    heading, servers = f"The DNS of {cluster.key} is down", dns_servers(cluster)
    if ready := [server for server in servers if cluster.working(server)]:
        cluster.saw(f"{ready[0]} has {ready[0].ready} of {ready[0].wanted} pods ready")
        yield from _a_service_leads_to_dns(cluster, ready[0], heading)
    elif cni.is_built_in(cluster) and not any(server.wanted for server in servers):
        raise NotApplicable("It runs no DNS server, and its provider may serve names from outside.")
    elif servers:
        text = f"{heading}: {servers[0].kind} {servers[0]} {servers[0].why_idle}."
        yield Finding(Link.DNS, "the DNS server", text, inside=(servers[0],))
    else:
        text = f"{heading}: no Deployment or DaemonSet runs CoreDNS or kube-dns in kube-system."
        yield Finding(Link.DNS, "the DNS server", text, inside=(Deployment,))
    for cache in _daemon_sets(cluster, "node-local-dns", "k8s-dns-node-cache"):
        yield from daemon_sets.works(cluster, cache, Link.DNS, f"{heading} on some nodes")


def _a_service_leads_to_dns(cluster: Cluster, server: PodController, heading: str) -> Findings:
    view = cluster.workload
    near = view.within(Service, server.namespace) if view.may_read(Service) else []
    # Monitoring adds a headless Service with a like name, which serves no queries.
    addressed = (service for service in near if not service.is_headless)
    named = sorted((item for item in addressed if _DNS_SERVER.fullmatch(item.name)), key=str)
    # A Service with no selector passes here: its endpoints are set by hand.
    if not named or any(service.leads_to(server) for service in named):
        return
    pods = (pod for pod in view.within(Pod, server.namespace) if pod.alive)
    if not any(service.selects(pod.labels) for pod in pods for service in named):
        text = f"{heading}: its Service {named[0]} selects no pod."
        yield Finding(Link.DNS, "the DNS Service", text, inside=(named[0],))


def dns_servers(cluster: Cluster) -> list[PodController]:
    """Returns the usual server if it is wanted, and otherwise any with such a name or image."""
    view = cluster.workload
    every: list[PodController] = []
    for home in _DNS_HOMES:
        every += [*view.within(Deployment, home), *view.within(DaemonSet, home)]
    found = [server for server in every if server.key in _USUAL_DNS]
    if not any(server.wanted for server in found):
        found += [
            server
            for server in every
            if _DNS_SERVER.fullmatch(server.name) or _DNS_SERVER.fullmatch(server.image[0])
        ]
    return sorted(found, key=lambda server: (not server.wanted, server.key))


def _daemon_sets(cluster: Cluster, name: str, image: str = "") -> list[DaemonSet]:
    """Returns those with this name or image that are meant for at least one node."""
    view = cluster.workload
    found = {*view.find(DaemonSet, "name", name), *view.find(DaemonSet, "image", image or name)}
    return sorted((daemons for daemons in found if daemons.wanted), key=str)
