"""Writes what a source has seen, in the layout that `archive` reads."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fleet_acceptance.files import documents, redaction
from fleet_acceptance.kube import capture, clock, diagnostics
from fleet_acceptance.kube.capture import Capture, CapturedKind, kind_folder
from fleet_acceptance.kube.mirror import Change, Mirror, Source, changed
from fleet_acceptance.kube.resource import ALL, Json, Resource

# With more objects than this, each cluster has them in one file.
MAX_OBJECT_FILES = 500


@dataclass(frozen=True)
class _FrozenFeed:
    """A copy of a feed at one moment, since the feed goes on while the files are written."""

    name: str
    objects: list[Resource]
    changes: list[Change]
    state: CapturedKind


def write(source: Source, folder: Path, settings: Json, *, compact: bool = False) -> None:
    """With `compact`, each cluster has its objects in one file, however few they are."""
    with changed:
        at = source.now()
        management = _freeze(source.management, at)
        workloads = {key: _freeze(mirror, at) for key, mirror in source.workloads.items()}
    count = sum(len(feed.objects) for feeds in (management, *workloads.values()) for feed in feeds)
    compact = compact or count > MAX_OBJECT_FILES

    def write_cluster(mirror: Mirror, feeds: list[_FrozenFeed], place: Path) -> None:
        is_management = mirror is source.management
        # No verdict rests on a workload cluster's version, and each costs a request.
        version = mirror.version() if is_management or not compact else {}
        _put(place / "version.yaml", documents.dump(version))
        collected = clock.stamp(at + mirror.skew, "microseconds")
        _put(place / "collected.timestamp", json.dumps(collected))
        write_objects = _write_list if compact else _write_files
        write_objects((item for feed in feeds for item in feed.objects), place)
        _write_logs(mirror, place)
        index = _capture(mirror, feeds, at, settings if is_management else {})
        (place / capture.FILE).write_bytes(msgspec.json.encode(index))

    write_cluster(source.management, management, folder / "management")
    for key, feeds in workloads.items():
        if feeds:
            place = folder.joinpath("workloads", *map(_safe, key.split("/")))
            write_cluster(source.workloads[key], feeds, place)


def _freeze(mirror: Mirror, at: float) -> list[_FrozenFeed]:
    frozen = []
    for kind, feed in mirror.feeds.items():
        if feed.first_read and feed.first_read <= at:
            objects = feed.lookup(ALL, at)
            changes = [change for change in feed.changes(ALL, 0) if change.at <= at]
            times = feed.first_read, feed.since, feed.until
            state = CapturedKind(feed.served, len(objects), *times, feed.problem, [], [*feed.turns])
            frozen.append(_FrozenFeed(kind.resource_name(), objects, changes, state))
    return frozen


def _capture(mirror: Mirror, feeds: list[_FrozenFeed], at: float, settings: Json) -> Capture:
    kinds = {}
    for feed in feeds:
        changes = [(change.at, _raw(change.old), _raw(change.new)) for change in feed.changes]
        kinds[feed.name] = replace(feed.state, changes=changes)
    return Capture(
        at=at,
        detail=mirror.detail,
        followed=[kind.resource_name() for kind, feed in mirror.feeds.items() if feed.kept],
        kinds=kinds,
        unread={
            kind.resource_name(): feed.problem or "the run ended before they were read"
            for kind, feed in mirror.feeds.items()
            if kind.optional and kind.resource_name() not in kinds and not feed.is_left_out
        },
        settings=settings,
        events={
            namespace: diagnostics.trimmed_events(events)
            for namespace, events in mirror.events_read.items()
        },
        lists={
            plural: {name: [*filter(None, map(_raw, items))] for name, items in lists.items()}
            for plural, lists in mirror.lists_read.items()
        },
    )


def _write_logs(mirror: Mirror, folder: Path) -> None:
    for (namespace, pod, container), lines in mirror.logs_read.items():
        if lines:
            place = f"namespaces/{_safe(namespace)}/v1/pod/{_safe(pod)}/{_safe(container)}"
            text = "".join(f"{redaction.scrub(line)}\n" for line in lines)
            _put(folder / place / "current.log", text)


def _write_files(objects: Iterable[Resource], folder: Path) -> None:
    for item in objects:
        scope = f"namespaces/{_safe(item.namespace)}" if item.namespace else "cluster"
        place = kind_folder(_safe(item.raw["apiVersion"]), item.kind)
        _put(folder / f"{scope}/{place}/{_safe(item.name)}.yaml", documents.dump(_raw(item)))


def _write_list(objects: Iterable[Resource], folder: Path) -> None:
    with (folder / capture.OBJECT_LIST).open("wb") as file:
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
