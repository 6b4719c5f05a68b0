"""Redacts what a user's step attaches, and leaves it a file of its kind."""

import json
import re
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents, redaction
from fleet_acceptance.files.redaction.words import SECRET

_OPAQUE = re.compile(r"image/(?!svg)|video/|audio/|application/(pdf|.*zip|x-tar|vnd\.tcpdump)")
_PEM = re.compile(r"-----BEGIN [A-Z ]+-----[^-]*(-----END [A-Z ]+-----)?")
_SECRET_KEY = re.compile(rf"({SECRET}|key-data|last-applied-configuration|clientID)$", re.I)
_MANIFEST = re.compile(r"^(kind|apiVersion): ", re.M)
# By the key of their parent: Helm's values, a bundle's content and a topology's variables.
_WITHHELD = {
    "helm": ("values", "templateValues"),
    "resources": ("content",),
    "variables": ("value",),
}


def redacted(body: object, media_type: str) -> str | bytes:
    if isinstance(body, bytes) and _OPAQUE.match(media_type):
        return body
    text = body.decode(errors="replace") if isinstance(body, bytes) else str(body)
    is_json = "json" in media_type or text.lstrip().startswith(("{", "[{", "[\n"))
    if not (is_json or re.search("ya?ml", media_type) or _MANIFEST.search(text)):
        return _of_text(text)
    try:
        parsed = [_of_value(each) for each in documents.parse_all(text, "It")]
    except CannotJudge:  # Such as JSON lines.
        return _of_text(text)
    if is_json:
        return "\n".join(json.dumps(each, indent=2, ensure_ascii=False) for each in parsed)
    return "---\n".join(map(documents.dump, parsed))


def _of_text(text: str) -> str:
    """Line by line, because a message is cut short and a file must not be."""
    return "\n".join(map(redaction.scrub, _PEM.sub(redaction.HIDDEN, text).split("\n")))


def _of_value(value: Any, key: str = "") -> Any:
    if isinstance(value, list):
        return [_of_value(each, key) for each in value]
    if not isinstance(value, dict):
        if _SECRET_KEY.search(key) and not isinstance(value, bool):
            return redaction.HIDDEN
        return _of_text(value) if isinstance(value, str) else value
    # A variable's name says what its value is, and a list leaves out its Secrets' kind.
    names = {"value": str(value.get("name", ""))}
    is_secret = value.get("kind") == "Secret" or {"type", "data", "metadata"} <= value.keys()
    value = value | dict.fromkeys(value.keys() & _WITHHELD.get(key, ()), redaction.HIDDEN)
    return {
        name: dict.fromkeys(inner, redaction.HIDDEN)
        if is_secret and name in ("data", "stringData") and isinstance(inner, dict)
        else _of_value(inner, str(names.get(name, name)))
        for name, inner in value.items()
    }
