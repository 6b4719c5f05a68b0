"""The objects that exist because of a cluster: its own, and those it shares."""

from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import selectors
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.case import Case
from fleet_acceptance.model.core import Namespace
from fleet_acceptance.model.fleet import Bundle, ClusterGroup, FleetCluster, NamespaceMapping
from fleet_acceptance.model.installation import Mode


def own(case: Case) -> list[Resource]:
    view = case.management
    found: list[Resource | None] = [*case.rancher_clusters]
    for registration in case.registrations:
        aimed = view.find(Bundle, "aimed", registration.namespace, registration.name)
        found += [
            registration,
            view.get(Namespace, registration.status.get("namespace", "")),
            *(bundle for bundle in aimed if bundle.agent_of),
        ]
    return [each for each in found if each]


def shared_with_siblings(case: Case) -> list[Resource]:
    if case.mode is not Mode.CAAPF:
        return []
    found = (
        case.management.get(ClusterGroup, case.cluster.shared_group_key or ""),
        case.management.get(NamespaceMapping, case.cluster.mapping_key or ""),
    )
    return [each for each in found if each]


def shared(case: Case) -> list[Resource]:
    class_group = case.management.get(ClusterGroup, case.cluster.class_key or "")
    return shared_with_siblings(case) + ([class_group] if class_group else [])


def siblings(case: Case, cluster: CapiCluster) -> list[CapiCluster]:
    """The other imported clusters of its namespace that use its class."""
    return [
        each
        for each in case.management.find(CapiCluster, "class", cluster.class_key or "")
        if each.namespace == cluster.namespace
        and each.key != cluster.key
        and not each.deleting
        and case.installation.is_marked(each, case.mode)
    ]


def users(case: Case, item: Resource) -> list[CapiCluster | FleetCluster]:
    """Every cluster that would notice if this group or mapping went."""
    view = case.management
    if isinstance(item, NamespaceMapping):
        return [
            *(each for each in view.all(CapiCluster) if each.mapping_key == item.key),
            *(
                each
                for each in view.all(FleetCluster)
                if selectors.matches(
                    item.raw.get("namespaceSelector"), case.installation.labels_of(each.namespace)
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
