"""Gathers what the cluster said about a finding, in the same way for every link.

It hears the finding's objects, their pods, those pods' nodes and the controller in charge. A line
counts only if it is about them and has not been got over since. The best line comes first.
"""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.diagnosis import calls, links, logs, named, surroundings, timeline
from fleet_acceptance.diagnosis.causes import pods_concerned
from fleet_acceptance.diagnosis.quotes import SAYS_NOTHING, Quote, Rank, kind_of
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.log_entries import STALE
from fleet_acceptance.kube.mirror import Unseen, View
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import controller_parts, events
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import RANCHER
from fleet_acceptance.model.core import Deployment, Lease, Node, Pod
from fleet_acceptance.model.fleet import BundleDeployment
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import RancherCluster

R = TypeVar("R", bound=Resource)
MAX_OBJECTS, MAX_PODS = 5, 2
_BAD_WHEN_TRUE = re.compile(
    r"Failure|Failed|Stalled|Degraded|Deleting|Pressure|Unavailable|Paused|Remaining"
)
# The reasons of events that keep a pod from running. The kubelet's other warnings are advice.
_STOPS_A_POD = re.compile(r"Fail|Err|NotReady|Evicted")
# A program tries a failed object again and goes on, so that is never why its lease ran out.
_NOT_OF_ONE_OBJECT = re.compile(r"^(?!.*(Reconciler error|error syncing '|reconciling object))")
_AGENTS_OWN_WORK = (Link.AGENT_REGISTERED, Link.CHECKED_IN, Link.APPLIED, Link.ADD_ONS)
# A pod in one of these states has not run yet, and only its events say why.
_NOT_STARTED = re.compile(r"ContainerCreating$|in ImagePullBackOff")


def gather(cluster: Cluster, finding: Finding) -> list[Quote]:
    """Returns the evidence, best first, without what the finding's own words say already."""
    found: list[Quote] = []
    for listen in (_on_workload, _named_by_fleet):
        with contextlib.suppress(Unseen, NotApplicable):
            found.extend(replace(quote, on_workload=True) for quote in listen(cluster, finding))
    with contextlib.suppress(Unseen, NotApplicable):
        for quote in _on_management(cluster, finding):
            found.append(_with_the_usual_name(cluster, quote))
    distinct: list[Quote] = []
    for quote in sorted(found, key=lambda quote: (quote.rank, -quote.at)):
        said = " ".join([finding.text, finding.because, *(other.text for other in distinct)])
        is_repeat = any(kind_of(quote.text) == kind_of(other.text) for other in distinct)
        if not (is_repeat or quote.text in said or SAYS_NOTHING.search(quote.text)):
            distinct.append(quote)
    reasons = [quote for quote in found if quote.rank <= Rank.SUMMARY]
    if not all(SAYS_NOTHING.search(quote.text) for quote in reasons):
        best = _with_a_warning_second([quote for quote in distinct if quote.rank < Rank.EVERYDAY])
        on_the_way = calls.on_the_way(cluster, best[0]) if best else []
        return list(dict.fromkeys([*best[:1], *on_the_way, *best[1:]]))
    if not finding.because:
        with contextlib.suppress(Unseen, NotApplicable):
            distinct += _silence_of_controller(cluster, finding)
    return distinct


def _with_the_usual_name(cluster: Cluster, quote: Quote) -> Quote:
    """Rancher gives a cluster a name of its own, which would read like a second cluster."""
    for name in sorted(_names_of(cluster)):
        if name in quote.text and cluster.key.rpartition("/")[2] not in name:
            return replace(quote, source=f"{quote.source}; {name} is {cluster.key}")
    return quote


def _with_a_warning_second(quotes: list[Quote]) -> list[Quote]:
    """Many programs log the reason as a warning, and then fail with words that give none."""
    warnings = [quote for quote in quotes if quote.rank is Rank.WARNING]
    reasons = [quote for quote in quotes if quote.explains]
    logged = [quote for quote in reasons[1:] if quote.rank is Rank.POD_ERROR]
    return list(dict.fromkeys([*reasons[:1], *logged, *warnings[:1], *reasons]))


def _on_workload(cluster: Cluster, finding: Finding) -> Iterator[Quote]:
    if not finding.inside:
        return
    view, pods = cluster.workload, pods_concerned(cluster, finding)[:MAX_PODS]
    for pod in pods:
        yield from _of_pod(view, pod, finding)
    others = [item for item in finding.inside if not isinstance(item, type | Pod)]
    for item in others[:MAX_OBJECTS]:
        yield from _of_object(view, item, finding.since)
        for pod in surroundings.cloud_controllers_awaited(view, item):
            yield from logs.errors(view, pod, view.now - STALE, logs.mention_of({item.name}))
    for node in filter(None, (view.get(Node, pod.node) for pod in pods if pod.node)):
        for quote in _of_object(view, node, finding.since):
            # A node that only waits for its network is a result, and explains nothing.
            if quote.rank is not Rank.SUMMARY or node.is_down:
                yield replace(quote, rank=max(quote.rank, Rank.SURROUNDINGS))
    yield from surroundings.of(view, pods)
    for pod in surroundings.failing_system_pods(view, pods, others):
        state = f"{pod.name} is not running either: {pod.trouble}"
        yield Quote(Rank.SURROUNDINGS, state, f"pod {pod}")
        errors = (quote for quote in logs.errors(view, pod, 0) if quote.explains)
        # With no time, the error stays below the pod that it comes from.
        yield from (replace(error, rank=Rank.SURROUNDINGS, at=0) for error in islice(errors, 1))


def _named_by_fleet(cluster: Cluster, finding: Finding) -> Iterator[Quote]:
    for deployment in finding.about:
        if isinstance(deployment, BundleDeployment) and deployment.complaint:
            view = cluster.workload
            for pod in named.failed_pods(view, deployment)[:1]:
                yield from logs.errors(view, pod, 0)
                yield from _warnings(view, pod, finding.since)
            for item in named.objects(deployment)[:MAX_OBJECTS]:
                yield from _warnings(view, item, None)


def _on_management(cluster: Cluster, finding: Finding) -> Iterator[Quote]:
    view = cluster.management
    objects = [item for item in finding.about if isinstance(item, Resource)][:MAX_OBJECTS]
    for item in objects:
        yield from _of_object(view, item, finding.since)
    deployments = [item for item in objects if isinstance(item, Deployment)]
    pods = controller_parts.pods(cluster, deployments)
    for pod in pods:
        yield from _of_pod(view, pod, finding)
    yield from surroundings.of(view, pods)
    if finding.controller:
        yield from _of_controller(cluster, finding, finding.controller, objects)
    # Rancher looks after its own records, whoever else should have acted on them.
    if finding.controller != RANCHER and any(isinstance(item, RancherCluster) for item in objects):
        for quote in _of_controller(cluster, finding, RANCHER, objects):
            yield replace(quote, rank=max(quote.rank, Rank.EVENT))


def _of_controller(
    cluster: Cluster, finding: Finding, product: str, objects: list[Resource]
) -> list[Quote]:
    """Returns what it logs of these objects, or else that it cannot read any objects."""
    mention = logs.mention_of({item.name for item in objects} | _names_of(cluster))
    view = cluster.management
    since = max(finding.since or 0, _last_progress(cluster, finding))
    in_charge = controller_parts.in_charge(cluster, product, objects)
    pods = controller_parts.pods(cluster, in_charge)
    for pattern in (mention, logs.CANNOT_READ):
        if found := [quote for pod in pods for quote in logs.errors(view, pod, since, pattern)]:
            is_old = all(0 < quote.at < view.now - STALE for quote in found)
            best = Rank.EVERYDAY if is_old else Rank.CONTROLLER_ERROR
            return [replace(quote, rank=max(quote.rank, best)) for quote in found]
    return []


def _silence_of_controller(cluster: Cluster, finding: Finding) -> list[Quote]:
    """Returns whose job it is, for a finding that nothing else explains."""
    in_charge = controller_parts.in_charge(cluster, finding.controller, finding.about)
    if not in_charge or finding.link in _AGENTS_OWN_WORK or pods_concerned(cluster, finding):
        return []
    deployment = in_charge[-1]  # Fleet's main controller comes first, and then its specialists.
    pods = {(pod.namespace, pod.name) for pod in controller_parts.pods(cluster, [deployment])}
    was_read = any(key[:2] in pods for key in list(cluster.management.mirror.logs_read))
    said = "it has logged no recent error about it" if was_read else "its log could not be read"
    command = ("logs", "-n", deployment.namespace, f"deployment/{deployment.name}")
    text = f"this is the job of {finding.controller}, and {said}"
    return [Quote(Rank.SILENCE, text, deployment.title, (*command, "--all-containers"))]


def _names_of(cluster: Cluster) -> set[str]:
    """Returns the cluster's names in Cluster API, Rancher and Fleet."""
    if cluster.key == MANAGEMENT:
        return set()
    names = {cluster.key.rpartition("/")[2]}
    with contextlib.suppress(Unseen, NotApplicable):
        names.update(item.name for item in (*cluster.rancher_clusters, *cluster.registrations))
    return names


def _last_progress(cluster: Cluster, finding: Finding) -> float:
    """Returns the last time at which the finding's objects were made, or a needed link reached."""
    times = [item.created for item in finding.about if isinstance(item, Resource)]
    with contextlib.suppress(Unseen, NotApplicable):
        if finding.link in links.TABLE and cluster.key != MANAGEMENT:
            needs = links.TABLE[finding.link].needs(cluster)
            times += [timeline.reached_at(cluster, link) for link in needs]
    return max(filter(None, times), default=0)


def _of_pod(view: View, pod: Pod, finding: Finding) -> Iterator[Quote]:
    # A pod that fails says why in its last words, however old they are.
    failing, since = pod.is_failing(view.now), finding.since
    floor = since or (0 if failing else view.now - STALE)
    peers = [peer for peer in _healthy_peers(view, pod) if peer.owners.keys() & pod.owners.keys()]
    everyday = {kind_of(quote.text) for peer in peers[:1] for quote in logs.errors(view, peer, 0)}
    is_of_lease = any(isinstance(item, Lease) for item in (*finding.about, *finding.inside))
    for quote in logs.errors(view, pod, floor, _NOT_OF_ONE_OBJECT if is_of_lease else None):
        yield replace(quote, rank=Rank.EVERYDAY) if kind_of(quote.text) in everyday else quote
    if failing:
        command = ("describe", "pod", "-n", pod.namespace, pod.name)
        rank = Rank.SUMMARY if _NOT_STARTED.search(pod.trouble) else Rank.POD_STATE
        yield Quote(rank, f"{pod}: {pod.trouble}", "status of that pod", command)
    yield from _warnings(view, pod, pod.started if pod.ready else since)
    for name in pod.awaited_claims:
        claim = {"kind": "PersistentVolumeClaim", "namespace": pod.namespace, "name": name}
        for quote in _warnings(view, events.Unread(claim), None):
            yield replace(quote, rank=Rank.POD_ERROR)


def command_to_show(item: Resource) -> tuple[str, ...]:
    """Returns the arguments with which kubectl prints the object."""
    namespace = ("-n", item.namespace) if item.namespace else ()
    return "get", item.resource_name(), *namespace, item.name, "-o", "yaml"


def _of_object(view: View, item: Resource, since: float | None) -> Iterator[Quote]:
    command = command_to_show(item)
    for condition in item.status.get("conditions") or []:
        name, status = condition.get("type", ""), condition.get("status")
        is_bad = status == "True" if _BAD_WHEN_TRUE.search(name) else status != "True"
        if is_bad and (text := item.message_of(name)):
            rank = Rank.SUMMARY if name in ("Ready", "Available") else Rank.CONDITION
            changed = item.changed_at(name)
            when = f", since {clock.stamp(changed)}" if changed else ""
            yield Quote(rank, text, f"condition {name} of {item.title}{when}", command)
    if item.deleting and item.finalizers:
        text = f"it is being deleted, and is held by the finalizer {', '.join(item.finalizers)}"
        yield Quote(Rank.CONDITION, text, item.title, command)
    yield from _warnings(view, item, since)


def _warnings(view: View, item: Resource, since: float | None) -> Iterator[Quote]:
    """Yields the latest warning event for each reason, newest first."""
    peers = _healthy_peers(view, item)[:MAX_OBJECTS]
    everyday = {
        event.get("reason") for peer in peers for event in events.warnings(view.mirror, peer)
    }
    latest = {
        event.get("reason"): event
        for event in events.warnings(view.mirror, item)
        if not SAYS_NOTHING.search(event.get("message", ""))
    }
    for reason, event in reversed(latest.items()):
        at = clock.parse(events.time_of(event)) or view.now
        if at < (since or 0) or (isinstance(item, Node) and at < view.now - STALE):
            continue
        kind, name = (event["involvedObject"].get(key, "") for key in ("kind", "name"))
        namespace = ("-n", item.namespace) if item.namespace else ()
        yield Quote(
            Rank.EVERYDAY if reason in everyday or _did_no_harm(item, event) else Rank.EVENT,
            redaction.scrub(event.get("message", "")),
            f"event {reason} of {kind} {name}",
            ("describe", kind.lower(), *namespace, name),
        )


def _did_no_harm(item: Resource, event: Json) -> bool:
    """Whether a warning does not stop its pod, or a node gave it only once, as at its start."""
    if isinstance(item, Pod) and (reason := event.get("reason", "")) != "Unhealthy":
        return item.started is not None or not _STOPS_A_POD.search(reason)
    return isinstance(item, Node) and event.get("count") == 1


def _healthy_peers(view: View, item: R) -> list[R]:
    """Returns the other Ready pods of its namespace, or the other Ready nodes."""
    if not isinstance(item, Pod | Node) or type(item) not in view.mirror.feeds:
        return []
    others: list[R] = view.within(type(item), item.namespace)
    return sorted((peer for peer in others if peer is not item and _is_well(view, peer)), key=str)


def _is_well(view: View, item: Resource) -> bool:
    return not item.is_failing(view.now) if isinstance(item, Pod) else item.is_true("Ready")
