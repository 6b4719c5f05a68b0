"""The eight waits of CAAPF's `_test-import-all`, aimed at a sandbox's cluster."""

import subprocess
from pathlib import Path

from fleet_acceptance.files import toolchain
from fleet_sandbox.processes import KUBERNETES

CLASS_GROUP = ("clustergroups.fleet.cattle.io", "classes", "standard")
MAPPING = ("bundlenamespacemappings.fleet.cattle.io", "classes", "default")
SHARED_GROUP = ("clustergroups.fleet.cattle.io", "default", "standard.classes")


def kubectl() -> Path:
    spec = f"kubernetes-client =={KUBERNETES}"
    return toolchain.conda_forge(f"kubectl-{KUBERNETES}", "kubectl", spec) / "bin/kubectl"


def waits_pass(kubeconfig: Path, cluster: str, members: int, timeout: str) -> bool:
    fleet_cluster = ("clusters.fleet.cattle.io", "default", cluster)
    ready = "condition=Ready=true"
    waits = (
        (CLASS_GROUP, "create"),
        (CLASS_GROUP, ready),
        (MAPPING, "create"),
        (SHARED_GROUP, "create"),
        (SHARED_GROUP, f"jsonpath={{.status.clusterCount}}={members}"),
        (SHARED_GROUP, ready),
        (fleet_cluster, "create"),
        (fleet_cluster, ready),
    )
    command = [
        str(kubectl()),
        f"--kubeconfig={kubeconfig}",
        f"--cache-dir={kubeconfig.parent}/cache",
    ]
    return all(
        subprocess.run(
            [
                *command,
                "wait",
                kind,
                "-n",
                namespace,
                name,
                f"--for={goal}",
                f"--timeout={timeout}",
            ],
            capture_output=True,
            check=False,
        ).returncode
        == 0
        for (kind, namespace, name), goal in waits
    )
