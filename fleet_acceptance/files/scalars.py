"""What an unquoted YAML scalar means, which depends on whom the file was written for."""

import math
import re
from collections.abc import Callable

Dialect = Callable[[str], object]

_NULLS = {"", "~", "null", "Null", "NULL"}
_SWITCHES = {
    spelling: meaning
    for words, meaning in (("y yes true on", True), ("n no false off", False))
    for word in words.split()
    for spelling in (word, word.capitalize(), word.upper())
}
_INTEGER = re.compile(
    r"([-+]?)(?:0[xX]([\da-fA-F]+)|0[oO]?([0-7]+)|0[bB]([01]+)|(0|[1-9]\d{0,19}))", re.A
)
_FLOAT = re.compile(r"[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?", re.A)
_ENDLESS = re.compile(r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)")
_STRAY_UNDERSCORE = re.compile(r"(?<!\d)_|_(?!\d)")
_STORED_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,30})(\.\d+(?:e[-+]\d+)?)?", re.A)


def as_typed(text: str) -> object:
    """Reads a setting: version 1.30 does not become 1.3, and a blank is not the word null."""
    return None if text and text in _NULLS else text


def as_stored(text: str) -> object:
    """Reads a value of an archive, whose writers leave text such as `y` or `1e3` unquoted."""
    if text.lower() in ("true", "false"):
        return _SWITCHES.get(text, text)
    if number := _STORED_NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return as_typed(text)


def as_kubectl(text: str) -> object:
    """Reads a value as sigs.k8s.io/yaml does, and then as JSON, where 1e3 is 1000."""
    if text in _SWITCHES:
        return _SWITCHES[text]
    if _ENDLESS.fullmatch(text):
        return float(text.replace(".", ""))
    if text.startswith("_") or (text.startswith(".") and _STRAY_UNDERSCORE.search(text)):
        return text
    digits = text.replace("_", "")
    if found := _INTEGER.fullmatch(digits):
        group = found.lastindex or 0
        whole = int(found[1] + found[group], {2: 16, 3: 8, 4: 2}.get(group, 10))
        if -(2**63) <= whole < 2 ** (63 if found[1] else 64):
            return whole
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    return as_typed(text)
