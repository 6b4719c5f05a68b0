"""A source that reads running clusters."""

import base64
import contextlib
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock, diagnostics, kubeconfig
from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.kubeconfig import Access
from fleet_acceptance.kube.mirror import Mirror, Unseen
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.kube.stream import Stream, StreamPool

Kinds = Sequence[type[Resource]]
_DIAGNOSTICS_LIFETIME = 5.0
# For the management cluster's sockets, the reports and the user's steps.
_OTHER_FILES = 128


class LiveMirror(Mirror):
    def __init__(self, client: Client, kinds: Kinds, place: str, pool: StreamPool) -> None:
        super().__init__(pool.add(Stream(kind, client, place)) for kind in kinds)
        self.client = client
        self._place = place
        self._version: Json = {}
        self._fetched: dict[object, float] = {}
        self._fetching = threading.Lock()

    @property
    def skew(self) -> float:
        return self.client.skew

    def fetch(self, api_version: str, kind: str) -> list[Json]:
        cannot = f"Cannot read {kind} ({api_version}) on {self._place}"
        try:
            entry = self.client.discover(api_version, kind=kind)
            if entry is None:  # An add-on may still bring it.
                raise Unseen(f"{cannot}: the server does not serve that kind.")
            return [
                {"apiVersion": api_version, "kind": kind} | item
                for page in self.client.pages(Address(api_version, entry["name"]).path)
                for item in page["items"] or []
            ]
        except ApiError as error:
            raise Unseen(f"{cannot}: {error}", lasting=error.status in (403, 405)) from None

    def version(self) -> Json:
        if not self._version and not any(
            feed.problem for kind, feed in self.feeds.items() if not kind.optional
        ):
            with contextlib.suppress(CannotJudge):
                self._version = diagnostics.trimmed_version(self.client.get("/version", patience=2))
        return self._version

    def events(self, namespace: str) -> list[Json]:
        with self._if_due(address := Address("v1", "events", namespace)) as due:
            if due:
                self.events_read[namespace] = diagnostics.trimmed_events(self._items(address))
        return self.events_read.get(namespace, [])

    def _read(self, kind: type[Resource], namespace: str) -> None:
        version, read = kind.api_versions()[0], self.lists_read[kind.plural]
        with self._if_due(address := Address(version, kind.plural, namespace)) as due:
            if due:
                read[namespace] = [kind.read(each, version) for each in self._items(address)]

    def log(self, namespace: str, pod: str, container: str) -> list[str]:
        key, path = (namespace, pod, container), Address("v1", "pods", namespace, pod).path + "/log"
        # Reading logs is an optional permission.
        with self._if_due(key) as due, contextlib.suppress(CannotJudge):
            if due:
                text = self.client.text(path, container=container, tailLines=2000, limitBytes=2**20)
                self.logs_read[key] = diagnostics.troubled_lines(text)
        return self.logs_read.get(key, [])

    def _items(self, address: Address) -> list[Json]:
        return self.client.get(address.path, patience=0, limit=1000)["items"] or []

    @contextlib.contextmanager
    def _if_due(self, key: object) -> Iterator[bool]:
        """Failures are explained side by side, and none may see an answer that is on its way."""
        with self._fetching:
            due = clock.now() > self._fetched.get(key, 0) + _DIAGNOSTICS_LIFETIME
            if due:
                self._fetched[key] = clock.now()
            yield due


def _spare_files() -> int:
    allowed = os.sysconf("SC_OPEN_MAX") if os.name == "posix" else -1
    return 2**16 if allowed < 0 else max(allowed - _OTHER_FILES, allowed // 4)


class LiveSource:
    frozen = False

    def __init__(
        self,
        access: Callable[[], Access],
        management_kinds: Kinds,
        workload_kinds: Kinds,
        overrides: Mapping[str, Callable[[], Access]],
        concurrency: int,
    ) -> None:
        self.client = Client(access)
        self.client.connection()
        self._pools = (
            StreamPool(len(management_kinds)),
            StreamPool(min(concurrency * len(workload_kinds), _spare_files())),
        )
        self._workload_kinds = workload_kinds
        self._overrides = overrides
        self.management: Mirror = LiveMirror(
            self.client, management_kinds, "the management cluster", self._pools[0]
        )
        self.workloads: dict[str, Mirror] = {}
        self._workload_clients: dict[str, Client] = {}

    def now(self) -> float:
        return clock.now()

    def workload(self, key: str) -> Mirror:
        if key not in self.workloads:
            self.workloads[key] = LiveMirror(
                self.workload_client(key),
                self._workload_kinds,
                f"the workload cluster {key}",
                self._pools[1],
            )
        return self.workloads[key]

    def workload_client(self, key: str) -> Client:
        if key not in self._workload_clients:
            access = self._overrides.get(key) or (lambda: self._access_from_secret(key))
            self._workload_clients[key] = Client(access)
        return self._workload_clients[key]

    def follow_closely(self) -> None:
        self._pools[1].follow_closely()

    def close(self) -> None:
        for pool in self._pools:
            pool.close()

    def _access_from_secret(self, key: str, context: str | None = None) -> Access:
        namespace, name = key.split("/")
        origin = f"Secret {key}-kubeconfig"
        secret = self.client.find(Address("v1", "secrets", namespace, f"{name}-kubeconfig"))
        if secret is None:
            raise ApiError(0, f"{origin} does not exist")  # It may be on its way.
        text = base64.b64decode(secret.get("data", {}).get("value", "")).decode(errors="replace")
        access = kubeconfig.load_untrusted(text, origin, context)
        return replace(access, renew=partial(self._access_from_secret, key, access.context))
