"""The groups and mappings through which a ClusterClass reaches its clusters."""

from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import Concerned, Finding, Findings, differences
from fleet_acceptance.model import selectors
from fleet_acceptance.model.capi import CapiCluster, ClusterClass, class_labels
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAAPF, FLEET
from fleet_acceptance.model.fleet import (
    NAMESPACE_NAME_LABEL,
    ClusterGroup,
    FleetCluster,
    NamespaceMapping,
)
from fleet_acceptance.model.links import Link


def every_class_has_its_group(cluster: Cluster) -> Findings:
    switches, classes = cluster.installation.config.spec["clusterClass"], _classes_in_scope(cluster)
    cluster.saw(", ".join(map(str, classes[:10])))
    for cluster_class in classes:
        group = cluster.management.get(ClusterGroup, cluster_class.key)
        if group is None:
            text = f"ClusterClass {cluster_class} has no ClusterGroup {cluster_class}."
            yield _finding(f"ClusterGroup {cluster_class}", text, ClusterGroup, cluster_class)
            continue
        problems: list[str] = []
        wanted = cluster_class.labels
        if switches.get("patchResource"):
            problems += differences("the class's label", wanted, group.labels).values()
        if switches.get("setOwnerReferences") and cluster_class.uid not in group.owners:
            problems.append("its class does not own it, so it would outlive the class")
        yield from _wrongly_made(group, cluster_class.key, problems)
        yield from _wrongly_counted(cluster, group, cluster_class.key)


def member_of_its_group(cluster: Cluster, *, counted: bool = True) -> Findings:
    """Without `counted`, it leaves out the group's status, which lags and delivers nothing."""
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
        yield _finding(f"ClusterGroup {key}", text, ClusterGroup)
        return
    cluster.saw(f"{group} counts {group.status.get('clusterCount', 0)}")
    problems = []
    if not selectors.matches(group.spec.get("selector"), registration.labels):
        problems.append(f"it does not select Fleet cluster {registration}")
    if capi.shared_group_key and capi.uid not in group.owners:
        problems.append(f"{capi} is not among its owners, so it could vanish while in use")
    yield from _wrongly_made(group, capi.class_key, problems)
    if counted:
        yield from _wrongly_counted(cluster, group, capi.class_key)


def class_bundles_are_mapped(cluster: Cluster) -> Findings:
    capi, namespace = cluster.capi, cluster.registration.namespace
    assert capi.mapping_key
    title = f"BundleNamespaceMapping {capi.mapping_key}"
    mapping = cluster.management.get(NamespaceMapping, capi.mapping_key)
    if mapping is None or mapping.deleting:
        text = f"There is no {title}, so the bundles beside class {capi.class_key} cannot reach"
        yield _finding(title, f"{text} {capi}.", NamespaceMapping)
        return
    cluster.saw(f"{mapping} leads to namespace {namespace}")
    wanted = {"bundleSelector": {}, "namespaceSelector": {NAMESPACE_NAME_LABEL: namespace}}
    for name, labels in wanted.items():
        if problem := selectors.other_than(mapping.raw.get(name), labels):
            yield _finding(title, f"{title}: its {name} {problem}.", mapping)


def _classes_in_scope(cluster: Cluster) -> list[ClusterClass]:
    classes = [item for item in cluster.management.all(ClusterClass) if not item.deleting]
    named = cluster.expectations.named
    if named:
        used = {capi.class_key for capi in cluster.management.all(CapiCluster) if capi.key in named}
        classes = [item for item in classes if item.key in used]
    if not classes:
        raise NotApplicable("There is no ClusterClass to judge.")
    return sorted(classes, key=str)


def _wrongly_made(group: ClusterGroup, class_key: str, problems: list[str]) -> Findings:
    """Yields what is wrong with a group's selector, and then these problems."""
    if problem := selectors.other_than(group.spec.get("selector"), class_labels(class_key)):
        problems = [f"it {problem}", *problems]
    for problem in problems:
        yield _finding(group.title, f"{group.title}: {problem}.", group)


def _wrongly_counted(cluster: Cluster, group: ClusterGroup, class_key: str) -> Findings:
    if selectors.other_than(group.spec.get("selector"), class_labels(class_key)):
        return  # It counts other clusters than those of the class.
    members = cluster.management.find(FleetCluster, "class", group.namespace, class_key)
    if (counted := group.status.get("clusterCount", 0)) != len(members):
        problem = f"it counts {counted} clusters, but selects {len(members)}"
    # A member that is not ready fails in its own name, and not in its siblings'.
    elif not group.ready and all(member.ready for member in members):
        problem = "it is not Ready although its members are"
    else:
        return
    yield _finding(group.title, f"{group.title}: {problem}.", group, controller=FLEET)


def _finding(subject: str, text: str, *about: Concerned, controller: str = CAAPF) -> Finding:
    """Groups and mappings serve several clusters, so their problems are not one cluster's."""
    return Finding(Link.DESCRIBED, subject, text, about, controller=controller, cluster=MANAGEMENT)
