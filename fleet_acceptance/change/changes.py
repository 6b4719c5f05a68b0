"""The only way in which a run writes: guarded, and noted in the journal first."""

from functools import partial

from fleet_acceptance.change import cleanup
from fleet_acceptance.change.guard import Guard
from fleet_acceptance.change.journal import Journal
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.judge.scope import Scope
from fleet_acceptance.kube.client import Address
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model.cluster import Expectations
from fleet_acceptance.progress import say


def address_of(item: Resource) -> Address:
    return Address(item.raw["apiVersion"], item.plural, item.namespace, item.name, item.uid)


class Changes:
    def __init__(
        self, source: LiveSource, run: str, expectations: Expectations, scope: Scope, timeout: float
    ) -> None:
        self.timeout = timeout
        self.source = source
        self.run = run
        self.expectations = expectations
        self.client = source.client
        self.guard = Guard(source, run, expectations, scope)
        self._journal = Journal(self.client, run)

    def create(self, objects: list[tuple[Address, Json]]) -> None:
        self._allow_writes()
        self._journal.content.created += [address for address, _ in objects]
        self._journal.save()
        for address, item in objects:
            try:
                self.client.create(address, item)
            except CannotJudge as error:
                raise CannotJudge(f"Cannot create {address}: {error}") from None

    def patch(
        self, item: Resource, change: Json | list[Json], undo: Json | list[Json] | None
    ) -> None:
        self._allow_writes()
        address = address_of(item)
        self.guard("patch", address, change)
        if undo:
            self._journal.content.undo.append((address, undo))
            self._journal.save()
        self.client.patch(address, change)

    def patch_workload(self, key: str, item: Resource, change: Json) -> None:
        client = self.source.workload_client(key)
        client.guard = partial(self.guard.for_workload, key)
        client.patch(address_of(item), change)

    def delete(self, item: Resource, undo: tuple[Resource, Json] | None = None) -> None:
        self._allow_writes()
        self.guard("delete", address_of(item), None)
        if undo:
            self._journal.content.awaited.append(address_of(item))
            self._journal.content.undo.append((address_of(undo[0]), undo[1]))
            self._journal.save()
        self.client.delete(address_of(item))

    def put_back(self) -> None:
        if not self._journal.content.undo:
            return
        problems = cleanup.put_back(self.client, self._journal.content, self.timeout)
        self._journal.save()
        if problems:
            raise CannotJudge("\n".join(problems))

    def close(self, *, keep: bool) -> list[str]:
        """The problems that remain."""
        content = self._journal.content
        if self._journal.address is None:
            return []
        problems = cleanup.put_back(self.client, content, self.timeout)
        keep = keep and bool(content.created)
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

    def _allow_writes(self) -> None:
        self.client.guard = self.guard
