"""Keeps a feed current by list and watch, and knows when it cannot vouch for it."""

import contextlib
import queue
import threading

import msgspec
import urllib3

from fleet_acceptance import clock, redaction
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.kube.client import Address, ApiError, Client, describe
from fleet_acceptance.kube.mirror import Feed, changed
from fleet_acceptance.kube.resource import Json, Resource

# A stalled watch looks like a quiet one. Only a watch that the server ends on time proves
# that nothing was missed, so watches are short, and shorter still when proof is wanted.
LONG_WATCH = 10
SHORT_WATCH = 1
STALL_ALLOWANCE = 3
ABSENT_KIND_RECHECK = 2.0
REFUSALS_BEFORE_LASTING = 3


class Stream(Feed):
    def __init__(
        self, kind: type[Resource], client: Client, place: str, *, remember: bool = True
    ) -> None:
        super().__init__(kind, place, remember=remember)
        self.api_version = kind.api_versions()[0]
        self.resource_version: str | None = None
        self._client = client
        self._selector = f"metadata.name={kind.only_named}" if kind.only_named else None
        self._failures = 0
        self._rest_until = 0.0
        self._hurried = threading.Event()
        self._long_watch: urllib3.BaseHTTPResponse | None = None

    def hurry(self) -> None:
        self._hurried.set()
        if response := self._long_watch:
            with contextlib.suppress(ValueError, RuntimeError, OSError):  # It had just ended.
                response.shutdown()

    def turn(self, *, crowded: bool) -> None:
        """One list or one watch."""
        self._rest()
        short = crowded or self._hurried.is_set() or self._failures > 0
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

    def _rest(self) -> None:
        remaining = max(0, self._rest_until - clock.now())
        if self._failures:
            threading.Event().wait(remaining)
        else:
            self._hurried.wait(remaining)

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
            self._rest_until = clock.now() + ABSENT_KIND_RECHECK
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
        if is_built_in or not self._client.discover("v1", kind="Namespace"):
            server = redaction.scrub(self._client.server)
            raise ApiError(404, f"{server} answers HTTP 404 where a Kubernetes API would not")

    def _fetch(self, api_version: str) -> tuple[list[Resource], str]:
        objects: list[Resource] = []
        path = Address(api_version, self.kind.plural).path
        for page in self._client.pages(path, patience=0, fieldSelector=self._selector):
            objects += [self.kind.read(item, api_version) for item in page["items"] or []]
        return objects, page["metadata"]["resourceVersion"]

    def _watch(self, seconds: int) -> None:
        started = clock.now()
        response = self._client.watch(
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
                    self._take(msgspec.json.decode(line))
                if clock.now() - started >= seconds * 0.95 and not (
                    interruptible and self._hurried.is_set()
                ):
                    self._vouch(started + seconds - SHORT_WATCH)
                    return
        except urllib3.exceptions.TimeoutError:
            ending = "the watch stalled"
        except (urllib3.exceptions.HTTPError, msgspec.DecodeError) as error:
            ending = f"the watch broke: {describe(error)}"
        finally:
            self._long_watch = None
            response.close()
            response.release_conn()
        if not (interruptible and self._hurried.is_set()):
            raise ApiError(0, ending)

    def _take(self, event: Json) -> None:
        item = event["object"]
        if event["type"] == "ERROR":
            code = item.get("code", 500)
            raise ApiError(code, f"HTTP {code}: {redaction.scrub(item.get('message'))}")
        with changed:
            if event["type"] != "BOOKMARK":
                self.put(self.kind.read(item, self.api_version), deleted=event["type"] == "DELETED")
            self.resource_version = item["metadata"]["resourceVersion"]

    def _vouch(self, until: float) -> None:
        with changed:
            self.until = max(self.until, until)
            self.problem, self.lasting, self._failures = None, False, 0
            self.updated = clock.now()
            changed.notify_all()

    def _fail(self, error: CannotJudge) -> None:
        status = error.status if isinstance(error, ApiError) else None
        if status == 410:
            self.resource_version = None
        with changed:
            self._failures += 1
            self.problem = str(error)
            self.lasting = status in (None, 401, 403) and self._failures >= REFUSALS_BEFORE_LASTING
            self.updated = clock.now()
            changed.notify_all()
        pause = min(0.05 * 2 ** min(self._failures, 6), 5 if self.lasting else 1)
        self._rest_until = clock.now() + max(pause, getattr(error, "retry_after", 0))


class StreamPool:
    """Runs streams on at most `limit` threads. Past that they take turns and catch up."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._streams: list[Stream] = []
        self._waiting: queue.SimpleQueue[Stream] = queue.SimpleQueue()
        self._closed = False

    def add(self, stream: Stream) -> Stream:
        self._streams.append(stream)
        self._waiting.put(stream)
        if len(self._streams) <= self._limit:
            threading.Thread(target=self._work, daemon=True).start()
        return stream

    def close(self) -> None:
        self._closed = True
        for stream in self._streams:
            stream.hurry()

    def _work(self) -> None:
        while not self._closed:
            stream = self._waiting.get()
            stream.turn(crowded=len(self._streams) > self._limit)
            self._waiting.put(stream)
