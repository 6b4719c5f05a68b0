"""Applies the user's manifests, such as a CNI, inside a cluster that the run has created."""

from functools import partial

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import polling
from fleet_acceptance.change.identity import NotIdentified
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.resource import Json

_FIRST = ("Namespace", "CustomResourceDefinition")


def apply(client: Client, objects: list[Json], seconds: float) -> None:
    """Tries each object again, because a new API server comes and goes."""
    deadline = clock.now() + seconds
    for item in sorted(objects, key=lambda item: item["kind"] not in _FIRST):
        polling.until_solved(partial(_attempt, client, item), deadline - clock.now())


def _attempt(client: Client, item: Json) -> str:
    """Returns a problem that may pass, and raises one that will not."""
    version, metadata = item["apiVersion"], item["metadata"]
    title = f"{item['kind']} {metadata['name']}"
    try:
        resource = client.discover(version, kind=item["kind"])
        if resource is None:
            return f"{title}: the cluster does not serve that kind in {version}."
        namespace = (metadata.get("namespace") or "default") if resource["namespaced"] else ""
        address = Address(version, resource["name"], namespace, metadata["name"])
        form = "application/apply-patch+yaml"
        client.write("PATCH", address, item, form, fieldManager="fleet-acceptance", force="true")
    except NotIdentified as error:
        return str(error)
    except ApiError as error:
        if not error.passing:
            raise CannotJudge(f"{title}: {error}") from None
        return f"{title}: {error}"
    return ""
