"""Whether a DaemonSet serves all its nodes, but for those that are coming or going."""

from fleet_acceptance.checks import nodes
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import DaemonSet, Node, Pod, PodController

_STARTING = ("ContainerCreating", "PodInitializing")


def named(cluster: Cluster, *names: str) -> list[DaemonSet]:
    return [e for name in names for e in cluster.workload.find(DaemonSet, "name", name) if e.wanted]


def is_short(cluster: Cluster, daemons: DaemonSet) -> bool:
    return cluster.working(daemons) < max(daemons.wanted - pods_in_transit(cluster, daemons), 1)


def tally(cluster: Cluster, daemons: DaemonSet) -> str:
    crashing = daemons.ready - cluster.working(daemons)
    remark = f", on {crashing} of them only between two crashes" * bool(crashing)
    if hosts := sorted({pod.node for pod in cluster.troubled_pods_of(daemons)} - {""}):
        remark += f" (in trouble on {', '.join(hosts[:5])})" * is_short(cluster, daemons)
    return f"{daemons} is ready on {daemons.ready} of {daemons.wanted} nodes{remark}"


def pods_in_transit(cluster: Cluster, daemons: PodController) -> int:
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
