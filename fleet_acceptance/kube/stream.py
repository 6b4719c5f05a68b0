"""Keeps a feed current by list and watch, and knows when it cannot vouch for it."""

import contextlib
import math
import queue
import threading
import time
from collections import defaultdict
from itertools import islice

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
_ABOUT_AN_EVENT: Shape = {"metadata": {"resourceVersion": True}, "code": True, "message": True}


class _Event(msgspec.Struct):
    type: str
    object: msgspec.Raw


class Stream(Feed):
    def __init__(
        self, kind: type[Resource], client: Client, place: str, *, remember: bool = True
    ) -> None:
        super().__init__(kind, place, remember=remember)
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
        self._hurried = threading.Event()
        self._long_watch: urllib3.BaseHTTPResponse | None = None

    @property
    def awaited(self) -> bool:
        return not self._failures and (self.first_read is None or self.wanted <= clock.now())

    @property
    def is_left_out(self) -> bool:
        return super().is_left_out and self.refusal is not None and self.refusal.status == 403

    def hurry(self, until: float | None = None) -> None:
        if self.pool and self.pool.crowded:
            if self.until < (until := until or clock.now()) < self.wanted:
                with changed:
                    self.wanted = until if self.until < until else self.wanted
        else:
            self.interrupt()

    def interrupt(self) -> None:
        self._hurried.set()
        if response := self._long_watch:
            with contextlib.suppress(ValueError, RuntimeError, OSError):  # It had just ended.
                response.shutdown()

    def is_due(self, now: float, idle: float) -> bool:
        """Whether to give it a turn, if it may otherwise rest for `idle` seconds."""
        if self._failures:
            return now >= self.rest_until
        asked = self.first_read is None or self._hurried.is_set() or now >= self.wanted
        return asked or self.is_behind or now >= max(self.rest_until, self.updated + idle)

    def turn(self, *, crowded: bool) -> None:
        """One list or one watch."""
        short = crowded or self._hurried.is_set() or self._failures > 0 or self.is_behind
        self._hurried.clear()
        try:
            if self.resource_version is None:
                self._list()
            else:
                self._watch(SHORT_WATCH if short else LONG_WATCH)
        except CannotJudge as error:
            self._fail(error)
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            self.resource_version = None
            self._fail(CannotJudge(f"an object has an unexpected shape ({type(error).__name__})"))
        except Exception as error:  # If the thread died, every wait for this feed would hang.
            self.resource_version = None
            self._failures = max(self._failures, REFUSALS_BEFORE_LASTING)
            self._fail(CannotJudge(f"a fault of the suite's own: {redaction.scrub(repr(error))}"))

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
        with changed:
            is_gap = was_served or self.first_read is None
            self.served = self.resource_version is not None
            self.replace(objects)
            if was_served:
                self.last_gap = self.trouble()
            if is_gap:
                self.since = clock.now()
            self._vouch(started)

    def _confirm_absence(self) -> None:
        """Any web server can answer 404, and no Kubernetes API lacks its own kinds."""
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
        interruptible = seconds > SHORT_WATCH
        ending = "the watch ended early"
        try:
            self._long_watch = response if interruptible else None
            if not (interruptible and self._hurried.is_set()):
                for line in response:
                    self._take(line)
                    if clock.now() > started + seconds + REQUEST_TIMEOUT:
                        raise ApiError(0, "the server does not end a watch on time")
                if clock.now() - started >= seconds * 0.95 and not (
                    interruptible and self._hurried.is_set()
                ):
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
        if not (interruptible and self._hurried.is_set()):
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
        with changed:
            self.until = max(self.until, until)
            self.wanted = math.inf if self.wanted <= self.until else self.wanted
            self.problem = self.refusal = None
            self.lasting, self._failures = False, 0
            self.updated = clock.now()
            if self.pool and self.pool.crowded:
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

    Past that they take turns. A turn is a short watch from where the last one ended, so it brings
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

    def add(self, stream: Stream) -> Stream:
        stream.pool = self
        self._streams.append(stream)
        if self.crowded:
            for each in self._streams if len(self._streams) == self._limit + 1 else [stream]:
                each.client.spares_sockets = True
                if each.first_read:  # It may be in a long watch.
                    each.interrupt()
        self._resting.put(stream)
        if len(self._streams) == 1:
            threading.Thread(target=self._dispatch, daemon=True).start()
        return stream

    def follow_closely(self) -> None:
        self._idle = 0

    def close(self) -> None:
        self._closed = True
        for stream in self._streams:
            stream.interrupt()

    def _dispatch(self) -> None:
        resting: list[Stream] = []
        threads = 0
        while not self._closed:
            if not resting:
                resting.append(self._resting.get())
            resting += (self._resting.get() for _ in range(self._resting.qsize()))
            resting = self._hand_out(resting)
            while threads < min(self._limit, len(self._streams)):
                threading.Thread(target=self._work, daemon=True).start()
                threads += 1
            if resting:
                time.sleep(_TICK + len(resting) / 20_000)

    def _hand_out(self, resting: list[Stream]) -> list[Stream]:
        """Returns those that rest on. One that is nearly due goes along with its neighbours."""
        now, idle = clock.now(), self._idle if self.crowded else 0
        share = math.ceil(len(self._streams) / self._limit)
        clients = {each.client for each in resting if each.is_due(now, math.inf)}
        # What is merely kept fresh joins only a short queue, or what is awaited would wait for it.
        unasked = (each.client for each in resting if each.is_due(now, idle))
        room = self._limit // 4 - self._due.qsize() if self.crowded else len(resting)
        clients.update(islice(unasked, max(room + 1, 0) * share))
        due: dict[Client, list[Stream]] = defaultdict(list)
        left: list[Stream] = []
        for each in resting:
            goes = each.client in clients and each.is_due(now, idle * 0.7)
            (due[each.client] if goes else left).append(each)
        for streams in due.values():
            # First lists are quick, and a TLS handshake costs as much as several of them.
            all_new = self.crowded and not any(each.updated for each in streams)
            size = len(streams) if all_new else share
            for start in range(0, len(streams), size):
                self._due.put(streams[start : start + size])
        return left

    def _work(self) -> None:
        while True:
            for stream in self._due.get():
                if self._closed:
                    return
                stream.turn(crowded=self.crowded)
                if not self.crowded and stream.is_due(clock.now(), 0):
                    self._due.put([stream])
                else:
                    self._resting.put(stream)
