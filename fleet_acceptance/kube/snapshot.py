"""Writes what a source has seen in the layout that `archive` reads."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from fleet_acceptance.files import documents, redaction
from fleet_acceptance.kube import clock, diagnostics
from fleet_acceptance.kube.archive import (
    FORMAT,
    LISTED_OBJECTS,
    IndexedKind,
    SnapshotIndex,
    kind_folder,
)
from fleet_acceptance.kube.mirror import Change, Feed, Mirror, Source, changed
from fleet_acceptance.kube.resource import ALL, Json, Resource

# With more objects than this, a snapshot has a file of them for each cluster.
MAX_OBJECT_FILES = 500


@dataclass(frozen=True)
class _Held:
    """A feed at one moment. What it learns while the files are written must not vouch for them."""

    name: str
    objects: list[Resource]
    changes: list[Change]
    index: IndexedKind


def write(source: Source, folder: Path, settings: Json) -> None:
    with changed:
        at = source.now()
        management = _held(source.management, at)
        workloads = {key: _held(mirror, at) for key, mirror in source.workloads.items()}
    count = sum(len(each.objects) for held in (management, *workloads.values()) for each in held)
    listed = count > MAX_OBJECT_FILES
    version = source.management.version()
    _write(source.management, management, folder / "management", at, settings, version, listed)
    for key, held in workloads.items():
        if held:
            mirror = source.workloads[key]
            place = folder.joinpath("workloads", *map(_safe, key.split("/")))
            # No verdict rests on the version, and each would cost a request.
            _write(mirror, held, place, at, {}, {} if listed else mirror.version(), listed)


def _held(mirror: Mirror, at: float) -> list[_Held]:
    def of(feed: Feed, first_read: float) -> _Held:
        objects = feed.lookup(ALL, at)
        changes = [each for each in feed.changes(ALL, 0) if each.at <= at]
        index = IndexedKind(
            feed.served,
            len(objects),
            first_read,
            feed.since,
            feed.until,
            feed.problem,
            [],
            [*feed.turns],
        )
        return _Held(feed.kind.resource_name(), objects, changes, index)

    return [
        of(f, f.first_read) for f in mirror.feeds.values() if f.first_read and f.first_read <= at
    ]


def _write(
    mirror: Mirror,
    held: list[_Held],
    folder: Path,
    at: float,
    settings: Json,
    version: Json,
    listed: bool,
) -> None:
    _put(folder / "version.yaml", documents.dump(version))
    _put(folder / "collected.timestamp", json.dumps(clock.stamp(at + mirror.skew, "microseconds")))
    objects = (item for each in held for item in each.objects)
    (_write_list if listed else _write_files)(objects, folder)
    for (namespace, pod, container), lines in mirror.logs_read.items():
        if lines:
            place = f"namespaces/{_safe(namespace)}/v1/pod/{_safe(pod)}/{_safe(container)}"
            _put(folder / place / "current.log", "".join(f"{redaction.scrub(e)}\n" for e in lines))
    kinds = {
        each.name: msgspec.structs.replace(
            each.index, changes=[(c.at, _raw(c.old), _raw(c.new)) for c in each.changes]
        )
        for each in held
    }
    index = SnapshotIndex(
        FORMAT if listed else 1,
        at,
        kinds,
        settings,
        mirror.detail,
        {name: diagnostics.trimmed_events(found) for name, found in mirror.events_read.items()},
        **{
            plural: {name: [*filter(None, map(_raw, found))] for name, found in read.items()}
            for plural, read in mirror.lists_read.items()
        },
    )
    (folder / "capture.json").write_bytes(msgspec.json.encode(index))


def _write_files(objects: Iterable[Resource], folder: Path) -> None:
    for item in objects:
        scope = f"namespaces/{_safe(item.namespace)}" if item.namespace else "cluster"
        place = kind_folder(_safe(item.raw["apiVersion"]), item.kind)
        _put(folder / f"{scope}/{place}/{_safe(item.name)}.yaml", documents.dump(_raw(item)))


def _write_list(objects: Iterable[Resource], folder: Path) -> None:
    with (folder / LISTED_OBJECTS).open("wb") as file:
        for item in objects:
            text = item.json
            # Only messages change on their way out, and most objects have none.
            file.write((msgspec.json.encode(_raw(item)) if b'"message"' in text else text) + b"\n")


def _raw(item: Resource | None) -> Json | None:
    return redaction.for_output(msgspec.json.decode(item.json)) if item else None


def _safe(name: str) -> str:
    return re.sub(r"[^\w.-]|^\.", "-", name)[:250]


def _put(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
