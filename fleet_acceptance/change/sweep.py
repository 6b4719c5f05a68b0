"""Removes what a dead run left, as far as a run could have made it."""

from dataclasses import replace
from functools import partial
from typing import Any

from fleet_acceptance.change import identity, journal, machines, undo
from fleet_acceptance.change.cleanup import CleanUp
from fleet_acceptance.change.permission import carries_run
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube.client import Address, Client, WriteRefused
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.resource import Json


class DeadRun:
    def __init__(self, source: LiveSource, lease: Json, timeout: float) -> None:
        metadata = lease["metadata"]
        self.name: str = metadata["labels"][RUN_LABEL]
        self._source = source
        self._content = journal.content_of(lease)
        self._lease = replace(journal.LEASES, name=metadata["name"], uid=metadata["uid"])
        self._client = source.client.guarded(partial(self._guard, source.client))
        self._clean_up = CleanUp(self._client, self._workload, self.name, self._content, timeout)

    def leftovers(self) -> list[str]:
        objects = [*self._clean_up.present(self._content.created[::-1]), self._lease]
        changed = (f"{'.'.join(change.path)} of {change.address}" for change in self._content.undo)
        return [
            *map(str, objects),
            *(f"a changed setting, {setting}" for setting in dict.fromkeys(changed)),
            *(f"namespaces {name} on {key}" for name, key in self._content.probes.items()),
        ]

    def remove(self, later: list[Json]) -> list[str]:
        """Returns the problems that remain. `later` has the Leases of the runs since this one."""
        for lease in later if self._content.undo else ():
            current = self._client.find(replace(journal.LEASES, name=lease["metadata"]["name"]))
            if current and self._content.settings & journal.content_of(current).settings:
                other = current["metadata"]["labels"][RUN_LABEL]
                return [
                    f"Run {other} has changed the same setting since, and must be undone first."
                ]
        problems = self._clean_up.everything()
        if problems:  # What has been put back must not be put back a second time.
            self._client.patch(self._lease, {"metadata": journal.listing(self._content)})
        else:
            self._client.delete(self._lease)
        return problems

    def _workload(self, capi: Address) -> Client:
        identity.confirm(self._source, capi)
        client = self._source.workload_client(identity.key_at(capi))
        return client.guarded(partial(self._guard, client))

    def _guard(self, client: Client, verb: str, address: Address, body: Any) -> None:
        """Anyone who can write a Lease could have written the journal, so it is not just obeyed."""
        current = client.find(address)
        changes = [change for change in self._content.undo if change.address == address]
        if verb == "delete":
            allowed = current is None or carries_run(current, self.name)
        elif changes:
            is_signed = undo.value_at(current, undo.CHANGED_BY) == self.name
            due = [change for change in changes if change.is_due(current)]
            allowed = is_signed or all(change.is_routine for change in due)
        else:
            allowed = body == machines.MARK or address == self._lease
        if not allowed:
            raise WriteRefused(f"Refused to {verb} {address}: no run makes that change")
