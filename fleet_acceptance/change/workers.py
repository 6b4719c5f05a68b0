"""Gives a cluster one more worker, and waits for workers to join."""

from dataclasses import dataclass

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import machines, undo
from fleet_acceptance.change.changes import Changes, address_of
from fleet_acceptance.checks.findings import Check, Finding, count
from fleet_acceptance.kube.client import Address
from fleet_acceptance.kube.mirror import Unseen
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
    group = group_to_scale(changes, cluster)
    machines.require_none_marked(machines.of_group(changes.client, group.holder, group.path))
    changes.set(group.holder, {group.path: group.size + 1})


def have_joined(changes: Changes, newest: dict[str, str] | None = None) -> Check:
    """Waits until each worker has a Node. With `newest`, only in the group that a run scales,
    and notes there the Node of its newest Machine, under the key of the cluster.
    """

    def check(cluster: Cluster) -> list[Finding]:
        try:
            groups = _groups(changes, cluster)
            for group in groups if newest is None else groups[:1]:
                node = _newest_node(changes, cluster, group)
                if newest is not None:
                    newest[cluster.key] = node
                    cluster.saw(node)
        except CannotJudge as error:
            raise Unseen(f"Cannot read the Machines of {cluster.key}: {error}") from None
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
    raise Unseen(text + machines.why_without_a_node(found))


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
                holder = Address(
                    capi.api_version, "machinedeployments", own.namespace, own.name, own.uid
                )
                groups.append(Group(own.name, holder, undo.REPLICAS, own.spec.get("replicas", 0)))
    return [group for group in groups if group.size]
