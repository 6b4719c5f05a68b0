"""Creates the objects of the user's templates, and never touches one that was there before."""

from functools import partial

from fleet_acceptance import clock
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.change.guard import carries_run
from fleet_acceptance.change.templates import Templates, is_cluster, key_of
from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.judge import target, waiting
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube.client import Address, ApiError
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import selectors
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.rancher import IMPORT_LABEL


class Provisioner:
    def __init__(self, changes: Changes, templates: Templates) -> None:
        self._changes = changes
        self._templates = templates
        self._discovered: dict[str, list[Json]] = {}

    def provision(self) -> list[str]:
        """The new clusters, once their control planes are up."""
        objects = self._templates.objects
        if not any(map(is_cluster, objects)):
            raise CannotJudge(
                "The templates hold no CAPI Cluster, so there would be nothing to judge."
            )
        return self._create(objects)

    def add_siblings(self) -> dict[str, str]:
        """A second cluster beside each that takes its name from CLUSTER_NAME."""
        first = self._templates.objects
        second = self._templates.render(
            CLUSTER_NAME=f"{self._templates.variables['CLUSTER_NAME']}-b"
        )
        pairs = [(a, b) for a, b in zip(first, second, strict=True) if key_of(a) != key_of(b)]
        siblings = {key_of(a): key_of(b) for a, b in pairs if is_cluster(a)}
        if siblings:
            self._create([b for _, b in pairs])
        return siblings

    def _create(self, objects: list[Json]) -> list[str]:
        clusters = [item for item in objects if is_cluster(item)]
        implied = [
            {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
            for name in Templates.namespaces(objects)
        ]
        homes = {item["metadata"]["namespace"] for item in clusters}
        # Clusters come last, so that all they refer to exists and outlives them.
        ordered = sorted(
            [*implied, *objects], key=lambda e: (e["kind"] != "Namespace", is_cluster(e))
        )
        located = [(self._address(item), self._labelled(item, homes)) for item in ordered]
        unique = dict(located)
        if repeated := [address for address, item in located if unique[address] != item]:
            raise CannotJudge(f"The templates define {repeated[0]} twice, in different ways.")
        infrastructure = _referenced_by(clusters)
        new = [(a, item) for a, item in unique.items() if self._is_new(a, item, infrastructure)]
        self._changes.guard.coming_mappings |= {
            (each.explicit_class_namespace, each.namespace)
            for each in map(CapiCluster, clusters)
            if each.explicit_class_namespace
        }
        for address, item in new:
            self._changes.guard("create", address, item)
        keys = [key_of(item) for item in clusters]
        print(f"Provisioning {', '.join(keys)}", flush=True)
        self._changes.create(new)
        self._await_control_planes(keys)
        return keys

    def _is_new(self, address: Address, item: Json, infrastructure: set[tuple[str, str]]) -> bool:
        existing = self._changes.client.find(address)
        if existing is None:
            return True
        if carries_run(existing, self._changes.run):
            return False
        if other := (existing["metadata"].get("labels") or {}).get(RUN_LABEL):
            raise CannotJudge(
                f"{address} belongs to run {other}, which will remove it. Use other names."
            )
        if is_cluster(item) or (item["kind"], key_of(item)) in infrastructure:
            raise CannotJudge(
                f"{address} already exists, and a run never adopts one. Use another name."
            )
        if item["kind"] != "Namespace":
            print(f"{address} already exists: using it as it is, and leaving it")
        return False

    def _labelled(self, item: Json, cluster_namespaces: set[str]) -> Json:
        metadata = item["metadata"]
        is_home = item["kind"] == "Namespace" and metadata["name"] in cluster_namespaces
        labels = (self._import_labels() if is_home else {}) | (metadata.get("labels") or {})
        return item | {"metadata": metadata | {"labels": labels | {RUN_LABEL: self._changes.run}}}

    def _import_labels(self) -> dict[str, str]:
        installation = target.installation_now(self._changes.source)
        labels = {IMPORT_LABEL: "true"} if installation.turtles else {}
        if self._changes.expectations.mode is Mode.CAAPF:
            selector = installation.config.cluster.get("namespaceSelector", {})
            for key, operator, values in selectors.requirements(selector):
                if operator in ("In", "Exists"):
                    labels[key] = values[0] if values else ""
        return labels

    def _address(self, item: Json) -> Address:
        version, metadata = item["apiVersion"], item["metadata"]
        if version not in self._discovered:
            try:
                self._discovered[version] = self._changes.client.get(Address(version, "").path)[
                    "resources"
                ]
            except ApiError as error:
                if error.status != 404:
                    raise
                self._discovered[version] = []
        for resource in self._discovered[version]:
            if resource["kind"] == item["kind"] and "/" not in resource["name"]:
                if not resource["namespaced"]:
                    metadata.pop("namespace", None)
                return Address(
                    version, resource["name"], metadata.get("namespace", ""), metadata["name"]
                )
        raise CannotJudge(
            f"The cluster does not serve {item['kind']} in {version}. Is its provider installed?"
        )

    def _await_control_planes(self, keys: list[str]) -> None:
        source, deadline = self._changes.source, clock.now() + self._changes.timeout
        cases = {key: partial(Cluster, source, self._changes.expectations, key) for key in keys}
        for outcome in waiting.settle(source, cases, _is_up, lambda _: deadline).values():
            if outcome.status.is_bad:
                raise CannotJudge(f"Provisioning did not finish in time. {outcome.note}")


def _is_up(cluster: Cluster) -> list[Finding]:
    capi = cluster.management.get(CapiCluster, cluster.key)
    if capi is None or capi.deleting:
        raise Unseen(f"{cluster.key} is not there.")
    return preconditions.control_plane_is_up(cluster)


def _referenced_by(clusters: list[Json]) -> set[tuple[str, str]]:
    """CAPI takes these over, and would delete them with the cluster."""
    return {
        (reference.get("kind"), f"{capi.namespace}/{reference.get('name')}")
        for capi in map(CapiCluster, clusters)
        for field in ("controlPlaneRef", "infrastructureRef")
        if (reference := capi.spec.get(field))
    }
