"""Renders clusterctl-style templates into the objects that a run would create."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from fleet_acceptance import CannotJudge
from fleet_acceptance.change.permission import invented_name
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
    """Fills in `${NAME}` and `${NAME:=default}`, and adds the names it lacks to `missing`."""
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
    """Returns the text for a `$` that starts no placeholder, and where to go on reading."""
    # As in clusterctl, a default has no escapes.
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


def labels_of(item: Json) -> dict[str, str]:
    return item["metadata"].get("labels") or {}


def with_labels(item: Json, labels: dict[str, str]) -> Json:
    return item | {"metadata": item["metadata"] | {"labels": labels}}


class Templates:
    def __init__(
        self,
        files: list[Path],
        run: str,
        variables: Mapping[str, str],
        inside: Sequence[Path] = (),
        sibling: Sequence[str] = (),
    ) -> None:
        """`inside` are files for each new cluster. `sibling` has NAME=VALUE for a second one."""
        name = invented_name(run)
        self._variables = {**variables, **os.environ}
        for key, default in zip(_SUPPLIED, (name, name, f"{name}-class"), strict=True):
            self._variables[key] = self._variables.get(key) or default
        self._texts = {file: documents.read_text(file) for file in files}
        self._inside = {file: documents.read_text(file) for file in inside}
        self.objects = _placed(render(self._texts, self._variables), self._variables)
        render(self._inside, self._variables)  # So that a mistake shows before anything is built.
        # The key of each cluster's sibling, and the objects that the siblings add.
        self.siblings: dict[str, str] = {}
        self.of_siblings: list[Json] = []
        if sibling:
            self._add_siblings(sibling)

    def render_inside(self, key: str) -> list[Json]:
        """Returns the objects to apply inside the cluster with this key."""
        variables = self._of_sibling if key in self.siblings.values() else self._variables
        namespace, name = key.split("/")
        files = render(self._inside, variables | {"CLUSTER_NAME": name, "NAMESPACE": namespace})
        return [item for objects in files for item in objects]

    @staticmethod
    def namespaces(objects: list[Json]) -> list[str]:
        """Returns the namespaces that the objects use, and that are not among them."""
        declared = {key_of(item) for item in objects if item["kind"] == "Namespace"}
        return sorted({item["metadata"].get("namespace", "") for item in objects} - {"", *declared})

    def _add_siblings(self, assignments: Sequence[str]) -> None:
        self._of_sibling = self._variables | {
            "CLUSTER_NAME": f"{self._variables['CLUSTER_NAME']}-b"
        }
        text = "".join([*self._texts.values(), *self._inside.values()])
        used = {found[1] or found[3] for found in _START.finditer(text)} | {*_SUPPLIED}
        for name, sign, value in (assignment.partition("=") for assignment in assignments):
            # After a slip, both clusters would get the address or the resource group of the first.
            if not (sign and value and name in used):
                raise CannotJudge(
                    "--sibling takes NAME=VALUE, where NAME is one of the templates' variables: "
                    f"{', '.join(sorted(used))}."
                )
            self._of_sibling[name] = value
        second = _placed(render(self._texts, self._of_sibling), self._of_sibling)
        for first, own in zip(self.objects, second, strict=False):
            if key_of(own) != key_of(first):
                self.of_siblings.append(own)
                if is_cluster(own):
                    self.siblings[key_of(first)] = key_of(own)
            elif own != first:
                raise CannotJudge(
                    f"--sibling changes {own['kind']} {key_of(own)}, which both clusters would "
                    "share. Put ${CLUSTER_NAME} in its name."
                )
        if not self.siblings:
            raise CannotJudge("--sibling needs a Cluster whose name comes from a variable.")


def render(files: Mapping[Path, str], variables: Mapping[str, str]) -> list[list[Json]]:
    """Returns the objects of each file."""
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
    """Returns all objects, each with a namespace: the cluster's, or that of a class apart."""
    clusters = [capi.CapiCluster(item) for objects in files for item in objects if is_cluster(item)]
    apart = variables["TOPOLOGY_NAMESPACE"] in [item.explicit_class_namespace for item in clusters]
    shared = [item for objects in files if not any(map(is_cluster, objects)) for item in objects]
    beside_class = {id(item) for item in _read_beside_the_class(shared)} if apart else set()
    everything = [item for objects in files for item in objects]
    for item in everything:
        if item["kind"] not in _CLUSTER_SCOPED and not item["metadata"].get("namespace"):
            home = "TOPOLOGY_NAMESPACE" if id(item) in beside_class else "NAMESPACE"
            item["metadata"]["namespace"] = variables[home]
    return everything


def _read_beside_the_class(objects: list[Json]) -> list[Json]:
    """Returns the class, its templates, and Fleet's objects with what they name.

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
    """Returns the names in a spec, such as `helmSecretName` and those of `downstreamResources`."""
    values = list(spec.values()) if isinstance(spec, dict) else []
    entries = [entry for value in values if isinstance(value, list) for entry in value]
    values += [entry.get("name") for entry in entries if isinstance(entry, dict)]
    return [value for value in values if isinstance(value, str)]
