"""Rancher: unless told to leave it alone, it puts a connected cluster in a Fleet workspace."""

from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.sandbox import kinds, objects
from fleet_acceptance.sandbox.world import World


def reconcile(world: World) -> None:
    writer = world.writer("rancher")
    for record in world.management.all(kinds.RANCHER_CLUSTER):
        owner = (
            record.labels.get(objects.OWNER_NAMESPACE, ""),
            record.labels.get(objects.OWNER_NAME, ""),
        )
        cluster = world.management.get(kinds.CLUSTER, *owner)
        if cluster is None or record.deleting:
            continue
        workspace = record.spec.get("fleetWorkspaceName")
        if not workspace and record.annotations.get(objects.EXTERNAL, "false") == "false":
            writer.patch(record, {"spec": {"fleetWorkspaceName": "fleet-default"}})
        workload = world.pool.in_use.get(cluster.uid)
        # Rancher's own agent needs the pod network before it can connect.
        if workload and not any(node.is_true("Ready") for node in workload.api.all(kinds.NODE)):
            continue
        writer.status(record, {"conditions": objects.ready_condition()})
        if workspace:
            _register(world, record, cluster, workspace)


def _register(world: World, record: Resource, cluster: Resource, workspace: str) -> None:
    writer, owner = world.writer("rancher"), objects.owned_by(record)
    secret_name = f"{record.name}-kubeconfig"
    if workload := world.pool.in_use.get(cluster.uid):
        writer.apply(
            kinds.SECRET,
            workspace,
            secret_name,
            {"metadata": owner, "data": {"value": workload.secret_value}},
        )
    labels = {key: value for key, value in record.labels.items() if "cattle.io/" not in key} | {
        "management.cattle.io/cluster-name": record.name,
        "management.cattle.io/cluster-display-name": record.spec["displayName"],
    }
    metadata = owner | {
        "labels": labels,
        "annotations": {} if workload else {objects.MANAGEMENT_ONLY: "true"},
    }
    spec = {"kubeConfigSecret": secret_name, "agentNamespace": "cattle-fleet-system"}
    writer.apply(kinds.FLEET_CLUSTER, workspace, record.name, {"metadata": metadata, "spec": spec})
