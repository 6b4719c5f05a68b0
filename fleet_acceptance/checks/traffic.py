"""What the probe found. Only a probe that ran can show a broken network."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from fleet_acceptance.checks.findings import Check, Finding, Findings, all_of, count, listing
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import cni, events, probe
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node, Pod
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.probe import Probe

# Each by the key of its cluster.
Probes: TypeAlias = Mapping[str, Probe]
NewNodes: TypeAlias = Mapping[str, str]


def nodes_run_containers(cluster: Cluster) -> list[Finding]:
    if cluster.workload.all(Node) and not probe.hosts(cluster):
        raise NotApplicable("Its nodes run no Linux containers, so no traffic can be sent.")
    return []


def servers_are_up(probes: Probes) -> Check:
    return lambda cluster: _started(cluster, probes[cluster.key], probe.SERVER)


def pods_reach_each_other(probes: Probes) -> Check:
    def check(cluster: Cluster) -> Findings:
        own = probes[cluster.key]
        if len(own.nodes) < 2:
            raise NotApplicable("It has only one node, so no traffic between nodes was sent.")
        return _between_nodes(cluster, own, own.nodes)

    return _once_it_runs(probes, check)


def service_is_reached(probes: Probes) -> Check:
    def check(cluster: Cluster) -> Findings:
        return _to_the_service(cluster, probes[cluster.key], probes[cluster.key].nodes)

    return _once_it_runs(probes, check)


def new_node_is_connected(probes: Probes, new: NewNodes) -> Check:
    def check(cluster: Cluster) -> list[Finding]:
        own, node = probes[cluster.key], new[cluster.key]
        if node not in own.nodes:
            raise NotApplicable("The new node runs no Linux containers.")
        found = list(_between_nodes(cluster, own, [node])) if len(own.nodes) > 1 else []
        return found or list(_to_the_service(cluster, own, [node]))

    return _once_it_runs(probes, check)


def new_node_is_gone(new: NewNodes) -> Check:
    def check(cluster: Cluster) -> Findings:
        if node := cluster.workload.get(Node, new[cluster.key]):
            text = f"{cluster.key} was scaled back, but still has node {node}."
            yield Finding(Link.TIDY, "the new node", text, inside=(node,))
        cluster.saw(count(len(cluster.workload.all(Node)), "node"))

    return check


def peers(cluster: Cluster, own: Probe, number: int) -> dict[str, str]:
    """Returns the addresses that a node calls, such as {"3.0": IPv4, "3.1": IPv6} for node 3."""
    found = {}
    for peer in probe.peers_of(number, len(own.nodes)):
        server = cluster.workload.get(Pod, f"{own.namespace}/{probe.SERVER}-{peer}")
        if server is None or not server.addresses:
            raise Unseen(f"The probe's server on node {own.nodes[peer]} has no address.")
        for family, address in enumerate(server.addresses):
            found[f"{peer}.{family}"] = address
    return found


def _once_it_runs(probes: Probes, check: Check) -> Check:
    def clients_have_run(cluster: Cluster) -> Findings:
        return _started(cluster, probes[cluster.key], probe.CLIENT)

    return all_of(servers_are_up(probes), clients_have_run, check)


def _started(cluster: Cluster, own: Probe, role: str) -> Findings:
    """A server stays up. A client ends once it has called."""
    waiting = {
        node: pod
        for node, pod in own.pods(cluster, role).items()
        if not (pod.is_true("Ready") if role == probe.SERVER else _has_run(pod))
    }
    cut_off = {node: pod for node, pod in waiting.items() if _gets_no_network(cluster, pod)}
    if cut_off:
        text = listing(f"New pods of {cluster.key} get no network on these nodes", cut_off)
        yield Finding(Link.NODES, "the probe's pods", text, inside=tuple(cut_off.values()))
    elif waiting:
        node, pod = next(iter(waiting.items()))
        advice = ""
        if "Image" in pod.trouble:
            advice = " Set `probe-image` to a busybox that its nodes can pull."
        raise Unseen(
            f"The probe has not started on node {node}, so the network was not judged: "
            f"{pod.trouble}.{advice}"
        )


def _has_run(client: Pod) -> bool:
    return any(probe.errors(client, container) for container in (probe.PODS, probe.SERVICE))


def _gets_no_network(cluster: Cluster, pod: Pod) -> bool:
    mirror = cluster.workload.mirror
    refused = not pod.addresses and any(map(events.denies_a_network, events.of(mirror, pod)))
    return refused and not events.got_a_network(mirror, pod)


def _told(cluster: Cluster, own: Probe, container: str) -> dict[str, dict[str, str]]:
    told = {}
    for number, (node, client) in enumerate(own.pods(cluster, probe.CLIENT).items()):
        asked = {probe.BY_ADDRESS, probe.BY_NAME}
        if container == probe.PODS:
            asked = set(peers(cluster, own, number))
        if not (errors := probe.errors(client, container)) or errors.keys() != asked:
            raise Unseen(f"The probe on node {node} has not reported: {client.trouble}.")
        told[node] = errors
    return told


def _between_nodes(cluster: Cluster, own: Probe, involving: Iterable[str]) -> Findings:
    chosen, calls = set(involving), {}
    for source, errors in _told(cluster, own, probe.PODS).items():
        for peer, error in sorted(errors.items()):
            number, _, family = peer.partition(".")
            if chosen & {source, own.nodes[int(number)]}:
                which = "" if family == "0" else " at its second address"
                calls[f"from {source} to {own.nodes[int(number)]}{which}"] = error
    cluster.saw(f"{count(len(calls), 'path')} between nodes")
    if broken := [f"{path}: {error}" for path, error in calls.items() if error]:
        heading = (
            f"Pods of {cluster.key} cannot reach pods on another node, on {len(broken)} of "
            f"{count(len(calls), 'path')}"
        )
        plugins = tuple(cni.running(cluster))
        yield Finding(
            Link.TRAFFIC, "between nodes", listing(heading, broken), inside=plugins or (Node,)
        )


def _to_the_service(cluster: Cluster, own: Probe, nodes: Iterable[str]) -> Findings:
    """The cluster's DNS is itself behind a Service, so it is blamed only if Services work."""
    told, nodes = _told(cluster, own, probe.SERVICE), list(nodes)

    def broken(way: str) -> list[str]:
        return [f"from {node}: {told[node][way]}" for node in nodes if told[node].get(way)]

    if lines := broken(probe.BY_ADDRESS):
        heading = f"Pods of {cluster.key} cannot reach a Service, even at its address"
        proxies = _system(cluster, DaemonSet, "kube-proxy")
        yield Finding(
            Link.TRAFFIC, "to a Service", listing(heading, lines), inside=proxies or (Node,)
        )
    elif lines := broken(probe.BY_NAME):
        heading = (
            f"Pods of {cluster.key} reach a Service at its address, but DNS fails for its name"
        )
        servers = (*_system(cluster, Deployment, "dns"), *_system(cluster, Pod, "dns"))
        yield Finding(
            Link.TRAFFIC, "to the DNS", listing(heading, lines), inside=servers or (Deployment,)
        )
    else:
        cluster.saw(f"a Service by its name from {count(len(nodes), 'node')}")


def _system(cluster: Cluster, kind: type[Resource], word: str) -> tuple[Resource, ...]:
    found = cluster.workload.within(kind, "kube-system")
    return tuple(sorted((item for item in found if word in item.name), key=str))
