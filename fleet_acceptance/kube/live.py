"""A source that reads running clusters."""

import base64
import contextlib
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock, diagnostics, kubeconfig
from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.connection import RANCHERS_OWN_CLUSTER
from fleet_acceptance.kube.kubeconfig import Access
from fleet_acceptance.kube.mirror import Mirror, Unseen, changed
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.kube.stream import Stream, StreamPool

Kinds = Sequence[type[Resource]]
_EVIDENCE_LIFETIME = 5.0
# For the management cluster's sockets, the reports and the user's steps.
_OTHER_FILES = 128


class LiveMirror(Mirror):
    def __init__(
        self, client: Client, kinds: Kinds, place: str, pool: StreamPool, only_listed: Kinds = ()
    ) -> None:
        self.streams = {
            kind: pool.add(Stream(kind, client, place, only_lists=kind in only_listed))
            for kind in kinds
        }
        super().__init__(self.streams.values())
        self.client = client
        # By resource: the refusals of what is read only to explain a failure.
        self.refused_evidence: dict[str, ApiError] = {}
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
        def read() -> None:
            events = self._items(Address("v1", "events", namespace))
            self.events_read[namespace] = diagnostics.trimmed_events(events)

        self._refresh_evidence(read, "events", namespace)
        return self.events_read.get(namespace, [])

    def _read(self, kind: type[Resource], namespace: str) -> None:
        def read() -> None:
            version = kind.api_versions()[0]
            items = self._items(Address(version, kind.plural, namespace))
            self.lists_read[kind.plural][namespace] = [kind.read(item, version) for item in items]

        self._refresh_evidence(read, kind.resource_name(), namespace)

    def log(self, namespace: str, pod: str, container: str) -> list[str]:
        def read() -> None:
            path = Address("v1", "pods", namespace, pod).path + "/log"
            text = self.client.text(path, container=container, tailLines=2000, limitBytes=2**20)
            self.logs_read[namespace, pod, container] = diagnostics.troubled_lines(text)

        self._refresh_evidence(read, "pods/log", namespace, pod, container)
        return self.logs_read.get((namespace, pod, container), [])

    def _items(self, address: Address) -> list[Json]:
        return self.client.get(address.path, patience=0, limit=1000)["items"] or []

    def _refresh_evidence(self, read: Callable[[], None], resource: str, *names: str) -> None:
        """Calls `read` unless it has just been called. Evidence is optional, so it may fail."""
        with self._fetching:
            if clock.now() > self._fetched.get((resource, names), 0) + _EVIDENCE_LIFETIME:
                self._fetched[resource, names] = clock.now()
                try:
                    read()
                except CannotJudge as error:
                    if isinstance(error, ApiError) and error.status == 403:
                        self.refused_evidence[resource] = error


def _spare_files() -> int:
    """Returns how many sockets the workloads' watches may use. A tenth is left for their logs."""
    allowed = os.sysconf("SC_OPEN_MAX") if os.name == "posix" else -1
    return 2**16 if allowed < 0 else max(allowed - _OTHER_FILES, allowed // 4) * 9 // 10


class LiveSource:
    """Reaches a workload cluster by its override, through Rancher, or through its Secret.

    Rancher is used if the management cluster is reached through it and `rancher_kind` is given.
    That kind's index "capi" finds a cluster's records.
    """

    frozen = False

    def __init__(
        self,
        access: Callable[[], Access],
        management_kinds: Kinds,
        workload_kinds: Kinds,
        overrides: Mapping[str, Callable[[], Access]],
        concurrency: int,
        rancher_kind: type[Resource] | None = None,
    ) -> None:
        self.client = Client(access)
        self.is_behind_rancher = self.client.server.endswith(RANCHERS_OWN_CLUSTER)
        rancher_kind = rancher_kind if self.is_behind_rancher else None
        if rancher_kind and rancher_kind not in management_kinds:
            management_kinds = [*management_kinds, rancher_kind]
        self._management_pool = StreamPool(len(management_kinds))
        self._workload_pool = StreamPool(min(concurrency * len(workload_kinds), _spare_files()))
        self._workload_kinds = workload_kinds
        management = LiveMirror(
            self.client, management_kinds, "the management cluster", self._management_pool
        )
        self.management: Mirror = management
        self.workloads: dict[str, Mirror] = {}
        self.refused_secrets: dict[str, ApiError] = {}
        self._rancher_records = management.streams[rancher_kind] if rancher_kind else None
        self._overrides = {key: Client(override) for key, override in overrides.items()}
        self._recorded: dict[str, Client] = {}

    def now(self) -> float:
        return clock.now()

    def workload(self, key: str) -> Mirror:
        if key not in self.workloads:
            client, place = self.workload_client(key), f"the workload cluster {key}"
            kinds, pool = self._workload_kinds, self._workload_pool
            only_listed = [kind for kind in kinds if kind.rarely_changes]
            self.workloads[key] = LiveMirror(client, kinds, place, pool, only_listed)
        return self.workloads[key]

    def workload_client(self, key: str) -> Client:
        return self._overrides.get(key) or self.recorded_client(key)

    def recorded_client(self, key: str) -> Client:
        """Returns the client by the route that the management cluster records, with no override."""
        if key not in self._recorded:
            if records := self._rancher_records:
                client = self.client.through_rancher(partial(_name_in_rancher, records, key))
            else:
                client = Client(partial(self._access_from_secret, key))
            self._recorded[key] = client
        return self._recorded[key]

    def round_time(self) -> float:
        return self._workload_pool.round_time

    def follow_closely(self) -> None:
        self._workload_pool.follow_closely()

    def close(self) -> None:
        self._management_pool.close()
        self._workload_pool.close()

    def _access_from_secret(self, key: str, context: str | None = None) -> Access:
        namespace, name = key.split("/")
        origin = f"Secret {key}-kubeconfig"
        try:
            secret = self.client.find(Address("v1", "secrets", namespace, f"{name}-kubeconfig"))
        except ApiError as error:
            if error.status == 403:
                self.refused_secrets[key] = error
            raise
        self.refused_secrets.pop(key, None)
        if secret is None:
            raise ApiError(0, f"{origin} does not exist")  # It may be on its way.
        text = base64.b64decode(secret.get("data", {}).get("value", "")).decode(errors="replace")
        access = kubeconfig.load_untrusted(text, origin, context)
        return replace(access, renew=partial(self._access_from_secret, key, access.context))


def _name_in_rancher(records: Stream, key: str, last_used: str) -> str:
    """Returns the name of the cluster's record in Rancher, which a new import changes."""
    if not records.first_read:
        with changed:
            changed.wait_for(lambda: records.first_read or records.problem)
    if not records.first_read:
        raise ApiError(records.refusal.status if records.refusal else 0, records.trouble())
    found = records.lookup(("capi", key), clock.now())
    names = sorted(record.name for record in found if not record.deleting)
    if last_used in names:
        return last_used
    if len(names) == 1:
        return names[0]
    state = f"is in Rancher as {' and '.join(names)}" if names else "is not in Rancher"
    # An import may be under way, so this is tried again like a failed request.
    raise ApiError(
        0,
        f"this run reaches clusters through Rancher, and {key} {state}. "
        "Pass --direct to use its kubeconfig Secret.",
    )
