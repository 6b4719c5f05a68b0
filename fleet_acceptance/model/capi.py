"""Cluster API's kinds, in v1beta2 and v1beta1."""

from collections.abc import Iterable
from functools import cached_property

from fleet_acceptance.kube.projection import Shape
from fleet_acceptance.kube.resource import IndexKey, Json, Resource
from fleet_acceptance.model.rancher import TURTLES_FINALIZER
from fleet_acceptance.model.shapes import (
    CONDITIONS,
    METADATA,
    METADATA_TO_COMPARE,
    comparable_variables,
    fields,
    message,
)

CLASS_NAME_LABEL = "clusterclass-name.fleet.addons.cluster.x-k8s.io"
CLASS_NAMESPACE_LABEL = "clusterclass-namespace.fleet.addons.cluster.x-k8s.io"
CAAPF_FINALIZER = "fleet.addons.cluster.x-k8s.io"
GROUP = "cluster.x-k8s.io"
_STEPS_TO_A_NODE = ("BootstrapConfigReady", "BootstrapReady", "InfrastructureReady", "NodeHealthy")
# v1beta1 has the first of these, and v1beta2 the second.
_STEPS_OF_A_DELETION = ("DrainingSucceeded", "Deleting")
_IS_MET = dict.fromkeys((*_STEPS_TO_A_NODE, "DrainingSucceeded"), "True") | {"Deleting": "False"}
CLUSTER_SPEC: Shape = fields("paused clusterNetwork") | {
    "controlPlaneEndpoint": (fields("host"), dict),
    "controlPlaneRef": fields("kind name"),
    "infrastructureRef": fields("kind name"),
    "topology": fields("class classNamespace classRef version")
    | {"variables": comparable_variables},
}


def class_labels(class_key: str) -> dict[str, str]:
    namespace, name = class_key.split("/")
    return {CLASS_NAME_LABEL: name, CLASS_NAMESPACE_LABEL: namespace}


def _first_reason(item: Resource, *steps: str) -> str:
    """Returns the name and message of the first of these conditions that says why it is not met."""
    for step in steps:
        if not item.is_true(step) and (words := item.message_of(step).split()):
            return f"{step}: {' '.join(word for word in words if word != '*')}"
    return ""


class CapiCluster(Resource):
    kind, plural, never_empty = "Cluster", "clusters", True
    group, versions = GROUP, ("v1beta2", "v1beta1")
    keep = {
        "metadata": METADATA_TO_COMPARE,
        "spec": CLUSTER_SPEC,
        "status": fields("phase controlPlaneReady initialization") | {"conditions": CONDITIONS},
    }

    def index_keys(self) -> Iterable[IndexKey]:
        if self.class_key:
            yield ("class", self.class_key)
        if TURTLES_FINALIZER in self.finalizers:
            yield ("held-by-turtles",)

    @property
    def explicit_class_namespace(self) -> str | None:
        namespace: str | None = self.at("spec.topology.classRef.namespace") or self.at(
            "spec.topology.classNamespace"
        )
        return namespace or None

    @cached_property
    def class_key(self) -> str | None:
        name = self.at("spec.topology.classRef.name") or self.at("spec.topology.class")
        return f"{self.explicit_class_namespace or self.namespace}/{name}" if name else None

    @property
    def class_labels(self) -> dict[str, str]:
        return class_labels(self.class_key) if self.class_key else {}

    @property
    def shared_group_key(self) -> str | None:
        """The key of the group that CAAPF adds if a cluster names its class's namespace."""
        if not (self.class_key and self.explicit_class_namespace):
            return None
        return f"{self.namespace}/{self.class_key.split('/')[1]}.{self.explicit_class_namespace}"

    @property
    def mapping_key(self) -> str | None:
        namespace = self.explicit_class_namespace
        return f"{namespace}/{self.namespace}" if namespace else None

    @property
    def pod_cidrs(self) -> list[str]:
        return list(self.at("spec.clusterNetwork.pods.cidrBlocks", []))

    @property
    def initialized(self) -> bool:
        return bool(
            self.at("status.initialization.controlPlaneInitialized")
            or self.status.get("controlPlaneReady")
            or self.is_true("ControlPlaneInitialized")
        )

    @property
    def available(self) -> bool:
        return (
            self.is_true("ControlPlaneAvailable")
            or self.is_true("ControlPlaneReady")
            or bool(self.status.get("controlPlaneReady"))
        )

    @property
    def why_not_up(self) -> str:
        """Returns Cluster API's words for the first step that is not done."""
        control_plane = ("ControlPlaneInitialized", "ControlPlaneAvailable", "ControlPlaneReady")
        return _first_reason(self, "TopologyReconciled", "InfrastructureReady", *control_plane)

    @property
    def why_no_workers(self) -> str:
        return _first_reason(self, "TopologyReconciled", "WorkersAvailable")

    @property
    def provider_kinds(self) -> list[tuple[str, str]]:
        """The API group and plural of its infrastructure and of its control plane."""
        refs = {"infrastructure": "infrastructureRef", "controlplane": "controlPlaneRef"}
        kinds = {group: self.at(f"spec.{ref}.kind") for group, ref in refs.items()}
        return [(f"{group}.{GROUP}", f"{kind.lower()}s") for group, kind in kinds.items() if kind]

    def needs_provider(self, provider_type: str) -> str:
        """Returns the kind for which it needs a provider of this type, such as "bootstrap"."""
        infrastructure: str = self.at("spec.infrastructureRef.kind", "")
        control_plane: str = self.at("spec.controlPlaneRef.kind", "")
        if self.made_by_rancher:
            return ""
        if provider_type == "infrastructure":
            return infrastructure
        # A provider names its kinds after itself, and AWS's brings the AWSManagedControlPlane too.
        provider = infrastructure.removesuffix("Cluster").removesuffix("Managed")
        return "" if provider and control_plane.startswith(provider) else control_plane

    @property
    def removed_from_rancher(self) -> bool:
        return "imported" in self.annotations

    @property
    def made_by_rancher(self) -> bool:
        """Rancher's own provisioning uses CAPI too, with no Turtles involved."""
        return any(
            owner["apiVersion"].startswith("provisioning.cattle.io/")
            for owner in self.owners.values()
        )


class ClusterClass(Resource):
    kind, plural = "ClusterClass", "clusterclasses"
    group, versions = GROUP, ("v1beta2", "v1beta1")
    keep = {"metadata": METADATA}


def _unmet_steps(conditions: list[Json]) -> list[Json]:
    """Drops all other conditions, since a fleet has many Machines and each has a dozen."""
    return [
        step
        for step in conditions
        if _IS_MET.get(step.get("type", "")) not in (None, step.get("status"))
    ]


class Machine(Resource):
    kind, plural, optional = "Machine", "machines", True
    group, versions = GROUP, ("v1beta2", "v1beta1")
    keep = {
        "metadata": METADATA,
        "spec": fields("clusterName") | {"infrastructureRef": fields("kind name")},
        "status": {
            "nodeRef": fields("name"),
            "conditions": (fields("type status") | {"message": message}, _unmet_steps),
        },
    }

    def index_keys(self) -> Iterable[IndexKey]:
        cluster = f"{self.namespace}/{self.spec.get('clusterName')}"
        if self.deleting:
            yield ("deleting", cluster)
        elif not self.at("status.nodeRef.name"):
            yield ("without-node", cluster)

    @property
    def is_control_plane(self) -> bool:
        return f"{GROUP}/control-plane" in self.labels

    @property
    def why_no_node(self) -> str:
        """Returns Cluster API's words for the first step that is not done."""
        return _first_reason(self, *_STEPS_TO_A_NODE)

    @property
    def why_not_gone(self) -> str:
        return " ".join(" ".join(map(self.message_of, _STEPS_OF_A_DELETION)).split())


class ResourceSetBinding(Resource):
    kind, plural = "ClusterResourceSetBinding", "clusterresourcesetbindings"
    group, versions = "addons.cluster.x-k8s.io", ("v1beta2", "v1beta1")
    keep = {
        "metadata": METADATA,
        "spec": {
            "bindings": fields("clusterResourceSetName") | {"resources": fields("name applied")}
        },
    }

    @property
    def unapplied(self) -> list[str]:
        """The names of the sets that have applied nothing, or not everything."""
        return [
            binding["clusterResourceSetName"]
            for binding in self.at("spec.bindings", [])
            if not all(resource.get("applied") for resource in binding.get("resources") or [{}])
        ]
