"""The objects that a sandbox starts with."""

import base64
import json

from fleet_acceptance.files import documents
from fleet_acceptance.kube.resource import Json
from fleet_sandbox import charts, kinds, objects
from fleet_sandbox.api import merged
from fleet_sandbox.endpoints import CHART_USER
from fleet_sandbox.real_nodes import addons
from fleet_sandbox.setup import CLASS_NAME, CLASS_NAMESPACE
from fleet_sandbox.standins import nodes
from fleet_sandbox.world import World

WORKLOAD_API_SERVERS = 2
_CONTROLLERS = {
    "capi": ("capi-system", "capi-controller-manager"),
    "fleet": ("cattle-fleet-system", "fleet-controller"),
    "caapf": ("fleet-addon-system", "caapf-controller-manager"),
    "turtles": ("cattle-turtles-system", "rancher-turtles-controller-manager"),
    "rancher": ("cattle-system", "rancher"),
}
_FLEET_LEASES = (
    "fleet-controller-leader-election-shard",
    "fleet-helmops-leader-election-shard",
    "fleet-agentmanagement-lock",
    "fleet-cleanup-lock",
)
NAMESPACES = (
    "default",
    CLASS_NAMESPACE,
    "fleet-default",
    "cattle-fleet-clusters-system",
    *(namespace for namespace, _ in _CONTROLLERS.values()),
)
_OPTED_IN = {
    "matchLabels": {objects.AUTO_IMPORT: "true"},
    "matchExpressions": [
        {"key": "cluster-api.cattle.io/disable-fleet-auto-import", "operator": "DoesNotExist"}
    ],
}
_CONFIG = {
    "clusterClass": {"patchResource": True, "setOwnerReferences": True},
    "cluster": {
        "agentEnvVars": [
            {"name": "FLEET_AGENT_METRICS_BIND_ADDRESS", "value": ":18080"},
            {"name": "FLEET_AGENT_PROBE_BIND_ADDRESS", "value": ":18081"},
        ],
        "agentNamespace": "cattle-fleet-system",
        "applyClassGroup": True,
        "patchResource": True,
        "setOwnerReferences": True,
        "hostNetwork": True,
        "selector": _OPTED_IN,
        "namespaceSelector": _OPTED_IN,
    },
}
_POOLS_FROM_THE_CLUSTER = """\
calicoNetwork:
  ipPools:
  ${- range $block := .ClusterValues.Cluster.spec.clusterNetwork.pods.cidrBlocks }
  - cidr: ${ $block }
  ${- end }
"""


def populate(world: World) -> None:
    setup, writer = world.setup, world.writer("user")
    for name in NAMESPACES:
        writer.apply(kinds.NAMESPACE, "", name, {})
    writer.apply(
        kinds.NAMESPACE,
        "",
        "kube-system",
        {"metadata": {"labels": {"fleet-acceptance/sandbox": "true"}}},
    )
    add_controllers(world)
    if setup.mode != "rancher" and setup.config is not None:
        spec = merged(_CONFIG, setup.config)
        writer.apply(kinds.ADDON_CONFIG, "", "fleet-addon-config", {"spec": spec})
    home = CLASS_NAMESPACE if setup.has_class else "default"
    if setup.has_class:
        writer.apply(kinds.CLASS, home, CLASS_NAME, _cluster_class(setup.capi_version))
    if setup.mode != "rancher":
        _add_kindnet(world, home)
        add_calico(world, home)
    for number in range(1, setup.clusters + 1):
        name = setup.first_name if number == 1 else f"cluster{number}"
        add_cluster(
            world, "default", name, setup.cluster, with_workload=number <= WORKLOAD_API_SERVERS
        )


def add_cluster(
    world: World, namespace: str, name: str, change: Json, *, with_workload: bool = False
) -> None:
    setup = world.setup
    labels = {objects.AUTO_IMPORT: "true"}
    if setup.cni != "resource-set":
        labels["cni"] = setup.cni
    spec: Json = {"clusterNetwork": {"pods": {"cidrBlocks": ["10.42.0.0/16"]}}}
    if setup.has_class:
        reference: Json = {"classRef": {"name": CLASS_NAME, "namespace": CLASS_NAMESPACE}}
        if setup.capi_version == "v1beta1":
            reference = {"class": CLASS_NAME, "classNamespace": CLASS_NAMESPACE}
        spec["topology"] = {"version": "v1.34.3"} | reference
        if setup.real_nodes:
            workers = {"class": "worker", "name": "workers", "replicas": 1}
            spec["topology"]["workers"] = {"machineDeployments": [workers]}
    annotations = {"example.com/team": "platform"}
    if not with_workload:
        annotations[objects.MANAGEMENT_ONLY] = "true"
    cluster = {"metadata": {"labels": labels, "annotations": annotations}, "spec": spec}
    writer = world.writer("user")
    if not world.management.get(kinds.NAMESPACE, "", namespace):
        writer.apply(kinds.NAMESPACE, "", namespace, {})
    writer.apply(kinds.CLUSTER, namespace, name, merged(cluster, change))


def _add_kindnet(world: World, namespace: str) -> None:
    """Adds a Bundle for clusters labelled cni=kindnet, as Turtles' examples do."""
    daemon_set = {
        "apiVersion": "apps/v1",
        "kind": "DaemonSet",
        "metadata": {"name": "kindnet", "namespace": "kube-system"},
        "spec": addons.kindnet(real=world.setup.real_nodes),
    }
    spec = {
        "resources": [{"name": "kindnet.yaml", "content": documents.dump(daemon_set)}],
        "targets": _labelled("kindnet"),
    }
    world.writer("user").apply(kinds.BUNDLE, namespace, "kindnet-cni", {"spec": spec})


def add_calico(world: World, namespace: str) -> None:
    writer, endpoints = world.writer("user"), world.endpoints
    if world.setup.calico is None:
        return
    login = {"username": CHART_USER, "password": endpoints.password, "cacerts": world.authority}
    data = {key: base64.b64encode(value.encode()).decode() for key, value in login.items()}
    writer.apply(kinds.SECRET, namespace, "chart-login", {"data": data})
    calico: Json = {
        "defaultNamespace": "tigera-operator",
        "helmSecretName": "chart-login",
        "helm": {
            "repo": endpoints.chart_url,
            "chart": charts.NAME,
            "version": charts.VERSION,
            "templateValues": {"installation": _POOLS_FROM_THE_CLUSTER},
        },
        "targets": _labelled("calico"),
    }
    writer.apply(
        kinds.HELM_OP, namespace, "calico-cni", {"spec": merged(calico, world.setup.calico)}
    )


def _labelled(plugin: str) -> list[Json]:
    return [{"clusterSelector": {"matchLabels": {"cni": plugin}}}]


def _cluster_class(version: str) -> Json:
    def template(group: str, kind: str) -> Json:
        reference = {"apiVersion": f"{group}.cluster.x-k8s.io/{version}", "kind": kind}
        return {"ref" if version == "v1beta1" else "templateRef": reference | {"name": CLASS_NAME}}

    spec = {
        "infrastructure": template("infrastructure", "DockerClusterTemplate"),
        "controlPlane": template("controlplane", "KubeadmControlPlaneTemplate"),
    }
    return {"metadata": {"labels": {"example.com/tier": "standard"}}, "spec": spec}


def add_controllers(world: World, version: str = "sandbox") -> None:
    """Adds the controllers' Deployments and pods. Nothing runs from them: they only show versions,
    the feature gate and logs.
    """
    writer, mode = world.writer("user"), world.setup.mode

    writer.apply(kinds.NODE, "", "management", {})
    present = {actor: place for actor, place in _CONTROLLERS.items() if world.setup.installs(actor)}
    for actor, (namespace, name) in present.items():
        spec = objects.pods_of({"app": actor}, f"{actor}:{version}", nodeName="management")
        if actor == "turtles":
            gate = f"--feature-gates=use-caapf={str(mode == 'caapf').lower()}"
            spec["template"]["spec"]["containers"][0]["args"] = [gate]
        writer.apply(kinds.DEPLOYMENT, namespace, name, {"spec": spec})
        if not world.management.get(kinds.POD, namespace, actor):
            writer.apply(kinds.POD, namespace, actor, spec["template"])
    world.management.catch_up()
    for node in world.management.all(kinds.NODE):
        writer.status(node, nodes.reachable_at(world))
    for deployment in world.management.all(kinds.DEPLOYMENT):
        writer.status(deployment, {"replicas": 1, "readyReplicas": 1, "availableReplicas": 1})
    if world.setup.runs("fleet"):
        # They never run out, because each renewal would cost a pass over every cluster.
        for name in _FLEET_LEASES:
            writer.apply(kinds.LEASE, "cattle-fleet-system", name, objects.lease("stand-in", 2**30))
    fleet = {
        "apiServerURL": world.server,
        "apiServerCA": base64.b64encode(world.authority.encode()).decode(),
        "agentTLSMode": "strict",
        "agentCheckinInterval": "15m",
        "agentImage": "fleet-agent:sandbox",
    }
    writer.apply(
        kinds.CONFIG_MAP,
        "cattle-fleet-system",
        "fleet-controller",
        {"data": {"config": json.dumps(fleet)}},
    )
