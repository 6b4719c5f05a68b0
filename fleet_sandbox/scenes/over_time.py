"""Faults that show only to a run that watches for a while."""

from functools import partial

from fleet_sandbox import kinds, objects
from fleet_sandbox.scenes.actions import (
    EXTRA,
    add_cluster,
    every,
    flicker,
    flicker_a_rancher_cluster,
    labels,
    replace_agent_pod,
)
from fleet_sandbox.scenes.scene import Scene
from fleet_sandbox.scenes.tampering import leave_the_copy_alone
from fleet_sandbox.world import World

# Long enough for every rule to see the copy absent once, also on a busy machine.
_TIMEOUT = 15


def _flicker_a_fleet_cluster(name: str, world: World) -> None:
    spec = {"kubeConfigSecret": f"{name}-kubeconfig", "kubeConfigSecretNamespace": "default"}
    flicker(world.writer("scene"), kinds.FLEET_CLUSTER, "fleet-default", "copy", {"spec": spec})


def _flicker_a_second_agent(world: World) -> None:
    body = {"spec": objects.pods_of({"app": "fleet-agent"}, "fleet-agent:old")}
    for workload in world.workloads:
        flicker(world.writer("scene", workload), kinds.STATEFUL_SET, "default", "fleet-agent", body)


SCENES = (
    Scene(
        "fleeting-duplicate",
        "A second registration comes and goes",
        r"(?s)then broke.*registered in Fleet 2 times",
        stories=True,
        tampering=(leave_the_copy_alone,),
        tick=every(0.5, partial(_flicker_a_fleet_cluster, "cluster1")),
        timeout=_TIMEOUT,
    ),
    Scene(
        "unmarked-comes-and-goes",
        "An unmarked cluster is in Fleet for a moment, again and again",
        r"(?s)then broke.*extra is not marked for import, but Fleet has it",
        prepare=add_cluster(labels({objects.AUTO_IMPORT: None})),
        tampering=(leave_the_copy_alone,),
        tick=every(0.5, partial(_flicker_a_fleet_cluster, EXTRA)),
        timeout=_TIMEOUT,
    ),
    Scene(
        "rancher-duplicate-comes-and-goes",
        "Rancher lists the cluster twice for a moment, again and again",
        r"(?s)then broke.*Rancher lists default/cluster1 2 times",
        tampering=(leave_the_copy_alone,),
        tick=every(0.5, flicker_a_rancher_cluster),
        timeout=_TIMEOUT,
    ),
    Scene(
        "second-agent-comes-and-goes",
        "A second agent is there for a moment, again and again",
        r"(?s)then broke.*runs 2 Fleet agents",
        tick=every(0.5, _flicker_a_second_agent),
        timeout=_TIMEOUT,
    ),
    Scene(
        "agent-keeps-restarting",
        "The agent is replaced again and again",
        r"keeps being restarted",
        tick=every(0.7, replace_agent_pod),
    ),
)
