"""CAAPF, without the real one's known bugs. Scenes stage those: see docs/compatibility.md."""

from collections import defaultdict

from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds, objects
from fleet_sandbox.api import Writer
from fleet_sandbox.world import World

WORKSPACE = "field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace"
OPT_OUT = "cluster-api.cattle.io/disable-fleet-auto-import"
_ALL_ON = {"patchResource": True, "setOwnerReferences": True}
_WITHOUT_CONFIG = {
    "clusterClass": _ALL_ON,
    "cluster": _ALL_ON | {"applyClassGroup": True, "hostNetwork": True},
}
_TOLERATIONS = [
    {"effect": "NoSchedule", "key": "node.kubernetes.io/not-ready", "operator": "Exists"},
    {"effect": "NoSchedule", "key": "node.cluster.x-k8s.io/uninitialized", "operator": "Exists"},
    {
        "effect": "NoSchedule",
        "key": "node.cloudprovider.kubernetes.io/uninitialized",
        "operator": "Equal",
        "value": "true",
    },
]


def reconcile(world: World) -> None:
    api, writer = world.management, world.writer("caapf")
    stored = api.get(kinds.ADDON_CONFIG, "", "fleet-addon-config")
    config: Json = stored.spec if stored else _WITHOUT_CONFIG
    for cluster_class in api.all(kinds.CLASS):
        writer.finalizer(cluster_class, objects.CAAPF_FINALIZER, present=not cluster_class.deleting)
        if "clusterClass" in config and not cluster_class.deleting:
            _group_class(writer, cluster_class, config["clusterClass"])
    if "cluster" not in config:
        return
    options = config["cluster"]
    sharing: dict[tuple[str, str, str], list[Resource]] = defaultdict(list)
    for cluster in api.all(kinds.CLUSTER):
        if cluster.deleting and objects.CAAPF_FINALIZER in cluster.finalizers:
            _clean_up(writer, cluster)
        elif not cluster.deleting and _is_selected(writer, cluster, options):
            writer.finalizer(cluster, objects.CAAPF_FINALIZER, present=True)
            if cluster.is_true("ControlPlaneInitialized"):
                register(writer, cluster, options)
                name, namespace = _class_of(cluster)
                if namespace and options.get("applyClassGroup") and options.get("patchResource"):
                    sharing[cluster.namespace, name, namespace].append(cluster)
    for (home, name, namespace), members in sharing.items():
        _share_class(writer, home, name, namespace, members)


def register(writer: Writer, cluster: Resource, options: Json) -> None:
    naming = options.get("naming", {})
    name = naming.get("prefix", "") + cluster.name + naming.get("suffix", "")
    class_name, class_namespace = _class_of(cluster)
    labels = dict(cluster.labels)
    if class_name:
        labels |= _class_labels(class_name, class_namespace or cluster.namespace)
    metadata = {"labels": labels, "annotations": cluster.annotations}
    spec = {
        "kubeConfigSecret": f"{cluster.name}-kubeconfig",
        "agentNamespace": options.get("agentNamespace", "fleet-addon-agent"),
        "agentTolerations": options.get("agentTolerations", _TOLERATIONS),
    } | {key: options[key] for key in ("hostNetwork", "agentEnvVars") if key in options}
    if values := _template_values(writer, cluster):
        spec["templateValues"] = values
    owner = objects.owned_by(cluster) if options.get("setOwnerReferences") else {}
    _put(
        writer,
        kinds.FLEET_CLUSTER,
        cluster.namespace,
        name,
        {"metadata": metadata | owner, "spec": spec},
        options,
    )
    if namespace := writer.api.get(kinds.NAMESPACE, "", cluster.namespace):
        writer.patch(namespace, {"metadata": {"annotations": {WORKSPACE: "true"}}})


def _put(
    writer: Writer, kind: kinds.Kind, namespace: str, name: str, body: Json, options: Json
) -> None:
    current = writer.api.get(kind, namespace, name)
    if current is None or options.get("patchResource"):
        writer.apply(kind, namespace, name, body)


def _is_selected(writer: Writer, cluster: Resource, options: Json) -> bool:
    if objects.selected(options.get("selector", {}), cluster.labels):
        return True
    namespace = writer.api.get(kinds.NAMESPACE, "", cluster.namespace)
    return OPT_OUT not in cluster.labels and objects.selected(
        options.get("namespaceSelector", {}), namespace.labels if namespace else {}
    )


def _class_of(cluster: Resource) -> tuple[str, str]:
    topology = cluster.spec.get("topology", {})
    reference = topology.get("classRef", {})
    return (
        reference.get("name") or topology.get("class", ""),
        reference.get("namespace") or topology.get("classNamespace", ""),
    )


def _class_labels(name: str, namespace: str) -> dict[str, str]:
    return {objects.CLASS_NAME: name, objects.CLASS_NAMESPACE: namespace}


def _group_class(writer: Writer, cluster_class: Resource, options: Json) -> None:
    labels = _class_labels(cluster_class.name, cluster_class.namespace)
    owner = objects.owned_by(cluster_class) if options.get("setOwnerReferences") else {}
    group = {
        "metadata": {"labels": cluster_class.labels | labels} | owner,
        "spec": {"selector": {"matchLabels": labels}},
    }
    _put(writer, kinds.GROUP, cluster_class.namespace, cluster_class.name, group, options)


def _share_class(
    writer: Writer, home: str, name: str, namespace: str, members: list[Resource]
) -> None:
    labels = _class_labels(name, namespace)
    cluster_class = writer.api.get(kinds.CLASS, namespace, name)
    metadata = {"labels": (cluster_class.labels if cluster_class else {}) | labels}
    group = {
        "metadata": metadata | objects.owned_by(*sorted(members, key=str)),
        "spec": {"selector": {"matchLabels": labels}},
    }
    _put(writer, kinds.GROUP, home, f"{name}.{namespace}", group, _ALL_ON)
    mapping = {
        "bundleSelector": {},
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": home}},
    }
    writer.apply(kinds.MAPPING, namespace, home, mapping)


def _template_values(writer: Writer, cluster: Resource) -> Json | None:
    """Returns all three values. Like the real CAAPF, it returns none if one is missing."""
    sources = {"Cluster": cluster}
    for key, field, kind in (
        ("ControlPlane", "controlPlaneRef", kinds.CONTROL_PLANE),
        ("InfrastructureCluster", "infrastructureRef", kinds.INFRASTRUCTURE),
    ):
        found = writer.api.get(kind, cluster.namespace, cluster.at(f"spec.{field}.name", ""))
        if found is None:
            return None
        sources[key] = found
    return {
        key: {
            "metadata": {"name": source.name, "namespace": source.namespace, "uid": source.uid},
            "spec": source.spec,
        }
        for key, source in sources.items()
    }


def _clean_up(writer: Writer, cluster: Resource) -> None:
    _, namespace = _class_of(cluster)
    others = [
        other for other in writer.api.within(kinds.CLUSTER, cluster.namespace) if not other.deleting
    ]
    if namespace and all(_class_of(other)[1] != namespace for other in others):
        writer.delete(writer.api.get(kinds.MAPPING, namespace, cluster.namespace))
    if not others and (home := writer.api.get(kinds.NAMESPACE, "", cluster.namespace)):
        writer.patch(home, {"metadata": {"annotations": {WORKSPACE: None}}})
    writer.finalizer(cluster, objects.CAAPF_FINALIZER, present=False)
