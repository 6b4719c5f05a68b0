"""The only way in which a run writes: guarded, and noted in the journal first."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import cleanup, undo
from fleet_acceptance.change.guard import Guard
from fleet_acceptance.change.journal import Content, Journal
from fleet_acceptance.change.permission import Permission
from fleet_acceptance.change.undo import Undo
from fleet_acceptance.kube.client import Address, Client, WriteRefused
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model.cluster import Expectations
from fleet_acceptance.report.progress import say


def address_of(item: Resource) -> Address:
    return Address(item.raw["apiVersion"], item.plural, item.namespace, item.name, item.uid)


class Changes:
    def __init__(
        self, source: LiveSource, expectations: Expectations, permission: Permission, timeout: float
    ) -> None:
        self.source = source
        self.expectations = expectations
        self.run = permission.run
        self.timeout = timeout
        self._content = Content()
        self.guard = Guard(source, expectations, permission, lambda: self._content.created)
        self.client = source.client.guarded(self.guard)
        self._journal = Journal(self.client, self.run, self._content)

    @property
    def leaves_something(self) -> bool:
        return self._journal.address is not None

    @property
    def has_something_to_put_back(self) -> bool:
        return bool(self._content.undo or self._content.probes)

    def create(self, objects: list[tuple[Address, Json]]) -> None:
        self._content.created += [address for address, _ in objects]
        self._journal.save()
        for address, item in objects:
            try:
                self.client.create(address, item)
            except CannotJudge as error:
                raise CannotJudge(f"Cannot create {address}: {error}") from None

    def set(self, item: Resource, values: Mapping[undo.Path, Any]) -> None:
        """Until the scenario ends."""
        address = address_of(item)
        self.guard("patch", address, None)
        current = self.client.find(address)
        if current is None:
            raise CannotJudge(f"{address} is gone")
        for path, value in values.items():
            earlier = [e for e in self._content.undo if (e.address, e.path) == (address, path)]
            original = earlier[0].value if earlier else undo.value_at(current, path)
            self._content.undo.append(Undo(address, path, original, value))
        self._journal.save()
        undo.write(self.client, address, (Undo(address, *each) for each in values.items()))

    def delete(self, item: Resource, afterwards: Iterable[Undo] = ()) -> None:
        self.guard("delete", address_of(item), None)
        self._content.undo += afterwards
        self._journal.save()
        self.client.delete(address_of(item))

    def note_probe(self, key: str, namespace: str) -> None:
        """That namespace of the workload cluster is removed when the scenario ends."""
        self._content.probes[namespace] = key
        self._journal.save()

    def workload(self, key: str) -> Client:
        return self.source.workload_client(key).guarded(partial(self.guard.for_workload, key))

    def for_a_step(self, key: str | None, on_write: Callable[[], None]) -> Client:
        """The management cluster's client, or that of the workload cluster `key`."""
        client = self.workload(key) if key else self.client

        def guard(verb: str, address: Address, body: Any) -> None:
            client.guard(verb, address, body)
            if verb == "create" and not key:
                if not address.name:
                    raise WriteRefused(f"Refused to create {address}: the journal needs its name.")
                self._content.created.append(address)
                self._journal.save()
            on_write()

        return client.guarded(guard)

    def put_back(self) -> None:
        if self.has_something_to_put_back and (problems := self._put_back()):
            raise CannotJudge("\n".join(problems))

    def close(self, *, keep: bool) -> list[str]:
        """The problems that remain."""
        content = self._content
        if not self.leaves_something:
            return []
        keep = keep and bool(content.created)
        if not keep:  # A cluster that is about to go need not be waited for.
            doomed = {
                e.after for e in content.undo if replace(e.address, uid="") in content.created
            }
            content.undo = [e for e in content.undo if e.after is None or e.after not in doomed]
            going = {f"{e.namespace}/{e.name}" for e in content.created if cleanup.is_cluster(e)}
            content.probes = {n: key for n, key in content.probes.items() if key not in going}
        problems = self._put_back()
        if keep:
            say("Keeping what the run created. Remove it with: fleet-acceptance sweep --yes")
        elif content.created:
            say("Removing what the run created")
            problems += cleanup.remove(self.client, self.run, content, self.timeout)
        try:
            self._journal.close(finished=not (problems or keep))
        except CannotJudge as error:
            problems.append(f"Clean-up failed: {self._journal.address} is left: {error}")
        return problems

    def _put_back(self) -> list[str]:
        content, timeout = self._content, self.timeout
        noted = len(content.undo) + len(content.probes)
        problems = cleanup.put_back(self.client, self.source.workload_client, content, timeout)
        problems += cleanup.remove_probes(self.client, self.workload, self.run, content, timeout)
        try:
            if len(content.undo) + len(content.probes) != noted:
                self._journal.save()
        except CannotJudge as error:
            problems.append(f"Could not update {self._journal.address}: {error}")
        return problems
