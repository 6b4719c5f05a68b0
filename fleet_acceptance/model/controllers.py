"""The controllers on the management cluster: how to know their Deployments and their leases."""

from collections.abc import Iterable

from fleet_acceptance.kube.mirror import View
from fleet_acceptance.kube.resource import IndexKey, Resource
from fleet_acceptance.model.core import Deployment, Lease
from fleet_acceptance.model.shapes import CONDITIONS, METADATA, fields

RANCHER, TURTLES, CAAPF, FLEET, CAPI = "Rancher", "Turtles", "CAAPF", "Fleet", "CAPI"
# The usual names. A Deployment under another name is known by its label or its program.
DEPLOYMENTS = {
    RANCHER: "rancher",
    TURTLES: "rancher-turtles-controller-manager",
    CAAPF: "caapf-controller-manager",
    FLEET: "fleet-controller",
    CAPI: "capi-controller-manager",
}
PROVIDER_LABEL = "cluster.x-k8s.io/provider"
_PROVIDERS = {"cluster-api": CAPI, "fleet": CAAPF, "rancher-fleet": CAAPF}
_IMAGES = {RANCHER: "rancher", TURTLES: "turtles", CAAPF: "cluster-api-addon-provider-fleet"}
# These names are constants in the controllers' source. CAAPF elects no leader.
_LEASES = {
    "cattle-controllers": RANCHER,
    "controller-leader-election-rancher-turtles": TURTLES,
    "controller-leader-election-capi": CAPI,
    "fleet-agentmanagement-lock": FLEET,
    "fleet-cleanup-lock": FLEET,
}


def deployments_of(view: View, product: str) -> list[Deployment]:
    """Returns every Deployment that runs this product's main controller."""
    providers = view.find(Deployment, "provider")
    found = {
        *view.find(Deployment, "name", DEPLOYMENTS[product]),
        *(provider for provider in providers if product_of_provider(provider) == product),
    }
    programs = {program_of(deployment) for deployment in found}
    if product in _IMAGES:
        programs.add((_IMAGES[product], ""))
    if product != FLEET:  # All of Fleet's controllers are one program.
        for image, _ in programs:
            alike = view.find(Deployment, "image", image)
            found.update(other for other in alike if program_of(other) in programs)
    return sorted(found, key=str)


def product_of_provider(deployment: Deployment) -> str:
    """Returns CAPI or CAAPF, or nothing for any other provider."""
    return _PROVIDERS.get(deployment.labels[PROVIDER_LABEL].removeprefix("addon-"), "")


def program_of(deployment: Deployment) -> tuple[str, str]:
    """Returns its image's name and its command, which is empty for the image's main program."""
    containers = deployment.pod_spec.get("containers") or [{}]
    command = (containers[0].get("command") or [""])[0]
    return deployment.image[0], "" if command == "manager" else command


class ControllerLease(Lease):
    optional = True

    def index_keys(self) -> Iterable[IndexKey]:
        if product := _LEASES.get(self.name):
            yield ("held-by", product)

    @property
    def holder(self) -> str:
        """The host name of the process that holds it, which is normally its pod's name."""
        return str(self.spec.get("holderIdentity") or "").partition("_")[0]


class Provider(Resource):
    """What Turtles installs a controller from. It is read only to explain one that is missing."""

    kind, plural = "CAPIProvider", "capiproviders"
    group, versions = "turtles-capi.cattle.io", ("v1alpha1",)
    keep = {"metadata": METADATA, "spec": fields("name"), "status": {"conditions": CONDITIONS}}

    @property
    def provider_name(self) -> str:
        return str(self.spec.get("name") or self.name)

    @property
    def product(self) -> str:
        return _PROVIDERS.get(self.provider_name, "")
