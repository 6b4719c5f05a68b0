"""Whether Cluster API has brought up a cluster's control plane and workers, in its own words."""

import contextlib
import re

from fleet_acceptance.checks.findings import Finding, Findings
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import log_entries
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import controller_parts, events
from fleet_acceptance.model.capi import Machine
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import CAPI, PROVIDER_LABEL
from fleet_acceptance.model.core import Node, Pod, tolerates
from fleet_acceptance.model.links import Link

WORKERS = "its workers"
_CONTROL_PLANE_TAINTS = tuple(
    f"node-role.kubernetes.io/{role}" for role in ("control-plane", "master", "etcd")
)


def not_up(cluster: Cluster) -> Unseen:
    """Returns why nothing can be judged yet, with Cluster API's reasons."""
    capi = cluster.capi
    state = "available" if capi.initialized else "up"
    phase = capi.status.get("phase", "unknown")
    lines = [f"The control plane of {capi} is not {state} (phase {phase})."]
    if capi.spec.get("paused"):
        lines.append("The cluster is paused.")
    if reason := capi.why_not_up:
        lines.append(f"Its condition {_with_the_providers_warning(cluster, capi, reason)}")
    for machine in _without_a_node(cluster):
        if machine.is_control_plane and (reason := _why_no_node(cluster, machine)):
            lines.append(f"Its Machine {machine.name} has no Node: {reason}")
            break
    # Many reports show only the first line, so it holds the first reason too.
    return Unseen("\n  ".join([" ".join(lines[:2]), *lines[2:]]))


def is_not_lost(cluster: Cluster) -> Findings:
    """A new one is unavailable until it has a network, and one that answers can be asked more."""
    capi, registration = cluster.capi, cluster.expected_registration
    names = ("ControlPlaneAvailable", "ControlPlaneReady")
    lost = [name for name in names if capi.condition(name).get("status") == "False"]
    if not (lost and registration and registration.last_seen):
        return
    with contextlib.suppress(Unseen):
        cluster.workload.all(Node)
        return
    text = f"The control plane of {capi} has worked, and Cluster API now reports it unavailable."
    since = capi.changed_at(lost[0])
    yield Finding(Link.CONTROL_PLANE, "the control plane", text, (capi,), since=since)


def has_a_worker(cluster: Cluster) -> Findings:
    """Yields a finding only if pods wait for the worker. Otherwise a late one is a notice."""
    capi = cluster.capi
    late = [machine for machine in _without_a_node(cluster) if not machine.is_control_plane]
    if not (late or capi.why_no_workers) or not _pods_wait_for_a_worker(cluster):
        return
    text = f"{capi} has no worker node, and its pods wait for one"
    if late:
        text += f": Machine {late[0].name} has no Node"
    yield Finding(
        Link.NODES_UP,
        WORKERS,
        f"{text}.",
        (late[0] if late else Machine,),
        controller=CAPI,
        since=max((machine.created or 0 for machine in late), default=None),
        because=(_why_no_node(cluster, late[0]) if late else "") or capi.why_no_workers,
    )


def _why_no_node(cluster: Cluster, machine: Machine) -> str:
    return _with_the_providers_warning(cluster, machine, machine.why_no_node)


def _with_the_providers_warning(cluster: Cluster, item: Resource, reason: str) -> str:
    """Adds why its infrastructure is not ready. Cluster API may say only "0 of 2 completed"."""
    reference = item.spec.get("infrastructureRef")
    if not (reference and reason.startswith("InfrastructureReady")):
        return reason
    provided = events.Unread(reference | {"namespace": item.namespace})
    warnings = events.warnings(cluster.management.mirror, provided)
    said = warnings[-1].get("message", "") if warnings else _last_logged_error(cluster, provided)
    said = redaction.scrub(said)
    return reason if said in reason else f"{reason}. Last warning of {provided.title}: {said}"


def _last_logged_error(cluster: Cluster, provided: Resource) -> str:
    """Returns what an infrastructure provider has lately logged as an error of this object."""
    view = cluster.management
    providers = [
        provider
        for provider in controller_parts.other_providers(cluster)
        if provider.labels[PROVIDER_LABEL].startswith("infrastructure")
    ]
    kind, namespace, name = map(re.escape, (provided.kind, provided.namespace, provided.name))
    # klog's text, and JSON.
    subject = re.compile(
        rf'\b{kind}(="{namespace}/{name}"|":\{{"name":"{name}","namespace":"{namespace}")'
    )
    entries = [
        log_entries.read(line, pod.created or 0)
        for pod in controller_parts.pods(cluster, providers)
        for container in pod.spec["containers"]
        for line in view.mirror.log(pod.namespace, pod.name, container["name"])
        if subject.search(line)
    ]
    recent = [entry for entry in entries if (entry.at or 0) > view.now - log_entries.STALE]
    return next((entry.text for entry in reversed(recent) if not entry.is_mild), "")


def _without_a_node(cluster: Cluster) -> list[Machine]:
    view = cluster.management
    found = view.find(Machine, "without-node", cluster.key) if view.may_read(Machine) else []
    return sorted(found, key=str)


def _pods_wait_for_a_worker(cluster: Cluster) -> bool:
    """Returns whether a pod has no node, and every node is kept for the control plane."""
    view = cluster.workload
    reserved = [
        [taint for taint in node.taints if taint["key"] in _CONTROL_PLANE_TAINTS]
        for node in view.all(Node)
    ]
    if not (reserved and all(reserved)):
        return False
    waiting = (pod for pod in view.all(Pod) if pod.alive and not pod.node)
    return any(
        not tolerates(pod.spec.get("tolerations") or [], taint)
        for pod in waiting
        for taint in reserved[0]
    )
