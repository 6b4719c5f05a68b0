"""Reads a cluster's Machines, and makes sure that only the one that a run added is removed."""

import contextlib
from dataclasses import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import polling, undo
from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.resource import Resource

_DELETE_FIRST = "cluster.x-k8s.io/delete-machine"
MARK = {"metadata": {"annotations": {_DELETE_FIRST: "yes"}}}
# Cluster API makes a Machine within a second, unless something stops it.
_TIME_TO_APPEAR = 10


def listed(client: Client, collection: Address, selector: str = "") -> list[Resource]:
    """Returns the objects of a collection, or none if the server does not have that kind."""
    try:
        pages = client.pages(collection.path, labelSelector=selector)
        return [Resource(item) for page in pages for item in page["items"]]
    except ApiError as error:
        if error.status != 404:
            raise
        return []


def parts_of(client: Client, capi: Address, plural: str, selector: str = "") -> list[Resource]:
    """Returns the cluster's Machines, MachineDeployments or MachinePools."""
    parts = listed(client, replace(capi, plural=plural, name=""), selector)
    return [part for part in parts if part.spec.get("clusterName") == capi.name]


def of_group(client: Client, holder: Address, size: undo.Path) -> list[Resource]:
    """Returns the Machines whose number is set at `size` in `holder`, oldest first."""
    if holder.plural == "clusters":
        selector = f"topology.cluster.x-k8s.io/deployment-name={size[-2]}"
        found = parts_of(client, holder, "machines", selector)
    else:
        selector = f"cluster.x-k8s.io/deployment-name={holder.name}"
        found = listed(client, replace(holder, plural="machines", name=""), selector)
    staying = [machine for machine in found if not machine.deleting]
    return sorted(staying, key=lambda machine: machine.created or 0)


def node_of(machine: Resource) -> str:
    return str(machine.at("status.nodeRef.name", ""))


def require_none_marked(machines: list[Resource]) -> None:
    for machine in machines:
        if _DELETE_FIRST in machine.annotations:
            raise CannotJudge(
                f"Machine {machine} has the annotation {_DELETE_FIRST}, so Cluster API could "
                "remove it in place of the new worker"
            )


def mark_the_added_one(client: Client, size: undo.Undo) -> None:
    """Prepares to set the size of a group back. Raises if an older Machine could then go.

    The group was complete when the run made it larger, so the added Machine is its newest.
    Cluster API removes a marked Machine first, then an unhealthy one, and then any.
    """
    if not size.is_due(client.find(size.address)):
        return

    def unsettled() -> str:
        # There are too many while the Machine of a later run has yet to go.
        is_settled = len(of_group(client, size.address, size.path)) == size.value + 1
        return "" if is_settled else "Cluster API has not brought the group to its size yet"

    with contextlib.suppress(CannotJudge):
        polling.until_solved(unsettled, _TIME_TO_APPEAR)
    machines = of_group(client, size.address, size.path)
    older, added = machines[: size.value], machines[size.value :]
    require_none_marked(older)
    if not added:
        # It may still come. Having no Node, it then goes first, but only if the others are healthy.
        for machine in filter(_is_unhealthy, older):
            raise CannotJudge(f"Machine {machine} is unhealthy, so Cluster API could remove it")
    elif len(added) > 1 or added[0].created in {machine.created for machine in older}:
        raise CannotJudge(f"it is not clear whether the run added Machine {added[0]}")
    else:
        address = replace(size.address, plural="machines", name=added[0].name, uid=added[0].uid)
        client.patch(address, MARK)


def _is_unhealthy(machine: Resource) -> bool:
    checks = (machine.condition(name) for name in ("NodeHealthy", "HealthCheckSucceeded"))
    return not node_of(machine) or any(check.get("status") == "False" for check in checks)
