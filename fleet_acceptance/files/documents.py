"""YAML and JSON files from outside, read within stated limits."""

import base64
import json
import math
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import scalars

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 100
MAX_NODES = 500_000

T = TypeVar("T")


_TAG = "tag:yaml.org,2002:"
_PLAIN = f"{_TAG}plain"
_WRONG_TAG = "the value is not one for the tag; quote the value"
_TAGGED_TYPES = {"bool": (bool,), "int": (int,), "float": (int, float), "null": (type(None),)}


class _Loader(yaml.CSafeLoader):
    """Builds only what JSON can hold."""

    def __init__(self, text: str, origin: object, dialect: scalars.Dialect) -> None:
        super().__init__(text)
        self._origin = origin
        self._dialect = dialect

    def resolve(self, kind: type, value: str, implicit: Any) -> str:
        if kind is not yaml.ScalarNode:
            return f"{_TAG}{'map' if kind is yaml.MappingNode else 'seq'}"
        return _PLAIN if implicit[0] else f"{_TAG}str"

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """An alias is built again, so that a change in one place never shows in another."""
        tag = node.tag.removeprefix(_TAG)
        if isinstance(node, yaml.MappingNode) and tag == "map":
            return self._mapping(node)
        if isinstance(node, yaml.SequenceNode) and tag == "seq":
            return [self.construct_object(item) for item in node.value]
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node, tag)
        raise _refusal(node, _WRONG_TAG)

    def _mapping(self, node: yaml.MappingNode) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own, seen = {}, set()
        for key, inner in node.value:
            value = self.construct_object(inner)
            if not isinstance(key, yaml.ScalarNode):
                raise _refusal(key, "a key must be text; quote a value that starts with `{`")
            if key.value in seen and key.value != "<<":
                place = f"{self._origin}, line {key.start_mark.line + 1}"
                raise CannotJudge(f"{place}: the key `{key.value}` appears twice.")
            seen.add(key.value)
            if (key.tag, key.value) != (_PLAIN, "<<"):
                name = self.construct_object(key)
                name = key.value if name is None else name
                own[name if isinstance(name, str) else json.dumps(name)] = value
                continue
            for source in reversed(value) if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise _refusal(inner, "`<<` merges only keys and values")
                merged |= source
        return merged | own

    def _scalar(self, node: yaml.ScalarNode, tag: str) -> object:
        if tag in ("str", "timestamp"):
            return node.value
        if tag == "binary":
            try:
                return base64.b64decode("".join(node.value.split()), validate=True).decode()
            except ValueError:
                raise _refusal(node, "the `!!binary` value is not text in base64") from None
        value = (self._dialect if tag == "plain" else scalars.as_kubectl)(node.value)
        if tag != "plain" and type(value) not in _TAGGED_TYPES.get(tag, ()):
            raise _refusal(node, _WRONG_TAG)
        if isinstance(value, float) and not math.isfinite(value):
            raise _refusal(node, "JSON has no such number; quote the value")
        return value


def _refusal(node: yaml.Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


class _Dumper(yaml.CSafeDumper):
    """Quotes whatever PyYAML or kubectl would not read as text."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None if scalars.as_kubectl(text) == text else "'"
        return self.represent_scalar(f"{_TAG}str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def files_in(folder: Path, pattern: str) -> list[Path]:
    """Returns the matching paths in order, without the files that macOS adds to a copy."""
    return sorted(
        path
        for path in folder.glob(pattern)
        if not any(part.startswith(("._", "__MACOSX")) for part in path.parts[len(folder.parts) :])
    )


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise CannotJudge(f"{path} is larger than the limit of {limit // 2**20} MiB.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise CannotJudge(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CannotJudge(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def parse_all(
    text: str, origin: object, dialect: scalars.Dialect = scalars.as_kubectl
) -> list[Any]:
    """Returns the non-empty documents. An error never quotes a line, which may hold a secret."""
    try:
        _check_size(text, origin)
        loader: Any = partial(_Loader, origin=origin, dialect=dialect)
        parsed = yaml.load_all(text, loader)
        return [document for document in parsed if document not in (None, "")]
    except RecursionError:  # Aliases can nest what the text does not.
        raise _too_deep(origin) from None
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # The parser's look-ahead got there first.
            raise _too_deep(origin) from None
        line = error.problem_mark.line + 1 if error.problem_mark else "?"
        problem = re.sub(r"(alias|handle|anchor) .*", r"\1; quote the value", str(error.problem))
        first = text[error.problem_mark.index :][:1] if error.problem_mark else ""
        if first in ("@", "`", "%"):
            problem = f"a value that starts with {first} needs quotes around it"
        raise CannotJudge(f"{origin}, line {line}: not valid YAML: {problem}.") from None
    except (yaml.YAMLError, ValueError):
        raise CannotJudge(f"{origin} is not valid YAML: it has an illegal character.") from None


def parse_mapping(text: str, origin: object, *, as_text: bool = False) -> dict[str, Any]:
    """With `as_text`, scalars stay as typed: version 1.30 does not become 1.3."""
    dialect = scalars.as_typed if as_text else scalars.as_kubectl
    return _only_mapping(parse_all(text, origin, dialect), origin)


def _only_mapping(documents: list[Any], origin: object) -> dict[str, Any]:
    documents = documents or [{}]
    if len(documents) > 1 or not isinstance(documents[0], dict):
        raise CannotJudge(f"{origin} must hold one YAML document of keys and values.")
    return documents[0]


def read_mapping(path: Path) -> dict[str, Any]:
    return parse_mapping(read_text(path), path)


def read_stored(path: Path) -> dict[str, Any]:
    """Reads an object that a program wrote into an archive."""
    return _only_mapping(parse_all(read_text(path), path, scalars.as_stored), path)


def convert(data: object, shape: type[T], origin: object) -> T:
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).replace("Object contains unknown field", "unknown key")
        raise CannotJudge(f"{origin}: {problem.replace('`$.', '`')}") from None


def parse_json(text: str, shape: type[T], origin: object) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise CannotJudge(f"{origin} is damaged: {error}") from None


class _Versioned(msgspec.Struct):
    format: int


def parse_versioned(
    text: str,
    shape: type[T],
    newest: int,
    origin: object,
    migrate: Callable[[dict[str, Any]], None],
) -> T:
    """Parses JSON that has a `format`. Migrates an earlier format, and refuses a later one."""
    found = parse_json(text, _Versioned, origin).format
    if not 1 <= found <= newest:
        raise CannotJudge(f"{origin} has format {found}; this release reads up to format {newest}.")
    if found < newest:
        content = parse_json(text, dict, origin)
        try:
            migrate(content)
        except (KeyError, TypeError, AttributeError, ValueError):
            raise CannotJudge(f"{origin} is damaged: it does not fit format {found}.") from None
        text = json.dumps(content | {"format": newest})
    return parse_json(text, shape, origin)


def dump(*documents: object) -> str:
    return yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def _check_size(text: str, origin: object) -> None:
    """Refuses deep nesting and alias bombs before anything is built."""
    nodes = 0
    anchored: dict[str | None, int] = {}
    # For each open list or mapping: its anchor, and how many nodes came before it.
    parents: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            parents.append((event.anchor, nodes))
            anchored[event.anchor] = MAX_NODES  # An alias from inside would be endless.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, nodes_before = parents.pop()
            anchored[anchor] = nodes - nodes_before
        if isinstance(event, yaml.NodeEvent):
            nodes += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(parents) > MAX_DEPTH:
            raise _too_deep(origin)
        if nodes > MAX_NODES:
            raise CannotJudge(f"{origin} expands past the limit of {MAX_NODES:,} values.")


def _too_deep(origin: object) -> CannotJudge:
    return CannotJudge(f"{origin} is nested deeper than the limit of {MAX_DEPTH} levels.")
