"""Decides, below the steps, which writes a run may make."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from fleet_acceptance.change.permission import Permission, carries_run, is_invented
from fleet_acceptance.change.templates import is_cluster
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube.client import RESHAPE, Address, WriteRefused
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.mirror import Reading, Unseen
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import capi, footprint, selectors, targeting
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, Expectations
from fleet_acceptance.model.core import AGENT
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

# Of Kubernetes' own kinds, only these run nothing and grant nothing.
_INERT_KINDS = {"Namespace", "Secret", "ConfigMap", "ServiceAccount", "Lease"}
# Of Cluster API's groups, these install or extend controllers.
_OPERATING_GROUPS = tuple(f"{each}.{capi.GROUP}" for each in ("operator", "runtime", "clusterctl"))
_DELIVERIES = {kind.kind: kind for kind in (Bundle, HelmOp, HelmApp, GitRepo)}
_SHARED = {kind.kind: kind for kind in (ClusterGroup, NamespaceMapping)}


@dataclass(frozen=True)
class Guard:
    source: LiveSource
    expectations: Expectations
    permission: Permission
    # What the journal lists as made by this run. A label alone could be put on anything.
    created: Callable[[], list[Address]] = list
    # From a class's namespace to a cluster's: what CAAPF will map once the run has provisioned.
    coming_mappings: frozenset[tuple[str, str]] = frozenset()

    def __call__(self, verb: str, address: Address, body: Any) -> None:
        try:
            objection = self._objection_to_any_write()
            if verb == "create":
                objection = objection or self._objection_to_creating(address, body)
            elif verb == RESHAPE:
                objection = objection or self._objection_to_its_reach(body)
            else:
                objection = objection or self._objection(verb, address)
        except Unseen as unseen:
            objection = f"it may affect other clusters. {unseen}"
        if objection:
            raise WriteRefused(f"Refused to {verb} {address}: {objection}.")

    def for_workload(self, key: str, verb: str, address: Address, body: Any) -> None:
        cluster = self._view().management.get(CapiCluster, key)
        objection = self._objection_to_any_write()
        if not (objection or (cluster and self._is_disposable(cluster))):
            objection = "the cluster is not disposable"
        elif not objection and self.hosts_management(key):
            # There, a write must be as harmless as one to the management cluster.
            is_restart = verb == "patch" and address.name == AGENT
            return None if is_restart else self(verb, address, body)
        if objection := objection or (verb == "delete" and self._never_deleted(address)) or "":
            raise WriteRefused(f"Refused to {verb} {address} on {key}: {objection}.")
        return None

    def bystanders(self, *shared: Resource) -> list[str]:
        view = self._view()
        return self._not_disposable(user for item in shared for user in footprint.users(view, item))

    def _view(self, key: str = MANAGEMENT) -> Cluster:
        return Cluster(self.source, self.expectations, key, Reading(self.source.now()))

    def hosts_management(self, key: str) -> bool:
        system = self.source.workload_client(key).find(
            Address("v1", "namespaces", "", "kube-system")
        )
        return bool(system and system["metadata"]["uid"] == self._view().installation.uid)

    def _objection_to_any_write(self) -> str:
        if self.permission.is_read_only:
            return "this run is read-only"
        if self.source.client.server != self.permission.server:
            return f"permission was given for {self.permission.server}"
        return ""

    def _objection_to_creating(self, address: Address, item: Json) -> str:
        if not carries_run(item, self.permission.run):
            return f"it lacks this run's label, {RUN_LABEL}={self.permission.run}"
        if _acts_where_it_is(address, item["kind"]):
            return (
                "it would take effect on the management cluster itself. To reach a workload "
                "cluster, pass it to --apply, or put it in a Bundle"
            )
        if item["kind"] == AddonConfig.kind and not self.permission.everything:
            return "it would change how every cluster is imported, which needs --disposable all"
        return self._objection_to_its_reach(item)

    def _objection_to_its_reach(self, item: Json) -> str:
        if bystanders := self._not_disposable(self._reached_by(item)):
            return f"it would also affect {', '.join(bystanders[:5])}, which is not disposable"
        return ""

    def _never_deleted(self, address: Address) -> str:
        if address.plural == "namespaces" and not is_invented(address.name, self.permission.run):
            return "a run deletes no namespace whose name it did not invent"
        if address.plural == "customresourcedefinitions":
            return "all objects of that kind would go with it"
        is_capi = address.api_version.partition("/")[0].endswith(capi.GROUP)
        if is_capi and replace(address, uid="") not in self.created():
            return "a run deletes nothing of Cluster API's that it did not create"
        return ""

    def _objection(self, verb: str, address: Address) -> str:
        if not address.uid:
            return "it is not pinned to a uid"
        if verb == "delete" and (objection := self._never_deleted(address)):
            return objection
        if address.plural == AddonConfig.plural and verb == "patch":
            return "" if self.permission.everything else "that needs --disposable all"
        # First, so that cleaning up needs nothing else to be readable.
        current = self.source.client.find(address)
        is_own = current is None or carries_run(current, self.permission.run)
        if is_own and address.plural not in {kind.plural for kind in _SHARED.values()}:
            return ""
        for cluster in self._disposable_clusters():
            if verb == "patch" and current and _is_a_worker_of(cluster.capi, address, current):
                return ""
            if shared := [each for each in footprint.shared(cluster) if each.uid == address.uid]:
                others = ", ".join(self.bystanders(*shared)[:5])
                return others and f"{others} would be affected, and is not disposable"
            if address.uid in {each.uid for each in (cluster.capi, *footprint.own(cluster))}:
                return ""
        return "" if is_own else "this run did not create it, and --disposable does not cover it"

    def _disposable_clusters(self) -> list[Cluster]:
        clusters = self._view().management.all(CapiCluster)
        return [self._view(c.key) for c in clusters if self._is_disposable(c) and not c.deleting]

    def _is_disposable(self, cluster: CapiCluster) -> bool:
        named = cluster.uid in self.permission.disposable
        return named or carries_run(cluster.raw, self.permission.run)

    def _not_disposable(self, clusters: Iterable[CapiCluster | FleetCluster]) -> list[str]:
        registered = {r.uid for each in self._disposable_clusters() for r in each.registrations}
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
        whole, group = self._view(), item["apiVersion"].partition("/")[0]
        view = whole.management
        if group == FleetCluster.group and item["kind"] in _DELIVERIES:
            return self._recipients(whole, [_DELIVERIES[item["kind"]](item)])
        if group == FleetCluster.group and item["kind"] in _SHARED:
            return footprint.users(whole, _SHARED[item["kind"]](item))
        if group == "addons.cluster.x-k8s.io":  # ClusterResourceSet and HelmChartProxy
            selector = (item.get("spec") or {}).get("clusterSelector")
            neighbours = view.within(CapiCluster, item["metadata"].get("namespace", ""))
            return [each for each in neighbours if selectors.matches(selector, each.labels)]
        key = CapiCluster(item).mapping_key if is_cluster(item) else None
        if not key or whole.mode is not Mode.CAAPF:
            return []
        # Its mapping opens the class's bundles to its neighbours, and goes when it is removed.
        if view.get(NamespaceMapping, key):
            return [each for each in view.all(CapiCluster) if each.mapping_key == key]
        existing: list[Delivery] = [
            each for kind in (Bundle, HelmOp) for each in view.within(kind, key.split("/")[0])
        ]
        return self._recipients(whole, existing, only_in=item["metadata"]["namespace"])

    def _recipients(
        self, whole: Cluster, deliveries: list[Delivery], only_in: str = ""
    ) -> list[CapiCluster | FleetCluster]:
        reached: list[CapiCluster | FleetCluster] = []
        for cluster in whole.management.all(FleetCluster):
            recipient = targeting.as_registered(whole.installation, cluster)
            coming = [source for source, home in self.coming_mappings if home == cluster.namespace]
            # A repository's own files may give its bundles any label.
            repositories = {each.namespace for each in deliveries if isinstance(each, GitRepo)}
            mapped = repositories & {source for source, _ in recipient.sources}
            recipient.sources.extend((source, {}) for source in (*coming, *mapped))
            if only_in in ("", cluster.namespace) and any(map(recipient.receives, deliveries)):
                reached.append(cluster)
        return reached


def _is_a_worker_of(cluster: CapiCluster, address: Address, item: Json) -> bool:
    return (
        address.api_version in capi.Machine.api_versions()
        and address.plural in (capi.Machine.plural, capi.MachineDeployment.plural)
        and f"{address.namespace}/{Resource(item).spec.get('clusterName')}" == cluster.key
    )


def _acts_where_it_is(address: Address, kind: str) -> bool:
    """Providers' namespaced kinds describe a cluster. Most else is a workload, or cluster-wide."""
    group = address.api_version.rpartition("/")[0]
    if group.endswith((capi.GROUP, "cattle.io")):
        describes = group.endswith(capi.GROUP) and group not in _OPERATING_GROUPS
        return not (describes or group == FleetCluster.group)
    if "." not in group or group.endswith(".k8s.io"):
        return kind not in _INERT_KINDS or address.namespace == "kube-system"
    return not address.namespace
