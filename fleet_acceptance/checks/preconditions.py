"""When a rule applies. Each asks about intent, never whether the outcome exists."""

from fleet_acceptance.checks import control_plane
from fleet_acceptance.checks.findings import Finding, only_if
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.installation import Mode


def uses_caapf(cluster: Cluster) -> list[Finding]:
    return only_if(cluster.mode is Mode.CAAPF, "Rancher registers clusters here, not CAAPF.")


def without_caapf(cluster: Cluster) -> list[Finding]:
    return only_if(cluster.mode is Mode.RANCHER, "CAAPF is in use here.")


def is_marked(cluster: Cluster) -> list[Finding]:
    marked = cluster.installation.is_marked(cluster.capi, cluster.mode)
    return only_if(marked, "The cluster is not marked for import.")


def under_turtles(cluster: Cluster) -> list[Finding]:
    return only_if(cluster.installation.uses_turtles, "Turtles is not installed.")


def imported_by_turtles(cluster: Cluster) -> list[Finding]:
    return under_turtles(cluster) + only_if(
        cluster.installation.turtles_should_import(cluster.capi),
        "The cluster is not marked for import into Rancher.",
    )


def kept_in_sync(cluster: Cluster) -> list[Finding]:
    return only_if(
        cluster.installation.config.keeps_in_sync, "The FleetAddonConfig has patchResource off."
    )


def owned_by_its_cluster(cluster: Cluster) -> list[Finding]:
    return only_if(
        cluster.mode is Mode.RANCHER or cluster.installation.config.sets_owners,
        "The FleetAddonConfig has setOwnerReferences off, so nothing follows a deletion.",
    )


def groups_classes(cluster: Cluster) -> list[Finding]:
    return only_if(
        cluster.installation.config.handles_classes, "The FleetAddonConfig leaves classes alone."
    )


def has_class(cluster: Cluster) -> list[Finding]:
    return only_if(cluster.capi.class_key, "The cluster has no ClusterClass.")


def shares_a_class(cluster: Cluster) -> list[Finding]:
    return (
        has_class(cluster)
        + only_if(cluster.capi.mapping_key, "The cluster's class is in its own namespace.")
        + only_if(
            cluster.installation.config.shares_classes,
            "The FleetAddonConfig has applyClassGroup or patchResource off.",
        )
    )


def on_host_network(cluster: Cluster) -> list[Finding]:
    return only_if(
        cluster.installation.config.cluster.get("hostNetwork"),
        "The FleetAddonConfig does not put agents on the host network.",
    )


def whole_installation(cluster: Cluster) -> list[Finding]:
    return only_if(
        not cluster.expectations.named, "This run judges only the clusters it was given."
    )


def watched_over_time(cluster: Cluster) -> list[Finding]:
    return only_if(cluster.expectations.hold, "This run sees a single moment (no --hold).")


def control_plane_is_up(cluster: Cluster) -> list[Finding]:
    """Raises Unseen until then, since no controller acts on the cluster earlier."""
    capi = cluster.capi
    if not (capi.initialized if cluster.mode is Mode.CAAPF else capi.available):
        raise control_plane.not_up(cluster)
    return []


def will_be_marked(cluster: Cluster) -> list[Finding]:
    """Waits until the run sees the mark that it has just put on a cluster."""
    if not cluster.installation.is_marked(cluster.capi, cluster.mode):
        raise Unseen(f"{cluster.key} is not marked for import.")
    return []
