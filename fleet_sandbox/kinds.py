"""The kinds that the stand-ins know. They do not use the model, so that they can test it."""

from typing import TypeAlias

from fleet_acceptance.kube.resource import Resource

Kind: TypeAlias = type[Resource]


def _kind(group: str, versions: str, name: str, plural: str = "") -> Kind:
    fields = {"group": group, "versions": tuple(versions.split()), "kind": name}
    return type(name, (Resource,), fields | {"plural": plural or f"{name.lower()}s"})


NAMESPACE, NODE, POD, SECRET, CONFIG_MAP = (
    _kind("", "v1", name) for name in ("Namespace", "Node", "Pod", "Secret", "ConfigMap")
)
DEPLOYMENT, STATEFUL_SET, DAEMON_SET, REPLICA_SET = (
    _kind("apps", "v1", name) for name in ("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet")
)
JOB = _kind("batch", "v1", "Job")
LEASE = _kind("coordination.k8s.io", "v1", "Lease")
SERVICE = _kind("", "v1", "Service")
NETWORK_POLICY = _kind("networking.k8s.io", "v1", "NetworkPolicy", "networkpolicies")
CLUSTER_ROLE_BINDING = _kind("rbac.authorization.k8s.io", "v1", "ClusterRoleBinding")
CRD = _kind("apiextensions.k8s.io", "v1", "CustomResourceDefinition")

_CAPI = "v1beta2 v1beta1"
CLUSTER = _kind("cluster.x-k8s.io", _CAPI, "Cluster")
CLASS = _kind("cluster.x-k8s.io", _CAPI, "ClusterClass", "clusterclasses")
MACHINE = _kind("cluster.x-k8s.io", _CAPI, "Machine")
MACHINE_DEPLOYMENT = _kind("cluster.x-k8s.io", _CAPI, "MachineDeployment")
BINDING = _kind("addons.cluster.x-k8s.io", _CAPI, "ClusterResourceSetBinding")
CONTROL_PLANE = _kind("controlplane.cluster.x-k8s.io", _CAPI, "KubeadmControlPlane")
INFRASTRUCTURE = _kind("infrastructure.cluster.x-k8s.io", _CAPI, "DockerCluster")
ADDON_CONFIG = _kind("addons.cluster.x-k8s.io", "v1alpha1", "FleetAddonConfig")
RANCHER_CLUSTER = _kind("management.cattle.io", "v3", "Cluster")
FLEET_CLUSTER, GROUP, MAPPING, BUNDLE, BUNDLE_DEPLOYMENT, HELM_OP, REGISTRATION = (
    _kind("fleet.cattle.io", "v1alpha1", name)
    for name in (
        "Cluster",
        "ClusterGroup",
        "BundleNamespaceMapping",
        "Bundle",
        "BundleDeployment",
        "HelmOp",
        "ClusterRegistration",
    )
)
INSTALLATION = _kind("operator.tigera.io", "v1", "Installation")
TIGERA_STATUS = _kind("operator.tigera.io", "v1", "TigeraStatus", "tigerastatuses")
IP_POOL = _kind("crd.projectcalico.org", "v1", "IPPool")

# Served so that users' templates apply, and otherwise ignored.
TEMPLATES = (
    _kind("addons.cluster.x-k8s.io", _CAPI, "ClusterResourceSet"),
    _kind("bootstrap.cluster.x-k8s.io", _CAPI, "KubeadmConfigTemplate"),
    _kind("controlplane.cluster.x-k8s.io", _CAPI, "KubeadmControlPlaneTemplate"),
    _kind("fleet.cattle.io", "v1alpha1", "GitRepo"),
    *(
        _kind("infrastructure.cluster.x-k8s.io", _CAPI, f"Docker{part}Template")
        for part in ("Cluster", "Machine", "MachinePool")
    ),
)
MANAGEMENT_CUSTOM = (
    CLUSTER, CLASS, BINDING, CONTROL_PLANE, INFRASTRUCTURE, ADDON_CONFIG, RANCHER_CLUSTER,
    FLEET_CLUSTER, GROUP, MAPPING, BUNDLE, BUNDLE_DEPLOYMENT, HELM_OP, REGISTRATION,
    MACHINE, MACHINE_DEPLOYMENT,
)  # fmt: skip
MANAGEMENT = (*MANAGEMENT_CUSTOM, DEPLOYMENT, POD, NODE, SECRET, CONFIG_MAP, NAMESPACE)
CALICO = (INSTALLATION, TIGERA_STATUS, IP_POOL)
WORKLOAD = (
    *CALICO, DEPLOYMENT, STATEFUL_SET, DAEMON_SET, REPLICA_SET, POD, NODE, CONFIG_MAP, LEASE,
    JOB, NETWORK_POLICY, NAMESPACE,
)  # fmt: skip
CLUSTER_SCOPED = (ADDON_CONFIG, RANCHER_CLUSTER, *CALICO)
