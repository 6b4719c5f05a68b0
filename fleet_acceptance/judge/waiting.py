"""Waits for a check to pass on many clusters at once, and decides when it never will."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from fleet_acceptance import clock
from fleet_acceptance.checks.findings import Check, Finding
from fleet_acceptance.checks.steadiness import StillWatching
from fleet_acceptance.kube.mirror import Reading, Source, Unseen, changed
from fleet_acceptance.kube.stream import LONG_WATCH
from fleet_acceptance.model.cluster import Cluster, Deleted, NotApplicable
from fleet_acceptance.progress import say
from fleet_acceptance.verdict import Status

# How long past a deadline a troubled connection may take to recover.
GRACE = 5.0
_TICK = 0.5
_FIRST_PROGRESS, _PROGRESS_INTERVAL = 1.5, 10.0

ClusterAt = Callable[[Reading], Cluster]


@dataclass
class Outcome:
    cluster: Cluster
    status: Status
    findings: list[Finding] = field(default_factory=list)
    note: str = ""
    unseen: Unseen | None = None
    # No later step can apply either.
    deleted: bool = False


def evaluate(cluster: Cluster, check: Check) -> Outcome:
    try:
        findings = list(check(cluster))
    except NotApplicable as reason:
        return Outcome(
            cluster, Status.NOT_APPLICABLE, note=str(reason), deleted=isinstance(reason, Deleted)
        )
    except Unseen as unseen:
        return Outcome(cluster, Status.INCONCLUSIVE, note=str(unseen), unseen=unseen)
    if findings:
        return Outcome(cluster, Status.FAILED, findings, findings[0].text)
    for feed in cluster.reading.feeds:
        if feed.problem and cluster.reading.at - feed.until > LONG_WATCH + GRACE:
            return Outcome(cluster, Status.INCONCLUSIVE, note=feed.trouble())
    return Outcome(cluster, Status.PASSED, note="; ".join(dict.fromkeys(cluster.seen)))


def settle(
    source: Source,
    clusters: Mapping[str, ClusterAt],
    check: Check,
    deadline: Callable[[str, Outcome], float],
    while_failing: Callable[[str], None] = lambda key: None,
) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = {}
    waiting = list(clusters)
    next_progress = clock.now() + _FIRST_PROGRESS
    while True:
        for key in waiting:
            if key not in outcomes or _is_due(outcomes[key], source.now()):
                outcomes[key] = evaluate(clusters[key](Reading(source.now())), check)
                if outcomes[key].findings:
                    while_failing(key)
        if not source.frozen:
            waiting = [k for k in waiting if not _is_decided(outcomes[k], deadline(k, outcomes[k]))]
        if source.frozen or not waiting:
            return outcomes
        if clock.now() > next_progress:
            first = outcomes[waiting[0]]
            _show_progress(first, len(waiting) - 1, deadline(waiting[0], first))
            next_progress = clock.now() + _PROGRESS_INTERVAL
        with changed:
            if not any(outcomes[key].cluster.reading.outdated() for key in waiting):
                changed.wait(_TICK / 5)


def _is_due(outcome: Outcome, now: float) -> bool:
    reading = outcome.cluster.reading
    if reading.outdated():
        return True
    if isinstance(outcome.unseen, StillWatching) and reading.at < outcome.unseen.until:
        return now >= outcome.unseen.until
    return now - reading.at > _TICK


def _is_decided(outcome: Outcome, deadline: float) -> bool:
    """Nothing fails, and nothing has stayed, on a copy that may be behind the cluster."""
    unseen, reading = outcome.unseen, outcome.cluster.reading
    if not outcome.status.is_bad or any(finding.final for finding in outcome.findings):
        return True
    if unseen and unseen.lasting:
        return True
    needed = deadline
    if isinstance(unseen, StillWatching):
        if unseen.until > deadline + outcome.cluster.expectations.hold + GRACE:
            latest = max(reading.feeds, key=lambda feed: feed.since)
            outcome.note = f"{outcome.note} {latest.last_gap}".strip()
            return True
        needed = unseen.until
    if reading.at < needed:
        return False
    behind = [feed for feed in reading.feeds if feed.until < needed]
    if behind:
        _catch_up(outcome.cluster, needed)
    troubled = sorted(feed.trouble() for feed in behind if feed.problem)
    if troubled and reading.at > max(needed, deadline) + GRACE:
        outcome.status, outcome.findings, outcome.note = Status.INCONCLUSIVE, [], troubled[0]
        return True
    caught_up = not any(feed.updated > reading.at for feed in reading.feeds)
    return not behind and caught_up and not isinstance(unseen, StillWatching)


def _catch_up(cluster: Cluster, until: float) -> None:
    """Later scenarios will need the other kinds too, and one round can prove them all."""
    for mirror in filter(
        None, (cluster.source.management, cluster.source.workloads.get(cluster.key))
    ):
        for feed in mirror.feeds.values():
            if feed.until < until:
                feed.hurry()


def _show_progress(first: Outcome, others: int, deadline: float) -> None:
    who = first.cluster.key + (f" and {others} more" if others else "")
    if isinstance(first.unseen, StillWatching):
        left = clock.span(round(max(first.unseen.until - clock.now(), 1)))
        text = f"watching that {who} stays so, {left} left"
    else:
        left = clock.span(round(max(deadline - clock.now(), 0)))
        text = f"waiting for {who}, {left} left: {' '.join(first.note.split())[:200]}"
    say(f"  ... {text}")
