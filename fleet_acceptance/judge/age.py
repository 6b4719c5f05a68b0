"""Ends the wait early for a problem that is shown to be old, and that nobody has touched since."""

import contextlib
from collections.abc import Container, Iterator, Mapping

from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.diagnosis.causes import Causes, pods_concerned
from fleet_acceptance.diagnosis.links import TABLE
from fleet_acceptance.judge.judging import Deadlines
from fleet_acceptance.judge.waiting import Outcome
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Feed, Reading, Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import controller_parts
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import DEPLOYMENTS
from fleet_acceptance.model.core import AGENT, Lease, Pod, PodController
from fleet_acceptance.model.links import Link


class Patience:
    """The deadlines of one wait."""

    def __init__(self, usual: Deadlines, through: Mapping[str, str], *, has_an_age: bool) -> None:
        # The clusters for which the wait was cut short.
        self.broken_since: dict[str, float] = {}
        self._usual, self._through, self._has_an_age = usual, through, has_an_age
        self._changed_at: dict[str, float] = {}

    def deadline(self, key: str, outcome: Outcome) -> float:
        usual, earliest = self._usual.of(self._through.get(key, key)), self._usual.for_an_old_fault
        now, timeout = outcome.cluster.reading.at, self._usual.timeout
        if not (self._has_an_age and outcome.findings and earliest <= now < usual):
            return usual
        if earliest >= self._changed_at.get(key, 0) + timeout:  # It can only have moved forward.
            self._changed_at[key] = unchanged_since(outcome.cluster, outcome.findings)
        if earliest < self._changed_at[key] + timeout:
            self.broken_since.pop(key, None)
            return usual
        self.broken_since[key] = self._changed_at[key]
        return earliest


def unchanged_since(cluster: Cluster, findings: list[Finding]) -> float:
    """Returns since when these problems have stood untouched, or now if one of them has no date.

    Old timestamps alone prove nothing, since a removed label or a deleted object leaves none.
    """
    reading = Reading(cluster.reading.at, keys=set(cluster.reading.keys))
    whole = Cluster(cluster.source, cluster.expectations, cluster.key, reading, peek=True)
    causes = Causes(whole)
    first = [causes.of(finding) for finding in findings]
    if not all(finding.since for finding in first):
        return reading.at
    for link in [Link.CONTROLLERS] if cluster.key == MANAGEMENT else TABLE:
        causes.check(link)  # A change to whatever a link reads may mend the problem.
    began = max(finding.since or 0 for finding in first) - cluster.source.management.skew
    return max(began, _last_change(whole, findings + first))


def _last_change(cluster: Cluster, findings: list[Finding]) -> float:
    """Returns the last change to what was read of the cluster, or to a controller's pods."""
    reading, pods = cluster.reading, []
    named = {item for finding in findings for item in (*finding.about, *finding.inside)}
    with contextlib.suppress(Unseen, NotApplicable):
        for product in DEPLOYMENTS:
            pods += controller_parts.pods(cluster, controller_parts.parts(cluster, product))
        named.update(pod for finding in findings for pod in pods_concerned(cluster, finding))
    looping = {pod.namespace for pod in (*named, *pods) if isinstance(pod, Pod) and pod.loops}
    skew = cluster.source.management.skew
    times = [at - skew for pod in pods for at in _times(pod, looping) if at]
    for feed, key in reading.keys:
        if (feed.first_read is None or feed.problem) and not feed.kind.optional:
            return reading.at
        skew = _skew(cluster, feed)
        for item in feed.lookup(key, reading.at):
            if _matters(item, named):
                times += [at - skew for at in _times(item, looping) if at]
        for change in feed.changes(key, 0):
            if change.old and not change.new and _matters(change.old, named):
                times.append(change.at)
    return max(times, default=0)


def _matters(item: Resource, named: Container[object]) -> bool:
    """Other people's pods come and go all day."""
    return not isinstance(item, Pod) or item in named or item.labels.get("app") == AGENT


def _skew(cluster: Cluster, feed: Feed) -> float:
    workload = cluster.source.workloads.get(cluster.key)
    if workload and workload.feeds.get(feed.kind) is feed:
        return workload.skew
    return cluster.source.management.skew


def _times(item: Resource, looping: Container[str]) -> Iterator[float | None]:
    """Yields when an object changed. What flaps along with a crash loop is no change."""
    flaps = item.namespace in looping
    yield item.created
    yield item.deleted_at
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
