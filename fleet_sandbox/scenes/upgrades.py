"""Upgrades. The sandbox takes a snapshot before the strike, to serve as the baseline."""

from dataclasses import replace

from fleet_acceptance.kube import clock
from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Write
from fleet_sandbox.scenes.actions import (
    add_bundle,
    first,
    replace_agent_pod,
)
from fleet_sandbox.scenes.scene import Scene
from fleet_sandbox.scenes.tampering import drop
from fleet_sandbox.setup import CLASS_NAMESPACE
from fleet_sandbox.world import World

_TIMEOUT = 14


def _upgrade(world: World) -> None:
    seed.add_controllers(world, "sandbox-2")
    replace_agent_pod(world)


def _upgrade_and_lose_monitoring(world: World) -> None:
    _upgrade(world)
    world.writer("user").delete(world.management.get(kinds.BUNDLE, CLASS_NAMESPACE, "monitoring"))


def _add_monitoring(world: World) -> None:
    add_bundle(world, CLASS_NAMESPACE, "monitoring")


def _hand_over_to_rancher(world: World) -> None:
    writer, registration = world.writer("user"), first(world, kinds.FLEET_CLUSTER)
    world.setup = replace(world.setup, mode="rancher")
    writer.delete(world.management.get(kinds.ADDON_CONFIG, "", "fleet-addon-config"))
    for deployment in world.management.all(kinds.DEPLOYMENT):
        if "caapf" in deployment.name:
            writer.delete(deployment)
    for kind in (kinds.CLASS, kinds.GROUP):
        for item in world.management.all(kind):
            writer.finalizer(item, objects.CAAPF_FINALIZER, present=False)
    workspace = {"matchLabels": {"kubernetes.io/metadata.name": "fleet-default"}}
    mapping = {"bundleSelector": {}, "namespaceSelector": workspace}
    writer.apply(kinds.MAPPING, CLASS_NAMESPACE, "to-the-workspace", mapping)
    writer.delete(registration)
    seed.add_controllers(world)


def _grow_old(world: World) -> None:
    world.wake_in(_TIMEOUT + 1)


def _is_still_starting(world: World, write: Write) -> bool:
    """True for longer than a run waits for an old failure, but not for its whole timeout."""
    starting = world.opened_at is None or clock.now() < world.opened_at + 9
    if starting:
        world.wake_in(0.5, busy=False)
    return starting


SCENES = (
    Scene(
        "upgrade-loses-an-add-on",
        "An upgrade takes an add-on away, and Fleet stays Ready",
        r"had the add-on classes/monitoring, and has lost it: its Bundle no longer exists",
        baseline=True,
        prepare=_add_monitoring,
        strike=_upgrade_and_lose_monitoring,
    ),
    Scene(
        "healthy-upgrade",
        "The controllers have new versions, and the agent was rolled",
        baseline=True,
        prepare=_add_monitoring,
        strike=_upgrade,
    ),
    Scene(
        "healthy-migration",
        "Rancher has taken over from CAAPF, and the add-ons followed",
        baseline=True,
        setup={"cni": "kindnet", "calico": None},
        strike=_hand_over_to_rancher,
    ),
    Scene(
        "healthy-controllers-just-upgraded",
        "An old cluster was never registered, and the CAAPF that will do it is just starting",
        timeout=_TIMEOUT,
        prepare=_grow_old,
        strike=lambda world: seed.add_controllers(world, "sandbox-2"),
        tampering=(drop("caapf", when=_is_still_starting),),
    ),
)
