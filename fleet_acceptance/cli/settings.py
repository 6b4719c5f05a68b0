"""One validated settings object. Flags beat the environment, which beats the file."""

import contextlib
import difflib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.kube import clock

ENVIRONMENT_PREFIX = "FLEET_ACCEPTANCE_"
LIVE_TIMES = {"timeout": 500.0, "hold": 30.0}
SANDBOX_TIMES = {"timeout": 25.0, "hold": 2.0}
# Given several times, these add up.
REPEATABLE = (
    "cluster", "disposable", "provision", "apply", "sibling", "features", "tags", "settings",
)  # fmt: skip

_TARGETS = ("kubeconfig", "sandbox", "archive")
_PERMISSIONS = ("disposable", "provision")
_PATHS = (
    "kubeconfig", "archive", "crds", "reports", "rerun", "provision", "features", "waivers",
    "settings", "baseline", "apply",
)  # fmt: skip
# An unset shell variable must not widen a run, or turn it on the default cluster.
_NEVER_EMPTY = (
    *_TARGETS, "context", "cluster", "tags", "shard", "rerun", "features", "settings", "baseline",
)  # fmt: skip
_SWITCH_WORDS = dict.fromkeys(("yes", "y", "on"), True) | dict.fromkeys(("no", "n", "off"), False)
_CLUSTER = re.compile(r"[a-z0-9][a-z0-9-]*/[a-z0-9][a-z0-9.-]*")


class Workload(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    kubeconfig: str | None = None
    context: str | None = None
    archive: str | None = None
    cni: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9][a-z0-9.-]*$")] | None = None


class Settings(msgspec.Struct, forbid_unknown_fields=True, frozen=True, rename="kebab"):
    kubeconfig: str | None = None
    context: str | None = None
    direct: bool = False
    sandbox: bool = False
    fault: str | None = None
    crds: str | None = None
    real_nodes: bool = False
    archive: str | None = None
    baseline: str | None = None
    features: tuple[str, ...] = ()
    built_in: bool = False
    cluster: tuple[str, ...] = ()
    # A scenario must satisfy them all.
    tags: tuple[str, ...] = ()
    shard: str | None = None
    rerun: str | None = None
    mode: Literal["caapf", "rancher"] | None = None
    provision: tuple[str, ...] = ()
    apply: tuple[str, ...] = ()
    # NAME=VALUE: the variables in which a second provisioned cluster differs from the first.
    sibling: tuple[str, ...] = ()
    disposable: tuple[str, ...] = ()
    keep_on_failure: bool = False
    probe_image: Annotated[str, msgspec.Meta(pattern=r"^\S+$")] = "busybox:1.37.0"
    timeout: float = LIVE_TIMES["timeout"]
    # None for an archive, whose evidence knows how long it was watched.
    hold: float | None = None
    concurrency: Annotated[int, msgspec.Meta(ge=1, le=256)] = 96
    waivers: str | None = None
    label: str = ""
    reports: str = "reports"
    no_html: bool = False
    variables: dict[str, str] = {}
    workloads: dict[str, Workload] = {}

    @property
    def target(self) -> Literal["live", "sandbox", "archive"]:
        return "sandbox" if self.sandbox else "archive" if self.archive else "live"


_KEYS = ("settings", *Settings.__struct_encode_fields__)
_SWITCHES = {field.encode_name for field in msgspec.structs.fields(Settings) if field.type is bool}


@dataclass(frozen=True)
class _Layer:
    origin: str
    values: dict[str, Any]


def load(options: Mapping[str, Any]) -> Settings:
    given = [_layer(_from_environment(), f"{ENVIRONMENT_PREFIX}*"), _layer(options, "Options")]
    files = [Path(file) for layer in given for file in layer.values.pop("settings", ())]
    merged = _merge([*map(_from_file, files), *given])
    if not merged.get("archive"):
        merged = (SANDBOX_TIMES if merged.get("sandbox") else LIVE_TIMES) | merged
    settings = documents.convert(merged, Settings, "Settings")
    _check(settings)
    return settings


def reports_folder(options: Mapping[str, Any]) -> str:
    """Where to report that the settings are wrong, so that `latest` there is not an old pass."""
    given = _from_environment() | {key: value for key, value in options.items() if value}
    with contextlib.suppress(CannotJudge, TypeError, KeyError):
        if "reports" in given:
            return _path(given["reports"], Path(), "")
        file = Path(_as_list(given["settings"])[-1])
        return _path(_read(file)["reports"], file.parent, "")
    return "reports"


def parse_shard(shard: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,6})/(\d{1,6})", shard)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise CannotJudge(f"The shard `{shard}` must be I/N with I from 1 to N, such as 1/4.")
    return int(found[1]), int(found[2])


def _merge(layers: list[_Layer]) -> dict[str, Any]:
    """What was said about one installation is never carried over to another."""
    merged: dict[str, Any] = {}
    meant_for: dict[str, tuple[_Layer, tuple[object, ...]]] = {}
    for layer in layers:
        values = layer.values
        # A nearer choice of target replaces the other.
        if any(values.get(key) for key in _TARGETS):
            for key in _TARGETS if values.get("kubeconfig") else (*_TARGETS, "context"):
                merged.pop(key, None)
        merged |= values | {"tags": (*merged.get("tags", ()), *values.get("tags", ()))}
        for key in values.keys() & {*_PERMISSIONS, "workloads"}:
            meant_for[key] = layer, _installation(merged)
    for key, (layer, installation) in meant_for.items():
        if installation == _installation(merged):
            continue
        if key == "workloads":
            if any(installation) or merged.get("sandbox"):
                merged[key] = {name: _without_access(own) for name, own in merged[key].items()}
        elif merged.get("archive"):
            del merged[key]
            merged.pop("apply", None)
            merged.pop("sibling", None)
        elif any(installation) and not merged.get("sandbox"):
            raise CannotJudge(
                f"{layer.origin} gives `{key}` for another installation than the one that this run "
                f"is pointed at. To change this one, pass --{key} together with its kubeconfig."
            )
    return merged


def _installation(values: Mapping[str, Any]) -> tuple[object, ...]:
    file = values.get("kubeconfig")
    others = (values.get(key) or None for key in ("context", "sandbox", "archive"))
    return (file and os.path.realpath(file), *others)


def _without_access(workload: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in workload.items() if key not in ("kubeconfig", "context")}


def _from_environment() -> dict[str, str]:
    return {
        name.removeprefix(ENVIRONMENT_PREFIX).lower(): value
        for name, value in os.environ.items()
        if name.startswith(ENVIRONMENT_PREFIX)
    }


def _from_file(path: Path) -> _Layer:
    layer = _layer(_read(path), str(path), path.parent)
    if "settings" in layer.values:
        raise CannotJudge(f"{path}: a settings file cannot name another. Repeat --settings.")
    for entry in layer.values.get("workloads", {}).values():
        entry |= {k: _path(entry[k], path.parent, path) for k in entry.keys() & _PATHS if entry[k]}
    return layer


def _read(path: Path) -> dict[str, Any]:
    return documents.parse_mapping(documents.read_text(path), path, as_text=True)


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _path(text: str, folder: Path, origin: object) -> str:
    try:
        return str(folder / Path(text).expanduser())
    except (RuntimeError, ValueError):
        raise CannotJudge(f"{origin}: `{text}` names a user who has no home folder here.") from None


def _layer(given: Mapping[str, Any], origin: str, folder: Path = Path()) -> _Layer:
    values: dict[str, Any] = {}
    for name, value in given.items():
        key = str(name).replace("_", "-")
        if key not in _KEYS:
            near = difflib.get_close_matches(key.lower(), _KEYS, n=1)
            advice = f" Did you mean `{near[0]}`?" if near else ""
            raise CannotJudge(f"{origin}: unknown setting `{name}`.{advice}")
        is_blank = any(map(_is_blank, _as_list(value))) or (key, value) == ("cluster", [])
        if key in _NEVER_EMPTY and is_blank:
            raise CannotJudge(
                f"{origin}: `{key}` was given, but is empty. Fill it in or leave it out."
            )
        if value not in (None, "", []):
            values[key] = _typed(key, value)
    own = {key: value for key, value in values.items() if key != "settings"}
    checked = documents.convert(own, Settings, origin)
    for key in values.keys() & _PATHS:
        paths = [_path(text, folder, origin) for text in _as_list(values[key])]
        values[key] = paths if key in REPEATABLE else paths[0]
    return _Layer(origin, values | ({"sandbox": checked.sandbox} if "sandbox" in values else {}))


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip(", \t\r\n")


def _without_blanks(entry: Any) -> Any:
    return {k: v for k, v in entry.items() if v != ""} if isinstance(entry, dict) else entry


def _typed(key: str, value: Any) -> Any:
    if key in LIVE_TIMES:
        return clock.duration(str(value), f"The {key}")
    if key in _SWITCHES and isinstance(value, str):
        return _SWITCH_WORDS.get(value.lower(), value)
    if key == "variables" and isinstance(value, dict):
        return {name: "" if text is None else text for name, text in value.items()}
    if key == "workloads" and isinstance(value, dict):
        return {name: _without_blanks(own or {}) for name, own in value.items()}
    if key in REPEATABLE and isinstance(value, str) and key not in ("tags", "settings"):
        return [part.strip() for part in value.split(",") if part.strip()]
    return _as_list(value) if key in REPEATABLE else value


def _check(settings: Settings) -> None:
    chosen = [key for key in _TARGETS if getattr(settings, key)]
    if len(chosen) > 1 or (settings.context and settings.target != "live"):
        raise CannotJudge("Choose one target: a kubeconfig and context, --sandbox or --archive.")
    if (settings.fault or settings.crds or settings.real_nodes) and not settings.sandbox:
        raise CannotJudge("--fault, --crds and --real-nodes only apply to --sandbox.")
    if settings.archive and (settings.provision or settings.disposable):
        raise CannotJudge("An archive cannot be changed: leave out --provision and --disposable.")
    if (settings.apply or settings.sibling) and not settings.provision:
        raise CannotJudge("--apply and --sibling are for the clusters that --provision creates.")
    if settings.sandbox and any(
        own.kubeconfig or own.context for own in settings.workloads.values()
    ):
        raise CannotJudge("A sandbox has its own workload clusters: name no kubeconfig for them.")
    if settings.shard:
        parse_shard(settings.shard)
        if settings.provision or "all" in settings.disposable:
            raise CannotJudge(
                "--shard cannot go with --provision or --disposable all: the shards would collide."
            )
    for name in (*settings.cluster, *settings.workloads, *set(settings.disposable) - {"all"}):
        if not _CLUSTER.fullmatch(name):
            raise CannotJudge(f"The cluster `{name}` must be given as NAMESPACE/NAME.")
