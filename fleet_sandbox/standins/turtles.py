"""Turtles' import controller: a marked cluster gets one Rancher cluster."""

import secrets
from collections import defaultdict

from fleet_acceptance.kube.resource import Resource
from fleet_sandbox import kinds, objects
from fleet_sandbox.world import World

FINALIZER = "capicluster.turtles.cattle.io"


def reconcile(world: World) -> None:
    writer = world.writer("turtles")
    records: dict[str, list[Resource]] = defaultdict(list)
    for record in world.management.all(kinds.RANCHER_CLUSTER):
        owner = record.labels.get(objects.OWNER_NAMESPACE), record.labels.get(objects.OWNER_NAME)
        records[f"{owner[0]}/{owner[1]}"].append(record)
    for cluster in world.management.all(kinds.CLUSTER):
        own = records[cluster.key]
        if removed := [record for record in own if record.deleting]:
            writer.patch(cluster, {"metadata": {"annotations": {"imported": "true"}}})
            writer.finalizer(cluster, FINALIZER, present=False)
            writer.finalizer(removed[0], FINALIZER, present=False)
        elif cluster.deleting:
            for record in own:
                writer.delete(record)
                writer.finalizer(record, FINALIZER, present=False)
            if not own:
                writer.finalizer(cluster, FINALIZER, present=False)
        elif _is_wanted(world, cluster):
            _import(world, cluster, own)


def _is_wanted(world: World, cluster: Resource) -> bool:
    namespace = world.management.get(kinds.NAMESPACE, "", cluster.namespace)
    labels = (namespace.labels if namespace else {}) | cluster.labels
    return (
        labels.get(objects.AUTO_IMPORT) in ("1", "t", "T", "true", "True", "TRUE")
        and "imported" not in cluster.annotations
        and (cluster.is_true("ControlPlaneAvailable") or cluster.is_true("ControlPlaneReady"))
    )


def _import(world: World, cluster: Resource, own: list[Resource]) -> None:
    writer, uses_caapf = world.writer("turtles"), world.setup.mode == "caapf"
    writer.finalizer(cluster, FINALIZER, present=True)
    if not uses_caapf:
        writer.finalizer(cluster, objects.CAAPF_FINALIZER, present=False)
    labels = {
        key: value
        for key, value in cluster.labels.items()
        if "cattle.io" not in key and "x-k8s.io" not in key
    }
    labels |= {objects.OWNER_NAME: cluster.name, objects.OWNER_NAMESPACE: cluster.namespace}
    metadata = {
        "labels": labels | {"cluster-api.cattle.io/owned": ""},
        "annotations": {objects.EXTERNAL: "true"} if uses_caapf else {},
        "finalizers": [FINALIZER],
    }
    name = own[0].name if own else f"c-{secrets.token_hex(4)[:7]}"
    writer.apply(
        kinds.RANCHER_CLUSTER,
        "",
        name,
        {"metadata": metadata, "spec": {"displayName": cluster.name}},
    )
