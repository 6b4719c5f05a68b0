"""Upstream's eight checks as a Chainsaw test for each of a sandbox's clusters."""

import subprocess
import tempfile
from pathlib import Path

from fleet_acceptance.files import documents

_READY = {"(conditions[?type == 'Ready'])": [{"status": "True"}]}


def run(program: Path, kubeconfig: Path, clusters: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in (f"cluster{number}" for number in range(1, clusters + 1)):
            Path(folder, name).mkdir()
            Path(folder, name, "chainsaw-test.yaml").write_text(
                documents.dump(_test(name, clusters))
            )
        environment = {"KUBECONFIG": str(kubeconfig), "HOME": folder}
        subprocess.run([program, "test", folder], env=environment, capture_output=True, check=True)


def _test(cluster: str, members: int) -> dict[str, object]:
    def exists(kind: str, namespace: str, name: str, status: object = None) -> dict[str, object]:
        metadata = {"namespace": namespace, "name": name}
        resource = {"apiVersion": "fleet.cattle.io/v1alpha1", "kind": kind, "metadata": metadata}
        return {"assert": {"resource": resource | ({"status": status} if status else {})}}

    checks = [
        exists("ClusterGroup", "classes", "standard", _READY),
        exists("BundleNamespaceMapping", "classes", "default"),
        exists("ClusterGroup", "default", "standard.classes", {"clusterCount": members, **_READY}),
        exists("Cluster", "default", cluster, _READY),
    ]
    return {
        "apiVersion": "chainsaw.kyverno.io/v1alpha1",
        "kind": "Test",
        "metadata": {"name": cluster},
        "spec": {"namespace": "default", "steps": [{"try": checks}]},
    }
