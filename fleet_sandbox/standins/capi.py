"""Cluster API and its providers: a Cluster gets a control plane and a kubeconfig."""

from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds, objects
from fleet_sandbox.credentials import write_private
from fleet_sandbox.real_nodes import addons
from fleet_sandbox.real_nodes.machines import MAX_NODES
from fleet_sandbox.workloads import Workload
from fleet_sandbox.world import World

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
            if cluster.key == f"default/{world.setup.first_name}":
                workload.machines = world.machines
            _scale(world, cluster, workload)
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


def _scale(world: World, cluster: Resource, workload: Workload) -> None:
    """A node is made once, so one that a user or a fault deletes stays away."""
    inside, stem = world.writer("capi", workload), cluster.name[:40]
    workers = (f"{stem}-worker{n + 1 if n else ''}" for n in range(_workers(world, cluster)))
    wanted = [f"{stem}-control-plane", *workers]
    if workload.machines:
        workload.machines.keep_only(wanted)
    for name in workload.nodes - {*wanted}:
        inside.delete(workload.api.get(kinds.NODE, "", name))
        for pod in workload.api.all(kinds.POD):
            if pod.spec.get("nodeName") == name:
                inside.delete(pod, at_once=True)
    for name in (each for each in wanted if each not in workload.nodes):
        taint = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}
        taints = [taint] if name == wanted[0] else []
        if workload.machines:
            kubeconfig = workload.plane.node_kubeconfig
            workload.machines.boot(name, kubeconfig, taints, world.setup.taken_ports)
        else:
            labels = {"kubernetes.io/os": "linux", "kubernetes.io/hostname": name}
            node = {"metadata": {"labels": labels}, "spec": {"taints": taints}}
            inside.apply(kinds.NODE, "", name, node)
    workload.nodes = {*wanted}


def _workers(world: World, cluster: Resource) -> int:
    groups = cluster.at("spec.topology.workers.machineDeployments") or [
        each.spec
        for each in world.management.within(kinds.MACHINE_DEPLOYMENT, cluster.namespace)
        if each.spec.get("clusterName") == cluster.name
    ]
    return min(sum(each.get("replicas", 1) for each in groups or [{}]), MAX_NODES - 1)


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
    if workload.machines:
        addons.install_dns(inside)
    else:
        dns = objects.pods_of({"k8s-app": "coredns"}, "coredns")
        inside.apply(kinds.DEPLOYMENT, "kube-system", "coredns", {"spec": dns})
    # Without CAAPF, Fleet cannot bring the first network, so the cluster has to.
    if world.setup.mode == "rancher" or world.setup.cni == "resource-set":
        daemons = addons.kindnet(real=world.setup.real_nodes)
        inside.apply(kinds.DAEMON_SET, "kube-system", "kindnet", {"spec": daemons})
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
