"""What is left behind, stuck or piling up on the management cluster."""

from collections.abc import Iterator
from itertools import chain

from fleet_acceptance.checks.findings import Finding, Findings, count
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.capi import CAAPF_FINALIZER, CapiCluster, ClusterClass
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.controllers import CAAPF, FLEET, TURTLES
from fleet_acceptance.model.core import Namespace
from fleet_acceptance.model.fleet import (
    PREFIX,
    Bundle,
    BundleDeployment,
    ClusterGroup,
    FleetCluster,
    GitRepo,
    HelmOp,
    NamespaceMapping,
    RegistrationRequest,
)
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import TURTLES_FINALIZER, RancherCluster

# Fleet removes the older requests when it grants one; an agent restart can overlap a few.
MAX_REGISTRATION_REQUESTS = 5
SURELY_STUCK = 300
# Whoever holds it. Rancher first tries to clean up inside a cluster that is gone.
_LONGEST_DELETION = 3 * 3600
_KINDS_WITH_FINALIZERS = (
    CapiCluster,
    ClusterClass,
    RancherCluster,
    FleetCluster,
    ClusterGroup,
    GitRepo,
    HelmOp,
    Bundle,
    BundleDeployment,
)
_FINALIZERS = {CAAPF_FINALIZER: CAAPF, TURTLES_FINALIZER: TURTLES, PREFIX: FLEET}


def nothing_is_left_behind(cluster: Cluster) -> Findings:
    cluster.saw(count(len(cluster.management.all(FleetCluster)), "Fleet cluster"))
    of_classes = _of_classes(cluster) if cluster.mode is Mode.CAAPF else ()
    for item, why in chain(_of_capi_clusters(cluster), _of_fleet_clusters(cluster), of_classes):
        if item.deleted_at and cluster.management.now - item.deleted_at > _LONGEST_DELETION:
            why += f", and its deletion at {clock.stamp(item.deleted_at)} has not finished"
        elif item.deleting:
            continue
        text = f"Left behind: {item.resource_name()} {item.key}: {why}."
        yield Finding(Link.TIDY, item.title, text, (item,))


def no_deletion_is_stuck(cluster: Cluster) -> Findings:
    """Leaves out CAPI's own finalizer, which may take half an hour. The others need seconds."""
    view, stuck, undecided = cluster.management, [], []
    for kind in filter(view.may_read, _KINDS_WITH_FINALIZERS):
        for item in view.all(kind):
            for finding in held_by_finalizer(cluster, item):
                age = max(view.now - (item.deleted_at or 0), 0)
                # One that began before the run has had the whole timeout when this counts.
                if age > SURELY_STUCK or (
                    cluster.expectations.waits and age > view.watched_for(kind) - 1
                ):
                    stuck.append(finding)
                elif not cluster.expectations.waits:
                    undecided.append(finding)
    yield from stuck
    cluster.saw("no deletion is held")
    if undecided and not stuck:
        raise Unseen(f"{undecided[0].text} One moment cannot show whether that is stuck.")


def held_by_finalizer(cluster: Cluster, item: Resource) -> Findings:
    holding = [name for name in item.finalizers if name.startswith(tuple(_FINALIZERS))]
    if not (item.deleting and holding):
        return
    product = next(owner for prefix, owner in _FINALIZERS.items() if holding[0].startswith(prefix))
    gone = "" if cluster.installation.controller(product) else f" {product} is not installed."
    age = clock.span(max(cluster.management.now - (item.deleted_at or 0), 0))
    yield Finding(
        Link.TIDY,
        item.title,
        f"{item.resource_name()} {item.key} was deleted {age} ago "
        f"and is still held by the finalizer {', '.join(holding)}.{gone}",
        (item,),
        controller=product,
        cluster=MANAGEMENT,
        since=item.deleted_at,
    )


def will_be_cleaned_up(cluster: Cluster) -> Findings:
    capi = cluster.capi
    # The controllers add their finalizers when they register it.
    cluster.saw(f"registered as {cluster.registration}")
    owed = {
        CAAPF_FINALIZER: cluster.mode is Mode.CAAPF,
        TURTLES_FINALIZER: bool(cluster.rancher_clusters),
    }
    for finalizer, expected in owed.items():
        if expected and finalizer not in capi.finalizers:
            text = f"{capi} lacks the finalizer {finalizer}, so its deletion would skip clean-up."
            yield Finding(Link.TIDY, finalizer, text, (capi,), controller=_FINALIZERS[finalizer])
    cluster.saw(", ".join(name for name, expected in owed.items() if expected))


def requests_do_not_pile_up(cluster: Cluster) -> Findings:
    requests = cluster.management.find(RegistrationRequest, "cluster", cluster.registration.key)
    if len(requests) > MAX_REGISTRATION_REQUESTS:
        yield Finding(
            Link.TIDY,
            "its registration requests",
            f"Fleet keeps {len(requests)} registration requests for {cluster.registration}, "
            f"expected at most {MAX_REGISTRATION_REQUESTS}.",
            tuple(requests),
            controller=FLEET,
        )
    else:
        cluster.saw(count(len(requests), "request"))


def _of_capi_clusters(cluster: Cluster) -> Iterator[tuple[Resource, str]]:
    """Yields each object that has outlived what it was made for, and the reason."""
    view = cluster.management
    uids = {capi.uid for capi in view.all(CapiCluster)}
    for registration in view.all(FleetCluster):
        owners = registration.capi_owners.keys()
        if owners and not owners & uids:
            yield registration, "its CAPI cluster is gone"
        elif (
            not owners
            and registration.template_cluster_uid not in (None, *uids)
            and cluster.installation.config.sets_owners
        ):
            yield registration, "the CAPI cluster that it describes is gone"
        elif (
            registration.registrar == "Rancher"
            and registration.rancher_name != "local"  # Rancher's own, which is never deleted.
            and view.serves(RancherCluster)
            and not view.get(RancherCluster, registration.rancher_name or "")
        ):
            yield registration, "its Rancher cluster is gone"
    for record in view.all(RancherCluster):
        if record.capi_key and not view.get(CapiCluster, record.capi_key):
            yield record, f"its CAPI cluster {record.capi_key} is gone"


def _of_fleet_clusters(cluster: Cluster) -> Iterator[tuple[Resource, str]]:
    view = cluster.management
    for namespace in view.find(Namespace, "of-fleet-cluster"):
        if not view.get(FleetCluster, namespace.fleet_cluster or ""):
            yield namespace, f"its Fleet cluster {namespace.fleet_cluster} is gone"
    for bundle in view.all(Bundle):
        if bundle.agent_of and not view.get(FleetCluster, bundle.agent_of):
            yield bundle, f"its Fleet cluster {bundle.agent_of} is gone"
    for deployment in view.all(BundleDeployment):
        owner = view.get(FleetCluster, deployment.cluster_key or "")
        home = owner.status.get("namespace") if owner else None
        if (key := deployment.cluster_key) and home != deployment.namespace:
            yield deployment, f"it is not in the namespace of any Fleet cluster {key}"
    for request in view.all(RegistrationRequest):
        if request.cluster_key and not view.get(FleetCluster, request.cluster_key):
            yield request, f"its Fleet cluster {request.cluster_key} is gone"


def _of_classes(cluster: Cluster) -> Iterator[tuple[Resource, str]]:
    view, config = cluster.management, cluster.installation.config
    clusters = view.all(CapiCluster)
    in_use, uids = {capi.shared_group_key for capi in clusters}, {capi.uid for capi in clusters}
    owns_groups = config.at("spec.clusterClass.setOwnerReferences")
    for group in view.all(ClusterGroup):
        if group.key == group.class_key:
            if owns_groups and not view.get(ClusterClass, group.key):
                yield group, "its ClusterClass is gone"
        # A cluster that has moved to another class still owns its old group, and takes it along.
        elif group.class_key and group.key not in in_use and uids.isdisjoint(group.owners):
            yield group, "no cluster in its namespace uses the class"
    mapped = {capi.mapping_key for capi in clusters}
    for mapping in view.all(NamespaceMapping):
        looks_like_caapfs = (
            mapping.only_namespace == mapping.name
            and not mapping.raw.get("bundleSelector")
            and view.within(ClusterClass, mapping.namespace)
            and not view.within(FleetCluster, mapping.name)
        )
        if looks_like_caapfs and mapping.key not in mapped:
            yield mapping, f"no cluster in namespace {mapping.name} uses a class from here"
