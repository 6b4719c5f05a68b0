"""Requests to one API server. Read-only unless it has a write guard."""

import contextlib
import copy
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

import msgspec
import urllib3

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.connection import Connection, Endpoint, RancherEndpoint
from fleet_acceptance.kube.kubeconfig import Access
from fleet_acceptance.kube.resource import Json

REQUEST_TIMEOUT = 20.0
CONNECT_TIMEOUT = 5.0
PATIENCE = 10.0
PAGE_SIZE = 500
JSON = "application/json"
# A verb for guards: the body is the whole object, as a change would leave it.
RESHAPE = "change"

T = TypeVar("T")


class ApiError(CannotJudge):
    """`status` is the HTTP status, or 0 when no answer came."""

    def __init__(self, status: int, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after

    @property
    def passing(self) -> bool:
        return self.status in (0, 401, 408, 429) or self.status >= 500


class WriteRefused(CannotJudge):
    pass


@dataclass(frozen=True)
class Address:
    """Where an object lives. With a `uid`, a write cannot hit a later object of that name."""

    api_version: str
    plural: str
    namespace: str = ""
    name: str = ""
    uid: str = ""

    @property
    def path(self) -> str:
        root = "/apis/" if "/" in self.api_version else "/api/"
        scope = ("namespaces", self.namespace) if self.namespace else ()
        parts = (quote(part, safe="") for part in (*scope, self.plural, self.name) if part)
        return root + "/".join((quote(self.api_version), *parts))

    def __str__(self) -> str:
        kind = ".".join(filter(None, (self.plural, self.api_version.rpartition("/")[0])))
        return f"{kind} {'/'.join(filter(None, (self.namespace, self.name)))}"


class Page(msgspec.Struct):
    """A part of a list, whose items are yet to be decoded."""

    metadata: Json
    items: list[msgspec.Raw] | None


WriteGuard = Callable[[str, Address, Any], None]


def refuse_writes(method: str, address: Address, body: object) -> None:
    raise WriteRefused(f"Refused to {method} {address}: this run is read-only.")


def pinned(verb: str, body: Any, uid: str) -> Any:
    """Returns the body of a patch or a deletion, which the server refuses for any other uid."""
    if isinstance(body, list):
        return [{"op": "test", "path": "/metadata/uid", "value": uid}, *body]
    section = "preconditions" if verb == "delete" else "metadata"
    return body | {section: (body.get(section) or {}) | {"uid": uid}}


class Client:
    """Bound to one server and one guard for its life."""

    def __init__(self, access: Callable[[], Access], guard: WriteGuard = refuse_writes) -> None:
        self.endpoint: Endpoint | RancherEndpoint = Endpoint(access)
        self.guard = guard
        # Set when the run reads more servers than it can keep sockets open for.
        self.spares_sockets = False
        self._discovered: dict[str, list[Json]] = {}

    def guarded(self, guard: WriteGuard) -> "Client":
        """Returns a client on the same connection, whose writes `guard` decides."""
        other = copy.copy(self)
        other.guard = guard
        return other

    def through_rancher(self, find_name: Callable[[str], str]) -> "Client":
        """Returns a read-only client for another cluster of the Rancher that this one talks to."""
        other = self.guarded(refuse_writes)
        other.endpoint, other._discovered = RancherEndpoint(self.endpoint, find_name), {}
        return other

    @property
    def server(self) -> str:
        return self.endpoint.server

    @property
    def skew(self) -> float:
        return self.endpoint.skew

    def connection(self) -> Connection:
        return self.endpoint.connection()

    def discover(self, api_version: str, **wanted: str) -> Json | None:
        """Returns the server's entry for a `kind` or a plural `name`. A miss asks again."""

        def known() -> Json | None:
            entries = self._discovered.get(api_version, [])
            return next((entry for entry in entries if wanted.items() <= entry.items()), None)

        if not known():
            entries = (self.find(Address(api_version, "")) or {}).get("resources") or []
            self._discovered[api_version] = [entry for entry in entries if "/" not in entry["name"]]
        return known()

    def get(self, path: str, patience: float = PATIENCE, **query: object) -> Json:
        return self._patiently(lambda: self._json("GET", path, query), patience)

    def find(self, address: Address) -> Json | None:
        try:
            return self.get(address.path)
        except ApiError as error:
            if error.status != 404:
                raise
            return None

    def pages(self, path: str, patience: float = PATIENCE, **query: object) -> Iterator[Json]:
        for page in self.raw_pages(path, patience, **query):
            items = [msgspec.json.decode(item) for item in page.items or []]
            yield {"metadata": page.metadata, "items": items}

    def raw_pages(self, path: str, patience: float = PATIENCE, **query: object) -> Iterator[Page]:
        query = {"limit": PAGE_SIZE, **query}
        while True:
            page = self._patiently(
                lambda: _decoded(self._send("GET", path, query), Page, path), patience
            )
            yield page
            if not (token := page.metadata.get("continue")):
                return
            query["continue"] = token
            page.items = None  # Or two pages would be held at once.

    def text(self, path: str, **query: object) -> str:
        return self._send("GET", path, query).data.decode(errors="replace")

    def watch(self, path: str, timeout: float, **query: object) -> urllib3.BaseHTTPResponse:
        return self._send("GET", path, {"watch": 1, **query}, timeout=timeout, stream=True)

    def create(self, address: Address, body: Json) -> Json:
        """Creates the object and never retries: an attempt with no answer may have been stored."""
        self.guard("create", address, body)
        collection = Address(address.api_version, address.plural, address.namespace)
        return self._json("POST", collection.path, {"fieldValidation": "Strict"}, body)

    def patch(self, address: Address, changes: Json | list[Json]) -> Json:
        """Sends a merge patch for a dictionary, and a JSON patch for a list."""
        form = f"application/{'json' if isinstance(changes, list) else 'merge'}-patch+json"
        self.guard("patch", address, changes)
        body = pinned("patch", changes, address.uid)
        return self._patiently(lambda: self._json("PATCH", address.path, {}, body, form))

    def delete(self, address: Address) -> None:
        self.guard("delete", address, None)
        options = pinned("delete", {"propagationPolicy": "Background"}, address.uid)
        try:
            self._patiently(lambda: self._json("DELETE", address.path, {}, options))
        except ApiError as error:
            if error.status not in (404, 409):  # Gone, or replaced by a new object of that name.
                raise

    def write(
        self,
        method: str,
        address: Address,
        body: object,
        form: str,
        suffix: str = "",
        **query: object,
    ) -> Json:
        """Sends any other write, such as a server-side apply or a change of status."""
        self.guard(method.lower(), address, body)
        return self._json(method, address.path + suffix, query, body, form)

    def _patiently(self, request: Callable[[], T], patience: float = PATIENCE) -> T:
        deadline, pause = clock.now() + patience, 0.1
        while True:
            try:
                return request()
            except ApiError as error:
                pause = max(pause, error.retry_after)
                if not error.passing or clock.now() + pause > deadline:
                    raise
            time.sleep(pause)
            pause = min(pause * 2, 1)

    def _json(
        self,
        method: str,
        path: str,
        query: Mapping[str, object],
        body: object = None,
        form: str = JSON,
    ) -> Json:
        return _decoded(self._send(method, path, query, body, form), dict, path)

    def _send(
        self,
        method: str,
        path: str,
        query: Mapping[str, object],
        body: object = None,
        form: str = JSON,
        *,
        timeout: float = REQUEST_TIMEOUT,
        stream: bool = False,
    ) -> urllib3.BaseHTTPResponse:
        parameters = urlencode({key: value for key, value in query.items() if value})
        compressed = not stream and self.connection().compresses
        response = self.exchange(
            method,
            f"{path}?{parameters}",
            None if body is None else msgspec.json.encode(body),
            {"Content-Type": form, "Accept-Encoding": "gzip" if compressed else "identity"},
            urllib3.Timeout(connect=CONNECT_TIMEOUT, read=timeout),
            stream=stream,
        )
        if response.status >= 300:
            raise _refusal(response)
        return response

    def exchange(
        self,
        method: str,
        target: str,
        body: bytes | None,
        headers: Mapping[str, str],
        timeout: urllib3.Timeout,
        *,
        stream: bool,
    ) -> urllib3.BaseHTTPResponse:
        """Sends one request as it is given. The caller must have asked the guard."""
        connection = self.connection()
        pool = connection.pool_of_this_thread() if self.spares_sockets else connection.pool
        try:
            response = pool.urlopen(
                method,
                connection.server + target,
                body=body,
                headers={**headers, **connection.headers},
                timeout=timeout,
                retries=False,
                redirect=False,
                preload_content=not stream,
            )
        except urllib3.exceptions.HTTPError as error:
            reason = redaction.scrub(f"{connection.server} is unreachable: {describe(error)}")
            raise ApiError(0, reason) from None
        if response.status < 300:
            self._note_server_time(response)
        elif response.status == 401:
            self.endpoint.reject(connection)
        return response

    def _note_server_time(self, response: urllib3.BaseHTTPResponse) -> None:
        with contextlib.suppress(ValueError):
            skew = parsedate_to_datetime(response.headers.get("Date", "")).timestamp() - clock.now()
            self.endpoint.skew = skew if abs(skew) > REQUEST_TIMEOUT else 0.0


def describe(error: BaseException) -> str:
    """Returns the words of the innermost error."""
    while inner := error.__cause__ or next(
        (part for part in error.args if isinstance(part, BaseException)), None
    ):
        error = inner
    return getattr(error, "strerror", None) or str(error)


def _decoded(response: urllib3.BaseHTTPResponse, shape: type[T], path: str) -> T:
    try:
        return msgspec.json.decode(response.data, type=shape)
    except msgspec.DecodeError:
        raise ApiError(0, f"the answer to {path} is not from a Kubernetes API") from None


def _refusal(response: urllib3.BaseHTTPResponse) -> ApiError:
    wait = response.headers.get("Retry-After", "")
    return ApiError(
        response.status,
        f"HTTP {response.status} {response.reason}: {redaction.scrub(_reason(response))}",
        min(float(wait), 5) if wait.isdecimal() else 0,
    )


def _reason(response: urllib3.BaseHTTPResponse) -> str:
    """Returns the reason that Kubernetes or Rancher gave for a refusal."""
    if response.status < 400:
        return "redirects are not followed"
    try:
        answer = msgspec.json.decode(response.data, type=dict)
        return str(answer.get("message") or answer.get("Message") or "no details")
    except urllib3.exceptions.HTTPError:
        return "no details"
    except msgspec.DecodeError:  # Rancher's proxy answers in plain text.
        text = " ".join(response.data.decode(errors="replace").split())
        return text if 0 < len(text) < 300 and "<" not in text else "no details"
