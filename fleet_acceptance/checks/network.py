"""Whether the network plugin came through Fleet and works."""

from collections import defaultdict
from ipaddress import ip_address, ip_network

from fleet_acceptance import clock
from fleet_acceptance.checks import bundles
from fleet_acceptance.checks.cni_intent import cni_intent
from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.calico import CalicoInstallation, IpPool, TigeraStatus
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import DaemonSet, Node, Pod
from fleet_acceptance.model.fleet import HelmOp
from fleet_acceptance.model.plugins import CALICO

_FLEET_MARK = "objectset.rio.cattle.io/id"


def delivered_by_fleet(cluster: Cluster) -> Findings:
    intent, deployed = cni_intent(cluster), bundles.deployments(cluster)
    sources = [each for each in intent.sources if each.plugin == intent.plugin]
    if not sources:
        text = (
            f"{cluster.key} is meant to get {intent.plugin} from Fleet, but no source targets it."
        )
        yield Finding(Cause.CNI_MISSING, text, (HelmOp, cluster.capi))
        return
    if len({each.plugin for each in intent.sources}) > 1:
        text = listing(f"Two network plugins target {cluster.key}", map(str, intent.sources))
        yield Finding(Cause.CNI_MISSING, text, tuple(intent.sources))
    problems = [bundles.delivery_problem(cluster, each, deployed.get(each.key)) for each in sources]
    if any(problems):
        text = listing(
            f"Fleet has not delivered {intent.plugin} to {cluster.key}", filter(None, problems)
        )
        yield Finding(Cause.CNI_MISSING, text, tuple(sources))
        return
    # The operator makes calico-node, so Fleet's mark is on the Installation.
    installed: Resource | None = _installation(cluster) or _daemon_set(cluster)
    mark = installed.annotations.get(_FLEET_MARK, "") if installed else ""
    if not any(f"-{deployed[each.key].name}"[:40] in mark for each in sources):
        seen = f"{installed.kind} {installed} came another way" if installed else "it is not there"
        yield Finding(
            Cause.CNI_MISSING,
            f"Fleet reports {intent.plugin} as delivered to {cluster.key}, but {seen}.",
            (installed or DaemonSet,),
            on_workload=True,
        )


def plugin_is_running(cluster: Cluster) -> Findings:
    daemons, plugin = _daemon_set(cluster), cni_intent(cluster).plugin
    ready = daemons.status.get("numberReady", 0) if daemons else 0
    desired = daemons.status.get("desiredNumberScheduled", 0) if daemons else 0
    problems = []
    if daemons is None:
        problems.append("it has no DaemonSet")
    elif not ready == desired >= 1:
        problems.append(f"DaemonSet {daemons} is ready on {ready} of {desired} nodes")
    if _installation(cluster):
        status = cluster.workload.get(TigeraStatus, "calico")
        if not (status and status.is_true("Available")):
            problems.append("its operator does not report it as Available")
    if problems:
        misplaced = [
            source
            for source in cni_intent(cluster).sources
            if source.at("spec.helm.chart") and "tigera-operator" not in source.spec.values()
        ]
        yield Finding(
            Cause.CNI_MISSING,
            listing(f"{plugin} is not running on {cluster.key}", problems),
            (daemons or DaemonSet,),
            f"{misplaced[0]} lacks defaultNamespace: tigera-operator, and the operator hangs "
            "elsewhere"
            if misplaced and daemons is None
            else "",
            on_workload=True,
        )


def pool_is_the_pod_cidr(cluster: Cluster) -> Findings:
    wanted, installation = cluster.capi.pod_cidrs, _installation(cluster)
    pools = [pool for pool in cluster.workload.all(IpPool) if pool.serves_pods]
    seen = {"its IP pools are": [pool.spec.get("cidr", "") for pool in pools]}
    if installation:
        seen["its Installation asks for"] = installation.cidrs
    problems = [
        f"{what} {', '.join(cidrs) or 'none'}"
        for what, cidrs in seen.items()
        if set(map(_canonical, cidrs)) != set(map(_canonical, wanted))
    ]
    if problems:
        yield Finding(
            Cause.WRONG_POOL,
            listing(
                f"Calico on {cluster.key} does not use the pod CIDR {', '.join(wanted)}", problems
            ),
            (installation or IpPool, *pools),
            "the chart's values do not take the pool from the cluster's template values",
            on_workload=True,
        )


def nodes_are_ready(cluster: Cluster) -> Findings:
    nodes = [node for node in cluster.workload.all(Node) if not node.deleting]
    broken = {node: problem for node in nodes if (problem := _node_problem(node))}
    if broken or not nodes:
        lines = [f"{node}: {problem}" for node, problem in broken.items()] or ["it has no nodes"]
        text = listing(f"The nodes of {cluster.key} are not all Ready", lines)
        yield Finding(Cause.NO_NETWORK, text, tuple(broken) or (Node,), on_workload=True)


def pods_have_addresses(cluster: Cluster) -> Findings:
    cidrs = cluster.capi.pod_cidrs
    pods = [
        pod for pod in cluster.workload.all(Pod) if pod.alive and not pod.spec.get("hostNetwork")
    ]
    if not pods:
        raise Unseen(f"{cluster.key} has no pod on the pod network to show that addresses work.")
    if not any(pod.addresses and pod.is_true("Ready") for pod in pods):
        lines = (f"{pod}: {pod.trouble}" for pod in pods)
        text = listing(f"No pod of {cluster.key} is ready on the pod network", lines)
        yield Finding(Cause.NO_NETWORK, text, tuple(pods), on_workload=True)
    for node, waiting in _starved_nodes(pods).items():
        heading = f"Most pods on node {node} of {cluster.key} have no address"
        yield Finding(
            Cause.NO_NETWORK, listing(heading, map(str, waiting)), tuple(waiting), on_workload=True
        )
    networks = [ip_network(cidr, strict=False) for cidr in cidrs]
    outside = [
        pod
        for pod in pods
        if networks
        and any(all(ip_address(ip) not in network for network in networks) for ip in pod.addresses)
    ]
    if outside:
        heading = f"Pods of {cluster.key} have addresses outside its pod CIDR {', '.join(cidrs)}"
        text = listing(heading, (f"{pod}: {', '.join(pod.addresses)}" for pod in outside))
        yield Finding(Cause.NO_NETWORK, text, tuple(outside), on_workload=True)


def no_network_before_the_plugin(cluster: Cluster) -> Findings:
    daemons = _daemon_set(cluster)
    arrived = clock.parse(daemons.metadata["creationTimestamp"]) if daemons else None
    if arrived is None:
        yield from plugin_is_running(cluster)
        return
    early = [
        node
        for node in cluster.workload.all(Node)
        if node.is_true("Ready")
        and (clock.parse(node.condition("Ready").get("lastTransitionTime")) or arrived) < arrived
    ]
    if early:
        yield Finding(
            Cause.CNI_MISSING,
            f"Node {early[0]} of {cluster.key} was Ready before Fleet delivered a CNI, so another "
            "network plugin is at work and Fleet's was never needed.",
            tuple(early),
            on_workload=True,
            final=True,
        )


def _starved_nodes(pods: list[Pod]) -> dict[str, list[Pod]]:
    """A single pod may wait for reasons of its own, such as a missing volume."""
    by_node: dict[str, list[Pod]] = defaultdict(list)
    for pod in pods:
        by_node[pod.spec.get("nodeName", "")].append(pod)
    waiting = {
        node: [p for p in placed if not p.addresses] for node, placed in by_node.items() if node
    }
    return {
        node: each for node, each in waiting.items() if len(each) > max(1, len(by_node[node]) / 2)
    }


def _installation(cluster: Cluster) -> CalicoInstallation | None:
    is_calico = cni_intent(cluster).plugin == CALICO
    return cluster.workload.get(CalicoInstallation, "default") if is_calico else None


def _daemon_set(cluster: Cluster) -> DaemonSet | None:
    name = "calico-node" if cni_intent(cluster).plugin == CALICO else "kindnet"
    return min(cluster.workload.find(DaemonSet, "name", name), key=str, default=None)


def _canonical(cidr: str) -> str:
    try:
        return str(ip_network(cidr, strict=False))
    except ValueError:
        return cidr


def _node_problem(node: Node) -> str:
    if not node.is_true("Ready"):
        return node.message_of("Ready") or "not Ready"
    if node.is_true("NetworkUnavailable"):
        return "its network is unavailable"
    if any(taint["key"] == "node.kubernetes.io/not-ready" for taint in node.taints):
        return "still tainted as not ready"
    return ""
