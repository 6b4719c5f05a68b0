"""Keeps credentials out of everything that a run holds or writes."""

import hashlib
import os
import re
from typing import Any

HIDDEN = "[hidden]"
MAX_TEXT = 2000

_KEY = os.urandom(16)
_FINGERPRINT = re.compile(r"hidden-[0-9a-f]{12}")
_SECRET_WORD = r"(?:passw(?:or)?d|pwd|secret|token|credentials?|(?:api|access|private)[-_]?key)"
# A reference such as `secretName` holds a name, which messages need.
_SECRET_NAME = re.compile(rf"{_SECRET_WORD}(?!.*(?:name|namespace|ref)$)", re.I)
# Names, addresses and versions, which messages need.
_PLAIN = re.compile(r"[a-z./-]+|v?[\d.:/\[\]]+|hidden-\w+")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SHAPES = re.compile(
    "|".join(
        (
            r"-----BEGIN [A-Z ]+-----.*?(?:-----END [A-Z ]+-----|$)",
            r"(?<=://)[^/\s@]+(?=@)",
            r"(?<=\bBearer )\S{8,}|(?<=\bBasic )[\w+/=]{12,}",
            r"\beyJ[\w-]{8,}\.[\w.-]+",
            r"\b(?:token|kubeconfig)-[\w-]+:\w{20,}",
            r"(?<![\w+/])(?=[\w+/]{0,80}[A-Z])[A-Za-z0-9+/]{48,}=*",
            r"\b[a-z0-9]{48,}\b",
        )
    ),
    re.S,
)
_ASSIGNED = re.compile(
    rf"""({_SECRET_WORD}\w{{0,20}}\\?["']?[ \t]?[=:][ \t]?)"""
    r"""(?!\[hidden])(?:\\?"[^"]*"|'[^']*'|[^\s,;&]+)""",
    re.I,
)
_known: set[str] = set()


def fingerprint(value: object) -> str:
    """Compares like the value within one run, and cannot be guessed from."""
    text = str(value)
    if not text or _FINGERPRINT.fullmatch(text):
        return text
    return "hidden-" + hashlib.blake2b(text.encode(), key=_KEY, digest_size=6).hexdigest()


def remember(value: object, name: str = "secret", *, by_name_only: bool = False) -> None:
    """Notes withheld values, to strike them from the logs and messages that quote them."""
    if isinstance(value, dict):
        for key, inner in value.items():
            remember(inner, str(key), by_name_only=by_name_only)
    elif isinstance(value, list):
        for inner in value:
            remember(inner, name, by_name_only=by_name_only)
    elif (
        isinstance(value, str)
        and len(value) >= 8
        and (_SECRET_NAME.search(name) or not (by_name_only or _PLAIN.fullmatch(value)))
    ):
        _known.add(value)


def strike_known(text: str) -> str:
    """For free text only: in a name or a key, a coincidence would change the meaning."""
    for secret in sorted((each for each in tuple(_known) if each in text), key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return text


def for_output(item: dict[str, Any]) -> dict[str, Any]:
    """A value may become known after the message that quotes it was read."""
    conditions = (item.get("status") or {}).get("conditions")
    if not conditions:
        return item
    cleaned = [
        each | {"message": strike_known(each["message"])} if each.get("message") else each
        for each in conditions
    ]
    return item | {"status": item["status"] | {"conditions": cleaned}}


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def mask(text: str) -> str:
    """Without what has the shape of a credential."""
    return printable(_ASSIGNED.sub(rf"\1{HIDDEN}", _SHAPES.sub(HIDDEN, text[:MAX_TEXT])))


def scrub(text: object) -> str:
    """Free text from a cluster, fit for a report."""
    return mask(strike_known(str(text)))
