"""Unusual installations with nothing wrong. A failure on one of these is a false alarm."""

from fleet_acceptance.kube import clock
from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Write
from fleet_sandbox.scenes.actions import EXTRA, add_bundle, annotations, labels
from fleet_sandbox.scenes.scene import Scene
from fleet_sandbox.scenes.tampering import drop
from fleet_sandbox.standins import caapf
from fleet_sandbox.world import World

_DELAY = 3.0


def _is_early(world: World, write: Write) -> bool:
    """True until a few seconds after the sandbox has opened, so that a run has to wait."""
    early = world.opened_at is None or clock.now() < world.opened_at + _DELAY
    if early:
        world.wake_in(0.5, busy=False)
    return early


def _is_early_in_the_rollout(world: World, write: Write) -> bool:
    return world.struck_at is not None and _is_early(world, write)


def _start_a_rollout(world: World) -> None:
    for workload in world.workloads:
        agent = workload.api.get(kinds.DEPLOYMENT, "cattle-fleet-system", "fleet-agent")
        assert agent
        world.writer("user", workload).patch(
            agent, {"spec": {"template": annotations({"upgrade": "1"})}}
        )


def _add_unrelated_things(world: World) -> None:
    writer = world.writer("user")
    seed.add_cluster(world, "default", "unmarked", labels({objects.AUTO_IMPORT: None}))
    # The same name as the judged cluster, with a workload cluster of its own.
    seed.add_cluster(world, "elsewhere", "cluster1", {}, with_workload=True)
    seed.add_cluster(
        world,
        "elsewhere",
        "opted-out",
        labels({caapf.OPT_OUT: "true", objects.AUTO_IMPORT: "false"}),
    )
    for name, workspace in (("local", "fleet-local"), ("c-m-other", "fleet-default")):
        writer.apply(kinds.NAMESPACE, "", workspace, {})
        writer.apply(
            kinds.RANCHER_CLUSTER,
            "",
            name,
            {"spec": {"displayName": "cluster1", "fleetWorkspaceName": workspace}},
        )
        marks = labels(
            {
                "management.cattle.io/cluster-name": name,
                "management.cattle.io/cluster-display-name": "cluster1",
            }
        )
        writer.apply(
            kinds.FLEET_CLUSTER,
            workspace,
            name,
            marks | {"spec": {"kubeConfigSecret": f"{name}-kubeconfig"}},
        )
    writer.apply(
        kinds.GROUP,
        "default",
        "production",
        {"spec": {"selector": {"matchLabels": {"env": "production"}}}},
    )
    add_bundle(world, "default")
    add_bundle(world, "fleet-default", "never-ready")
    add_bundle(world, "default", "for-others", targets=[{"clusterGroup": "production"}])


def _leave_an_evicted_agent_pod(world: World) -> None:
    namespace, name = "cattle-fleet-system", "fleet-agent-evicted"
    spec = objects.pods_of({"app": "fleet-agent"}, "fleet-agent:old", nodeName="retired")
    for workload in world.workloads:
        writer = world.writer("user", workload)
        writer.apply(kinds.POD, namespace, name, spec["template"])
        workload.api.catch_up()
        if pod := workload.api.get(kinds.POD, namespace, name):
            writer.status(pod, {"phase": "Failed", "reason": "Evicted"})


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
        "Unrelated clusters, namesakes, other bundles and an evicted agent pod",
        prepare=_add_unrelated_things,
        strike=_leave_an_evicted_agent_pod,
    ),
    Scene(
        "healthy-sibling",
        "A second cluster shares the class",
        prepare=lambda world: seed.add_cluster(world, "default", EXTRA, {}, with_workload=True),
    ),
)
