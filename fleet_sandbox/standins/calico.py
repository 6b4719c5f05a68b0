"""Calico's operator: an Installation becomes address pools and the calico-node DaemonSet."""

from fleet_sandbox import charts, kinds, objects
from fleet_sandbox.world import World

_FALLBACK_POOL = {"cidr": "192.168.0.0/16"}


def reconcile(world: World) -> None:
    for workload in world.workloads:
        api, writer = workload.api, world.writer("calico", workload)
        installation = api.get(kinds.INSTALLATION, "", "default")
        # Outside this namespace the operator lacks a permission, and hangs.
        operator = api.get(kinds.DEPLOYMENT, "tigera-operator", charts.NAME)
        if not (installation and operator and operator.status.get("readyReplicas")):
            continue
        for number, pool in enumerate(
            installation.at("spec.calicoNetwork.ipPools") or [_FALLBACK_POOL]
        ):
            writer.apply(kinds.IP_POOL, "", f"pool-{number}", {"spec": {"cidr": pool["cidr"]}})
        writer.apply(kinds.NAMESPACE, "", "calico-system", {})
        writer.apply(
            kinds.DAEMON_SET,
            "calico-system",
            "calico-node",
            {"spec": objects.network_daemons("calico-node")},
        )
        writer.apply(kinds.TIGERA_STATUS, "", "calico", {})
        daemons, status = (
            api.get(kinds.DAEMON_SET, "calico-system", "calico-node"),
            api.get(kinds.TIGERA_STATUS, "", "calico"),
        )
        if daemons and status:
            available = bool(daemons.status.get("numberReady"))
            writer.status(status, {"conditions": [{"type": "Available", "status": str(available)}]})
