"""Keeps credentials out of everything that a run holds or writes."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

import msgspec

from fleet_acceptance.files.redaction import positions, secret_values, withheld
from fleet_acceptance.files.redaction.secret_values import remember_secret
from fleet_acceptance.files.redaction.withheld import note_names, remember, remember_text
from fleet_acceptance.files.redaction.words import HIDDEN, LOCATING, Span

__all__ = [
    "HIDDEN", "MAX_TEXT", "fingerprint", "for_output", "mask", "note_names", "printable",
    "remember", "remember_secret", "remember_text", "scrub", "without_known_values",
]  # fmt: skip

MAX_TEXT = 2000

_KEY = os.urandom(16)
_FINGERPRINT = re.compile(r"hidden-[0-9a-f]{12}")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MAX_PASSES = 8
_MAX_RECORD = MAX_TEXT - 400  # A zap line has its time and message before the record.
_MAX_PLACES = 10
_MAX_RECORD_DEPTH = 3
_MESSAGE_KEYS = ("msg", "message", "error", "err")
_TIME_AND_LEVEL_KEYS = ("level", "severity", "ts", "time", "timestamp", "logger", "reason", "code")

_Finder = Callable[[str], Iterable[Span]]


def scrub(text: object) -> str:
    """Returns `text` without credentials, and shortened. Scrubbing it again changes nothing."""
    return _scrubbed(str(text), (withheld.revision(), secret_values.count()))


@lru_cache(maxsize=1024)
def _scrubbed(text: str, revision: object) -> str:
    """Caches `scrub`, because a fleet repeats its messages. A new value changes `revision`."""
    return _settled(text, _known_spans)


def without_known_values(text: str) -> str:
    """Returns `text` without the values that the run withholds, and with no other change."""
    return _replaced(text, _known_spans(text))


def _known_spans(text: str) -> list[Span]:
    return [*withheld.spans(text), *secret_values.spans(text)]


@lru_cache(maxsize=1024)
def mask(text: str) -> str:
    """Hides values by their place in `text` alone, and not those that the run has read."""
    return _settled(text, lambda _: ())


def for_output(item: dict[str, Any]) -> dict[str, Any]:
    """Returns an object with its messages scrubbed again, of the values read since."""
    return item | {"status": _with_scrubbed_messages(item["status"])} if "status" in item else item


def fingerprint(value: object) -> str:
    """Returns a stand-in for `value` that is equal for equal values, within one run only."""
    text = str(value)
    if not text or _FINGERPRINT.fullmatch(text):
        return text
    return "hidden-" + hashlib.blake2b(text.encode(), key=_KEY, digest_size=6).hexdigest()


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def _with_scrubbed_messages(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _with_scrubbed_messages(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_with_scrubbed_messages(inner, key) for inner in value]
    return scrub(value) if key == "message" and isinstance(value, str) else value


def _settled(text: str, known: _Finder) -> str:
    """Redacts until nothing changes, because hiding one part can change how the next reads."""
    for _ in range(_MAX_PASSES):
        before, text = text, _shortened(printable(_hidden(text, known)), MAX_TEXT)
        if text == before:
            return text
    return HIDDEN


def _hidden(text: str, known: _Finder, depth: int = 0) -> str:
    return _replaced(text, [*positions.spans(text, partial(_body, known, depth)), *known(text)])


def _replaced(text: str, spans: list[Span]) -> str:
    pieces, position = [], 0
    for start, end, replacement in sorted(spans, key=lambda span: (span.start, -span.end)):
        if start >= position:
            pieces += [text[position:start], replacement]
        position = max(position, end)
    return "".join([*pieces, text[position:]])


def _shortened(text: str, limit: int) -> str:
    """Cuts out the middle, because an error starts with what was tried and ends with why."""
    half = (limit - 3) // 2
    return text if len(text) <= limit else f"{text[:half]} … {text[-half:]}"


def _body(known: _Finder, depth: int, body: str) -> str:
    """Returns the message, time and names of a JSON log record or error. Hides any other body."""
    try:
        record = msgspec.json.decode(body, type=dict[str, Any])
    except (ValueError, msgspec.DecodeError, RecursionError):
        record = {}
    if isinstance(inner := record.get("error"), dict):
        record["error"] = inner.get("message")
    if depth >= _MAX_RECORD_DEPTH or not any(
        isinstance(record.get(key), str) for key in _MESSAGE_KEYS
    ):
        return "{...}"
    keys = [key for key in record if key in _MESSAGE_KEYS + _TIME_AND_LEVEL_KEYS]
    fields = {key: record[key] for key in keys if isinstance(record[key], str | int | float)}
    places = [key for key, value in record.items() if _locates(key, value)]
    fields |= {key: record[key] for key in places[:_MAX_PLACES]}
    fields = _on_strings(fields, lambda text: printable(_hidden(text, known, depth + 1)))
    limit = _MAX_RECORD
    while len(encoded := msgspec.json.encode(fields).decode()) > _MAX_RECORD and limit > 10:
        limit = limit * 3 // 4
        fields = _on_strings(fields, partial(_shortened, limit=limit))
    return encoded


def _locates(key: str, value: object) -> bool:
    """Tells whether a field of a log record says which object the record is about."""
    if not key.isalpha() or len(key) > 30:
        return False
    if isinstance(value, dict):
        return value.keys() == {"name", "namespace"} and {*map(type, value.values())} == {str}
    return isinstance(value, str | int) and bool(LOCATING.search(key))


def _on_strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _on_strings(inner, change) for key, inner in value.items()}
    return change(value) if isinstance(value, str) else value
