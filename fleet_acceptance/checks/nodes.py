"""Whether a cluster's nodes are Ready and its pods have addresses, with any network plugin."""

from collections import Counter, defaultdict
from ipaddress import ip_address, ip_network

from fleet_acceptance.checks.findings import Finding, Findings, count, listing, to_explain
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import cni, events
from fleet_acceptance.model.calico import IpPool
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import DaemonSet, Node, Pod
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.plugins import PLUGINS

_UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized"
_BARRING_TAINTS = ("node.kubernetes.io/not-ready", _UNINITIALIZED)
_ESTABLISHED = 600
_MAX_ASKED_ABOUT = 100


def unready(cluster: Cluster) -> list[Node]:
    troubled = {node for node in cluster.workload.all(Node) if _problem(node) and not node.deleting}
    return sorted(troubled and troubled - {*in_transit(cluster)}, key=str)


def in_transit(cluster: Cluster) -> list[Node]:
    """Joining or leaving a cluster that has long worked without them."""
    view = cluster.workload
    lasting = (node for node in view.all(Node) if not (node.is_leaving or _problem(node)))
    if all(view.now - (node.created or 0) < _ESTABLISHED for node in lasting):
        return []
    return [
        node
        for node in view.all(Node)
        if node.is_leaving
        or cluster.has_just_begun(view, node.created)
        or (node.is_cordoned and cluster.has_just_begun(view, node.changed_at("Ready")))
    ]


def are_up(cluster: Cluster) -> Findings:
    """Yields the nodes with a problem that no network plugin would mend."""
    for node in unready(cluster):
        if node.is_down or _awaits_its_cloud(node):
            yield _unusable(cluster, node, Link.NODES_UP)


def state_of(nodes: list[Node]) -> str:
    """What none of these unready nodes is."""
    return "usable" if any(node.is_true("Ready") for node in nodes) else "Ready"


def are_ready(cluster: Cluster) -> Findings:
    nodes = [node for node in cluster.workload.all(Node) if not node.deleting]
    cluster.saw(count(len(nodes), "node"))
    if passing := ", ".join(node.name for node in in_transit(cluster)[:5]):
        cluster.saw(f"joining or leaving: {passing}")
    if not nodes:
        yield Finding(Link.NODES_UP, "its nodes", f"{cluster.key} has no nodes.", inside=(Node,))
    yield from are_up(cluster)
    for node in unready(cluster):
        if not (node.is_down or _awaits_its_cloud(node)):
            yield _unusable(cluster, node, Link.NODES)


def pods_have_addresses(cluster: Cluster) -> Findings:
    pods = _on_the_pod_network(cluster)
    cluster.saw(f"{sum(bool(pod.addresses) for pod in pods)} of {count(len(pods), 'pod')}")
    if not any(pod.addresses and pod.ready for pod in pods):
        lines = (f"{pod}: {pod.trouble}" for pod in pods)
        text = listing(f"No pod of {cluster.key} is ready on the pod network", lines)
        yield Finding(Link.NODES, "its pods", text, inside=(*pods[:20], *_plugins(cluster)))
    for node, waiting in _starved_nodes(cluster, pods).items():
        heading = f"Pods on node {node} of {cluster.key} get no address"
        text = listing(heading, map(str, waiting))
        yield Finding(
            Link.NODES, f"the pods on {node}", text, inside=(*waiting[:20], *_plugins(cluster))
        )


def addresses_lie_in(cluster: Cluster, cidrs: list[str], *exceptions: str) -> Findings:
    """An address of a family that `cidrs` leave out is not theirs to decide."""
    families = {ip_network(cidr, strict=False).version for cidr in cidrs}
    networks = [ip_network(cidr, strict=False) for cidr in (*cidrs, *exceptions)]

    def strays(pod: Pod) -> bool:
        addresses = [ip_address(each) for each in pod.addresses]
        judged = [each for each in addresses if each.version in families]
        return any(all(each not in network for network in networks) for each in judged or addresses)

    pods = [pod for pod in _on_the_pod_network(cluster) if pod.addresses]
    if not pods:
        yield from pods_have_addresses(cluster)
    cluster.saw(f"{count(len(pods), 'pod')} in {', '.join([*cidrs, *exceptions])}")
    if outside := list(filter(strays, pods)):
        heading = f"Pods of {cluster.key} have addresses outside its pod CIDR {', '.join(cidrs)}"
        text = listing(heading, (f"{pod}: {', '.join(pod.addresses)}" for pod in outside))
        yield Finding(Link.NODES, "its pods' addresses", text, inside=tuple(outside[:20]))


def addresses_lie_in_the_pod_cidr(cluster: Cluster) -> Findings:
    pools = (each for each in cluster.workload.all(IpPool) if each.serves_on_request)
    return addresses_lie_in(cluster, cluster.capi.pod_cidrs, *(e.spec["cidr"] for e in pools))


def _on_the_pod_network(cluster: Cluster) -> list[Pod]:
    pods = [p for p in cluster.workload.all(Pod) if p.alive and not p.on_host_network]
    if not pods:
        raise Unseen(f"{cluster.key} has no pod on the pod network to show that addresses work.")
    return pods


def _plugins(cluster: Cluster) -> list[DaemonSet]:
    found = to_explain(cluster, lambda: filter(None, (cni.daemon_set(cluster, e) for e in PLUGINS)))
    return [each for each in found if isinstance(each, DaemonSet)]


def _starved_nodes(cluster: Cluster, pods: list[Pod]) -> dict[str, list[Pod]]:
    """A pod may wait for reasons of its own, such as a missing volume. Its events tell which."""
    view, placed = cluster.workload, Counter(pod.node for pod in pods)
    waiting = [pod for pod in pods if pod.node and not pod.addresses]
    passing = {node.name for node in in_transit(cluster)} if waiting else set()
    refused: dict[str, list[Pod]] = defaultdict(list)
    unexplained: dict[str, list[Pod]] = defaultdict(list)
    for number, pod in enumerate(sorted(waiting, key=str)):
        if pod.node in passing or cluster.has_just_begun(view, pod.created):
            continue
        warnings = events.warnings(view.mirror, pod) if number < _MAX_ASKED_ABOUT else []
        if not warnings:
            unexplained[pod.node].append(pod)
        elif events.denies_a_network(warnings[-1]):
            refused[pod.node].append(pod)
    most = {node: e for node, e in unexplained.items() if len(e) > max(1, placed[node] / 2)}
    return most | refused


def _unusable(cluster: Cluster, node: Node, link: Link) -> Finding:
    state = "down" if node.is_down else f"not {state_of([node])}"
    text = f"Node {node} of {cluster.key} is {state}: {_problem(node).rstrip('.')}."
    since = None if node.is_true("Ready") else node.changed_at("Ready")
    return Finding(link, node.name, text, inside=(node,), since=since)


def _awaits_its_cloud(node: Node) -> bool:
    return _problem(node).endswith(_UNINITIALIZED)


def _problem(node: Node) -> str:
    if not node.is_true("Ready"):
        return node.message_of("Ready") or "not Ready"
    if node.is_true("NetworkUnavailable"):
        return node.message_of("NetworkUnavailable") or "its network is unavailable"
    taints = (each["key"] for each in node.taints if each["key"] in _BARRING_TAINTS)
    return next((f"still has the taint {key}" for key in taints), "")
