"""The traffic probe as its pods show it: on each node a server, and a client that calls others."""

from dataclasses import dataclass

from fleet_acceptance.files import redaction
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Node, Pod

SERVER, CLIENT = "server", "client"
# A client's containers, and what the second of them calls. The first calls nodes by their number.
PODS, SERVICE = "pods", "service"
BY_ADDRESS, BY_NAME = "address", "name"
REACHED, DONE = "reached", "done"
# Each node calls so many of the next ones, which in a small cluster is all.
PEERS = 8


def hosts(cluster: Cluster) -> list[Node]:
    """A simulated node names no container runtime."""
    return [
        node
        for node in sorted(cluster.workload.all(Node), key=str)
        if "://" in node.at("status.nodeInfo.containerRuntimeVersion", "")
        and node.labels.get("kubernetes.io/os", "linux") == "linux"
        and not node.deleting
    ]


def peers_of(number: int, nodes: int) -> list[int]:
    return [(number + step) % nodes for step in range(1, min(nodes, PEERS + 1))]


@dataclass(frozen=True)
class Probe:
    namespace: str
    nodes: tuple[str, ...]

    def pods(self, cluster: Cluster, role: str) -> dict[str, Pod]:
        """By the name of their node."""
        found = {}
        for number, node in enumerate(self.nodes):
            pod = cluster.workload.get(Pod, f"{self.namespace}/{role}-{number}")
            if pod is None or pod.deleting:
                raise Unseen(f"The probe's {role} on node {node} is not there.")
            found[node] = pod
        return found


def errors(client: Pod, container: str) -> dict[str, str] | None:
    """For each thing that it called last, what went wrong, if anything. None until it has told."""
    status = next((each for each in client.containers if each["name"] == container), {})
    endings = (status.get(key, {}).get("terminated") for key in ("state", "lastState"))
    lines: list[str] = next((e.get("message", "") for e in endings if e), "").splitlines()
    if lines[1:][-1:] != [DONE]:
        return None
    told = (line.partition(" ") for line in lines[:-1])
    return {name: "" if rest == REACHED else redaction.scrub(rest) for name, _, rest in told}
