"""Waits for a check to pass on many clusters at once, and decides when it never will."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from fleet_acceptance.checks.findings import Check, Finding
from fleet_acceptance.checks.steadiness import StillWatching
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Feed, NotKept, Reading, Source, Unseen
from fleet_acceptance.kube.stream import LONG_WATCH
from fleet_acceptance.model.cluster import Cluster, Deleted, NotApplicable
from fleet_acceptance.report.progress import say
from fleet_acceptance.report.verdict import Status

# How long past a deadline a troubled connection may take to recover.
GRACE = 5.0
# A check is asked again this often even if nothing has changed, and less often of many clusters.
_TICK, _TICK_PER_CLUSTER = 0.5, 0.01
_PAUSE = 0.01
# How old a copy that is read in turns may get while a check fails on it.
_FRESH_FOR = 2.0
_MAX_LAST_LOOKS = 3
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
    except NotKept as reason:
        return Outcome(cluster, Status.NOT_APPLICABLE, note=str(reason))
    except Unseen as unseen:
        return Outcome(cluster, Status.INCONCLUSIVE, note=str(unseen), unseen=unseen)
    if findings:
        return Outcome(cluster, Status.FAILED, findings, findings[0].text)
    for feed in cluster.reading.feeds:
        if _is_stale(feed, cluster):
            return Outcome(cluster, Status.INCONCLUSIVE, note=feed.trouble())
    return Outcome(cluster, Status.PASSED, note="; ".join(dict.fromkeys(cluster.seen)))


def _is_stale(feed: Feed, cluster: Cluster) -> bool:
    """Whether the feed may be too far behind its cluster for a check to pass on it."""
    if not feed.problem:
        return feed.is_behind
    # A run writes its evidence right after the last look.
    missed_last_look = feed.is_behind or (cluster.source.frozen and cluster.expectations.waits)
    return missed_last_look or cluster.reading.at - feed.until > LONG_WATCH + GRACE


def refresh(source: Source, hold: float = 0) -> float:
    """Brings every feed that has been read up to now. Nothing passes on one that stays behind.

    With `hold`, it waits until each cluster has been watched for that long. A cluster is read no
    sooner than one round before the last, so that it is still fresh at the end.
    Returns the moment that all feeds were asked to reach.
    """
    now = source.now()
    mirrors = (source.management, *source.workloads.values())
    read = [[feed for feed in mirror.feeds.values() if feed.first_read] for mirror in mirrors]
    ends = [max([now, *(feed.since + hold for feed in own)]) for own in read]
    ends[0] = last = max(ends)
    if last > now + _FIRST_PROGRESS:
        say(f"  ... watching that all stays so, {clock.span(round(last - now))} left")
    first = max(now, last - source.round_time())
    for own, end in zip(read, ends, strict=True):
        for feed in own:
            feed.required = max(end, first)
            feed.hurry(feed.required)
    feeds = [feed for own in read for feed in own]
    for feed in feeds:
        while feed.is_behind and not feed.problem:
            time.sleep(_PAUSE)
    # A feed that has only just failed gets time for another try.
    give_up = clock.now() + GRACE
    for feed in feeds:
        while feed.is_behind and feed.troubled_since > now and clock.now() < give_up:
            time.sleep(_PAUSE)
    return first


def last_look(source: Source, look: Callable[[], None], hold: float) -> None:
    """Calls `look` on fresh feeds, and again if it waited so long that they have aged."""
    for _ in range(_MAX_LAST_LOOKS):
        started = refresh(source, hold)
        refreshed, cpu = clock.now(), time.process_time()
        look()
        waited = clock.now() - refreshed - (time.process_time() - cpu)
        if waited < refreshed - started + _FRESH_FOR:
            return


def settle(
    source: Source,
    clusters: Mapping[str, ClusterAt],
    check: Check,
    deadline: Callable[[str, Outcome], float],
    while_failing: Callable[[str], None] = lambda key: None,
    begin_round: Callable[[list[str]], None] = lambda keys: None,
) -> dict[str, Outcome]:
    """Returns the outcome of `check` for each cluster, once it passes or its deadline is over."""
    outcomes: dict[str, Outcome] = {}
    feeds_read: dict[str, set[Feed]] = defaultdict(set)
    waiting = list(clusters)
    next_progress = clock.now() + _FIRST_PROGRESS
    while True:
        began, tick = time.thread_time(), _TICK + _TICK_PER_CLUSTER * len(waiting)
        now = source.now()
        due = [key for key in waiting if key not in outcomes or _is_due(outcomes[key], now, tick)]
        begin_round(due)
        decided = set()
        for key in due:
            proved = {feed: feed.until for feed in feeds_read[key]}
            previous = outcomes.get(key)
            outcome = outcomes[key] = evaluate(clusters[key](Reading(source.now())), check)
            if outcome.findings:
                while_failing(key)
            if source.frozen or _is_decided(outcome, deadline(key, outcome), previous, proved):
                decided.add(key)
            else:
                feeds_read[key] |= outcome.cluster.reading.feeds
        if not (waiting := [key for key in waiting if key not in decided]):
            return outcomes
        if clock.now() > next_progress:
            first = outcomes[waiting[0]]
            _show_progress(first, len(waiting) - 1, deadline(waiting[0], first))
            next_progress = clock.now() + _PROGRESS_INTERVAL
        # The threads that read need the interpreter too.
        time.sleep(min(max(_PAUSE, 20 * (time.thread_time() - began)), _TICK))


def _is_due(outcome: Outcome, now: float, tick: float) -> bool:
    """Whether the check could now give another answer than this outcome."""
    reading = outcome.cluster.reading
    if not outcome.status.is_bad or reading.next_change():
        return True
    if isinstance(outcome.unseen, StillWatching) and reading.at < outcome.unseen.until:
        return now >= outcome.unseen.until
    if now - reading.at > tick:
        return True
    return reading.heard_since() and not any(feed.awaited for feed in reading.feeds)


def _is_decided(
    outcome: Outcome, deadline: float, previous: Outcome | None, proved: Mapping[Feed, float]
) -> bool:
    """Whether the outcome is final. Nothing fails, or stays so, on a feed that may be behind.

    Proof that came while the check ran may cover a change that the check did not see. The next
    look does see it. `proved` says how far the feeds were proved before this look began.
    """
    unseen, reading = outcome.unseen, outcome.cluster.reading
    if not outcome.status.is_bad:
        return (previous is not None and previous.status is outcome.status) or not any(
            feed.updated > reading.at and feed.changes(key, reading.at)
            for feed, key in reading.keys
        )
    if any(finding.final for finding in outcome.findings) or (unseen and unseen.lasting):
        return True
    needed = deadline
    if isinstance(unseen, StillWatching):
        if unseen.until > deadline + outcome.cluster.expectations.hold + GRACE:
            latest = max(reading.feeds, key=lambda feed: feed.since)
            outcome.note = f"{outcome.note} {latest.last_gap}".strip()
            return True
        needed = unseen.until
    elif reading.at < needed:
        for feed in reading.feeds:
            if feed.turns and feed.updated < clock.now() - _FRESH_FOR:
                feed.hurry()
    if reading.at < needed:
        return False
    behind = [feed for feed in reading.feeds if feed.until < needed]
    if behind:
        _catch_up(outcome.cluster, needed)
    troubled = sorted(feed.trouble() for feed in behind if feed.problem)
    if troubled and reading.at > max(needed, deadline) + GRACE:
        outcome.status, outcome.findings, outcome.note = Status.INCONCLUSIVE, [], troubled[0]
        return True
    if behind or isinstance(unseen, StillWatching):
        return False
    return all(
        feed.updated <= reading.at or proved.get(feed, 0) >= needed for feed in reading.feeds
    )


def _catch_up(cluster: Cluster, until: float) -> None:
    """Asks for all feeds of the cluster up to `until`, since later scenarios need them too."""
    mirrors = filter(None, (cluster.source.management, cluster.source.workloads.get(cluster.key)))
    feeds = [feed for mirror in mirrors for feed in mirror.feeds.values()]
    whole_hold = max(feed.since for feed in feeds) + cluster.expectations.hold
    read = cluster.reading.feeds
    for feed in feeds:
        if feed.until < until:
            feed.hurry(until if feed in read else max(until, whole_hold))


def _show_progress(first: Outcome, others: int, deadline: float) -> None:
    who = first.cluster.key + (f" and {others} more" if others else "")
    if isinstance(first.unseen, StillWatching):
        left = clock.span(round(max(first.unseen.until - clock.now(), 1)))
        text = f"watching that {who} stays so, {left} left"
    else:
        left = clock.span(round(max(deadline - clock.now(), 0)))
        text = f"waiting for {who}, {left} left: {' '.join(first.note.split())[:200]}"
    say(f"  ... {text}")
