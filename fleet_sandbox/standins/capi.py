"""Cluster API and its providers: a Cluster gets a control plane and a kubeconfig."""

import itertools

from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds, objects
from fleet_sandbox.credentials import write_private
from fleet_sandbox.real_nodes import addons
from fleet_sandbox.real_nodes.machines import MAX_NODES
from fleet_sandbox.workloads import Workload
from fleet_sandbox.world import World

FINALIZER = "cluster.cluster.x-k8s.io"
_CLUSTER_NAME = "cluster.x-k8s.io/cluster-name"
_IN_TOPOLOGY = "topology.cluster.x-k8s.io/deployment-name"
_IN_DEPLOYMENT = "cluster.x-k8s.io/deployment-name"
_DELETE_FIRST = "cluster.x-k8s.io/delete-machine"


def reconcile(world: World) -> None:
    writer, clusters = world.writer("capi"), world.management.all(kinds.CLUSTER)
    for uid in world.pool.in_use.keys() - {cluster.uid for cluster in clusters}:
        world.pool.release(uid)
    for cluster in clusters:
        writer.finalizer(cluster, FINALIZER, present=not cluster.deleting)
        if cluster.deleting:
            continue
        if missing := _missing_class(world, cluster):
            writer.status(cluster, {"phase": "Pending", "conditions": [missing]})
            continue
        _refer_to_providers(world, cluster)
        if objects.MANAGEMENT_ONLY not in cluster.annotations:
            workload = world.pool.claim(cluster)
            if workload is None:
                world.wake_in(0.1)
                continue
            if cluster.key == f"default/{world.setup.first_name}":
                workload.machines = world.machines
            _scale(world, cluster)
            _run_nodes(world, cluster, workload)
            _bootstrap(world, cluster, workload)
        writer.status(cluster, _provisioned(world, cluster))


def _missing_class(world: World, cluster: Resource) -> Json | None:
    """Returns the condition of a new cluster whose class does not exist."""
    name = cluster.at("spec.topology.classRef.name")
    namespace = cluster.at("spec.topology.classRef.namespace", cluster.namespace)
    is_new = cluster.status.get("phase") != "Provisioned"
    if not (name and is_new) or world.management.get(kinds.CLASS, namespace, name):
        return None
    message = f'ClusterClass.cluster.x-k8s.io "{name}" not found'
    return _failed(cluster, "TopologyReconciled", "ReconcileFailed", message)


def _failed(item: Resource, condition: str, reason: str, message: str) -> Json:
    since = {"lastTransitionTime": item.metadata["creationTimestamp"]}
    return {"type": condition, "status": "False", "reason": reason, "message": message} | since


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


def _scale(world: World, cluster: Resource) -> None:
    """Makes or deletes Machines, until each group of workers has its size."""
    writer, groups, stem = world.writer("capi"), _groups(world, cluster), cluster.name[:40]
    machines = _machines(world, cluster)
    taken = {machine.name for machine in machines}
    names = (f"{stem}-worker{number if number > 1 else ''}" for number in itertools.count(1))
    free = (name for name in names if name not in taken)
    for machine in machines:
        if _group_of(machine) not in groups:
            writer.delete(machine)
    for group, size in groups.items():
        members = [machine for machine in machines if _group_of(machine) == group]
        for machine in sorted(members, key=_deletion_order)[: max(len(members) - size, 0)]:
            writer.delete(machine)
        for name in itertools.islice(free, max(size - len(members), 0)):
            labels = {_CLUSTER_NAME: cluster.name, group[0]: group[1]}
            infrastructure = {"apiGroup": kinds.INFRASTRUCTURE.group, "kind": "DockerMachine"}
            spec = {
                "clusterName": cluster.name,
                "bootstrap": {"dataSecretName": name},
                "infrastructureRef": infrastructure | {"name": name},
                "providerID": f"sandbox://{cluster.uid}/{name}",
            }
            body = {"metadata": objects.owned_by(cluster) | {"labels": labels}, "spec": spec}
            writer.apply(kinds.MACHINE, cluster.namespace, name, body)
    world.management.catch_up()


def _groups(world: World, cluster: Resource) -> dict[tuple[str, str], int]:
    """Returns the size of each group under its Machines' label. The default is one worker."""
    groups = {
        (_IN_TOPOLOGY, entry["name"]): entry.get("replicas", 1)
        for entry in cluster.at("spec.topology.workers.machineDeployments", [])
    }
    for deployment in world.management.within(kinds.MACHINE_DEPLOYMENT, cluster.namespace):
        if deployment.spec.get("clusterName") == cluster.name:
            groups[_IN_DEPLOYMENT, deployment.name] = deployment.spec.get("replicas", 1)
    return groups or {(_IN_DEPLOYMENT, "default"): 1}


def _group_of(machine: Resource) -> tuple[str, str]:
    label = _IN_TOPOLOGY if _IN_TOPOLOGY in machine.labels else _IN_DEPLOYMENT
    return label, machine.labels.get(label, "")


def _deletion_order(machine: Resource) -> tuple[bool, bool, bool, str]:
    """As in Cluster API: one that is going, a marked one, one with no Node, and then by name."""
    is_marked, has_node = _DELETE_FIRST in machine.annotations, "nodeRef" in machine.status
    return not machine.deleting, not is_marked, has_node, machine.name


def _machines(world: World, cluster: Resource) -> list[Resource]:
    neighbours = world.management.within(kinds.MACHINE, cluster.namespace)
    own = [machine for machine in neighbours if cluster.uid in machine.owners]
    return sorted(own, key=lambda machine: (machine.created or 0, machine.name))


def _run_nodes(world: World, cluster: Resource, workload: Workload) -> None:
    """A node is made once, so one that a user or a fault deletes stays away."""
    writer, inside = world.writer("capi"), world.writer("capi", workload)
    machines = _machines(world, cluster)
    wanted = [f"{cluster.name[:40]}-control-plane", *(machine.name for machine in machines)]
    del wanted[MAX_NODES:]
    if workload.machines:
        workload.machines.keep_only(wanted)
    for name in workload.nodes - {*wanted}:
        inside.delete(workload.api.get(kinds.NODE, "", name))
        for pod in workload.api.all(kinds.POD):
            if pod.spec.get("nodeName") == name:
                inside.delete(pod, at_once=True)
    for name in (name for name in wanted if name not in workload.nodes):
        taint = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}
        taints = [taint] if name == wanted[0] else []
        if workload.machines:
            kubeconfig = workload.plane.node_kubeconfig
            workload.machines.boot(name, kubeconfig, taints, world.setup.taken_ports)
        else:
            labels = {"kubernetes.io/os": "linux", "kubernetes.io/hostname": name}
            body = {"metadata": {"labels": labels}, "spec": {"taints": taints}}
            inside.apply(kinds.NODE, "", name, body)
    workload.nodes = {*wanted}
    for machine in machines:
        if node := workload.api.get(kinds.NODE, "", machine.name):
            inside.patch(node, {"spec": {"providerID": machine.spec["providerID"]}})
            writer.status(machine, {"nodeRef": {"name": node.name}, "conditions": None})
        elif machine.name not in wanted:
            message = f"The sandbox runs at most {MAX_NODES} nodes in a cluster"
            full = _failed(machine, "InfrastructureReady", "NotReady", message)
            writer.status(machine, {"conditions": [full]})


def _bootstrap(world: World, cluster: Resource, workload: Workload) -> None:
    writer, inside = world.writer("capi"), world.writer("capi", workload)
    metadata = objects.owned_by(cluster) | {"labels": {_CLUSTER_NAME: cluster.name}}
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
