"""Renders clusterctl-style templates into the objects that a run would create."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import msgspec

from fleet_acceptance import documents, redaction
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import capi

# Fleet's own templates start with a space, a dash or a dot, go on past the name, or close a block.
_START = re.compile(
    r"\$\{(?:(?!(?:end|else)\})([A-Za-z_]\w*)(\}|:?[=-])|[ \t]*([A-Z_][A-Z0-9_]*)[ \t]*\})", re.A
)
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
    while found := _START.search(text, position):
        name, end = found[1] or found[3], found.end()
        value = variables.get(name)
        if found[2] not in (None, "}"):
            end = _closing_brace(text, end, name) + 1
            value = value or substitute(text[found.end() : end - 1], variables, missing, depth + 1)
        elif value is None:
            missing.add(name)
        if name not in _SUPPLIED:
            redaction.remember(variables.get(name), name, own=True)
        pieces += [text[position : found.start()], value or ""]
        position, size = end, size + len(value or "")
        if size > documents.MAX_BYTES:
            raise CannotJudge(
                f"The variables expand past the limit of {documents.MAX_BYTES // 2**20} MiB."
            )
    return "".join([*pieces, text[position:]])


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
    def __init__(self, files: list[Path], run: str, variables: Mapping[str, str]) -> None:
        name = f"acceptance-{run.rpartition('-')[2]}"
        supplied = dict(zip(_SUPPLIED, (name, name, f"{name}-class"), strict=True))
        self.variables = {**variables, **os.environ}
        self.variables |= {key: self.variables.get(key) or value for key, value in supplied.items()}
        self._texts = {file: documents.read_text(file) for file in files}
        self.objects = self.render()

    def render(self, **overrides: str) -> list[Json]:
        variables = self.variables | overrides
        missing: set[str] = set()
        texts = {}
        for file, text in self._texts.items():
            if found := _UNSUPPORTED.search(text):
                line = text.count("\n", 0, found.start()) + 1
                raise CannotJudge(
                    f"{file}, line {line}: `{found[0]}` starts a string function, and only "
                    "defaults are supported."
                )
            texts[file] = substitute(text, variables, missing)
        if missing:
            raise CannotJudge(
                f"The templates need these variables: {', '.join(sorted(missing))}. "
                "Set them in the environment or under `variables` in the settings."
            )
        return _placed([_objects(text, file) for file, text in texts.items()], variables)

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
    """A file without a cluster goes beside the class, if clusters look for it there."""
    clusters = [capi.CapiCluster(item) for objects in files for item in objects if is_cluster(item)]
    apart = any(c.explicit_class_namespace == variables["TOPOLOGY_NAMESPACE"] for c in clusters)
    for objects in files:
        beside_class = apart and not any(map(is_cluster, objects))
        for item in objects:
            if item["kind"] not in _CLUSTER_SCOPED and not item["metadata"].get("namespace"):
                home = "TOPOLOGY_NAMESPACE" if beside_class else "NAMESPACE"
                item["metadata"]["namespace"] = variables[home]
    return [item for objects in files for item in objects]
