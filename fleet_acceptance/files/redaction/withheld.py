"""Remembers the values that a run drops, to hide them where a message quotes one.

Each word of a message is looked up, so the cost does not grow with the number of values.
"""

import json
import re
import threading
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from fleet_acceptance.files.redaction.words import HIDDEN, LOCATING, NUMBERED, SECRET, Span

_MAX_LENGTH = 128
_MIN_CREDENTIAL = 4
_MIN_OTHER = 6

_SECRET_NAME = re.compile(rf"{SECRET}$", re.I)
_TOKEN = re.compile(rf"{re.escape(HIDDEN)}|\\[nt]|[^\W_]+|\S")
_REST_OF_WORD = re.compile(r"""[^\s"'\\]*""")
_NAME = re.compile(r"[a-z0-9][a-z0-9./:@-]*|[A-Z]+(?:_[A-Z]+)+")
_WORD = re.compile(r"[A-Za-z][a-z]{0,13}[.:]?|(?:[A-Z][a-z]{1,9}){2}|\d+")
# Hosts, paths, addresses, quantities, times, fields and flags, which an explanation needs.
_PLAIN = re.compile(
    r"[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,7}(?::\d+)?(?:/[a-z0-9./:-]*)?|/[a-z0-9./_-]*"
    r"|[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?:/\d+)?|\d+(?:[a-zA-Z]i?|(?:[hms]\d*)+)|hidden-\w+"
    r"|\d{4}-\d\d-\d\dT[\d:.]+Z|(?:spec|status|metadata)\.[\w.\[\]]+|--[a-z-]+"
)
_SWITCHES = {"", "true", "false", "null", "none", "hidden", HIDDEN}
_URL = re.compile(r"[a-z][a-z0-9+]*://(?:[^\s:/@]*:(\S+)@)?\S*")
_ENTRY = re.compile(
    r"""(?:(?<![\w.-])([\w.-]++)["']?(?:: *+|=)|^[ \t-]*+(?=\S++(?<!:)$))"""
    r"""(?:"([^"\n]{1,2000}+)"|'([^'\n]{1,2000}+)'|([^\s"'{\[,][^\s"',]*+))""",
    re.M,
)
_SCHEMA = re.compile(r"^kind: CustomResourceDefinition\b", re.M)
_NO_PROSE = re.compile(r"[\d_-]")
_AFTER_A_NAME = re.compile(r"""-|\.[a-z]|\\{0,15}["'`] (?:not found|is forbidden|already exists)""")
_BEFORE_A_QUOTE = re.compile(r"""(\w*)[:=]? ?\\*["'`]$""")


class _Hide(IntEnum):
    WHEN_QUOTED = 1  # An ordinary word, which an error may use for itself.
    WHEN_ALONE = 2  # It may also be a part of some object's name.
    ALWAYS = 3


_values: dict[str, _Hide] = {}
_lengths_by_first_token: dict[str, tuple[int, ...]] = {}
_names: set[str] = set()
_texts_seen: set[int] = set()
_adding = threading.Lock()
_additions = 0


def revision() -> tuple[int, int]:
    return _additions, len(_names)


def note_names(*names: str) -> None:
    """Keeps these names of objects in messages, even if a withheld value is the same."""
    _names.update(names)


def is_public(value: str) -> bool:
    """Tells whether `value` is an object's name or a word such as "true", which hide nothing."""
    return value in _names or value.lower() in _SWITCHES


def remember(value: object, name: str = "secret", *, own: bool = False) -> None:
    """Withholds `value`, whose key is `name`. The run's `own` values count however short."""
    if isinstance(value, dict):
        for key, inner in value.items():
            is_named = key == "value" and "name" in value
            remember(inner, str(value["name"] if is_named else key), own=own)
    elif isinstance(value, list):
        for inner in value:
            remember(inner, name, own=own)
    elif isinstance(value, str | int):
        _remember_scalar(str(value).strip(), name, own)


def remember_text(text: str) -> None:
    """Withholds the values in a manifest, script or configuration file."""
    if hash(text) in _texts_seen:
        return
    _texts_seen.add(hash(text))
    lines: set[str] = set()  # Manifests repeat most of their lines.
    for document in text.split("\n---"):
        # A schema has no values, and many words that errors use.
        if not ("CustomResourceDefinition" in document and _SCHEMA.search(document)):
            lines.update(document.split("\n"))
    for name, *forms in set(_ENTRY.findall("\n".join(lines))):
        if name or _NO_PROSE.search("".join(forms)):
            _remember_line("".join(forms), name, own=False)


def spans(text: str) -> Iterator[Span]:
    position = 0
    while token := _TOKEN.search(text, position):
        start, position = token.span()
        for length in _lengths_by_first_token.get(token[0][:_MAX_LENGTH], ()):
            value, end = text[start : start + length], start + length
            if len(value) < length or value not in _values:
                continue
            if value in _names and _values[value] is not _Hide.ALWAYS:
                continue
            if length == _MAX_LENGTH and (rest := _REST_OF_WORD.match(text, end)):
                end = rest.end()
            if _stands_for_itself(text, start, end, _values[value]):
                yield Span(start, end)
                position = end
                break


def _stands_for_itself(text: str, start: int, end: int, hide: _Hide) -> bool:
    """Tells whether this is the value itself, and not a part of a name or an ordinary word."""
    before, after = text[max(0, start - 32) : start], text[end : end + 1]
    if after.isalnum() and text[end - 1].isalnum():
        return False
    if hide is _Hide.ALWAYS:
        return True
    if before.endswith("-") or _AFTER_A_NAME.match(text, end):
        return False
    if hide is _Hide.WHEN_ALONE:
        return True
    quote = _BEFORE_A_QUOTE.search(before)
    return bool(
        quote and after in "\\\"'`" and not (LOCATING.search(quote[1]) or quote[1] == "key")
    )


@lru_cache(maxsize=4096)
def _remember_scalar(value: str, name: str, own: bool) -> None:
    for line in value.splitlines():
        _remember_line(line.strip(), name, own)
    if "\n" in value or "=" in value or '":' in value:
        remember_text(value)


@lru_cache(maxsize=4096)
def _remember_line(value: str, name: str, own: bool) -> None:
    if value.lower() in _SWITCHES:
        return
    if LOCATING.search(name) and (value.isalpha() or _NAME.fullmatch(value)):
        note_names(value)
    elif url := _URL.fullmatch(value):  # The rest of a URL is hidden by its position.
        _remember_line(url[1] or "", "password", own)
    elif _SECRET_NAME.search(name):
        if own or len(value) >= _MIN_CREDENTIAL:
            _add(value, _Hide.WHEN_ALONE if _WORD.fullmatch(value) else _Hide.ALWAYS)
    elif (own or len(value) >= _MIN_OTHER) and not (
        NUMBERED.fullmatch(value) or _PLAIN.fullmatch(value)
    ):
        if _WORD.fullmatch(value) or not any(map(str.isalnum, value)):
            _add(value, _Hide.WHEN_QUOTED)
        else:
            _add(value, _Hide.WHEN_ALONE if _NAME.fullmatch(value) else _Hide.ALWAYS)


def _add(value: str, hide: _Hide) -> None:
    global _additions
    hide = hide if len(value) < _MAX_LENGTH else _Hide.ALWAYS
    escaped = json.dumps(value, ensure_ascii=False)[1:-1]
    with _adding:
        for form in {value[:_MAX_LENGTH], escaped[:_MAX_LENGTH]}:
            if first := _TOKEN.match(form):
                _values[form] = max(hide, _values.get(form, hide))
                lengths = {len(form), *_lengths_by_first_token.get(first[0], ())}
                _lengths_by_first_token[first[0]] = tuple(sorted(lengths, reverse=True))
        _additions += 1
