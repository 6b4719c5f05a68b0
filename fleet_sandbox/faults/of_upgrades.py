"""Upgrades. The sandbox takes a baseline before each strikes."""

from dataclasses import replace

from fleet_acceptance.kube import clock
from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Write
from fleet_sandbox.faults.base import (
    Act,
    Fault,
    drop,
    first,
    labels,
    meddle,
    message_bundle,
    replace_agent_pod,
)
from fleet_sandbox.setup import CLASS_NAMESPACE
from fleet_sandbox.world import World

_TIMEOUT = 14


def _upgrade(*side_effects: Act) -> Act:
    def act(world: World) -> None:
        seed.plant_controllers(world, "sandbox-2")
        replace_agent_pod(world)
        for each in side_effects:
            each(world)

    return act


def _delete(kind: kinds.Kind, namespace: str, name: str) -> Act:
    return lambda world: world.writer("user").delete(world.management.get(kind, namespace, name))


def _add_monitoring(world: World) -> None:
    message_bundle(world, CLASS_NAMESPACE, "monitoring")


def _drop_the_record(world: World) -> None:
    """Without Turtles' finalizer, so that it is not taken for a removal by the user."""
    record, writer = first(world, kinds.RANCHER_CLUSTER, ""), world.writer("fault")
    writer.patch(record, {"metadata": {"finalizers": None}})
    writer.delete(record)


def _reinstall_the_cni(world: World) -> None:
    for workload in world.workloads:
        for daemons in workload.api.all(kinds.DAEMON_SET):
            world.writer("user", workload).delete(daemons)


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
    seed.plant_controllers(world)


def _grow_old(world: World) -> None:
    world.wake_in(_TIMEOUT + 1)


def _is_still_starting(world: World, write: Write) -> bool:
    """Longer than a run looks at an old fault, and not as long as its timeout."""
    starting = world.opened_at is None or clock.now() < world.opened_at + 9
    if starting:
        world.wake_in(0.5, busy=False)
    return starting


_UNMARK = meddle(kinds.CLUSTER, lambda _: labels({objects.AUTO_IMPORT: None}))
_DEREGISTER = _delete(kinds.FLEET_CLUSTER, "default", "cluster1")

SCENES = (
    Fault(
        "upgrade-loses-an-add-on",
        "An upgrade takes an add-on away, and Fleet stays Ready",
        r"had the add-on classes/monitoring, and has lost it: its Bundle no longer exists",
        baseline=True,
        prepare=_add_monitoring,
        strike=_upgrade(_delete(kinds.BUNDLE, CLASS_NAMESPACE, "monitoring")),
    ),
    Fault(
        "upgrade-registers-anew",
        "An upgrade deletes the Fleet cluster, and CAAPF makes another",
        r"was registered anew, with no change of mode",
        baseline=True,
        strike=_upgrade(_DEREGISTER),
    ),
    Fault(
        "upgrade-drops-a-cluster",
        "After an upgrade a cluster is no longer selected, and leaves Fleet",
        r"Fleet knew default/cluster1 as default/cluster1 in the baseline",
        baseline=True,
        setup={"mode": "standalone", "clusters": 2},
        strike=_upgrade(_UNMARK, _DEREGISTER),
    ),
    Fault(
        "upgrade-imports-anew",
        "An upgrade replaces Rancher's record of a cluster",
        r"Rancher's record of default/cluster1, c-\w+, was deleted, and made anew",
        baseline=True,
        strike=_upgrade(_drop_the_record),
    ),
    Fault(
        "upgrade-reinstalls-the-cni",
        "An upgrade removes the CNI and installs it again",
        r"was reinstalled: DaemonSet calico-system/calico-node",
        baseline=True,
        strike=_upgrade(_reinstall_the_cni),
    ),
    Fault(
        "healthy-upgrade",
        "The controllers have new versions, and the agent was rolled",
        baseline=True,
        prepare=_add_monitoring,
        strike=_upgrade(),
    ),
    Fault(
        "healthy-migration",
        "Rancher has taken over from CAAPF, and the add-ons followed",
        baseline=True,
        setup={"cni": "kindnet", "calico": None},
        strike=_hand_over_to_rancher,
    ),
    Fault(
        "healthy-controllers-just-upgraded",
        "An old cluster was never registered, and the CAAPF that will do it is just starting",
        timeout=_TIMEOUT,
        prepare=_grow_old,
        strike=lambda world: seed.plant_controllers(world, "sandbox-2"),
        tampering=(drop("caapf", when=_is_still_starting),),
    ),
)
