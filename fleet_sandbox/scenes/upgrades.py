"""Upgrades. The sandbox takes a snapshot before the strike, to serve as the baseline."""

from dataclasses import replace

from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.scenes.actions import add_bundle, first, replace_agent_pod
from fleet_sandbox.scenes.scene import Scene
from fleet_sandbox.scenes.tampering import drop, for_the_first
from fleet_sandbox.setup import CLASS_NAMESPACE
from fleet_sandbox.world import World

_TIMEOUT = 14


def _upgrade(world: World) -> None:
    seed.add_controllers(world, "sandbox-2")
    replace_agent_pod(world)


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


SCENES = (
    Scene(
        "healthy-upgrade",
        "The controllers have new versions, and the agent was rolled",
        baseline=True,
        prepare=lambda world: add_bundle(world, CLASS_NAMESPACE, "monitoring"),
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
        prepare=lambda world: world.wake_in(_TIMEOUT + 1),
        strike=lambda world: seed.add_controllers(world, "sandbox-2"),
        # Longer than a run waits for an old failure, but not for its whole timeout.
        tampering=(drop("caapf", when=for_the_first(9)),),
    ),
)
