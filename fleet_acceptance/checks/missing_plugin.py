"""The one finding of a cluster that lacks its network plugin: what was to bring it, and why not."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace

from fleet_acceptance.checks import nodes
from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.model import cni, targeting
from fleet_acceptance.model.capi import ResourceSetBinding
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAPI
from fleet_acceptance.model.core import DaemonSet, Node
from fleet_acceptance.model.fleet import Bundle, Delivery, GitRepo, HelmApp, HelmOp
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.plugins import CALICO

_MAX_SOURCES = 3


def is_needed(cluster: Cluster) -> bool:
    """Whether a cluster that runs no plugin should. Some have one built into their machines."""
    if not any(node.is_true("Ready") and node.counts for node in cluster.workload.all(Node)):
        return bool(nodes.without_a_network(cluster))
    is_asked_for = not cni.policy_only(cluster) and (_intent(cluster) or cni.calico(cluster))
    return bool(is_asked_for or cni.why_one_is_expected(cluster))


def finding(cluster: Cluster) -> Finding:
    """Returns the finding, with the reason that is nearest to the nodes."""
    intent, bare = _intent(cluster), nodes.without_a_network(cluster)
    plugin = intent.plugin if intent else None
    text = f"{cluster.key} runs no network plugin"
    if plugin in (CALICO, None) and cni.policy_only(cluster):
        text += ": its Calico only enforces policy."
        because = cni.why_one_is_expected(cluster)
        return Finding(Link.PLUGIN, "the plugin", text, inside=(DaemonSet,), because=because)
    unused = cni.daemon_sets(cluster, plugin or CALICO)
    if plugin:
        state = "it has no pod" if unused else "it has no DaemonSet"
        text = f"{plugin} is not running on {cluster.key}: {state}"
    if bare:
        text += f", and these nodes are not Ready: {nodes.names(bare)}"
    sources = tuple(intent.own_sources if intent else _aimed_with_any_plugin(cluster))
    since = min(filter(None, (node.changed_at("Ready") for node in bare)), default=None)
    found = Finding(Link.PLUGIN, "the plugin", f"{text}.", sources, (DaemonSet,), since=since)

    if unused and not unused[0].wanted:
        return replace(found, because=f"DaemonSet {unused[0]} selects no node.")
    operators = cni.calicos_operators(cluster)
    if operators and plugin in (CALICO, None):
        # An operator that hangs is ready, and says why in its log.
        operator = operators[0]
        state = "has made no DaemonSet" if cluster.working(operator) else operator.why_idle
        inside = operator, *cluster.pods_of(operator), *bare
        return replace(found, because=f"Calico's operator {operator} {state}.", inside=inside)
    if sources:
        # Fleet's agent brings it, so asking for the registration makes this wait for the import.
        return replace(found, about=(*sources, cluster.registration))
    binding = cluster.management.get(ResourceSetBinding, cluster.key)
    if binding and binding.unapplied:
        because = f"The ClusterResourceSet {', '.join(binding.unapplied)} has not been applied."
        return replace(found, because=because, about=(binding,), controller=CAPI)
    if cluster.expected_registration and (absent := sources_that_stay_away(cluster, plugin)):
        return replace(found, because=" ".join(absent.values()), about=tuple(absent))
    expected = cni.why_one_is_expected(cluster)
    if plugin:
        asked = expected or "The settings name it."
        expected = f"{asked} No HelmOp or Bundle is known to hold {plugin}."
    return replace(found, because=expected)


def sources_that_stay_away(cluster: Cluster, plugin: str | None) -> dict[Delivery, str]:
    """Returns the sources that hold this plugin or any, or may do, with what keeps each away."""
    view, installation = cluster.management, cluster.installation
    recipient = targeting.as_registered(installation, cluster.registration)
    homes = {cluster.capi.namespace, *(namespace for namespace, _ in recipient.sources)}
    kinds: tuple[type[Delivery], ...] = (Bundle, HelmApp, HelmOp)
    near = (item for kind in kinds for home in homes for item in view.find(kind, "aimed", home, ""))
    reasons = _obstacles(cluster, plugin, near)
    if not (plugin and reasons):  # Nothing shows what a GitRepo holds until it has made a Bundle.
        for repository in targeting.aimed_at(installation, recipient, GitRepo):
            if not view.find(Bundle, "repository", repository.key):
                reasons[repository] = f"{repository} targets it, and has made no Bundle."
    if plugin and not reasons:
        # Other namespaces serve other clusters, so only a target that fits this one counts.
        anywhere = (item for kind in kinds for item in view.find(kind, "aimed by labels"))
        return _obstacles(cluster, plugin, filter(recipient.is_targeted, anywhere))
    return reasons


def _obstacles(
    cluster: Cluster, plugin: str | None, sources: Iterable[Delivery]
) -> dict[Delivery, str]:
    """Returns what keeps away the first few sources that hold this plugin, or any plugin."""
    holders = {
        source.key: source
        for source in sources
        if (plugin in cni.held_by(source, plugin) if plugin else source.held_plugins)
    }
    return {
        source: f"{source} does not reach it: "
        f"{targeting.obstacle(cluster.installation, cluster.registration, source)[0]}."
        for _, source in sorted(holders.items())[:_MAX_SOURCES]
    }


def _intent(cluster: Cluster) -> cni.Intent | None:
    """Without CAAPF, Fleet hears of a cluster only after it has a network."""
    with contextlib.suppress(NotApplicable):
        if cluster.expected_registration or cluster.mode is not Mode.RANCHER:
            return cni.intent(cluster)
    return None


def _aimed_with_any_plugin(cluster: Cluster) -> list[Delivery]:
    aimed = cluster.aimed_at_it if cluster.expected_registration else []
    return [source for source in aimed if source.held_plugins]
