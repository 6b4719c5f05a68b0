"""Writes what a source has seen in the layout that `archive` reads."""

import json
import re
from pathlib import Path

import msgspec

from fleet_acceptance import clock, documents, redaction
from fleet_acceptance.kube.archive import FORMAT, IndexedKind, SnapshotIndex, kind_folder
from fleet_acceptance.kube.mirror import Feed, Mirror, Source
from fleet_acceptance.kube.resource import ALL, Json, Resource


def write(source: Source, folder: Path, settings: Json) -> None:
    at = source.now()
    _write_mirror(source.management, folder / "management", at, settings)
    for key, mirror in source.workloads.items():
        if any(feed.first_read for feed in mirror.feeds.values()):
            _write_mirror(mirror, folder.joinpath("workloads", *map(_safe, key.split("/"))), at, {})


def _write_mirror(mirror: Mirror, folder: Path, at: float, settings: Json) -> None:
    feeds = [feed for feed in mirror.feeds.values() if feed.first_read and feed.first_read <= at]
    kinds = {feed.kind.resource_name(): _write_feed(feed, folder, at) for feed in feeds}
    for (namespace, pod, container), lines in mirror.logs_read.items():
        place = f"namespaces/{_safe(namespace)}/v1/pod/{_safe(pod)}/{_safe(container)}"
        _put(folder / place / "current.log", "".join(f"{redaction.scrub(e)}\n" for e in lines))
    _put(folder / "version.yaml", documents.dump(mirror.version()))
    _put(folder / "collected.timestamp", json.dumps(clock.stamp(at + mirror.skew, "microseconds")))
    _put(
        folder / "capture.json",
        msgspec.json.encode(SnapshotIndex(FORMAT, at, kinds, settings, mirror.detail)).decode(),
    )


def _write_feed(feed: Feed, folder: Path, at: float) -> IndexedKind:
    objects = feed.lookup(ALL, at)
    for item in objects:
        scope = f"namespaces/{_safe(item.namespace)}" if item.namespace else "cluster"
        place = kind_folder(_safe(item.raw["apiVersion"]), item.kind)
        _put(folder / f"{scope}/{place}/{_safe(item.name)}.yaml", documents.dump(_raw(item)))
    changes = [
        (change.at, _raw(change.old), _raw(change.new))
        for change in feed.changes(ALL, 0)
        if change.at <= at
    ]
    return IndexedKind(
        feed.served,
        len(objects),
        feed.first_read or at,
        feed.since,
        feed.until,
        feed.problem,
        changes,
    )


def _raw(item: Resource | None) -> Json | None:
    return redaction.for_output(item.raw) if item else None


def _safe(name: str) -> str:
    return re.sub(r"[^\w.-]|^\.", "-", name)[:250]


def _put(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
