"""The changes that @disruptive scenarios make to one cluster, or to several at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import cleanup, templates, undo
from fleet_acceptance.change.changes import Changes, locate
from fleet_acceptance.change.guard import address_of
from fleet_acceptance.change.identity import key_at
from fleet_acceptance.change.undo import Undo
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import footprint
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.shapes import BIND_VARIABLES

_SPARE_ADDRESSES = (":28080", ":28081")


def delete_fleet_objects(
    changes: Changes, clusters: list[Cluster], deleted: dict[str, list[Resource]]
) -> None:
    """Notes in `deleted` what it deletes for each cluster."""
    for cluster in clusters:
        changes.require_free(address_of(cluster.capi))
        shared = [item for item in footprint.shared(cluster) if _comes_back(cluster, item)]
        deleted[cluster.key] = [item for item in shared if not changes.guard.bystanders(item)]
        deleted[cluster.key].append(cluster.registration)
    for item in {item.uid: item for items in deleted.values() for item in items}.values():
        changes.on_undo(partial(_restore_labels, changes, item))
        changes.delete(item)


def set_labels(changes: Changes, clusters: list[Cluster], labels: Mapping[str, str | None]) -> None:
    """Sets labels on the CAPI clusters. None removes a label."""
    for cluster in clusters:
        current = Resource(changes.client.get(address_of(cluster.capi).path))
        for name, value in labels.items():
            if value is None and name not in current.labels:
                raise CannotJudge(f"{cluster.key} has no label {name}")
        values = {(*undo.LABELS, name): value for name, value in labels.items()}
        relabel(changes, address_of(cluster.capi), values)


def relabel(changes: Changes, address: Address, values: undo.Values) -> None:
    """Sets labels or annotations of a cluster, until the changes are put back."""
    if (*undo.LABELS, RUN_LABEL) in values:
        raise CannotJudge(f"The label {RUN_LABEL} says which run created a cluster, so it stays")
    # Turtles copies most labels to Rancher's cluster, and never removes them there.
    copied = {
        path: value
        for path, value in values.items()
        if path[:-1] == undo.LABELS and "cattle.io" not in path[-1] and "x-k8s.io" not in path[-1]
    }
    if copied and cleanup.is_cluster(address):
        for record in changes.guard.view(key_at(address)).rancher_clusters:
            changes.set(address_of(record), copied, by_others=True)
    changes.set(address, values)


def apply_manifest(changes: Changes, clusters: list[Cluster], text: str) -> None:
    """Creates Fleet's objects, by default in the workspace of each cluster."""
    objects = {}
    for cluster in clusters:
        fleets = cluster.registration
        variables = {"CLUSTER_NAME": fleets.name, "NAMESPACE": fleets.namespace}
        for item in templates.render({Path("The manifest"): text}, variables)[0]:
            if not item["apiVersion"].startswith(f"{FleetCluster.group}/"):
                raise CannotJudge(f"{item['kind']} is not one of Fleet's kinds")
            item["metadata"].setdefault("namespace", fleets.namespace)
            objects[locate(changes.client, item)] = changes.labelled(item)
    for address, item in objects.items():
        changes.guard("create", address, item)
    changes.create(list(objects.items()), temporary=True)


def restart_agents(changes: Changes, clusters: list[Cluster]) -> None:
    """Restarts them as `kubectl rollout restart` does."""
    annotations = {"kubectl.kubernetes.io/restartedAt": clock.stamp(clock.now(), "milliseconds")}
    change = {"spec": {"template": {"metadata": {"annotations": annotations}}}}
    for cluster in clusters:
        changes.require_free(address_of(cluster.capi))
        changes.workload(cluster.key).patch(address_of(cluster.agent), change)


def may_move_agents(changes: Changes, cluster: Cluster) -> None:
    if not changes.guard.permission.everything:
        raise NotApplicable("This changes the FleetAddonConfig. Enable it with --disposable all.")
    if not cluster.installation.config.exists:
        raise NotApplicable("There is no FleetAddonConfig to change.")


def move_bind_addresses(changes: Changes, clusters: list[Cluster]) -> None:
    config = clusters[0].installation.config
    if set(_SPARE_ADDRESSES) & set(config.agent_variables.values()):
        raise CannotJudge("the agents already use the spare ports, so another run has moved them")
    values = {
        (*undo.AGENT_VARIABLES, name): {"name": name, "value": address}
        for name, address in zip(BIND_VARIABLES, _SPARE_ADDRESSES, strict=True)
    }
    changes.set(address_of(config), values)


def keep_a_way_in(changes: Changes, cluster: Cluster) -> None:
    if "/k8s/clusters/" in changes.workload(cluster.key).server:
        raise NotApplicable(
            "This run reaches it through Rancher, so it could not bring it back. Pass --direct."
        )


def remove_from_rancher(changes: Changes, clusters: list[Cluster]) -> None:
    """Rancher then deletes the namespace of Fleet's agent, so the undo also redeploys the agent."""
    for cluster in clusters:
        changes.guard.identify(address_of(cluster.capi))  # The undo must be able to look there.
        changes.claim(address_of(cluster.capi))
        redeploy = []
        if cluster.mode is Mode.CAAPF:
            registration = address_of(cluster.registration)
            generation = undo.value_at(changes.client.find(registration), undo.REDEPLOY) or 0
            redeploy.append(Undo(registration, undo.REDEPLOY, generation + 1))
        for record in cluster.rancher_clusters:
            back = Undo(address_of(cluster.capi), undo.REMOVED_MARK, after=address_of(record))
            changes.delete(record, [*redeploy, back])


def delete_clusters(changes: Changes, clusters: list[Cluster]) -> None:
    for cluster in clusters:
        changes.delete(cluster.capi)


def _restore_labels(changes: Changes, deleted: Resource) -> None:
    """Gives the new object the labels that somebody had put on the deleted one by hand."""
    address = address_of(deleted)
    if current := changes.client.find(address):
        new = Resource(current)
        if lost := {
            name: value for name, value in deleted.labels.items() if name not in new.labels
        }:
            changes.client.patch(replace(address, uid=new.uid), {"metadata": {"labels": lost}})


def _comes_back(cluster: Cluster, item: Resource) -> bool:
    """Returns whether CAAPF is set to notice the deletion of this group or mapping."""
    config = cluster.installation.config
    if item.key == cluster.capi.class_key and item.kind == "ClusterGroup":
        return bool(config.at("spec.clusterClass.setOwnerReferences"))
    return config.shares_classes
