"""Relatives of the shipped defects in Fleet's controller and its bundles."""

from functools import partial

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json
from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Write
from fleet_sandbox.faults.base import (
    Fault,
    delete_inside,
    drop,
    edit,
    first,
    labels,
    meddle,
    message_bundle,
    once_struck,
)
from fleet_sandbox.world import World


def _is_calico(world: World, write: Write) -> bool:
    return write.name == "calico-cni"


def _copy_a_deployment(namespace: str, world: World) -> None:
    original = min(world.management.all(kinds.BUNDLE_DEPLOYMENT), key=str)
    copy = {"metadata": {"labels": original.labels}, "spec": original.spec}
    world.writer("user").apply(
        kinds.BUNDLE_DEPLOYMENT, namespace or original.namespace, "copy", copy
    )


def _delete_the_bundle(world: World) -> None:
    world.writer("user").delete(world.management.get(kinds.BUNDLE, "default", "stuck"))


def _add_an_offline_peer(world: World) -> None:
    edge = labels({"cni": "calico"}) | {"spec": {"templateValues": _EDGE_VALUES}}
    world.writer("user").apply(kinds.FLEET_CLUSTER, "default", "edge-7", edge)


def _waits_for_its_turn(world: World, write: Write) -> bool:
    return once_struck(world, write) and _is_calico(world, write) and "edge" not in write.namespace


def _add_a_neighbour(home: str, world: World) -> None:
    """It got its label from the migration script, which later clusters do not."""
    neighbour = labels({"tier": "edge"}) | {"spec": {"kubeConfigSecret": "older-kubeconfig"}}
    world.writer("user").apply(kinds.FLEET_CLUSTER, "fleet-default", "c-older", neighbour)
    mapping: Json = {"bundleSelector": {}, "namespaceSelector": {}}
    world.writer("user").apply(kinds.MAPPING, "classes", "migration", mapping)
    targets = [{"clusterSelector": {"matchLabels": {"tier": "edge"}}}]
    message_bundle(world, home, "monitoring", targets=targets)


def _change_behind_a_canary(world: World) -> None:
    world.writer("user").apply(kinds.FLEET_CLUSTER, "default", "canary", {})
    content = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: greeting\ndata: {to: you}\n"
    message_bundle(world, "default", resources=[{"name": "greeting.yaml", "content": content}])


def _is_the_greeting(world: World, write: Write) -> bool:
    return once_struck(world, write) and write.name == "greeting"


def _is_in_the_later_partition(world: World, write: Write) -> bool:
    return _is_the_greeting(world, write) and "canary" not in write.namespace


def _add_a_shard_that_is_down(world: World) -> None:
    main = first(world, kinds.DEPLOYMENT, "cattle-fleet-system")
    image = main.at("spec.template.spec.containers")[0]["image"]
    spec = objects.pods_of({"app": "fleet", "fleet.cattle.io/shard-id": "eu"}, image)
    name = f"{main.name}-shard-eu"
    world.writer("user").apply(kinds.DEPLOYMENT, main.namespace, name, {"spec": spec})


_PARTITIONS = [
    {
        "name": name,
        "unavailable": unavailable,
        "summary": {"desiredReady": 1, "nonReadyResources": [{"name": f"default/{name}"}]},
    }
    for name, unavailable in (("canary", 1), ("cluster1", 0))
]
_STOPPED = {"status": {"unavailablePartitions": 1, "partitions": _PARTITIONS}}
_EDGE_VALUES = {"Cluster": {"spec": {"clusterNetwork": {"pods": {"cidrBlocks": ["10.9.0.0/16"]}}}}}

FAULTS = (
    Fault(
        "fleet-stops-leading",
        "Fleet's Deployment is available, but its controller has stopped",
        r"(?s)nobody renews its lease.*fleet-agentmanagement-lock",
        strike=lambda world: seed.hold_lease(world, seed.FLEET_LEASES[2], clock.now() - 600, 30),
    ),
    Fault(
        "fleet-shard-down",
        "One of Fleet's shards is down, and the main controller is at work",
        r"fleet-controller-shard-eu, has no available replica",
        strike=_add_a_shard_that_is_down,
    ),
    Fault(
        "cluster-never-ready",
        "Fleet's sum of the cluster's bundles has gone stale",
        r"reports 1 of 2 bundles ready",
        tampering=(
            edit("fleet", kinds.FLEET_CLUSTER, {"status": {"summary": {"ready": 1}}}, "status"),
        ),
    ),
    Fault(
        "helmop-change-refused",
        "A HelmOp asks for a version that does not exist, and stays Ready with the old one",
        r"refused HelmOp classes/calico-cni.*9\.9\.9",
        strike=meddle(kinds.HELM_OP, lambda _: {"spec": {"helm": {"version": "9.9.9"}}}, "classes"),
    ),
    Fault(
        "helmop-values-not-taken",
        "A HelmOp's new values never reach its bundle, and both stay Ready",
        r"not taken the change of HelmOp classes/calico-cni.*differs from it in helm.values",
        strike=meddle(
            kinds.HELM_OP, lambda _: {"spec": {"helm": {"values": {"mtu": 1400}}}}, "classes"
        ),
        tampering=(drop("fleet", kinds.BUNDLE, "apply", once_struck),),
    ),
    Fault(
        "paused-before-it-arrived",
        "A pause holds back an add-on's first installation",
        r"greeting has never been applied to default/cluster1: it is paused",
        prepare=lambda world: message_bundle(world, "classes", paused=True),
    ),
    Fault(
        "add-on-gone-but-ready",
        "An add-on's Deployment was deleted, and Fleet still reports it as ready",
        r"(?s)reports Bundle classes/calico-cni as ready.*tigera-operator is not there",
        strike=delete_inside(kinds.DEPLOYMENT, "tigera-operator", "tigera-operator"),
        tampering=(drop("agent", kinds.BUNDLE_DEPLOYMENT, when=once_struck),),
    ),
    Fault(
        "rollout-held-by-a-peer",
        "An offline cluster uses up the rollout's allowance",
        r"(?s)rollout of Bundle classes/calico-cni waits.*default/edge-7",
        strike=_add_an_offline_peer,
        tampering=(
            edit(
                "fleet",
                kinds.BUNDLE_DEPLOYMENT,
                {"spec": {"stagedDeploymentID": "s-next"}},
                when=_waits_for_its_turn,
            ),
        ),
    ),
    Fault(
        "rollout-held-at-a-partition",
        "A canary never takes a change, and the later partition stays Ready without it",
        r"(?s)rollout of Bundle default/greeting waits.*default/canary",
        prepare=lambda world: message_bundle(world, "default"),
        strike=_change_behind_a_canary,
        tampering=(
            drop("fleet", kinds.BUNDLE_DEPLOYMENT, "apply", _is_in_the_later_partition),
            edit("fleet", kinds.BUNDLE, _STOPPED, "status", _is_the_greeting),
        ),
    ),
    Fault(
        "add-on-reaches-only-a-neighbour",
        "Without CAAPF, a new cluster lacks the label that its add-on targets",
        r"monitoring does not reach default/cluster1 .* although it reaches fleet-default/c-older",
        setup={"mode": "rancher", "cluster": labels({"tier": "edge"})},
        prepare=partial(_add_a_neighbour, "classes"),
        tampering=(edit("turtles", kinds.RANCHER_CLUSTER, labels({"tier": None})),),
    ),
    Fault(
        "label-not-copied-to-the-workspace",
        "An add-on in Rancher's workspace targets a label that stayed on the CAPI cluster",
        r"fleet-default/monitoring does not reach default/cluster1 .*c-older.*tier",
        setup={"mode": "rancher", "cluster": labels({"tier": "edge"})},
        prepare=partial(_add_a_neighbour, "fleet-default"),
        tampering=(edit("turtles", kinds.RANCHER_CLUSTER, labels({"tier": None})),),
    ),
    Fault(
        "group-count-stale",
        "The group does not count its member",
        r"counts 0 clusters, but selects 1",
        tampering=(edit("fleet", kinds.GROUP, {"status": {"clusterCount": 0}}, "status"),),
    ),
    Fault(
        "no-deployments-at-all",
        "Fleet deploys nothing to the cluster, which is therefore Ready",
        r"fleet-agent-cluster1 targets default/cluster1, but has no deployment for it",
        tampering=(drop("fleet", kinds.BUNDLE_DEPLOYMENT),),
    ),
    Fault(
        "cluster-namespace-missing",
        "Fleet's namespace for the cluster is missing, and the cluster is Ready for having nothing",
        r"namespace for the cluster \S+ \S+ does not exist",
        tampering=(
            drop("fleet", kinds.NAMESPACE, when=lambda _, write: write.name.startswith("cluster-")),
            drop("agent"),
        ),
    ),
    Fault(
        "deployment-left-behind",
        "A bundle stays deployed after it stopped targeting the cluster",
        r"greeting is still deployed although it no longer targets",
        prepare=lambda world: message_bundle(world, "default"),
        strike=lambda world: message_bundle(world, "default", targets=[{"clusterName": "another"}]),
        tampering=(drop("fleet", kinds.BUNDLE_DEPLOYMENT, "delete"),),
    ),
    Fault(
        "cni-bundle-modified",
        "Calico has drifted from its bundle",
        r"calico-cni is modified",
        tampering=(
            edit(
                "agent",
                kinds.BUNDLE_DEPLOYMENT,
                {"status": {"nonModified": False}},
                "status",
                _is_calico,
            ),
        ),
    ),
    Fault(
        "deployment-doubled",
        "A bundle is deployed twice to the cluster",
        r"classes/calico-cni is deployed 2 times",
        strike=partial(_copy_a_deployment, ""),
    ),
    Fault(
        "deployment-misplaced",
        "A deployment lies outside its cluster's namespace",
        r"fleet-default/copy: it is not in the namespace",
        strike=partial(_copy_a_deployment, "fleet-default"),
        tampering=(drop("fleet", kinds.BUNDLE_DEPLOYMENT, "delete"),),
    ),
    Fault(
        "bundle-deletion-stuck",
        "A deleted bundle is held by Fleet's finalizer",
        r"default/stuck was deleted .* fleet.cattle.io/bundle-finalizer",
        prepare=lambda world: message_bundle(world, "default", "stuck"),
        strike=_delete_the_bundle,
        tampering=(drop("fleet", kinds.BUNDLE, "finalize", once_struck),),
    ),
)
