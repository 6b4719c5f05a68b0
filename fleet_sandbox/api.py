"""A stand-in's view of one API server: cached reads, and writes only where something differs."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.mirror import changed
from fleet_acceptance.kube.resource import ALL, Json, Resource
from fleet_acceptance.kube.stream import Stream, StreamPool
from fleet_sandbox.kinds import Kind

_MERGE = "application/merge-patch+json"
_MANAGERS = {"caapf": "addon-provider-fleet"}
_APPLY = "application/apply-patch+yaml"


@dataclass
class Write:
    """`verb` is apply, patch, status, finalize or delete."""

    actor: str
    verb: str
    kind: Kind
    namespace: str
    name: str
    body: Json


class _CountingStream(Stream):
    events = 0

    def put(self, item: Resource, *, deleted: bool = False) -> None:
        item.metadata.pop("managedFields", None)
        self.events += 1
        super().put(item, deleted=deleted)

    def replace(self, objects: Iterable[Resource]) -> None:
        if self.served:
            self.events += 1
        super().replace(objects)


class Api:
    def __init__(self, client: Client, kinds: tuple[Kind, ...], name: str) -> None:
        self.client = client
        self.last_write = 0.0
        self._pool = StreamPool(len(kinds))
        self._streams = {
            kind: _CountingStream(kind, client, name, remember=False) for kind in kinds
        }
        # The latest version that this process wrote of each kind, and what each actor last applied.
        self._written: dict[Kind, int] = {}
        self._applied: dict[tuple[str, Kind, str], tuple[Json, str]] = {}
        for stream in self._streams.values():
            self._pool.add(stream)
        streams = self._streams.values()
        with changed:
            changed.wait_for(lambda: all(stream.first_read for stream in streams), 60)
        if unread := [stream for stream in streams if not stream.first_read]:
            raise CannotJudge(unread[0].trouble())

    @property
    def events(self) -> int:
        return sum(stream.events for stream in self._streams.values())

    @property
    def heartbeats(self) -> int:
        return sum(stream.events for kind, stream in self._streams.items() if kind.kind == "Lease")

    def all(self, kind: Kind) -> list[Resource]:
        return self._streams[kind].lookup(ALL, 0)

    def within(self, kind: Kind, namespace: str) -> list[Resource]:
        return self._streams[kind].lookup(("namespace", namespace), 0)

    def get(self, kind: Kind, namespace: str, name: str) -> Resource | None:
        if kind not in self._streams:
            return None
        key = f"{namespace}/{name}" if namespace else name
        return next(iter(self._streams[kind].lookup(("key", key), 0)), None)

    def version_of(self, kind: Kind) -> str:
        return self._streams[kind].api_version if kind in self._streams else kind.api_versions()[0]

    def kind_of(self, item: Json) -> Kind | None:
        matching = (kind for kind in self._streams if item["apiVersion"] in kind.api_versions())
        return next((kind for kind in matching if kind.kind == item["kind"]), None)

    def catch_up(self) -> None:
        """Waits until the cache shows this process's own writes."""
        written, self._written = self._written, {}
        with changed:
            changed.wait_for(
                lambda: all(
                    int(self._streams[kind].resource_version or 0) >= version
                    for kind, version in written.items()
                ),
                5,
            )

    def perform(self, write: Write) -> None:
        current = self.get(write.kind, write.namespace, write.name)
        origin = write.actor, write.kind, f"{write.namespace}/{write.name}"
        if not self._is_needed(write, current, self._applied.get(origin)):
            return
        stored = self._send(write, current)
        version = (
            stored["metadata"].get("resourceVersion") if stored.get("kind") != "Status" else None
        )
        if write.verb == "apply":
            self._applied[origin] = write.body, version or ""
        if not (current and version == current.metadata["resourceVersion"]):
            if write.actor != "scene":
                self.last_write = clock.now()
            if version and write.kind in self._streams:
                self._written[write.kind] = max(int(version), self._written.get(write.kind, 0))

    def _is_needed(
        self, write: Write, current: Resource | None, last: tuple[Json, str] | None
    ) -> bool:
        if current is None:
            return write.verb == "apply"
        if write.verb == "delete":
            return not current.deleting or bool(write.body)
        if write.verb != "apply":
            return not contains(current.raw, write.body)
        if current.deleting:
            return False
        if last is None or last[0] != write.body:
            return True
        is_untouched = last[1] == current.metadata["resourceVersion"]
        return not (is_untouched or contains(current.raw, write.body))

    def _send(self, write: Write, current: Resource | None) -> Json:
        address = Address(
            self.version_of(write.kind), write.kind.plural, write.namespace, write.name
        )
        options: dict[str, Any] = {
            "fieldManager": _MANAGERS.get(write.actor, write.actor),
            "fieldValidation": "Strict",
        }
        if write.verb == "apply":
            identity = {"name": write.name}
            if write.namespace:
                identity["namespace"] = write.namespace
            body = write.body | {"apiVersion": address.api_version, "kind": write.kind.kind}
            body["metadata"] = write.body.get("metadata", {}) | identity
            # CAAPF alone does not force, so a field that another writer owns stops its updates.
            force = "true" if write.actor != "caapf" else None
            return self.client.write("PATCH", address, body, _APPLY, force=force, **options)
        assert current
        if write.verb == "delete":
            body = write.body | {"preconditions": {"uid": current.uid}}
            body["propagationPolicy"] = "Background"  # A Job would orphan its pods instead.
            return self.client.write("DELETE", address, body, "application/json")
        guard = "resourceVersion" if write.verb == "finalize" else "uid"
        body = write.body | {
            "metadata": write.body.get("metadata", {}) | {guard: current.metadata[guard]}
        }
        suffix = "/status" if write.verb == "status" else ""
        return self.client.write("PATCH", address, body, _MERGE, suffix, **options)


def contains(whole: Any, part: Any) -> bool:
    """Tells whether `whole` has all of `part`. The server adds defaults and drops empty values."""
    if isinstance(part, dict):
        whole = whole or {}
        return isinstance(whole, dict) and all(
            contains(whole.get(key), value) for key, value in part.items()
        )
    if isinstance(part, list):
        whole = whole or []
        return len(whole) == len(part) and all(map(contains, whole, part))
    return bool(whole == part or (whole is None and part is False))


def merged(whole: Json, change: Json) -> Json:
    """Returns a copy with the JSON merge patch applied."""
    result = copy.copy(whole)
    for key, value in change.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict) and isinstance(result.get(key, {}), dict):
            result[key] = merged(result.get(key, {}), value)
        else:
            result[key] = value
    return result


@dataclass
class Writer:
    """Makes one actor's writes. The scene may change or drop each one through `tamper`."""

    actor: str
    api: Api
    tamper: Callable[[Write], Write | None]
    log: Callable[[str], None]

    def apply(self, kind: Kind, namespace: str, name: str, body: Json) -> None:
        self._do(Write(self.actor, "apply", kind, namespace, name, body))

    def patch(self, item: Resource, body: Json) -> None:
        self._on(item, "patch", body)

    def status(self, item: Resource, status: Json) -> None:
        self._on(item, "status", {"status": status})

    def delete(self, item: Resource | None, *, at_once: bool = False) -> None:
        if item:
            self._on(item, "delete", {"gracePeriodSeconds": 0} if at_once else {})

    def finalizer(self, item: Resource, name: str, *, present: bool) -> None:
        if (name in item.finalizers) != present:
            others = [other for other in item.finalizers if other != name]
            fresh = self.api.get(type(item), item.namespace, item.name)
            if fresh and fresh.finalizers == item.finalizers:
                wanted = [*others, name] if present else others
                self._on(item, "finalize", {"metadata": {"finalizers": wanted}})

    def _on(self, item: Resource, verb: str, body: Json) -> None:
        self._do(Write(self.actor, verb, type(item), item.namespace, item.name, body))

    def _do(self, write: Write) -> None:
        staged = self.tamper(write)
        try:
            if staged:
                self.api.perform(staged)
        except ApiError as error:
            if not _may_pass(error):
                raise CannotJudge(
                    f"The {write.actor} stand-in cannot {write.verb} {write.kind.kind} "
                    f"{write.name}: {error}"
                ) from None
            if write.verb == "apply":
                self.log(
                    f"error: cannot apply {write.kind.kind} {write.namespace}/{write.name}: {error}"
                )


def _may_pass(error: ApiError) -> bool:
    """True for a lost race or a busy server, where the next pass can try again."""
    if error.status in (0, 403, 404, 409, 429, 503, 504):
        return True
    return "metadata.uid" in str(error) or "being deleted" in str(error)
