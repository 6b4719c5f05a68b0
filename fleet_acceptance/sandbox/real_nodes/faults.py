"""Faults that only real nodes can have."""

from fleet_acceptance.sandbox import kinds
from fleet_acceptance.sandbox.faults.base import Fault, edit
from fleet_acceptance.sandbox.real_nodes import addons
from fleet_acceptance.sandbox.world import World

_REAL = {"real_nodes": True}


def _delete_routes(world: World) -> None:
    assert world.machines
    running = world.machines.running
    for name, own in running.items():
        for other in {*running.values()} - {own}:
            world.machines.run_on(name, "ip", "route", "delete", f"{addons.PODS}.{other}.0/24")


FAULTS = (
    Fault(
        "no-route-between-nodes",
        "Nodes lose their routes to each other's pods, and everything stays Ready",
        r"cannot reach",
        setup=_REAL,
        strike=_delete_routes,
    ),
    Fault(
        "cluster-dns-broken",
        "CoreDNS is Ready, and serves another domain than the one that pods ask for",
        r"cannot resolve",
        setup=_REAL,
        tampering=(
            edit(
                "capi",
                kinds.CONFIG_MAP,
                {"data": {"Corefile": addons.COREFILE.replace("cluster.local", "other.local")}},
            ),
        ),
    ),
    Fault(
        "agent-port-really-taken",
        "A process holds port 8080 on each node, and the agent has no bind addresses",
        r"Port 8080 is already in use",
        setup=_REAL | {"config": {"cluster": {"agentEnvVars": None}}, "taken_ports": (8080,)},
    ),
)
