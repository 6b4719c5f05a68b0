"""The objects that exist because of a cluster: its own, and those it shares."""

from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import selectors
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Namespace
from fleet_acceptance.model.fleet import Bundle, ClusterGroup, FleetCluster, NamespaceMapping
from fleet_acceptance.model.installation import Mode


def own(cluster: Cluster) -> list[Resource]:
    view = cluster.management
    found: list[Resource | None] = [*cluster.rancher_clusters]
    for registration in cluster.registrations:
        aimed = view.find(Bundle, "aimed", registration.namespace, registration.name)
        found += [
            registration,
            view.get(Namespace, registration.status.get("namespace", "")),
            *(bundle for bundle in aimed if bundle.agent_of),
        ]
    return list(filter(None, found))


def shared_with_siblings(cluster: Cluster) -> list[Resource]:
    if cluster.mode is not Mode.CAAPF:
        return []
    found = (
        cluster.management.get(ClusterGroup, cluster.capi.shared_group_key or ""),
        cluster.management.get(NamespaceMapping, cluster.capi.mapping_key or ""),
    )
    return list(filter(None, found))


def shared(cluster: Cluster) -> list[Resource]:
    class_group = cluster.management.get(ClusterGroup, cluster.capi.class_key or "")
    return shared_with_siblings(cluster) + ([class_group] if class_group else [])


def siblings(cluster: Cluster, capi: CapiCluster) -> list[CapiCluster]:
    """Returns the other imported clusters of its namespace that use its class."""
    return [
        other
        for other in cluster.management.find(CapiCluster, "class", capi.class_key or "")
        if other.namespace == capi.namespace
        and other.key != capi.key
        and not other.deleting
        and cluster.installation.is_marked(other, cluster.mode)
    ]


def users(cluster: Cluster, item: Resource) -> list[CapiCluster | FleetCluster]:
    """Returns every cluster that would notice if this group or mapping went."""
    view = cluster.management
    capi, fleet = view.all(CapiCluster), view.all(FleetCluster)
    if isinstance(item, NamespaceMapping):
        selector, labels_of = item.raw.get("namespaceSelector"), cluster.installation.labels_of
        capi = [user for user in capi if user.mapping_key == item.key]
        fleet = [user for user in fleet if selectors.matches(selector, labels_of(user.namespace))]
    else:
        selector, fleet = item.spec.get("selector"), view.within(FleetCluster, item.namespace)
        capi = [user for user in capi if item.key in (user.class_key, user.shared_group_key)]
        fleet = [user for user in fleet if selectors.matches(selector, user.labels)]
    return [*capi, *fleet]
