"""The base of every typed view: a class says where its kind lives and what to keep of it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Self, TypeAlias

import msgspec

from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.projection import Shape, project, project_json

Json: TypeAlias = dict[str, Any]
IndexKey: TypeAlias = tuple[str, ...]

ALL: IndexKey = ("all",)


class Resource:
    kind: ClassVar[str]
    group: ClassVar[str] = ""
    versions: ClassVar[tuple[str, ...]] = ("v1",)
    plural: ClassVar[str]
    only_named: ClassVar[str] = ""
    # Every working installation has some, so an archive with none has left them out.
    never_empty: ClassVar[bool] = False
    # A role or an archive may leave it out, and the run goes on without.
    optional: ClassVar[bool] = False
    # On a workload cluster it is listed now and then, and not watched. That spares a socket.
    rarely_changes: ClassVar[bool] = False
    keep: ClassVar[Shape] = True
    # A page is held whole while it is read, so a kind whose objects can be large asks for fewer.
    page_size: ClassVar[int] = 250
    _packed: bytes | None = None

    def __init__(self, raw: Json) -> None:
        self._raw: Json | None = raw
        metadata = raw["metadata"]
        self.name: str = metadata["name"]
        self.namespace: str = metadata.get("namespace", "")
        self.uid: str = metadata.get("uid", "")
        self.key = f"{self.namespace}/{self.name}" if self.namespace else self.name
        redaction.note_names(self.name, self.namespace)

    @classmethod
    def read(cls, raw: Json, api_version: str) -> Self:
        return cls({"apiVersion": api_version, "kind": cls.kind} | project(raw, cls.keep))

    @classmethod
    def parse(cls, text: bytes | msgspec.Raw, api_version: str) -> Self:
        return cls({"apiVersion": api_version, "kind": cls.kind} | project_json(text, cls.keep))

    def pack(self) -> None:
        """Stores the object as JSON, which takes a fifth of the memory of dictionaries.

        Its attributes stay available. Reading `raw` unpacks it again.
        """
        self._packed, self._raw = self.json, None

    @property
    def json(self) -> bytes:
        # The encoder's own buffer has room to spare, which a copy does not.
        return self._packed or bytes(memoryview(msgspec.json.encode(self._raw)))

    @property
    def raw(self) -> Json:
        if self._raw is None:
            self._raw = msgspec.json.decode(self.json, type=dict)
        return self._raw

    @property
    def metadata(self) -> Json:
        metadata: Json = self.raw["metadata"]
        return metadata

    @property
    def labels(self) -> dict[str, str]:
        return self.metadata.get("labels") or {}

    @property
    def annotations(self) -> dict[str, str]:
        return self.metadata.get("annotations") or {}

    @property
    def spec(self) -> Json:
        return self.raw.get("spec") or {}

    @property
    def status(self) -> Json:
        return self.raw.get("status") or {}

    @classmethod
    def api_versions(cls) -> list[str]:
        return [f"{cls.group}/{version}" if cls.group else version for version in cls.versions]

    @classmethod
    def resource_name(cls) -> str:
        return f"{cls.plural}.{cls.group}" if cls.group else cls.plural

    @classmethod
    def is_implied(cls, others: Mapping[str, list["Resource"]]) -> bool:
        """Whether the other kinds show that there must be objects of this kind."""
        return True

    @classmethod
    def is_group_implied(cls, others: Mapping[str, list["Resource"]]) -> bool:
        """Whether its API group must have some object."""
        return True

    def index_keys(self) -> Iterable[IndexKey]:
        """Returns further keys under which `View.find` returns this object."""
        return ()

    @property
    def all_keys(self) -> set[IndexKey]:
        return {ALL, ("key", self.key), ("namespace", self.namespace), *self.index_keys()}

    @property
    def title(self) -> str:
        """Returns the kind and key. A Cluster gets its group, as three products have that kind."""
        return f"{self.resource_name() if self.kind == 'Cluster' else self.kind} {self.key}"

    @property
    def deleting(self) -> bool:
        return bool(self.metadata.get("deletionTimestamp"))

    @property
    def deleted_at(self) -> float | None:
        return clock.parse(self.metadata.get("deletionTimestamp"))

    @property
    def created(self) -> float | None:
        return clock.parse(self.metadata.get("creationTimestamp"))

    @property
    def edited(self) -> float | None:
        times = (clock.parse(edit.get("time")) for edit in self.metadata.get("managedFields", []))
        return max(filter(None, times), default=self.created)

    @property
    def finalizers(self) -> list[str]:
        return self.metadata.get("finalizers") or []

    @cached_property
    def owners(self) -> dict[str, Json]:
        return {owner["uid"]: owner for owner in self.metadata.get("ownerReferences") or []}

    def at(self, path: str, default: Any = None) -> Any:
        value: Any = self.raw
        for step in path.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        return default if value is None else value

    def condition(self, name: str) -> Json:
        conditions = self.status.get("conditions") or []
        return next((found for found in conditions if found.get("type") == name), {})

    def message_of(self, condition: str) -> str:
        return redaction.scrub(self.condition(condition).get("message", ""))

    def changed_at(self, condition: str) -> float | None:
        found = self.condition(condition)
        # Rancher's and Fleet's conditions have only the second of these times.
        return clock.parse(found.get("lastTransitionTime") or found.get("lastUpdateTime"))

    def is_true(self, condition: str) -> bool:
        return self.condition(condition).get("status") == "True"

    def __str__(self) -> str:
        return self.key
