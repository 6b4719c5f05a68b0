"""The kubelets: a node is Ready once a CNI runs on it, and only host-network pods start before."""

from ipaddress import ip_network

from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds, objects
from fleet_sandbox.processes import LOOPBACK
from fleet_sandbox.real_nodes import progress
from fleet_sandbox.workloads import Workload
from fleet_sandbox.world import World

_NO_NETWORK = "container runtime network not ready: cni plugin not initialized"
_PLUGINS = {"calico-node", "kindnet", "cilium", "kube-flannel-ds", "rke2-canal"}
_CAPACITY = {"cpu": "8", "memory": "16Gi", "pods": "110"}


def reachable_at(world: World) -> Json:
    """Returns the part of a node's status that tells the API server where to ask for logs."""
    return {
        "addresses": [{"type": "InternalIP", "address": LOOPBACK}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": world.endpoints.server_port}},
    }


def reconcile(world: World) -> None:
    for workload in world.workloads:
        if workload.machines:
            continue
        writer, pods = world.writer("nodes", workload), workload.api.all(kinds.POD)
        networked = {
            pod.spec.get("nodeName")
            for pod in pods
            if pod.is_true("Ready") and _PLUGINS & set(pod.labels.values())
        }
        for node in workload.api.all(kinds.NODE):
            writer.status(node, _node_status(world, node, node.name in networked))
        for pod in pods:
            node_name = pod.spec.get("nodeName")
            if pod.deleting:
                writer.delete(pod, at_once=True)
            elif (
                pod.status.get("phase") != "Failed"
                and node_name
                and (pod.spec.get("hostNetwork") or node_name in networked)
            ):
                writer.status(pod, _running(workload, pod))


def controllers_are_done(workload: Workload) -> bool:
    """True once Kubernetes' own controllers have caught up. On a busy machine that takes time."""
    api = workload.api
    sets = (kinds.DEPLOYMENT, kinds.REPLICA_SET, kinds.STATEFUL_SET, kinds.DAEMON_SET)
    nodes = api.all(kinds.NODE)
    all_ready = all(node.is_true("Ready") for node in nodes)
    return (
        all(
            item.status.get("observedGeneration") == item.metadata["generation"]
            for kind in sets
            for item in api.all(kind)
        )
        and all(
            pod.spec.get("nodeName") or (pod.condition("PodScheduled") and not all_ready)
            for pod in api.all(kinds.POD)
        )
        and (not workload.machines or progress.kubelets_are_done(workload))
        and not any(node.is_true("Ready") and "not-ready" in str(node.spec) for node in nodes)
    )


def _node_status(world: World, node: Resource, ready: bool) -> Json:
    before = node.condition("Ready")
    condition = {
        "type": "Ready",
        "status": str(ready),
        "reason": "KubeletReady" if ready else "KubeletNotReady",
        "message": "kubelet is posting ready status" if ready else _NO_NETWORK,
        "lastTransitionTime": before["lastTransitionTime"]
        if before.get("status") == str(ready)
        else objects.now(),
    }
    return reachable_at(world) | {
        "capacity": _CAPACITY,
        "allocatable": _CAPACITY,
        "conditions": [condition],
    }


def _running(workload: Workload, pod: Resource) -> Json:
    started = pod.status.get("startTime") or objects.now()
    address = pod.status.get("podIP") or (
        LOOPBACK if pod.spec.get("hostNetwork") else _address(workload, pod)
    )
    state = {"running": {"startedAt": started}}
    containers = [
        objects.container_status(container["name"], container["image"], state)
        for container in pod.spec["containers"]
    ]
    return {
        "phase": "Running",
        "startTime": started,
        "podIP": address,
        "podIPs": [{"ip": address}],
        "containerStatuses": containers,
        "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": started}],
    }


def _address(workload: Workload, pod: Resource) -> str:
    assert workload.cluster
    pools = [pool.spec["cidr"] for pool in workload.api.all(kinds.IP_POOL)]
    cidrs = pools or workload.cluster.at("spec.clusterNetwork.pods.cidrBlocks", ["10.244.0.0/16"])
    network = ip_network(cidrs[0], strict=False)
    return str(network[workload.pod_numbers.setdefault(pod.uid, len(workload.pod_numbers) + 1)])
