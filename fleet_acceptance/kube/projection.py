"""Keeps the parts of an object that a shape names. The rest is never even decoded."""

from collections.abc import Callable
from typing import Any, TypeAlias

import msgspec

# True takes a value whole, a function rewrites it, and a dictionary names what to keep of an
# object or of each object in a list. A pair of them first keeps and then rewrites.
# Shapes are constants: each is compiled once, and kept.
Rewrite: TypeAlias = Callable[[Any], Any]
Shape: TypeAlias = "bool | Rewrite | dict[str, Shape] | tuple[dict[str, Shape], Rewrite]"

_compiled: dict[int, tuple[Shape, Any]] = {}


def project(value: Any, shape: Shape) -> Any:
    if isinstance(shape, dict):
        return msgspec.to_builtins(msgspec.convert(value, _struct_for(shape)))
    return shape(value) if callable(shape) else value


def project_json(text: bytes | msgspec.Raw, shape: Shape) -> Any:
    if isinstance(shape, dict):
        return msgspec.to_builtins(msgspec.json.decode(text, type=_struct_for(shape)))
    return project(msgspec.json.decode(text), shape)


def _struct_for(shape: dict[str, Shape]) -> Any:
    if id(shape) not in _compiled:
        _compiled[id(shape)] = shape, _compile(shape)
    return _compiled[id(shape)][1]


def _compile(shape: dict[str, Shape]) -> Any:
    """Returns a msgspec Struct that decodes only the fields of the shape."""
    keys = {f"field{number}": key for number, key in enumerate(shape)}
    parts = {name: shape[key] for name, key in keys.items()}
    rewrites = [(name, found) for name, part in parts.items() if (found := _rewrite_of(part))]

    def rewrite(self: object) -> None:
        for name, function in rewrites:
            if (value := getattr(self, name)) is not None:
                setattr(self, name, function(value))

    kept: Any = msgspec.defstruct(
        "Kept",
        [(name, _field_type(part), None) for name, part in parts.items()],
        namespace={"__post_init__": rewrite} if rewrites else None,
        rename=keys,
        omit_defaults=True,
    )
    return kept


def _rewrite_of(shape: Shape) -> Rewrite | None:
    if isinstance(shape, tuple):
        return lambda kept: shape[1](msgspec.to_builtins(kept))
    return shape if callable(shape) else None


def _field_type(shape: Shape) -> Any:
    if isinstance(shape, tuple):
        return _field_type(shape[0])
    if not isinstance(shape, dict):
        return Any
    one = _struct_for(shape)
    return one | list[one] | None  # type: ignore[valid-type]
