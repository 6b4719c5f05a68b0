"""The official client for users' steps, on a run's connection and under its guard.

Import this only when a step asks for it: the generated classes are slow to load.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qs, unquote

import msgspec
import urllib3
from kubernetes.client import ApiClient, ApiException, Configuration

from fleet_acceptance.files import documents
from fleet_acceptance.kube.client import (
    CONNECT_TIMEOUT,
    JSON,
    REQUEST_TIMEOUT,
    RESHAPE,
    Address,
    Client,
    WriteRefused,
    pinned,
)
from fleet_acceptance.kube.resource import Json

# Whatever their HTTP method, these can do anything, and no guard can tell what.
_TUNNELS = {"exec", "attach", "portforward", "proxy"}
_TIMEOUT = urllib3.Timeout(connect=CONNECT_TIMEOUT, read=REQUEST_TIMEOUT)
_ATTEMPTS = 10


@dataclass
class Rehearsal:
    """What a change would make of an object. A guard gets it with the verb RESHAPE."""

    before: Json
    after: Json
    # Set by a guard that has made the change itself, together with its undo.
    is_made: bool = False


def api_client(client: Client) -> ApiClient:
    return _GuardedApiClient(client)


class _GuardedApiClient(ApiClient):  # type: ignore[misc]
    """Its configuration holds no credential, so a copy of it cannot go round the guard."""

    def __init__(self, client: Client) -> None:
        configuration = Configuration(host=client.server)
        configuration.proxy = None
        super().__init__(configuration)
        self._transport = self.rest_client.pool_manager = _Transport(client)

    def param_serialize(self, *arguments: Any, **options: Any) -> Any:
        """`kubernetes.stream` opens its own socket, and this is the last call before it does."""
        request = super().param_serialize(*arguments, **options)
        self._transport.locate(request[1])
        return request


class _Transport:
    """Takes the place of urllib3's pool, which every request of an ApiClient goes through."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def clear(self) -> None:
        """Does nothing, because the connection is the run's and outlives an ApiClient."""

    def locate(self, url: str) -> tuple[Address | None, str]:
        """Returns the object or collection that a URL names, and the subresource."""
        server = self._client.server
        path = url.removeprefix(server).partition("?")[0]
        parts = unquote(path).strip("/").split("/")
        if not url.startswith(f"{server}/") or {"", ".", ".."} & {*parts} or "#" in path:
            raise WriteRefused("Refused a request that names no plain path on this run's server.")
        start = {"api": 2, "apis": 3}.get(parts[0], len(parts))
        api_version, rest, namespace = "/".join(parts[1:start]), parts[start:], ""
        if not rest:
            return None, ""
        if rest[0] == "namespaces" and rest[2:] not in ([], ["status"], ["finalize"]):
            namespace, rest = rest[1], rest[2:]
        plural, name, subresource = [*rest, "", ""][:3]
        address = Address(api_version, plural, namespace, name)
        if subresource in _TUNNELS:
            raise WriteRefused(f"Refused {subresource} on {address}: it could change anything.")
        return address, subresource

    def request(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str],
        timeout: urllib3.Timeout | None,
        body: str | bytes | None = None,
        **_: object,
    ) -> urllib3.BaseHTTPResponse:
        address, subresource = self.locate(url)
        target, content = url.removeprefix(self._client.server), None
        if method not in ("GET", "HEAD"):
            if address is None or not (address.name or method == "POST"):
                raise WriteRefused(
                    f"Refused {method} on {str(address or 'that path').strip()}: "
                    "a write must name one object."
                )
            creates = method == "PUT" or "apply-patch" in headers.get("Content-Type", "")
            address, allowed = self._allowed(method, address, subresource, _parsed(body), creates)
            content = msgspec.json.encode(allowed)
            changes = method in ("PUT", "PATCH") and address.uid and "dryRun=All" not in target
            if changes and self._rehearse(method, target, content, headers, address).is_made:
                method, target, content = "GET", address.path, None
        watching = float(parse_qs(url.partition("?")[2]).get("timeoutSeconds", ["0"])[0])
        timeout = timeout or urllib3.Timeout(
            connect=CONNECT_TIMEOUT, read=REQUEST_TIMEOUT + watching
        )
        response = self._client.exchange(method, target, content, headers, timeout, stream=True)
        if response.status == 401:  # Nothing was done, and the credential has been renewed.
            response.drain_conn()
            return self._client.exchange(method, target, content, headers, timeout, stream=True)
        return response

    def _rehearse(
        self, method: str, target: str, content: bytes, headers: Mapping[str, str], address: Address
    ) -> Rehearsal:
        """Shows the guard the result of a dry run: only the server knows what a patch does."""
        target += "&dryRun=All" if "?" in target else "?dryRun=All"
        headers = {**headers, "Accept": JSON}
        for _ in range(_ATTEMPTS):
            before = self._client.get(address.path)
            answer = self._client.exchange(method, target, content, headers, _TIMEOUT, stream=False)
            if answer.status >= 300:
                text = answer.data.decode(errors="replace")
                raise ApiException(answer.status, answer.reason, body=text)
            after = msgspec.json.decode(answer.data)
            # Otherwise somebody else has written in between, and the difference is not the step's.
            if after["metadata"].get("resourceVersion") == before["metadata"]["resourceVersion"]:
                break
        else:
            raise ApiException(409, f"{address} keeps changing")
        rehearsal = Rehearsal(before, after)
        self._client.guard(RESHAPE, address, rehearsal)
        return rehearsal

    def _allowed(
        self, method: str, address: Address, subresource: str, body: Any, creates: bool
    ) -> tuple[Address, Any]:
        """Asks the guard. Returns the address, with a uid if it exists, and the body to send."""
        current = self._client.find(address) if address.name else None
        if not address.name or (creates and not current and not subresource):
            item = self._completed(address, body)
            address = replace(address, name=address.name or item["metadata"].get("name", ""))
            self._client.guard("create", address, item)
            return address, item
        address = replace(address, uid=current["metadata"].get("uid", "") if current else "")
        if method != "DELETE" and subresource != "eviction":
            self._client.guard("patch", address, body)
            return address, pinned("patch", body, address.uid)
        self._client.guard("delete", address, None)
        if method == "DELETE":
            return address, pinned("delete", body, address.uid)
        options = pinned("delete", body.get("deleteOptions") or {}, address.uid)
        return address, body | {"deleteOptions": options}

    def _completed(self, address: Address, body: Json) -> Json:
        """Adds to a body what the server would take from the URL, so that the guard sees it."""
        entry = self._client.discover(address.api_version, name=address.plural)
        if entry is None:
            raise WriteRefused(f"Refused to create {address}: the server serves no such kind.")
        home = {"namespace": address.namespace} if address.namespace else {}
        metadata = (body.get("metadata") or {}) | home
        return body | {
            "apiVersion": address.api_version,
            "kind": entry["kind"],
            "metadata": metadata,
        }


def _parsed(body: str | bytes | None) -> Any:
    try:
        return msgspec.json.decode(body or "{}")
    except msgspec.DecodeError:  # A server-side apply may be YAML.
        text = body.decode() if isinstance(body, bytes) else str(body)
        return documents.parse_mapping(text, "The request's body")
