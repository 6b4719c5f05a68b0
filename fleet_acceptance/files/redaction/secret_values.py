"""The values of the Secrets that a user's step has read, in each form in which text holds them."""

import base64
import html
import json
import math
import re
import urllib.parse
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from fleet_acceptance.files.redaction import withheld
from fleet_acceptance.files.redaction.words import SECRET, Span

_INDEXED_LENGTH = 4
# What quoted YAML, pprint and plain YAML add where they break a long value over two lines.
_FOLD = re.compile(r"""\\\n *(?:\\(?= ))?|['"]\n *b?['"]|\n *(?= )""")
# A value such as "admin" or "5432" is hidden where it stands alone, and not inside another word.
_SHORT_WORD = re.compile(r"[^\W_]{1,7}")
_LINE_WITHOUT_KEY = re.compile(r"^[ \t-]*+([^\r\n:=]{8,}+=*+)\r?$", re.M)

_forms_by_start: dict[str, frozenset[str]] = {}
_entries_read: set[tuple[str, str]] = set()


def count() -> int:
    """Returns how many values have been read."""
    return len(_entries_read)


def remember_secret(secret: Mapping[str, Any]) -> None:
    """Withholds the values of a Secret from everything that the run writes from now on."""
    withheld.note_names((secret.get("metadata") or {}).get("namespace") or "")
    for key, stored in (secret.get("data") or {}).items():
        if (key, stored := str(stored)) not in _entries_read:
            _entries_read.add((key, stored))
            try:
                _remember_value(key, base64.b64decode(stored, validate=True))
            except ValueError:  # An archive may hold a Secret's data decoded.
                _remember_value(key, stored.encode())


def spans(text: str) -> Iterator[Span]:
    """Yields each place where `text` holds one of the values."""
    if not _forms_by_start:
        return
    yield from _unbroken_spans(text)
    if folds := {place for fold in _FOLD.finditer(text) for place in range(*fold.span())}:
        places = [place for place in range(len(text)) if place not in folds]
        for span in _unbroken_spans(_FOLD.sub("", text)):
            yield Span(places[span.start], places[span.end - 1] + 1)


def _unbroken_spans(text: str) -> Iterator[Span]:
    for start in range(len(text)):
        for form in _forms_by_start.get(text[start : start + _INDEXED_LENGTH], ()):
            end = start + len(form)
            if text.startswith(form, start):
                is_inside_a_word = (
                    text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
                )
                if not (is_inside_a_word and _SHORT_WORD.fullmatch(form)):
                    yield Span(start, end)


def _remember_value(key: str, value: bytes) -> None:
    encoded = base64.b64encode(value).decode()
    text = value.decode(errors="replace").strip()
    forms = {encoded, encoded.rstrip("="), base64.b64encode(value.strip()).decode()}
    forms |= {base64.urlsafe_b64encode(value).decode(), base64.encodebytes(value).decode().strip()}
    if re.search(SECRET, key, re.I) or not withheld.is_public(text):
        forms |= {repr(value.strip())[2:-1], *_escaped_forms(text)}
        forms.update(_inside_longer_base64(value.strip()))
        # A value may be a whole file, of which a step shows one entry or one line.
        if "\ufffd" not in text:  # Not binary.
            withheld.remember_text(text)
            forms.update(_LINE_WITHOUT_KEY.findall(text))
        if len(text) < _INDEXED_LENGTH:
            withheld.remember(text, own=True)
    for form in forms:
        if len(start := form[:_INDEXED_LENGTH]) == _INDEXED_LENGTH:
            _forms_by_start[start] = _forms_by_start.get(start, frozenset()) | {form}


def _inside_longer_base64(value: bytes) -> Iterator[str]:
    """Yields the characters that `value` alone decides, as in an encoded `user:password`."""
    for offset in range(3):
        first_bit, last_bit = 8 * offset, 8 * (offset + len(value))
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            yield encode(bytes(offset) + value).decode()[math.ceil(first_bit / 6) : last_bit // 6]


def _escaped_forms(text: str) -> set[str]:
    """Returns `text` as it is, and as Python, JSON, YAML, HTML and URLs write it."""
    return {
        text,
        repr(text)[1:-1],
        json.dumps(text)[1:-1],
        json.dumps(text, ensure_ascii=False)[1:-1],
        text.replace("'", "''"),
        yaml.dump(text, Dumper=yaml.CSafeDumper, default_style='"', width=-1)[1:-2],
        html.escape(text),
        html.escape(text, quote=False),
        urllib.parse.quote(text),
        urllib.parse.quote(text, safe=""),
        urllib.parse.quote_plus(text),
    }
