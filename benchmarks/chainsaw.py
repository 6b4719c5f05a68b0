"""Upstream's eight checks as a Chainsaw test of a sandbox's cluster."""

import subprocess
import tempfile
from pathlib import Path

from fleet_acceptance import documents

_READY = {"(conditions[?type == 'Ready'])": [{"status": "True"}]}


def run(program: Path, kubeconfig: Path) -> None:
    def exists(kind: str, namespace: str, name: str, status: object = None) -> dict[str, object]:
        metadata = {"namespace": namespace, "name": name}
        resource = {"apiVersion": "fleet.cattle.io/v1alpha1", "kind": kind, "metadata": metadata}
        return {"assert": {"resource": resource | ({"status": status} if status else {})}}

    checks = [
        exists("ClusterGroup", "classes", "standard", _READY),
        exists("BundleNamespaceMapping", "classes", "default"),
        exists("ClusterGroup", "default", "standard.classes", {"clusterCount": 1, **_READY}),
        exists("Cluster", "default", "cluster1", _READY),
    ]
    test = {
        "apiVersion": "chainsaw.kyverno.io/v1alpha1",
        "kind": "Test",
        "metadata": {"name": "cluster1"},
        "spec": {"namespace": "default", "steps": [{"try": checks}]},
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "chainsaw-test.yaml").write_text(documents.dump(test))
        environment = {"KUBECONFIG": str(kubeconfig), "HOME": folder}
        subprocess.run([program, "test", folder], env=environment, capture_output=True, check=True)
