"""Keeps the names of the fields in the patch that Fleet shows for a modified object."""

import contextlib
from collections.abc import Iterator

import msgspec

# The keys inside these come from a schema. Any others, as inside `data`, may be the user's.
_STRUCTURES = ("spec", "metadata", "template")
_MAX_FIELDS, _MAX_DEPTH = 5, 4


def reduced(body: str) -> str:
    """Returns words such as `in spec.replicas {...}`."""
    with contextlib.suppress(ValueError, msgspec.DecodeError, RecursionError):
        if fields := list(_fields(msgspec.json.decode(body)))[:_MAX_FIELDS]:
            return f"in {', '.join(fields)} {{...}}"
    return "{...}"


def _fields(patch: dict[str, object], path: tuple[str, ...] = ()) -> Iterator[str]:
    for key, value in patch.items():
        if key in _STRUCTURES and isinstance(value, dict) and len(path) < _MAX_DEPTH:
            yield from _fields(value, (*path, key))
        elif key.isascii() and key.isalpha():
            yield ".".join((*path, key))
