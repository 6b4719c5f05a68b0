"""Decides, below the steps, which writes a run may make."""

from collections.abc import Iterable
from typing import Any

from fleet_acceptance.change.templates import is_cluster
from fleet_acceptance.judge.scope import RUN_LABEL, Scope
from fleet_acceptance.kube.client import Address, WriteRefused
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.mirror import Reading, Unseen
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import footprint, selectors, targeting
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, Expectations
from fleet_acceptance.model.fleet import (
    Bundle,
    ClusterGroup,
    Delivery,
    FleetCluster,
    GitRepo,
    HelmApp,
    HelmOp,
    NamespaceMapping,
)
from fleet_acceptance.model.installation import Mode

_DELIVERIES = {kind.kind: kind for kind in (Bundle, HelmOp, HelmApp, GitRepo)}
_SHARED = {kind.kind: kind for kind in (ClusterGroup, NamespaceMapping)}


def carries_run(item: Json | None, run: str) -> bool:
    return bool(item and (item["metadata"].get("labels") or {}).get(RUN_LABEL) == run)


class Guard:
    def __init__(
        self, source: LiveSource, run: str, expectations: Expectations, scope: Scope
    ) -> None:
        self.scope = scope
        # From a class's namespace to a cluster's: what CAAPF will map once the run has provisioned.
        self.coming_mappings: set[tuple[str, str]] = set()
        self._source = source
        self._run = run
        self._expectations = expectations

    def __call__(self, verb: str, address: Address, body: Any) -> None:
        try:
            objection = (
                self._objection_to_creating(body)
                if verb == "create"
                else self._objection(verb, address)
            )
        except Unseen as unseen:
            objection = f"it may affect other clusters. {unseen}"
        if objection:
            raise WriteRefused(f"Refused to {verb} {address}: {objection}.")

    def for_workload(self, key: str, verb: str, address: Address, body: Any) -> None:
        capi = self._case().management.get(CapiCluster, key)
        if verb != "patch" or not (capi and self._is_disposable(capi)):
            raise WriteRefused(f"Refused to {verb} {address} on {key}.")

    def _objection_to_creating(self, item: Json) -> str:
        if not carries_run(item, self._run):
            return "it lacks this run's label"
        if item["kind"] == AddonConfig.kind and not self.scope.everything_disposable:
            return "it would change how every cluster is imported, which needs --disposable all"
        if bystanders := self._not_disposable(self._reached_by(item)):
            return f"it would also affect {', '.join(bystanders[:5])}, which is not disposable"
        return ""

    def bystanders(self, *shared: Resource) -> list[str]:
        cluster = self._case()
        return self._not_disposable(
            user for item in shared for user in footprint.users(cluster, item)
        )

    def _case(self, key: str = MANAGEMENT) -> Cluster:
        return Cluster(self._source, self._expectations, key, Reading(self._source.now()))

    def _objection(self, verb: str, address: Address) -> str:
        if not address.uid:
            return "it is not pinned to a uid"
        if address.plural == AddonConfig.plural and verb == "patch":
            return "" if self.scope.everything_disposable else "that needs --disposable all"
        # First, so that cleaning up needs nothing else to be readable.
        current = self._source.client.find(address)
        is_own = current is None or carries_run(current, self._run)
        if is_own and address.plural not in {kind.plural for kind in _SHARED.values()}:
            return ""
        for cluster in self._disposable_cases():
            if shared := [each for each in footprint.shared(cluster) if each.uid == address.uid]:
                return self._shared_with(shared)
            if address.uid == cluster.capi.uid:
                # CAAPF removes the shared mapping when one of its users is deleted.
                lost = footprint.shared_with_siblings(cluster) if verb == "delete" else []
                return self._shared_with(lost)
            if address.uid in {each.uid for each in footprint.own(cluster)}:
                return ""
        return "" if is_own else "this run did not create it, and --disposable does not cover it"

    def _shared_with(self, shared: list[Resource]) -> str:
        others = self.bystanders(*shared)
        return f"{', '.join(others[:5])} would be affected, and is not disposable" if others else ""

    def _disposable_cases(self) -> list[Cluster]:
        clusters = self._case().management.all(CapiCluster)
        return [self._case(c.key) for c in clusters if self._is_disposable(c) and not c.deleting]

    def _is_disposable(self, capi: CapiCluster) -> bool:
        named = self.scope.disposable.get(capi.key) == capi.uid
        return named or carries_run(capi.raw, self._run)

    def _not_disposable(self, clusters: Iterable[CapiCluster | FleetCluster]) -> list[str]:
        registered = {r.uid for cluster in self._disposable_cases() for r in cluster.registrations}
        return sorted(
            {
                each.key
                for each in clusters
                if not (
                    self._is_disposable(each)
                    if isinstance(each, CapiCluster)
                    else each.uid in registered
                )
            }
        )

    def _reached_by(self, item: Json) -> list[CapiCluster | FleetCluster]:
        cluster, group = self._case(), item["apiVersion"].partition("/")[0]
        if group == FleetCluster.group and item["kind"] in _DELIVERIES:
            return self._recipients(cluster, [_DELIVERIES[item["kind"]](item)])
        if group == FleetCluster.group and item["kind"] in _SHARED:
            return footprint.users(cluster, _SHARED[item["kind"]](item))
        if group == "addons.cluster.x-k8s.io":  # ClusterResourceSet and HelmChartProxy
            selector = (item.get("spec") or {}).get("clusterSelector")
            neighbours = cluster.management.within(
                CapiCluster, item["metadata"].get("namespace", "")
            )
            return [each for each in neighbours if selectors.matches(selector, each.labels)]
        if (
            is_cluster(item)
            and (key := CapiCluster(item).mapping_key)
            and cluster.mode is Mode.CAAPF
        ):
            # Its mapping opens the class's bundles to its neighbours, and goes when it is removed.
            if cluster.management.get(NamespaceMapping, key):
                return [e for e in cluster.management.all(CapiCluster) if e.mapping_key == key]
            existing = (
                e
                for kind in (Bundle, HelmOp)
                for e in cluster.management.within(kind, key.split("/")[0])
            )
            return self._recipients(cluster, list(existing), only_in=item["metadata"]["namespace"])
        return []

    def _recipients(
        self, cluster: Cluster, deliveries: list[Delivery], only_in: str = ""
    ) -> list[CapiCluster | FleetCluster]:
        reached: list[CapiCluster | FleetCluster] = []
        for capi in cluster.management.all(FleetCluster):
            recipient = targeting.as_registered(cluster.installation, capi)
            recipient.sources.extend(
                (source, {}) for source, home in self.coming_mappings if home == capi.namespace
            )
            if only_in in ("", capi.namespace) and any(map(recipient.receives, deliveries)):
                reached.append(capi)
        return reached
