"""Gives a cluster one more worker, and waits for workers to join."""

from dataclasses import dataclass, replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import machines, undo
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.change.guard import address_of
from fleet_acceptance.checks.findings import Check, Finding, count
from fleet_acceptance.kube.client import Address
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.capi import Machine
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import Node

_AUTOSCALED = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size"


@dataclass(frozen=True)
class Group:
    """A MachineDeployment. Its size is set in the cluster's topology, or else in itself."""

    name: str
    holder: Address
    path: undo.Path
    size: int


def group_to_scale(changes: Changes, cluster: Cluster) -> Group:
    if cluster.capi.spec.get("paused"):
        raise NotApplicable("It is paused, so Cluster API would add no worker.")
    if groups := _groups(changes, cluster):
        return groups[0]
    raise NotApplicable("It has no MachineDeployment with a fixed number of workers.")


def add_one(changes: Changes, cluster: Cluster) -> None:
    changes.claim(group_to_scale(changes, cluster).holder)
    group = group_to_scale(changes, cluster)  # Another run may have changed its size until now.
    machines.require_none_marked(machines.of_group(changes.client, group.holder, group.path))
    changes.set(group.holder, {group.path: group.size + 1})


def have_joined(changes: Changes, newest: dict[str, str]) -> Check:
    """Waits until each worker has a Node. Notes the newest Node of the group that a run scales."""

    def check(cluster: Cluster) -> list[Finding]:
        try:
            nodes = [_newest_node(changes, cluster, group) for group in _groups(changes, cluster)]
        except CannotJudge as error:
            raise Unseen(f"Cannot read the Machines of {cluster.key}: {error}") from None
        if nodes:
            newest[cluster.key] = nodes[0]
        return []

    return check


def _newest_node(changes: Changes, cluster: Cluster, group: Group) -> str:
    """Returns the name of the group's newest Node. Raises while the group is not complete."""
    found = machines.of_group(changes.client, group.holder, group.path)
    joined = [machine for machine in found if cluster.workload.get(Node, machines.node_of(machine))]
    if len(joined) == len(found) == group.size:
        return machines.node_of(joined[-1])
    text = (
        f"{cluster.key} should have {count(group.size, 'worker')} in {group.name}, but Cluster "
        f"API has brought up {len(joined)}."
    )
    for condition in ("TopologyReconciled", "ScalingUp"):
        if message := cluster.capi.message_of(condition):
            text += f"\n  Its condition {condition}: {message}"
    for machine in [machine for machine in found if machine not in joined][:3]:
        text += f"\n  Machine {machine} has no Node. {Machine(machine.raw).why_no_node}"
    raise Unseen(text)


def _groups(changes: Changes, cluster: Cluster) -> list[Group]:
    """Returns the groups that have a fixed size. An empty one may be empty for a reason."""
    capi, groups = address_of(cluster.capi), []
    if cluster.capi.class_key:
        for entry in undo.value_at(changes.client.get(capi.path), undo.TOPOLOGY_GROUPS) or []:
            path = (*undo.TOPOLOGY_GROUPS, entry["name"], "replicas")
            groups.append(Group(entry["name"], capi, path, entry.get("replicas", 0)))
    else:
        for own in machines.parts_of(changes.client, capi, "machinedeployments"):
            if not (_AUTOSCALED in own.annotations or own.spec.get("paused")):
                holder = replace(capi, plural="machinedeployments", name=own.name, uid=own.uid)
                groups.append(Group(own.name, holder, undo.REPLICAS, own.spec.get("replicas", 0)))
    return [group for group in groups if group.size]
