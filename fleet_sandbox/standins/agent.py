"""Fleet's agent: it takes the lease, opens its ports, checks in and applies its bundles."""

import base64
import json

from fleet_acceptance.files import documents
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import charts, kinds, objects
from fleet_sandbox.api import contains
from fleet_sandbox.real_nodes import progress
from fleet_sandbox.standins.fleet import AGENT
from fleet_sandbox.standins.fleet_bundles import BUNDLE_NAME, BUNDLE_NAMESPACE
from fleet_sandbox.workloads import Workload
from fleet_sandbox.world import World

CHECK_IN_INTERVAL = 15 * 60
_RENEW_EVERY = 10
_PORTS = {"FLEET_AGENT_METRICS_BIND_ADDRESS": ":8080", "FLEET_AGENT_PROBE_BIND_ADDRESS": ":8081"}


def reconcile(world: World) -> None:
    for workload in world.workloads:
        pods = [
            pod
            for pod in workload.api.all(kinds.POD)
            if pod.labels.get("app") == AGENT and pod.is_true("Ready") and not pod.deleting
        ]
        for namespace in {pod.namespace for pod in pods}:
            replicas = (pod for pod in pods if pod.namespace == namespace)
            leader = min(replicas, key=lambda pod: (_started(pod), pod.name))
            _renew_lease(world, workload, leader)
            cluster = _registration(world, workload, namespace)
            # An agent that cannot bind logs that, and then sits there, ready and holding the lease.
            if cluster and _opens_ports(world, workload, leader, pods):
                for deployment in _deployments(world, cluster):
                    _install(world, workload, deployment, namespace)
                _check_in(world, cluster, namespace, _started(leader))


def answer_for_absent_clusters(world: World) -> None:
    """Plays the agent of clusters that have no workload API server."""
    for cluster in world.management.all(kinds.FLEET_CLUSTER):
        if objects.MANAGEMENT_ONLY in cluster.annotations and "agent" in cluster.status:
            _check_in(world, cluster, cluster.status["agent"].get("namespace", ""), 0)
            for deployment in _deployments(world, cluster):
                _report(world, deployment, "", [])


def _started(pod: Resource) -> float:
    return clock.parse(pod.status["containerStatuses"][0]["state"]["running"]["startedAt"]) or 0


def _renew_lease(world: World, workload: Workload, pod: Resource) -> None:
    holder = f"{pod.spec['nodeName'] if pod.spec.get('hostNetwork') else pod.name}-1"
    lease = workload.api.get(kinds.LEASE, pod.namespace, AGENT)
    held = lease.spec if lease and lease.spec["holderIdentity"] == holder else {}
    if clock.now() > (clock.parse(held.get("renewTime")) or 0) + _RENEW_EVERY:
        renewed = objects.lease(holder, 30, held.get("acquireTime"))
        world.writer("agent", workload).apply(kinds.LEASE, pod.namespace, AGENT, renewed)
    world.wake_in(_RENEW_EVERY / 2, busy=False)


def _registration(world: World, workload: Workload, namespace: str) -> Resource | None:
    config = workload.api.get(kinds.CONFIG_MAP, namespace, AGENT)
    client_id = json.loads(config.at("data.config", "{}")).get("clientID") if config else None
    for cluster in world.management.all(kinds.FLEET_CLUSTER):
        if client_id and cluster.spec.get("clientID") == client_id and not cluster.deleting:
            return cluster
    return None


def _opens_ports(world: World, workload: Workload, pod: Resource, running: list[Resource]) -> bool:
    if not pod.spec.get("hostNetwork"):
        return True
    if workload.machines:
        return progress.agent_is_listening(world, workload, pod)
    if pod.uid not in workload.bound:
        node = pod.spec["nodeName"]
        variables = dict(_PORTS)
        if world.setup.agent_kind != "StatefulSet":  # Fleet before 0.13 ignores the variables.
            for variable in pod.spec["containers"][0].get("env", []):
                variables[variable["name"]] = variable.get("value", "")
        wanted = {int(variables[name].rpartition(":")[2]) for name in _PORTS}
        taken = set(world.setup.taken_ports)
        for held in filter(None, (workload.bound.get(other.uid) for other in running)):
            if held[0] == node:
                taken |= held[1]
        workload.bound[pod.uid] = None if wanted & taken else (node, wanted)
        if wanted & taken:
            error = f"listen tcp :{min(wanted & taken)}: bind: address already in use"
            world.log(pod.name, f'ERROR setup failed to start agent {{"error": "{error}"}}')
    return workload.bound[pod.uid] is not None


def _check_in(world: World, cluster: Resource, namespace: str, started: float) -> None:
    seen = clock.parse(cluster.at("status.agent.lastSeen")) or 0
    # The real agent first reports after 15 s, and a real Fleet may redo its import meanwhile.
    first_report = started + (1 if world.setup.runs("fleet") else 15)
    if clock.now() < first_report:
        world.wake_in(first_report - clock.now())
    elif seen <= started or clock.now() > seen + CHECK_IN_INTERVAL:
        world.writer("agent").status(
            cluster, {"agent": {"lastSeen": objects.now(), "namespace": namespace}}
        )


def _deployments(world: World, cluster: Resource) -> list[Resource]:
    return world.management.within(kinds.BUNDLE_DEPLOYMENT, cluster.status.get("namespace", "-"))


def _install(world: World, workload: Workload, deployment: Resource, scope: str) -> None:
    bundle = world.management.get(
        kinds.BUNDLE, deployment.labels[BUNDLE_NAMESPACE], deployment.labels[BUNDLE_NAME]
    )
    if bundle is None or not deployment.spec.get("deploymentID") or deployment.spec.get("paused"):
        return
    inside, waiting, installed = world.writer("agent", workload), [], []
    is_new = workload.applied.get(deployment.uid) != deployment.spec["deploymentID"]
    workload.applied[deployment.uid] = deployment.spec["deploymentID"]
    for item in _contents(world, bundle, deployment):
        if not (kind := workload.api.kind_of(item)):
            continue  # RBAC and the like change nothing that the sandbox can show.
        metadata = item["metadata"]
        namespace = metadata.get("namespace") or bundle.spec.get("defaultNamespace", "default")
        namespace = "" if kind in (*kinds.CLUSTER_SCOPED, kinds.NAMESPACE) else namespace
        claim = {key: item[key] for key in ("apiVersion", "kind")} | {"name": metadata["name"]}
        installed.append(claim | ({"namespace": namespace} if namespace else {}))
        if is_new:
            if namespace and not workload.api.get(kinds.NAMESPACE, "", namespace):
                inside.apply(kinds.NAMESPACE, "", namespace, {})
            mark = {
                "annotations": {"objectset.rio.cattle.io/id": f"default-{deployment.name}-{scope}"}
            }
            inside.apply(kind, namespace, metadata["name"], item | {"metadata": mark})
        if not _is_up(workload.api.get(kind, namespace, metadata["name"])):
            waiting.append(f"{kind.kind.lower()} {namespace}/{metadata['name']} is not ready")
    _report(world, deployment, "; ".join(waiting), installed)


def _contents(world: World, bundle: Resource, deployment: Resource) -> list[Json]:
    if bundle.at("spec.helm.chart") == charts.NAME:
        values = deployment.at("spec.options.helm.values", {})
        if secret := world.management.get(kinds.SECRET, deployment.namespace, deployment.name):
            values = json.loads(base64.b64decode(secret.at("data.values", "")) or "{}")
        return charts.objects(values.get("installation", {}))
    texts = (resource.get("content", "") for resource in bundle.spec.get("resources", []))
    return [item for text in texts for item in documents.parse_all(text, bundle.name)]


def _is_up(item: Resource | None) -> bool:
    if item is None or item.kind not in ("Deployment", "StatefulSet", "DaemonSet"):
        return item is not None
    return bool(item.status.get("readyReplicas") or item.status.get("numberReady"))


def _report(world: World, deployment: Resource, problem: str, installed: list[Json]) -> None:
    status = {
        "resources": installed,
        "appliedDeploymentID": deployment.spec["deploymentID"],
        "ready": not problem,
        "nonModified": True,
    }
    others = [old for old in deployment.at("status.conditions", []) if old["type"] != "Ready"]
    conditions = [*others, objects.ready_condition(problem)[0] | {"lastUpdateTime": objects.now()}]
    if (
        not contains(deployment.status, status)
        or deployment.condition("Ready").get("message", "") != problem
    ):
        world.writer("agent").status(deployment, status | {"conditions": conditions})
