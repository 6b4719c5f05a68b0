"""Creates the objects of the user's templates, and never touches one that was there before."""

from dataclasses import replace
from functools import partial

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import manifests, undo
from fleet_acceptance.change.changes import Changes, address_of
from fleet_acceptance.change.permission import carries_run, is_invented
from fleet_acceptance.change.templates import Templates, is_cluster, key_of
from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import Check, Finding, count
from fleet_acceptance.judge import waiting
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import selectors
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Namespace
from fleet_acceptance.model.installation import Installation, Mode
from fleet_acceptance.model.rancher import IMPORT_LABEL
from fleet_acceptance.report.progress import tell


class Provisioner:
    """Each cluster that takes its name from CLUSTER_NAME can get a sibling, to be deleted."""

    def __init__(self, changes: Changes, templates: Templates, *, unmarked_sibling: bool) -> None:
        """With `unmarked_sibling` that is built at once, and shows that it stays out of Fleet."""
        self._changes, self._templates = changes, templates
        self._mode = changes.expectations.mode
        self._first = templates.objects
        if not any(map(is_cluster, self._first)):
            raise CannotJudge(
                "The templates hold no CAPI Cluster, so there would be nothing to judge."
            )
        second = templates.render(CLUSTER_NAME=f"{templates.variables['CLUSTER_NAME']}-b")
        pairs = [(a, b) for a, b in zip(self._first, second, strict=True) if key_of(a) != key_of(b)]
        self._second = [b for _, b in pairs]
        self.siblings = {key_of(a): key_of(b) for a, b in pairs if is_cluster(a)}
        self._marks = self._import_labels("selector")
        self.starts_unmarked = unmarked_sibling and self._can_start_unmarked()

    def provision(self) -> list[str]:
        """The new clusters, once their control planes are up."""
        if not self.starts_unmarked:
            return self._create(self._first)
        return self._create([*map(self._marked, self._first), *map(self._unmarked, self._second)])

    def add_siblings(self) -> dict[str, str]:
        if self.starts_unmarked:
            view = self._installation.view
            for cluster in filter(None, (view.get(CapiCluster, e) for e in self.siblings.values())):
                address = address_of(cluster)
                marks = self._marks.items()
                edits = (undo.Undo(address, ("metadata", "labels", k), v) for k, v in marks)
                undo.write(self._changes.client, address, edits)
        elif self.siblings:
            self._create(self._second)
        return self.siblings

    @property
    def _installation(self) -> Installation:
        return Installation.of(self._changes.source)

    def _can_start_unmarked(self) -> bool:
        """Only where the clusters' own labels decide, which needs a namespace without marks."""
        is_marked = partial(self._is_marked, self._first, mark_homes=False)
        first = list(filter(is_cluster, self._first))
        return (
            bool(self.siblings)
            and all(is_marked(e, mark_homes=True) and is_marked(self._marked(e)) for e in first)
            and not any(is_marked(self._unmarked(e)) for e in self._second if is_cluster(e))
        )

    def _marked(self, item: Json) -> Json:
        return _with_labels(item, self._marks | _labels(item)) if is_cluster(item) else item

    def _unmarked(self, item: Json) -> Json:
        others = {key: value for key, value in _labels(item).items() if key not in self._marks}
        return _with_labels(item, others) if is_cluster(item) else item

    def _is_marked(self, objects: list[Json], item: Json, *, mark_homes: bool) -> bool:
        cluster, installation = CapiCluster(item), self._installation
        if existing := installation.view.get(Namespace, cluster.namespace):
            return installation.would_be_marked(cluster, existing.labels, self._mode)
        home = self._import_labels("namespaceSelector") if mark_homes else {}
        for each in objects:
            if (each["kind"], each["metadata"]["name"]) == ("Namespace", cluster.namespace):
                home |= _labels(each)
        return installation.would_be_marked(cluster, home, self._mode)

    def _create(self, objects: list[Json]) -> list[str]:
        clusters = [item for item in objects if is_cluster(item)]
        implied = [
            {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
            for name in Templates.namespaces(objects)
        ]
        homes = set() if self.starts_unmarked else {e["metadata"]["namespace"] for e in clusters}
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
        coming = frozenset(
            (each.explicit_class_namespace, each.namespace)
            for each in map(CapiCluster, clusters)
            if each.explicit_class_namespace
        )
        foresight = replace(self._changes.guard, coming_mappings=coming)
        for address, item in new:
            foresight("create", address, item)
        self._refuse_unmarked(objects)
        keys = [key_of(item) for item in clusters]
        tell(f"Provisioning {', '.join(keys)}")
        self._changes.create(new)
        self._apply_inside(keys)
        self._await(keys, _is_up)
        return keys

    def _refuse_unmarked(self, objects: list[Json]) -> None:
        if self.starts_unmarked or any(each["kind"] == AddonConfig.kind for each in objects):
            return
        for item in filter(is_cluster, objects):
            if not self._is_marked(objects, item, mark_homes=True):
                marks = selectors.describe({"matchLabels": self._marks})
                raise CannotJudge(
                    f"{key_of(item)} would not be marked for import, so it was not built. A run "
                    f"does not label a namespace that exists: label it or the cluster {marks}."
                )

    def _is_new(self, address: Address, item: Json, infrastructure: set[tuple[str, str]]) -> bool:
        existing = self._changes.client.find(address)
        if existing is None:
            return True
        if carries_run(existing, self._changes.run):
            return False
        other = _labels(existing).get(RUN_LABEL)
        if other and (item["kind"] != "Namespace" or is_invented(address.name, other)):
            raise CannotJudge(
                f"{address} belongs to run {other}, which will remove it. Use other names."
            )
        if is_cluster(item) or (item["kind"], key_of(item)) in infrastructure:
            raise CannotJudge(
                f"{address} already exists, and a run never adopts one. Use another name."
            )
        if item["kind"] != "Namespace":
            tell(f"{address} already exists: using it as it is, and leaving it")
        return False

    def _labelled(self, item: Json, homes: set[str]) -> Json:
        is_home = item["kind"] == "Namespace" and item["metadata"]["name"] in homes
        marks = self._import_labels("namespaceSelector") if is_home else {}
        return _with_labels(item, marks | _labels(item) | {RUN_LABEL: self._changes.run})

    def _import_labels(self, selector: str) -> dict[str, str]:
        installation = self._installation
        labels = {IMPORT_LABEL: "true"} if installation.turtles else {}
        if self._mode is Mode.CAAPF:
            wanted = selectors.requirements(installation.config.cluster.get(selector, {}))
            for key, operator, values in wanted:
                if operator in ("In", "Exists"):
                    labels[key] = values[0] if values else ""
        return labels

    def _address(self, item: Json) -> Address:
        version, metadata = item["apiVersion"], item["metadata"]
        resource = self._changes.client.discover(version, kind=item["kind"])
        if resource is None:
            raise CannotJudge(
                f"The cluster does not serve {item['kind']} in {version}. "
                "Is its provider installed?"
            )
        if not resource["namespaced"]:
            metadata.pop("namespace", None)
        return Address(version, resource["name"], metadata.get("namespace", ""), metadata["name"])

    def _apply_inside(self, keys: list[str]) -> None:
        """A control plane may need these, such as a cloud provider, to become available."""
        for key in keys:
            namespace, name = key.split("/")
            if objects := self._templates.render_inside(CLUSTER_NAME=name, NAMESPACE=namespace):
                self._await([key], _is_initialized)
                tell(f"Applying {count(len(objects), 'object')} to {key}")
                try:
                    deadline = clock.now() + self._changes.timeout
                    manifests.apply(self._changes.workload(key), objects, deadline)
                except CannotJudge as error:
                    raise CannotJudge(f"Cannot apply the manifests to {key}: {error}") from None

    def _await(self, keys: list[str], check: Check) -> None:
        source, deadline = self._changes.source, clock.now() + self._changes.timeout
        clusters = {key: partial(Cluster, source, self._changes.expectations, key) for key in keys}
        for outcome in waiting.settle(source, clusters, check, lambda *_: deadline).values():
            if outcome.status.is_bad:
                raise CannotJudge(f"Provisioning did not finish in time. {outcome.note}")


def _labels(item: Json) -> dict[str, str]:
    return item["metadata"].get("labels") or {}


def _with_labels(item: Json, labels: dict[str, str]) -> Json:
    return item | {"metadata": item["metadata"] | {"labels": labels}}


def _is_up(cluster: Cluster) -> list[Finding]:
    capi = cluster.management.get(CapiCluster, cluster.key)
    if capi is None or capi.deleting:
        raise Unseen(f"{cluster.key} is not there.")
    return preconditions.control_plane_is_up(cluster)


def _is_initialized(cluster: Cluster) -> list[Finding]:
    capi = cluster.management.get(CapiCluster, cluster.key)
    return [] if capi and capi.initialized else _is_up(cluster)


def _referenced_by(clusters: list[Json]) -> set[tuple[str, str]]:
    """CAPI takes these over, and would delete them with the cluster."""
    return {
        (reference.get("kind"), f"{cluster.namespace}/{reference.get('name')}")
        for cluster in map(CapiCluster, clusters)
        for field in ("controlPlaneRef", "infrastructureRef")
        if (reference := cluster.spec.get(field))
    }
