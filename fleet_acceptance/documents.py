"""YAML and JSON files from outside, read within stated limits."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from fleet_acceptance.errors import CannotJudge

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 100
MAX_NODES = 500_000

T = TypeVar("T")


class _Loader(yaml.CSafeLoader):
    """Reads scalars as kubectl does: dates, `=` and base-60 numbers stay text."""


def _as_text(loader: _Loader, node: yaml.ScalarNode) -> object:
    return node.value


def _number_or_text(loader: _Loader, node: yaml.ScalarNode) -> object:
    if ":" in node.value:
        return node.value
    return yaml.CSafeLoader.yaml_constructors[node.tag](loader, node)


for _tag in ("timestamp", "value"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _as_text)
for _tag in ("int", "float"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _number_or_text)


def files_in(folder: Path, pattern: str) -> list[Path]:
    """In order, and without what macOS adds when it packs or copies a folder."""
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


def parse_all(text: str, origin: object, *, as_text: bool = False) -> list[Any]:
    """The non-empty documents. Errors give the line but never quote it: it may hold a secret."""
    try:
        _check_shape(text, origin)
        parsed = yaml.load_all(text, yaml.CBaseLoader if as_text else _Loader)
        return [each for each in parsed if each not in (None, "")]
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # The parser's look-ahead got there first.
            raise _too_deep(origin) from None
        line = error.problem_mark.line + 1 if error.problem_mark else "?"
        problem = re.sub(
            r"(tag|alias|handle|anchor) .*", r"\1; quote the value", str(error.problem)
        )
        raise CannotJudge(f"{origin}, line {line}: not valid YAML: {problem}.") from None
    except (yaml.YAMLError, ValueError):
        raise CannotJudge(f"{origin} is not valid YAML: it has an illegal character.") from None


def parse_mapping(text: str, origin: object, *, as_text: bool = False) -> dict[str, Any]:
    """With `as_text`, scalars stay as typed: version 1.30 does not become 1.3."""
    documents = parse_all(text, origin, as_text=as_text) or [{}]
    if len(documents) > 1 or not isinstance(documents[0], dict):
        raise CannotJudge(f"{origin} must hold one YAML document of keys and values.")
    return documents[0]


def read_mapping(path: Path) -> dict[str, Any]:
    return parse_mapping(read_text(path), path)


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


def parse_versioned(text: str, shape: type[T], known: int, origin: object) -> T:
    if (found := parse_json(text, _Versioned, origin).format) != known:
        raise CannotJudge(f"{origin} has format {found}; this release reads format {known}.")
    return parse_json(text, shape, origin)


def dump(*documents: object) -> str:
    return yaml.dump_all(documents, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)


@dataclass
class _Collection:
    anchor: str | None
    nodes_before: int
    is_mapping: bool
    children: int = 0
    keys: set[str] = field(default_factory=set)


def _check_shape(text: str, origin: object) -> None:
    """Refuses deep nesting, alias bombs and repeated keys before anything is built."""
    nodes = 0
    anchored: dict[str | None, int] = {}
    parents: list[_Collection] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionEndEvent):
            closed = parents.pop()
            anchored[closed.anchor] = nodes - closed.nodes_before
        if not isinstance(event, yaml.NodeEvent):
            continue
        if parents:
            _count_child(parents[-1], event, origin)
        if isinstance(event, yaml.CollectionStartEvent):
            parents.append(
                _Collection(event.anchor, nodes, isinstance(event, yaml.MappingStartEvent))
            )
            anchored[event.anchor] = MAX_NODES  # An alias from inside would be endless.
        nodes += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(parents) > MAX_DEPTH:
            raise _too_deep(origin)
        if nodes > MAX_NODES:
            raise CannotJudge(f"{origin} expands past the limit of {MAX_NODES:,} values.")


def _too_deep(origin: object) -> CannotJudge:
    return CannotJudge(f"{origin} is nested deeper than the limit of {MAX_DEPTH} levels.")


def _count_child(parent: _Collection, event: yaml.NodeEvent, origin: object) -> None:
    if parent.is_mapping and parent.children % 2 == 0 and isinstance(event, yaml.ScalarEvent):
        if event.value in parent.keys and event.value != "<<":
            line = event.start_mark.line + 1 if event.start_mark else "?"
            raise CannotJudge(f"{origin}, line {line}: the key `{event.value}` appears twice.")
        parent.keys.add(event.value)
    parent.children += 1
