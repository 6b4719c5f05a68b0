"""The objects, events and logs of a finding, in full, for Allure."""

import contextlib

from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.diagnosis.causes import pods_concerned
from fleet_acceptance.diagnosis.evidence import MAX_PODS
from fleet_acceptance.files import documents, redaction
from fleet_acceptance.kube.mirror import Mirror, Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import controller_parts, events
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import Pod
from fleet_acceptance.report.steps import Attachment

MAX_OBJECTS = 20


def of(cluster: Cluster, finding: Finding) -> tuple[Attachment, ...]:
    management = cluster.management.mirror
    placed = [(management, item) for item in finding.about]
    logs = {}
    with contextlib.suppress(Unseen, NotApplicable):
        controller = controller_parts.parts(cluster, finding.controller)
        logs["Controller logs"] = _logs(management, controller_parts.pods(cluster, controller))
        if finding.inside:
            workload, pods = cluster.workload.mirror, pods_concerned(cluster, finding)[:MAX_PODS]
            placed += [(workload, item) for item in (*finding.inside, *pods)]
            logs["Pod logs"] = _logs(workload, pods)
    objects = [
        (mirror, item) for mirror, item in dict.fromkeys(placed) if isinstance(item, Resource)
    ][:MAX_OBJECTS]
    texts = {
        "Objects": [
            f"---\n{documents.dump(redaction.for_output(item.raw))}" for _, item in objects
        ],
        "Events": [
            f"{events.time_of(event)} {item.kind} {item.key}: {event.get('reason', '')}: "
            f"{redaction.scrub(event.get('message', ''))}"
            for mirror, item in objects
            for event in events.of(mirror, item)
        ],
        **logs,
    }
    return tuple(Attachment(name, "\n".join(lines)) for name, lines in texts.items() if lines)


def _logs(mirror: Mirror, pods: list[Pod]) -> list[str]:
    return [
        f"{pod.name}: {redaction.scrub(line)}"
        for pod in pods
        for container in pod.spec["containers"]
        for line in mirror.log(pod.namespace, pod.name, container["name"])
    ]
