"""Gives a cluster one more worker, through its topology or else a MachineDeployment."""

from collections.abc import Iterator

from fleet_acceptance.change import undo
from fleet_acceptance.change.changes import Changes, address_of
from fleet_acceptance.kube.client import Address, ApiError
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.capi import Machine, MachineDeployment
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import Node

_TOPOLOGY = ("spec", "topology", "workers", "machineDeployments")
_OWN_REPLICAS = ("spec", "replicas")
_AUTOSCALED = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size"


def group_of(changes: Changes, cluster: Cluster) -> tuple[Resource, undo.Path, int]:
    """Where the count stands, and what it is. An empty group may be so for a reason."""
    capi = cluster.capi
    if capi.spec.get("paused"):
        raise NotApplicable("It is paused, so Cluster API would add no worker.")
    groups: list[tuple[Resource, undo.Path, int]]
    if capi.class_key:
        listed = undo.value_at(changes.client.get(address_of(capi).path), _TOPOLOGY) or []
        groups = [(capi, (*_TOPOLOGY, e["name"], "replicas"), e.get("replicas", 0)) for e in listed]
    else:
        groups = [
            (each, _OWN_REPLICAS, each.spec.get("replicas", 0))
            for each in _parts(changes, cluster, MachineDeployment)
            if not (_AUTOSCALED in each.annotations or each.spec.get("paused"))
        ]
    if found := next((each for each in groups if each[2]), None):
        return found
    raise NotApplicable("It has no MachineDeployment with a fixed number of workers.")


def add_one(changes: Changes, cluster: Cluster) -> frozenset[str]:
    """The names of the nodes that it had."""
    old = frozenset(node.name for node in cluster.workload.all(Node))
    holder, path, replicas = group_of(changes, cluster)
    changes.set(holder, {path: replicas + 1})
    return old


def mark_the_new(changes: Changes, cluster: Cluster, old: frozenset[str]) -> None:
    """Otherwise Cluster API picks any worker to remove."""
    new = {node.name for node in cluster.workload.all(Node)} - old
    mark = {"metadata": {"annotations": {"cluster.x-k8s.io/delete-machine": "yes"}}}
    group, path, _ = group_of(changes, cluster)
    label = (
        ("cluster.x-k8s.io/deployment-name", group.name)
        if path == _OWN_REPLICAS
        else ("topology.cluster.x-k8s.io/deployment-name", path[-2])
    )
    for machine in _parts(changes, cluster, Machine):
        if machine.at("status.nodeRef.name") in new and label in machine.labels.items():
            changes.client.patch(address_of(machine), mark)


def takes_one_away(change: undo.Undo) -> bool:
    """Whether this is what `add_one` leaves to be undone."""
    if change.address.plural == MachineDeployment.plural:
        is_count = change.path == _OWN_REPLICAS
    else:
        is_count = (change.path[:-2], change.path[-1:]) == (_TOPOLOGY, ("replicas",))
    is_capi = change.address.api_version in MachineDeployment.api_versions()
    return (
        is_capi and is_count and type(change.value) is int and change.if_still == change.value + 1
    )


def _parts(changes: Changes, cluster: Cluster, kind: type[Resource]) -> Iterator[Resource]:
    capi = cluster.capi
    address = Address(capi.raw["apiVersion"], kind.plural, capi.namespace)
    try:
        pages = list(changes.client.pages(address.path))
    except ApiError as error:
        if error.status != 404:
            raise
        pages = []
    found = (kind(item) for page in pages for item in page["items"] or [])
    return (each for each in found if each.spec.get("clusterName") == capi.name)
