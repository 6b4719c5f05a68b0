"""Renders clusterctl-style templates into the objects that a run would create."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents, redaction
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import capi

# Fleet's own templates start with a space, a dash or a dot, go on past the name, or close a block.
_START = re.compile(
    r"\$\{(?:(?!(?:end|else)\})([A-Za-z_]\w*)(\}|:?[=-])|[ \t]*([A-Z_][A-Z0-9_]*)[ \t]*\})", re.A
)
_ESCAPE = re.compile(r"\$\$(\{\s*[\w$]+\s*\})?", re.A)
_UNSUPPORTED = re.compile(r"\$\{(?:#[A-Z_]\w*\}|[A-Z_][A-Z0-9_]*(?:[/#%^,]|:[^=-]))")
_BRACES = re.compile(r"[{}\n]")
_MAX_NESTING = 10
_SUPPLIED = ("CLUSTER_NAME", "NAMESPACE", "TOPOLOGY_NAMESPACE")
_CLUSTER_SCOPED = {
    "Namespace", "ClusterRole", "ClusterRoleBinding", "CustomResourceDefinition",
    "FleetAddonConfig", "AWSClusterStaticIdentity", "AWSClusterRoleIdentity",
    "AWSClusterControllerIdentity", "VSphereClusterIdentity",
}  # fmt: skip


class _Metadata(msgspec.Struct):
    name: str
    namespace: str | None = None
    labels: dict[str, str] | None = None


class _Object(msgspec.Struct, rename="camel"):
    api_version: str
    kind: str
    metadata: _Metadata


def substitute(text: str, variables: Mapping[str, str], missing: set[str], depth: int = 0) -> str:
    """`${NAME}`, and `${NAME:=default}` with `:-`, `=` or `-`. Values are not scanned again."""
    if depth > _MAX_NESTING:
        raise CannotJudge(f"Defaults are nested deeper than the limit of {_MAX_NESTING}.")
    pieces, position, size = [], 0, 0
    while (start := text.find("$", position)) >= 0:
        pieces.append(text[position:start])
        if not (found := _START.match(text, start)):
            piece, position = _literal(text, start, in_default=depth > 0)
            pieces.append(piece)
            continue
        name, end = found[1] or found[3], found.end()
        value = variables.get(name)
        if found[2] not in (None, "}"):
            end = _closing_brace(text, end, name) + 1
            value = value or substitute(text[found.end() : end - 1], variables, missing, depth + 1)
        elif value is None:
            missing.add(name)
        if name not in _SUPPLIED:
            redaction.remember(variables.get(name), name, own=True)
        pieces.append(value or "")
        position, size = end, size + len(value or "")
        if size > documents.MAX_BYTES:
            raise CannotJudge(
                f"The variables expand past the limit of {documents.MAX_BYTES // 2**20} MiB."
            )
    return "".join([*pieces, text[position:]])


def _literal(text: str, start: int, *, in_default: bool) -> tuple[str, int]:
    """What a `$` that starts no placeholder gives. As in clusterctl, a default has no escapes."""
    if not in_default and (escape := _ESCAPE.match(text, start)):
        return "$" + "".join((escape[1] or "").split()), escape.end()
    if found := _UNSUPPORTED.match(text, start):
        line = "" if in_default else f"line {text.count(chr(10), 0, start) + 1}: "
        raise CannotJudge(
            f"{line}`{found[0]}` starts a string function, and only defaults are supported. "
            "If it is meant for a shell, write `$$` for its `$`."
        )
    return "$", start + 1


def _closing_brace(text: str, start: int, name: str) -> int:
    depth = 1
    for found in _BRACES.finditer(text, start):
        if found[0] == "\n":
            break
        depth += 1 if found[0] == "{" else -1
        if depth == 0:
            return found.start()
    raise CannotJudge(f"The placeholder for {name} has no closing brace on its line.")


def is_cluster(item: Json) -> bool:
    return bool(item["kind"] == "Cluster" and item["apiVersion"].startswith(f"{capi.GROUP}/"))


def key_of(item: Json) -> str:
    metadata = item["metadata"]
    return "/".join(filter(None, (metadata.get("namespace"), metadata["name"])))


class Templates:
    def __init__(
        self, files: list[Path], run: str, variables: Mapping[str, str], inside: Sequence[Path] = ()
    ) -> None:
        """The files `inside` are for each new cluster itself."""
        name = f"acceptance-{run.rpartition('-')[2]}"
        supplied = dict(zip(_SUPPLIED, (name, name, f"{name}-class"), strict=True))
        self.variables = {**variables, **os.environ}
        self.variables |= {key: self.variables.get(key) or value for key, value in supplied.items()}
        self._texts = {file: documents.read_text(file) for file in files}
        self._inside = {file: documents.read_text(file) for file in inside}
        self.objects = self.render()
        self.render_inside()

    def render(self, **overrides: str) -> list[Json]:
        variables = self.variables | overrides
        return _placed(self._rendered(self._texts, variables), variables)

    def render_inside(self, **overrides: str) -> list[Json]:
        files = self._rendered(self._inside, self.variables | overrides)
        return [item for objects in files for item in objects]

    @staticmethod
    def _rendered(files: Mapping[Path, str], variables: Mapping[str, str]) -> list[list[Json]]:
        missing: set[str] = set()
        texts = {}
        for file, text in files.items():
            try:
                texts[file] = substitute(text, variables, missing)
            except CannotJudge as error:
                raise CannotJudge(f"{file}: {error}") from None
        if missing:
            raise CannotJudge(
                f"The templates need these variables: {', '.join(sorted(missing))}. "
                "Set them in the environment or under `variables` in the settings."
            )
        for text in texts.values():  # A password may also be typed in, or be a default.
            redaction.remember_text(text)
        return [_objects(text, file) for file, text in texts.items()]

    @staticmethod
    def namespaces(objects: list[Json]) -> list[str]:
        """Those in use that the templates do not declare."""
        declared = {each["metadata"]["name"] for each in objects if each["kind"] == "Namespace"}
        return sorted({each["metadata"].get("namespace", "") for each in objects} - {"", *declared})


def _objects(text: str, file: Path) -> list[Json]:
    objects: list[Json] = []
    for document in documents.parse_all(text, file):
        is_list = isinstance(document, dict) and document.get("kind") == "List"
        objects += documents.convert(document.get("items"), list, file) if is_list else [document]
    for number, item in enumerate(objects, 1):
        documents.convert(item, _Object, f"{file}, object {number}")
    if not objects:
        raise CannotJudge(f"{file} holds no object.")
    return objects


def _placed(files: list[list[Json]], variables: Mapping[str, str]) -> list[Json]:
    """What is looked up beside the class goes there, if that is apart from the cluster."""
    clusters = [capi.CapiCluster(item) for objects in files for item in objects if is_cluster(item)]
    apart = any(c.explicit_class_namespace == variables["TOPOLOGY_NAMESPACE"] for c in clusters)
    shared = [item for objects in files if not any(map(is_cluster, objects)) for item in objects]
    beside_class = {id(item) for item in _read_beside_the_class(shared)} if apart else set()
    everything = [item for objects in files for item in objects]
    for item in everything:
        if item["kind"] not in _CLUSTER_SCOPED and not item["metadata"].get("namespace"):
            home = "TOPOLOGY_NAMESPACE" if id(item) in beside_class else "NAMESPACE"
            item["metadata"]["namespace"] = variables[home]
    return everything


def _read_beside_the_class(objects: list[Json]) -> list[Json]:
    """The class, its templates, and Fleet's objects with what they name.

    A template is copied into the cluster's namespace, so what a template names is sought there.
    """
    fleets = [item for item in objects if item["apiVersion"].startswith("fleet.cattle.io/")]
    named = {name for item in fleets for name in _names_in(item.get("spec"))}
    return fleets + [
        item
        for item in objects
        if item["kind"] == "ClusterClass"
        or item["kind"].endswith("Template")
        or (item["kind"] in ("Secret", "ConfigMap") and item["metadata"]["name"] in named)
    ]


def _names_in(spec: object) -> list[str]:
    """Such as `helmSecretName`, and the entries of `downstreamResources`."""
    values = list(spec.values()) if isinstance(spec, dict) else []
    entries = (each for value in values if isinstance(value, list) for each in value)
    values += [each.get("name") for each in entries if isinstance(each, dict)]
    return [each for each in values if isinstance(each, str)]
