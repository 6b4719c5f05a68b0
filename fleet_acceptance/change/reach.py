"""Works out what else an object would affect, if it were on the management cluster."""

from collections.abc import Iterator
from typing import Any

from fleet_acceptance.change.templates import is_cluster
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import capi, footprint, selectors, targeting
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.fleet import (
    Bundle,
    ClusterGroup,
    Delivery,
    FleetCluster,
    GitRepo,
    HelmApp,
    HelmOp,
    NamespaceMapping,
)
from fleet_acceptance.model.installation import Mode

Clusters = list[CapiCluster | FleetCluster]
# From a class's namespace to a cluster's: what CAAPF will map once the run has provisioned.
Mappings = frozenset[tuple[str, str]]

# Of Kubernetes' own kinds, only these run nothing and grant nothing.
_INERT_KINDS = {"Namespace", "Secret", "ConfigMap", "ServiceAccount", "Lease"}
# Of Cluster API's groups, these install or extend controllers.
_OPERATING_GROUPS = [f"{name}.{capi.GROUP}" for name in ("operator", "runtime", "clusterctl")]
_DELIVERIES = {kind.kind: kind for kind in (Bundle, HelmOp, HelmApp, GitRepo)}
_SHARED = {kind.kind: kind for kind in (ClusterGroup, NamespaceMapping)}


def acts_where_it_is(address: Address, kind: str) -> bool:
    """Returns whether the object would take effect on the management cluster itself."""
    group = address.api_version.rpartition("/")[0]
    if group.endswith(capi.GROUP):
        return group in _OPERATING_GROUPS
    if group.endswith("cattle.io"):
        return group != FleetCluster.group
    if "." not in group or group.endswith(".k8s.io"):
        return kind not in _INERT_KINDS or address.namespace == "kube-system"
    # A provider's namespaced kinds describe a cluster.
    return not address.namespace


def clusters_affected_by(whole: Cluster, item: Json, coming: Mappings) -> Clusters:
    view, group, kind = whole.management, item["apiVersion"].partition("/")[0], item["kind"]
    namespace, spec = item["metadata"].get("namespace", ""), item.get("spec") or {}
    if group == FleetCluster.group and kind in _DELIVERIES:
        return _recipients(whole, [_DELIVERIES[kind](item)], coming)
    if group == FleetCluster.group and kind in _SHARED:
        return footprint.users(whole, _SHARED[kind](item))
    if group == FleetCluster.group and kind == FleetCluster.kind:
        return _behind_its_kubeconfig(whole, FleetCluster(item))
    if group == FleetCluster.group:
        return _served_from(whole, namespace)
    if group.endswith(capi.GROUP) and not is_cluster(item):
        # A MachineDeployment names its cluster, and a ClusterResourceSet selects clusters.
        return [
            cluster
            for cluster in view.within(CapiCluster, namespace)
            if cluster.name == spec.get("clusterName")
            or selectors.matches(spec.get("clusterSelector"), cluster.labels)
        ]
    key = CapiCluster(item).mapping_key if is_cluster(item) else None
    before = view.get(CapiCluster, CapiCluster(item).key) if key else None
    if not key or whole.mode is not Mode.CAAPF or (before and before.mapping_key == key):
        return []
    # A cluster's mapping opens the class's bundles to its neighbours, and goes when it is removed.
    if view.get(NamespaceMapping, key):
        return [cluster for cluster in view.all(CapiCluster) if cluster.mapping_key == key]
    home = key.split("/")[0]
    existing: list[Delivery] = [*view.within(Bundle, home), *view.within(HelmOp, home)]
    recipients = _recipients(whole, existing, coming)
    return [cluster for cluster in recipients if cluster.namespace == namespace]


def _behind_its_kubeconfig(whole: Cluster, registration: FleetCluster) -> Clusters:
    view, secret = whole.management, registration.secret_key or ""
    named = view.find(CapiCluster, "key", secret.removesuffix("-kubeconfig"))
    return [*named, *view.find(FleetCluster, "secret", secret)]


def _served_from(whole: Cluster, namespace: str) -> Clusters:
    """Returns every cluster on which any of Fleet's other kinds could act from that namespace."""
    return [
        cluster
        for cluster in whole.management.all(FleetCluster)
        if namespace == cluster.status.get("namespace")
        or namespace in dict(targeting.sources_of(whole.installation, cluster.namespace))
    ]


def taken_over(client: Client, owner: Address, item: Json) -> Iterator[tuple[Address, Json]]:
    """Yields the existing objects that Cluster API would give to `item`, and delete with it."""
    for reference in _references(item.get("spec")) if capi.GROUP in owner.api_version else ():
        version = reference.get("apiVersion") or _served_version(client, reference.get("apiGroup"))
        if resource := client.discover(version, kind=reference["kind"]):
            address = Address(version, resource["name"], owner.namespace, reference["name"])
            existing = client.find(address)
            # Templates and manifests are shared, and stay for as long as they have another owner.
            is_shared = reference["kind"].endswith(("Template", "ConfigMap", "Secret"))
            if existing and not (is_shared and existing["metadata"].get("ownerReferences")):
                yield address, existing


def _references(value: Any) -> Iterator[Json]:
    """Yields each reference to an object by kind and name, except to a cloud's credentials."""
    if isinstance(value, list):
        for entry in value:
            yield from _references(entry)
    elif isinstance(value, dict):
        if isinstance(value.get("kind"), str) and isinstance(value.get("name"), str):
            yield value
        yield from _references([inner for name, inner in value.items() if name != "identityRef"])


def _served_version(client: Client, group: str | None) -> str:
    found = client.find(Address(f"{group}/", "")) if group else None
    return str(found["preferredVersion"]["groupVersion"]) if found else "v1"


def _recipients(whole: Cluster, deliveries: list[Delivery], coming: Mappings) -> Clusters:
    reached: Clusters = []
    # A repository's own files may give its bundles any label, so any mapping may pass them on.
    repositories = {delivery.namespace for delivery in deliveries if isinstance(delivery, GitRepo)}
    for cluster in whole.management.all(FleetCluster):
        recipient = targeting.as_registered(whole.installation, cluster)
        opened = repositories & {source for source, _ in recipient.sources}
        opened |= {source for source, home in coming if home == cluster.namespace}
        recipient.sources.extend((source, {}) for source in opened)
        if any(map(recipient.receives, deliveries)):
            reached.append(cluster)
    return reached
