"""What the move from CAAPF to Rancher-managed Fleet can lose."""

from fleet_acceptance.checks import sources
from fleet_acceptance.checks.findings import Cause, Finding, Findings, count, listing
from fleet_acceptance.model.capi import CAAPF_FINALIZER
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import TURTLES
from fleet_acceptance.model.fleet import BundleDeployment, Delivery


def no_caapf_finalizer(cluster: Cluster) -> Findings:
    cluster.saw(f"finalizers: {', '.join(cluster.capi.finalizers) or 'none'}")
    if CAAPF_FINALIZER in cluster.capi.finalizers:
        yield Finding(
            Cause.FINALIZER,
            f"CAAPF is not in use, but {cluster.key} still has its finalizer {CAAPF_FINALIZER}, "
            "so deleting the cluster would never finish.",
            (cluster.capi,),
            controller=TURTLES,
        )


def add_ons_still_arrive(cluster: Cluster) -> Findings:
    cluster.saw(count(len(sources.meant_for_it(cluster)), "add-on") + " in the old namespaces")
    for source in sources.lost_on_the_way(cluster):
        if _reaches_nobody(cluster, source):
            yield sources.stranded(cluster, source)


def add_ons_stay_installed(cluster: Cluster) -> Findings:
    left = [each for each in sources.meant_for_it(cluster) if _reaches_nobody(cluster, each)]
    cluster.saw(count(len(left), "add-on") + " left behind")
    if unkept := [each for each in left if not each.spec.get("keepResources")]:
        heading = f"The new agent of {cluster.key} uninstalls these, as they lack keepResources"
        yield Finding(Cause.STRANDED, listing(heading, map(str, unkept)), tuple(unkept))


def _reaches_nobody(cluster: Cluster, source: Delivery) -> bool:
    return not cluster.management.find(BundleDeployment, "bundle", source.key)
