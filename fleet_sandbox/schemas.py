"""Installs the sandbox's own open schemas, or real ones from a folder."""

import time
from collections.abc import Iterable
from pathlib import Path

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds

_OPEN = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
_TIMEOUT = 60


def read(folder: Path) -> list[Json]:
    files = documents.files_in(folder, "*.y*ml")
    found = [
        item
        for path in files
        for item in documents.parse_all(documents.read_text(path), path)
        if isinstance(item, dict) and item.get("kind") == kinds.CRD.kind
    ]
    if not found:
        raise CannotJudge(f"{folder} holds no CustomResourceDefinition in a YAML file.")
    return found


def own(kind: kinds.Kind, without_version: str = "") -> Json:
    """Returns a definition of the kind that accepts any field."""
    versions = [version for version in kind.versions if version != without_version]
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": kinds.CRD.kind,
        "metadata": {"name": kind.resource_name()},
        "spec": {
            "group": kind.group,
            "scope": "Cluster" if kind in kinds.CLUSTER_SCOPED else "Namespaced",
            "names": {"kind": kind.kind, "plural": kind.plural},
            "versions": [
                {
                    "name": version,
                    "served": True,
                    "storage": version == versions[0],
                    "subresources": {"status": {}},
                    "schema": {"openAPIV3Schema": dict(_OPEN)},
                }
                for version in versions
            ],
        },
    }


def install(client: Client, definitions: Iterable[Json]) -> None:
    """A later definition replaces an earlier one of the same name."""
    by_name = {definition["metadata"]["name"]: definition for definition in definitions}
    addresses = [
        Address("apiextensions.k8s.io/v1", kinds.CRD.plural, name=name) for name in by_name
    ]
    for address in addresses:
        client.write(
            "PATCH",
            address,
            by_name[address.name],
            "application/apply-patch+yaml",
            fieldManager="sandbox",
        )
    deadline = clock.now() + _TIMEOUT
    for address in addresses:
        while not Resource(client.get(address.path)).is_true("Established"):
            if clock.now() > deadline:
                raise CannotJudge(f"The schema {address.name} was not accepted.")
            time.sleep(0.05)
