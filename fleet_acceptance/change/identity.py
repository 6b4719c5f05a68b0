"""Makes sure that a kubeconfig from the `workloads` setting reaches the cluster that it names."""

import contextlib

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import machines
from fleet_acceptance.kube.client import PATIENCE, Address, Client, WriteRefused
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.resource import Resource


class NotIdentified(WriteRefused):
    """Nothing shows yet which cluster a kubeconfig reaches."""


def confirm(source: LiveSource, capi: Address) -> str:
    """Returns the uid of the workload cluster. Raises if the run may have reached another one."""
    key = f"{capi.namespace}/{capi.name}"
    given, recorded = source.workload_client(key), source.recorded_client(key)
    uid = uid_of(given)
    if given is recorded:
        return uid
    expected = None
    with contextlib.suppress(CannotJudge):  # Users give a kubeconfig where this route is closed.
        expected = uid_of(recorded, patience=0)
    setting = f"the kubeconfig for {key} under `workloads` reaches {given.server}"
    if expected not in (None, uid):
        raise WriteRefused(f"Refused to write: {setting}, which is another cluster.")
    if expected is None and not _provider_ids(given) & machines.provider_ids(source.client, capi):
        raise NotIdentified(
            f"Refused to write: {setting}, where no Node is one of that cluster's machines."
        )
    return uid


def uid_of(client: Client, patience: float = PATIENCE) -> str:
    """Returns the uid of the namespace kube-system, which lasts as long as the cluster."""
    return Resource(client.get("/api/v1/namespaces/kube-system", patience)).uid


def _provider_ids(workload: Client) -> set[str]:
    nodes = machines.listed(workload, Address("v1", "nodes"))
    return {node.spec["providerID"] for node in nodes if node.spec.get("providerID")}
