"""The only way in which a run writes: guarded, and noted in the journal first."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import journal, undo
from fleet_acceptance.change.cleanup import CleanUp
from fleet_acceptance.change.guard import Guard, address_of
from fleet_acceptance.change.identity import key_at
from fleet_acceptance.change.journal import Content, Journal
from fleet_acceptance.change.permission import Permission
from fleet_acceptance.change.templates import labels_of, with_labels
from fleet_acceptance.change.undo import Undo
from fleet_acceptance.files import redaction
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model.cluster import Expectations
from fleet_acceptance.report.progress import say


def locate(client: Client, item: Json) -> Address:
    """Returns where the object belongs. Takes the namespace off a cluster-wide one."""
    version, metadata = item["apiVersion"], item["metadata"]
    resource = client.discover(version, kind=item["kind"])
    if resource is None:
        raise ApiError(404, f"The cluster does not serve {item['kind']} in {version}.")
    if not resource["namespaced"]:
        metadata.pop("namespace", None)
    namespace = (metadata.get("namespace") or "default") if resource["namespaced"] else ""
    return Address(version, resource["name"], namespace, metadata["name"])


class Changes:
    """What is provisioned lasts until the run ends. Every other change lasts until `put_back`."""

    def __init__(
        self, source: LiveSource, expectations: Expectations, permission: Permission, timeout: float
    ) -> None:
        self.source = source
        self.expectations = expectations
        self.run = permission.run
        self.timeout = timeout
        self._content = Content()
        self._temporary: list[Address] = []
        self._functions: list[Callable[[], object]] = []
        self.guard = Guard(source, expectations, permission, self._content)
        self.client = source.client.guarded(self.guard)
        self._journal = Journal(self.client, self.run, self._content)
        self._clean_up = CleanUp(self.client, self._confirmed, self.run, self._content, timeout)

    @property
    def leaves_something(self) -> bool:
        return self._journal.address is not None or bool(self._functions)

    @property
    def has_something_to_put_back(self) -> bool:
        content = self._content
        return bool(content.undo or content.probes or self._temporary or self._functions)

    def workload(self, key: str) -> Client:
        return self.source.workload_client(key).guarded(partial(self.guard.for_workload, key))

    def create(self, objects: list[tuple[Address, Json]], *, temporary: bool = False) -> None:
        self.note_created([address for address, _ in objects], temporary=temporary)
        for address, item in objects:
            try:
                self.client.create(address, item)
            except CannotJudge as error:
                raise CannotJudge(f"Cannot create {address}: {error}") from None

    def labelled(self, item: Json) -> Json:
        return with_labels(item, labels_of(item) | {RUN_LABEL: self.run})

    def set(self, address: Address, values: undo.Values, *, by_others: bool = False) -> None:
        """Sets fields until `put_back`. With `by_others`, a controller is going to set them."""
        current = self.claim(address)
        self._content.undo += [self._undo_of(address, current, *edit) for edit in values.items()]
        self._journal.save()
        if not by_others:
            undo.write(self.client, address, [Undo(address, *edit) for edit in values.items()])

    def claim(self, address: Address) -> Json:
        """Signs the object until `put_back`, so that no other run changes it. Returns it."""
        self.guard("patch", address, None)
        release = Undo(address, undo.CHANGED_BY, None, self.run)
        if release not in self._content.undo:
            self._content.undo.append(release)
            self._journal.save()
        undo.sign(self.client, address, self.run)
        return self.require_free(address)

    def require_free(self, address: Address) -> Json:
        """Returns the object. Raises if another run has signed it."""
        current = self.client.find(address)
        if current is None:
            raise CannotJudge(f"{address} is gone")
        other = undo.value_at(current, undo.CHANGED_BY)
        if other in (None, self.run):
            return current
        if self.client.find(journal.address_for(other)):
            raise CannotJudge(f"run {other} is changing {address}. If that run is dead, sweep it")
        raise CannotJudge(
            f"run {other} has changed {address}, and its Lease is gone. Undo its changes by hand, "
            f"and remove the annotation {undo.CHANGED_BY[-1]}"
        )

    def delete(self, item: Resource, afterwards: Iterable[Undo] = ()) -> None:
        self.guard("delete", address_of(item), None)
        self._content.undo += afterwards
        self._journal.save()
        self.client.delete(address_of(item))

    def note_created(self, addresses: list[Address], *, temporary: bool) -> None:
        self._content.created += addresses
        if temporary:
            self._temporary += addresses
        self._journal.save()

    def note_probe(self, key: str, namespace: str) -> None:
        self._content.probes[namespace] = key
        self._journal.save()

    def on_undo(self, function: Callable[[], object]) -> None:
        """Has `put_back` call the function. The journal cannot hold it, so `sweep` will not."""
        self._functions.append(function)

    def put_back(self) -> None:
        if not self.has_something_to_put_back:
            return
        problems = self._call_functions() + self._clean_up.put_back()
        problems += self._clean_up.remove(self._temporary)
        self._temporary = [made for made in self._temporary if made in self._content.created]
        if self._journal.address:
            self._journal.save()
        if problems:
            raise CannotJudge("\n".join(problems))

    def close(self, *, keep: bool) -> list[str]:
        """Cleans up, but with `keep` not what was provisioned. Returns the problems that remain."""
        keep = keep and len(self._content.created) > len(self._temporary)
        problems = self._call_functions()
        try:
            if keep:
                say("Keeping what the run created. Remove it with: fleet-acceptance sweep --yes")
                self.put_back()
            else:
                problems += self._clean_up.everything()
        except CannotJudge as error:
            problems.append(f"Clean-up failed: {error}")
        try:
            self._journal.close(finished=not (problems or keep))
        except CannotJudge as error:
            problems.append(f"Clean-up failed: {self._journal.address} is left: {error}")
        return problems

    def _undo_of(self, address: Address, current: Json, path: undo.Path, value: Any) -> Undo:
        for earlier in self._content.undo:
            if (earlier.address, earlier.path) == (address, path):
                return Undo(address, path, earlier.value, value)
        return Undo(address, path, undo.value_at(current, path), value)

    def _confirmed(self, capi: Address) -> Client:
        self.guard.identify(capi)
        return self.workload(key_at(capi))

    def _call_functions(self) -> list[str]:
        problems = []
        while self._functions:
            try:
                self._functions[-1]()
            except Exception as error:  # It is the user's code, and the others must still run.
                problems.append(f"A step's undo failed: {redaction.scrub(repr(error))}")
            self._functions.pop()  # Only now, so that one that was interrupted is called again.
        return problems
