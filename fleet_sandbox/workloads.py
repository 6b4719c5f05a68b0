"""Workload control planes, started ahead of need and emptied for reuse."""

import base64
import itertools
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from fleet_acceptance.kube.resource import Resource
from fleet_sandbox import kinds, schemas
from fleet_sandbox.api import Api, Writer
from fleet_sandbox.control_plane import ControlPlane
from fleet_sandbox.real_nodes.machines import Machines

MAX_WORKLOADS = 8


@dataclass
class Workload:
    plane: ControlPlane
    api: Api
    cluster: Resource | None = None
    nodes: set[str] = field(default_factory=set)
    # None while its nodes are stand-ins.
    machines: Machines | None = None
    # What the stand-in agent remembers: whether a pod got its ports, and what it has applied.
    bound: dict[str, tuple[str, set[int]] | None] = field(default_factory=dict)
    applied: dict[str, str] = field(default_factory=dict)
    # By uid. A pod's address is made from its number, so no two pods share one.
    pod_numbers: dict[str, int] = field(default_factory=dict)

    @property
    def secret_value(self) -> str:
        return base64.b64encode(self.plane.admin_kubeconfig.encode()).decode()


class WorkloadPool:
    def __init__(self, start_plane: Callable[[str], ControlPlane]) -> None:
        self.in_use: dict[str, Workload] = {}
        self._start_plane = start_plane
        self._numbers = itertools.count(1)
        self._idle: queue.SimpleQueue[Workload | Exception] = queue.SimpleQueue()
        self._unclaimed = 0

    @property
    def warming(self) -> bool:
        return self._idle.qsize() < self._unclaimed

    def reserve(self, count: int) -> None:
        while self._unclaimed < count and self._unclaimed + len(self.in_use) < MAX_WORKLOADS:
            self._prepare(self._start)

    def claim(self, cluster: Resource) -> Workload | None:
        """Returns the cluster's control plane, or None while no free one is ready."""
        if cluster.uid not in self.in_use:
            self.reserve(1)
            if self._idle.empty():
                return None
            ready = self._idle.get()
            if isinstance(ready, Exception):
                raise ready
            self._unclaimed -= 1
            self.in_use[cluster.uid] = ready
        self.in_use[cluster.uid].cluster = cluster
        return self.in_use[cluster.uid]

    def release(self, uid: str) -> None:
        if used := self.in_use.pop(uid, None):
            if used.machines:
                used.machines.keep_only([])
            self._prepare(lambda: _emptied(used))

    def _prepare(self, make: Callable[[], Workload]) -> None:
        def work() -> None:
            try:
                self._idle.put(make())
            except Exception as error:  # Raised again in the thread that claims it.
                self._idle.put(error)

        self._unclaimed += 1
        threading.Thread(target=work, daemon=True).start()

    def _start(self) -> Workload:
        plane = self._start_plane(f"workload-{next(self._numbers)}")
        plane.await_ready()
        schemas.install(plane.client, map(schemas.own, kinds.CALICO))
        plane.start_controllers(with_nodes=True)
        api = Api(plane.client, kinds.WORKLOAD, plane.name)
        # The controller manager publishes this once it works.
        while not api.get(kinds.CONFIG_MAP, "default", "kube-root-ca.crt"):
            time.sleep(0.05)
        return Workload(plane, api)


def empty(api: Api, of_kinds: tuple[kinds.Kind, ...]) -> None:
    """Removes all objects except namespaces and the control plane's own, despite finalizers."""
    writer = Writer("sandbox", api, lambda write: write, lambda _: None)
    quiet = 0
    while quiet < 2:  # A controller may be about to replace what was just removed.
        left = [
            item
            for kind in of_kinds
            if kind is not kinds.NAMESPACE
            for item in api.all(kind)
            if not item.name.startswith(("kube-", "apiserver-", "extension-apiserver"))
        ]
        for item in left:
            if item.finalizers:
                writer.patch(item, {"metadata": {"finalizers": []}})
            writer.delete(item, at_once=True)
        quiet = 0 if left else quiet + 1
        time.sleep(0.05)


def _emptied(used: Workload) -> Workload:
    empty(used.api, kinds.WORKLOAD)
    return Workload(used.plane, used.api)
