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
    if isinstance(item, NamespaceMapping):
        return [
            *(other for other in view.all(CapiCluster) if other.mapping_key == item.key),
            *(
                other
                for other in view.all(FleetCluster)
                if selectors.matches(
                    item.raw.get("namespaceSelector"),
                    cluster.installation.labels_of(other.namespace),
                )
            ),
        ]
    return [
        *(
            other
            for other in view.all(CapiCluster)
            if item.key in (other.class_key, other.shared_group_key)
        ),
        *(
            other
            for other in view.within(FleetCluster, item.namespace)
            if selectors.matches(item.spec.get("selector"), other.labels)
        ),
    ]
