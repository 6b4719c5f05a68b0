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
    return [each for each in found if each]


def shared_with_siblings(cluster: Cluster) -> list[Resource]:
    if cluster.mode is not Mode.CAAPF:
        return []
    found = (
        cluster.management.get(ClusterGroup, cluster.capi.shared_group_key or ""),
        cluster.management.get(NamespaceMapping, cluster.capi.mapping_key or ""),
    )
    return [each for each in found if each]


def shared(cluster: Cluster) -> list[Resource]:
    class_group = cluster.management.get(ClusterGroup, cluster.capi.class_key or "")
    return shared_with_siblings(cluster) + ([class_group] if class_group else [])


def siblings(cluster: Cluster, capi: CapiCluster) -> list[CapiCluster]:
    """The other imported clusters of its namespace that use its class."""
    return [
        each
        for each in cluster.management.find(CapiCluster, "class", capi.class_key or "")
        if each.namespace == capi.namespace
        and each.key != capi.key
        and not each.deleting
        and cluster.installation.is_marked(each, cluster.mode)
    ]


def users(cluster: Cluster, item: Resource) -> list[CapiCluster | FleetCluster]:
    """Every cluster that would notice if this group or mapping went."""
    view = cluster.management
    if isinstance(item, NamespaceMapping):
        return [
            *(each for each in view.all(CapiCluster) if each.mapping_key == item.key),
            *(
                each
                for each in view.all(FleetCluster)
                if selectors.matches(
                    item.raw.get("namespaceSelector"),
                    cluster.installation.labels_of(each.namespace),
                )
            ),
        ]
    return [
        *(e for e in view.all(CapiCluster) if item.key in (e.class_key, e.shared_group_key)),
        *(
            each
            for each in view.within(FleetCluster, item.namespace)
            if selectors.matches(item.spec.get("selector"), each.labels)
        ),
    ]
