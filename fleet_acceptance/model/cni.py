"""Which network plugins a cluster runs, and whether Fleet is meant to deliver one."""

import re
from dataclasses import dataclass

from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.calico import OPERATOR, CalicoInstallation
from fleet_acceptance.model.capi import ResourceSetBinding
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node
from fleet_acceptance.model.fleet import Delivery
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.plugins import CALICO, KNOWN, PLUGINS, of_daemon_set

FLEET_MARK = "objectset.rio.cattle.io/id"
# These write the same directory as a plugin, but only add to the network of another one.
_CHAINED = re.compile(r"multus|istio|whereabouts|sriov")
_PART = re.compile(r"-(operator|controller|kube-controllers)$")
_MANAGERS = ("operator", "controller", "control-plane")
# Kinds of control plane that bring a plugin, and those of them that always run it as a DaemonSet.
_BRINGS_ITS_OWN = re.compile(r"RKE2|KThrees|K0s|Managed|ROSA")
_BRINGS_A_DAEMON_SET = re.compile(r"RKE2|AWSManaged")


@dataclass(frozen=True)
class Intent:
    plugin: str
    # The sources of every plugin, so that a second plugin shows.
    sources: dict[Delivery, str]

    @property
    def own_sources(self) -> list[Delivery]:
        return [source for source, plugin in self.sources.items() if plugin == self.plugin]


def running(cluster: Cluster) -> list[DaemonSet]:
    """Returns the DaemonSets that write the CNI configuration of at least one node."""
    found = filter(_is_a_plugin, cluster.workload.all(DaemonSet))
    return sorted((daemons for daemons in found if daemons.wanted), key=str)


def _is_a_plugin(daemons: DaemonSet) -> bool:
    if daemons.writes_cni_config is None:
        return of_daemon_set(daemons.name) is not None
    return daemons.writes_cni_config


def giving_a_network(cluster: Cluster) -> list[DaemonSet]:
    """Returns the running plugins that work without another one."""
    on_the_host = (daemons for daemons in running(cluster) if daemons.pod_spec.get("hostNetwork"))
    return [daemons for daemons in on_the_host if not _CHAINED.search(daemons.name)]


def not_from_fleet(cluster: Cluster) -> list[DaemonSet]:
    return [item for item in giving_a_network(cluster) if FLEET_MARK not in item.annotations]


def policy_only(cluster: Cluster) -> list[DaemonSet]:
    """Returns Calico's DaemonSets if they only enforce policy, on another plugin's network."""
    found = cluster.workload.find(DaemonSet, "name", "calico-node")
    return [daemons for daemons in found if daemons.wanted and not _is_a_plugin(daemons)]


def name_of(daemons: DaemonSet) -> str:
    return of_daemon_set(daemons.name) or daemons.name


def operators(cluster: Cluster, daemons: DaemonSet) -> list[Deployment]:
    """Returns the Deployments that manage a plugin.

    Kubernetes does not link them to its DaemonSet, so they are known by sharing its name.
    """
    view, plugin = cluster.workload, name_of(daemons)
    stem = daemons.name.rsplit("-", 1)[0]

    def named_after(start: str) -> set[Deployment]:
        names = (f"{start}-{role}" for role in _MANAGERS)
        return {part for name in names for part in view.find(Deployment, "name", name)}

    beside_it = view.within(Deployment, daemons.namespace)
    alike = named_after(stem) | {part for part in beside_it if part.name.startswith(plugin)}
    # Of the looser matches, those count that can start before there is a network.
    found = named_after(plugin) | {part for part in alike if part.pod_spec.get("hostNetwork")}
    if plugin == CALICO and calico(cluster):
        found.update(calicos_operators(cluster))
    return sorted(found, key=str)


def calicos_operators(cluster: Cluster) -> list[Deployment]:
    """Returns those with the usual name, or else those that run Tigera's image."""
    view = cluster.workload
    return view.find(Deployment, "name", OPERATOR) or [
        deployment
        for image in ("operator", OPERATOR)
        for deployment in view.find(Deployment, "image", image)
        if "tigera" in deployment.pod_spec["containers"][0]["image"]
    ]


def intent(cluster: Cluster) -> Intent:
    """The first of these that applies decides: settings, sources, resource sets, the label."""
    setting = cluster.expectations.cni.get(cluster.key)
    if setting == "other":
        raise NotApplicable("The settings say that its CNI does not come from Fleet.")
    brought = {source: _brought_by(cluster, source, setting) for source in _aimed(cluster)}
    sources = {source: plugin for source, plugin in brought.items() if plugin}
    if setting in PLUGINS and not sources:
        sources = _unrecognised_sources(cluster, setting)
    if setting or sources:
        return Intent(setting or next(iter(sources.values())), sources)
    if resource_set := _resource_set_with(cluster, "cni", "weave", *KNOWN):
        raise NotApplicable(f"Its CNI comes from the ClusterResourceSet {resource_set}.")
    label = cluster.capi.labels.get("cni", "")
    if cluster.mode is Mode.CAAPF and label in PLUGINS and not _came_another_way(cluster, label):
        return Intent(label, _unrecognised_sources(cluster, label))
    if _BRINGS_ITS_OWN.search(kind := _control_plane(cluster)):
        raise NotApplicable(f"Its control plane, a {kind}, brings its own CNI.")
    raise NotApplicable(
        "No source of Fleet's brings it a CNI. If one should, set `cni` for it in the settings."
    )


def is_built_in(cluster: Cluster) -> bool:
    """Whether a provider may run the plugin and the DNS out of sight, on every node."""
    own = (node.counts and node.needs_a_plugin for node in cluster.workload.all(Node))
    return "GCPManaged" in _control_plane(cluster) or not any(own)


def why_one_is_expected(cluster: Cluster) -> str:
    """Returns what shows that a plugin should run as a DaemonSet, apart from Fleet's sources."""
    kind = _control_plane(cluster)
    if _BRINGS_A_DAEMON_SET.search(kind) and not is_built_in(cluster):
        # A snapshot that kept no volumes cannot rule out a plugin with an unknown name.
        if cluster.workload.mirror.detail < 3 and any(
            daemons.pod_spec.get("hostNetwork") for daemons in cluster.workload.all(DaemonSet)
        ):
            return ""
        return f"The nodes of a {kind} get their network from a DaemonSet."
    # A Calico that only enforces policy is there, and is not what is missing.
    names = [name for name in KNOWN if name != CALICO or not policy_only(cluster)]
    for part in sorted(cluster.workload.within(Deployment, "kube-system"), key=str):
        if part.wanted and _PART.sub("", part.name) in names and not is_built_in(cluster):
            return f"Deployment {part} is a part of a plugin, and is still there."
    if _BRINGS_ITS_OWN.search(kind):
        return ""
    if resource_set := _resource_set_with(cluster, *names):
        return f"The ClusterResourceSet {resource_set} is to bring one."
    label = cluster.capi.labels.get("cni", "")
    if label in names and cluster.expectations.cni.get(cluster.key, label) == label:
        return f"The cluster is labelled cni={label}."
    return ""


def held_by(source: Delivery, named: str | None) -> list[str]:
    """Returns the plugins that a source holds. An unknown one has the name from the settings."""
    if named and named not in PLUGINS and (named in source.name or named in source.chart):
        return [named]
    return [plugin for plugin in source.held_plugins if plugin in PLUGINS]


def _brought_by(cluster: Cluster, source: Delivery, named: str | None) -> str | None:
    """Returns the plugin that a source brings to this cluster.

    It may hold one for each target, or only a plugin's settings. What Fleet rendered shows which.
    """
    held = held_by(source, named)
    if held and (rendered := _rendered(cluster, source)):
        made = {of_daemon_set(name) for kind, name in rendered if kind == DaemonSet.kind}
        made |= {CALICO for kind, _ in rendered if kind == CalicoInstallation.kind}
        held = [plugin for plugin in held if plugin in made] or held
        if not any(made):  # It stays in charge of a plugin that is missing.
            others = set(map(name_of, not_from_fleet(cluster)))
            held = [plugin for plugin in held if plugin not in others]
    asked = named or cluster.capi.labels.get("cni")
    return asked if asked in held else next(iter(held), None)


def _rendered(cluster: Cluster, source: Delivery) -> set[tuple[str, str]]:
    """Returns the kind and name of each object that Fleet made of a source for this cluster."""
    deployments = cluster.deployments_by_bundle if cluster.expected_registration else {}
    claims = deployments[source.key].at("status.resources", []) if source.key in deployments else []
    return {(claim.get("kind", ""), claim.get("name", "")) for claim in claims}


def daemon_sets(cluster: Cluster, plugin: str) -> list[DaemonSet]:
    """Returns the DaemonSets of one plugin, starting with the one that serves the most nodes."""
    every = sorted(cluster.workload.all(DaemonSet), key=lambda item: (-item.wanted, item.key))
    if named := [daemons for daemons in every if name_of(daemons) == plugin]:
        return named
    # A chart's values can give its DaemonSet any name, and the settings can name any plugin.
    setting = cluster.expectations.cni.get(cluster.key)
    aimed = cluster.aimed_at_it if cluster.expected_registration else []
    sources = [source for source in aimed if _brought_by(cluster, source, setting) == plugin]
    return [
        daemons
        for daemons in every
        if daemons.writes_cni_config
        or (daemons.writes_cni_config is None and plugin not in PLUGINS)
        if plugin in daemons.name or any(is_from_fleet(daemons, source.name) for source in sources)
    ]


def calico(cluster: Cluster) -> CalicoInstallation | None:
    return cluster.workload.get(CalicoInstallation, "default")


def installed(cluster: Cluster, plugin: str) -> Resource | None:
    """Returns the object that shows who brought a plugin. Calico's operator makes its DaemonSet."""
    if plugin == CALICO and (installation := calico(cluster)):
        return installation
    return next(iter(daemon_sets(cluster, plugin)), None)


def is_from_fleet(item: Resource, deployment: str) -> bool:
    return f"-{deployment}"[:40] in item.annotations.get(FLEET_MARK, "")


def _control_plane(cluster: Cluster) -> str:
    return str(cluster.capi.at("spec.controlPlaneRef.kind", ""))


def _aimed(cluster: Cluster) -> list[Delivery]:
    intended = cluster.intended_for_it if cluster.mode is Mode.CAAPF else []
    # Without CAAPF, nothing shows what targets a cluster until Rancher has registered it.
    is_known = cluster.expected_registration or cluster.mode is Mode.RANCHER
    aimed = cluster.aimed_at_it if is_known else []
    return list({source.key: source for source in (*intended, *aimed)}.values())


def _unrecognised_sources(cluster: Cluster, plugin: str) -> dict[Delivery, str]:
    """Returns the sources that bring a plugin and do not show it, such as a wrapper chart."""
    item, aimed = installed(cluster, plugin), _aimed(cluster)
    if item is None:
        return {source: plugin for source in aimed if plugin in f"{source.name} {source.chart}"}
    claim = item.kind, item.name
    return {source: plugin for source in aimed if claim in _rendered(cluster, source)}


def _came_another_way(cluster: Cluster, plugin: str) -> bool:
    """Other add-on providers select on the same label, and some control planes have the CNI."""
    if item := installed(cluster, plugin):
        return FLEET_MARK not in item.annotations
    return any(node.is_true("Ready") for node in cluster.workload.all(Node))


def _resource_set_with(cluster: Cluster, *words: str) -> str:
    """Returns the first bound set that has one of these words in its name or its resources'."""
    binding = cluster.management.get(ResourceSetBinding, cluster.key)
    for bound in binding.at("spec.bindings", []) if binding else []:
        names = [bound["clusterResourceSetName"]]
        names += [resource["name"] for resource in bound.get("resources", [])]
        if any(word in name for word in words for name in names):
            return str(names[0])
    return ""
