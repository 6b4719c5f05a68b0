"""The timeout is for what still converges, so it counts from the last change behind a failure."""

import contextlib
from collections.abc import Container, Iterator, Mapping

from fleet_acceptance import clock
from fleet_acceptance.checks import chain, controllers
from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.checks.steadiness import StillWatching
from fleet_acceptance.judge.judging import Deadlines
from fleet_acceptance.judge.waiting import Outcome
from fleet_acceptance.kube.mirror import Feed, Reading, Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import DEPLOYMENTS
from fleet_acceptance.model.core import AGENT, Lease, Pod, PodController

# After so many, a container's next start is a retry of the same error.
_RESTARTS_OF_A_LOOP = 3


class Patience:
    """The deadlines of one wait."""

    def __init__(self, usual: Deadlines, through: Mapping[str, str], *, has_an_age: bool) -> None:
        # The clusters for which the wait was cut short.
        self.unchanged_since: dict[str, float] = {}
        self._usual, self._through, self._has_an_age = usual, through, has_an_age
        self._changed_at: dict[str, float] = {}

    def deadline(self, key: str, outcome: Outcome) -> float:
        usual, earliest = self._usual.of(self._through.get(key, key)), self._usual.for_an_old_fault
        now, timeout = outcome.cluster.reading.at, self._usual.timeout
        is_broken = outcome.status.is_bad and not isinstance(outcome.unseen, StillWatching)
        if not (self._has_an_age and is_broken and earliest <= now < usual):
            return usual
        if now >= self._changed_at.get(key, 0) + timeout:  # It can only have moved forward.
            self._changed_at[key] = last_change(outcome.cluster, outcome.findings)
        if now < self._changed_at[key] + timeout:
            self.unchanged_since.pop(key, None)
            return usual
        self.unchanged_since[key] = self._changed_at[key]
        return max(earliest, self._changed_at[key] + timeout)


def last_change(cluster: Cluster, findings: list[Finding]) -> float:
    """Over what the check read, each link of the import, and the controllers. By our clock."""
    reading = Reading(cluster.reading.at, keys=set(cluster.reading.keys))
    whole = Cluster(cluster.source, cluster.expectations, cluster.key, reading, peek=True)
    with contextlib.suppress(Unseen, NotApplicable):
        for product in DEPLOYMENTS:
            controllers.parts(whole, product)
        list(controllers.at_work()(whole))
    with contextlib.suppress(Unseen, NotApplicable):
        if cluster.key != MANAGEMENT:
            findings = findings + [e for link in chain.states(whole) for e in link.findings or ()]
    named = {item for each in findings for item in (*each.about, *each.inside)}
    latest = 0.0
    for feed, key in reading.keys:
        if (feed.first_read is None or feed.problem) and not feed.kind.optional:
            return reading.at
        skew = _skew(cluster, feed)
        for item in feed.lookup(key, reading.at):
            if _matters(item, named):
                latest = max(latest, *(each - skew for each in _times(item) if each), 0)
        gone = (e for e in feed.changes(key, 0) if e.old and not e.new and _matters(e.old, named))
        latest = max([latest, *(each.at for each in gone)])
    return latest or reading.at


def _matters(item: Resource, named: Container[object]) -> bool:
    """Other people's pods come and go all day."""
    return not isinstance(item, Pod) or item in named or item.labels.get("app") == AGENT


def _skew(cluster: Cluster, feed: Feed) -> float:
    workload = cluster.source.workloads.get(cluster.key)
    inside = workload and workload.feeds.get(feed.kind) is feed
    return (workload if workload and inside else cluster.source.management).skew


def _times(item: Resource) -> Iterator[float | None]:
    yield item.created
    yield clock.parse(item.metadata.get("deletionTimestamp"))
    if isinstance(item, Lease):  # A renewal is a heartbeat, and a new holder is a restart.
        yield clock.parse(item.spec.get("acquireTime"))
        return
    yield item.edited
    if isinstance(item, Pod) and any(
        each.get("restartCount", 0) >= _RESTARTS_OF_A_LOOP for each in item.containers
    ):
        return
    for condition in item.status.get("conditions") or []:
        if not isinstance(item, PodController):
            yield item.changed_at(condition["type"])
        elif condition["type"] == "Progressing":  # Available flaps with a pod's crash loop.
            yield clock.parse(condition.get("lastUpdateTime"))
