"""The timeout is for what still converges, so it counts from the last change behind a failure."""

import contextlib
from collections.abc import Container, Iterator, Mapping

from fleet_acceptance.checks import chain, controllers, pod_needs
from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.checks.steadiness import StillWatching
from fleet_acceptance.judge.judging import Deadlines
from fleet_acceptance.judge.waiting import Outcome
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Feed, Reading, Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import controller_parts
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import DEPLOYMENTS
from fleet_acceptance.model.core import AGENT, Lease, Pod, PodController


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
    own_pods: list[Pod] = []
    with contextlib.suppress(Unseen, NotApplicable):
        for product in DEPLOYMENTS:
            own_pods += controller_parts.pods(whole, controller_parts.parts(whole, product))
        list(controllers.at_work()(whole))
    with contextlib.suppress(Unseen, NotApplicable):
        if cluster.key != MANAGEMENT:
            findings = findings + [e for link in chain.states(whole) for e in link.findings or ()]
    named = {item for each in findings for item in (*each.about, *each.inside)}
    with contextlib.suppress(Unseen):
        named.update(pod for each in findings for pod in pod_needs.pods_concerned(whole, each))
    looping = {e.namespace for e in (*named, *own_pods) if isinstance(e, Pod) and e.loops}
    times = (at for pod in own_pods for at in _times(pod, looping) if at)
    latest = max((at - cluster.source.management.skew for at in times), default=0.0)
    for feed, key in reading.keys:
        if (feed.first_read is None or feed.problem) and not feed.kind.optional:
            return reading.at
        skew = _skew(cluster, feed)
        for item in feed.lookup(key, reading.at):
            if _matters(item, named):
                latest = max(latest, *(each - skew for each in _times(item, looping) if each), 0)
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


def _times(item: Resource, looping: Container[str]) -> Iterator[float | None]:
    """In a namespace with a crash loop, what flaps along with it is a retry of the same error."""
    flaps = item.namespace in looping
    yield item.created
    yield clock.parse(item.metadata.get("deletionTimestamp"))
    if isinstance(item, Lease):  # A renewal is a heartbeat, and a new holder is a restart.
        yield None if flaps else clock.parse(item.spec.get("acquireTime"))
        return
    yield item.edited
    if isinstance(item, Pod) and item.loops:
        return
    for condition in item.status.get("conditions") or []:
        if isinstance(item, PodController) and condition["type"] == "Progressing":
            yield clock.parse(condition.get("lastUpdateTime"))
        elif not (flaps and isinstance(item, PodController)):
            yield item.changed_at(condition["type"])
