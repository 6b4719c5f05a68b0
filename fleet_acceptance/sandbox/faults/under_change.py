"""Relatives of the shipped defects that show only when something changes."""

from fleet_acceptance import clock
from fleet_acceptance.sandbox import kinds, objects
from fleet_acceptance.sandbox.api import Write
from fleet_acceptance.sandbox.faults.base import (
    Fault,
    add_cluster,
    drop,
)
from fleet_acceptance.sandbox.world import World


def _hang_after_restart(world: World, write: Write) -> bool:
    pods = (pod for workload in world.workloads for pod in workload.api.all(kinds.POD))
    return any("kubectl.kubernetes.io/restartedAt" in pod.annotations for pod in pods)


def _take_the_mapping_along(world: World, write: Write) -> Write:
    """What CAAPF 0.14 really does."""
    is_caapfs = (write.actor, write.verb, write.kind) == ("caapf", "finalize", kinds.CLUSTER)
    if is_caapfs and objects.CAAPF_FINALIZER not in write.body["metadata"]["finalizers"]:
        for mapping in world.management.all(kinds.MAPPING):
            if mapping.name == write.namespace:
                world.writer("fault").delete(mapping)
    return write


def _bring_a_network_early(world: World, write: Write) -> Write | None:
    """The machine image has a CNI of its own, and Fleet's comes seconds later."""
    if write.actor == "nodes" and write.kind is kinds.NODE:
        node = next(filter(None, (w.api.get(kinds.NODE, "", write.name) for w in world.workloads)))
        booted = (clock.parse(node.metadata["creationTimestamp"]) or 0) - 5
        write.body["status"]["conditions"] = [
            {"type": "Ready", "status": "True", "lastTransitionTime": clock.stamp(booted)}
        ]
    return write


FAULTS = (
    Fault(
        "network-before-fleet",
        "A new cluster's nodes have a network before Fleet brings one",
        r"was Ready before Fleet delivered a CNI",
        provoked_by="new-cluster",
        tampering=(_bring_a_network_early,),
    ),
    Fault(
        "deleted-mapping-stays-gone",
        "CAAPF does not restore a deleted mapping",
        r"bundlenamespacemappings\S+ \S+ was deleted and has not come back",
        provoked_by="delete-all",
        tampering=(
            drop(
                "caapf",
                kinds.MAPPING,
                when=lambda world, write: world.struck_at and write.name == "default",
            ),
        ),
    ),
    Fault(
        "label-changes-ignored",
        "A label reaches Fleet when it is added, but not when it changes",
        r"=changed was set on .* has 'added'",
        provoked_by="labels",
        tampering=(
            drop(
                "caapf",
                kinds.FLEET_CLUSTER,
                when=lambda _, write: "changed" in write.body["metadata"]["labels"].values(),
            ),
        ),
    ),
    Fault(
        "restarted-agent-hangs",
        "A redeployed agent never reports",
        r"has not checked in since it started",
        provoked_by="redeploy",
        tampering=(drop("agent", kinds.FLEET_CLUSTER, when=_hang_after_restart),),
    ),
    Fault(
        "new-addresses-taken",
        "The agent is moved to a port that is in use",
        r"Port 28080 is already in use",
        provoked_by="bind-addresses",
        setup={"taken_ports": (28080,)},
    ),
    Fault(
        "reimport-never-happens",
        "A removed cluster cannot be imported again",
        r"imported again, and Rancher lists it 0 times",
        provoked_by="removal",
        tampering=(
            drop(
                "turtles",
                kinds.RANCHER_CLUSTER,
                "apply",
                lambda world, write: (
                    world.struck_at and write.body["spec"]["displayName"] == "cluster1"
                ),
            ),
        ),
    ),
    Fault(
        "deletion-leaves-the-bundle",
        "Deleting a cluster leaves its agent's bundle",
        r"(?s)is gone, but left.*fleet-agent-",
        provoked_by="deletion",
        tampering=(drop("fleet", kinds.BUNDLE, "delete"),),
    ),
    Fault(
        "shared-mapping-deleted",
        "Deleting a cluster removes the mapping that its sibling needs",
        r"removed BundleNamespaceMapping .* still needs",
        provoked_by="deletion",
        prepare=add_cluster(),
        tampering=(_take_the_mapping_along,),
    ),
)
