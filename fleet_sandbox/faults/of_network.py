"""Relatives of the shipped defects in a workload cluster's network."""

from fleet_acceptance.kube.resource import Json
from fleet_sandbox import kinds, objects
from fleet_sandbox.api import Write
from fleet_sandbox.faults.base import (
    Act,
    Fault,
    delete_inside,
    drop,
    edit,
    labels,
    not_ready,
    on_the_control_plane,
    once_struck,
    plugin_bundle,
)
from fleet_sandbox.world import Vet, World


def _add_pods(world: World) -> None:
    for workload in world.workloads:
        spec = objects.pods_of({"app": "web"}, "web") | {"replicas": 3}
        world.writer("user", workload).apply(kinds.DEPLOYMENT, "default", "web", {"spec": spec})


def _is_the_dead_worker(world: World, write: Write) -> bool:
    return once_struck(world, write) and not on_the_control_plane(world, write)


def _its_pods_are_lost(world: World, write: Write) -> bool:
    pods = (w.api.get(kinds.POD, write.namespace, write.name) for w in world.workloads)
    return once_struck(world, write) and any(p and "worker" in p.spec["nodeName"] for p in pods)


def _crashing(body: Json) -> Json:
    ended = {"terminated": {"reason": "OOMKilled", "exitCode": 137}}
    state = {
        "ready": False,
        "restartCount": 9,
        "state": {"waiting": {"reason": "CrashLoopBackOff"}},
    }
    containers = [e | state | {"lastState": ended} for e in body["status"]["containerStatuses"]]
    return {"status": _UNREADY | {"containerStatuses": containers}}


def _crashes(name: str) -> Vet:
    return edit("nodes", kinds.POD, _crashing, "status", lambda _, write: name in write.name)


def _add_daemons(name: str) -> Act:
    def act(world: World) -> None:
        for workload in world.workloads:
            spec = {"spec": objects.network_daemons(name)}
            world.writer("user", workload).apply(kinds.DAEMON_SET, "kube-system", name, spec)

    return act


def _delete_the_control_plane_node(world: World) -> None:
    for workload in world.workloads:
        node = workload.api.get(kinds.NODE, "", "cluster1-control-plane")
        world.writer("user", workload).delete(node)
        for pod in workload.api.all(kinds.POD):
            if node and pod.spec.get("nodeName") == node.name:
                world.writer("user", workload).delete(pod, at_once=True)


_UNREADY: Json = {"conditions": [{"type": "Ready", "status": "False"}]}

FAULTS = (
    Fault(
        "node-dies",
        "The node that runs the agent and half of Calico stops answering",
        r"(?s)1 node down.*cluster1-worker: Kubelet stopped",
        strike=lambda world: world.wake_in(0),
        tampering=(
            not_ready("Kubelet stopped posting node status.", _is_the_dead_worker, "Unknown"),
            edit("nodes", kinds.POD, {"status": _UNREADY}, "status", _its_pods_are_lost),
        ),
    ),
    Fault(
        "cilium-crashes",
        "Fleet delivers Cilium, which runs out of memory",
        r"(?s)cilium is not running.*CrashLoopBackOff.*OOMKilled",
        setup={"calico": None, "cluster": labels({"cni": "cilium"})},
        prepare=lambda world: plugin_bundle(world, "network", "cilium"),
        tampering=(_crashes("cilium"),),
    ),
    Fault(
        "providers-cni-crashes",
        "A network plugin that Fleet did not bring crashes, and the nodes stay Ready",
        r"(?s)aws-node is not running.*OOMKilled",
        setup={"mode": "rancher"},
        strike=_add_daemons("aws-node"),
        tampering=(_crashes("aws-node"),),
    ),
    Fault(
        "kube-proxy-crashes",
        "Nothing routes the cluster's Services",
        r"(?s)kube-system/kube-proxy is ready on 0 of 2.*OOMKilled",
        strike=_add_daemons("kube-proxy"),
        tampering=(_crashes("kube-proxy"),),
    ),
    Fault(
        "coredns-crashes",
        "The cluster's DNS server crashes",
        r"(?s)DNS of default/cluster1 is down.*OOMKilled",
        tampering=(_crashes("coredns"),),
    ),
    Fault(
        "coredns-removed",
        "The cluster's DNS server was deleted",
        r"DNS of default/cluster1 is down: no Deployment or DaemonSet runs CoreDNS",
        strike=delete_inside(kinds.DEPLOYMENT, "kube-system", "coredns"),
    ),
    Fault(
        "no-network-without-caapf",
        "In Turtles' default mode, a node has no network",
        r"(?s)not all Ready.*control-plane",
        setup={"mode": "rancher"},
        tampering=(not_ready("cni plugin not initialized", on_the_control_plane),),
    ),
    Fault(
        "mapping-misses-the-helmop",
        "A mapping selects on a label that the HelmOp has in metadata.labels, not in spec.labels",
        r"BundleNamespaceMapping classes/default:\s+its bundleSelector selects shared=yes",
        tampering=(
            edit("caapf", kinds.MAPPING, {"bundleSelector": {"matchLabels": {"shared": "yes"}}}),
            edit("user", kinds.HELM_OP, labels({"shared": "yes"})),
        ),
    ),
    Fault(
        "two-network-plugins",
        "Calico and kindnet both target the cluster",
        r"Two network plugins target",
        stories=True,
        prepare=lambda world: plugin_bundle(world, "kindnet-cni", "kindnet"),
    ),
    Fault(
        "node-missing",
        "A node is gone, which only a scenario that counts them can tell",
        r"has only 1 nodes",
        stories=True,
        strike=_delete_the_control_plane_node,
    ),
    Fault(
        "addresses-run-out",
        "Old pods have addresses, and new ones get none",
        r"Pods on node .* get no address",
        strike=_add_pods,
        tampering=(drop("nodes", kinds.POD, "status", once_struck),),
    ),
    Fault(
        "calico-default-pool",
        "Calico falls back to its own address range",
        r"(?s)does not use the pod CIDR 10.42.0.0/16.*192.168.0.0/16",
        stories=True,
        setup={"calico": {"helm": {"templateValues": None}}},
    ),
    Fault(
        "cni-targets-nothing",
        "The CNI's HelmOp selects no cluster, and is Ready for it",
        r"meant to get calico from Fleet, but no source targets it",
        stories=True,
        setup={"calico": {"targets": [{"clusterGroup": "misspelt"}]}},
    ),
    Fault(
        "cni-came-another-way",
        "Calico runs, but Fleet did not install it",
        r"Installation default came another way",
        tampering=(edit("agent", kinds.INSTALLATION, {"metadata": {"annotations": None}}),),
    ),
    Fault(
        "one-node-not-ready",
        "One node does not get its network",
        r"(?s)not all Ready.*control-plane",
        tampering=(not_ready("no route", on_the_control_plane),),
    ),
    Fault(
        "pod-outside-the-cidr",
        "A pod has an address from another range",
        r"(?s)outside its pod CIDR.*172.30.0.9",
        tampering=(
            edit(
                "nodes",
                kinds.POD,
                {"status": {"podIP": "172.30.0.9", "podIPs": [{"ip": "172.30.0.9"}]}},
                "status",
                lambda _, w: "coredns" in w.name,
            ),
        ),
    ),
)
