"""Whether the system answered a change, judged against the moment before it."""

from fleet_acceptance.checks import housekeeping
from fleet_acceptance.checks.findings import Cause, Check, Finding, Findings, listing
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import footprint
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.case import Case
from fleet_acceptance.model.core import Pod
from fleet_acceptance.model.fleet import FleetCluster


def came_back_new(deleted: dict[str, list[Resource]]) -> Check:
    def check(case: Case) -> Findings:
        for old in deleted[case.key]:
            now = case.management.get(type(old), old.key)
            if now is None or now.uid == old.uid:
                state = "is still being deleted" if now else "has not come back"
                text = f"{old.resource_name()} {old.key} was deleted and {state}."
                yield Finding(Cause.NOT_HEALED, text, (now or type(old),))

    return check


def label_reached_fleet(name: str, value: str) -> Check:
    def check(case: Case) -> Findings:
        if (seen := case.registration.labels.get(name)) != value:
            yield Finding(
                Cause.HANDOVER,
                f"The label {name}={value} was set on {case.key}, but Fleet cluster "
                f"{case.registration} has {'no such label' if seen is None else repr(seen)}.",
                (case.registration, case.cluster),
            )

    return check


def agent_was_replaced(case: Case) -> Findings:
    old = {pod.uid for pod in case.before.agent_pods}
    remaining = [pod for pod in case.workload.find(Pod, "agent") if pod.uid in old]
    if remaining:
        text = f"The old agent pod {remaining[0]} on {case.key} has not been replaced."
        yield Finding(Cause.NOT_HEALED, text, (*remaining, case.agent), on_workload=True)


def out_of_rancher(case: Case) -> Findings:
    if records := case.rancher_clusters:
        old = {each.uid for each in case.before.rancher_clusters}
        state = "is still there" if records[0].uid in old else "came back"
        text = f"{case.key} was removed from Rancher, but {state} as {records[0].name}."
        yield Finding(Cause.RANCHER_LISTING, text, (*records, case.cluster))
    elif not case.cluster.removed_from_rancher:
        text = (
            f"{case.key} was removed from Rancher, but lacks the `imported` mark that keeps it out."
        )
        yield Finding(Cause.RANCHER_LISTING, text, (case.cluster,))


def back_in_rancher(case: Case) -> Findings:
    if len(case.rancher_clusters) != 1:
        text = (
            f"{case.key} was imported again, and Rancher lists it {len(case.rancher_clusters)} "
            "times."
        )
        yield Finding(Cause.RANCHER_LISTING, text, (*case.rancher_clusters, case.cluster))


def deletion_finished(case: Case) -> Findings:
    cluster = case.management.get(CapiCluster, case.key)
    if cluster is None:
        return
    held = list(housekeeping.held_by_finalizer(case, cluster))
    if not held:
        raise Unseen(f"Cluster API has not finished deleting {case.key}.")
    yield from held


def left_nothing(case: Case) -> Findings:
    had = footprint.own(case.before)
    if not footprint.siblings(case, case.before.cluster):
        had += footprint.shared_with_siblings(case.before)
    left = [now for old in had if (now := case.management.get(type(old), old.key))]
    if left:
        lines = (f"{each.resource_name()} {each.key}" for each in left)
        yield Finding(Cause.LEFTOVER, listing(f"{case.key} is gone, but left", lines), tuple(left))


def siblings_kept_what_they_shared(case: Case) -> Findings:
    """Even a moment without the mapping makes Fleet withdraw the class's bundles."""
    siblings = footprint.siblings(case, case.before.cluster)
    for old in footprint.shared_with_siblings(case.before) if siblings else []:
        now = case.management.get(type(old), old.key)
        if now is None or now.uid != old.uid or now.deleting:
            yield Finding(
                Cause.MAPPING if old.key == case.before.cluster.mapping_key else Cause.GROUP,
                f"Deleting {case.key} removed {old.kind} {old.key}, which {siblings[0]} still "
                f"needs{'. It was made again later' if now else ''}.",
                (now or type(old), FleetCluster),
                "CAAPF looks for the remaining users in the class's namespace, not the cluster's",
                final=True,
            )
