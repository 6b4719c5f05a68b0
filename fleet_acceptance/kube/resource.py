"""The base of every typed view: a class says where its kind lives and what to keep of it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Self, TypeAlias

from fleet_acceptance import clock, redaction

Json: TypeAlias = dict[str, Any]
IndexKey: TypeAlias = tuple[str, ...]
Shape: TypeAlias = "bool | Callable[[Any], Any] | dict[str, Shape]"

ALL: IndexKey = ("all",)


def project(value: Any, shape: Shape) -> Any:
    """Keeps what `shape` names: True takes a value whole and a function rewrites it."""
    if shape is True:
        return value
    if callable(shape):
        return shape(value)
    assert isinstance(shape, dict)
    if isinstance(value, list):
        return [project(item, shape) for item in value]
    return {
        key: project(value[key], inner)
        for key, inner in shape.items()
        if value.get(key) is not None
    }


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
    keep: ClassVar[Shape] = True

    def __init__(self, raw: Json) -> None:
        self.raw = raw
        self.metadata: Json = raw["metadata"]
        self.name: str = self.metadata["name"]
        self.namespace: str = self.metadata.get("namespace", "")
        self.uid: str = self.metadata.get("uid", "")
        self.labels: dict[str, str] = self.metadata.get("labels") or {}
        self.annotations: dict[str, str] = self.metadata.get("annotations") or {}
        self.spec: Json = raw.get("spec") or {}
        self.status: Json = raw.get("status") or {}
        self.key = f"{self.namespace}/{self.name}" if self.namespace else self.name
        redaction.note_names(self.name, self.namespace)

    @classmethod
    def read(cls, raw: Json, api_version: str) -> Self:
        return cls({"apiVersion": api_version, "kind": cls.kind} | project(raw, cls.keep))

    @classmethod
    def api_versions(cls) -> list[str]:
        return [f"{cls.group}/{version}" if cls.group else version for version in cls.versions]

    @classmethod
    def resource_name(cls) -> str:
        return f"{cls.plural}.{cls.group}" if cls.group else cls.plural

    @classmethod
    def is_implied(cls, others: Mapping[str, list["Resource"]]) -> bool:
        """For a kind that a fault can leave empty: whether the other kinds show that it is not."""
        return True

    def index_keys(self) -> Iterable[IndexKey]:
        """Further keys under which `View.find` returns this object."""
        return ()

    @cached_property
    def all_keys(self) -> frozenset[IndexKey]:
        own = (ALL, ("key", self.key), ("namespace", self.namespace))
        return frozenset((*own, *self.index_keys()))

    @property
    def title(self) -> str:
        """Three products have a kind called Cluster."""
        return f"{self.resource_name() if self.kind == 'Cluster' else self.kind} {self.key}"

    @property
    def deleting(self) -> bool:
        return bool(self.metadata.get("deletionTimestamp"))

    @property
    def created(self) -> float | None:
        return clock.parse(self.metadata.get("creationTimestamp"))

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
        return next((each for each in conditions if each.get("type") == name), {})

    def message_of(self, condition: str) -> str:
        return redaction.scrub(self.condition(condition).get("message", ""))

    def changed_at(self, condition: str) -> float | None:
        """Rancher's and Fleet's conditions have only the second of these times."""
        found = self.condition(condition)
        return clock.parse(found.get("lastTransitionTime") or found.get("lastUpdateTime"))

    def is_true(self, condition: str) -> bool:
        return self.condition(condition).get("status") == "True"

    def __str__(self) -> str:
        return self.key
