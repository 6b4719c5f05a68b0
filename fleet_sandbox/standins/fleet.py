"""Fleet's controller: a cluster gets an agent and a status. With no bundles it is Ready."""

import hashlib
import json
import secrets

from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds, objects
from fleet_sandbox.standins import fleet_bundles
from fleet_sandbox.world import World

FINALIZER = "fleet.cattle.io/cluster-finalizer"
AGENT = "fleet-agent"
_TOLERATIONS = [
    {"key": key, "operator": "Equal", "value": value, "effect": "NoSchedule"}
    for key, value in (
        ("node.cloudprovider.kubernetes.io/uninitialized", "true"),
        ("cattle.io/os", "linux"),
    )
]


def reconcile(world: World) -> None:
    api, writer = world.management, world.writer("fleet")
    for cluster in api.all(kinds.FLEET_CLUSTER):
        if cluster.deleting:
            writer.delete(api.get(kinds.BUNDLE, cluster.namespace, _short(AGENT, cluster.name)))
            writer.delete(api.get(kinds.NAMESPACE, "", cluster.status.get("namespace", "")))
            writer.finalizer(cluster, FINALIZER, present=False)
        else:
            _adopt(world, cluster)
    api.catch_up()
    fleet_bundles.reconcile(world)
    api.catch_up()
    _sum_up(world)


def _adopt(world: World, cluster: Resource) -> None:
    writer = world.writer("fleet")
    writer.finalizer(cluster, FINALIZER, present=True)
    if not cluster.spec.get("clientID"):
        writer.patch(cluster, {"spec": {"clientID": secrets.token_hex(27)}})
        return
    digest = hashlib.sha256(f"{cluster.key}:{world.epoch}".encode()).hexdigest()[:12]
    home = _short("cluster", cluster.namespace, cluster.name, digest)
    marks = {
        "fleet.cattle.io/cluster": cluster.name,
        "fleet.cattle.io/cluster-namespace": cluster.namespace,
    }
    if (earlier := writer.api.get(kinds.NAMESPACE, "", home)) and earlier.deleting:
        world.wake_in(0.5)
    writer.apply(kinds.NAMESPACE, "", home, {"metadata": {"annotations": marks}})
    namespace = cluster.spec.get("agentNamespace", "cattle-fleet-system")
    agent = _agent(world, cluster, namespace)
    target = {
        "clusterName": cluster.name,
        "clusterSelector": {
            "matchExpressions": [
                {"key": "fleet.cattle.io/non-managed-agent", "operator": "DoesNotExist"}
            ]
        },
    }
    resources = [{"name": "agent.yaml", "content": json.dumps(agent)}]
    bundle = {
        "defaultNamespace": namespace,
        "helm": {"takeOwnership": True},
        "resources": resources,
        "targets": [target],
    }
    # Owned by the namespace and not by the cluster, so garbage collection does not remove it.
    owner = objects.owned_by(
        *filter(None, [writer.api.get(kinds.NAMESPACE, "", cluster.namespace)])
    )
    writer.apply(
        kinds.BUNDLE,
        cluster.namespace,
        _short(AGENT, cluster.name),
        {"metadata": owner, "spec": bundle},
    )
    status: Json = {"namespace": home}
    # New variables are imported too, since an agent that is stuck cannot update itself.
    variables = json.dumps(cluster.spec.get("agentEnvVars", [])).encode()
    wanted = {
        "agentDeployedGeneration": cluster.spec.get("redeployAgentGeneration", 0),
        "agentEnvVarsHash": hashlib.sha256(variables).hexdigest()[:12],
    }
    if not wanted.items() <= cluster.status.items() and _install_agent(
        world, cluster, namespace, agent
    ):
        status |= wanted | {"agent": {"namespace": namespace}}
    writer.status(cluster, status)


def _install_agent(world: World, cluster: Resource, namespace: str, agent: Json) -> bool:
    workload = world.workload_behind(cluster.namespace, cluster.spec.get("kubeConfigSecret", ""))
    if workload is None:
        return objects.MANAGEMENT_ONLY in cluster.annotations
    if (home := workload.api.get(kinds.NAMESPACE, "", namespace)) and home.deleting:
        return False
    inside = world.writer("fleet", workload)
    kind = workload.api.kind_of(agent)
    assert kind
    inside.delete(workload.api.get(kind, namespace, AGENT))
    inside.apply(kinds.NAMESPACE, "", namespace, {})
    config = json.dumps({"clientID": cluster.spec["clientID"]})
    inside.apply(kinds.CONFIG_MAP, namespace, AGENT, {"data": {"config": config}})
    # The mark makes the write differ from the last import, so that it is not skipped.
    occasion = f"{cluster.uid}-{cluster.spec.get('redeployAgentGeneration', 0)}"
    marked = {"annotations": {"sandbox/imported-for": occasion}}
    inside.apply(kind, namespace, AGENT, {"metadata": marked, "spec": agent["spec"]})
    request = {
        "metadata": objects.owned_by(cluster),
        "spec": {"clientID": cluster.spec["clientID"]},
    }
    writer, name = world.writer("fleet"), f"request-{cluster.uid[:8]}"
    writer.apply(kinds.REGISTRATION, cluster.namespace, name, request)
    writer.api.catch_up()
    if stored := writer.api.get(kinds.REGISTRATION, cluster.namespace, name):
        writer.status(stored, {"clusterName": cluster.name, "granted": True})
    return True


def _agent(world: World, cluster: Resource, namespace: str) -> Json:
    setup, on_host = world.setup, bool(cluster.spec.get("hostNetwork"))
    tolerations = _TOLERATIONS + cluster.spec.get("agentTolerations", [])
    spec = objects.pods_of(
        {"app": AGENT}, f"{AGENT}:sandbox", hostNetwork=on_host, tolerations=tolerations
    )
    pod = spec["template"]["spec"]
    pod["nodeSelector"] = {"kubernetes.io/os": "linux"}
    pod["containers"][0]["env"] = cluster.spec.get("agentEnvVars", [])
    spec["replicas"] = 1
    if setup.agent_kind == "StatefulSet":
        pod["initContainers"] = [{"name": f"{AGENT}-register", "image": f"{AGENT}:sandbox"}]
        pod["containers"].append({"name": f"{AGENT}-clusterstatus", "image": f"{AGENT}:sandbox"})
    elif on_host and setup.recreates_agent:
        spec["strategy"] = {"type": "Recreate"}
    metadata = {"name": AGENT, "namespace": namespace}
    return {"apiVersion": "apps/v1", "kind": setup.agent_kind, "metadata": metadata, "spec": spec}


def _sum_up(world: World) -> None:
    api, writer = world.management, world.writer("fleet")
    problems: dict[str, str] = {}
    for cluster in api.all(kinds.FLEET_CLUSTER):
        deployments = api.within(kinds.BUNDLE_DEPLOYMENT, cluster.status.get("namespace", "-"))
        summary, problems[cluster.key] = fleet_bundles.summary(deployments)
        writer.status(
            cluster,
            {"summary": summary, "conditions": objects.ready_condition(problems[cluster.key])},
        )
    for group in api.all(kinds.GROUP):
        members = [
            problems.get(cluster.key, "")
            for cluster in api.within(kinds.FLEET_CLUSTER, group.namespace)
            if objects.selected(group.spec.get("selector"), cluster.labels)
        ]
        troubled = list(filter(None, members))
        counts = {"clusterCount": len(members), "nonReadyClusterCount": len(troubled)}
        writer.status(
            group, counts | {"conditions": objects.ready_condition("".join(troubled[:1]))}
        )


def _short(*parts: str) -> str:
    """Joins the parts into a name, and cuts it to 63 characters as Fleet does."""
    name = "-".join(parts)
    return (
        name if len(name) < 64 else f"{name[:57]}-{hashlib.sha256(name.encode()).hexdigest()[:5]}"
    )
