"""What the pods behind a finding need of their cluster, where that is itself broken."""

from collections.abc import Iterable, Iterator

from fleet_acceptance.checks import calls, nodes, services, system_pods
from fleet_acceptance.checks.findings import Cause, Check, Finding, in_turn, where_it_applies
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import events
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Node, Pod, PodController, tolerates, unmet_selector


def pods_concerned(cluster: Cluster, finding: Finding) -> list[Pod]:
    """The workload cluster's pods that it names, and the troubled ones of what it names."""
    pods = [each for each in finding.inside if isinstance(each, Pod)]
    for owner in (each for each in finding.inside if isinstance(each, PodController)):
        pods += cluster.troubled_pods_of(owner)
    return list(dict.fromkeys(pods))


def a_node(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    pods = pods_concerned(cluster, finding)
    if not finding.inside or finding.cause in (Cause.NODE_DOWN, Cause.PORT_TAKEN):
        return ()
    hosts = [cluster.workload.get(Node, pod.node) for pod in pods]
    unplaced = [pod.spec for pod in pods if not pod.node]
    if unplaced or not pods:  # With no pod placed, only the loss of all its nodes explains it.
        owners = (each.pod_spec for each in finding.inside if isinstance(each, PodController))
        hosts = [*_could_host(cluster, unplaced or list(owners))]
    working = [each for each in hosts if not (each and each.is_down)]
    if hosts and not working:
        return nodes.none_is_down(cluster)
    closed = (
        unplaced and working and all(e and not _admit(unplaced, e.closing_taints) for e in working)
    )
    return nodes.all_take_pods(cluster) if closed else ()


def system_controllers(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    """Nothing is said of a pod that nobody has tried to place, or to create."""
    if any(not (e.node or e.condition("PodScheduled")) for e in pods_concerned(cluster, finding)):
        yield from system_pods.SCHEDULER.runs(cluster)
    owners = (each for each in finding.inside if isinstance(each, PodController) and each.wanted)
    if any(not (cluster.pods_of(each) or each.is_true("ReplicaFailure")) for each in owners):
        yield from system_pods.CONTROLLER_MANAGER.runs(cluster)


def a_network(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    """Pods off the host network need a node that is Ready, and an address from it."""
    pods = pods_concerned(cluster, finding)
    if pods and all(pod.spec.get("hostNetwork") or pod.addresses for pod in pods):
        return ()
    if finding.cause is Cause.AGENT_DOWN and cluster.agent.pod_spec.get("hostNetwork"):
        return ()
    open_to_them = {*_could_host(cluster, [pod.spec for pod in pods if not pod.node])}
    if (open_to_them or {*cluster.workload.all(Node)}) <= {*nodes.unready(cluster)}:
        return nodes.are_ready(cluster)
    said = (e for pod in pods[:2] for e in events.warnings(cluster.workload.mirror, pod)[-1:])
    hosts = {pod.node for pod in pods} if any(map(events.denies_a_network, said)) else set()
    found = nodes.pods_have_addresses(cluster) if hosts else ()
    return (
        e
        for e in found
        if any(pod.node in hosts for pod in pods_concerned(cluster, e) if not pod.on_host_network)
    )


def services_that_answer(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    """Only for a pod that has logged a lookup, or a call to its API server, without an answer."""
    pods = pods_concerned(cluster, finding)[:2]
    said = calls.last_logged(cluster, pods)
    needed: list[Check] = [services.dns_runs] if calls.TO_THE_DNS.search(said) else []
    if not (needed or calls.TO_THE_API_SERVICE.search(said)):
        return ()
    needed.append(services.proxy_runs)
    if _on_an_unready_node(cluster, pods):
        needed.append(nodes.are_ready)
    return in_turn(*map(where_it_applies, needed))(cluster)


def addresses_for_the_dns(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    if _crashes_by_itself(cluster, finding):
        return ()
    stranded = _on_an_unready_node(cluster, pods_concerned(cluster, finding))
    return (nodes.are_ready if stranded else nodes.pods_have_addresses)(cluster)


def a_dns_server(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    """If no pod is ready although all have addresses, the DNS server is among them."""
    pods = [each for each in finding.inside if isinstance(each, Pod)]
    if pods and all(pod.addresses and not pod.ready for pod in pods):
        yield from (e for e in services.dns_runs(cluster) if _crashes_by_itself(cluster, e))


def what_bars(cluster: Cluster, pod: Pod) -> Iterator[str]:
    """The scheduler counts the nodes that it rules out, and names neither taint nor label."""
    nodes = cluster.workload.all(Node)
    said = "" if pod.node else pod.message_of("PodScheduled")
    taints = (e for node in nodes for e in node.taints if e["effect"] != "PreferNoSchedule")
    barring = (e for e in taints if "untolerated" in said and not _admit([pod.spec], [e]))
    if names := sorted({f"{e['key']}={e.get('value', '')}".rstrip("=") for e in barring}):
        yield f"it does not tolerate {', '.join(names[:5])}"
    if "selector" in said and (unmet := unmet_selector(pod.spec, nodes)):
        yield f"no node has the labels {unmet} that it selects"


def _on_an_unready_node(cluster: Cluster, pods: list[Pod]) -> bool:
    """A pod keeps its address after its node has lost the network."""
    hosts = {pod.node for pod in pods if not pod.on_host_network}
    return any(node.name in hosts for node in nodes.unready(cluster))


def _crashes_by_itself(cluster: Cluster, finding: Finding) -> bool:
    """Without a network, a DNS server has no address, or runs and stays unready."""
    pods = pods_concerned(cluster, finding)
    return bool(pods) and all(pod.addresses and pod.loops for pod in pods)


def _could_host(cluster: Cluster, pod_specs: list[Json]) -> Iterator[Node]:
    """If they were well. Kubernetes' own taints tell of their health."""
    for node in cluster.workload.all(Node):
        lasting = [e for e in node.taints if not e["key"].startswith("node.kubernetes.io/")]
        if _admit(pod_specs, lasting):
            yield node


def _admit(pod_specs: list[Json], taints: list[Json]) -> bool:
    return all(tolerates(e.get("tolerations") or [], taint) for e in pod_specs for taint in taints)
