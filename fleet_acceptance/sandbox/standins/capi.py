"""Cluster API and its providers: a Cluster gets a control plane and a kubeconfig."""

from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.sandbox import kinds, objects
from fleet_acceptance.sandbox.credentials import write_private
from fleet_acceptance.sandbox.workloads import Workload
from fleet_acceptance.sandbox.world import World

FINALIZER = "cluster.cluster.x-k8s.io"


def reconcile(world: World) -> None:
    writer, clusters = world.writer("capi"), world.management.all(kinds.CLUSTER)
    for uid in world.pool.in_use.keys() - {each.uid for each in clusters}:
        world.pool.release(uid)
    for cluster in clusters:
        writer.finalizer(cluster, FINALIZER, present=not cluster.deleting)
        if cluster.deleting:
            continue
        _refer_to_providers(world, cluster)
        if objects.MANAGEMENT_ONLY not in cluster.annotations:
            workload = world.pool.claim(cluster)
            if workload is None:
                world.wake_in(0.1)
                continue
            _bootstrap(world, cluster, workload)
        writer.status(cluster, _provisioned(world, cluster))


def _refer_to_providers(world: World, cluster: Resource) -> None:
    writer, references = world.writer("capi"), {}
    for field, kind in (
        ("controlPlaneRef", kinds.CONTROL_PLANE),
        ("infrastructureRef", kinds.INFRASTRUCTURE),
    ):
        if field not in cluster.spec:
            writer.apply(
                kind, cluster.namespace, cluster.name, {"metadata": objects.owned_by(cluster)}
            )
            where = {"apiGroup": kind.group}
            if world.setup.capi_version == "v1beta1":
                where = {"apiVersion": f"{kind.group}/v1beta1"}
            references[field] = where | {"kind": kind.kind, "name": cluster.name}
    writer.patch(cluster, {"spec": references})


def _bootstrap(world: World, cluster: Resource, workload: Workload) -> None:
    writer, inside = world.writer("capi"), world.writer("capi", workload)
    metadata = objects.owned_by(cluster) | {
        "labels": {"cluster.x-k8s.io/cluster-name": cluster.name}
    }
    secret = {"metadata": metadata, "data": {"value": workload.secret_value}}
    if cluster.status.get("phase") == "Provisioned":
        return
    writer.apply(kinds.SECRET, cluster.namespace, f"{cluster.name}-kubeconfig", secret)
    path = world.folder / "workloads" / cluster.namespace / f"{cluster.name}.kubeconfig"
    write_private(path, workload.plane.admin_kubeconfig)
    taint = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}
    for role, taints in (("control-plane", [taint]), ("worker", [])):
        name = f"{cluster.name[:40]}-{role}"
        if not workload.api.get(kinds.NODE, "", name):
            labels = {"kubernetes.io/os": "linux", "kubernetes.io/hostname": name}
            inside.apply(
                kinds.NODE, "", name, {"metadata": {"labels": labels}, "spec": {"taints": taints}}
            )
    dns = objects.pods_of({"k8s-app": "coredns"}, "coredns")
    inside.apply(kinds.DEPLOYMENT, "kube-system", "coredns", {"spec": dns})
    # Without CAAPF, Fleet cannot bring the first network, so the cluster has to.
    if world.setup.mode == "rancher" or world.setup.cni == "resource-set":
        inside.apply(
            kinds.DAEMON_SET, "kube-system", "kindnet", {"spec": objects.network_daemons("kindnet")}
        )
        resources = [{"kind": "ConfigMap", "name": "kindnet", "applied": True}]
        bindings = [{"clusterResourceSetName": "network", "resources": resources}]
        binding = {
            "metadata": objects.owned_by(cluster),
            "spec": {"clusterName": cluster.name, "bindings": bindings},
        }
        writer.apply(kinds.BINDING, cluster.namespace, cluster.name, binding)


def _provisioned(world: World, cluster: Resource) -> Json:
    old = world.setup.capi_version == "v1beta1"
    conditions = [
        {"type": name, "status": "True", "reason": "Ready", "message": ""}
        | {"lastTransitionTime": cluster.metadata["creationTimestamp"]}
        for name in (
            "ControlPlaneInitialized",
            "ControlPlaneReady" if old else "ControlPlaneAvailable",
        )
    ]
    initialized: Json = (
        {"controlPlaneReady": True}
        if old
        else {"initialization": {"controlPlaneInitialized": True}}
    )
    return {"phase": "Provisioned", "conditions": conditions} | initialized
