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
    """Returns the nodes that can run the probe. A simulated one names no container runtime."""
    return [
        node
        for node in sorted(cluster.workload.all(Node), key=str)
        if "://" in node.at("status.nodeInfo.containerRuntimeVersion", "")
        and node.is_linux
        and node.counts
    ]


def peers_of(number: int, nodes: int) -> list[int]:
    return [(number + step) % nodes for step in range(1, min(nodes, PEERS + 1))]


@dataclass(frozen=True)
class Probe:
    namespace: str
    nodes: tuple[str, ...]

    def pods(self, cluster: Cluster, role: str) -> dict[str, Pod]:
        """Returns the servers or the clients, by the name of their node."""
        found = {}
        for number, node in enumerate(self.nodes):
            pod = cluster.workload.get(Pod, f"{self.namespace}/{role}-{number}")
            if pod is None or pod.deleting:
                raise Unseen(f"The probe's {role} on node {node} is not there.")
            found[node] = pod
        return found


def errors(client: Pod, container: str) -> dict[str, str] | None:
    """Returns the error of each call, or "" where it got through. None until it has reported."""
    status = next((status for status in client.containers if status["name"] == container), {})
    endings = (status.get(key, {}).get("terminated") for key in ("state", "lastState"))
    lines: list[str] = next((end.get("message", "") for end in endings if end), "").splitlines()
    if lines[1:][-1:] != [DONE]:
        return None
    told = (line.partition(" ") for line in lines[:-1])
    return {name: "" if rest == REACHED else redaction.scrub(rest) for name, _, rest in told}
