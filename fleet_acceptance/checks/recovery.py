"""Whether the system answered a change, judged against the moment before it."""

from fleet_acceptance.checks import housekeeping
from fleet_acceptance.checks.findings import Cause, Check, Finding, Findings, listing
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import footprint
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Pod
from fleet_acceptance.model.fleet import FleetCluster


def came_back_new(deleted: dict[str, list[Resource]]) -> Check:
    def check(cluster: Cluster) -> Findings:
        for old in deleted[cluster.key]:
            now = cluster.management.get(type(old), old.key)
            if now is None or now.uid == old.uid:
                state = "is still being deleted" if now else "has not come back"
                text = f"{old.resource_name()} {old.key} was deleted and {state}."
                yield Finding(Cause.NOT_HEALED, text, (now or type(old),))

    return check


def label_reached_fleet(name: str, value: str) -> Check:
    def check(cluster: Cluster) -> Findings:
        if (seen := cluster.registration.labels.get(name)) != value:
            yield Finding(
                Cause.HANDOVER,
                f"The label {name}={value} was set on {cluster.key}, but Fleet cluster "
                f"{cluster.registration} has {'no such label' if seen is None else repr(seen)}.",
                (cluster.registration, cluster.capi),
            )

    return check


def agent_was_replaced(cluster: Cluster) -> Findings:
    old = {pod.uid for pod in cluster.before.agent_pods}
    remaining = [pod for pod in cluster.workload.find(Pod, "agent") if pod.uid in old]
    if remaining:
        text = f"The old agent pod {remaining[0]} on {cluster.key} has not been replaced."
        yield Finding(Cause.NOT_HEALED, text, (*remaining, cluster.agent), on_workload=True)


def out_of_rancher(cluster: Cluster) -> Findings:
    if records := cluster.rancher_clusters:
        old = {each.uid for each in cluster.before.rancher_clusters}
        state = "is still there" if records[0].uid in old else "came back"
        text = f"{cluster.key} was removed from Rancher, but {state} as {records[0].name}."
        yield Finding(Cause.RANCHER_LISTING, text, (*records, cluster.capi))
    elif not cluster.capi.removed_from_rancher:
        text = f"{cluster.key} was removed from Rancher, but lacks the `imported` mark that keeps it out."
        yield Finding(Cause.RANCHER_LISTING, text, (cluster.capi,))


def back_in_rancher(cluster: Cluster) -> Findings:
    if len(cluster.rancher_clusters) != 1:
        text = (
            f"{cluster.key} was imported again, and Rancher lists it {len(cluster.rancher_clusters)} "
            "times."
        )
        yield Finding(Cause.RANCHER_LISTING, text, (*cluster.rancher_clusters, cluster.capi))


def deletion_finished(cluster: Cluster) -> Findings:
    capi = cluster.management.get(CapiCluster, cluster.key)
    if capi is None:
        return
    held = list(housekeeping.held_by_finalizer(cluster, capi))
    if not held:
        raise Unseen(f"Cluster API has not finished deleting {cluster.key}.")
    yield from held


def left_nothing(cluster: Cluster) -> Findings:
    had = footprint.own(cluster.before)
    if not footprint.siblings(cluster, cluster.before.capi):
        had += footprint.shared_with_siblings(cluster.before)
    left = [now for old in had if (now := cluster.management.get(type(old), old.key))]
    if left:
        lines = (f"{each.resource_name()} {each.key}" for each in left)
        yield Finding(
            Cause.LEFTOVER, listing(f"{cluster.key} is gone, but left", lines), tuple(left)
        )


def siblings_kept_what_they_shared(cluster: Cluster) -> Findings:
    """Even a moment without the mapping makes Fleet withdraw the class's bundles."""
    siblings = footprint.siblings(cluster, cluster.before.capi)
    for old in footprint.shared_with_siblings(cluster.before) if siblings else []:
        now = cluster.management.get(type(old), old.key)
        if now is None or now.uid != old.uid or now.deleting:
            yield Finding(
                Cause.MAPPING if old.key == cluster.before.capi.mapping_key else Cause.GROUP,
                f"Deleting {cluster.key} removed {old.kind} {old.key}, which {siblings[0]} still "
                f"needs{'. It was made again later' if now else ''}.",
                (now or type(old), FleetCluster),
                "CAAPF looks for the remaining users in the class's namespace, not the cluster's",
                final=True,
            )
