"""Redacts what a user's step attaches, and leaves it a file of its kind."""

import json
import mimetypes
import re
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents, redaction
from fleet_acceptance.files.redaction import secret_values
from fleet_acceptance.files.redaction.words import SECRET

_PICTURE_OR_RECORDING = re.compile(r"image/(?!svg)|video/|audio/")
_PACKED = re.compile(r"application/(pdf|.*zip|x-tar|vnd\.tcpdump)")
_LEFT_OUT = (
    "This file is left out: a step has read a Secret, and the file cannot be searched for it."
)
_PEM = re.compile(r"-----BEGIN [A-Z ]+-----[^-]*(-----END [A-Z ]+-----)?")
_SECRET_KEY = re.compile(rf"({SECRET}|key-data|last-applied-configuration|clientID)$", re.I)
_MANIFEST = re.compile(r"^(kind|apiVersion): ", re.M)
# By the key of their parent: Helm's values, a bundle's content and a topology's variables.
_WITHHELD = {
    "helm": ("values", "templateValues"),
    "resources": ("content",),
    "variables": ("value",),
}


def media_type_of(file_name: str) -> str:
    if file_name.endswith((".yaml", ".yml")):  # Python does not know these before 3.14.
        return "application/yaml"
    media_type, compression = mimetypes.guess_type(file_name)
    return "application/gzip" if compression == "gzip" else media_type or "text/plain"


def redacted(body: object, media_type: str) -> str | bytes:
    """Returns an attachment's body without credentials."""
    if isinstance(body, bytes) and _PACKED.match(media_type):
        return _LEFT_OUT if secret_values.count() else body
    if isinstance(body, bytes) and _PICTURE_OR_RECORDING.match(media_type):
        return _LEFT_OUT if any(secret_values.spans(body.decode(errors="replace"))) else body
    text = body.decode(errors="replace") if isinstance(body, bytes) else str(body)
    is_json = "json" in media_type or text.lstrip().startswith(("{", "[{", "[\n"))
    if not (is_json or re.search("ya?ml", media_type) or _MANIFEST.search(text)):
        return _of_text(text)
    try:
        parsed = [_of_value(document) for document in documents.parse_all(text, "It")]
    except CannotJudge:  # Such as JSON lines.
        return _of_text(text)
    if is_json:
        return "\n".join(json.dumps(value, indent=2, ensure_ascii=False) for value in parsed)
    return "---\n".join(map(documents.dump, parsed))


def _of_text(text: str) -> str:
    """Redacts line by line, because `scrub` shortens a long text."""
    text = _PEM.sub(redaction.HIDDEN, redaction.without_known_values(text))
    return "\n".join(map(redaction.scrub, text.split("\n")))


def _of_scalar(value: object) -> object:
    """Keeps a number a number, unless it is withheld."""
    text = _of_text(str(value))
    return value if text == str(value) else text


def _of_value(value: Any, key: str = "") -> Any:
    if isinstance(value, list):
        return [_of_value(inner, key) for inner in value]
    if not isinstance(value, dict):
        if _SECRET_KEY.search(key) and not isinstance(value, bool):
            return redaction.HIDDEN
        return _of_scalar(value)
    # A variable's name says what its value is, and a list leaves out its Secrets' kind.
    names = {"value": str(value.get("name", ""))}
    is_secret = value.get("kind") == "Secret" or {"type", "data", "metadata"} <= value.keys()
    value = value | dict.fromkeys(value.keys() & _WITHHELD.get(key, ()), redaction.HIDDEN)
    return {
        _of_scalar(name): dict.fromkeys(inner, redaction.HIDDEN)
        if is_secret and name in ("data", "stringData") and isinstance(inner, dict)
        else _of_value(inner, str(names.get(name, name)))
        for name, inner in value.items()
    }
