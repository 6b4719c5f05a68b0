"""Makes sure that a kubeconfig from the `workloads` setting reaches the cluster that it names."""

import contextlib

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import machines
from fleet_acceptance.kube.client import Address, ApiError, Client, WriteRefused
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.resource import Resource

# This namespace lasts as long as its cluster, so its uid names the cluster.
_SYSTEM = "/api/v1/namespaces/kube-system"


def confirm(source: LiveSource, capi: Address) -> str:
    """Returns the uid of the workload cluster. Raises if the run may have reached another one."""
    given, recorded = source.workload_client(key_at(capi)), source.recorded_client(key_at(capi))
    uid = Resource(given.get(_SYSTEM)).uid
    if given is recorded:
        return uid
    expected = None
    with contextlib.suppress(CannotJudge):  # Users give a kubeconfig where this route is closed.
        expected = Resource(recorded.get(_SYSTEM, patience=0)).uid
    refused = f"Refused to write: `workloads` gives {given.server} for {key_at(capi)}"
    if expected not in (None, uid):
        raise WriteRefused(f"{refused}, which is another cluster.")
    if expected is None and not _has_a_node_of(source.client, capi, given):
        raise WriteRefused(f"{refused}, where no Node is one of that cluster's machines.")
    return uid


def key_at(address: Address) -> str:
    return f"{address.namespace}/{address.name}".lstrip("/")


def _has_a_node_of(management: Client, capi: Address, workload: Client) -> bool:
    ids = [part.spec.get("providerID") for part in machines.parts_of(management, capi, "machines")]
    with contextlib.suppress(ApiError):  # Most clusters have no pool, so a role may leave them out.
        for pool in machines.parts_of(management, capi, "machinepools"):
            ids += pool.spec.get("providerIDList") or []
    nodes = machines.listed(workload, Address("v1", "nodes"))
    return bool({node.spec.get("providerID") for node in nodes} & set(filter(None, ids)))
