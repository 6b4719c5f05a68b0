"""Faults that show only when a disruptive scenario changes something."""

from collections.abc import Callable

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Resource
from fleet_sandbox import kinds, objects
from fleet_sandbox.api import Write
from fleet_sandbox.scenes.actions import (
    every,
    first,
    flicker_a_rancher_cluster,
    labels,
    patch_first,
)
from fleet_sandbox.scenes.scene import Action, Scene
from fleet_sandbox.scenes.tampering import When, drop, edit, leave_the_copy_alone, once_struck
from fleet_sandbox.world import World

_NO_ROUTE = {
    "status": {"conditions": [{"type": "Ready", "status": "False", "message": "no route"}]}
}


def _ever_since(happened: Action) -> When:
    """Returns a test that becomes true once `happened` is, and stays true until the next scene."""
    epochs: set[tuple[int, int]] = set()

    def test(world: World, write: Write) -> bool:
        if world.struck_at and happened(world):
            epochs.add((id(world), world.epoch))
        return (id(world), world.epoch) in epochs

    return test


def _agent_was_restarted(world: World, write: Write) -> bool:
    pods = (pod for workload in world.workloads for pod in workload.api.all(kinds.POD))
    return any("kubectl.kubernetes.io/restartedAt" in pod.annotations for pod in pods)


def _take_the_mapping_along(world: World, write: Write) -> Write:
    """Deletes the mapping with the first cluster that goes, as CAAPF 0.14 does."""
    is_caapfs = (write.actor, write.verb, write.kind) == ("caapf", "finalize", kinds.CLUSTER)
    if is_caapfs and objects.CAAPF_FINALIZER not in write.body["metadata"]["finalizers"]:
        for mapping in world.management.all(kinds.MAPPING):
            if mapping.name == write.namespace:
                world.writer("scene").delete(mapping)
    return write


def _bring_a_network_early(world: World, write: Write) -> Write | None:
    """The machine image has a CNI of its own, and Fleet's comes seconds later."""
    if write.actor == "nodes" and write.kind is kinds.NODE:
        found = (workload.api.get(kinds.NODE, "", write.name) for workload in world.workloads)
        node = next(filter(None, found))
        booted = (clock.parse(node.metadata["creationTimestamp"]) or 0) - 5
        write.body["status"]["conditions"] = [
            {"type": "Ready", "status": "True", "lastTransitionTime": clock.stamp(booted)}
        ]
    return write


def _costs_a_node_its_network(tag: str, change: str, happened: Action) -> Scene:
    """The controllers handle the change well, so only the last check of the cluster fails."""
    since = _ever_since(happened)

    def afterwards(world: World, write: Write) -> object:
        return since(world, write) and "control-plane" in write.name

    def watch(world: World, write: Write) -> Write:
        since(world, write)  # It may be over before the nodes' next write.
        return write

    return Scene(
        f"{tag}-breaks-a-node",
        f"After {change}, a node has no network",
        r"(?s)control-plane of \S+ is not Ready.*no route",
        provoked_by=tag,
        tampering=(watch, edit("nodes", kinds.NODE, _NO_ROUTE, "status", afterwards)),
    )


def _any(kind: kinds.Kind, fits: Callable[[Resource], object]) -> Action:
    return lambda world: any(map(fits, world.management.all(kind)))


def _flickers_after(happened: Action) -> Action:
    return every(0.3, lambda world: flicker_a_rancher_cluster(world) if happened(world) else None)


def _has_the_ports(port: str) -> Action:
    return _any(kinds.ADDON_CONFIG, lambda config: port in str(config.spec))


_WAS_MOVED = _ever_since(_has_the_ports(":28080"))
_IS_REMOVED = _any(kinds.CLUSTER, lambda cluster: "imported" in cluster.annotations)
_WAS_REDEPLOYED = _any(
    kinds.FLEET_CLUSTER, lambda cluster: cluster.spec.get("redeployAgentGeneration")
)


def _fleet_shows_the_ring(world: World, write: Write) -> bool:
    return once_struck(world, write) and "ring" in first(world, kinds.FLEET_CLUSTER).labels


SCENES = (
    _costs_a_node_its_network(
        "delete-all",
        "Fleet's objects are deleted",
        _any(kinds.FLEET_CLUSTER, lambda cluster: cluster.deleting),
    ),
    _costs_a_node_its_network(
        "labels",
        "a label is set",
        _any(kinds.CLUSTER, lambda cluster: "added" in cluster.labels.values()),
    ),
    _costs_a_node_its_network("bind-addresses", "the ports are moved", _has_the_ports(":28080")),
    _costs_a_node_its_network(
        "deletion",
        "its sibling is deleted",
        _any(kinds.FLEET_CLUSTER, lambda cluster: cluster.deleting),
    ),
    Scene(
        "new-cluster-never-connects",
        "A new cluster gets its network, and stays Pending in Rancher",
        r"into Rancher has not finished",
        provoked_by="new-cluster",
        tampering=(drop("rancher", verb="status", when=once_struck),),
    ),
    Scene(
        "new-labels-ignored",
        "A new label does not reach Fleet",
        r"label fleet-acceptance/probe\S+ is missing",
        provoked_by="labels",
        tampering=(drop("caapf", kinds.FLEET_CLUSTER, when=once_struck),),
    ),
    Scene(
        "old-agent-never-goes",
        "The old agent's pod is never removed",
        r"old agent pod .* has not been replaced",
        provoked_by="redeploy",
        tampering=(drop("nodes", kinds.POD, "delete"),),
    ),
    Scene(
        "addresses-never-move-back",
        "The agent follows one change of its bind addresses, and not the next",
        r"FLEET_AGENT_METRICS_BIND_ADDRESS is ':28080', expected ':18080'|has not been replaced",
        provoked_by="bind-addresses",
        tampering=(
            drop(
                "caapf",
                kinds.FLEET_CLUSTER,
                when=lambda world, write: _WAS_MOVED(world, write) and ":18080" in str(write.body),
            ),
        ),
    ),
    Scene(
        "removed-cluster-flickers",
        "A removed cluster is back in Rancher for a moment, again and again",
        r"(?s)then broke.*removed from Rancher, but came back",
        provoked_by="removal",
        tampering=(leave_the_copy_alone,),
        tick=_flickers_after(_IS_REMOVED),
    ),
    Scene(
        "agent-lost-with-the-removal",
        "Rancher's clean-up deletes Fleet's agent, and Fleet does not bring it back",
        r"has no Fleet agent in namespace cattle-fleet-system",
        provoked_by="removal",
        tampering=(drop("fleet", kinds.DEPLOYMENT, when=once_struck),),
    ),
    Scene(
        "reimported-cluster-flickers",
        "After the import, Rancher lists the cluster twice for a moment, again and again",
        r"(?s)then broke.*lists it 2 times",
        provoked_by="removal",
        tampering=(leave_the_copy_alone,),
        tick=_flickers_after(_WAS_REDEPLOYED),
    ),
    Scene(
        "network-before-fleet",
        "A new cluster's nodes have a network before Fleet brings one",
        r"was Ready before Fleet delivered a CNI",
        provoked_by="new-cluster",
        tampering=(_bring_a_network_early,),
    ),
    Scene(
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
    Scene(
        "label-changes-ignored",
        "A label reaches Fleet when it is added, but not when it changes",
        r"is 'added', expected 'changed'",
        provoked_by="labels",
        tampering=(
            drop(
                "caapf",
                kinds.FLEET_CLUSTER,
                when=lambda _, write: "changed" in write.body["metadata"]["labels"].values(),
            ),
        ),
    ),
    Scene(
        "restarted-agent-hangs",
        "A redeployed agent never reports",
        r"has not checked in since it started",
        provoked_by="redeploy",
        tampering=(drop("agent", kinds.FLEET_CLUSTER, when=_agent_was_restarted),),
    ),
    Scene(
        "new-addresses-taken",
        "The agent is moved to a port that is in use",
        r"Because .*:28080: bind: address already in use",
        provoked_by="bind-addresses",
        setup={"taken_ports": (28080,)},
    ),
    Scene(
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
    Scene(
        "deletion-leaves-the-bundle",
        "Deleting a cluster leaves its agent's bundle",
        r"(?s)is gone, but left.*fleet-agent-",
        provoked_by="deletion",
        tampering=(drop("fleet", kinds.BUNDLE, "delete"),),
    ),
    Scene(
        "shared-mapping-deleted",
        "Deleting a cluster removes the mapping that its sibling needs",
        r"removed BundleNamespaceMapping .* still needs",
        provoked_by="deletion",
        tampering=(_take_the_mapping_along,),
    ),
    Scene(
        "canary-label-left-over",
        "A label from an earlier rollout brings an add-on too soon",
        r"canary-settings reaches default/cluster1, and should not",
        provoked_by="label-story",
        stories=True,
        strike=patch_first(kinds.CLUSTER, lambda _: labels({"ring": "canary"})),
    ),
    Scene(
        "label-brings-no-add-on",
        "A label does not reach Fleet, so its add-on never comes",
        r"label ring is missing",
        provoked_by="label-story",
        stories=True,
        tampering=(drop("caapf", kinds.FLEET_CLUSTER, when=once_struck),),
    ),
    Scene(
        "add-on-outlives-its-label",
        "A removed label stays in Fleet, and so does its add-on",
        r"label ring was removed from the CAPI cluster, but stays",
        provoked_by="label-story",
        stories=True,
        tampering=(drop("caapf", kinds.FLEET_CLUSTER, when=_fleet_shows_the_ring),),
    ),
)
