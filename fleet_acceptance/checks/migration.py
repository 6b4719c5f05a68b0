"""What the move from CAAPF to Rancher-managed Fleet can lose."""

from collections.abc import Iterator

from fleet_acceptance.checks import controllers, preconditions, sources
from fleet_acceptance.checks.findings import Finding, Findings, count
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CAAPF_FINALIZER
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAAPF, TURTLES
from fleet_acceptance.model.core import Namespace
from fleet_acceptance.model.fleet import BundleDeployment, ClusterGroup, Delivery
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import WORKSPACE_ANNOTATION


def caapf_was_there(cluster: Cluster) -> list[Finding]:
    preconditions.without_caapf(cluster)
    if trace := next(_traces_of_caapf(cluster), None):
        cluster.saw(trace)
        return []
    raise NotApplicable("Neither a baseline nor the installation shows that CAAPF was ever here.")


def _traces_of_caapf(cluster: Cluster) -> Iterator[str]:
    capi, installation, view = cluster.capi, cluster.installation, cluster.management
    baseline, home = cluster.expectations.baseline, view.get(Namespace, capi.namespace)
    if baseline and baseline.mode is Mode.CAAPF:
        yield "CAAPF was in use in the baseline"
    if left := installation.controller(CAAPF) or view.get(AddonConfig, AddonConfig.only_named):
        yield f"{left.title} is still there"
    if CAAPF_FINALIZER in capi.finalizers:
        yield "it has CAAPF's finalizer"
    if home and WORKSPACE_ANNOTATION in home.annotations:
        yield "its namespace has CAAPF's annotation"
    groups = (view.get(ClusterGroup, key or "") for key in (capi.class_key, capi.shared_group_key))
    yield from (f"CAAPF made {group.title}" for group in groups if group and group.class_key)
    yield from (f"CAAPF made {item.title}" for item in cluster.registrations if item.capi_owners)
    for source in _left_behind(cluster):
        if source.namespace != "fleet-default":
            yield f"{source} is where only CAAPF would bring it to the cluster"


def no_caapf_finalizer(cluster: Cluster) -> Findings:
    cluster.saw(f"finalizers: {', '.join(cluster.capi.finalizers) or 'none'}")
    if CAAPF_FINALIZER not in cluster.capi.finalizers:
        return
    kept = f"{cluster.key} still has its finalizer {CAAPF_FINALIZER}"
    if running := controllers.caapf_left_running(cluster):
        yield Finding(Link.TIDY, CAAPF_FINALIZER, f"{running} {kept}.", (cluster.capi,))
    else:
        text = f"CAAPF is not in use, but {kept}, so deleting the cluster would never finish."
        yield Finding(Link.TIDY, CAAPF_FINALIZER, text, (cluster.capi,), controller=TURTLES)


def add_ons_still_arrive(cluster: Cluster) -> Findings:
    for source in sources.lost_on_the_way(cluster, _left_behind(cluster)):
        yield sources.stranded(cluster, source)
    cluster.saw(count(len(sources.meant_for_it(cluster)), "add-on") + " in the old namespaces")


def add_ons_stay_installed(cluster: Cluster) -> Findings:
    left = _left_behind(cluster)
    cluster.saw(f"{cluster.registration}: {count(len(left), 'add-on')} left behind")
    for source in left:
        if not source.spec.get("keepResources"):
            text = f"{source} does not reach {cluster.key} any more and lacks keepResources,"
            text += " so the new agent may uninstall it."
            yield Finding(Link.OFFERED, f"keepResources of {source.key}", text, (source,))


def _left_behind(cluster: Cluster) -> list[Delivery]:
    """Returns the add-ons that CAAPF would bring to the cluster, and that reach no cluster now."""
    view, meant = cluster.management, sources.meant_for_it(cluster)
    return [source for source in meant if not view.few(BundleDeployment, "bundle", source.key)]
