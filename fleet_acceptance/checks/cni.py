"""Whether the network plugin came through Fleet and runs."""

import contextlib
from dataclasses import replace
from ipaddress import ip_network

from fleet_acceptance.checks import bundles, daemon_sets, nodes, plugins, sources
from fleet_acceptance.checks.findings import Finding, Findings, listing, to_explain
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import cni, targeting
from fleet_acceptance.model.calico import IpPool, TigeraStatus
from fleet_acceptance.model.capi import ResourceSetBinding
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAPI
from fleet_acceptance.model.core import DaemonSet, Deployment, Node
from fleet_acceptance.model.fleet import Bundle, Delivery, HelmApp, HelmOp
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.plugins import CALICO, PLUGINS, PROVIDERS_DAEMON_SETS


def comes_from_fleet(cluster: Cluster) -> list[Finding]:
    cluster.saw(cni.intent(cluster).plugin)
    return []


def nothing_else_gives_a_network(cluster: Cluster) -> list[Finding]:
    plugin = cni.intent(cluster).plugin
    for each in daemon_sets.named(cluster, *PROVIDERS_DAEMON_SETS):
        if cni.FLEET_MARK not in each.annotations:
            raise NotApplicable(f"{each} gives its nodes a network before Fleet brings {plugin}.")
    return []


def calico_hands_out_addresses(cluster: Cluster) -> list[Finding]:
    if (plugin := cni.intent(cluster).plugin) != CALICO:
        raise NotApplicable(f"Its CNI is {plugin}, not Calico.")
    return takes_addresses_from_the_pod_cidr(cluster)


def takes_addresses_from_the_pod_cidr(cluster: Cluster) -> list[Finding]:
    plugin = cni.intent(cluster).plugin
    installation = cni.calico(cluster, plugin)
    if not cluster.capi.pod_cidrs:
        raise NotApplicable("The cluster names no pod CIDR.")
    if plugin not in PLUGINS or not PLUGINS[plugin].uses_the_pod_cidr:
        raise NotApplicable(f"{plugin} may have an address range of its own.")
    if installation and installation.addressing != "Calico":
        raise NotApplicable(f"Calico leaves addresses to {installation.addressing} here.")
    return []


def delivered_by_fleet(cluster: Cluster) -> Findings:
    intent = cni.intent(cluster)
    if len(set(intent.sources.values())) > 1:
        text = listing(f"Two network plugins target {cluster.key}", map(str, intent.sources))
        yield Finding(Link.PLUGIN, "a second plugin", text, tuple(intent.sources))
    elif not intent.own_sources:
        yield _no_source(cluster, intent.plugin)
    else:
        found = [each for source in intent.own_sources for each in _arrived(cluster, source)]
        yield from found or _marked_by_fleet(cluster, intent)


def is_running(cluster: Cluster) -> Findings:
    plugin = cni.intent(cluster).plugin
    if daemons := cni.daemon_set(cluster, plugin):
        yield from plugins.plugin_runs(cluster, plugin, daemons)
        return
    problems = ["it has no DaemonSet", *_misplaced_operators(cluster)]
    status = cluster.workload.get(TigeraStatus, "calico") if plugin == CALICO else None
    parts = (
        DaemonSet,
        *filter(None, [status]),
        *to_explain(cluster, lambda: _with_pods(cluster, _operators(cluster))),
    )
    absent = plugins.not_running(cluster, plugin, problems, *parts)
    yield replace(absent, about=tuple(cni.intent(cluster).own_sources))


def pools_lie_in_the_pod_cidr(cluster: Cluster) -> Findings:
    wanted, installation = cluster.capi.pod_cidrs, cni.calico(cluster, CALICO)
    pools = [pool for pool in cluster.workload.all(IpPool) if pool.serves_pods]
    if not pools and not cni.daemon_set(cluster, CALICO):
        yield from is_running(cluster)
        return
    seen = {"its enabled IP pools for pods are": [pool.spec.get("cidr", "") for pool in pools]}
    if installation and not pools:
        seen["its Installation asks for"] = installation.cidrs
    if others := sorted(each.name for each in cluster.workload.all(IpPool) if each not in pools):
        seen["disabled or not for pods:"] = others
    cidrs = seen["its enabled IP pools for pods are"]
    families = [{":" in each for each in side} for side in (wanted, cidrs)]
    if families[0] <= families[1] and all(_lies_in(each, wanted) for each in cidrs):
        cluster.saw(f"pool {', '.join(cidrs)} in {', '.join(wanted)}")
        return
    heading = f"Calico on {cluster.key} does not use the pod CIDR {', '.join(wanted)}"
    text = listing(heading, (f"{what} {', '.join(each) or 'none'}" for what, each in seen.items()))
    yield Finding(Link.PLUGIN, "its address pools", text, inside=(installation or IpPool, *pools))


def no_network_before_the_plugin(cluster: Cluster) -> Findings:
    daemons = cni.daemon_set(cluster, cni.intent(cluster).plugin)
    if not (daemons and daemons.created):
        yield from is_running(cluster)
        return
    early = [
        node
        for node in cluster.workload.all(Node)
        if node.is_true("Ready") and (node.changed_at("Ready") or daemons.created) < daemons.created
    ]
    cluster.saw(f"no node was Ready before {daemons} was made")
    if early:
        yield Finding(
            Link.PLUGIN,
            "a second plugin",
            f"Node {early[0]} of {cluster.key} was Ready before Fleet delivered a CNI, so another "
            "network plugin is at work and Fleet's was never needed.",
            inside=tuple(early),
            final=True,
        )


def _arrived(cluster: Cluster, source: Delivery) -> list[Finding]:
    if source.key not in {each.key for each in bundles.aimed(cluster)}:
        return [sources.stranded(cluster, source)]
    if bundles.is_paused(cluster, source):
        return list(sources.arrived_before_the_pause(cluster, source))
    return list(bundles.delivered(cluster, source))


def some_plugin_is_meant(cluster: Cluster) -> Findings:
    """For a cluster without a network, whose labels may miss the source that was meant."""
    with contextlib.suppress(cni.NoneIntended):
        cni.intent(cluster)
        return
    if cluster.expected_registration and any(e.held_plugins for e in bundles.aimed(cluster)):
        return
    if not _has_a_plugin(cluster) and (near := _sources_of(cluster, None)):
        binding = cluster.management.get(ResourceSetBinding, cluster.key)
        unapplied = binding.unapplied if binding else []
        lines = [
            *_obstacles(cluster, near),
            *(f"the ClusterResourceSet {each} has not been applied to it" for each in unapplied),
            *_unready_nodes(cluster),
        ]
        heading = f"{cluster.key} runs no network plugin that is known here, and none targets it"
        yield Finding(
            Link.PLUGIN,
            "the plugin",
            listing(heading, lines),
            tuple(near),
            tuple(nodes.unready(cluster)),
        )


def another_plugin_has_arrived(cluster: Cluster) -> Findings:
    """For a cluster without a network, to which Fleet brings a plugin of any kind."""
    if cluster.expected_registration and not _has_a_plugin(cluster):
        for source in (each for each in bundles.aimed(cluster) if each.held_plugins):
            text = f"{cluster.key} runs no network plugin, although {source} brings one."
            yield Finding(Link.PLUGIN, "the plugin", text, (source,))


def resource_sets_are_applied(cluster: Cluster) -> Findings:
    """For a cluster without a network. A set's name need not show that it holds the plugin."""
    binding = cluster.management.get(ResourceSetBinding, cluster.key)
    if binding and binding.unapplied and not _has_a_plugin(cluster):
        heading = (
            f"{cluster.key} runs no network plugin that is known here, and these of its "
            "ClusterResourceSets have not been applied"
        )
        effects = (f" Meanwhile {each}." for each in _unready_nodes(cluster))
        text = "".join([listing(heading, binding.unapplied), *effects])
        yield Finding(Link.PLUGIN, "the plugin", text, (binding,), controller=CAPI)


def _has_a_plugin(cluster: Cluster) -> bool:
    ready = (node.is_true("Ready") for node in cluster.workload.all(Node))
    return bool(plugins.present(cluster)) or any(ready)


def _sources_of(cluster: Cluster, plugin: str | None) -> list[Delivery]:
    view = cluster.management
    every: list[Delivery] = [e for kind in (Bundle, HelmApp, HelmOp) for e in view.all(kind)]
    held = (e for e in every if (cni.plugin_of(e, plugin) == plugin if plugin else e.held_plugins))
    return list({each.key: each for each in held}.values())[:5]


def _obstacles(cluster: Cluster, near: list[Delivery]) -> list[str]:
    return [
        f"{each}: {targeting.obstacle(cluster.installation, cluster.registration, each)[0]}"
        for each in near
    ]


def _unready_nodes(cluster: Cluster) -> list[str]:
    unready = nodes.unready(cluster)
    names = ", ".join(each.name for each in unready[:5])
    return [f"its nodes are not {nodes.state_of(unready)}: {names}"] * bool(names)


def _no_source(cluster: Cluster, plugin: str) -> Finding:
    near, unready = _sources_of(cluster, plugin), nodes.unready(cluster)
    lines = _obstacles(cluster, near) or [f"no HelmOp or Bundle is known to hold {plugin}"]
    lines += _unready_nodes(cluster)
    heading = f"{cluster.key} is meant to get {plugin} from Fleet, but no source targets it"
    return Finding(
        Link.PLUGIN, "the plugin", listing(heading, lines), (*near, HelmOp), tuple(unready)
    )


def _marked_by_fleet(cluster: Cluster, intent: cni.Intent) -> Findings:
    item = cni.installed(cluster, intent.plugin)
    deployments = [bundles.deployment_of(cluster, each) for each in intent.own_sources]
    if item and any(cni.is_from_fleet(item, each.name) for each in deployments if each):
        cluster.saw(f"{item.kind} {item}, from {intent.own_sources[0]}")
        return
    seen = f"{item.kind} {item} came another way" if item else "it is not there"
    text = f"Fleet reports {intent.plugin} as delivered to {cluster.key}, but {seen}."
    source = intent.own_sources[0]
    yield Finding(Link.APPLIED, source.key, text, (source,), (item or DaemonSet,))


def _operators(cluster: Cluster) -> list[Deployment]:
    return cluster.workload.find(Deployment, "name", "tigera-operator")


def _with_pods(cluster: Cluster, operators: list[Deployment]) -> list[Resource]:
    """An operator that hangs is Ready, and says why in its log."""
    return [each for operator in operators for each in (operator, *cluster.pods_of(operator))]


def _misplaced_operators(cluster: Cluster) -> list[str]:
    return [
        f"its operator is in namespace {operator.namespace}, not tigera-operator, and {source} "
        "lacks defaultNamespace: tigera-operator"
        for source in cni.intent(cluster).own_sources
        if source.chart and "tigera-operator" not in source.spec.values()
        for operator in _operators(cluster)
        if operator.namespace != "tigera-operator"
    ]


def _lies_in(pool: str, cidrs: list[str]) -> bool:
    """A pool of a family that the cluster does not name is not its to decide."""
    try:
        inner, outer = ip_network(pool, False), [ip_network(each, False) for each in cidrs]
    except ValueError:
        return False
    rivals = [each for each in outer if each.version == inner.version]
    return not rivals or any(inner[0] in each and inner[-1] in each for each in rivals)
