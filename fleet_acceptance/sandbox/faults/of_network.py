"""Relatives of the shipped defects in a workload cluster's network."""

from fleet_acceptance.sandbox import kinds, objects
from fleet_acceptance.sandbox.faults.base import Fault, drop, edit, once_struck
from fleet_acceptance.sandbox.world import World


def _add_pods(world: World) -> None:
    for workload in world.workloads:
        spec = objects.pods_of({"app": "web"}, "web") | {"replicas": 3}
        world.writer("user", workload).apply(kinds.DEPLOYMENT, "default", "web", {"spec": spec})


FAULTS = (
    Fault(
        "addresses-run-out",
        "Old pods have addresses, and new ones get none",
        r"Most pods on node .* have no address",
        strike=_add_pods,
        tampering=(drop("nodes", kinds.POD, "status", once_struck),),
    ),
    Fault(
        "calico-default-pool",
        "Calico falls back to its own address range",
        r"(?s)does not use the pod CIDR 10.42.0.0/16.*192.168.0.0/16",
        setup={"calico": {"helm": {"templateValues": None}}},
    ),
    Fault(
        "cni-targets-nothing",
        "The CNI's HelmOp selects no cluster, and is Ready for it",
        r"meant to get calico from Fleet, but no source targets it",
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
        tampering=(
            edit(
                "nodes",
                kinds.NODE,
                {"status": {"conditions": objects.ready_condition("no route")}},
                "status",
                lambda _, w: "control-plane" in w.name,
            ),
        ),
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
