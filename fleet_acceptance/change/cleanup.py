"""Puts settings back and removes what a run created. Runs and `sweep` share it."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import machines, polling, undo
from fleet_acceptance.change.identity import key_at
from fleet_acceptance.change.journal import Content
from fleet_acceptance.change.permission import carries_run, is_invented
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.report.progress import say

# A namespace alone takes several seconds to go, however short the run's timeout.
MIN_TIMEOUT = 20.0
# Rancher's clean-up job sleeps for a minute, and then has namespaces to delete.
MIN_CLEAN_UP_JOB_TIMEOUT = 180.0
_ADVICE = "Try again with: fleet-acceptance sweep --yes"


@dataclass(frozen=True)
class CleanUp:
    """Its methods return the problems that they met, and take what is done out of `content`."""

    client: Client
    # Returns the client of a workload cluster, once it is sure to reach that cluster.
    workload: Callable[[Address], Client]
    run: str
    content: Content
    timeout: float

    def everything(self) -> list[str]:
        """Removes what was created first, because nothing in it then needs to be put back."""
        if not self.content.created:
            return self.put_back()
        own = self.present(self.content.created)
        self.content.undo = [change for change in self.content.undo if change.address not in own]
        say("Removing what the run created")
        lasting = [key for key in self.content.probes.values() if self._capi(key) not in own]
        self.content.probes = {
            name: key for name, key in self.content.probes.items() if key in lasting
        }
        return self.put_back() + self.remove(self.content.created)

    def put_back(self) -> list[str]:
        problems = []
        # Newest first, and Fleet redeploys its agent only once Rancher has cleaned up.
        changes = self.content.undo[::-1]
        try:
            for change in changes:
                if change.after:
                    self._await_removal_from_rancher(change.after, change.address)
        except CannotJudge as error:
            problems.append(f"Could not put the settings back, because {error}. {_ADVICE}")
            changes = []
        addresses = dict.fromkeys(change.address for change in changes)
        # A Fleet cluster's signature may be CAAPF's copy, which goes with that of the CAPI cluster.
        for address in sorted(addresses, key=lambda address: not _is_fleets(address)):
            own = [change for change in changes if change.address == address]
            try:
                for change in own:
                    if change.removes_a_worker:
                        machines.mark_the_added_one(self.client, change)
                undo.write(self.client, address, own)
                self.content.undo = [change for change in self.content.undo if change not in own]
            except CannotJudge as error:
                problems.append(f"Could not put back {address}: {error}. {_ADVICE}")
        return problems + self._remove_probes()

    def remove(self, created: list[Address]) -> list[str]:
        """Removes clusters first, while the identities and templates that they need exist."""
        left = created[::-1]
        try:
            left = self.present(left)
            clusters = [address for address in left if is_cluster(address)]
            namespaces = [address for address in left if address.plural == "namespaces"]
            rest = [address for address in left if address not in (*clusters, *namespaces)]
            self._delete(self.client, clusters)
            self._require_unused([*rest, *namespaces])
            self._delete(self.client, rest)
            self._delete(self.client, namespaces)
        except CannotJudge as error:
            with contextlib.suppress(CannotJudge):
                left = self.present(left)
            lines = [f"Clean-up failed: {error}. Left behind:", *map(str, left)]
            return ["\n  ".join(lines) + f"\n{_ADVICE}"]
        self.content.created = [made for made in self.content.created if made not in created]
        return []

    def present(self, created: list[Address], client: Client | None = None) -> list[Address]:
        """Returns, with their uids, those that exist and are the run's to remove."""
        found = []
        for address in created:
            if address.plural != "namespaces" or is_invented(address.name, self.run):
                item = (client or self.client).find(address)
                if item and carries_run(item, self.run):
                    found.append(replace(address, uid=item["metadata"]["uid"]))
        return found

    def _capi(self, key: str) -> Address | None:
        for version in CapiCluster.api_versions():
            address = Address(version, CapiCluster.plural, *key.split("/", 1))
            if item := self.client.find(address):
                return replace(address, uid=item["metadata"]["uid"])
        return None

    def _remove_probes(self) -> list[str]:
        """Starts every deletion before it waits for any, because each takes seconds."""
        problems = {}
        for waits in (False, True):
            for name, key in self.content.probes.items():
                try:
                    if name not in problems and (capi := self._capi(key)):
                        client = self.workload(capi)
                        namespace = self.present([Address("v1", "namespaces", name=name)], client)
                        self._delete(client, namespace, waits=waits)
                except CannotJudge as error:
                    problems[name] = f"Could not remove the probe {name} from {key}: {error}"
        self.content.probes = {name: self.content.probes[name] for name in problems}
        return [f"{problem}. {_ADVICE}" for problem in problems.values()]

    def _delete(self, client: Client, addresses: list[Address], *, waits: bool = True) -> None:
        for address in addresses:
            client.delete(address)
        if waits:
            problem = partial(_still_there, client, addresses)
            polling.until_solved(problem, max(self.timeout, MIN_TIMEOUT))

    def _require_unused(self, own: list[Address]) -> None:
        """Raises if somebody else has put a cluster in these namespaces or on these classes."""
        shared = {key_at(item) for item in own if item.plural in ("namespaces", "clusterclasses")}
        for version in CapiCluster.api_versions() if shared else ():
            for item in machines.listed(self.client, Address(version, CapiCluster.plural)):
                cluster = CapiCluster(item.raw)
                if shared & {cluster.namespace, cluster.class_key}:
                    raise CannotJudge(f"{cluster} did not come from this run, but needs them")

    def _await_removal_from_rancher(self, record: Address, capi: Address) -> None:
        """Waits for Rancher's clean-up job, which would delete the agents of an early import."""
        if (item := self.client.find(record)) and Resource(item).deleting:
            problem = partial(_still_there, self.client, [record])
            polling.until_solved(problem, max(self.timeout, MIN_TIMEOUT))
        if self.client.find(capi):
            problem = partial(_still_cleaning, self.workload(capi), capi)
            polling.until_solved(problem, max(self.timeout, MIN_CLEAN_UP_JOB_TIMEOUT))


def is_cluster(address: Address) -> bool:
    return (
        address.plural == CapiCluster.plural and address.api_version in CapiCluster.api_versions()
    )


def _is_fleets(address: Address) -> bool:
    return address.api_version in FleetCluster.api_versions()


def _still_there(client: Client, addresses: list[Address]) -> str:
    for address in addresses:
        if (item := client.find(address)) and item["metadata"]["uid"] == address.uid:
            holders = ", ".join(Resource(item).finalizers) or "its content"
            return f"{address} is still held by {holders}"
    return ""


def _still_cleaning(workload: Client, capi: Address) -> str:
    busy = f"Rancher has not finished cleaning up {key_at(capi)}"
    for job in machines.listed(workload, Address("batch/v1", "jobs", "default")):
        has_ended = job.is_true("Complete") or job.is_true("Failed")
        if job.name.startswith("cattle-cleanup") and not has_ended:
            return f"{busy}: its job {job} has not ended"
    for name in ("cattle-system", "cattle-fleet-system"):
        found = workload.find(Address("v1", "namespaces", name=name))
        if found and Resource(found).deleting:
            return f"{busy}: namespace {name} is being deleted"
    return ""
