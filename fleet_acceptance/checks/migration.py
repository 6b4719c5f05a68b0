"""What the move from CAAPF to Rancher-managed Fleet can lose."""

from fleet_acceptance.checks import bundles
from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.model import targeting
from fleet_acceptance.model.capi import CAAPF_FINALIZER
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.fleet import Bundle, BundleDeployment, Delivery, HelmApp, HelmOp


def no_caapf_finalizer(cluster: Cluster) -> Findings:
    if CAAPF_FINALIZER in cluster.capi.finalizers:
        yield Finding(
            Cause.FINALIZER,
            f"CAAPF is not in use, but {cluster.key} still has its finalizer {CAAPF_FINALIZER}, "
            "so deleting the cluster would never finish.",
            (cluster.capi,),
        )


def add_ons_still_arrive(cluster: Cluster) -> Findings:
    delivered = {key.split("/")[1] for key in bundles.deployments(cluster)}
    if lost := [each for each in _left_in_old_namespaces(cluster) if each.name not in delivered]:
        heading = f"Add-ons meant for {cluster.key} do not reach it as {cluster.registration}"
        yield Finding(
            Cause.STRANDED,
            listing(heading, map(str, lost)),
            (*lost, cluster.registration),
            f"they were not moved to {cluster.registration.namespace}, or select on what CAAPF added",
        )


def add_ons_stay_installed(cluster: Cluster) -> Findings:
    if unkept := [e for e in _left_in_old_namespaces(cluster) if not e.spec.get("keepResources")]:
        heading = (
            f"The new agent of {cluster.key} uninstalls these, because they lack keepResources"
        )
        yield Finding(Cause.STRANDED, listing(heading, map(str, unkept)), tuple(unkept))


def _left_in_old_namespaces(cluster: Cluster) -> list[Delivery]:
    """Sources that CAAPF would have led to the cluster, and that now reach no cluster at all."""
    recipient = targeting.as_intended(cluster.installation, cluster.capi)
    aimed = targeting.aimed_at(cluster.installation, recipient, Bundle, HelmOp, HelmApp)
    return [
        source
        for source in {each.key: each for each in aimed}.values()
        if not (isinstance(source, Bundle) and source.agent_of)
        and not cluster.management.find(BundleDeployment, "bundle", source.key)
    ]
