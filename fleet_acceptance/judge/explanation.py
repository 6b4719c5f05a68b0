"""Turns findings into a colleague's note and its attachments."""

import contextlib
import shlex
import threading
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fleet_acceptance.checks import clues, pod_needs, roots, shared_errors
from fleet_acceptance.checks.clues import Clue
from fleet_acceptance.checks.findings import Cause, Concerned, Finding
from fleet_acceptance.files import documents, redaction
from fleet_acceptance.judge import timeline
from fleet_acceptance.judge.causes import Failure, Fault, fault_of
from fleet_acceptance.kube.mirror import Mirror, Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import controller_parts, events
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import Pod
from fleet_acceptance.report.steps import Attachment
from fleet_acceptance.report.timeline import within_a_message
from fleet_acceptance.report.verdict import Stage

MAX_FINDINGS = MAX_OBJECTS = 20
MAX_FURTHER_CAUSES = 2
# Logs and events cost requests, and the fifty-first of a kind teaches nothing new.
MAX_EXPLAINED = 50
_TELLING_LENGTH = 40


class _Detail(NamedTuple):
    lines: list[str]
    attachments: tuple[Attachment, ...]
    errors: tuple[str, ...]
    last_quote: str = ""


class Explainer:
    """Remembers each fault, since many scenarios meet the same one."""

    def __init__(self) -> None:
        self._details: dict[Fault, _Detail] = {}
        self._timelines: dict[tuple[str, Fault], list[Stage]] = {}
        self._explained: dict[Cause, set[Fault]] = defaultdict(set)
        self._counting = threading.Lock()

    def explain(
        self, cluster: Cluster, findings: list[Finding], *, blocked: bool
    ) -> tuple[Failure, tuple[Attachment, ...]]:
        traced = [(each, roots.root_of(cluster, each)) for each in findings[:MAX_FINDINGS]]
        # A finding that follows from nothing must not hide behind one that does.
        finding, root = min(traced, key=lambda each: each[0] is not each[1])
        fault, is_the_root = fault_of(root), finding is root
        said = [each.lead + each.text for each in findings[:MAX_FINDINGS]]
        faults = [": ".join(each) for each in (fault, *(fault_of(e) for _, e in traced))]
        if len(findings) > MAX_FINDINGS:
            said.append(f"And {len(findings) - MAX_FINDINGS} more.")
            faults.append(said[-1])
        details, attachments, errors, last_quote = self._detail(cluster, root)
        others = {fault_of(e): e for each, e in traced if each is e and fault_of(e) != fault}
        for other in list(others.values())[:MAX_FURTHER_CAUSES]:
            if said_of_it := self._detail(cluster, other).lines:
                headline = other.text.partition("\n")[0].rstrip(":.")
                details = [*details, f'As for "{headline}":', *said_of_it]
        if (cluster.key, fault) not in self._timelines:
            self._timelines[cluster.key, fault] = timeline.of(cluster)
        stages = self._timelines[cluster.key, fault]
        opening = said if is_the_root else [root.text, f"In consequence: {said[0]}"]
        failure = Failure(
            redaction.printable("\n".join(said)),
            redaction.printable("\n".join([*opening, *within_a_message(stages), *details])),
            fault,
            is_the_root,
            blocked,
            tuple(dict.fromkeys(map(redaction.printable, faults))),
            errors=tuple(map(redaction.printable, errors)),
            flaws=tuple(map(redaction.printable, root.flaws)),
            held_by=root.held_by,
            also=tuple(others)[:MAX_FURTHER_CAUSES],
            depth=next(
                (n for n, each in enumerate(stages) if each.note == root.cause), len(stages)
            ),
            gist=redaction.printable(_on_one_line(root.text)),
            quote=redaction.printable(_on_one_line(last_quote)),
        )
        return failure, attachments

    def _detail(self, cluster: Cluster, root: Finding) -> _Detail:
        fault = fault_of(root)
        if fault not in self._details:
            with self._counting:
                explained = self._explained[root.cause]
                if len(explained) >= MAX_EXPLAINED and fault not in explained:
                    return _Detail(_look(cluster, root, []), (), shared_errors.of(root, []))
                explained.add(fault)
            found = clues.gather(cluster, root)
            lines = [f"  {e.source}: {' '.join(e.quote.split())}" for e in _said_once(found)]
            evidence = ["Evidence:", *lines] if lines else _no_evidence(cluster, root)
            self._details[fault] = _Detail(
                [*evidence, *_look(cluster, root, found)],
                tuple(_attachments(cluster, root)),
                shared_errors.of(root, found),
                next((each.quote for each in reversed(found) if not each.is_background), ""),
            )
        return self._details[fault]


def _said_once(found: list[Clue]) -> Iterator[Clue]:
    """A condition or an event often repeats another, with words of its own before it."""
    said = ""
    for clue in found:
        rest = clue.quote.partition(": ")[2]
        repeats = (rest if len(rest) >= _TELLING_LENGTH else clue.quote) in said
        if clue.command[:1] == ("logs",) or not repeats:
            yield clue
        said += f"{clue.quote}\n"


def _on_one_line(text: str) -> str:
    return " ".join(text.replace(":\n  ", ": ").replace("\n  ", "; ").split())


def _no_evidence(cluster: Cluster, root: Finding) -> list[str]:
    """Only where the text itself leaves the reason open."""
    if root.cause not in _SYMPTOMS:
        return []
    installed = bool(controller_parts.parts(cluster, root.controller))
    ruled_out = f" {root.controller} was not seen to be down." * installed
    return [f"No condition, event or logged error about it was found.{ruled_out}"]


_SYMPTOMS = {
    Cause.NOT_REGISTERED,
    Cause.RANCHER_PENDING,
    Cause.DISCONNECTED,
    Cause.NO_AGENT,
    Cause.AGENT_SILENT,
    Cause.NOT_APPLIED,
    Cause.NOT_HEALED,
    Cause.STUCK,
}


def _look(cluster: Cluster, root: Finding, found: list[Clue]) -> list[str]:
    if leads := [each for each in found if each.command]:
        best = [each for each in leads if each.command[0] == "logs"][-1:] or leads
        inside, words = best[0].on_workload, best[0].command
    elif objects := root.about or root.inside:
        inside, words = not root.about, _get(objects)
    else:
        return []
    return [f"Look{f' (on {cluster.key})' * inside}: {shlex.join(['kubectl', *words])}"]


def _get(objects: tuple[Concerned, ...]) -> tuple[str, ...]:
    first = objects[0]
    if not isinstance(first, Resource) or sum(type(each) is type(first) for each in objects) > 1:
        return "get", first.resource_name(), "-A"
    namespace = ("-n", first.namespace) if first.namespace else ()
    return "get", first.resource_name(), *namespace, first.name, "-o", "yaml"


def _attachments(cluster: Cluster, root: Finding) -> Iterator[Attachment]:
    management = cluster.management.mirror
    placed = [(management, each) for each in root.about]
    pods = controller_parts.pods(cluster, controller_parts.parts(cluster, root.controller))
    logs = {"Controller logs": _logs(management, pods), "Pod logs": []}
    with contextlib.suppress(Unseen, NotApplicable):
        if root.inside:
            pods = pod_needs.pods_concerned(cluster, root)[: clues.MAX_PODS]
            placed += [(cluster.workload.mirror, each) for each in (*root.inside, *pods)]
            logs["Pod logs"] = _logs(cluster.workload.mirror, pods)
    objects = [(m, each) for m, each in dict.fromkeys(placed) if isinstance(each, Resource)]
    texts = {
        "Objects": [
            f"---\n{documents.dump(redaction.for_output(each.raw))}"
            for _, each in objects[:MAX_OBJECTS]
        ],
        "Events": [
            f"{events.time_of(event)} {item.kind} {item.key}: {event.get('reason', '')}: "
            f"{redaction.scrub(event.get('message', ''))}"
            for mirror, item in objects[:MAX_OBJECTS]
            for event in events.of(mirror, item)
        ],
        **logs,
    }
    return (Attachment(name, "\n".join(lines)) for name, lines in texts.items() if lines)


def _logs(mirror: Mirror, pods: list[Pod]) -> list[str]:
    return [
        f"{pod.name}: {redaction.scrub(line)}"
        for pod in pods
        for container in pod.spec["containers"]
        for line in mirror.log(pod.namespace, pod.name, container["name"])
    ]
