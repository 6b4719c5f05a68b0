"""One validated settings object. Flags beat the environment, which beats the file."""

import contextlib
import difflib
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import durationpy
import msgspec

from fleet_acceptance import documents
from fleet_acceptance.errors import CannotJudge

ENVIRONMENT_PREFIX = "FLEET_ACCEPTANCE_"
LIVE_TIMES = {"timeout": 500.0, "hold": 30.0}
SANDBOX_TIMES = {"timeout": 25.0, "hold": 2.0}

_TARGETS = ("kubeconfig", "sandbox", "archive")
_LISTS = ("cluster", "disposable", "provision")
_PATHS = ("kubeconfig", "archive", "crds", "reports", "rerun", "provision")
_CLUSTER = re.compile(r"[a-z0-9][a-z0-9-]*/[a-z0-9][a-z0-9.-]*")


class Workload(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    kubeconfig: str | None = None
    context: str | None = None
    archive: str | None = None
    cni: Literal["calico", "kindnet", "other"] | None = None


class Settings(msgspec.Struct, forbid_unknown_fields=True, frozen=True, rename="kebab"):
    kubeconfig: str | None = None
    context: str | None = None
    sandbox: bool = False
    fault: str | None = None
    crds: str | None = None
    archive: str | None = None
    cluster: tuple[str, ...] = ()
    tags: str | None = None
    shard: str | None = None
    rerun: str | None = None
    mode: Literal["caapf", "rancher"] | None = None
    provision: tuple[str, ...] = ()
    disposable: tuple[str, ...] = ()
    keep_on_failure: bool = False
    timeout: float = LIVE_TIMES["timeout"]
    # None for an archive, whose evidence knows how long it was watched.
    hold: float | None = None
    concurrency: Annotated[int, msgspec.Meta(ge=1, le=256)] = 16
    label: str = ""
    reports: str = "reports"
    no_html: bool = False
    variables: dict[str, str] = {}
    workloads: dict[str, Workload] = {}

    @property
    def target(self) -> Literal["live", "sandbox", "archive"]:
        return "sandbox" if self.sandbox else "archive" if self.archive else "live"


_KEYS = ("settings", *Settings.__struct_encode_fields__)


def load(options: Mapping[str, Any]) -> Settings:
    # An unset shell variable must not turn the run on the default cluster.
    for key in ("kubeconfig", "context", "archive", "cluster"):
        if options.get(key) == "":
            raise CannotJudge(f"--{key} was given, but is empty.")
    given = [
        _layer(_from_environment(), f"{ENVIRONMENT_PREFIX}*"),
        _layer(options, "Options"),
    ]
    files = [layer.pop("settings") for layer in given if "settings" in layer]
    merged: dict[str, Any] = {}
    for layer in (_from_file(Path(files[-1])) if files else {}, *given):
        if any(layer.get(key) for key in _TARGETS):  # A nearer choice of target replaces the other.
            for key in _TARGETS if layer.get("kubeconfig") else (*_TARGETS, "context"):
                merged.pop(key, None)
        merged |= layer
    if not merged.get("archive"):
        merged = (SANDBOX_TIMES if merged.get("sandbox") else LIVE_TIMES) | merged
    settings = documents.convert(merged, Settings, "Settings")
    _check(settings)
    return settings


def reports_folder(options: Mapping[str, Any]) -> str:
    """Where to report that the settings are wrong, so that `latest` there is not an old pass."""
    given = _from_environment() | {key: value for key, value in options.items() if value}
    if "reports" not in given and "settings" in given:
        path = Path(given["settings"])
        with contextlib.suppress(CannotJudge, TypeError, KeyError):
            return str(path.parent / Path(_read(path)["reports"]).expanduser())
    return str(given.get("reports") or "reports")


def parse_shard(shard: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,6})/(\d{1,6})", shard)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise CannotJudge(f"The shard `{shard}` must be I/N with I from 1 to N, such as 1/4.")
    return int(found[1]), int(found[2])


def _from_environment() -> dict[str, str]:
    return {
        name.removeprefix(ENVIRONMENT_PREFIX).lower(): value
        for name, value in os.environ.items()
        if name.startswith(ENVIRONMENT_PREFIX)
    }


def _from_file(path: Path) -> dict[str, Any]:
    def anchor(entry: dict[str, Any]) -> None:
        for key in entry.keys() & _PATHS:
            value = entry[key]
            named = [str(path.parent / Path(each).expanduser()) for each in _as_list(value)]
            entry[key] = named if isinstance(value, list) else named[0]

    layer = _layer(_read(path), path)
    for entry in (layer, *layer.get("workloads", {}).values()):
        anchor(entry)
    return layer


def _read(path: Path) -> dict[str, Any]:
    return documents.parse_mapping(documents.read_text(path), path, as_text=True)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _layer(values: Mapping[str, Any], origin: object) -> dict[str, Any]:
    layer: dict[str, Any] = {}
    for name, value in values.items():
        key = str(name).replace("_", "-")
        if key not in _KEYS:
            near = difflib.get_close_matches(key.lower(), _KEYS, n=1)
            advice = f" Did you mean `{near[0]}`?" if near else ""
            raise CannotJudge(f"{origin}: unknown setting `{name}`.{advice}")
        if value in (None, ""):
            continue
        if key in _LISTS and isinstance(value, str):
            value = [each.strip() for each in value.split(",") if each.strip()]
        layer[key] = _seconds(key, str(value)) if key in LIVE_TIMES else value
    checked = documents.convert(
        {k: v for k, v in layer.items() if k != "settings"}, Settings, origin
    )
    return layer | {"sandbox": checked.sandbox} if "sandbox" in layer else layer


def _seconds(key: str, text: str) -> float:
    compact = text.replace(" ", "")
    if re.fullmatch(r"\d+(\.\d+)?", compact):
        compact += "s"
    if re.fullmatch(r"(\d{1,6}(\.\d+)?(ms|s|m|h)){1,4}", compact):
        return float(durationpy.from_str(compact).total_seconds())
    raise CannotJudge(f"The {key} `{text}` is not a duration such as 30s, 5m or 1h30m.")


def _check(settings: Settings) -> None:
    chosen = [key for key in _TARGETS if getattr(settings, key)]
    if len(chosen) > 1 or (settings.context and settings.target != "live"):
        raise CannotJudge("Choose one target: a kubeconfig and context, --sandbox or --archive.")
    if (settings.fault or settings.crds) and not settings.sandbox:
        raise CannotJudge("--fault and --crds only apply to --sandbox.")
    if settings.archive and (settings.provision or settings.disposable):
        raise CannotJudge("An archive cannot be changed: leave out --provision and --disposable.")
    if settings.shard:
        parse_shard(settings.shard)
        if settings.provision or "all" in settings.disposable:
            raise CannotJudge(
                "--shard cannot go with --provision or --disposable all: the shards would collide."
            )
    for name in (*settings.cluster, *settings.workloads, *set(settings.disposable) - {"all"}):
        if not _CLUSTER.fullmatch(name):
            raise CannotJudge(f"The cluster `{name}` must be given as NAMESPACE/NAME.")
