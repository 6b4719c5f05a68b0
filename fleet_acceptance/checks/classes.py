"""The groups and mappings through which a ClusterClass reaches its clusters."""

from collections.abc import Iterator

from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import Cause, Finding, Findings, differences, listing
from fleet_acceptance.model import selectors
from fleet_acceptance.model.capi import CapiCluster, ClusterClass, class_labels
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.fleet import (
    NAMESPACE_NAME_LABEL,
    ClusterGroup,
    FleetCluster,
    NamespaceMapping,
)


def every_class_has_its_group(cluster: Cluster) -> Findings:
    switches = cluster.installation.config.spec["clusterClass"]
    for cluster_class in _classes_in_scope(cluster):
        group = cluster.management.get(ClusterGroup, cluster_class.key)
        if group is None:
            text = f"ClusterClass {cluster_class} has no ClusterGroup {cluster_class}."
            yield Finding(Cause.GROUP, text, (ClusterGroup, cluster_class))
            continue
        problems = list(_group_problems(cluster, group, cluster_class.key))
        if switches.get("patchResource"):
            problems += differences("the class's label", cluster_class.labels, group.labels)
        if switches.get("setOwnerReferences") and cluster_class.uid not in group.owners:
            problems.append("its class does not own it, so it would outlive the class")
        if problems:
            yield Finding(Cause.GROUP, listing(f"ClusterGroup {group}", problems), (group,))


def member_of_its_group(cluster: Cluster) -> Findings:
    capi, registration = cluster.capi, cluster.registration
    if capi.mapping_key:
        preconditions.shares_a_class(cluster)
    else:
        preconditions.groups_classes(cluster)
    key = capi.shared_group_key or capi.class_key
    assert key and capi.class_key
    group = cluster.management.get(ClusterGroup, key)
    if group is None or group.deleting:
        text = f"{capi} uses class {capi.class_key}, but there is no ClusterGroup {key}."
        yield Finding(Cause.GROUP, text, (ClusterGroup,))
        return
    problems = list(_group_problems(cluster, group, capi.class_key))
    if not selectors.matches(group.spec.get("selector"), registration.labels):
        problems.append(f"it does not select Fleet cluster {registration}")
    if capi.shared_group_key and capi.uid not in group.owners:
        problems.append(f"{capi} is not among its owners, so it could vanish while in use")
    if problems:
        yield Finding(
            Cause.GROUP, listing(f"ClusterGroup {group}", problems), (group, registration)
        )


def class_bundles_are_mapped(cluster: Cluster) -> Findings:
    capi = cluster.capi
    assert capi.mapping_key
    mapping = cluster.management.get(NamespaceMapping, capi.mapping_key)
    if mapping is None or mapping.deleting:
        yield Finding(
            Cause.MAPPING,
            f"There is no BundleNamespaceMapping {capi.mapping_key}, so the bundles beside "
            f"class {capi.class_key} cannot reach {capi}.",
            (NamespaceMapping,),
        )
        return
    wanted = {"bundleSelector": {}, "namespaceSelector": {NAMESPACE_NAME_LABEL: capi.namespace}}
    problems = [
        f"its {name} selects {selectors.describe(mapping.raw.get(name))}, "
        f"expected {selectors.describe({'matchLabels': labels})}"
        for name, labels in wanted.items()
        if not selectors.selects_exactly(mapping.raw.get(name), labels)
    ]
    if problems:
        text = listing(f"BundleNamespaceMapping {mapping}", problems)
        yield Finding(Cause.MAPPING, text, (mapping,))


def _classes_in_scope(cluster: Cluster) -> list[ClusterClass]:
    classes = [each for each in cluster.management.all(ClusterClass) if not each.deleting]
    named = cluster.expectations.named
    if named:
        used = {each.class_key for each in cluster.management.all(CapiCluster) if each.key in named}
        classes = [each for each in classes if each.key in used]
    if not classes:
        raise NotApplicable("There is no ClusterClass to judge.")
    return sorted(classes, key=str)


def _group_problems(cluster: Cluster, group: ClusterGroup, class_key: str) -> Iterator[str]:
    selector, wanted = group.spec.get("selector"), class_labels(class_key)
    if not selectors.selects_exactly(selector, wanted):
        yield (
            f"it selects {selectors.describe(selector)}, "
            f"expected {selectors.describe({'matchLabels': wanted})}"
        )
        return
    members = cluster.management.find(FleetCluster, "class", group.namespace, class_key)
    counted = group.status.get("clusterCount", 0)
    if counted != len(members):
        yield f"it counts {counted} clusters, but selects {len(members)}"
    # A member that is not ready fails in its own name, and not in its siblings'.
    elif not group.ready and all(member.ready for member in members):
        yield f"it is not Ready although its members are: {group.complaint or 'no status'}"
