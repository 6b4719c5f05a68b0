"""Decides, below the steps, which writes a run may make."""

from dataclasses import dataclass, field, replace
from typing import Any

from fleet_acceptance.change import identity, reach
from fleet_acceptance.change.journal import Content
from fleet_acceptance.change.permission import Permission, carries_run, is_invented
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube.client import RESHAPE, Address, WriteRefused
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.mirror import Reading, Unseen
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import capi, footprint
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, Expectations
from fleet_acceptance.model.core import AGENT
from fleet_acceptance.model.fleet import ClusterGroup, NamespaceMapping


def address_of(item: Resource) -> Address:
    return Address(item.raw["apiVersion"], item.plural, item.namespace, item.name, item.uid)


@dataclass(frozen=True)
class Guard:
    """Raises WriteRefused for a write that is not allowed. An objection of "" allows it."""

    source: LiveSource
    expectations: Expectations
    permission: Permission
    journal: Content = field(default_factory=Content)
    coming_mappings: reach.Mappings = frozenset()
    # The uid of each workload cluster that the run is sure to have reached.
    _identified: dict[Address, str] = field(default_factory=dict)

    def __call__(self, verb: str, address: Address, body: Any) -> None:
        try:
            objection = self._objection_to_any_write()
            if verb == "create":
                objection = objection or self._objection_to_creating(address, body)
            elif verb == RESHAPE:
                objection = objection or self._objection_to_its_reach(body)
            else:
                objection = objection or self._objection_to_changing(verb, address)
        except Unseen as unseen:
            objection = f"it may affect other clusters. {unseen}"
        if objection:
            raise WriteRefused(f"Refused to {verb} {address}: {objection}.")

    def for_workload(self, key: str, verb: str, address: Address, body: Any) -> None:
        cluster = self.view().management.get(CapiCluster, key)
        objection = self._objection_to_any_write()
        if not objection and not (cluster and self._is_disposable(cluster)):
            objection = "the cluster is not disposable"
        if not objection and verb == "delete":
            objection = self._objection_to_deleting(address)
        if objection:
            raise WriteRefused(f"Refused to {verb} {address} on {key}: {objection}.")
        restarts_the_agent = verb == "patch" and address.name == AGENT
        if self.hosts_management(key) and not restarts_the_agent:
            self(verb, address, body)

    def identify(self, capi: Address) -> str:
        """Returns the uid of a workload cluster. Raises if the run may have reached another."""
        if capi not in self._identified:
            self._identified[capi] = identity.confirm(self.source, capi)
        return self._identified[capi]

    def hosts_management(self, key: str) -> bool:
        """Identifies the workload cluster, and returns whether it is the management cluster."""
        cluster = self.view().management.get(CapiCluster, key)
        if cluster is None:
            raise WriteRefused(f"Refused to write to {key}, which is gone.")
        return self.identify(address_of(cluster)) == self.view().installation.uid

    def is_created(self, address: Address) -> bool:
        """Returns whether the run made it. The label alone could have been copied to it."""
        if replace(address, uid="") not in self.journal.created:
            return False
        current = self.source.client.find(address)
        return current is None or carries_run(current, self.permission.run)

    def bystanders(self, shared: Resource) -> list[str]:
        """Returns the clusters that use this group or mapping, and are not disposable."""
        return self._not_disposable(footprint.users(self.view(), shared))

    def view(self, key: str = MANAGEMENT) -> Cluster:
        return Cluster(self.source, self.expectations, key, Reading(self.source.now()))

    def _objection_to_any_write(self) -> str:
        if self.permission.is_read_only:
            return "this run is read-only"
        if self.source.client.server != self.permission.server:
            return f"permission was given for {self.permission.server}"
        return ""

    def _objection_to_creating(self, address: Address, item: Json) -> str:
        if not carries_run(item, self.permission.run):
            return f"it lacks this run's label, {RUN_LABEL}={self.permission.run}"
        if reach.acts_where_it_is(address, item["kind"]):
            return (
                "it would take effect on the management cluster itself. To reach a workload "
                "cluster, pass it to --apply, or put it in a Bundle"
            )
        if item["kind"] == AddonConfig.kind and not self.permission.everything:
            return "it would change how every cluster is imported, which needs --disposable all"
        for other, existing in reach.taken_over(self.source.client, address, item):
            if not carries_run(existing, self.permission.run):
                return (
                    f"it refers to {other}, which already exists, and a run never adopts one. "
                    "Cluster API would delete the two together"
                )
        return self._objection_to_its_reach(item)

    def _objection_to_its_reach(self, item: Json) -> str:
        reached = reach.clusters_affected_by(self.view(), item, self.coming_mappings)
        if bystanders := self._not_disposable(reached):
            return f"it would also affect {', '.join(bystanders[:5])}, which is not disposable"
        return ""

    def _objection_to_deleting(self, address: Address) -> str:
        if address.plural == "namespaces" and not is_invented(address.name, self.permission.run):
            return "a run deletes no namespace whose name it did not invent"
        if address.plural == "customresourcedefinitions":
            return "all objects of that kind would go with it"
        is_capi = address.api_version.partition("/")[0].endswith(capi.GROUP)
        if is_capi and replace(address, uid="") not in self.journal.created:
            return "a run deletes nothing of Cluster API's that it did not create"
        return ""

    def _objection_to_changing(self, verb: str, address: Address) -> str:
        if not address.uid:
            return "it is not pinned to a uid"
        if verb == "delete" and (objection := self._objection_to_deleting(address)):
            return objection
        if address.plural == AddonConfig.plural and verb == "patch":
            return "" if self.permission.everything else "that needs --disposable all"
        # This comes first, so that cleaning up needs nothing else to be readable.
        current = self.source.client.find(address)
        is_own = current is None or carries_run(current, self.permission.run)
        if is_own and address.plural not in (ClusterGroup.plural, NamespaceMapping.plural):
            return ""
        for cluster in self._disposable_clusters():
            if verb == "patch" and current and _is_a_worker_of(cluster.capi, address, current):
                return ""
            for shared in footprint.shared(cluster):
                if shared.uid == address.uid:
                    others = ", ".join(self.bystanders(shared)[:5])
                    return f"{others} would be affected, and is not disposable" if others else ""
            if address.uid in {item.uid for item in (cluster.capi, *footprint.own(cluster))}:
                return ""
        return "" if is_own else "this run did not create it, and --disposable does not cover it"

    def _disposable_clusters(self) -> list[Cluster]:
        return [
            self.view(cluster.key)
            for cluster in self.view().management.all(CapiCluster)
            if self._is_disposable(cluster) and not cluster.deleting
        ]

    def _is_disposable(self, cluster: Resource) -> bool:
        named = cluster.uid in self.permission.disposable
        return named or carries_run(cluster.raw, self.permission.run)

    def _not_disposable(self, clusters: reach.Clusters) -> list[str]:
        registered = {
            fleets.uid for own in self._disposable_clusters() for fleets in own.registrations
        }
        others = set()
        for cluster in clusters:
            is_capi = isinstance(cluster, CapiCluster)
            if not (self._is_disposable(cluster) if is_capi else cluster.uid in registered):
                others.add(cluster.key)
        return sorted(others)


def _is_a_worker_of(cluster: CapiCluster, address: Address, item: Json) -> bool:
    return (
        address.api_version in CapiCluster.api_versions()
        and address.plural in ("machines", "machinedeployments")
        and f"{address.namespace}/{Resource(item).spec.get('clusterName')}" == cluster.key
    )
