"""A local copy of one cluster that remembers its changes, and views of it at any moment."""

import contextlib
import heapq
import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeVar

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import ALL, IndexKey, Json, Resource

R = TypeVar("R", bound=Resource)

# Raised when the model keeps more of an object, which older snapshots then cannot answer for.
# What only explains is kept by a rewrite instead, since users' steps are offered none of those.
DETAIL = 3

# One lock for all mirrors, so that a wait wakes for a change in any of them.
changed = threading.Condition()


@dataclass(frozen=True)
class Change:
    at: float
    old: Resource | None
    new: Resource | None

    @cached_property
    def object_key(self) -> str:
        return next(item.key for item in (self.old, self.new) if item)


class Unseen(Exception):
    """Something has not been seen yet. With `lasting`, waiting will not help."""

    def __init__(self, message: str, *, lasting: bool = False) -> None:
        super().__init__(message)
        self.lasting = lasting


class NotKept(Unseen):
    """The snapshot is from a release that did not read this kind, so the rule does not apply."""


class Feed:
    """The objects of one kind. Between `since` and `until`, no change was missed."""

    def __init__(self, kind: type[Resource], place: str, *, remember: bool = True) -> None:
        self.kind = kind
        self.place = place
        self.first_read: float | None = None
        self.served = True
        # False in a snapshot from a release that did not read this kind.
        self.kept = True
        self.since = self.until = self.updated = 0.0
        # Nothing passes on this feed until `until` has reached this moment.
        self.required = 0.0
        self.problem: str | None = None
        self.troubled_since = 0.0
        self.lasting = False
        self.last_gap = ""
        # If it is read in turns: when each ended, and up to when it brought the feed.
        self.turns: list[tuple[float, float]] = []
        self._remember = remember
        # Checks read all the time, and must not queue behind every other feed's writer.
        self._lock = threading.RLock()
        self._buckets: dict[IndexKey, dict[str, Resource]] = defaultdict(dict)
        self._history: dict[IndexKey, list[Change]] = defaultdict(list)
        # The last answer of `few` for a key, and how many changes came after its moment.
        self._few: dict[IndexKey, tuple[int, list[Resource]]] = {}

    @property
    def awaited(self) -> bool:
        """Whether an answer that has been asked for is still to come."""
        return False

    @property
    def is_behind(self) -> bool:
        return self.until < self.required

    @property
    def is_left_out(self) -> bool:
        """Whether the role or the archive leaves this kind out."""
        return self.lasting and self.first_read is None

    def as_of(self, moment: float) -> float:
        """Returns how recent the feed was at that moment. Between turns that does not advance."""
        ended = bisect_right(self.turns, moment, key=lambda turn: turn[0])
        return self.turns[ended - 1][1] if ended else moment

    def hurry(self, until: float | None = None) -> None:
        """Asks for `until` to be brought up to that moment, or to now."""

    def replace(self, objects: Iterable[Resource]) -> None:
        fresh = {item.key: item for item in objects}
        with changed, self._lock:
            at = clock.now()
            for key in fresh | self._buckets[ALL]:  # In order, so that messages do not vary.
                old, new = self._buckets[ALL].get(key), fresh.get(key)
                if not (old and new and old.json == new.json):
                    self._apply(Change(at, old, new))
            self.first_read = self.first_read or at

    def put(self, item: Resource, *, deleted: bool = False) -> None:
        with changed, self._lock:
            old = self._buckets[ALL].get(item.key)
            self._apply(Change(clock.now(), old, None if deleted else item))
            changed.notify_all()

    def record(self, change: Change) -> None:
        before, after = (item.all_keys if item else set() for item in (change.old, change.new))
        for key in before | after:
            self._history[key].append(change)

    def lookup(self, key: IndexKey, at: float) -> list[Resource]:
        with self._lock:
            bucket = self._bucket(key)
            if later := self.changes(key, at):
                bucket = dict(bucket)
                # Only an object's first later change matters: it knows the object as it was then.
                then = {change.object_key: change.old for change in reversed(later)}
                for name, old in then.items():
                    if old and key in old.all_keys:
                        bucket[name] = old
                    else:
                        bucket.pop(name, None)
            return list(bucket.values())

    def few(self, key: IndexKey, at: float) -> list[Resource]:
        with self._lock:
            later = len(self.changes(key, at))
            if key not in self._few or self._few[key][0] != later:
                first = heapq.nsmallest(5, self.lookup(key, at), key=lambda item: item.key)
                self._few[key] = later, first
            return self._few[key][1]

    def changes(self, key: IndexKey, after: float) -> list[Change]:
        history = self._history.get(key)
        if not history or history[-1].at <= after:
            return []
        return history[bisect_right(history, after, key=lambda change: change.at) :]

    def trouble(self) -> str:
        what = f"{self.kind.resource_name()} on {self.place}"
        return f"Cannot read {what}: {self.problem}" if self.problem else f"Still reading {what}."

    def _bucket(self, key: IndexKey) -> dict[str, Resource]:
        if key[0] != "key":
            return self._buckets.get(key, {})
        found = self._buckets[ALL].get(key[1])
        return {found.key: found} if found else {}

    def _apply(self, change: Change) -> None:
        old, new = change.old, change.new
        after = _bucket_keys(new)
        if self._few:
            for key in after | _bucket_keys(old):
                self._few.pop(key, None)
        if old:
            for key in _bucket_keys(old) - after:
                del self._buckets[key][old.key]
        if new:
            for key in after:
                self._buckets[key][new.key] = new
        if self._remember and self.first_read:
            self.record(change)


def _bucket_keys(item: Resource | None) -> set[IndexKey]:
    """Returns the buckets that hold the object. Its own key needs none: `ALL` is a dictionary."""
    return item.all_keys - {("key", item.key)} if item else set()


class Mirror:
    """One cluster. Logs and events are fetched only to explain a failure."""

    detail = DETAIL

    def __init__(self, feeds: Iterable[Feed]) -> None:
        self.feeds = {feed.kind: feed for feed in feeds}
        self.logs_read: dict[tuple[str, str, str], list[str]] = {}
        # By namespace.
        self.events_read: dict[str, list[Json]] = {}
        # By plural, then by namespace.
        self.lists_read: dict[str, dict[str, list[Resource]]] = defaultdict(dict)

    @property
    def skew(self) -> float:
        """How far the cluster's clock is ahead of the run's."""
        return 0.0

    def fetch(self, api_version: str, kind: str) -> list[Json]:
        """Returns every object of any kind, for a user's step. Nothing of it is kept."""
        raise Unseen(
            f"Cannot read {kind} ({api_version}): the archive does not hold this cluster.",
            lasting=True,
        )

    def version(self) -> Json:
        return {}

    def events(self, namespace: str) -> list[Json]:
        return []

    def listed(self, kind: type[R], namespace: str) -> list[R]:
        """Lists a kind that is not followed: everywhere for "", and nothing if it is refused."""
        with contextlib.suppress(CannotJudge):
            self._read(kind, namespace)
        found: list[Any] = self.lists_read[kind.plural].get(namespace, [])
        return found

    def _read(self, kind: type[Resource], namespace: str) -> None:
        """Brings `lists_read` up to date."""

    def log(self, namespace: str, pod: str, container: str) -> list[str]:
        return []


class Source(Protocol):
    """A management cluster and its workload clusters, live or archived."""

    management: Mirror
    workloads: dict[str, Mirror]
    frozen: bool

    def now(self) -> float: ...

    def workload(self, key: str) -> Mirror: ...

    def round_time(self) -> float:
        """Returns the least time to read all workload clusters again, or 0 if none takes turns."""

    def follow_closely(self) -> None:
        """Reads all clusters without a pause from now on, because things are about to change."""

    def close(self) -> None: ...


@dataclass
class Reading:
    """One look at a source. It notes what was read, so that a wait knows when to look again."""

    at: float
    explain: bool = False
    keys: set[tuple[Feed, IndexKey]] = field(default_factory=set)

    @property
    def feeds(self) -> set[Feed]:
        return {feed for feed, _ in self.keys}

    def next_change(self) -> float | None:
        later = (feed.changes(key, self.at) for feed, key in self.keys)
        return min((changes[0].at for changes in later if changes), default=None)

    def heard_since(self) -> bool:
        return any(feed.updated > self.at for feed, _ in self.keys)


class View:
    def __init__(self, mirror: Mirror, reading: Reading) -> None:
        self.mirror = mirror
        self.reading = reading

    @property
    def now(self) -> float:
        """Returns the moment of the reading by the cluster's own clock."""
        return self.reading.at + self.mirror.skew

    def as_of(self, kind: type[Resource]) -> float:
        """Returns the time to compare a heartbeat with, which is when the kind was last read."""
        return self.mirror.feeds[kind].as_of(self.reading.at) + self.mirror.skew

    def find(self, kind: type[R], *key: str) -> list[R]:
        found: list[Any] = self._feed(kind, key).lookup(key, self.reading.at)
        return found

    def few(self, kind: type[R], *key: str) -> list[R]:
        """Returns the first five by name. Every cluster can ask, since the answer is kept."""
        found: list[Any] = self._feed(kind, key).few(key, self.reading.at)
        return found

    def all(self, kind: type[R]) -> list[R]:
        return self.find(kind, *ALL)

    def within(self, kind: type[R], namespace: str) -> list[R]:
        return self.find(kind, "namespace", namespace)

    def get(self, kind: type[R], key: str) -> R | None:
        return next(iter(self.find(kind, "key", key)), None)

    def watched_for(self, kind: type[Resource]) -> float:
        return self.reading.at - (self._feed(kind, ALL).first_read or 0)

    def may_read(self, kind: type[Resource]) -> bool:
        """False for an optional kind that is left out, and for a kind that was not kept."""
        feed = self.mirror.feeds[kind]
        return feed.kept and not (kind.optional and feed.is_left_out)

    def serves(self, kind: type[Resource]) -> bool:
        return self._feed(kind, ("served",)).served

    def changes(self, kind: type[Resource], key: IndexKey, after: float) -> list[Change]:
        changes = self._feed(kind, key).changes(key, after)
        return [change for change in changes if change.at <= self.reading.at]

    def _feed(self, kind: type[Resource], key: IndexKey) -> Feed:
        feed = self.mirror.feeds[kind]
        self.reading.keys.add((feed, key))
        if not feed.kept:
            lacking = f"This snapshot is from a release that did not keep {kind.resource_name()}."
            raise NotKept(lacking, lasting=True)
        if feed.first_read is None or feed.first_read > self.reading.at:
            raise Unseen(feed.trouble(), lasting=feed.lasting)
        return feed
