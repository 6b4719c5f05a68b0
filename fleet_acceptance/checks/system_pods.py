"""A workload cluster's own controllers. No rule asks for them, but they explain what waits."""

import re
from dataclasses import dataclass

from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Pod


@dataclass(frozen=True)
class Part:
    title: str
    pod_names: str

    def runs(self, cluster: Cluster) -> Findings:
        """A hosted control plane shows no pods, and then nothing can be said."""
        system = cluster.workload.within(Pod, "kube-system")
        pods = sorted((e for e in system if e.alive and re.search(self.pod_names, e.name)), key=str)
        if pods and all(pod.is_failing(cluster.workload.now) for pod in pods):
            heading = f"The {self.title} of {cluster.key} is not running"
            text = listing(heading, (f"{pod}: {pod.trouble}" for pod in pods))
            yield Finding(Cause.SYSTEM_DOWN, text, inside=tuple(pods))


SCHEDULER = Part("scheduler", r"^kube-scheduler-")
CONTROLLER_MANAGER = Part("controller manager", r"^kube-controller-manager-")
CLOUD_CONTROLLER = Part("cloud controller", r"cloud-controller|cloud-provider|-cpi-")
