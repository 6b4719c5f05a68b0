"""Whether Cluster API has brought up a cluster's control plane and workers, in its own words."""

import contextlib

from fleet_acceptance.checks import providers
from fleet_acceptance.checks.findings import Finding, Findings
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.capi import Machine
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import CAPI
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
        lines.append(f"Its condition {providers.with_their_warning(cluster, capi, reason)}")
        lines += providers.failed_to_install(cluster, reason)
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
    return providers.with_their_warning(cluster, machine, machine.why_no_node)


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
