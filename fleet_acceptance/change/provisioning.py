"""Builds the cluster of the user's templates, and never touches an object that was there before."""

from dataclasses import replace
from functools import partial

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import polling, undo
from fleet_acceptance.change.changes import Changes, locate
from fleet_acceptance.change.guard import address_of
from fleet_acceptance.change.permission import carries_run, is_invented
from fleet_acceptance.change.templates import Templates, is_cluster, key_of, labels_of, with_labels
from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import Check, Finding, count
from fleet_acceptance.judge import waiting
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import selectors
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.installation import Installation, Mode
from fleet_acceptance.model.rancher import IMPORT_LABEL
from fleet_acceptance.report.progress import tell
from fleet_acceptance.report.verdict import Status

_APPLIED_FIRST = ("Namespace", "CustomResourceDefinition")


class Provisioner:
    def __init__(self, changes: Changes, templates: Templates) -> None:
        self._changes, self._templates = changes, templates
        self._clusters = [item for item in templates.objects if is_cluster(item)]
        if not self._clusters:
            raise CannotJudge(
                "The templates hold no CAPI Cluster, so there would be nothing to judge."
            )
        self.created = tuple(map(key_of, self._clusters))
        self.siblings = templates.siblings
        self.is_unmarked = False
        self._marks = self._import_labels()

    def provision(self, *, unmarked: bool) -> None:
        """Returns once the control plane is up. With `unmarked`, `mark` must follow."""
        objects = self._templates.objects
        if not any(item["kind"] == AddonConfig.kind for item in objects):
            for item in self._clusters:
                if not self._would_be_marked(self._marked(item)):
                    raise CannotJudge(
                        f"{key_of(item)} would not be marked for import, so it was not built. "
                        "Take away its label that opts out."
                    )
            # In a namespace that is marked, every cluster is.
            bare = map(self._unmarked, self._clusters)
            self.is_unmarked = unmarked and not any(map(self._would_be_marked, bare))
        self._create(list(map(self._unmarked if self.is_unmarked else self._marked, objects)))

    def mark(self) -> None:
        self.is_unmarked = False
        tell(f"Marking {', '.join(self.created)} for import")
        for item in map(self._marked, self._clusters):
            address = address_of(self._changes.guard.view(key_of(item)).capi)
            labels = labels_of(item).items()
            edits = [undo.Undo(address, (*undo.LABELS, name), value) for name, value in labels]
            undo.write(self._changes.client, address, edits)
        for key in self.created:
            self._await(key, preconditions.will_be_marked)
        # Holds look back to the first read, but what held for the unmarked cluster is over.
        for feed in self._changes.source.management.feeds.values():
            if feed.first_read:
                feed.first_read = clock.now()

    def add_siblings(self) -> None:
        self._create(list(map(self._marked, self._templates.of_siblings)))
        for key in self.siblings.values():
            self._await(key, preconditions.will_be_marked)

    @property
    def _installation(self) -> Installation:
        return Installation.of(self._changes.source)

    def _import_labels(self) -> dict[str, str]:
        labels = {IMPORT_LABEL: "true"} if self._installation.turtles else {}
        if self._changes.expectations.mode is Mode.CAAPF:
            selector = self._installation.config.cluster.get("selector", {})
            for name, operator, values in selectors.requirements(selector):
                if operator in ("In", "Exists"):
                    labels[name] = values[0] if values else ""
        return labels

    def _marked(self, item: Json) -> Json:
        return with_labels(item, self._marks | labels_of(item)) if is_cluster(item) else item

    def _unmarked(self, item: Json) -> Json:
        others = {name: value for name, value in labels_of(item).items() if name not in self._marks}
        return with_labels(item, others) if is_cluster(item) else item

    def _would_be_marked(self, item: Json) -> bool:
        cluster = CapiCluster(item)
        # A namespace that exists has at least the label with its name.
        home = self._installation.labels_of(cluster.namespace)
        for other in self._templates.objects:
            if not home and (other["kind"], key_of(other)) == ("Namespace", cluster.namespace):
                home = labels_of(other)
        return self._installation.would_be_marked(cluster, home, self._changes.expectations.mode)

    def _create(self, objects: list[Json]) -> None:
        new = self._not_there_yet(objects)
        clusters = [CapiCluster(item) for item in objects if is_cluster(item)]
        mappings = frozenset(
            (cluster.explicit_class_namespace, cluster.namespace)
            for cluster in clusters
            if cluster.explicit_class_namespace
        )
        guard = replace(self._changes.guard, coming_mappings=mappings)
        for address, item in new.items():
            guard("create", address, item)
        tell(f"Provisioning {', '.join(map(str, clusters))}")
        self._changes.create(list(new.items()))
        for cluster in clusters:
            self._apply_inside(cluster.key)
        for cluster in clusters:
            self._await(cluster.key, preconditions.control_plane_is_up)

    def _not_there_yet(self, objects: list[Json]) -> dict[Address, Json]:
        """Returns what is to be created, in order. Clusters come after all that they refer to."""
        implied = [
            {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
            for name in Templates.namespaces(objects)
        ]
        located: dict[Address, Json] = {}
        for item in sorted(
            [*implied, *objects], key=lambda item: (item["kind"] != "Namespace", is_cluster(item))
        ):
            address, labelled = locate(self._changes.client, item), self._changes.labelled(item)
            if located.setdefault(address, labelled) != labelled:
                raise CannotJudge(f"The templates define {address} twice, in different ways.")
        return {address: item for address, item in located.items() if self._is_new(address, item)}

    def _is_new(self, address: Address, item: Json) -> bool:
        existing = self._changes.client.find(address)
        if existing is None or carries_run(existing, self._changes.run):
            return existing is None
        other = labels_of(existing).get(RUN_LABEL)
        if other and (item["kind"] != "Namespace" or is_invented(address.name, other)):
            raise CannotJudge(
                f"{address} belongs to run {other}, which will remove it. Use other names."
            )
        if is_cluster(item):
            raise CannotJudge(
                f"{address} already exists, and a run never adopts one. Use another name."
            )
        if item["kind"] != "Namespace":
            tell(f"{address} already exists: using it as it is, and leaving it")
        return False

    def _apply_inside(self, key: str) -> None:
        """A control plane may need these, such as a cloud provider, to become available."""
        objects = self._templates.render_inside(key)
        if not objects:
            return
        self._await(key, _is_initialized)
        tell(f"Applying {count(len(objects), 'object')} to {key}")
        deadline = clock.now() + self._changes.timeout
        for item in sorted(objects, key=lambda item: item["kind"] not in _APPLIED_FIRST):
            try:
                attempt = partial(_apply, self._changes.workload(key), item)
                polling.until_solved(attempt, deadline - clock.now())
            except CannotJudge as error:
                title = f"{item['kind']} {item['metadata']['name']}"
                raise CannotJudge(f"Cannot apply {title} to {key}: {error}") from None

    def _await(self, key: str, check: Check) -> None:
        def problem() -> str:
            outcome = waiting.evaluate(self._changes.guard.view(key), check)
            return "" if outcome.status is Status.PASSED else outcome.note

        try:
            polling.until_solved(problem, self._changes.timeout)
        except CannotJudge as error:
            raise CannotJudge(f"Provisioning did not finish in time. {error}") from None


def _is_initialized(cluster: Cluster) -> list[Finding]:
    return [] if cluster.capi.initialized else preconditions.control_plane_is_up(cluster)


def _apply(client: Client, item: Json) -> str:
    """Returns a problem that may pass: a new API server comes and goes, and learns kinds slowly."""
    try:
        address = locate(client, item)
        form = "application/apply-patch+yaml"
        client.write("PATCH", address, item, form, fieldManager="fleet-acceptance", force="true")
    except ApiError as error:
        if not (error.passing or error.status == 404):
            raise
        return str(error)
    return ""
