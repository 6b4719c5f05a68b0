"""Checks over time. They read the recorded changes, so one wait serves every scenario."""

from collections.abc import Iterator
from dataclasses import replace

from fleet_acceptance.checks.findings import Check, Finding, Findings
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Change, Reading, Unseen
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import AGENT, Namespace, Pod
from fleet_acceptance.model.fleet import Bundle, ClusterGroup, FleetCluster, NamespaceMapping
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import RancherCluster

MAX_IDLE_WRITES = 2
_POLL = 0.5
# More than an upgrade explains, however long the pauses between them.
MAX_RESTARTS = 3


class StillWatching(Unseen):
    """All is well so far, and must be seen to stay so until `until`."""

    def __init__(self, until: float, hold: float) -> None:
        super().__init__(f"It has not yet been watched for {clock.span(hold)} without a gap.")
        self.until = until


def replay(
    cluster: Cluster, check: Check, start: float
) -> Iterator[tuple[float, list[Finding] | None]]:
    """Yields the findings at each moment that could differ, or None if the check cannot tell."""
    moment: float | None = start
    while moment is not None and moment <= cluster.reading.at:
        past = cluster.at(moment)
        try:
            findings = list(check(past))
        except (Unseen, NotApplicable):
            findings = None
        if findings and _rests_on_an_old_list(past.reading):
            findings = None
        cluster.reading.keys |= past.reading.keys
        yield moment, findings
        first_reads = (feed.first_read or 0 for feed in past.reading.feeds)
        candidates = (past.reading.next_change(), *(at for at in first_reads if at > moment))
        moment = min(filter(None, candidates), default=None)


def _rests_on_an_old_list(reading: Reading) -> bool:
    """A kind that is only listed was as it seemed only if its next list shows no change."""
    for feed, key in reading.keys:
        if feed.kind.rarely_changes and feed.turns:
            listed_again = next((at for at, _ in feed.turns if at > reading.at), None)
            changes = feed.changes(key, reading.at)
            if listed_again is None or (changes and changes[0].at <= listed_again):
                return True
    return False


def stays(cluster: Cluster, reached: Check, held: Check) -> Findings:
    """Checks that `held` never breaks for the time of the hold, once `reached` passes."""
    list(held(cluster))  # Shows which kinds it reads.
    start = cluster.acted_at or min(feed.first_read or 0 for feed in cluster.reading.feeds)
    reached_at = next((at for at, found in replay(cluster, reached, start) if found == []), None)
    if reached_at is None:
        yield from reached(cluster)
        reached_at = cluster.reading.at
    for at, found in replay(cluster, held, reached_at):
        if found:
            lead = f"It held for {clock.span(at - reached_at)}, then broke at {clock.stamp(at)}. "
            yield from _broken_during_the_hold(found, lead)
            return
    _require_watched(cluster, reached_at)
    cluster.seen[:] = [f"watched for {clock.span(cluster.expectations.hold)}"]


def keeps_holding(cluster: Cluster, held: Check, start: float) -> Findings:
    """Has `held` asked again and again for the time of the hold, as its reads leave no record."""
    hold = cluster.expectations.hold
    if found := list(held(cluster)):
        lead = f"It held for {clock.span(cluster.reading.at - start)}, then broke. "
        yield from _broken_during_the_hold(found, lead)
    elif cluster.reading.at < start + hold:
        raise StillWatching(min(start + hold, cluster.reading.at + _POLL), hold)
    else:
        cluster.seen[:] = [f"asked again for {clock.span(hold)}"]


def _broken_during_the_hold(found: list[Finding], lead: str) -> Findings:
    unjudged = "The rest of the hold was not watched."
    for finding in found:
        yield replace(finding, text=lead + finding.text, final=True, unjudged=unjudged)


def comes_to_rest(cluster: Cluster) -> Findings:
    """Looks only at the latest stretch that was watched whole, so a busy start is forgiven."""
    watched = _watched_objects(cluster)
    start, span = _latest_stretch(cluster), clock.span(cluster.expectations.hold)
    cluster.saw(f"{len(watched)} objects, for {span}")
    for item in watched:
        changes = cluster.management.changes(type(item), ("key", item.key), start)
        if isinstance(item, RancherCluster):  # Rancher keeps node statistics in it.
            changes = [change for change in changes if _alters_what_is_kept(change)]
        subject = f"{item.resource_name()} {item.key}"
        if (idle := _idle_writes(changes)) > MAX_IDLE_WRITES:
            text = f"{subject} was rewritten {idle} times in {span} for no lasting change."
        elif any(map(_redeploys_agent, changes)):
            text = f"The agent keeps being redeployed through {subject}."
        else:
            continue
        yield Finding(Link.AT_REST, item.title, text, (item,))
    yield from tolerations_keep_their_order(cluster)


def tolerations_keep_their_order(cluster: Cluster) -> Findings:
    for change in cluster.management.changes(FleetCluster, ("key", cluster.registration.key), 0):
        if _reorders_tolerations(change):
            yield Finding(
                Link.AGENT_INSTALLED,
                "the order of its tolerations",
                f"The agent tolerations of {cluster.registration} were written in another order, "
                "and each new order redeploys the agent.",
                (cluster.registration,),
                final=True,
            )
            return


def agent_is_left_running(cluster: Cluster) -> Findings:
    inside = (*cluster.agent_pods, cluster.agent)
    stretch = _latest_stretch(cluster)
    starts = [
        change.at
        for change in cluster.workload.changes(Pod, ("agent",), _first_check_in(cluster))
        if change.new
        and change.new.namespace == cluster.agent_namespace
        and _started(change.new) not in (None, _started(change.old))
    ]
    looping = len(starts) > MAX_RESTARTS * cluster.agent.spec.get("replicas", 1)
    if looping or any(at > stretch for at in starts):
        text = f"The agent of {cluster.key} keeps being restarted: {len(starts)} times so far."
        yield Finding(Link.AGENT_INSTALLED, "its restarts", text, inside=inside, final=looping)
    else:
        cluster.saw(f"no restart in {clock.span(cluster.expectations.hold)}")


def _first_check_in(cluster: Cluster) -> float:
    """Returns when the agent first reported. Until then Fleet replaces it as part of the import."""
    changes = cluster.management.changes(FleetCluster, ("key", cluster.registration.key), 0)
    silent = (change.at for change in changes if not _has_checked_in(change.old))
    return max(silent, default=0)


def _has_checked_in(registration: Resource | None) -> bool:
    return isinstance(registration, FleetCluster) and bool(registration.last_seen)


def _latest_stretch(cluster: Cluster) -> float:
    """Returns when the latest `hold` seconds that were watched without a gap began."""
    _require_watched(cluster, 0)
    end = min(cluster.reading.at, *(feed.until for feed in cluster.reading.feeds))
    return end - cluster.expectations.hold


def _started(pod: Resource | None) -> float | None:
    return pod.started if isinstance(pod, Pod) else None


def _alters_what_is_kept(change: Change) -> bool:
    old, new = change.old, change.new
    return not (old and new) or any(
        getattr(old, part) != getattr(new, part)
        for part in ("labels", "annotations", "finalizers", "spec")
    )


def _require_watched(cluster: Cluster, start: float) -> None:
    feeds, hold = cluster.reading.feeds, cluster.expectations.hold
    until = max(start, *(feed.since for feed in feeds)) + hold
    if any(feed.until < until for feed in feeds) or cluster.reading.at < until:
        raise StillWatching(until, hold)


def _watched_objects(cluster: Cluster) -> list[Resource]:
    capi, view = cluster.capi, cluster.management
    agents = [item for item in cluster.deployments if item.name.startswith(AGENT)]
    candidates = [
        view.get(Namespace, capi.namespace),
        cluster.registration,
        *cluster.rancher_clusters,
        view.get(ClusterGroup, capi.class_key or ""),
        view.get(ClusterGroup, capi.shared_group_key or ""),
        view.get(NamespaceMapping, capi.mapping_key or ""),
        *agents,
        *(view.get(Bundle, agent.bundle_key) for agent in agents),
    ]
    return [item for item in candidates if item]


def _idle_writes(changes: list[Change]) -> int:
    """Counts the writes that bring no new status: no-ops, flip-flops and re-creations."""
    seen = [_timeless(changes[0].old)] if changes and changes[0].old else []
    idle = 0
    for change in changes:
        status = _timeless(change.new) if change.new else {}
        if status in seen[-10:]:
            idle += 1
        else:
            seen.append(status)
    return idle


def _timeless(item: Resource) -> Json:
    """Returns the status without times, since a condition that flips back is nothing new."""
    conditions = item.status.get("conditions") or []
    timeless = [condition | {"lastUpdateTime": None} for condition in conditions]
    return item.status | {"conditions": timeless}


def _redeploys_agent(change: Change) -> bool:
    old, new = change.old, change.new
    return bool(old and new and old.spec.get("deploymentID") != new.spec.get("deploymentID"))


def _reorders_tolerations(change: Change) -> bool:
    if not (change.old and change.new):
        return False
    old, new = (item.at("spec.agentTolerations", []) for item in (change.old, change.new))
    keys = [toleration.get("key", "") for toleration in new]
    # Fleet itself sorts them, once.
    return (
        keys != sorted(keys)
        and old != new
        and len(old) == len(new)
        and all(toleration in new for toleration in old)
    )
