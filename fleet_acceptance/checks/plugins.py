"""Whether a cluster's network plugins run, whoever brought them."""

from collections.abc import Iterable

from fleet_acceptance.checks import daemon_sets, installed, missing_plugin, nodes
from fleet_acceptance.checks.findings import Finding, Findings, needs_detail, to_explain
from fleet_acceptance.model import cni
from fleet_acceptance.model.calico import OPERATOR, TigeraStatus
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.plugins import CALICO


def plugins_run(cluster: Cluster) -> Findings:
    """A node stays Ready, and old pods keep their addresses, after the plugin has crashed."""
    needs_detail(cluster, "what this rule reads")
    running = cni.running(cluster) + cni.policy_only(cluster)
    yield from these_run(cluster, running)
    if not cni.giving_a_network(cluster):
        if missing_plugin.is_needed(cluster):
            yield missing_plugin.finding(cluster)
        elif not running:
            raise NotApplicable("No DaemonSet writes its nodes' CNI configuration.")


def these_run(cluster: Cluster, plugins: Iterable[DaemonSet]) -> Findings:
    """Judges these DaemonSets, their operators, and whether they leave a node out."""
    found: list[Finding] = []
    for daemons in plugins:
        heading = f"{cni.name_of(daemons)} is not running on {cluster.key}"
        own = list(daemon_sets.works(cluster, daemons, Link.PLUGIN, heading))
        own += _operators_run(cluster, daemons)
        found += own or _calico_is_available(cluster, daemons)
    found += _no_node_is_left_out(cluster)
    yield from {finding.subject: finding for finding in found}.values()


def _operators_run(cluster: Cluster, daemons: DaemonSet) -> Findings:
    plugin = cni.name_of(daemons)
    heading = f"Part of {plugin} is not running on {cluster.key}"
    if plugin == CALICO and cni.calico(cluster) and not cni.calicos_operators(cluster):
        text = f"{heading}: there is no Deployment {OPERATOR}."
        owners = to_explain(cluster, lambda: installed.add_ons_that_lack(cluster, OPERATOR))
        yield Finding(Link.PLUGIN, OPERATOR, text, owners, (Deployment,))
    for operator in cni.operators(cluster, daemons):
        # Other parts, such as Calico's Typha, are switched off by scaling them to zero.
        is_wanted = operator.wanted or "operator" in operator.name
        if is_wanted and not (
            cluster.working(operator) or daemon_sets.excused_pods(cluster, operator)
        ):
            text = f"{heading}: Deployment {operator} {operator.why_idle}."
            yield Finding(Link.PLUGIN, operator.key, text, inside=(operator,))


def _calico_is_available(cluster: Cluster, daemons: DaemonSet) -> Findings:
    """The operator's report covers all parts, but it also counts pods that are excused here."""
    if cni.name_of(daemons) != CALICO or not cni.calico(cluster) or daemons.ready < daemons.wanted:
        return
    status = cluster.workload.get(TigeraStatus, CALICO)
    if not (status and (status.is_true("Available") or _has_just_begun_a_rollout(cluster, status))):
        parts = sorted(cluster.workload.within(Deployment, daemons.namespace), key=str)
        idle = [part for part in parts if part.wanted and not cluster.working(part)]
        yield Finding(
            Link.PLUGIN,
            "Calico's status",
            f"Part of calico is not running on {cluster.key}: its operator does not report it as "
            "Available.",
            inside=(*idle, status or TigeraStatus),
        )


def _has_just_begun_a_rollout(cluster: Cluster, status: TigeraStatus) -> bool:
    """Calico is not Available while any of its pods starts, as on a new node."""
    is_under_way = status.is_true("Progressing") and not status.is_true("Degraded")
    return is_under_way and cluster.has_just_begun(cluster.workload, status.changed_at("Available"))


def _no_node_is_left_out(cluster: Cluster) -> Findings:
    plugins, total = cni.giving_a_network(cluster), len(cluster.workload.all(Node))
    if not plugins or cni.is_built_in(cluster):
        return
    widest = max(plugins, key=lambda daemons: daemons.wanted)
    # The first test spares a look at the pods.
    if widest.wanted < total or nodes.without_a_network(cluster):
        served = {pod.node for daemons in plugins for pod in cluster.pods_of(daemons)}
        yield from daemon_sets.leaves_no_node_out(
            cluster, widest, served, Link.PLUGIN, cni.name_of(widest)
        )
