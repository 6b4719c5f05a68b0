"""From a finding to its root cause: the first thing that it needs and that is itself broken."""

import re
from collections.abc import Callable, Iterable, Iterator

from fleet_acceptance.checks import (
    agent,
    bundles,
    classes,
    cni,
    control_plane,
    controllers,
    handover,
    host_network,
    housekeeping,
    installed,
    nodes,
    plugins,
    pod_needs,
    preconditions,
    rancher,
    registration,
    services,
    sources,
    steadiness,
    system_pods,
    upgrade,
)
from fleet_acceptance.checks.findings import Cause, Check, Finding, in_turn
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import cni as cni_model
from fleet_acceptance.model import identity, selectors, targeting
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAAPF, FLEET, RANCHER
from fleet_acceptance.model.core import DaemonSet, Node
from fleet_acceptance.model.fleet import (
    Bundle,
    BundleDeployment,
    FleetCluster,
    FleetResource,
    HelmOp,
)

_AWAITED = re.compile(r"dependent bundle\(s\) are not ready: \[(.*?)\]")
Needs = Callable[[Cluster, Finding], Iterable[Finding]]


def root_of(cluster: Cluster, finding: Finding, passed: tuple[Finding, ...] = ()) -> Finding:
    """A need that cannot be seen, that does not apply, or that leads back, is no cause."""
    for need in (
        _its_controller,
        _its_shard,
        pod_needs.a_node,
        pod_needs.system_controllers,
        *_NEEDS.get(finding.cause, ()),
    ):
        try:
            earlier = next(iter(need(cluster, finding)), None)
        except (Unseen, NotApplicable):
            continue
        if earlier and not _leads_back(earlier, finding, passed):
            return root_of(cluster, earlier, (*passed, finding))
    return finding


def _leads_back(earlier: Finding, finding: Finding, passed: tuple[Finding, ...]) -> bool:
    """A cause may repeat in a row, as when one add-on waits for another."""
    seen = any(each.text == earlier.text for each in (*passed, finding))
    return seen or earlier.cause in {each.cause for each in passed} - {finding.cause}


def _its_controller(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    return controllers.at_work(finding.controller)(cluster) if finding.controller else ()


def _its_shard(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    for item in (each for each in finding.about if isinstance(each, FleetResource)):
        if finding.controller == FLEET and item.shard:
            yield from controllers.shard_at_work(cluster, item.shard)


def _on(*checks: Check) -> Needs:
    return lambda cluster, _: in_turn(*checks)(cluster)


def _with_caapf(*checks: Check) -> Needs:
    return _on(preconditions.uses_caapf, *checks)


def _without_caapf(check: Check) -> Needs:
    return _on(preconditions.without_caapf, check)


def _marked(check: Check) -> Needs:
    return _on(preconditions.is_marked, check)


def _readable_selectors(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    """CAAPF stops at one that it cannot parse, and its log says so."""
    settings = cluster.installation.config.cluster
    valid = (selectors.is_valid(settings.get(e, {})) for e in ("selector", "namespaceSelector"))
    return () if all(valid) else controllers.at_work(CAAPF)(cluster)


def _its_deletion_ends(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    for item in (each for each in finding.about if isinstance(each, Resource)):
        yield from housekeeping.held_by_finalizer(cluster, item)


def _a_deletion_ends(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    for item in (*cluster.registrations, *cluster.rancher_clusters):
        yield from housekeeping.held_by_finalizer(cluster, item)


def _bootstrap(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    if any(node.is_true("Ready") for node in cluster.workload.all(Node)):
        return ()
    return _with_caapf(cni.comes_from_fleet, host_network.starts_without_a_network)(
        cluster, finding
    )


def _its_source(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    for delivery in finding.about:
        if isinstance(delivery, HelmOp):
            yield from sources.accepted(cluster, delivery)


def _its_dependencies(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    for deployment in (each for each in finding.about if isinstance(each, BundleDeployment)):
        for names in _AWAITED.findall(deployment.complaint):
            for source in (each for each in bundles.aimed(cluster) if each.name in names.split()):
                yield from sources.arrived_before_the_pause(cluster, source)
                for awaited in bundles.delivered(cluster, source):
                    yield _in_a_deadlock(cluster, finding, awaited) or awaited


def _in_a_deadlock(cluster: Cluster, waiting: Finding, awaited: Finding) -> Finding | None:
    pods = pod_needs.pods_concerned(cluster, awaited)
    stalled = any(not (pod.on_host_network or pod.addresses) for pod in pods)
    if not stalled or plugins.present(cluster):
        return None
    try:
        if not _is_the_cni(cluster, waiting):
            return None
    except NotApplicable:
        return None
    text = f"The network plugin of {cluster.key} depends on an add-on whose pods need a network."
    about = (*waiting.about, *awaited.about)
    return Finding(Cause.DEADLOCK, f"{text} {awaited.text}", about)


def _still_aimed(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    """If it should be there anyway, the upgrade is only when it broke."""
    lost = {each.name for each in finding.about if isinstance(each, Resource)}
    for each in bundles.has_its_bundles(cluster):
        if any(isinstance(item, Resource) and item.name in lost for item in each.about):
            yield each


def _is_the_cni(cluster: Cluster, finding: Finding) -> bool:
    keys = {each.key for each in cni_model.intent(cluster).own_sources}
    return any(isinstance(e, BundleDeployment) and e.bundle_key in keys for e in finding.about)


def _plugin_runs(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    if not _is_the_cni(cluster, finding):
        return ()
    return [*_plugin_is_there(cluster, finding)] or cni.is_running(cluster)


def _plugin_arrived(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    found = in_turn(cni.comes_from_fleet, registration.registered, cni.delivered_by_fleet)(cluster)
    return (each for each in found if cni.keeps_the_plugin_away(cluster, each))


def _nodes_for_its_other_parts(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    """A plugin's own DaemonSet tolerates every taint."""
    whole = any(each is DaemonSet or isinstance(each, DaemonSet) for each in finding.inside)
    return () if whole else nodes.are_initialized(cluster)


def _plugin_on_its_nodes(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    of_nodes = any(isinstance(each, Node) for each in finding.inside)
    return plugins.cover_the_unready_nodes(cluster) if of_nodes else ()


def _plugin_is_there(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    for source in cni_model.intent(cluster).own_sources:
        deployment = bundles.deployment_of(cluster, source)
        if deployment and deployment.state in ("ready", "modified"):
            found = installed.is_there(cluster, deployment)
            yield from (each for each in found if each.cause is Cause.ADD_ON_ABSENT)


def _is_the_agent(cluster: Cluster, finding: Finding) -> Iterable[Finding]:
    own = any(isinstance(e, BundleDeployment) and cluster.holds_its_agent(e) for e in finding.about)
    return in_turn(agent.is_installed, _LEFT_RUNNING, *agent.AT_WORK)(cluster) if own else ()


def _a_peer_cannot_be_rendered(cluster: Cluster, finding: Finding) -> Iterator[Finding]:
    """Fleet renders a bundle for all its clusters at once, so one of them can stop the rest."""
    for bundle in (e for e in finding.about if isinstance(e, Bundle) and "render" in e.complaint):
        for peer in sorted(cluster.management.find(FleetCluster, "without-values"), key=str):
            if targeting.as_registered(cluster.installation, peer).receives(bundle):
                for key in identity.capi_keys(cluster.management, peer):
                    yield from handover.has_its_template_values(cluster.other(key))


_LEFT_RUNNING = steadiness.agent_is_not_replaced_over_and_over
_STEADY = (_on(steadiness.tolerations_keep_their_order), _on(_LEFT_RUNNING))
_CONTROL_PLANE = _on(control_plane.is_not_lost)
_PLUGINS = _on(plugins.plugins_run)
_ONCE = _on(registration.not_registered_twice)
_REGISTERED = _marked(registration.registered)
_NAMESPACE = _on(registration.has_its_namespace)
_HANDED_OVER = _with_caapf(handover.describes_the_cluster)
_SETTINGS = _with_caapf(preconditions.kept_in_sync, handover.carries_the_agent_settings)
_AGENT = (_on(*agent.AT_WORK), _on(agent.checked_in_recently))
_ROUTES = (
    _with_caapf(preconditions.shares_a_class, classes.class_bundles_are_mapped),
    _with_caapf(preconditions.has_class, classes.member_of_its_group),
    _HANDED_OVER,
)
# Beyond these, everything needs the controller whose job it is and the node that it runs on.
_NEEDS: dict[Cause, tuple[Needs, ...]] = {
    Cause.RANCHER_PENDING: (
        _on(controllers.at_work(RANCHER)),
        pod_needs.a_network,
        pod_needs.services_that_answer,
    ),
    Cause.DISCONNECTED: (_CONTROL_PLANE, pod_needs.a_network, pod_needs.services_that_answer),
    Cause.RANCHER_UNREADY: (_CONTROL_PLANE,),
    Cause.RANCHER_AGENT_DOWN: (pod_needs.a_network, pod_needs.services_that_answer),
    Cause.NOT_REGISTERED: (
        _on(controllers.at_work(FLEET)),
        _a_deletion_ends,
        _with_caapf(preconditions.imported_by_turtles, rancher.somebody_registers_it),
        _without_caapf(rancher.connected),
    ),
    Cause.RANCHER_LISTING: (_a_deletion_ends,),
    Cause.IMPORT_FAILS: (_CONTROL_PLANE, _NAMESPACE, _AGENT[0]),
    Cause.NO_REGISTRAR: (_readable_selectors, _ONCE, _without_caapf(registration.registered)),
    Cause.DUPLICATE: (_on(preconditions.imported_by_turtles, rancher.listed_as_marked),),
    Cause.UNWANTED: (
        _readable_selectors,
        _without_caapf(rancher.listed_as_marked),
    ),
    Cause.GROUP: (_REGISTERED, _with_caapf(handover.has_its_labels)),
    Cause.MAPPING: (_REGISTERED,),
    Cause.WORKSPACE: (_REGISTERED,),
    Cause.HANDOVER: (_with_caapf(handover.can_still_be_updated),),
    Cause.AGENT_SETTINGS: (_ONCE, _with_caapf(handover.can_still_be_updated), _SETTINGS),
    Cause.NO_AGENT: (_ONCE, _NAMESPACE, _with_caapf(handover.has_its_kubeconfig)),
    Cause.SECOND_AGENT: (_ONCE,),
    Cause.WRONG_AGENT: (_ONCE,),
    Cause.ROLLING_UPDATE: (_ONCE,),
    Cause.AGENT_NEEDS_NETWORK: (_ONCE, _SETTINGS),
    Cause.AGENT_DOWN: (*_STEADY, _bootstrap, pod_needs.a_network, pod_needs.services_that_answer),
    Cause.PORT_TAKEN: (_ONCE, _SETTINGS, _with_caapf(host_network.uses_the_configured_addresses)),
    Cause.AGENT_SILENT: (
        _CONTROL_PLANE,
        _NAMESPACE,
        *_STEADY,
        _AGENT[0],
        pod_needs.services_that_answer,
        _without_caapf(controllers.at_work(RANCHER)),
    ),
    Cause.BUNDLES: (
        _its_deletion_ends,
        _NAMESPACE,
        *_STEADY,
        _its_source,
        _HANDED_OVER,
        _a_peer_cannot_be_rendered,
    ),
    Cause.ROLLOUT_HELD: (_NAMESPACE,),
    Cause.NOT_APPLIED: (*_STEADY, *_AGENT, _its_dependencies),
    Cause.AGENT_REPLACED: _STEADY[:1],
    Cause.CONFLICT: _STEADY[:1],
    Cause.CHURN: _STEADY,
    Cause.ADD_ON_UNREADY: (_is_the_agent, _plugin_runs, pod_needs.a_network),
    Cause.ADD_ON_ABSENT: _AGENT,
    Cause.NOT_READY: (_NAMESPACE, *_STEADY, _on(bundles.has_its_bundles)),
    Cause.STRANDED: _ROUTES,
    Cause.CNI_MISSING: (_plugin_is_there, *_ROUTES),
    Cause.CNI_DOWN: (_plugin_arrived, _plugin_is_there, _nodes_for_its_other_parts),
    Cause.NODE_UNINITIALIZED: (_on(system_pods.CLOUD_CONTROLLER.runs),),
    Cause.DNS_DOWN: (
        pod_needs.a_network,
        pod_needs.addresses_for_the_dns,
        _PLUGINS,
        _on(services.proxy_runs),
    ),
    Cause.OUT_OF_RANCHER: (_on(preconditions.imported_by_turtles, rancher.listed_as_marked),),
    Cause.ADD_ON_LOST: (_NAMESPACE, _its_source, _still_aimed, *_ROUTES),
    Cause.CNI_REINSTALLED: (_on(upgrade.was_in_fleet, upgrade.same_registration),),
    Cause.CNI_REMOVED: (_on(upgrade.was_in_fleet, upgrade.add_ons_kept), _on(cni.is_running)),
    Cause.WRONG_POOL: (_HANDED_OVER,),
    Cause.NO_NETWORK: (
        _on(cni.is_running),
        _PLUGINS,
        _plugin_on_its_nodes,
        _on(cni.calico_hands_out_addresses, cni.pools_lie_in_the_pod_cidr),
        _on(cni.another_plugin_has_arrived),
        _on(cni.some_plugin_is_meant),
        _on(cni.resource_sets_are_applied),
        pod_needs.a_dns_server,
        pod_needs.a_network,
    ),
}
