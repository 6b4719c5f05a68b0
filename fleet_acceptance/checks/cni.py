"""Whether the network plugin came through Fleet, and whether Calico uses the pod CIDR."""

from ipaddress import ip_network

from fleet_acceptance.checks import bundles, missing_plugin, nodes, plugins
from fleet_acceptance.checks.findings import Finding, Findings, listing
from fleet_acceptance.model import cni
from fleet_acceptance.model.calico import IpPool
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Node
from fleet_acceptance.model.fleet import HelmOp
from fleet_acceptance.model.links import Link, Missing
from fleet_acceptance.model.plugins import CALICO, PLUGINS, of_daemon_set


def comes_from_fleet(cluster: Cluster) -> list[Finding]:
    cluster.saw(cni.intent(cluster).plugin)
    return []


def nothing_else_gives_a_network(cluster: Cluster) -> list[Finding]:
    plugin = cni.intent(cluster).plugin
    own = cni.daemon_sets(cluster, plugin)
    for other in cni.not_from_fleet(cluster):
        if other not in own:
            raise NotApplicable(f"{other} gives its nodes a network before Fleet brings {plugin}.")
    return []


def delivered_by_fleet(cluster: Cluster) -> Findings:
    intent = cni.intent(cluster)
    if len(set(intent.sources.values())) > 1:
        text = listing(f"Two network plugins target {cluster.key}", map(str, intent.sources))
        yield Finding(Link.PLUGIN, "a second plugin", text, tuple(intent.sources))
    elif intent.own_sources:
        found = [item for own in intent.own_sources for item in bundles.delivered(cluster, own)]
        yield from found or _marked_by_fleet(cluster, intent)
    elif cni.daemon_sets(cluster, intent.plugin):
        absent = missing_plugin.sources_that_stay_away(cluster, intent.plugin)
        text = f"{cluster.key} is meant to get {intent.plugin} from Fleet, but no Bundle brings it."
        because = " ".join(absent.values())
        yield Finding(Link.PLUGIN, "its source", text, (*absent, HelmOp), because=because)
    else:
        yield missing_plugin.finding(cluster)


def is_running(cluster: Cluster) -> Findings:
    if found := cni.daemon_sets(cluster, cni.intent(cluster).plugin):
        wanted = [daemons for daemons in found if daemons.wanted]
        yield from plugins.these_run(cluster, wanted or found[:1])
    else:
        yield missing_plugin.finding(cluster)


def no_network_before_the_plugin(cluster: Cluster) -> Findings:
    found = cni.daemon_sets(cluster, cni.intent(cluster).plugin)
    if not (found and (made := found[0].created)):
        raise Missing(Link.PLUGIN, f"{cluster.key} does not run its network plugin.")
    ready = [node for node in cluster.workload.all(Node) if node.counts and node.is_true("Ready")]
    cluster.saw(f"no node was Ready before {found[0]} was made")
    if early := [node for node in ready if (node.changed_at("Ready") or made) < made]:
        yield Finding(
            Link.PLUGIN,
            "an earlier plugin",
            f"Node {early[0]} of {cluster.key} was Ready before Fleet delivered a CNI, so another "
            "network plugin is at work and Fleet's was never needed.",
            inside=tuple(early),
            final=True,
        )


def takes_addresses_from_the_pod_cidr(cluster: Cluster) -> list[Finding]:
    """Goes by the plugin that runs, whoever brought it, and else by the one that Fleet owes."""
    every = cni.giving_a_network(cluster)
    # Beside a known plugin, an unknown one is most often chained to it.
    running = [daemons for daemons in every if of_daemon_set(daemons.name)] or every
    names = set(map(cni.name_of, running))
    plugin = min(names) if len(names) == 1 else cni.intent(cluster).plugin
    served = sum(daemons.wanted for daemons in running if cni.name_of(daemons) == plugin)
    if len(names) > 1 and served < len(nodes.settled(cluster)):
        raise NotApplicable(f"Some of its nodes have another plugin than {plugin}.")
    return _uses_the_pod_cidr(cluster, plugin)


def calico_hands_out_addresses(cluster: Cluster) -> list[Finding]:
    """Applies whoever installed Calico, and also while Fleet has yet to."""
    if CALICO not in map(cni.name_of, cni.running(cluster)):
        if cni.policy_only(cluster):
            raise NotApplicable("Its Calico only enforces policy.")
        if (plugin := cni.intent(cluster).plugin) != CALICO:
            raise NotApplicable(f"Its CNI is {plugin}, not Calico.")
    elif not (cni.calico(cluster) or cluster.workload.all(IpPool)):
        raise NotApplicable("Its Calico has no address pools, so it takes the nodes' ranges.")
    return _uses_the_pod_cidr(cluster, CALICO)


def pools_lie_in_the_pod_cidr(cluster: Cluster) -> Findings:
    wanted, every = cluster.capi.pod_cidrs, sorted(cluster.workload.all(IpPool), key=str)
    pools = [pool for pool in every if pool.serves_pods]
    if not pools and not cni.daemon_sets(cluster, CALICO):
        raise Missing(Link.PLUGIN, f"{cluster.key} does not run Calico.")
    cidrs = [pool.spec.get("cidr", "") for pool in pools]
    has_each_family = {":" in cidr for cidr in wanted} <= {":" in cidr for cidr in cidrs}
    if has_each_family and all(_lies_in(cidr, wanted) for cidr in cidrs):
        cluster.saw(f"pool {', '.join(cidrs)} in {', '.join(wanted)}")
        return
    text = (
        f"Calico on {cluster.key} does not use the pod CIDR {', '.join(wanted)}: its enabled IP "
        f"pools for pods are {', '.join(cidrs) or 'none'}."
    )
    yield Finding(Link.PLUGIN, "its address pools", text, inside=(*every, IpPool))


def _uses_the_pod_cidr(cluster: Cluster, plugin: str) -> list[Finding]:
    if not cluster.capi.pod_cidrs:
        raise NotApplicable("The cluster names no pod CIDR.")
    if plugin not in PLUGINS or not PLUGINS[plugin].uses_the_pod_cidr:
        raise NotApplicable(f"{plugin} may have an address range of its own.")
    installation = cni.calico(cluster) if plugin == CALICO else None
    if installation and installation.addressing != "Calico":
        raise NotApplicable(f"Calico leaves addresses to {installation.addressing} here.")
    return []


def _marked_by_fleet(cluster: Cluster, intent: cni.Intent) -> Findings:
    item, source = cni.installed(cluster, intent.plugin), intent.own_sources[0]
    deployments = filter(None, (bundles.deployment_of(cluster, own) for own in intent.own_sources))
    if item and any(cni.is_from_fleet(item, deployment.name) for deployment in deployments):
        cluster.saw(f"{item.kind} {item}, from {source}")
        return
    seen = f"{item.kind} {item} came another way" if item else "it is not there"
    text = f"Fleet reports {intent.plugin} as delivered to {cluster.key}, but {seen}."
    yield Finding(Link.APPLIED, source.key, text, (source,), (item or DaemonSet,))


def _lies_in(pool: str, cidrs: list[str]) -> bool:
    """An IPv6 pool is not judged by IPv4 ranges, nor the other way round."""
    try:
        inner, outer = ip_network(pool, False), [ip_network(cidr, False) for cidr in cidrs]
    except ValueError:
        return False
    ranges = [network for network in outer if network.version == inner.version]
    return not ranges or any(inner[0] in network and inner[-1] in network for network in ranges)
