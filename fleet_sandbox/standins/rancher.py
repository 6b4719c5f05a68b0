"""Rancher: it connects to a cluster, puts it in a Fleet workspace, and cleans up after it."""

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Resource
from fleet_sandbox import kinds, objects
from fleet_sandbox.real_nodes import images
from fleet_sandbox.workloads import Workload
from fleet_sandbox.world import World

FINALIZER = "controller.cattle.io/cluster-agent-controller-cleanup"
AGENT = "cattle-cluster-agent"
# The real job sleeps for a minute.
CLEAN_UP_DELAY = 4.0
# Rancher marks what it has applied, and removes it by that mark. It sets no owner.
_APPLIED = {"objectset.rio.cattle.io/id": "fleet-cluster"}
_CONNECTED = ("Pending", "Provisioned", "Waiting", "AgentDeployed", "Connected", "Ready")


def reconcile(world: World) -> None:
    writer = world.writer("rancher")
    for record in world.management.all(kinds.RANCHER_CLUSTER):
        owner = (
            record.labels.get(key, "") for key in (objects.OWNER_NAMESPACE, objects.OWNER_NAME)
        )
        cluster = world.management.get(kinds.CLUSTER, *owner)
        workload = world.pool.in_use.get(cluster.uid) if cluster else None
        if record.deleting:
            if workload and cluster and not cluster.deleting and FINALIZER in record.finalizers:
                _start_the_clean_up(world, workload, record)
            writer.finalizer(record, FINALIZER, present=False)
        if cluster is None or record.deleting:
            continue
        writer.finalizer(record, FINALIZER, present=True)
        workspace = record.spec.get("fleetWorkspaceName")
        if not workspace and record.annotations.get(objects.EXTERNAL, "false") == "false":
            writer.patch(record, {"spec": {"fleetWorkspaceName": "fleet-default"}})
        if not (record.is_true("Ready") or workload is None or _connects(world, workload)):
            continue
        if not record.is_true("Ready"):
            stamp = {"status": "True", "lastUpdateTime": objects.now()}
            writer.status(record, {"conditions": [{"type": name} | stamp for name in _CONNECTED]})
        if workspace:
            _register(world, record, cluster, workspace)
    for registration in world.management.all(kinds.FLEET_CLUSTER):
        kept = world.management.get(kinds.RANCHER_CLUSTER, "", registration.name)
        if _APPLIED.items() <= registration.annotations.items() and not kept:
            writer.delete(registration)


def clean_up(world: World) -> None:
    """Plays the job that a removal starts on the workload cluster. It deletes Fleet's agent too."""
    for workload in world.workloads:
        inside = world.writer("rancher", workload)
        for job in workload.api.all(kinds.JOB):
            if "cleanup" not in job.name:
                continue
            if (wait := (job.created or 0) + CLEAN_UP_DELAY - clock.now()) > 0:
                world.wake_in(wait)
                continue
            for name in ("cattle-system", "cattle-fleet-system"):
                inside.delete(workload.api.get(kinds.NAMESPACE, "", name))
            inside.delete(job)


def _connects(world: World, workload: Workload) -> bool:
    """Installs Rancher's agent, and tells whether it runs. It needs the pod network."""
    inside = world.writer("rancher", workload)
    inside.apply(kinds.NAMESPACE, "", "cattle-system", {})
    spec = objects.pods_of({"app": AGENT}, images.PAUSE if workload.machines else AGENT)
    inside.apply(kinds.DEPLOYMENT, "cattle-system", AGENT, {"spec": spec})
    agent = workload.api.get(kinds.DEPLOYMENT, "cattle-system", AGENT)
    return bool(agent and agent.status.get("readyReplicas"))


def _start_the_clean_up(world: World, workload: Workload, record: Resource) -> None:
    template = objects.pods_of({"app": "cleanup"}, AGENT, restartPolicy="OnFailure")["template"]
    name, inside = f"cattle-cleanup-{record.uid[:5]}", world.writer("rancher", workload)
    inside.apply(kinds.JOB, "default", name, {"spec": {"template": template}})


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
    annotations = _APPLIED if workload else _APPLIED | {objects.MANAGEMENT_ONLY: "true"}
    metadata = {"labels": labels, "annotations": annotations}
    spec = {"kubeConfigSecret": secret_name, "kubeConfigSecretNamespace": workspace}
    writer.apply(kinds.FLEET_CLUSTER, workspace, record.name, {"metadata": metadata, "spec": spec})
