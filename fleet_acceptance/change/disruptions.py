"""The changes that @disruptive scenarios make."""

from fleet_acceptance import clock
from fleet_acceptance.change.changes import Changes, address_of
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import footprint
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.shapes import BIND_VARIABLES

# Turtles copies labels to Rancher and never removes them, unless the key contains x-k8s.io.
PROBE_LABEL = "fleet-acceptance/probe.x-k8s.io"
_SPARE_ADDRESSES = (":28080", ":28081")


def delete_fleet_objects(
    changes: Changes, cases: list[Cluster], deleted: dict[str, list[Resource]]
) -> None:
    for cluster in cases:
        shared = [each for each in footprint.shared(cluster) if _comes_back(cluster, each)]
        deleted[cluster.key] = [
            *(each for each in shared if not changes.guard.bystanders(each)),
            cluster.registration,
        ]
    for item in {each.uid: each for items in deleted.values() for each in items}.values():
        changes.delete(item)


def set_probe_label(changes: Changes, cases: list[Cluster], value: str) -> None:
    for cluster in cases:
        change, back = ({"metadata": {"labels": {PROBE_LABEL: each}}} for each in (value, None))
        changes.patch(cluster.capi, change, back)


def restart_agents(changes: Changes, cases: list[Cluster]) -> None:
    """As `kubectl rollout restart` does."""
    annotations = {"kubectl.kubernetes.io/restartedAt": clock.stamp(clock.now(), "milliseconds")}
    change = {"spec": {"template": {"metadata": {"annotations": annotations}}}}
    for cluster in cases:
        changes.patch_workload(cluster.key, cluster.agent, change)


def move_bind_addresses(changes: Changes, cases: list[Cluster]) -> None:
    """Entry by entry, so that the other variables' values never enter the journal."""
    config = cases[0].installation.config
    stored = changes.client.find(address_of(config))
    if stored is None:
        raise CannotJudge("the FleetAddonConfig is gone")
    path = "/spec/cluster/agentEnvVars"
    variables = stored["spec"]["cluster"].get("agentEnvVars")
    if set(_SPARE_ADDRESSES) & {each.get("value") for each in variables or []}:
        raise CannotJudge("the agents already use the spare ports, so another run has moved them")
    moved = [
        {"name": name, "value": value}
        for name, value in zip(BIND_VARIABLES, _SPARE_ADDRESSES, strict=True)
    ]
    change: list[Json] = [_op("test", "/metadata/generation", stored["metadata"]["generation"])]
    reversal: list[Json] = []
    if variables is None:
        change.append(_op("add", path, moved))
        reversal = [_op("test", path, moved), {"op": "remove", "path": path}]
    else:
        names = [each["name"] for each in variables]
        for entry in moved:
            if entry["name"] in names:
                index = names.index(entry["name"])
                place = f"{path}/{index}"
                forward, back = (
                    _op("replace", place, entry),
                    _op("replace", place, variables[index]),
                )
            else:
                place = f"{path}/{len(names)}"
                names.append(entry["name"])
                forward, back = _op("add", place, entry), {"op": "remove", "path": place}
            change.append(forward)
            reversal[:0] = [_op("test", place, entry), back]
    changes.patch(config, change, reversal)


def remove_from_rancher(changes: Changes, cases: list[Cluster]) -> None:
    for cluster in cases:
        for record in cluster.rancher_clusters:
            changes.delete(
                record, undo=(cluster.capi, {"metadata": {"annotations": {"imported": None}}})
            )


def undo(changes: Changes, cases: list[Cluster]) -> None:
    changes.put_back()


def delete_clusters(changes: Changes, cases: list[Cluster]) -> None:
    for cluster in cases:
        changes.delete(cluster.capi)


def _comes_back(cluster: Cluster, item: Resource) -> bool:
    """With a switch off, CAAPF would not notice the deletion, and that is no fault."""
    config = cluster.installation.config
    if item.key == cluster.capi.class_key and item.kind == "ClusterGroup":
        return bool(config.at("spec.clusterClass.setOwnerReferences"))
    return config.shares_classes


def _op(name: str, path: str, value: object) -> Json:
    return {"op": name, "path": path, "value": value}
