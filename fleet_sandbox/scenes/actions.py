"""Things that several scenes do to the sandbox."""

from collections.abc import Callable

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Writer
from fleet_sandbox.scenes.scene import Action
from fleet_sandbox.world import World

# The name of the cluster that a scene adds.
EXTRA = "extra"


def every(seconds: float, action: Action) -> Action:
    last = 0.0

    def tick(world: World) -> None:
        nonlocal last
        if clock.now() > last + seconds:
            last = clock.now()
            action(world)

    return tick


def first(world: World, kind: kinds.Kind, namespace: str = "default") -> Resource:
    """Returns the object of that kind whose name sorts first."""
    world.management.catch_up()
    if not (found := world.management.within(kind, namespace)):
        raise CannotJudge(f"This fault needs a {kind.kind}, and the sandbox as set up has none.")
    return min(found, key=str)


def patch_first(kind: kinds.Kind, change: Callable[[Resource], Json]) -> Action:
    def action(world: World) -> None:
        item = first(world, kind)
        world.writer("scene").patch(item, change(item))

    return action


def add_cluster(change: Json | None = None, namespace: str = "default") -> Action:
    return lambda world: seed.add_cluster(world, namespace, EXTRA, change or {})


def delete_extra(world: World) -> None:
    for cluster in world.management.all(kinds.CLUSTER):
        if cluster.name == EXTRA:
            world.writer("user").delete(cluster)


def replace_agent_pod(world: World) -> None:
    for workload in world.workloads:
        for pod in workload.api.within(kinds.POD, "cattle-fleet-system"):
            world.writer("user", workload).delete(pod, at_once=True)


def flicker(writer: Writer, kind: kinds.Kind, namespace: str, name: str, body: Json) -> None:
    """Makes the object, and deletes it at once."""
    writer.apply(kind, namespace, name, body)
    writer.api.catch_up()
    writer.delete(writer.api.get(kind, namespace, name))


def flicker_a_rancher_cluster(world: World) -> None:
    owner = labels({objects.OWNER_NAME: "cluster1", objects.OWNER_NAMESPACE: "default"})
    body = owner | {"spec": {"displayName": "cluster1"}}
    flicker(world.writer("scene"), kinds.RANCHER_CLUSTER, "", "c-copy", body)


def add_bundle(world: World, namespace: str, name: str = "greeting") -> None:
    """Adds a Bundle with one ConfigMap, which targets every cluster."""
    content = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: greeting\n"
    resources = [{"name": "greeting.yaml", "content": content}]
    spec = {"resources": resources, "targets": [{"clusterSelector": {}}]}
    world.writer("user").apply(kinds.BUNDLE, namespace, name, {"spec": spec})


def mark_namespace(world: World) -> None:
    marked = labels({objects.AUTO_IMPORT: "true"})
    world.writer("user").apply(kinds.NAMESPACE, "", "default", marked)


def labels(values: dict[str, str | None]) -> Json:
    return {"metadata": {"labels": values}}


def annotations(values: dict[str, str | None]) -> Json:
    return {"metadata": {"annotations": values}}
