"""Whether a cluster's nodes are Ready and its pods have addresses, with any network plugin."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from ipaddress import ip_address, ip_network

from fleet_acceptance.checks.findings import Finding, Findings, count, listing, to_explain
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import cni, events
from fleet_acceptance.model.calico import IpPool
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Node, Pod
from fleet_acceptance.model.links import Link, Missing

_ESTABLISHED = 600
_MAX_ASKED_ABOUT, _MAX_SHOWN = 100, 20


def settled(cluster: Cluster) -> list[Node]:
    """Returns the nodes that count. Once one has long worked, others may be joining or leaving."""
    view = cluster.workload
    counted = sorted((node for node in view.all(Node) if node.counts), key=str)
    working = (node for node in counted if not (node.is_leaving or _problem(node)))
    if all(view.now - (node.created or 0) < _ESTABLISHED for node in working):
        return counted
    return [node for node in counted if not _is_joining_or_leaving(cluster, node)]


def without_a_network(cluster: Cluster) -> list[Node]:
    return [node for node in settled(cluster) if not (node.is_true("Ready") or node.is_down)]


def names(nodes: Iterable[Node], most: int = 5) -> str:
    every = sorted(node.name for node in nodes)
    rest = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(every[:most]) + rest


def are_ready(cluster: Cluster) -> Findings:
    every, judged = cluster.workload.all(Node), settled(cluster)
    cluster.saw(count(len(judged), "node"))
    if others := {*every} - {*judged}:
        cluster.saw(f"virtual, stopped, joining or leaving: {names(others)}")
    if all(node.deleting or node.is_stopped for node in every):
        text = f"{cluster.key} has no nodes{' that run' if every else ''}."
        yield Finding(Link.NODES_UP, "its nodes", text, inside=(Node,))
    for node in judged:
        if problem := _problem(node):
            yield _unusable(cluster, node, problem)


def pods_have_addresses(cluster: Cluster) -> Findings:
    pods = [pod for pod in _on_the_pod_network(cluster) if pod.addresses]
    cluster.saw(f"{count(len(pods), 'pod')} with an address")
    if found := list(no_node_starves_its_pods(cluster)):
        yield from found
    elif not pods:
        heading = f"No pod of {cluster.key} has an address on the pod network"
        yield _without_addresses(cluster, "its pods", heading, _on_the_pod_network(cluster))
    elif not any(pod.ready for pod in pods):
        # The DNS server is one of these pods, and the others may only be waiting for it.
        raise Missing(Link.DNS, f"No pod of {cluster.key} is ready on the pod network.")


def no_node_starves_its_pods(cluster: Cluster) -> Findings:
    for node, waiting in _starved_nodes(cluster).items():
        heading = f"Pods on node {node} of {cluster.key} get no address"
        yield _without_addresses(cluster, f"the pods on {node}", heading, waiting)


def _without_addresses(cluster: Cluster, subject: str, heading: str, pods: list[Pod]) -> Finding:
    inside = *pods[:_MAX_SHOWN], *to_explain(cluster, lambda: cni.running(cluster))
    return Finding(Link.NODES, subject, listing(heading, map(str, pods)), inside=inside)


def addresses_lie_in(cluster: Cluster, cidrs: list[str], *exceptions: str) -> Findings:
    """An IPv6 address is not judged by IPv4 ranges, nor the other way round."""
    families = {ip_network(cidr, strict=False).version for cidr in cidrs}
    networks = [ip_network(cidr, strict=False) for cidr in (*cidrs, *exceptions)]

    def is_outside(pod: Pod) -> bool:
        addresses = list(map(ip_address, pod.addresses))
        judged = [address for address in addresses if address.version in families] or addresses
        return any(all(address not in network for network in networks) for address in judged)

    pods = [pod for pod in _on_the_pod_network(cluster) if pod.addresses]
    if not pods:
        raise Missing(Link.NODES, f"No pod of {cluster.key} has an address.")
    # A virtual node takes its pods' addresses from its provider.
    virtual = {node.name for node in cluster.workload.all(Node) if node.is_virtual}
    cluster.saw(f"{count(len(pods), 'pod')} in {', '.join([*cidrs, *exceptions])}")
    if outside := [pod for pod in pods if pod.node not in virtual and is_outside(pod)]:
        heading = f"Pods of {cluster.key} have addresses outside its pod CIDR {', '.join(cidrs)}"
        text = listing(heading, (f"{pod}: {', '.join(pod.addresses)}" for pod in outside))
        yield Finding(Link.NODES, "its pods' addresses", text, inside=tuple(outside[:_MAX_SHOWN]))


def addresses_lie_in_the_pod_cidr(cluster: Cluster) -> Findings:
    manual = [pool.spec["cidr"] for pool in cluster.workload.all(IpPool) if pool.serves_on_request]
    yield from addresses_lie_in(cluster, cluster.capi.pod_cidrs, *manual)
    yield from _shared_addresses(cluster)


def _shared_addresses(cluster: Cluster) -> Findings:
    """Only ready pods count, since a pod on a dead node keeps an address that is free again."""
    holders: dict[str, list[Pod]] = defaultdict(list)
    for pod in _on_the_pod_network(cluster):
        for address in pod.addresses if pod.ready else ():
            holders[address].append(pod)
    if shared := sorted(address for address, pods in holders.items() if len(pods) > 1):
        pods = sorted(holders[shared[0]], key=str)
        text = listing(f"Pods of {cluster.key} share the address {shared[0]}", map(str, pods))
        yield Finding(Link.NODES, "a shared address", text, inside=tuple(pods[:_MAX_SHOWN]))


def _on_the_pod_network(cluster: Cluster) -> list[Pod]:
    pods = [pod for pod in cluster.workload.all(Pod) if pod.alive and not pod.on_host_network]
    if not pods:
        raise Unseen(f"{cluster.key} has no pod on the pod network to show that addresses work.")
    return pods


def _starved_nodes(cluster: Cluster) -> dict[str, list[Pod]]:
    """Returns by node the pods that the network refuses, or that mostly wait for no reason."""
    view = cluster.workload
    pods = [pod for pod in view.all(Pod) if pod.alive and not pod.on_host_network]
    placed = Counter(pod.node for pod in pods)
    waiting = [pod for pod in pods if pod.node and not pod.addresses]
    judged = {node.name for node in settled(cluster)} if waiting else set()
    refused: dict[str, list[Pod]] = defaultdict(list)
    unexplained: dict[str, list[Pod]] = defaultdict(list)
    for number, pod in enumerate(sorted(waiting, key=str)):
        if pod.node not in judged or cluster.has_just_begun(view, pod.created):
            continue
        is_asked_about = number < _MAX_ASKED_ABOUT
        if is_asked_about and events.got_a_network(view.mirror, pod):
            continue
        warnings = events.warnings(view.mirror, pod) if is_asked_about else []
        if not warnings:
            unexplained[pod.node].append(pod)
        elif events.denies_a_network(warnings[-1]):
            refused[pod.node].append(pod)
    most = {node: own for node, own in unexplained.items() if len(own) > max(1, placed[node] / 2)}
    return most | refused


def _is_joining_or_leaving(cluster: Cluster, node: Node) -> bool:
    is_cordoned = node.has_taint("node.kubernetes.io/unschedulable")
    changed = node.changed_at("Ready") if is_cordoned else node.created
    return node.is_leaving or cluster.has_just_begun(cluster.workload, changed)


def _unusable(cluster: Cluster, node: Node, problem: str) -> Finding:
    since, link, state = node.changed_at("Ready"), Link.NODES, "not Ready"
    if node.is_down:
        link, state = Link.NODES_UP, "down"
    elif problem.endswith(("uninitialized", "unregistered")):
        # Cluster API, the cloud or the autoscaler removes this taint, with or without a network.
        since, link, state = node.created, Link.NODES_UP, "not usable"
    elif node.is_true("Ready"):
        since, state = None, "not usable"
    text = f"Node {node} of {cluster.key} is {state}: {problem.rstrip('.')}."
    return Finding(link, node.name, text, inside=(node,), since=since)


def _problem(node: Node) -> str:
    if not node.is_true("Ready"):
        return node.message_of("Ready") or "not Ready"
    if node.is_true("NetworkUnavailable"):
        return node.message_of("NetworkUnavailable") or "its network is unavailable"
    return next((f"it still has the start-up taint {key}" for key in node.start_up_taints), "")
