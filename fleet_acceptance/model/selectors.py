"""Kubernetes label selectors."""

from collections.abc import Callable, Mapping

from fleet_acceptance.kube.resource import Json

# A key, an operator and its values.
Requirement = tuple[str, str, tuple[str, ...]]

_OPERATORS: dict[str, Callable[[str | None, tuple[str, ...]], bool]] = {
    "In": lambda value, values: value in values,
    "NotIn": lambda value, values: value not in values,
    "Exists": lambda value, _: value is not None,
    "DoesNotExist": lambda value, _: value is None,
}


def matches(selector: Json | None, labels: Mapping[str, str]) -> bool:
    """An empty selector matches everything, an absent one nothing."""
    return selector is not None and not unmet(selector, labels)


def unmet(selector: Json, labels: Mapping[str, str]) -> list[Requirement]:
    return [
        (key, operator, values)
        for key, operator, values in requirements(selector)
        if not (operator in _OPERATORS and _OPERATORS[operator](labels.get(key), values))
    ]


def requirements(selector: Json) -> set[Requirement]:
    """One form for both spellings, so that selectors can be compared."""
    exact = (selector.get("matchLabels") or {}).items()
    return {(key, "In", (value,)) for key, value in exact} | {
        (term["key"], term["operator"], tuple(sorted(term.get("values") or ())))
        for term in selector.get("matchExpressions") or []
    }


def other_than(selector: Json | None, labels: Mapping[str, str]) -> str:
    """Returns words for a selector that does not ask for exactly these labels."""
    wanted = {"matchLabels": labels}
    if selector is not None and requirements(selector) == requirements(wanted):
        return ""
    return f"selects {describe(selector)}, expected {describe(wanted)}"


def describe(selector: Json | None) -> str:
    if selector is None:
        return "nothing"
    return ", ".join(map(_in_words, sorted(requirements(selector)))) or "everything"


def mismatch(selector: Json | None, labels: Mapping[str, str], owner: str) -> str:
    """Returns words for one label by which `owner` fails the selector, if it does."""
    if selector is None:
        return "selects nothing"
    if not (failed := unmet(selector, labels)):
        return ""
    key = min(failed)[0]
    has = f"{key}={labels[key]}" if key in labels else f"no label {key}"
    return f"selects {_in_words(min(failed))}, and {owner} has {has}"


def _in_words(requirement: Requirement) -> str:
    key, operator, values = requirement
    if operator == "In" and len(values) == 1:
        return f"{key}={values[0]}"
    return f"{key} {operator} {','.join(values)}".strip()
