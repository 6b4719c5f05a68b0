"""Changes to single fields of an object, and the one form in which they are undone."""

import copy
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from fleet_acceptance.kube.client import Address, ApiError, Client
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.shapes import BIND_VARIABLES

# In a list, a step picks the entry of that name, so that no other entry enters the journal.
Path = tuple[str, ...]
Values = Mapping[Path, Any]

LABELS: Path = ("metadata", "labels")
ANNOTATIONS: Path = ("metadata", "annotations")
REMOVED_MARK: Path = (*ANNOTATIONS, "imported")
REDEPLOY: Path = ("spec", "redeployAgentGeneration")
AGENT_VARIABLES: Path = ("spec", "cluster", "agentEnvVars")
TOPOLOGY_GROUPS: Path = ("spec", "topology", "workers", "machineDeployments")
REPLICAS: Path = ("spec", "replicas")
# Names the run that is changing an object. Other runs keep off, and `sweep` takes it as proof.
CHANGED_BY: Path = (*ANNOTATIONS, "fleet-acceptance/changed-by")
_PROBE_LABEL: Path = (*LABELS, "fleet-acceptance/probe.x-k8s.io")
_ATTEMPTS = 10


class Undo(msgspec.Struct, frozen=True):
    address: Address
    path: Path
    # None removes the field.
    value: Any = None
    # What the run set. If somebody has set another value since, theirs stays.
    if_still: Any = None
    # A Rancher cluster whose removal must have run its course first.
    after: Address | None = None

    def is_due(self, current: Json | None) -> bool:
        """Returns whether the object, as it is now, still has the change."""
        if current is None or current["metadata"]["uid"] != self.address.uid:
            return False
        now = value_at(current, self.path)
        return now != self.value and self.if_still in (None, now)

    @property
    def removes_a_worker(self) -> bool:
        if self._kind == "machinedeployments.cluster.x-k8s.io":
            is_size = self.path == REPLICAS
        else:
            is_size = (self.path[:-2], self.path[-1:]) == (TOPOLOGY_GROUPS, ("replicas",))
        return is_size and type(self.value) is int and self.if_still == self.value + 1

    @property
    def is_routine(self) -> bool:
        """Whether a built-in scenario leaves exactly this to be undone."""
        match self._kind:
            case "clusters.cluster.x-k8s.io":
                is_mark = self.path in (_PROBE_LABEL, REMOVED_MARK) and self.value is None
                return is_mark or self.removes_a_worker
            case "machinedeployments.cluster.x-k8s.io":
                return self.removes_a_worker
            case "clusters.fleet.cattle.io":
                return self.path == REDEPLOY
            case "fleetaddonconfigs.addons.cluster.x-k8s.io":
                return self.path in [(*AGENT_VARIABLES, name) for name in BIND_VARIABLES]
        return False

    @property
    def _kind(self) -> str:
        return f"{self.address.plural}.{self.address.api_version.partition('/')[0]}"


def value_at(item: Any, path: Path) -> Any:
    for step in path:
        item = _named(item, step) if isinstance(item, list) else (item or {}).get(step)
    return item


def patch_for(item: Json, values: Values) -> Json:
    """Returns a merge patch. It replaces a list whole, so it holds only for this version."""
    patch: Json = {"metadata": {"resourceVersion": item["metadata"]["resourceVersion"]}}
    item = copy.deepcopy(item)
    for path, value in values.items():
        _put(item, path, value)
        lists = (n for n in range(len(path)) if isinstance(value_at(item, path[:n]), list))
        whole = path[: next(lists, len(path))]
        changed = value_at(item, whole)
        _put(patch, whole, msgspec.Raw(b"null") if changed in (None, []) else changed)
    plain: Json = msgspec.json.decode(msgspec.json.encode(patch))
    return plain


def write(client: Client, address: Address, edits: list[Undo]) -> None:
    """Makes the edits that are due, in one patch."""
    _patch(
        client, address, lambda now: {edit.path: edit.value for edit in edits if edit.is_due(now)}
    )


def sign(client: Client, address: Address, run: str) -> None:
    """Puts the run's name on the object, unless it has one. Of two runs, only one succeeds."""
    _patch(client, address, lambda now: {} if value_at(now, CHANGED_BY) else {CHANGED_BY: run})


def _patch(client: Client, address: Address, values_for: Callable[[Json], Values]) -> None:
    """Reads the object and patches it. Starts again if somebody wrote to it in between."""
    for attempt in range(_ATTEMPTS, 0, -1):
        current = client.find(address)
        try:
            if current and (values := values_for(current)):
                client.patch(address, patch_for(current, values))
            return
        except ApiError as error:
            if error.status != 409 or attempt == 1:
                raise


def _named(entries: list[Json], name: str) -> Json | None:
    return next((entry for entry in entries if entry.get("name") == name), None)


def _put(item: Any, path: Path, value: Any) -> None:
    is_entry = isinstance(value, dict) and value.get("name") == path[-1]
    for depth, step in enumerate(path[:-1], 2):
        if isinstance(item, list):
            item = _named(item, step)
        else:
            if item.get(step) is None:
                item[step] = [] if is_entry and depth == len(path) else {}
            item = item[step]
    if isinstance(item, dict):
        item[path[-1]] = value
    elif isinstance(item, list):
        old = _named(item, path[-1])
        place = item.index(old) if old else len(item)
        item[place : place + 1] = [] if value is None else [value]
