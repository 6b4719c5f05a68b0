"""A source that reads snapshots and crust-gather archives."""

import contextlib
import glob
import os
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.kube import clock, diagnostics
from fleet_acceptance.kube.live import Kinds
from fleet_acceptance.kube.mirror import Change, Feed, Mirror, Unseen
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.kube.trimmed import Trimmed, at_detail_1

# Where evidence keeps the baseline that its run was held against.
BASELINE = "baseline"
# Format 1 has a file for each object, and format 2 a line for each in one file.
FORMAT = 2
LISTED_OBJECTS = "objects.jsonl"
MAX_FILES_PER_KIND = 100_000
MAX_SEARCH_DEPTH = 5
MAX_INDEX_BYTES = 256 * 2**20
MAX_LOG_BYTES = 2**20
_LACKING = "the archive does not hold them all"


class IndexedKind(msgspec.Struct):
    """What the snapshot knew about one kind. `changes` are (time, before, after)."""

    served: bool
    count: int
    first_read: float
    since: float
    until: float
    problem: str | None
    changes: list[tuple[float, Json | None, Json | None]]
    turns: list[tuple[float, float]] = []


class SnapshotIndex(msgspec.Struct):
    """capture.json, which only this suite's own snapshots have."""

    format: int
    at: float
    kinds: dict[str, IndexedKind]
    # How the run that left this evidence judged it.
    settings: Json = {}
    detail: int = 1
    # What was read to explain a failure, by namespace.
    events: dict[str, list[Json]] = {}
    pods: dict[str, list[Json]] = {}
    networkpolicies: dict[str, list[Json]] = {}
    capiproviders: dict[str, list[Json]] = {}


class _Type(msgspec.Struct, rename="camel"):
    api_version: str
    kind: str


class _Served(NamedTuple):
    api_version: str
    kind: str
    plural: str

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]


def kind_folder(api_version: str, kind: str) -> str:
    return f"{api_version.replace('/', '-')}/{kind}".lower()


class ArchiveMirror(Mirror):
    def __init__(self, folder: Path, kinds: Kinds, place: str, at: float | None = None) -> None:
        self.folder = folder
        self._place = place
        self.index = _read_index(folder / "capture.json")
        stamp = folder / "collected.timestamp"
        try:
            text = documents.read_text(stamp).strip().strip('"')
            self.collected = clock.parse(text.replace(" UTC", "Z")) or 0.0
        except ValueError:
            raise CannotJudge(f"{stamp} does not hold a time.") from None
        self.at = at or (self.index.at if self.index else self.collected)
        self.detail = self.index.detail if self.index else self.detail
        self._served = None if self.index else _served_kinds(folder)
        self._listed = self._read_list(kinds) if self.index and self.index.format > 1 else {}
        objects = {kind.resource_name(): self._objects(kind) for kind in kinds}
        super().__init__(self._load(kind, place, objects) for kind in kinds)

    @property
    def skew(self) -> float:
        return self.collected - self.at

    def fetch(self, api_version: str, kind: str) -> list[Json]:
        paths, listed = self._files(api_version, kind), self._listed.get((api_version, kind), [])
        if problem := self._why_not_all(api_version, kind, found=bool(paths or listed)):
            raise Unseen(
                f"Cannot read {kind} ({api_version}) on {self._place}: {problem}.", lasting=True
            )
        items: list[Json] = [msgspec.json.decode(each.json) for each in listed] or [
            {"apiVersion": api_version, "kind": kind} | documents.read_stored(p) for p in paths
        ]
        feed = self._feed_of(api_version, kind)
        if not (self.index and feed and isinstance(feed.kind.keep, dict)):
            return items
        shape = feed.kind.keep | {"apiVersion": True, "kind": True}
        if self.detail == 1:
            shape = at_detail_1(shape, feed.kind.resource_name())
        return [Trimmed(each, shape, kind) for each in items]

    def _feed_of(self, api_version: str, kind: str) -> Feed | None:
        group = api_version.rpartition("/")[0]
        return next((f for k, f in self.feeds.items() if (k.group, k.kind) == (group, kind)), None)

    def _why_not_all(self, api_version: str, kind: str, *, found: bool) -> str:
        group, feed = api_version.rpartition("/")[0], self._feed_of(api_version, kind)
        if self.index:
            if feed is None or feed.kind.only_named:
                return "a snapshot holds only what the built-in steps read"
            versions = feed.kind.api_versions() if feed.served else []
            if feed.first_read is None or feed.problem:
                return feed.problem or _LACKING
        elif self._served is None or found:
            return "" if found else _LACKING
        else:
            versions = [e.api_version for e in self._served if (e.group, e.kind) == (group, kind)]
        if api_version not in versions:
            return "the server did not serve that kind"
        held = [
            e for e in versions if not found and ((e, kind) in self._listed or self._files(e, kind))
        ]
        if held:
            return f"the archive holds them only as {held[0]}"
        return _LACKING if not found and feed and feed.first_read is None else ""

    def version(self) -> Json:
        return diagnostics.trimmed_version(documents.read_stored(self.folder / "version.yaml"))

    def events(self, namespace: str) -> list[Json]:
        if namespace not in self.events_read:
            files = self._inside(f"namespaces/{namespace}/v1/event/*.yaml")
            stored = self.index.events.get(namespace, []) if self.index else []
            found = stored or map(documents.read_stored, files)
            self.events_read[namespace] = diagnostics.trimmed_events(found)
        return self.events_read[namespace]

    def _read(self, kind: type[Resource], namespace: str) -> None:
        version, read = kind.api_versions()[0], self.lists_read[kind.plural]
        if namespace not in read:
            place = f"namespaces/{namespace or '*'}/{kind_folder(version, kind.kind)}"
            files = self._inside(f"{place}/*.yaml")
            stored = getattr(self.index, kind.plural).get(namespace, []) if self.index else []
            items = stored or map(documents.read_stored, files)
            read[namespace] = [
                _typed(kind, e | {"apiVersion": version}, self.folder) for e in items
            ]

    def log(self, namespace: str, pod: str, container: str) -> list[str]:
        key = namespace, pod, container
        for path in self._inside(f"namespaces/{namespace}/v1/pod/{pod}/{container}/current.log"):
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - MAX_LOG_BYTES))
                self.logs_read[key] = diagnostics.troubled_lines(
                    file.read().decode(errors="replace")
                )
        return self.logs_read.get(key, [])

    def _files(self, api_version: str, kind: str, name: str = "*") -> list[Path]:
        files = f"{glob.escape(kind_folder(api_version, kind))}/{name}.yaml"
        return self._inside(f"cluster/{files}") + self._inside(f"namespaces/*/{files}")

    def _inside(self, pattern: str) -> list[Path]:
        """A link in a downloaded archive must not pull this machine's files into a report."""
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

    def _load(self, kind: type[Resource], place: str, found: dict[str, list[Resource]]) -> Feed:
        feed = Feed(kind, place)
        objects = found[kind.resource_name()]
        indexed = self.index.kinds.get(kind.resource_name()) if self.index else None
        if self.index:
            lacking = indexed is None or len(objects) < indexed.count
        else:
            feed.served = self._served is None or any(
                (each.group, each.plural) == (kind.group, kind.plural) for each in self._served
            )
            lacking = (
                not objects
                and feed.served
                and (self._served is None or self._left_out(kind, found))
            )
        if lacking:
            return _lacking(feed)
        feed.replace(objects)
        feed.first_read = feed.since = feed.until = self.at
        if indexed:
            feed.served, feed.first_read = indexed.served, indexed.first_read
            feed.turns = indexed.turns
            feed.since, feed.until, feed.problem = indexed.since, indexed.until, indexed.problem
            for at, *states in indexed.changes:
                old, new = (raw and _typed(kind, raw, self.folder) for raw in states)
                feed.record(Change(at, old or None, new or None))
        return feed

    def _left_out(self, kind: type[Resource], found: dict[str, list[Resource]]) -> bool:
        """crust-gather does not record its filters, so they must be told from a kind with none."""
        group = kind.api_versions()[0].replace("/", "-")
        folders = (self.folder.glob(f"{scope}/{group}") for scope in ("cluster", "namespaces/*"))
        return kind.never_empty and (
            kind.is_implied(found) or (kind.is_group_implied(found) and not any(map(any, folders)))
        )

    def _read_list(self, kinds: Kinds) -> dict[tuple[str, str], list[Resource]]:
        known = {(version, kind.kind): kind for kind in kinds for version in kind.api_versions()}
        found: dict[tuple[str, str], list[Resource]] = defaultdict(list)
        for path in self._inside(LISTED_OBJECTS):
            with path.open("rb") as file:
                lines = iter(partial(file.readline, documents.MAX_BYTES), b"")
                for number, line in enumerate(lines, 1):
                    with _well_formed(f"{path}, line {number},", "object"):
                        key = msgspec.structs.astuple(msgspec.json.decode(line, type=_Type))
                        if key in known:
                            found[key].append(item := known[key].parse(line, key[0]))
                            assert item.all_keys
        return dict(found)

    def _objects(self, kind: type[Resource]) -> list[Resource]:
        for api_version in kind.api_versions():
            if listed := self._listed.get((api_version, kind.kind)):
                return listed
            if self._listed:
                continue
            if paths := self._files(api_version, kind.kind, kind.only_named or "*"):
                return [
                    _typed(kind, {"apiVersion": api_version} | documents.read_stored(path), path)
                    for path in paths
                ]
        return []


class ArchiveSource:
    frozen = True

    def __init__(self, folder: Path, management_kinds: Kinds, workload_kinds: Kinds) -> None:
        if not folder.is_dir():
            raise CannotJudge(f"The archive {folder} is not a folder.")
        self._folder = folder
        self._archives = list(_find_archives(folder, MAX_SEARCH_DEPTH))
        self._workload_kinds = workload_kinds
        self._home = self._management_folder(management_kinds[0])
        self._paths = {e: e.relative_to(folder).parts for e in self._archives if e != self._home}
        self._by_key: dict[tuple[str, str], list[Path]] = defaultdict(list)
        for each, parts in self._paths.items():
            for pair in set(pairwise(parts)):
                self._by_key[pair].append(each)
        mirror = ArchiveMirror(self._home, management_kinds, "the management cluster")
        self.management: Mirror = mirror
        self.at = mirror.at
        self.settings = mirror.index.settings if mirror.index else {}
        self.workloads: dict[str, Mirror] = {}
        self.named: dict[str, Path] = {}
        self.namesakes: set[str] = set()

    def now(self) -> float:
        return self.at

    def workload(self, key: str) -> Mirror:
        if key not in self.workloads:
            place = f"the workload cluster {key}"
            folder = self.named.get(key) or self._workload_folder(key)
            self.workloads[key] = (
                ArchiveMirror(folder, self._workload_kinds, place, self.at)
                if folder
                else Mirror(_lacking(Feed(kind, place)) for kind in self._workload_kinds)
            )
        return self.workloads[key]

    def follow_closely(self) -> None:
        pass

    def close(self) -> None:
        pass

    def _management_folder(self, telltale: type[Resource]) -> Path:
        folders = [kind_folder(version, telltale.kind) for version in telltale.api_versions()]
        found = [each for each in self._archives if each == self._folder / "management"] or [
            each
            for each in self._archives
            if any(any(each.glob(f"namespaces/*/{folder}")) for folder in folders)
        ]
        if len(found) != 1:
            raise CannotJudge(
                f"{self._folder} must hold one archive (a folder with version.yaml) that has "
                f"{telltale.resource_name()}; found {', '.join(map(str, found)) or 'none'}."
            )
        return found[0]

    def _workload_folder(self, key: str) -> Path | None:
        """By namespace and name in the path, or by name alone if no other cluster has it."""
        namespace, name = key.split("/")
        found = self._by_key.get((namespace, name), [])
        if not found and name not in self.namesakes and not (self._home / "capture.json").exists():
            found = [each for each, parts in self._paths.items() if _names(parts, name)]
        return found[0] if len(found) == 1 else None


def _names(parts: tuple[str, ...], cluster: str) -> bool:
    """Turtles' end-to-end tests write <cluster>-workload-<spec>."""
    return any(part == cluster or part.startswith(f"{cluster}-workload-") for part in parts)


def _find_archives(folder: Path, depth: int) -> Iterator[Path]:
    if (folder / "version.yaml").is_file():
        yield folder
    elif depth:
        for child in documents.files_in(folder, "*"):
            is_earlier = child.name == BASELINE and (folder / "management").is_dir()
            if child.is_dir() and not (child.is_symlink() or is_earlier):
                yield from _find_archives(child, depth - 1)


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


def _lacking(feed: Feed) -> Feed:
    feed.problem, feed.lasting = _LACKING, True
    return feed


def _read_index(path: Path) -> SnapshotIndex | None:
    if not path.exists():
        return None
    text = documents.read_text(path, MAX_INDEX_BYTES)
    return documents.parse_versioned(text, SnapshotIndex, FORMAT, path)


def _served_kinds(folder: Path) -> set[_Served] | None:
    """From crust-gather's copies of aggregated discovery."""
    served = set()
    try:
        for path in (folder / "api.json", folder / "apis.json"):
            discovery: Any = documents.parse_json(documents.read_text(path), dict, path)
            for group in discovery["items"]:
                for version in group["versions"]:
                    name = f"{group['metadata'].get('name', '')}/{version.get('version')}".lstrip(
                        "/"
                    )
                    served |= {
                        _Served(
                            name, each.get("responseKind", {}).get("kind", ""), each["resource"]
                        )
                        for each in version.get("resources", [])
                    }
    except (CannotJudge, KeyError, TypeError):
        return None
    return served
