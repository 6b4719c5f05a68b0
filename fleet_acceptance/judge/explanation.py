"""Turns findings into a colleague's note and its attachments."""

import contextlib
import shlex

from fleet_acceptance import documents, redaction
from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.kube.mirror import Mirror, Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.core import AGENT, Pod

MAX_FINDINGS = 20
MAX_OBJECTS = 20


def message(cluster: Cluster, findings: list[Finding]) -> str:
    lines = [finding.text for finding in findings[:MAX_FINDINGS]]
    if len(findings) > MAX_FINDINGS:
        lines.append(f"And {len(findings) - MAX_FINDINGS} more.")
    if hint := next((finding.hint for finding in findings if finding.hint), ""):
        lines.append(f"Likely cause: {hint.rstrip('.')}.")
    if findings[0].about:
        where = f" (on {cluster.key})" if findings[0].on_workload else ""
        lines.append(f"Look{where}: {_command(findings[0].about)}")
    return redaction.printable("\n".join(lines))


def attachments(cluster: Cluster, findings: list[Finding]) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    for finding in findings[:MAX_FINDINGS]:
        mirror = cluster.workload.mirror if finding.on_workload else cluster.source.management
        objects = [each for each in finding.about if isinstance(each, Resource)][:MAX_OBJECTS]
        found.setdefault("Objects", []).extend(
            f"---\n{documents.dump(redaction.for_output(o.raw))}" for o in objects
        )
        try:
            found.setdefault("Events", []).extend(_events(mirror, objects))
        except CannotJudge as error:
            found["Events"].append(f"Could not be collected: {error}")
    if cluster.key in cluster.source.workloads:
        with contextlib.suppress(Unseen):
            pods = cluster.workload.find(Pod, "agent")
            found["Agent log"] = [
                line for pod in pods[:3] for line in cluster.workload.log(pod, AGENT)
            ]
    try:
        found["Controller logs"] = _controller_lines(cluster)
    except (CannotJudge, Unseen) as error:
        found["Controller logs"] = [f"Could not be collected: {error}"]
    return {name: "\n".join(dict.fromkeys(lines)) for name, lines in found.items() if lines}


def _command(about: tuple[Resource | type[Resource], ...]) -> str:
    first = about[0]
    words = ["kubectl", "get", first.resource_name()]
    if not isinstance(first, Resource) or sum(type(each) is type(first) for each in about) > 1:
        return shlex.join([*words, "-A"])
    namespace = ["-n", first.namespace] if first.namespace else []
    return shlex.join([*words, *namespace, first.name, "-o", "yaml"])


def _events(mirror: Mirror, objects: list[Resource]) -> list[str]:
    return [
        f"{event.get('lastTimestamp', '')} {item.kind} {item.key}: "
        f"{event.get('reason', '')}: {event.get('message', '')}"
        for item in objects
        for event in mirror.events(item.namespace or "default")
        if (event["involvedObject"].get("kind"), event["involvedObject"].get("name"))
        == (item.kind, item.name)
    ]


def _controller_lines(cluster: Cluster) -> list[str]:
    mirror, name = cluster.source.management, cluster.key.rpartition("/")[2]
    lines: list[str] = []
    for product in ("CAAPF", "Turtles", "Fleet"):
        deployment = cluster.installation.controller(product)
        for raw in mirror.pods(deployment.namespace) if deployment else []:
            pod = Pod.read(raw, "v1")
            for container in (
                pod.spec["containers"] if deployment and deployment.selects(pod) else []
            ):
                log = mirror.log(pod.namespace, pod.name, container["name"])
                lines += [f"{product}: {e}" for e in log if cluster.key == MANAGEMENT or name in e]
    return lines
