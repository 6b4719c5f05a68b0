"""Changes to single fields of an object, and the one form in which they are undone."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.resource import Json

# In a list, a step picks the entry of that name, so that no other entry enters the journal.
Path = tuple[str, ...]
_ATTEMPTS = 10


class Undo(msgspec.Struct, frozen=True):
    address: Address
    path: Path
    # None removes the field.
    value: Any = None
    # What the run set. If somebody has set another value since, theirs stays.
    if_still: Any = None
    # A Rancher cluster whose removal must have run its course first.
    after: Address | None = None


def value_at(item: Any, path: Path) -> Any:
    for step in path:
        item = _named(item, step) if isinstance(item, list) else (item or {}).get(step)
    return item


def patch_for(item: Json, values: Mapping[Path, Any]) -> Json:
    """A merge patch, which replaces a list whole and is therefore tied to this version."""
    patch: Json = {"metadata": {"resourceVersion": item["metadata"]["resourceVersion"]}}
    item = copy.deepcopy(item)
    for path, value in values.items():
        _put(item, path, value)
        lists = (n for n in range(len(path)) if isinstance(value_at(item, path[:n]), list))
        whole = path[: next(lists, len(path))]
        changed = value_at(item, whole)
        _put(patch, whole, msgspec.Raw(b"null") if changed in (None, []) else changed)
    plain: Json = msgspec.json.decode(msgspec.json.encode(patch))
    return plain


def write(client: Client, address: Address, edits: Iterable[Undo]) -> None:
    """All in one patch, unless the object is gone or has been replaced by a namesake."""
    edits = list(edits)
    for attempt in range(_ATTEMPTS, 0, -1):
        current = client.find(address)
        if current is None or current["metadata"]["uid"] != address.uid:
            return
        values = {
            each.path: each.value
            for each in edits
            if each.if_still in (None, value_at(current, each.path))
            and each.value != value_at(current, each.path)
        }
        try:
            if values:
                client.patch(address, patch_for(current, values))
            return
        except ApiError as error:
            if error.status != 409 or attempt == 1:
                raise


def _named(entries: list[Json], name: str) -> Json | None:
    return next((each for each in entries if each.get("name") == name), None)


def _put(item: Any, path: Path, value: Any) -> None:
    is_entry = isinstance(value, dict) and value.get("name") == path[-1]
    for depth, step in enumerate(path[:-1], 2):
        if isinstance(item, list):
            item = _named(item, step)
        else:
            if item.get(step) is None:
                item[step] = [] if is_entry and depth == len(path) else {}
            item = item[step]
    if isinstance(item, dict):
        item[path[-1]] = value
    elif isinstance(item, list):
        old = _named(item, path[-1])
        place = item.index(old) if old else len(item)
        item[place : place + 1] = [] if value is None else [value]
