"""What a pod's call depends on, for a pod that has logged one that got no answer."""

import re
from itertools import islice

from fleet_acceptance.checks import services
from fleet_acceptance.kube.mirror import View
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Pod
from fleet_acceptance.model.policies import NetworkPolicy

UNANSWERED = re.compile(r"time.?out|timed out|deadline exceeded|\bconnect\b|not resolve host", re.I)
TO_THE_DNS = re.compile(
    r"lookup \S+.*(i/o timeout|connection refused|misbehaving)|not resolve host"
)
# The first address of the Service range is the API server's.
TO_THE_API_SERVICE = re.compile(r"dial tcp (\S+\.1|\[\S+::1\]):443: ")


def last_logged(cluster: Cluster, pods: list[Pod]) -> str:
    return "\n".join(
        line
        for pod in pods
        for container in pod.spec["containers"]
        for line in cluster.workload.log(pod, container["name"])[-3:]
    )


def limiting_policies(view: View, pod: Pod) -> list[NetworkPolicy]:
    """Policies add up, so one that allows everything lifts the others."""
    found = [e for e in view.mirror.listed(NetworkPolicy, pod.namespace) if e.governs(pod)]
    return [] if any(each.allows_all for each in found) else sorted(found, key=str)


def carriers(cluster: Cluster, pod: Pod, said: str) -> list[Pod]:
    """The DNS server and the node's kube-proxy, which can both be ready and yet not work."""
    lookup = TO_THE_DNS.search(said)
    found: list[Pod] = []
    if pod.on_host_network and not TO_THE_API_SERVICE.search(said):
        return []
    if lookup:
        servers = (e for each in services.dns_servers(cluster) for e in cluster.pods_of(each))
        found += islice(servers, 1)
    if lookup or TO_THE_API_SERVICE.search(said):
        beside = (e for e in cluster.workload.within(Pod, "kube-system") if e.node == pod.node)
        found += [e for e in beside if e.alive and e.name.startswith("kube-proxy-")]
    return [each for each in found if each is not pod]
