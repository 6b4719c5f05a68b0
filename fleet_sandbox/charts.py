"""A small imitation of Calico's operator chart, for the stand-in agent and for a real one."""

import gzip

from fleet_acceptance.files import documents
from fleet_acceptance.kube.resource import Json
from fleet_sandbox.objects import pods_of
from fleet_sandbox.real_nodes.images import pack

NAME, VERSION = "tigera-operator", "0.0.1"
_VALUES = "INSTALLATION"


def objects(installation: object) -> list[Json]:
    pods = pods_of({"k8s-app": NAME}, NAME, hostNetwork=True, tolerations=[{"operator": "Exists"}])
    return [
        {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": NAME}, "spec": pods},
        {
            "apiVersion": "operator.tigera.io/v1",
            "kind": "Installation",
            "metadata": {"name": "default"},
            "spec": installation,
        },
    ]


def repository() -> dict[str, bytes]:
    """Returns the files of a Helm repository, by name."""
    chart = {"apiVersion": "v2", "name": NAME, "version": VERSION}
    template = documents.dump(*objects(_VALUES)).replace(
        _VALUES, "{{ toJson .Values.installation }}"
    )
    texts = {"Chart.yaml": documents.dump(chart), "templates/all.yaml": template}
    package = pack({f"{NAME}/{name}": text.encode() for name, text in texts.items()})
    file = f"{NAME}-{VERSION}.tgz"
    index = {"apiVersion": "v1", "entries": {NAME: [chart | {"urls": [file]}]}}
    return {"index.yaml": documents.dump(index).encode(), file: gzip.compress(package)}
