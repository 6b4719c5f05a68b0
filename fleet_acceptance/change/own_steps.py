"""What a user's step may write to the management cluster: only what the run can undo."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from fleet_acceptance.change import disruptions, undo
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.change.permission import carries_run, invented_name, is_invented
from fleet_acceptance.kube.client import RESHAPE, Address, Client, WriteRefused
from fleet_acceptance.kube.resource import Json

if TYPE_CHECKING:  # Slow to import.
    from fleet_acceptance.kube.api_client import Rehearsal

_ONLY_LABELS = (
    "the run could not undo that. On the management cluster, a step may change a disposable "
    "cluster's labels and annotations, and the objects that the run created"
)


def client(changes: Changes, key: str | None, on_write: Callable[[], None]) -> Client:
    """Returns a step's client for the workload cluster `key`, or for the management cluster."""
    plain = changes.workload(key) if key else changes.client

    def guard(verb: str, address: Address, body: Any) -> None:
        plain.guard(verb, address, body.after if verb == RESHAPE else body)
        is_management = not key or changes.guard.hosts_management(key)
        if is_management and (objection := _prepare_undo(changes, verb, address, body)):
            raise WriteRefused(f"Refused to {verb} {address}: {objection}.")
        on_write()

    return plain.guarded(guard)


def _prepare_undo(changes: Changes, verb: str, address: Address, body: Any) -> str:
    """Notes the write in the journal. Returns the reason if it cannot be undone."""
    if verb == RESHAPE:
        return _prepare_undo_of_a_change(changes, address, body)
    if verb != "create":
        may_be_labels = verb == "patch" and address.plural == "clusters"
        return "" if may_be_labels or changes.guard.is_created(address) else _ONLY_LABELS
    if not address.name:
        return "the journal needs its name"
    if address.plural == "namespaces" and not is_invented(address.name, changes.run):
        return f"a run removes only a namespace with `{invented_name(changes.run)}` in its name"
    changes.note_created([address], temporary=True)
    return ""


def _prepare_undo_of_a_change(changes: Changes, address: Address, change: "Rehearsal") -> str:
    before, after = change.before, change.after
    if address.plural == "clusters" and _without_labels(before) == _without_labels(after):
        values: dict[undo.Path, Any] = {}
        for section in (undo.LABELS, undo.ANNOTATIONS):
            old, new = undo.value_at(before, section) or {}, undo.value_at(after, section) or {}
            values |= {(*section, name): new.get(name) for name, _ in old.items() ^ new.items()}
        values.pop(undo.CHANGED_BY, None)
        disruptions.relabel(changes, address, values)
        change.is_made = True
        return ""
    if not changes.guard.is_created(address):
        return _ONLY_LABELS
    # A subresource such as `scale` answers with an object of another kind, which has no labels.
    keeps_label = after["kind"] != before["kind"] or carries_run(after, changes.run)
    return "" if keeps_label else "without its label, the run would not remove it"


def _without_labels(item: Json) -> Json:
    metadata = dict(item["metadata"], labels=None, annotations=None, managedFields=None)
    return item | {"metadata": metadata}
