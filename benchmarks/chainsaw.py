"""Upstream's eight checks as one Chainsaw test per cluster."""

import subprocess
import tempfile
from pathlib import Path

from fleet_acceptance import documents

_READY = {"(conditions[?type == 'Ready'])": [{"status": "True"}]}


def run(program: Path, kubeconfig: Path, clusters: int, members: int) -> None:
    def exists(kind: str, namespace: str, name: str, status: object = None) -> dict[str, object]:
        metadata = {"namespace": namespace, "name": name}
        resource = {"apiVersion": "fleet.cattle.io/v1alpha1", "kind": kind, "metadata": metadata}
        return {"assert": {"resource": resource | ({"status": status} if status else {})}}

    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, clusters + 1):
            checks = [
                exists("ClusterGroup", "classes", "standard", _READY),
                exists("BundleNamespaceMapping", "classes", "default"),
                exists(
                    "ClusterGroup",
                    "default",
                    "standard.classes",
                    {"clusterCount": members, **_READY},
                ),
                exists("Cluster", "default", f"cluster{number}", _READY),
            ]
            test = {
                "apiVersion": "chainsaw.kyverno.io/v1alpha1",
                "kind": "Test",
                "metadata": {"name": f"cluster{number}"},
                "spec": {"namespace": "default", "steps": [{"try": checks}]},
            }
            Path(folder, str(number)).mkdir()
            Path(folder, str(number), "chainsaw-test.yaml").write_text(documents.dump(test))
        environment = {"KUBECONFIG": str(kubeconfig), "HOME": folder}
        subprocess.run([program, "test", folder], env=environment, capture_output=True, check=True)
