"""Whether the system answered a change, judged against the moment before it."""

from fleet_acceptance.checks import housekeeping
from fleet_acceptance.checks.findings import Check, Finding, Findings
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import footprint
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAAPF, TURTLES
from fleet_acceptance.model.core import Pod
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.model.links import Link


def came_back_new(deleted: dict[str, list[Resource]]) -> Check:
    def check(cluster: Cluster) -> Findings:
        for old in deleted[cluster.key]:
            now = cluster.management.get(type(old), old.key)
            if now is None or now.uid == old.uid:
                state = "is still being deleted" if now else "has not come back"
                text = f"{old.resource_name()} {old.key} was deleted and {state}."
                yield Finding(Link.RESTORED, old.title, text, (now or type(old),), controller=CAAPF)
        cluster.saw(", ".join(old.title for old in deleted[cluster.key]))

    return check


def agent_was_replaced(cluster: Cluster) -> Findings:
    old = {pod.uid for pod in cluster.before.agent_pods}
    remaining = [pod for pod in cluster.workload.find(Pod, "agent") if pod.uid in old]
    if remaining:
        text = f"The old agent pod {remaining[0]} on {cluster.key} has not been replaced."
        yield Finding(Link.RESTORED, "the agent", text, inside=(*remaining, cluster.agent))
    else:
        cluster.saw(", ".join(pod.name for pod in cluster.agent_pods))


def out_of_rancher(cluster: Cluster) -> Findings:
    removed, records = f"{cluster.key} was removed from Rancher, but", cluster.rancher_clusters
    if records:
        old = {record.uid for record in cluster.before.rancher_clusters}
        text = f"{removed} {'is still there' if records[0].uid in old else 'came back'}"
        text += f" as {records[0].name}."
    elif not cluster.capi.removed_from_rancher:
        text = f"{removed} lacks the `imported` mark that keeps it out."
    else:
        cluster.saw("not listed, and marked as removed")
        return
    yield Finding(
        Link.IN_RANCHER, "its listing", text, (*records, cluster.capi), controller=TURTLES
    )


def back_in_rancher(cluster: Cluster) -> Findings:
    records = cluster.rancher_clusters
    if len(records) == 1:
        cluster.saw(f"as {records[0].name}")
    else:
        text = f"{cluster.key} was imported again, and Rancher lists it {len(records)} times."
        yield Finding(
            Link.IN_RANCHER, "its listing", text, (*records, cluster.capi), controller=TURTLES
        )


def deletion_finished(cluster: Cluster) -> Findings:
    capi = cluster.management.get(CapiCluster, cluster.key)
    if capi is None:
        cluster.saw(f"{cluster.key} is gone")
        return
    held = list(housekeeping.held_by_finalizer(cluster, capi))
    if not held:
        raise Unseen(f"Cluster API has not finished deleting {cluster.key}.")
    yield from held


def left_nothing(cluster: Cluster) -> Findings:
    if cluster.management.get(CapiCluster, cluster.key):
        raise Unseen(f"{cluster.key} is still being deleted.")
    had = footprint.own(cluster.before)
    if not footprint.siblings(cluster, cluster.before.capi):
        had += footprint.shared_with_siblings(cluster.before)
    cluster.saw(f"{len(had)} objects are gone")
    for old in had:
        if item := cluster.management.get(type(old), old.key):
            text = f"{cluster.key} is gone, but left {item.resource_name()} {item.key}."
            yield Finding(Link.TIDY, item.title, text, (item,), cluster=MANAGEMENT)


def siblings_kept_what_they_shared(cluster: Cluster) -> Findings:
    """Even a moment without the mapping makes Fleet withdraw the class's bundles."""
    siblings = footprint.siblings(cluster, cluster.before.capi)
    shared = footprint.shared_with_siblings(cluster.before)
    if not (siblings and shared):
        raise NotApplicable("It shared no group or mapping with another cluster.")
    cluster.saw(f"{siblings[0]} keeps {', '.join(f'{item.kind} {item.key}' for item in shared)}")
    for old in shared:
        now = cluster.management.get(type(old), old.key)
        if now is None or now.uid != old.uid or now.deleting:
            yield Finding(
                Link.RESTORED,
                old.title,
                f"Deleting {cluster.key} removed {old.kind} {old.key}, which {siblings[0]} still "
                f"needs{'. It was made again later' if now else ''}.",
                (now or type(old), FleetCluster),
                final=True,
            )


def has_a_sibling(siblings: dict[str, str]) -> Check:
    def check(cluster: Cluster) -> list[Finding]:
        if cluster.key not in siblings.values():
            raise NotApplicable("The run was given no second cluster. See --sibling.")
        if cluster.management.get(CapiCluster, cluster.key):
            return []
        text = f"{cluster.key} went too when its sibling was deleted."
        return [Finding(Link.RESTORED, "the sibling", text, (CapiCluster,), final=True)]

    return check
