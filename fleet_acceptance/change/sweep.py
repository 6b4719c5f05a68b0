"""Removes what a dead run left, as far as a run could have made it."""

from dataclasses import replace
from functools import partial
from typing import Any

from fleet_acceptance.change import cleanup, disruptions, journal, workers
from fleet_acceptance.change.permission import carries_run, is_invented
from fleet_acceptance.change.undo import Undo
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube.client import Address, Client, WriteRefused
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.model.shapes import BIND_VARIABLES

_CHANGES_THAT_RUNS_MAKE = {
    CapiCluster: {disruptions.PROBE, disruptions.REMOVED_MARK},
    FleetCluster: {disruptions.REDEPLOY},
    AddonConfig: {(*disruptions.AGENT_VARIABLES, name) for name in BIND_VARIABLES},
}


class DeadRun:
    def __init__(self, source: LiveSource, lease: Json) -> None:
        metadata = lease["metadata"]
        self.name: str = metadata["labels"][RUN_LABEL]
        self._source = source
        self._content = journal.content_of(lease)
        self._lease = replace(journal.LEASES, name=metadata["name"], uid=metadata["uid"])

    def leftovers(self) -> list[str]:
        removable = cleanup.removable(self._content, self.name)
        objects = [*cleanup.remaining(self._source.client, self.name, removable), self._lease]
        changed = dict.fromkeys(each.address for each in self._content.undo)
        return [
            *map(str, objects),
            *(f"a changed setting on {each}" for each in changed),
            *(f"namespaces {name} on {key}" for name, key in self._content.probes.items()),
        ]

    def remove(self, timeout: float) -> list[str]:
        """The problems that remain."""
        content, source = self._content, self._source
        client = source.client.guarded(partial(self._guard, source.client))
        problems = cleanup.put_back(client, source.workload_client, content, timeout)
        problems += cleanup.remove(client, self.name, content, timeout)
        problems += cleanup.remove_probes(client, self._workload, self.name, content, timeout)
        if not problems:
            client.delete(self._lease)
        return problems

    def _workload(self, key: str) -> Client:
        client = self._source.workload_client(key)
        return client.guarded(partial(self._guard, client))

    def _guard(self, client: Client, verb: str, address: Address, body: Any) -> None:
        """Anyone who can write a Lease could have written the journal, so it is not just obeyed."""
        if verb == "delete":
            current = client.find(address)
            chosen = address.plural == "namespaces" and not is_invented(address.name, self.name)
            allowed = not chosen and (current is None or carries_run(current, self.name))
        else:
            allowed = all(_is_known(e) for e in self._content.undo if e.address == address)
        if not allowed:
            raise WriteRefused(f"Refused to {verb} {address}: no run makes that change.")


def _is_known(undo: Undo) -> bool:
    return workers.takes_one_away(undo) or any(
        undo.address.api_version in kind.api_versions()
        and undo.address.plural == kind.plural
        and undo.path in paths
        and (kind is not CapiCluster or undo.value is None)
        for kind, paths in _CHANGES_THAT_RUNS_MAKE.items()
    )
