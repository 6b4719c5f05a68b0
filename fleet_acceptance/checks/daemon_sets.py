"""Whether a DaemonSet works on all the nodes that count."""

from fleet_acceptance.checks import nodes
from fleet_acceptance.checks.findings import Finding, Findings
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import DaemonSet, Node, Pod, PodController, unmet_selector
from fleet_acceptance.model.links import Link

_STARTING = ("ContainerCreating", "PodInitializing")


def works(cluster: Cluster, daemons: DaemonSet, link: Link, heading: str) -> Findings:
    """Yields one finding if it is short of working pods."""
    working = cluster.working(daemons)
    text = f"DaemonSet {daemons} is ready on {daemons.ready} of {daemons.wanted} nodes"
    if working >= max(daemons.wanted, 1):
        cluster.saw(text)
        return
    settled = {node.name: node for node in nodes.settled(cluster)}
    excused = excused_pods(cluster, daemons)
    failing = [pod for pod in cluster.troubled_pods_of(daemons) if pod not in excused]
    hosts = {pod.node for pod in failing} & settled.keys()
    # A pod that waits for a virtual node names no node, so the count of nodes limits what is owed.
    places = settled.keys() | {pod.node for pod in cluster.pods_of(daemons) if pod.ready}
    if not hosts and working >= max(min(daemons.wanted - len(excused), len(places)), 1):
        cluster.saw(f"{text}, and the others do not count")
        return
    if working < daemons.ready:
        text += f", on {daemons.ready - working} of them only between two crashes"
    if hosts:
        text += f" (in trouble on {nodes.names(settled[host] for host in hosts)})"
    elif bare := nodes.without_a_network(cluster):
        text += f" (no network on {nodes.names(bare)})"
    since = min(filter(None, (pod.unready_since for pod in failing)), default=None)
    inside = *failing[:2], daemons  # Evidence comes from the first pods, so none is excused.
    yield Finding(link, daemons.key, f"{heading}: {text}.", inside=inside, since=since)


def leaves_no_node_out(
    cluster: Cluster, daemons: DaemonSet, served: set[str], link: Link, program: str
) -> Findings:
    """A DaemonSet counts only the nodes that it selects, so it can be whole and leave one out."""
    owed = [node for node in nodes.settled(cluster) if node.needs_a_plugin and not node.is_down]
    if served and (bare := [node for node in owed if node.name not in served]):
        unmet = unmet_selector(daemons.pod_spec, bare)
        yield Finding(
            link,
            "nodes without it",
            f"{program} is not running on every node of {cluster.key}: DaemonSet {daemons} has no "
            f"pod on node {nodes.names(bare)}.",
            inside=(daemons, *bare),
            because=f"It selects nodes labelled {unmet}." if unmet else "",
        )


def has_only_just_moved(cluster: Cluster, owner: PodController) -> bool:
    """Whether all the pods that it lacks were made a moment ago, and are starting."""
    troubled = cluster.troubled_pods_of(owner)
    return bool(troubled) and all(_is_starting(cluster, pod) for pod in troubled)


def excused_pods(cluster: Cluster, owner: PodController) -> set[Pod]:
    """Returns its unready pods that have only just started, or whose node is not settled."""
    if owner.ready >= owner.wanted:
        return set()
    unsettled = {node.name for node in {*cluster.workload.all(Node)} - {*nodes.settled(cluster)}}
    unready = (pod for pod in cluster.troubled_pods_of(owner) if not pod.ready)
    return {pod for pod in unready if pod.node in unsettled or _is_starting(cluster, pod)}


def _is_starting(cluster: Cluster, pod: Pod) -> bool:
    """Whether a rolling update has just made it, on a node that works."""
    node = cluster.workload.get(Node, pod.node)
    return (
        cluster.has_just_begun(cluster.workload, pod.created)
        and bool(node and node.is_true("Ready"))
        and not any(container.get("restartCount") for container in pod.containers)
        and pod.trouble.endswith(_STARTING)
    )
