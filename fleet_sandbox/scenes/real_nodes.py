"""Faults that only real nodes can have."""

from fleet_sandbox import kinds
from fleet_sandbox.real_nodes import addons
from fleet_sandbox.scenes.scene import Action, Scene
from fleet_sandbox.scenes.tampering import drop, edit
from fleet_sandbox.world import World

_REAL = {"real_nodes": True}
_NOT_ON_THE_THIRD = {"key": "metadata.name", "operator": "NotIn", "values": ["cluster1-worker2"]}
_AFFINITY = {
    "nodeAffinity": {
        "requiredDuringSchedulingIgnoredDuringExecution": {
            "nodeSelectorTerms": [{"matchFields": [_NOT_ON_THE_THIRD]}]
        }
    }
}


def _routes_are_set(world: World) -> bool:
    """The CNI sets a node's routes before it lets the node become Ready."""
    nodes = (node for workload in world.workloads for node in workload.api.all(kinds.NODE))
    ready = {node.name for node in nodes if node.is_true("Ready")}
    return bool(world.machines and ready and ready >= world.machines.running.keys())


def _delete_routes_to(*numbers: int) -> Action:
    def strike(world: World) -> None:
        assert world.machines
        for name, own in world.machines.running.items():
            for other in {*numbers} - {own}:
                world.machines.run_on(name, "ip", "route", "delete", f"{addons.PODS}.{other}.0/24")

    return strike


SCENES = (
    Scene(
        "no-route-between-nodes",
        "Nodes lose their routes to each other's pods, and everything stays Ready",
        r"(?s)cannot reach pods on another node.*from cluster1-control-plane to cluster1-worker:",
        provoked_by="pod-traffic",
        setup=_REAL,
        strike=_delete_routes_to(1, 2),
        strike_when=_routes_are_set,
    ),
    Scene(
        "cluster-dns-broken",
        "CoreDNS is Ready, but serves another domain than the cluster's",
        r"at its address, but DNS fails for its name",
        provoked_by="pod-traffic",
        setup=_REAL,
        tampering=(
            edit(
                "capi",
                kinds.CONFIG_MAP,
                {"data": {"Corefile": addons.COREFILE.replace("cluster.local", "other.local")}},
            ),
        ),
    ),
    Scene(
        "agent-port-really-taken",
        "A process holds port 8080 on each node, and the agent has no bind addresses",
        r"Because .*:8080: bind: address already in use",
        setup=_REAL | {"config": {"cluster": {"agentEnvVars": None}}, "taken_ports": (8080,)},
    ),
    Scene(
        "late-node-gets-no-cni",
        "The CNI runs only on the nodes that the cluster began with",
        r"cluster1-worker2 of default/cluster1 is not Ready",
        provoked_by="late-node",
        setup=_REAL,
        tampering=(
            edit(
                "agent", kinds.DAEMON_SET, {"spec": {"template": {"spec": {"affinity": _AFFINITY}}}}
            ),
        ),
    ),
    Scene(
        "no-route-to-a-late-node",
        "The old nodes never learn the route to a new one",
        r"(?s)cannot reach pods on another node.*to cluster1-worker2:",
        provoked_by="late-node",
        setup=_REAL,
        strike=_delete_routes_to(3),
        strike_when=_routes_are_set,
    ),
    Scene(
        "worker-never-leaves",
        "A worker's Node stays when its machine has gone",
        r"still has node cluster1-worker2",
        provoked_by="late-node",
        setup=_REAL,
        tampering=(drop("capi", kinds.NODE, "delete"),),
    ),
)
