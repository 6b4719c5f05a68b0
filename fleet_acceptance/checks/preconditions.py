"""When a rule applies. Each asks about intent, never whether the outcome exists."""

from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.case import Case, NotApplicable
from fleet_acceptance.model.installation import Mode


def _only_if(condition: object, otherwise: str) -> list[Finding]:
    if not condition:
        raise NotApplicable(otherwise)
    return []


def uses_caapf(case: Case) -> list[Finding]:
    return _only_if(case.mode is Mode.CAAPF, "Rancher registers clusters here, not CAAPF.")


def without_caapf(case: Case) -> list[Finding]:
    return _only_if(case.mode is Mode.RANCHER, "CAAPF is in use here.")


def under_turtles(case: Case) -> list[Finding]:
    return _only_if(case.installation.turtles, "Turtles is not installed.")


def imported_by_turtles(case: Case) -> list[Finding]:
    return under_turtles(case) + _only_if(
        case.installation.turtles_should_import(case.cluster),
        "The cluster is not marked for import into Rancher.",
    )


def kept_in_sync(case: Case) -> list[Finding]:
    return _only_if(
        case.installation.config.keeps_in_sync, "The FleetAddonConfig has patchResource off."
    )


def owned_by_its_cluster(case: Case) -> list[Finding]:
    return _only_if(
        case.mode is Mode.RANCHER or case.installation.config.sets_owners,
        "The FleetAddonConfig has setOwnerReferences off, so nothing follows a deletion.",
    )


def groups_classes(case: Case) -> list[Finding]:
    return _only_if(
        case.installation.config.handles_classes, "The FleetAddonConfig leaves classes alone."
    )


def has_class(case: Case) -> list[Finding]:
    return _only_if(case.cluster.class_key, "The cluster has no ClusterClass.")


def shares_a_class(case: Case) -> list[Finding]:
    return (
        has_class(case)
        + _only_if(case.cluster.mapping_key, "The cluster's class is in its own namespace.")
        + _only_if(
            case.installation.config.shares_classes,
            "The FleetAddonConfig has applyClassGroup or patchResource off.",
        )
    )


def on_host_network(case: Case) -> list[Finding]:
    return _only_if(
        case.installation.config.cluster.get("hostNetwork"),
        "The FleetAddonConfig does not put agents on the host network.",
    )


def whole_installation(case: Case) -> list[Finding]:
    return _only_if(not case.expectations.named, "This run judges only the clusters it was given.")


def watched_over_time(case: Case) -> list[Finding]:
    return _only_if(case.expectations.hold, "This run sees a single moment (no --hold).")


def control_plane_is_up(case: Case) -> list[Finding]:
    """Before that nothing is owed to the cluster, so nothing can be judged."""
    cluster = case.cluster
    if not (cluster.initialized if case.mode is Mode.CAAPF else cluster.available):
        phase = cluster.status.get("phase", "unknown")
        raise Unseen(f"The control plane of {cluster} is not up (phase {phase}).")
    return []
