"""What is odd but may be meant. A notice is reported, and never changes the verdict.

To add one, write a function here and list it at the end of this file.
"""

import contextlib
import difflib
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from fleet_acceptance.checks import missing_plugin, pauses, services, webhooks
from fleet_acceptance.checks.findings import needs_detail
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import cni, rancher, targeting
from fleet_acceptance.model.addon_config import OPT_OUT_LABEL
from fleet_acceptance.model.capi import CapiCluster, Machine
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.core import Node, Pod
from fleet_acceptance.model.fleet import Bundle, BundleDeployment, ClusterGroup, GitRepo, HelmOp
from fleet_acceptance.model.installation import Mode

# Three times as long as a MachineHealthCheck waits by default.
_LONG_FOR_A_MACHINE = 1800
_REACH_NO_CLUSTER = "Add-ons that reach no cluster"


class Notice(NamedTuple):
    # Reports show one line for each kind, so it has no names: "Machines that have no Node".
    kind: str
    # The name of the thing.
    subject: str
    # A few words about it.
    detail: str = ""


Notices: TypeAlias = Iterator[Notice]
Look: TypeAlias = Callable[[Cluster], Notices]


def of(cluster: Cluster) -> list[Notice]:
    """Returns the notices about one cluster, or the installation. What is unseen has none."""
    return _seen_by(
        _AT_THE_INSTALLATION if cluster.key == MANAGEMENT else _AT_EACH_CLUSTER, cluster
    )


def why_unmarked(cluster: Cluster) -> list[Notice]:
    """Returns the notices about clusters that look marked for import, and are not."""
    return _seen_by((_mistyped_import_labels, _removed_from_rancher, _opted_out), cluster)


def _seen_by(looks: tuple[Look, ...], cluster: Cluster) -> list[Notice]:
    found: list[Notice] = []
    for look in looks:
        with contextlib.suppress(Unseen, NotApplicable):
            found.extend(look(cluster))
    return found


def _machines_without_a_node(cluster: Cluster) -> Notices:
    for machine in sorted(cluster.management.find(Machine, "without-node", cluster.key), key=str):
        if detail := _if_stuck(cluster, machine.created, machine.why_no_node):
            yield Notice("Machines that have long had no Node", machine.key, detail)


def _machines_that_do_not_go(cluster: Cluster) -> Notices:
    """Most often a drain is blocked, and that holds up an upgrade."""
    for machine in sorted(cluster.management.find(Machine, "deleting", cluster.key), key=str):
        if detail := _if_stuck(cluster, machine.deleted_at, machine.why_not_gone):
            yield Notice("Machines whose deletion does not end", machine.key, detail)


def _if_stuck(cluster: Cluster, since: float | None, reason: str) -> str:
    """Returns for how long and why, or nothing if a Machine may well take that long."""
    age = cluster.management.now - since if since else 0
    if age <= _LONG_FOR_A_MACHINE:
        return ""
    return ": ".join(filter(None, (f"for {clock.span(age)}", reason)))


def _held_updates(cluster: Cluster) -> Notices:
    for deployment in cluster.deployments:
        if pauses.holds_an_update(cluster, deployment):
            why = pauses.reason(cluster, deployment.bundle_key)
            subject = f"{deployment.bundle_key} on {cluster.key}"
            yield Notice("Add-ons whose update is held back", subject, why)


def _stopped_nodes(cluster: Cluster) -> Notices:
    """A cloud marks a machine in the same way whether it was stopped on purpose or not."""
    for node in sorted(cluster.workload.all(Node), key=str):
        if node.is_stopped:
            yield Notice("Nodes that are stopped, and were not judged", node.name, cluster.key)


def _failing_static_pods(cluster: Cluster) -> Notices:
    """Such as a scheduler. The cluster keeps running without one, until a pod has to start."""
    for pod in sorted(cluster.workload.find(Pod, "unready", "kube-system"), key=str):
        if pod.name.endswith(f"-{pod.node}") and not pod.name.startswith("kube-proxy"):
            yield Notice("Control-plane pods that are not ready", pod.name, cluster.key)


def _network_parts_not_found(cluster: Cluster) -> Notices:
    """These may be built into the machines, as on k3s, and some plugins replace kube-proxy."""
    needs_detail(cluster, "all DaemonSets")
    if not (cni.giving_a_network(cluster) or missing_plugin.is_needed(cluster)):
        yield Notice("Clusters in which no network plugin was found", cluster.key)
    if not services.has_a_proxy(cluster):
        yield Notice(
            "Clusters with no kube-proxy, which is fine if their CNI replaces it", cluster.key
        )
    if cni.is_built_in(cluster) and not any(dns.wanted for dns in services.dns_servers(cluster)):
        yield Notice("Clusters in which no DNS server was found", cluster.key)


def _several_plugins(cluster: Cluster) -> Notices:
    """One may be chained to the other or serve other nodes. Or it is a leftover, and in the way."""
    needs_detail(cluster, "all DaemonSets")
    plugins = sorted({cni.name_of(daemons) for daemons in cni.giving_a_network(cluster)})
    if len(plugins) > 1:
        yield Notice("Clusters with several network plugins", cluster.key, ", ".join(plugins))


def _dead_webhooks(cluster: Cluster) -> Notices:
    for hook in webhooks.may_keep_add_ons_out(cluster):
        kind = "Webhooks that have no server, and refuse the objects that they choose"
        yield Notice(kind, hook.configuration.name, cluster.key)


def _mistyped_import_labels(cluster: Cluster) -> Notices:
    """Such a cluster counts as unmarked, so no scenario misses its import."""
    installation = cluster.installation
    for capi in sorted(cluster.management.all(CapiCluster), key=str):
        if installation.is_marked(capi, cluster.mode):
            continue
        for name, value in (installation.labels_of(capi.namespace) | capi.labels).items():
            if _is_a_mistyped_import_label(name, value):
                kind = f"Unmarked clusters with a label that is nearly {rancher.IMPORT_LABEL}=true"
                yield Notice(kind, capi.key, f"{name}={value}")


def _removed_from_rancher(cluster: Cluster) -> Notices:
    installation = cluster.installation
    for capi in sorted(cluster.management.all(CapiCluster), key=str):
        label = (installation.labels_of(capi.namespace) | capi.labels).get(rancher.IMPORT_LABEL)
        if capi.removed_from_rancher and rancher.is_true(label):
            kind = (
                "Clusters that were removed from Rancher, and stay out while annotated `imported`"
            )
            yield Notice(kind, capi.key)


def _opted_out(cluster: Cluster) -> Notices:
    for capi in sorted(cluster.management.all(CapiCluster), key=str):
        if cluster.mode is Mode.CAAPF and cluster.installation.config.opts_out(capi.labels):
            yield Notice(f"Clusters that CAAPF skips for their label {OPT_OUT_LABEL}", capi.key)


def _is_a_mistyped_import_label(name: str, value: str) -> bool:
    if name == rancher.IMPORT_LABEL:
        return not rancher.is_true(value) and value.lower() not in ("false", "f", "0")
    typed, meant = (text.rpartition("/")[2] for text in (name, rancher.IMPORT_LABEL))
    return bool(difflib.get_close_matches(typed.lower(), [meant], cutoff=0.85))


def _add_ons_that_miss(cluster: Cluster) -> Notices:
    view = cluster.management
    # For the name of a group: the namespaces whose bundles can reach a group of that name.
    reached_from: dict[str, set[str]] = defaultdict(set)
    for group in view.all(ClusterGroup):
        sources = targeting.sources_of(cluster.installation, group.namespace)
        reached_from[group.name].update(namespace for namespace, _ in sources)
    for bundle in sorted(view.all(Bundle), key=str):
        if bundle.agent_of or bundle.deleting:
            continue
        named = {target.get("clusterGroup") for target in bundle.targets}
        missing = sorted(
            name for name in named if name and bundle.namespace not in reached_from[name]
        )
        detail = f"it finds no ClusterGroup {', '.join(missing)}" if missing else ""
        if not view.few(BundleDeployment, "bundle", bundle.key):
            if bundle.has_an_error:
                detail = "Fleet cannot process it"
            yield Notice(_REACH_NO_CLUSTER, bundle.key, detail)
        elif missing:
            yield Notice("Add-ons that name a group that does not exist", bundle.key, detail)


def _sources_without_a_bundle(cluster: Cluster) -> Notices:
    view = cluster.management
    for kind in filter(view.may_read, (HelmOp, GitRepo)):
        for source in sorted(view.all(kind), key=str):
            bundles = view.find(Bundle, "repository" if kind is GitRepo else "key", source.key)
            if source.errors and not bundles:
                detail = f"Fleet made no Bundle of this {kind.kind}"
                yield Notice(_REACH_NO_CLUSTER, source.key, detail)


# Each is called once in a run.
_AT_THE_INSTALLATION: tuple[Look, ...] = (
    _mistyped_import_labels,
    _removed_from_rancher,
    _add_ons_that_miss,
    _sources_without_a_bundle,
)
# Each is called once for each marked cluster, so it must not look through all clusters' objects.
_AT_EACH_CLUSTER: tuple[Look, ...] = (
    _machines_without_a_node,
    _machines_that_do_not_go,
    _held_updates,
    _stopped_nodes,
    _failing_static_pods,
    _network_parts_not_found,
    _several_plugins,
    _dead_webhooks,
)
