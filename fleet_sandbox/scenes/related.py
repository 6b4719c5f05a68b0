"""Faults that are related to the shipped defects, and that the docs or other tests stage."""

from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds
from fleet_sandbox.api import Write
from fleet_sandbox.scenes.actions import (
    EXTRA,
    add_cluster,
    first,
    labels,
    mark_namespace,
    patch_first,
)
from fleet_sandbox.scenes.scene import Scene
from fleet_sandbox.scenes.tampering import drop
from fleet_sandbox.standins import caapf
from fleet_sandbox.world import World

_TIMED_OUT = (
    '{"msg":"Failed to register agent",'
    '"error":"Post \\"https://rancher/apis\\": dial tcp 192.0.2.7:443: i/o timeout"}'
)


def _register_the_extra_cluster(world: World) -> None:
    mark_namespace(world)
    cluster = world.management.get(kinds.CLUSTER, "default", EXTRA)
    assert cluster
    options = first(world, kinds.ADDON_CONFIG, "").spec["cluster"]
    caapf.register(world.writer("caapf"), cluster, options)


def _reverse_the_tolerations(cluster: Resource) -> Json:
    return {"spec": {"agentTolerations": cluster.spec["agentTolerations"][::-1]}}


def _cannot_reach_fleet(world: World, write: Write) -> bool:
    """The agent logs a timeout, and can write only its lease."""
    for workload in world.workloads:
        for pod in workload.api.within(kinds.POD, "cattle-fleet-system"):
            world.log(pod.name, _TIMED_OUT)
    return write.kind is not kinds.LEASE


def _deny_all_egress(world: World) -> None:
    policy = {"spec": {"podSelector": {}, "policyTypes": ["Egress"]}}
    for workload in world.workloads:
        writer = world.writer("user", workload)
        writer.apply(kinds.NETWORK_POLICY, "cattle-fleet-system", "deny-all", policy)


SCENES = (
    Scene(
        "opt-out-ignored",
        "A cluster that opted out is enrolled through its namespace",
        r"despite cluster-api.cattle.io/disable-fleet-auto-import",
        prepare=add_cluster(labels({caapf.OPT_OUT: "true"})),
        strike=_register_the_extra_cluster,
    ),
    Scene(
        "fleet-takes-the-tolerations",
        "Fleet stores the tolerations sorted, and CAAPF's updates conflict from then on",
        r"has rewritten the agent tolerations.*they conflict",
        strike=patch_first(kinds.FLEET_CLUSTER, _reverse_the_tolerations),
    ),
    Scene(
        "cluster-namespace-missing",
        "Fleet's namespace for the cluster is missing, and the cluster is Ready for having nothing",
        r"namespace for the cluster \S+ \S+ does not exist",
        tampering=(
            drop("fleet", kinds.NAMESPACE, when=lambda _, write: write.name.startswith("cluster-")),
            drop("agent"),
        ),
    ),
    Scene(
        "agent-cut-off-by-policy",
        "Fleet's policy for the agent's namespace is replaced by one that lets nothing out",
        r"(?s)never checked in.*i/o timeout.*NetworkPolicy cattle-fleet-system/deny-all",
        setup={"mode": "rancher"},
        tampering=(drop("agent", when=_cannot_reach_fleet),),
        strike=_deny_all_egress,
    ),
)
