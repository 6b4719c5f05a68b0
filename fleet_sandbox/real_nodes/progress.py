"""Finds out how far real nodes have come. Of stand-in nodes the sandbox knows that anyway."""

import re

from fleet_acceptance.kube.client import Address, ApiError
from fleet_acceptance.kube.resource import Resource
from fleet_sandbox import kinds
from fleet_sandbox.real_nodes.images import AGENT_IS_LISTENING
from fleet_sandbox.workloads import Workload
from fleet_sandbox.world import World


def kubelets_are_done(workload: Workload) -> bool:
    """True once every node has registered, and every pod that can start has tried to."""
    nodes, pods = workload.api.all(kinds.NODE), workload.api.all(kinds.POD)
    ready = {node.name for node in nodes if node.is_true("Ready")}
    placed = [pod for pod in pods if pod.spec.get("nodeName")]
    # The scheduler's verdict on a pod may date from before the last node registered.
    refusal = re.compile(rf"0/{len(nodes)} nodes .*untolerated")
    unplaced = [pod for pod in pods if pod.spec.get("hostNetwork") and pod not in placed]
    return (
        workload.nodes <= {node.name for node in nodes}
        and all(refusal.match(pod.message_of("PodScheduled")) for pod in unplaced)
        and all(
            pod.is_true("Ready") or _cannot_start(pod)
            for pod in placed
            if pod.spec.get("hostNetwork") or pod.spec["nodeName"] in ready
        )
        and all(pod.spec["nodeName"] in ready for pod in placed if "kindnet" in pod.labels.values())
    )


def agent_is_listening(world: World, workload: Workload, pod: Resource) -> bool:
    if pod.uid not in workload.bound:
        try:
            log = workload.api.client.text(
                f"{Address('v1', 'pods', pod.namespace, pod.name).path}/log"
            )
        except ApiError:
            log = ""
        if not log:
            world.wake_in(0.2)
            return False
        workload.bound[pod.uid] = ("", set()) if AGENT_IS_LISTENING in log else None
    return workload.bound[pod.uid] is not None


def _cannot_start(pod: Resource) -> bool:
    return any(
        status.get("restartCount")
        or "Image" in status["state"].get("waiting", {}).get("reason", "")
        for status in pod.status.get("containerStatuses", [])
    )
