"""Unusual installations with nothing wrong. A failure on one of these is a false alarm."""

from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Write
from fleet_sandbox.scenes.actions import EXTRA, annotations, labels
from fleet_sandbox.scenes.scene import Scene
from fleet_sandbox.scenes.tampering import drop, for_the_first
from fleet_sandbox.standins import caapf
from fleet_sandbox.world import World

_is_early = for_the_first(3)


def _is_early_in_the_rollout(world: World, write: Write) -> object:
    return world.struck_at and _is_early(world, write)


def _start_a_rollout(world: World) -> None:
    for workload in world.workloads:
        agent = workload.api.get(kinds.DEPLOYMENT, "cattle-fleet-system", "fleet-agent")
        assert agent
        world.writer("user", workload).patch(
            agent, {"spec": {"template": annotations({"upgrade": "1"})}}
        )


def _add_other_clusters(world: World) -> None:
    seed.add_cluster(world, "default", "unmarked", labels({objects.AUTO_IMPORT: None}))
    seed.add_cluster(world, "elsewhere", "cluster1", {}, with_workload=True)
    opted_out = labels({caapf.OPT_OUT: "true", objects.AUTO_IMPORT: "false"})
    seed.add_cluster(world, "elsewhere", "opted-out", opted_out)


SCENES = (
    Scene("healthy", "Rancher with CAAPF, as Turtles' chart sets it up", stories=True),
    Scene(
        "healthy-rancher-mode",
        "Rancher registers clusters, without CAAPF",
        setup={"mode": "rancher"},
    ),
    Scene("healthy-standalone", "CAAPF without Rancher", setup={"mode": "standalone"}),
    Scene("healthy-capi-v1beta1", "Cluster API before 1.11", setup={"capi_version": "v1beta1"}),
    Scene("healthy-no-class", "A cluster without a ClusterClass", setup={"has_class": False}),
    Scene(
        "healthy-no-variables",
        "Turtles before 0.27, with the default ports",
        setup={"config": {"cluster": {"agentEnvVars": None}}},
    ),
    Scene(
        "healthy-resource-set",
        "The CNI comes from a ClusterResourceSet",
        setup={"cni": "resource-set"},
    ),
    Scene(
        "healthy-slow-controllers",
        "CAAPF and Turtles start late",
        tampering=(drop("caapf", when=_is_early), drop("turtles", when=_is_early)),
    ),
    Scene(
        "healthy-rollout",
        "The agent is being replaced when the run starts",
        strike=_start_a_rollout,
        tampering=(drop("nodes", kinds.POD, "status", _is_early_in_the_rollout),),
    ),
    Scene(
        "healthy-busy-rancher",
        "Clusters that are not marked, and a second cluster1 in another namespace",
        prepare=_add_other_clusters,
    ),
    Scene(
        "healthy-sibling",
        "A second cluster shares the class",
        prepare=lambda world: seed.add_cluster(world, "default", EXTRA, {}, with_workload=True),
    ),
)
