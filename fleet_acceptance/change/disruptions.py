"""The changes that @disruptive scenarios make."""

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import undo
from fleet_acceptance.change.changes import Changes, address_of
from fleet_acceptance.change.undo import Undo
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import footprint
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.shapes import BIND_VARIABLES

# Turtles copies labels to Rancher and never removes them, unless the key contains x-k8s.io.
PROBE_LABEL = "fleet-acceptance/probe.x-k8s.io"
PROBE: undo.Path = ("metadata", "labels", PROBE_LABEL)
REMOVED_MARK: undo.Path = ("metadata", "annotations", "imported")
REDEPLOY: undo.Path = ("spec", "redeployAgentGeneration")
AGENT_VARIABLES: undo.Path = ("spec", "cluster", "agentEnvVars")
_SPARE_ADDRESSES = (":28080", ":28081")


def delete_fleet_objects(
    changes: Changes, clusters: list[Cluster], deleted: dict[str, list[Resource]]
) -> None:
    for cluster in clusters:
        shared = [each for each in footprint.shared(cluster) if _comes_back(cluster, each)]
        deleted[cluster.key] = [
            *(each for each in shared if not changes.guard.bystanders(each)),
            cluster.registration,
        ]
    for item in {each.uid: each for items in deleted.values() for each in items}.values():
        changes.delete(item)


def set_probe_label(changes: Changes, clusters: list[Cluster], value: str) -> None:
    for cluster in clusters:
        changes.set(cluster.capi, {PROBE: value})


def restart_agents(changes: Changes, clusters: list[Cluster]) -> None:
    """As `kubectl rollout restart` does."""
    annotations = {"kubectl.kubernetes.io/restartedAt": clock.stamp(clock.now(), "milliseconds")}
    change = {"spec": {"template": {"metadata": {"annotations": annotations}}}}
    for cluster in clusters:
        changes.workload(cluster.key).patch(address_of(cluster.agent), change)


def move_bind_addresses(changes: Changes, clusters: list[Cluster]) -> None:
    config = clusters[0].installation.config
    if set(_SPARE_ADDRESSES) & set(config.agent_variables.values()):
        raise CannotJudge("the agents already use the spare ports, so another run has moved them")
    moved = zip(BIND_VARIABLES, _SPARE_ADDRESSES, strict=True)
    changes.set(config, {(*AGENT_VARIABLES, n): {"name": n, "value": v} for n, v in moved})


def remove_from_rancher(changes: Changes, clusters: list[Cluster]) -> None:
    """Rancher then deletes the namespace of Fleet's agent, which only a redeployment restores."""
    for cluster in clusters:
        mending = []
        if cluster.mode is Mode.CAAPF:
            registration = address_of(cluster.registration)
            generation = undo.value_at(changes.client.find(registration), REDEPLOY) or 0
            mending.append(Undo(registration, REDEPLOY, generation + 1))
        for record in cluster.rancher_clusters:
            back = Undo(address_of(cluster.capi), REMOVED_MARK, after=address_of(record))
            changes.delete(record, [*mending, back])


def put_back(changes: Changes, clusters: list[Cluster]) -> None:
    changes.put_back()


def delete_clusters(changes: Changes, clusters: list[Cluster]) -> None:
    for cluster in clusters:
        changes.delete(cluster.capi)


def _comes_back(cluster: Cluster, item: Resource) -> bool:
    """With a switch off, CAAPF would not notice the deletion, and that is no fault."""
    config = cluster.installation.config
    if item.key == cluster.capi.class_key and item.kind == "ClusterGroup":
        return bool(config.at("spec.clusterClass.setOwnerReferences"))
    return config.shares_classes
