"""Quotes what Kubernetes offers on something that does not work, each with its source."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from fleet_acceptance.checks import calls, pod_needs
from fleet_acceptance.checks.findings import Finding, count
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock, log_entries
from fleet_acceptance.kube.mirror import Mirror, Unseen, View
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import chain, controller_parts, events
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAAPF, FLEET
from fleet_acceptance.model.core import AGENT, Deployment, Node, Pod

MAX_OBJECTS, MAX_PODS, MAX_LOG_LINES = 5, 2, 3
_BAD_WHEN_TRUE = re.compile(
    r"Failure|Failed|Stalled|Degraded|Deleting|Pressure|Unavailable|Paused|Remaining"
)
# Two writers met, and the loser tries again.
_PASSING = re.compile(r"the object has been modified")
# Fleet's sum of what is not ready, which says nothing of why.
_MERE_COUNT = re.compile(r"(\w+\(\d+\) \[\w+ [^\]:]+(: )?\](; )?)+")
_BARE = re.compile(r"Error: \w+")
# An error this much older than another, or than the present, may be about something else.
_STALE = 3600
_FIRST_CHECK_IN = 15
_CANNOT_READ = re.compile(
    r"(failed to|cannot) (list|watch)|watch list error|no matches for kind|failed to get API", re.I
)
# A watch that fails is tried again sooner than this.
_LATELY = 180
_VARYING = re.compile(r"[\w-]*\d[\w-]*")


@dataclass(frozen=True)
class Clue:
    source: str
    quote: str
    # The kubectl arguments that show more.
    command: tuple[str, ...] = ()
    on_workload: bool = False
    # A status, a node's events or another pod's log also tell of troubles beside the finding's.
    is_background: bool = False


def gather(cluster: Cluster, finding: Finding) -> list[Clue]:
    """What the finding's own text says already is left out, as is what may not be read."""
    found: list[Clue] = []
    for side in (_on_management, _on_workload):
        with contextlib.suppress(Unseen):
            found.extend(
                replace(e, on_workload=side is _on_workload) for e in side(cluster, finding)
            )
    distinct = {clue.quote: clue for clue in reversed(found) if clue.quote not in finding.text}
    return [clue for clue in found if distinct.get(clue.quote) is clue]


def _on_management(cluster: Cluster, finding: Finding) -> Iterator[Clue]:
    mirror = cluster.management.mirror
    objects = [each for each in finding.about if isinstance(each, Resource)][:MAX_OBJECTS]
    for item in objects:
        yield from _said_of(mirror, item, finding)
    for pod in controller_parts.pods(cluster, (e for e in objects if isinstance(e, Deployment))):
        yield from _of_pod(mirror, pod, finding)
        now = cluster.management.now
        since = finding.since or (None if pod.is_failing(now) else now - _STALE)
        yield from _heard_from(cluster.management, pod, since)
    if finding.controller and not any(isinstance(each, Pod) for each in finding.inside):
        yield from _by_its_controller(cluster, finding, objects)


def _by_its_controller(cluster: Cluster, finding: Finding, objects: list[Resource]) -> list[Clue]:
    """What it logs of these objects, or else that it cannot read, which holds for all of them."""
    names = {each.name for each in objects} | _names_of(cluster)
    mention = re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, sorted(names)))})(?![\w-])")
    since = finding.since or max((each.created or 0 for each in objects), default=0)
    since = max(since, (_settled if finding.controller in (FLEET, CAAPF) else _connected)(cluster))
    view = cluster.management
    pods = controller_parts.pods(cluster, controller_parts.parts(cluster, finding.controller))
    own = [clue for pod in pods for clue in _heard_from(view, pod, since, mention)]
    lately = max(since, view.now - _LATELY)
    return own or [clue for pod in pods for clue in _heard_from(view, pod, lately, _CANNOT_READ)]


def _names_of(cluster: Cluster) -> set[str]:
    """Each product has its own."""
    if cluster.key == MANAGEMENT:
        return set()
    names = {cluster.key.rpartition("/")[2]}
    with contextlib.suppress(Unseen, NotApplicable):
        names.update(each.name for each in (*cluster.rancher_clusters, *cluster.registrations))
    return names


def _on_workload(cluster: Cluster, finding: Finding) -> Iterator[Clue]:
    if not finding.inside:
        return
    mirror = cluster.workload.mirror
    others = [e for e in finding.inside if isinstance(e, Resource) and not isinstance(e, Pod)]
    for item in others[:MAX_OBJECTS]:
        yield from _said_of(mirror, item, finding)
    for pod in pod_needs.pods_concerned(cluster, finding)[:MAX_PODS]:
        yield from _of_pod(mirror, pod, finding)
        for obstacle in pod_needs.what_bars(cluster, pod):
            yield Clue(f"Pod {pod}", obstacle, is_background=True)
        node = cluster.workload.get(Node, pod.spec.get("nodeName", ""))
        if node and not pod.is_true("Ready"):
            yield from _conditions(node)
        if node:  # A node warns of much, so only what it still warns of is quoted.
            lately = cluster.workload.now - _STALE
            said = _warnings(mirror, node, max(finding.since or 0, lately))
            yield from (replace(each, is_background=True) for each in said)
        is_agent = pod.labels.get("app") == AGENT
        since = max(finding.since or 0, _settled(cluster) if is_agent else 0)
        yield from (logged := list(_heard_from(cluster.workload, pod, since)))
        for carrier in calls.carriers(cluster, pod, "\n".join(each.quote for each in logged)):
            last = list(_logged(cluster.workload, carrier, cluster.workload.now - _STALE))[-1:]
            yield from (replace(each, command=(), is_background=True) for each in last)


def _heard_from(
    view: View, pod: Pod, since: float | None, mention: re.Pattern[str] | None = None
) -> Iterator[Clue]:
    yield from (logged := list(_logged(view, pod, since, mention)))
    if any(calls.UNANSWERED.search(each.quote) for each in logged):
        for policy in calls.limiting_policies(view, pod)[:MAX_OBJECTS]:
            rules = count(len(policy.rules), "egress rule") if policy.rules else "no egress rule"
            quote = f"its calls are restricted by {policy.title}, which has {rules}"
            yield Clue(f"Pod {pod}", quote, is_background=True)


def _settled(cluster: Cluster) -> float:
    """An import logs errors on its way. Those of one that got through explain nothing later."""
    with contextlib.suppress(Unseen, NotApplicable):
        if cluster.key != MANAGEMENT and (seen := cluster.registration.last_seen):
            registered = chain.reached_at(cluster, chain.Link.AGENT_REGISTERED)
            return min(seen, registered + _FIRST_CHECK_IN) if registered else 0
    return 0


def _connected(cluster: Cluster) -> float:
    """The same for the import into Rancher, of which a check-in says nothing."""
    with contextlib.suppress(Unseen, NotApplicable):
        if cluster.key != MANAGEMENT:
            done = (each for each in cluster.rancher_clusters if each.is_true("Connected"))
            return min((each.changed_at("Connected") or 0 for each in done), default=0)
    return 0


def _of_pod(mirror: Mirror, pod: Pod, finding: Finding) -> Iterator[Clue]:
    if pod.loops if pod.ready else pod.containers or pod.condition("PodScheduled"):
        yield Clue(f"Pod {pod}", pod.trouble, ("describe", "pod", "-n", pod.namespace, pod.name))
    yield from _warnings(mirror, pod, pod.started if pod.is_true("Ready") else finding.since)


def _said_of(mirror: Mirror, item: Resource, finding: Finding) -> Iterator[Clue]:
    yield from _conditions(item)
    yield from _warnings(mirror, item, finding.since)


def _conditions(item: Resource) -> Iterator[Clue]:
    for condition in item.status.get("conditions") or []:
        name, status = condition.get("type", ""), condition.get("status")
        bad = status == "True" if _BAD_WHEN_TRUE.search(name) else status != "True"
        if bad and (quote := item.message_of(name)) and not _MERE_COUNT.fullmatch(quote):
            yield Clue(f"{item.title}, condition {name}={status}", quote, is_background=True)


def _warnings(mirror: Mirror, item: Resource, since: float | None) -> Iterator[Clue]:
    """The kubelet follows an error with its bare name, under the same reason."""
    said = [e for e in events.warnings(mirror, item) if not _BARE.fullmatch(e.get("message", ""))]
    for reason, event in list({each.get("reason"): each for each in said}.items())[-2:]:
        if (clock.parse(events.time_of(event)) or 0) >= (since or 0):
            quote = redaction.scrub(event.get("message", ""))
            kind, name = (event["involvedObject"].get(each, "") for each in ("kind", "name"))
            if kind == item.kind:
                yield Clue(f"{item.title}, event {reason}", quote)
            else:
                command = ("describe", kind.lower(), "-n", item.namespace, name)
                yield Clue(f"{kind} {item.namespace}/{name}, event {reason}", quote, command)


def _logged(
    view: View, pod: Pod, since: float | None, mention: re.Pattern[str] | None = None
) -> Iterator[Clue]:
    failing = [each["name"] for each in pod.containers if each.get("restartCount")]
    for container in dict.fromkeys([*failing, *(e["name"] for e in pod.spec["containers"])]):
        lines = view.mirror.log(pod.namespace, pod.name, container)
        entries = [
            log_entries.read(line, pod.created or 0)
            for line in lines
            if not _PASSING.search(line) and (mention is None or mention.search(line))
        ]
        recent = [e for e in entries if e.at is None or e.at >= int(since or 0)]
        newest = max((each.at or 0 for each in recent), default=0)
        for entry in _latest_errors([e for e in recent if (e.at or newest) > newest - _STALE]):
            when = f" at {clock.stamp(entry.at)}" if entry.at else ""
            if entry.at and view.now - entry.at > _STALE:
                when += f", {clock.span(view.now - entry.at)} ago and not since"
            command = ("logs", "-n", pod.namespace, pod.name, "-c", container)
            yield Clue(f"Log of {pod}{when}", redaction.scrub(entry.text), command)


def _latest_errors(entries: list[log_entries.Entry]) -> list[log_entries.Entry]:
    """Once the last error has come three times, what came before it has been got over."""
    found: dict[str, log_entries.Entry] = {}
    repeats = 0
    for entry in reversed(entries):
        # Each layer that logs an error puts words before it.
        kind = _VARYING.sub("", entry.text)[-60:]
        found.setdefault(kind, entry)
        repeats += kind == next(iter(found))
        if repeats == 3 or len(found) == MAX_LOG_LINES:
            break
    return list(found.values())[::-1]
