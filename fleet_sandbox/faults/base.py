"""What a fault is made of. It tampers with the stand-ins' writes, so they stay free of it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Write, merged
from fleet_sandbox.world import Vet, World

Act = Callable[[World], object]
Condition = Callable[[World, Write], object]
EXTRA = "extra"
# The timeout for what flickers: every rule must get to see it absent, also on a busy machine.
UNTIL_A_QUIET_MOMENT = 15


@dataclass(frozen=True)
class Fault:
    name: str
    summary: str
    # A pattern that a failure's message must match. Empty for a healthy installation.
    says: str = ""
    # For a fault that shows only under change: the tag of the scenario that makes the change.
    provoked_by: str = ""
    # The example stories are run too, so that their steps are seen to fail.
    stories: bool = False
    # A snapshot is taken before the strike, for runs to use as their baseline.
    baseline: bool = False
    # The timeout that the scene is made for, in seconds.
    timeout: int = 0
    setup: dict[str, Any] = field(default_factory=dict)
    tampering: tuple[Vet, ...] = ()
    # Before the scene settles, once it has, and again and again after that.
    prepare: Act | None = None
    strike: Act | None = None
    tick: Act | None = None
    # What must be so before the strike. A real node's pause can look like a settled scene.
    strike_when: Act | None = None

    @property
    def needs_real_nodes(self) -> bool:
        return bool(self.setup.get("real_nodes"))

    def vet(self, world: World, write: Write) -> Write | None:
        result: Write | None = write
        for tamper in self.tampering:
            result = tamper(world, result) if result else None
        return result


def always(world: World, write: Write) -> bool:
    return True


def once_struck(world: World, write: Write) -> bool:
    return world.struck_at is not None


def ever_since(happened: Act) -> Condition:
    """True from the first write at which it was, until the next scene."""
    epochs: set[tuple[int, int]] = set()

    def condition(world: World, write: Write) -> bool:
        if world.struck_at and happened(world):
            epochs.add((id(world), world.epoch))
        return (id(world), world.epoch) in epochs

    return condition


def on_the_control_plane(world: World, write: Write) -> bool:
    return "control-plane" in write.name


def of_extra(world: World, write: Write) -> bool:
    return EXTRA in write.name


def drop(
    actor: str, kind: kinds.Kind | None = None, verb: str = "", when: Condition = always
) -> Vet:
    def tamper(world: World, write: Write) -> Write | None:
        hit = write.actor == actor and kind in (None, write.kind) and verb in ("", write.verb)
        return None if hit and when(world, write) else write

    return tamper


def edit(
    actor: str,
    kind: kinds.Kind,
    change: Json | Callable[[Json], Json],
    verb: str = "apply",
    when: Condition = always,
) -> Vet:
    """`change` is a merge patch for the write, or makes one from it."""

    def tamper(world: World, write: Write) -> Write:
        if (write.actor, write.kind, write.verb) != (actor, kind, verb) or not when(world, write):
            return write
        return replace(
            write, body=merged(write.body, change(write.body) if callable(change) else change)
        )

    return tamper


def every(seconds: float, act: Act) -> Act:
    last = 0.0

    def tick(world: World) -> None:
        nonlocal last
        if clock.now() > last + seconds:
            last = clock.now()
            act(world)

    return tick


def first(world: World, kind: kinds.Kind, namespace: str = "default") -> Resource:
    world.management.catch_up()
    if not (found := world.management.within(kind, namespace)):
        raise CannotJudge(f"This fault needs a {kind.kind}, and the sandbox as set up has none.")
    return min(found, key=str)


def meddle(kind: kinds.Kind, change: Callable[[Resource], Json], namespace: str = "default") -> Act:
    def act(world: World) -> None:
        item = first(world, kind, namespace)
        world.writer("fault").patch(item, change(item))

    return act


def add_cluster(change: Json | None = None, namespace: str = "default") -> Act:
    return lambda world: seed.plant_cluster(world, namespace, EXTRA, change or {})


def delete_extra(world: World) -> None:
    for cluster in world.management.all(kinds.CLUSTER):
        if cluster.name == EXTRA:
            world.writer("user").delete(cluster)


def delete_inside(kind: kinds.Kind, namespace: str, name: str) -> Act:
    def act(world: World) -> None:
        for workload in world.workloads:
            world.writer("user", workload).delete(workload.api.get(kind, namespace, name))

    return act


def replace_agent_pod(world: World) -> None:
    for workload in world.workloads:
        for pod in workload.api.within(kinds.POD, "cattle-fleet-system"):
            world.writer("user", workload).delete(pod, at_once=True)


def flicker_a_rancher_cluster(world: World) -> None:
    writer = world.writer("fault")
    owner = labels({objects.OWNER_NAME: "cluster1", objects.OWNER_NAMESPACE: "default"})
    writer.apply(kinds.RANCHER_CLUSTER, "", "c-copy", owner | {"spec": {"displayName": "cluster1"}})
    world.management.catch_up()
    writer.delete(world.management.get(kinds.RANCHER_CLUSTER, "", "c-copy"))


def labels(values: dict[str, str | None]) -> Json:
    return {"metadata": {"labels": values}}


def annotations(values: dict[str, str | None]) -> Json:
    return {"metadata": {"annotations": values}}


def message_bundle(world: World, namespace: str, name: str = "greeting", **spec: object) -> None:
    content = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: greeting\n"
    body = {
        "resources": [{"name": "greeting.yaml", "content": content}],
        "targets": [{"clusterSelector": {}}],
    }
    world.writer("user").apply(kinds.BUNDLE, namespace, name, {"spec": body | spec})


def plugin_bundle(world: World, name: str, daemons: str, namespace: str = "classes") -> None:
    metadata = {"name": daemons, "namespace": "kube-system"}
    item = {"apiVersion": "apps/v1", "kind": "DaemonSet", "metadata": metadata}
    content = documents.dump(item | {"spec": objects.network_daemons(daemons)})
    message_bundle(world, namespace, name, resources=[{"name": "cni.yaml", "content": content}])


def not_ready(problem: str, when: Condition = always, status: str = "False") -> Vet:
    condition = {"type": "Ready", "status": status, "message": problem}
    return edit("nodes", kinds.NODE, {"status": {"conditions": [condition]}}, "status", when)


def mark_namespace(world: World) -> None:
    marked = labels({"cluster-api.cattle.io/rancher-auto-import": "true"})
    world.writer("user").apply(kinds.NAMESPACE, "", "default", marked)
