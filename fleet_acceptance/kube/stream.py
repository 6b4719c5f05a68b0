"""Keeps a feed current by list and watch, and records up to when it has missed nothing."""

import contextlib
import math
import queue
import threading
import time
from collections import defaultdict

import msgspec
import urllib3

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import REQUEST_TIMEOUT, Address, ApiError, Client, describe
from fleet_acceptance.kube.mirror import Feed, changed
from fleet_acceptance.kube.projection import Shape, project_json
from fleet_acceptance.kube.resource import Resource

# A stalled watch looks like a quiet one. Only a watch that the server ends on time proves
# that nothing was missed, so watches are short, and shorter still when proof is wanted.
LONG_WATCH = 10
SHORT_WATCH = 1
STALL_ALLOWANCE = 3
ABSENT_KIND_RECHECK = 2.0
REFUSALS_BEFORE_LASTING = 3
# A stream that takes turns comes back this often unasked. An API server remembers 75s of changes.
IDLE_TURN = 45.0
_TICK = 0.05
# Longer batches of watches would leave most threads idle at the end of a round.
_MAX_BATCH = 5
_ABOUT_AN_EVENT: Shape = {"metadata": {"resourceVersion": True}, "code": True, "message": True}


class _Event(msgspec.Struct):
    type: str
    object: msgspec.Raw


class Stream(Feed):
    def __init__(
        self,
        kind: type[Resource],
        client: Client,
        place: str,
        *,
        remember: bool = True,
        only_lists: bool = False,
    ) -> None:
        """With `only_lists`, a change that is undone between two lists is not seen."""
        super().__init__(kind, place, remember=remember)
        self.only_lists = only_lists
        self.api_version = kind.api_versions()[0]
        self.resource_version: str | None = None
        self.client = client
        self.pool: StreamPool | None = None
        # The earliest moment up to which proof has been asked for and not yet given.
        self.wanted = math.inf
        self.rest_until = 0.0
        self._selector = f"metadata.name={kind.only_named}" if kind.only_named else None
        # The answer of HTTP 401 or 403 that is behind `problem`.
        self.refusal: ApiError | None = None
        self._failures = 0
        self._long_watch: urllib3.BaseHTTPResponse | None = None

    @property
    def awaited(self) -> bool:
        return not self._failures and (self.first_read is None or self.wanted <= clock.now())

    @property
    def is_left_out(self) -> bool:
        return super().is_left_out and self.refusal is not None and self.refusal.status == 403

    def hurry(self, until: float | None = None) -> None:
        if self.until < (until := until or clock.now()) < self.wanted:
            with changed:
                if self.until < until:
                    self.wanted = until
            self.end_long_watch()

    def end_long_watch(self) -> None:
        if response := self._long_watch:
            with contextlib.suppress(ValueError, RuntimeError, OSError):  # It had just ended.
                response.shutdown()

    def next_turn(self, idle: float) -> float:
        """Returns when its next turn is due, if it may rest for `idle` seconds unasked."""
        if self._failures:
            return self.rest_until
        if self.first_read is None:
            return 0
        asked = min(self.wanted, self.required if self.is_behind else math.inf)
        return min(asked, max(self.rest_until, self.updated + idle))

    @property
    def _takes_turns(self) -> bool:
        return self.only_lists or bool(self.pool and self.pool.crowded)

    @property
    def _may_watch_long(self) -> bool:
        is_asked = self.wanted < math.inf or self.is_behind
        return not (is_asked or self._failures or self._takes_turns)

    def turn(self) -> None:
        """Does one list or one watch."""
        try:
            if self.resource_version is None or self.only_lists:
                self._list()
            else:
                self._watch(LONG_WATCH if self._may_watch_long else SHORT_WATCH)
        except CannotJudge as error:
            self._fail(error)
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            self.resource_version = None
            self._fail(CannotJudge(f"an object has an unexpected shape ({type(error).__name__})"))
        except Exception as error:  # If the thread died, every wait for this feed would hang.
            self.resource_version = None
            self._failures = max(self._failures, REFUSALS_BEFORE_LASTING)
            self._fail(CannotJudge(f"an error in the suite itself: {redaction.scrub(repr(error))}"))

    def _list(self) -> None:
        started = clock.now()
        was_served = self.first_read is not None and self.served
        for api_version in [self.api_version] if was_served else self.kind.api_versions():
            try:
                objects, self.resource_version = self._fetch(api_version)
            except ApiError as error:
                # A restarting server briefly forgets its kinds; that is not "no objects".
                if error.status != 404 or was_served:
                    raise
            else:
                self.api_version = api_version
                break
        else:
            self._confirm_absence()
            objects = []
            self.rest_until = clock.now() + ABSENT_KIND_RECHECK
        if self.only_lists:
            self.rest_until = clock.now() + LONG_WATCH
        with changed:
            is_gap = (was_served and not self.only_lists) or self.first_read is None
            self.served = self.resource_version is not None
            self.replace(objects)
            if was_served and is_gap:
                self.last_gap = self.trouble()
            if is_gap:
                self.since = clock.now()
            self._vouch(started)

    def _confirm_absence(self) -> None:
        """Raises unless the 404 came from a Kubernetes API, which never lacks its own kinds."""
        is_built_in = "." not in self.kind.group or self.kind.group.endswith(".k8s.io")
        if is_built_in or not self.client.discover("v1", kind="Namespace"):
            server = redaction.scrub(self.client.server)
            raise ApiError(404, f"{server} answers HTTP 404 where a Kubernetes API would not")

    def _fetch(self, api_version: str) -> tuple[list[Resource], str]:
        objects: list[Resource] = []
        path = Address(api_version, self.kind.plural).path
        query = {"limit": self.kind.page_size, "fieldSelector": self._selector}
        for page in self.client.raw_pages(path, 0, **query):
            objects += [self.kind.parse(item, api_version) for item in page.items or []]
        return objects, page.metadata["resourceVersion"]

    def _watch(self, seconds: int) -> None:
        started = clock.now()
        response = self.client.watch(
            Address(self.api_version, self.kind.plural).path,
            seconds + STALL_ALLOWANCE,
            timeoutSeconds=seconds,
            resourceVersion=self.resource_version,
            allowWatchBookmarks="true",
            fieldSelector=self._selector,
        )
        is_long, ending = seconds > SHORT_WATCH, "the watch ended early"

        def was_cut_short() -> bool:
            return is_long and not self._may_watch_long

        try:
            self._long_watch = response if is_long else None
            if was_cut_short():
                return
            for line in response:
                self._take(line)
                if clock.now() > started + seconds + REQUEST_TIMEOUT:
                    raise ApiError(0, "the server does not end a watch on time")
            if clock.now() - started >= seconds * 0.95 and not was_cut_short():
                self._vouch(started + seconds - SHORT_WATCH)
                return
        except urllib3.exceptions.TimeoutError:
            ending = "the watch stalled"
        except msgspec.ValidationError:
            raise  # The watch is sound, and the object is not.
        except (urllib3.exceptions.HTTPError, msgspec.DecodeError) as error:
            ending = f"the watch broke: {describe(error)}"
        finally:
            self._long_watch = None
            response.close()
            response.release_conn()
        if not was_cut_short():
            raise ApiError(0, ending)

    def _take(self, line: bytes) -> None:
        event = msgspec.json.decode(line, type=_Event)
        about = project_json(event.object, _ABOUT_AN_EVENT)
        if event.type == "ERROR":
            code = about.get("code", 500)
            raise ApiError(code, f"HTTP {code}: {redaction.scrub(about.get('message'))}")
        item = None if event.type == "BOOKMARK" else self.kind.parse(event.object, self.api_version)
        with changed:
            if item:
                self.put(item, deleted=event.type == "DELETED")
            self.resource_version = about["metadata"]["resourceVersion"]

    def _vouch(self, until: float) -> None:
        """Records that no change before `until` is missing."""
        with changed:
            self.until = max(self.until, until)
            self.wanted = math.inf if self.wanted <= self.until else self.wanted
            self.problem = self.refusal = None
            self.lasting, self._failures = False, 0
            self.updated = clock.now()
            if self._takes_turns:
                self.turns.append((self.updated, self.until))
            changed.notify_all()

    def _fail(self, error: CannotJudge) -> None:
        status = error.status if isinstance(error, ApiError) else None
        if status == 410:
            self.resource_version = None
        with changed:
            self._failures += 1
            self.troubled_since = self.troubled_since if self.problem else clock.now()
            self.refusal = error if isinstance(error, ApiError) and status in (401, 403) else None
            # The same words for every kind, since the run says once what is missing.
            self.problem = "access was refused (HTTP 403)." if status == 403 else str(error)
            self.lasting = status in (None, 401, 403) and self._failures >= REFUSALS_BEFORE_LASTING
            self.updated = clock.now()
            changed.notify_all()
        pause = min(0.05 * 2 ** min(self._failures, 6), 5 if self.lasting else 1)
        self.rest_until = clock.now() + max(pause, getattr(error, "retry_after", 0))


class StreamPool:
    """Runs streams on at most `limit` threads, and as many sockets.

    More streams take turns. A turn is a short watch from where the last one ended, so it brings
    every change in between, in order. Such a change is dated by its arrival, which may be later.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._streams: list[Stream] = []
        # Each entry is for one thread, and goes to one server, so one socket serves it.
        self._due: queue.SimpleQueue[list[Stream]] = queue.SimpleQueue()
        self._resting: queue.SimpleQueue[Stream] = queue.SimpleQueue()
        self._idle = IDLE_TURN
        self._closed = False

    @property
    def crowded(self) -> bool:
        return len(self._streams) > self._limit

    @property
    def round_time(self) -> float:
        return SHORT_WATCH * len(self._streams) / self._limit if self.crowded else 0

    def add(self, stream: Stream) -> Stream:
        stream.pool = self
        self._streams.append(stream)
        if len(self._streams) == self._limit + 1:
            for earlier in self._streams:
                earlier.client.spares_sockets = True
                earlier.end_long_watch()
        elif self.crowded:
            stream.client.spares_sockets = True
        self._resting.put(stream)
        if len(self._streams) == 1:
            threading.Thread(target=self._dispatch, daemon=True).start()
        return stream

    def follow_closely(self) -> None:
        self._idle = 0

    def close(self) -> None:
        self._closed = True
        for stream in self._streams:
            stream.end_long_watch()

    def _dispatch(self) -> None:
        resting: list[Stream] = []
        threads = 0
        while not self._closed:
            if not resting:
                resting.append(self._resting.get())
            resting += (self._resting.get() for _ in range(self._resting.qsize()))
            resting = self._queue_due(resting)
            while threads < min(self._limit, len(self._streams)):
                threading.Thread(target=self._work, daemon=True).start()
                threads += 1
            if resting:
                time.sleep(_TICK + len(resting) / 20_000)

    def _queue_due(self, resting: list[Stream]) -> list[Stream]:
        """Queues the streams whose turn has come, and returns the others."""
        now, idle = clock.now(), self._idle if self.crowded else 0
        # One that is nearly due goes along with the others of its server, to share a socket.
        candidates: dict[Client, list[Stream]] = defaultdict(list)
        left: list[Stream] = []
        for stream in resting:
            is_candidate = stream.next_turn(idle * 0.7) <= now
            (candidates[stream.client] if is_candidate else left).append(stream)
        for streams in candidates.values():
            # An unasked turn joins only a short queue, so that it delays nothing that is awaited.
            has_room = not self.crowded or self._due.qsize() <= self._limit // 4
            if any(stream.next_turn(idle if has_room else math.inf) <= now for stream in streams):
                self._queue(streams)
            else:
                left += streams
        return left

    def _queue(self, streams: list[Stream]) -> None:
        size = min(math.ceil(len(self._streams) / self._limit), _MAX_BATCH)
        if self.crowded and not any(stream.updated for stream in streams):
            size = len(streams)  # First lists are quick, and a TLS handshake costs several of them.
        # A list is quick, so it gets no socket of its own.
        watched = [stream for stream in streams if not stream.only_lists]
        batches = [watched[start : start + size] for start in range(0, len(watched), size)] or [[]]
        batches[-1] += (stream for stream in streams if stream.only_lists)
        for batch in batches:
            self._due.put(batch)

    def _work(self) -> None:
        while True:
            for stream in self._due.get():
                if self._closed:
                    return
                stream.turn()
                if not self.crowded and stream.next_turn(0) <= clock.now():
                    self._due.put([stream])
                else:
                    self._resting.put(stream)
