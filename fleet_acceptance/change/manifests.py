"""Applies the user's manifests, such as a CNI, inside a cluster that the run has created."""

import time

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.resource import Json

_FIRST = ("Namespace", "CustomResourceDefinition")


def apply(client: Client, objects: list[Json], deadline: float) -> None:
    """A new API server comes and goes, and serves a new kind only after a moment."""
    for item in sorted(objects, key=lambda each: each["kind"] not in _FIRST):
        while problem := _attempt(client, item):
            if clock.now() > deadline:
                raise CannotJudge(f"{_title(item)}: {problem}")
            time.sleep(0.5)


def _attempt(client: Client, item: Json) -> str:
    version, metadata = item["apiVersion"], item["metadata"]
    try:
        resource = client.discover(version, kind=item["kind"])
        if resource is None:
            return f"the cluster does not serve that kind in {version}."
        namespace = (metadata.get("namespace") or "default") if resource["namespaced"] else ""
        address = Address(version, resource["name"], namespace, metadata["name"])
        form = "application/apply-patch+yaml"
        client.write("PATCH", address, item, form, fieldManager="fleet-acceptance", force="true")
    except ApiError as error:
        if not error.passing:
            raise CannotJudge(f"{_title(item)}: {error}") from None
        return str(error)
    return ""


def _title(item: Json) -> str:
    return f"{item['kind']} {item['metadata']['name']}"
