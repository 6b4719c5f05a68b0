"""The controllers on the management cluster: their Deployments and the leases that they hold."""

from collections.abc import Iterable

from fleet_acceptance.kube.resource import IndexKey
from fleet_acceptance.model.core import Lease

RANCHER, TURTLES, CAAPF, FLEET, CAPI = "Rancher", "Turtles", "CAAPF", "Fleet", "CAPI"
DEPLOYMENTS = {
    RANCHER: "rancher",
    TURTLES: "rancher-turtles-controller-manager",
    CAAPF: "caapf-controller-manager",
    FLEET: "fleet-controller",
    CAPI: "capi-controller-manager",
}
# Fleet's optional parts run beside it, and the lease of one that was switched off stays behind.
FLEET_PARTS = {
    "helmops": "fleet-helmops-leader-election-shard",
    "gitjob": "fleet-gitops-leader-election-shard",
}
# CAAPF elects no leader.
LEASES = {
    "cattle-controllers": RANCHER,
    "controller-leader-election-rancher-turtles": TURTLES,
    "controller-leader-election-capi": CAPI,
    "fleet-controller-leader-election-shard": FLEET,
    "fleet-agentmanagement-lock": FLEET,
    "fleet-cleanup-lock": FLEET,
    **dict.fromkeys(FLEET_PARTS.values(), FLEET),
}


class ControllerLease(Lease):
    optional = True

    def index_keys(self) -> Iterable[IndexKey]:
        if product := LEASES.get(self.name):
            yield ("held-by", product)
