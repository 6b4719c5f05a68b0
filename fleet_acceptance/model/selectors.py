"""Kubernetes label selectors."""

from collections.abc import Callable, Mapping

from fleet_acceptance.kube.resource import Json

_OPERATORS: dict[str, Callable[[str | None, tuple[str, ...]], bool]] = {
    "In": lambda value, values: value in values,
    "NotIn": lambda value, values: value not in values,
    "Exists": lambda value, _: value is not None,
    "DoesNotExist": lambda value, _: value is None,
}


def matches(selector: Json | None, labels: Mapping[str, str]) -> bool:
    """An empty selector matches everything, an absent one nothing."""
    return selector is not None and all(
        operator in _OPERATORS and _OPERATORS[operator](labels.get(key), values)
        for key, operator, values in requirements(selector)
    )


def requirements(selector: Json) -> set[tuple[str, str, tuple[str, ...]]]:
    """One form for both spellings, so that selectors can be compared."""
    exact = (selector.get("matchLabels") or {}).items()
    return {(key, "In", (value,)) for key, value in exact} | {
        (each["key"], each["operator"], tuple(sorted(each.get("values") or ())))
        for each in selector.get("matchExpressions") or []
    }


def is_valid(selector: Json) -> bool:
    return all(operator in _OPERATORS for _, operator, _ in requirements(selector))


def selects_exactly(selector: Json | None, labels: Mapping[str, str]) -> bool:
    return selector is not None and requirements(selector) == requirements({"matchLabels": labels})


def describe(selector: Json | None) -> str:
    if selector is None:
        return "nothing"
    parts = (
        f"{key}={values[0]}"
        if operator == "In" and len(values) == 1
        else f"{key} {operator} {','.join(values)}".strip()
        for key, operator, values in sorted(requirements(selector))
    )
    return ", ".join(parts) or "everything"
