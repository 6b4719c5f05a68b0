"""The controllers on the management cluster: their Deployments and the leases that they hold."""

from collections.abc import Iterable

from fleet_acceptance.kube.resource import IndexKey, Resource
from fleet_acceptance.model.core import Lease
from fleet_acceptance.model.shapes import CONDITIONS, METADATA, fields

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
SHARDED = {DEPLOYMENTS[FLEET]: "fleet-controller-leader-election-shard", **FLEET_PARTS}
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


class Provider(Resource):
    """What Turtles installs a controller from. It is read only to explain one that is missing."""

    kind, plural = "CAPIProvider", "capiproviders"
    group, versions = "turtles-capi.cattle.io", ("v1alpha1",)
    keep = {"metadata": METADATA, "spec": fields("name"), "status": {"conditions": CONDITIONS}}

    @property
    def is_caapf(self) -> bool:
        return (self.spec.get("name") or self.name) in ("fleet", "rancher-fleet")
