"""Whether a cluster's network plugin runs, whoever brought it."""

from fleet_acceptance.checks import daemon_sets, nodes
from fleet_acceptance.checks.findings import (
    Concerned,
    Finding,
    Findings,
    listing,
    needs_detail,
)
from fleet_acceptance.model import cni
from fleet_acceptance.model.calico import TigeraStatus
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node, unmet_selector
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.plugins import CALICO, HELPER_DAEMON_SETS, OTHER_DAEMON_SETS, PLUGINS

_OF_PLUGINS = [name for known in PLUGINS.values() for name in known.daemon_sets]


def plugins_run(cluster: Cluster) -> Findings:
    """A node stays Ready, and old pods keep their addresses, after the plugin has crashed."""
    needs_detail(cluster, "what this rule reads")
    for plugin, daemons in (running := present(cluster)).items():
        yield from plugin_runs(cluster, plugin, daemons)
    for helper in daemon_sets.named(cluster, *HELPER_DAEMON_SETS, *_OF_PLUGINS):
        if helper not in running.values() and daemon_sets.is_short(cluster, helper):
            yield not_running(
                cluster, helper.name, [f"DaemonSet {daemon_sets.tally(cluster, helper)}"], helper
            )
    if not running:
        yield _no_plugin(cluster)


def cover_the_unready_nodes(cluster: Cluster) -> Findings:
    """A DaemonSet counts only the nodes that it selects, so it can be whole and leave one out."""
    running = present(cluster)
    served = {pod.node for daemons in running.values() for pod in cluster.pods_of(daemons)}
    bare = [e for e in nodes.unready(cluster) if e.needs_a_plugin and e.name not in served]
    if not (bare and served):
        return
    for plugin, daemons in running.items():
        problem = _no_pod_on(daemons, bare)
        text = listing(f"{plugin} is not running on every node of {cluster.key}", [problem])
        yield Finding(Link.PLUGIN, "the plugin", text, inside=(daemons, *bare))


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
    problems, in_transit = [], daemon_sets.pods_in_transit(cluster, daemons)
    if daemon_sets.is_short(cluster, daemons):
        problems.append(f"DaemonSet {daemon_sets.tally(cluster, daemons)}")
    elif skipped := _skipped_nodes(cluster, daemons):
        problems.append(_no_pod_on(daemons, skipped))
    companions, serves = _idle_companions(cluster, plugin, daemons), not problems
    if cni.calico(cluster, plugin) and not (in_transit or (status and status.is_true("Available"))):
        problems.append("its operator does not report it as Available")
    if not problems:
        cluster.saw(daemon_sets.tally(cluster, daemons))
        return
    problems += [f"Deployment {each} {each.why_idle}" for each in companions]
    parts = (*companions, *[daemons] * (not serves), *filter(None, [status]))
    yield not_running(cluster, plugin, problems, *parts or [daemons], in_part=serves)


def _idle_companions(cluster: Cluster, plugin: str, daemons: DaemonSet) -> list[Deployment]:
    """Such as its operator. Off the host network, they wait for the plugin and not it for them."""
    beside = cluster.workload.within(Deployment, daemons.namespace)
    own = (e for e in beside if e.name.startswith(plugin) and e.wanted and not cluster.working(e))
    serves = not daemon_sets.is_short(cluster, daemons)
    return sorted((each for each in own if serves or each.pod_spec.get("hostNetwork")), key=str)


def not_running(
    cluster: Cluster, plugin: str, problems: list[str], *parts: Concerned, in_part: bool = False
) -> Finding:
    if unready := nodes.unready(cluster):
        names = ", ".join(each.name for each in unready[:5])
        problems = [*problems, f"not {nodes.state_of(unready)}: node {names}"]
    text = listing(f"{'Part of ' * in_part}{plugin} is not running on {cluster.key}", problems)
    return Finding(
        Link.PLUGIN, "the plugin" if plugin in PLUGINS else plugin, text, inside=(*parts, *unready)
    )


def present(cluster: Cluster) -> dict[str, DaemonSet]:
    """One that is meant for no node has been switched off."""
    found = {name: cni.daemon_set(cluster, name) for name in PLUGINS}
    found |= {each.name: each for each in daemon_sets.named(cluster, *OTHER_DAEMON_SETS)}
    return {name: each for name, each in found.items() if each and each.wanted}


def _no_pod_on(daemons: DaemonSet, bare: list[Node]) -> str:
    text = f"DaemonSet {daemons} has no pod on node {', '.join(e.name for e in bare[:5])}"
    unmet = unmet_selector(daemons.pod_spec, bare)
    return f"{text}. It selects nodes labelled {unmet}" if unmet else text


def _skipped_nodes(cluster: Cluster, daemons: DaemonSet) -> list[Node]:
    """A DaemonSet counts only the nodes that it selects. Another plugin may serve the rest."""
    owed = {e.name for e in cluster.workload.all(Node) if e.needs_a_plugin and e.is_true("Ready")}
    if len(owed) <= daemons.wanted:
        return []
    alike = cluster.workload.find(DaemonSet, "image", daemons.image[0])
    alike += daemon_sets.named(cluster, *_OF_PLUGINS)
    for each in {*alike, *present(cluster).values()}:
        owed -= {pod.node for pod in cluster.pods_of(each)}
    owed -= {node.name for node in nodes.in_transit(cluster)}
    return sorted((each for each in cluster.workload.all(Node) if each.name in owed), key=str)
