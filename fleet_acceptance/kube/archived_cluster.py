"""Reads the folder of one cluster, from a snapshot or from crust-gather."""

import contextlib
import glob
import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.kube import capture, clock, diagnostics
from fleet_acceptance.kube.capture import kind_folder
from fleet_acceptance.kube.live import Kinds
from fleet_acceptance.kube.mirror import DETAIL, Change, Feed, Mirror, Unseen
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.kube.trimmed import Trimmed

MAX_FILES_PER_KIND = 100_000
MAX_LOG_BYTES = 2**20
_LACKING = "the archive does not hold them all"


def read(folder: Path, kinds: Kinds, place: str, at: float | None = None) -> "ArchivedCluster":
    """`at` is the moment to judge. By default it is that of this folder."""
    if (folder / capture.FILE).exists():
        return SnapshotCluster(folder, kinds, place, at)
    return GatheredCluster(folder, kinds, place, at)


def lacking_feed(kind: type[Resource], place: str) -> Feed:
    feed = Feed(kind, place)
    feed.problem, feed.lasting = _LACKING, True
    return feed


class _UnreadFeed(Feed):
    """An optional kind that the run failed to read. Its rules have no answer in a replay either."""

    def __init__(self, kind: type[Resource], place: str, problem: str) -> None:
        super().__init__(kind, place)
        self.problem, self.lasting = problem, True

    @property
    def is_left_out(self) -> bool:
        return False


class ArchivedCluster(Mirror, ABC):
    """What both layouts share: the paths of objects, logs, the version and the time."""

    def __init__(self, folder: Path, kinds: Kinds, place: str, at: float | None) -> None:
        self.folder = folder
        self._place = place
        self._collected = _time_in(folder / "collected.timestamp")
        self.at = at or self._collected
        objects = {kind.resource_name(): self._objects(kind) for kind in kinds}
        super().__init__(self._feed(kind, objects) for kind in kinds)

    @property
    def skew(self) -> float:
        return self._collected - self.at

    def version(self) -> Json:
        return diagnostics.trimmed_version(documents.read_stored(self.folder / "version.yaml"))

    def events(self, namespace: str) -> list[Json]:
        if namespace not in self.events_read:
            self.events_read[namespace] = diagnostics.trimmed_events(self._events(namespace))
        return self.events_read[namespace]

    def log(self, namespace: str, pod: str, container: str) -> list[str]:
        key = namespace, pod, container
        for path in self._inside(f"namespaces/{namespace}/v1/pod/{pod}/{container}/current.log"):
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - MAX_LOG_BYTES))
                text = file.read().decode(errors="replace")
            self.logs_read[key] = diagnostics.troubled_lines(text)
        return self.logs_read.get(key, [])

    @abstractmethod
    def _feed(self, kind: type[Resource], objects: dict[str, list[Resource]]) -> Feed:
        """Returns the feed of one kind. `objects` has those of all kinds, by resource name."""

    def _read(self, kind: type[Resource], namespace: str) -> None:
        version, lists = kind.api_versions()[0], self.lists_read[kind.plural]
        if namespace not in lists:
            items = (item | {"apiVersion": version} for item in self._list(kind, namespace))
            lists[namespace] = [_typed(kind, item, self.folder) for item in items]

    def _events(self, namespace: str) -> list[Json]:
        return self._documents(f"namespaces/{namespace}/v1/event/*.yaml")

    def _list(self, kind: type[Resource], namespace: str) -> list[Json]:
        folder = kind_folder(kind.api_versions()[0], kind.kind)
        scopes = [f"namespaces/{namespace}"] if namespace else ["cluster", "namespaces/*"]
        return [item for scope in scopes for item in self._documents(f"{scope}/{folder}/*.yaml")]

    def _objects(self, kind: type[Resource]) -> list[Resource]:
        for api_version in kind.api_versions():
            if paths := self._files(api_version, kind.kind, kind.only_named or "*"):
                return [
                    _typed(kind, {"apiVersion": api_version} | documents.read_stored(path), path)
                    for path in paths
                ]
        return []

    def _filled_feed(self, kind: type[Resource], objects: list[Resource]) -> Feed:
        feed = Feed(kind, self._place)
        feed.replace(objects)
        feed.first_read = feed.since = feed.until = self.at
        return feed

    def _feed_named(self, api_version: str, kind: str) -> Feed | None:
        wanted = _group(api_version), kind
        return next((f for f in self.feeds.values() if (f.kind.group, f.kind.kind) == wanted), None)

    def _items(self, api_version: str, kind: str) -> list[Json]:
        header = {"apiVersion": api_version, "kind": kind}
        return [header | documents.read_stored(path) for path in self._files(api_version, kind)]

    def _check_none_exist(self, api_version: str, kind: str, served: list[str]) -> None:
        """Raises Unseen unless finding no object means that the cluster had none."""
        if api_version not in served:
            raise self._unseen(api_version, kind, "the server did not serve that kind")
        for other in served:
            if self._items(other, kind):
                raise self._unseen(api_version, kind, f"the archive holds them only as {other}")

    def _unseen(self, api_version: str, kind: str, why: str) -> Unseen:
        return Unseen(f"Cannot read {kind} ({api_version}) on {self._place}: {why}.", lasting=True)

    def _documents(self, pattern: str) -> list[Json]:
        return [documents.read_stored(path) for path in self._inside(pattern)]

    def _files(self, api_version: str, kind: str, name: str = "*") -> list[Path]:
        files = f"{glob.escape(kind_folder(api_version, kind))}/{name}.yaml"
        return self._inside(f"cluster/{files}") + self._inside(f"namespaces/*/{files}")

    def _inside(self, pattern: str) -> list[Path]:
        """Returns the matching files. Refuses a link, which could lead to this machine's files."""
        root = os.path.realpath(self.folder) + os.sep
        paths = documents.files_in(self.folder, pattern)
        if len(paths) > MAX_FILES_PER_KIND:
            raise CannotJudge(
                f"{self.folder} has more than the limit of {MAX_FILES_PER_KIND:,} files of a kind."
            )
        for path in paths:
            if not os.path.realpath(path).startswith(root) or not path.is_file():
                raise CannotJudge(f"{path} is not a file inside the archive.")
        return paths


class _Type(msgspec.Struct, rename="camel"):
    api_version: str
    kind: str


class SnapshotCluster(ArchivedCluster):
    """It has only the kinds and fields that the model keeps, and says which in capture.json."""

    def __init__(self, folder: Path, kinds: Kinds, place: str, at: float | None) -> None:
        self.folder = folder
        self.capture = capture.read(folder)
        self.detail = self.capture.detail
        self._listed = self._read_object_list(kinds)
        super().__init__(folder, kinds, place, at or self.capture.at)

    def fetch(self, api_version: str, kind: str) -> list[Json]:
        feed = self._feed_named(api_version, kind)
        if feed is None or feed.kind.only_named:
            why = "a snapshot holds only what the built-in steps read"
            raise self._unseen(api_version, kind, why)
        if feed.problem:
            raise self._unseen(api_version, kind, feed.problem)
        if not (items := self._items(api_version, kind)):
            served = feed.kind.api_versions() if feed.served else []
            self._check_none_exist(api_version, kind, served)
        if not isinstance(feed.kind.keep, dict):
            return items
        shape = feed.kind.keep | {"apiVersion": True, "kind": True}
        return [Trimmed(item, shape, kind, is_old=self.detail < DETAIL) for item in items]

    def _feed(self, kind: type[Resource], objects: dict[str, list[Resource]]) -> Feed:
        name = kind.resource_name()
        if problem := self.capture.unread.get(name):
            return _UnreadFeed(kind, self._place, problem)
        captured = self.capture.kinds.get(name)
        if captured is None or len(objects[name]) < captured.count:
            feed = lacking_feed(kind, self._place)
            feed.kept = name in self.capture.followed
            return feed
        feed = self._filled_feed(kind, objects[name])
        feed.served, feed.problem, feed.turns = captured.served, captured.problem, captured.turns
        feed.first_read = captured.first_read
        feed.since, feed.until = captured.since, captured.until
        for at, *states in captured.changes:
            old, new = (_typed(kind, raw, self.folder) if raw else None for raw in states)
            feed.record(Change(at, old, new))
        return feed

    def _events(self, namespace: str) -> list[Json]:
        return self.capture.events.get(namespace) or super()._events(namespace)

    def _list(self, kind: type[Resource], namespace: str) -> list[Json]:
        captured = self.capture.lists.get(kind.plural, {}).get(namespace)
        return captured or super()._list(kind, namespace)

    def _objects(self, kind: type[Resource]) -> list[Resource]:
        if not self._listed:
            return super()._objects(kind)
        lists = (self._listed.get((version, kind.kind)) for version in kind.api_versions())
        return next(filter(None, lists), [])

    def _items(self, api_version: str, kind: str) -> list[Json]:
        listed = self._listed.get((api_version, kind), [])
        decoded = [msgspec.json.decode(item.json) for item in listed]
        return decoded or super()._items(api_version, kind)

    def _read_object_list(self, kinds: Kinds) -> dict[tuple[str, str], list[Resource]]:
        known = {(version, kind.kind): kind for kind in kinds for version in kind.api_versions()}
        found: dict[tuple[str, str], list[Resource]] = defaultdict(list)
        for path in self._inside(capture.OBJECT_LIST):
            with path.open("rb") as file:
                lines = iter(partial(file.readline, documents.MAX_BYTES), b"")
                for number, line in enumerate(lines, 1):
                    with _well_formed(f"{path}, line {number},", "object"):
                        key = msgspec.structs.astuple(msgspec.json.decode(line, type=_Type))
                        if key in known:
                            found[key].append(item := known[key].parse(line, key[0]))
                            assert item.all_keys
        return dict(found)


class _Served(NamedTuple):
    api_version: str
    kind: str
    plural: str


class GatheredCluster(ArchivedCluster):
    """It has whole objects of any kind, but does not say which kinds were filtered out."""

    def __init__(self, folder: Path, kinds: Kinds, place: str, at: float | None) -> None:
        self._served = _served_kinds(folder)
        super().__init__(folder, kinds, place, at)

    def fetch(self, api_version: str, kind: str) -> list[Json]:
        if items := self._items(api_version, kind):
            return items
        if self._served is None:
            raise self._unseen(api_version, kind, _LACKING)
        versions = [
            served.api_version
            for served in self._served
            if (_group(served.api_version), served.kind) == (_group(api_version), kind)
        ]
        self._check_none_exist(api_version, kind, versions)
        if (feed := self._feed_named(api_version, kind)) and feed.problem:
            raise self._unseen(api_version, kind, feed.problem)
        return []

    def _feed(self, kind: type[Resource], objects: dict[str, list[Resource]]) -> Feed:
        own = objects[kind.resource_name()]
        is_served = self._served is None or any(
            (_group(served.api_version), served.plural) == (kind.group, kind.plural)
            for served in self._served
        )
        if is_served and not own and (self._served is None or self._was_filtered(kind, objects)):
            return lacking_feed(kind, self._place)
        feed = self._filled_feed(kind, own)
        feed.served = is_served
        return feed

    def _was_filtered(self, kind: type[Resource], objects: dict[str, list[Resource]]) -> bool:
        """Tells a kind that was left out from a kind of which the cluster has no object."""
        if not kind.never_empty:
            return False
        group = kind.api_versions()[0].replace("/", "-")
        folders = [
            *self.folder.glob(f"cluster/{group}"),
            *self.folder.glob(f"namespaces/*/{group}"),
        ]
        return kind.is_implied(objects) or (kind.is_group_implied(objects) and not folders)


def _group(api_version: str) -> str:
    return api_version.rpartition("/")[0]


def _time_in(file: Path) -> float:
    text = documents.read_text(file).strip().strip('"')
    try:
        return clock.parse(text.replace(" UTC", "Z")) or 0.0
    except ValueError:
        raise CannotJudge(f"{file} does not hold a time.") from None


def _typed(kind: type[Resource], raw: Json, origin: Path) -> Resource:
    with _well_formed(origin, kind.kind):
        item = kind.read(raw, raw["apiVersion"])
        assert item.all_keys
    return item


@contextlib.contextmanager
def _well_formed(origin: object, what: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise CannotJudge(f"{origin} does not hold a well-formed {what}.") from None


def _served_kinds(folder: Path) -> set[_Served] | None:
    """Reads crust-gather's copies of aggregated discovery. Returns None if it has none."""
    served = set()
    try:
        for path in (folder / "api.json", folder / "apis.json"):
            discovery: Any = documents.parse_json(documents.read_text(path), dict, path)
            for group in discovery["items"]:
                for version in group["versions"]:
                    name = f"{group['metadata'].get('name', '')}/{version.get('version')}"
                    for resource in version.get("resources", []):
                        kind = resource.get("responseKind", {}).get("kind", "")
                        served.add(_Served(name.lstrip("/"), kind, resource["resource"]))
    except (CannotJudge, KeyError, TypeError):
        return None
    return served
