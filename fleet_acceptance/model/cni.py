"""Whether Fleet is meant to deliver a cluster's network plugin, and which."""

import re
from dataclasses import dataclass

from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.calico import CalicoInstallation
from fleet_acceptance.model.capi import ResourceSetBinding
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Node
from fleet_acceptance.model.fleet import Delivery
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.plugins import CALICO, PLUGINS

FLEET_MARK = "objectset.rio.cattle.io/id"
_NETWORK_WORDS = re.compile(r"cni|calico|kindnet|cilium|flannel|antrea|canal|weave")
_ANOTHER_PLUGIN = re.compile(r"\b((?<!istio-)cni|ovn\w*|sdn|vpc|network|netd)\b")
_NO_PLUGIN = re.compile(r"exporter|kube-vip|cloud-controller|csi|speaker|ingress")
_MANAGED = re.compile(r"Managed|ROSA")
_BRINGS_ITS_OWN = re.compile(rf"RKE2|KThrees|K0s|{_MANAGED.pattern}")


class NoneIntended(NotApplicable):
    """Nothing says who is to bring the plugin."""


@dataclass(frozen=True)
class Intent:
    plugin: str
    # Of every plugin, so that two of them show.
    sources: dict[Delivery, str]

    @property
    def own_sources(self) -> list[Delivery]:
        return [source for source, plugin in self.sources.items() if plugin == self.plugin]


def intent(cluster: Cluster) -> Intent:
    """The first that speaks wins: settings, Fleet's sources, resource sets, the `cni` label."""
    setting = cluster.expectations.cni.get(cluster.key)
    if setting == "other":
        raise NotApplicable("The settings say that its CNI does not come from Fleet.")
    sources = {e: plugin for e in _aimed(cluster) if (plugin := plugin_of(e, setting))}
    if setting in PLUGINS and not sources:
        sources = _unrecognised_sources(cluster, setting)
    if setting or sources:
        return Intent(setting or next(iter(sources.values())), sources)
    for name, words in _resource_sets(cluster).items():
        if _NETWORK_WORDS.search(words):
            raise NotApplicable(f"Its CNI comes from the ClusterResourceSet {name}.")
    label = cluster.capi.labels.get("cni", "")
    if cluster.mode is Mode.CAAPF and label in PLUGINS and not _came_another_way(cluster, label):
        return Intent(label, _unrecognised_sources(cluster, label))
    control_plane = cluster.capi.at("spec.controlPlaneRef.kind", "")
    if _BRINGS_ITS_OWN.search(control_plane):
        raise NotApplicable(f"Its control plane, a {control_plane}, brings its own CNI.")
    raise NoneIntended(
        "No source of Fleet's brings it a CNI. If one should, set `cni` for it in the settings."
    )


def is_managed(cluster: Cluster) -> bool:
    """By a provider, which may run parts of it out of sight."""
    return bool(_MANAGED.search(cluster.capi.at("spec.controlPlaneRef.kind", "Managed")))


def owed_a_daemon_set(cluster: Cluster) -> tuple[str, str] | None:
    """The plugin that somebody is to bring as a DaemonSet, and what says so."""
    control_plane = cluster.capi.at("spec.controlPlaneRef.kind", "")
    on_the_host = [e for e in cluster.workload.all(DaemonSet) if e.pod_spec.get("hostNetwork")]
    if any(_ANOTHER_PLUGIN.search(each.name) for each in on_the_host):
        return None
    if "RKE2" in control_plane and all(_NO_PLUGIN.search(each.name) for each in on_the_host):
        return "A network plugin", "RKE2 runs each of its plugins as one"
    if _BRINGS_ITS_OWN.search(control_plane):
        return None
    for name, words in _resource_sets(cluster).items():
        if plugin := next((each for each in PLUGINS if each in words), None):
            return plugin, f"the ClusterResourceSet {name} brings {plugin}"
    label = cluster.capi.labels.get("cni", "")
    if label in PLUGINS and cluster.expectations.cni.get(cluster.key, label) == label:
        return label, f"the cluster is labelled cni={label}"
    return None


def _unrecognised_sources(cluster: Cluster, plugin: str) -> dict[Delivery, str]:
    """A wrapper chart, or a bundle that is stored elsewhere, does not show what it holds."""
    item, aimed = installed(cluster, plugin), _aimed(cluster)
    if item is None:
        return {each: plugin for each in aimed if plugin in f"{each.name} {each.chart}"}
    claiming = {
        deployment.bundle_key
        for deployment in (cluster.deployments if cluster.expected_registration else ())
        for claim in deployment.at("status.resources", [])
        if (claim.get("kind"), claim.get("name")) == (item.kind, item.name)
    }
    return {each: plugin for each in aimed if each.key in claiming}


def plugin_of(source: Delivery, named: str | None) -> str | None:
    """A plugin that is not known here goes by the name that the settings give it."""
    unknown = named and named not in PLUGINS and (named in source.name or named in source.chart)
    return named if unknown else source.plugin


def daemon_set(cluster: Cluster, plugin: str) -> DaemonSet | None:
    """Of several, as for two operating systems, the one that serves the most nodes."""
    if known := PLUGINS.get(plugin):
        found = [e for n in known.daemon_sets for e in cluster.workload.find(DaemonSet, "name", n)]
    else:
        ours = {each.name for each in intent(cluster).own_sources}
        found = [
            each
            for each in cluster.workload.all(DaemonSet)
            if plugin in each.name or any(is_from_fleet(each, name) for name in ours)
        ]
    return min(found, key=lambda each: (-each.wanted, each.key), default=None)


def calico(cluster: Cluster, plugin: str) -> CalicoInstallation | None:
    return cluster.workload.get(CalicoInstallation, "default") if plugin == CALICO else None


def installed(cluster: Cluster, plugin: str) -> Resource | None:
    """The operator makes calico-node, so whoever brought Calico brought the Installation."""
    return calico(cluster, plugin) or daemon_set(cluster, plugin)


def is_from_fleet(item: Resource, deployment: str) -> bool:
    return f"-{deployment}"[:40] in item.annotations.get(FLEET_MARK, "")


def _aimed(cluster: Cluster) -> list[Delivery]:
    intended = cluster.intended_for_it if cluster.mode is Mode.CAAPF else []
    # Without CAAPF, nothing shows what targets a cluster until Rancher has registered it.
    is_known = cluster.expected_registration or cluster.mode is Mode.RANCHER
    aimed = cluster.aimed_at_it if is_known else []
    return list({source.key: source for source in (*intended, *aimed)}.values())


def _came_another_way(cluster: Cluster, plugin: str) -> bool:
    """Other add-on providers select on the same label, and some control planes have the CNI."""
    if item := installed(cluster, plugin):
        return FLEET_MARK not in item.annotations
    return any(node.is_true("Ready") for node in cluster.workload.all(Node))


def _resource_sets(cluster: Cluster) -> dict[str, str]:
    """Those that are bound to it, each with its own name and its resources'."""
    binding = cluster.management.get(ResourceSetBinding, cluster.key)
    return {
        (name := each["clusterResourceSetName"]): " ".join(
            [name, *(resource["name"] for resource in each.get("resources", []))]
        )
        for each in (binding.at("spec.bindings", []) if binding else [])
    }
