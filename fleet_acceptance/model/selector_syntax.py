"""Label selectors as people type them for `kubectl -l`: `cni in (calico, cilium), env!=prod`."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from fleet_acceptance import CannotJudge

_WORD = r"[^\s=!<>(),]*+"
_REQUIREMENT = re.compile(
    rf"!\s*(?P<absent>{_WORD})|(?P<key>{_WORD})"
    rf"(?:\s*(?P<sign>==?|!=|<|>)\s*(?P<value>{_WORD})|\s+(?P<set>in|notin)\s*\((?P<values>[^()]*)\))?"
)
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]*\))")
_NAME = r"[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_KEY = re.compile(rf"(?:(?=[^/]{{1,253}}/){_DNS_LABEL}(?:\.{_DNS_LABEL})*/)?{_NAME}")
_VALUE = re.compile(rf"(?:{_NAME})?")
_NUMBER = re.compile(r"[0-9]{1,18}")

_Test = Callable[[Mapping[str, str]], bool]


@dataclass(frozen=True)
class Selector:
    text: str
    requirements: tuple[_Test, ...]

    def matches(self, labels: Mapping[str, str]) -> bool:
        return all(holds(labels) for holds in self.requirements)


def parse(text: str) -> Selector:
    """Returns the selector, or raises what is wrong with `text`."""
    try:
        parts = _COMMA_OUTSIDE_BRACKETS.split(text)
        return Selector(text, tuple(_requirement(part.strip()) for part in parts))
    except ValueError as error:
        example = "`cni in (calico, cilium), env!=prod`"
        raise CannotJudge(f"`{text}` is not a selector such as {example}: {error}.") from None


def parse_labels(text: str) -> dict[str, str]:
    """Returns the labels of a list such as `env=prod,cni=calico`."""
    labels: dict[str, str] = {}
    for pair in text.split(","):
        key, equals, value = map(str.strip, pair.partition("="))
        if not (equals and _KEY.fullmatch(key) and _VALUE.fullmatch(value)) or key in labels:
            raise CannotJudge(f"`{text}` is not a list of labels such as env=prod,cni=calico.")
        labels[key] = value
    return labels


def _requirement(text: str) -> _Test:
    found = _REQUIREMENT.fullmatch(text)
    if not found or not text:
        raise ValueError(f"`{text}` cannot be read" if text else "a part of it is empty")
    key = _valid(found["absent"] or found["key"] or "", _KEY, "a label's key")
    kind = found["sign"] or found["set"]
    if kind is None:
        return lambda labels: (key in labels) == (found["absent"] is None)
    if kind in ("<", ">"):
        limit = int(_valid(found["value"], _NUMBER, "a whole number"))
        compare = operator.lt if kind == "<" else operator.gt
        return lambda labels: labels.get(key, "").isdecimal() and compare(int(labels[key]), limit)
    listed = found["values"].split(",") if found["set"] else [found["value"]]
    values = {_valid(value.strip(), _VALUE, "a label's value") for value in listed}
    return lambda labels: (labels.get(key) in values) == (kind in ("=", "==", "in"))


def _valid(word: str, pattern: re.Pattern[str], what: str) -> str:
    if not pattern.fullmatch(word):
        raise ValueError(f"`{word}` is not {what}")
    return word
