"""The state of a sandbox, which stand-ins and scenes act on."""

import math
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fleet_acceptance.kube import clock
from fleet_sandbox import kinds
from fleet_sandbox.api import Api, Write, Writer
from fleet_sandbox.endpoints import Endpoints
from fleet_sandbox.real_nodes.machines import Machines
from fleet_sandbox.setup import Setup
from fleet_sandbox.workloads import Workload, WorkloadPool

Tamper = Callable[["World", Write], Write | None]


@dataclass(eq=False)
class World:
    folder: Path
    management: Api
    server: str
    authority: str
    pool: WorkloadPool
    endpoints: Endpoints
    machines: Machines | None
    # How many scenes have begun.
    epoch: int = 0

    def begin(self, setup: Setup, tamper: Tamper) -> None:
        self.setup = setup
        self.epoch += 1
        # The scene strikes once the sandbox has settled. It opens to users after settling again.
        self.struck_at: float | None = None
        self.opened_at: float | None = None
        self.wake_at = self.busy_until = 0.0
        self._tamper = tamper
        self._logged: set[tuple[Path, str]] = set()
        shutil.rmtree(self.folder / "logs/pods", ignore_errors=True)
        (self.folder / "logs/pods").mkdir()

    @property
    def workloads(self) -> list[Workload]:
        return list(self.pool.in_use.values())

    def writer(self, actor: str, workload: Workload | None = None) -> Writer:
        api = workload.api if workload else self.management
        return Writer(actor, api, partial(self._tamper, self), partial(self.log, actor))

    def workload_behind(self, namespace: str, secret_name: str) -> Workload | None:
        secret = self.management.get(kinds.SECRET, namespace, secret_name)
        value = secret.at("data.value") if secret else None
        return next(
            (workload for workload in self.workloads if workload.secret_value == value), None
        )

    def wake_in(self, seconds: float, *, busy: bool = True) -> None:
        """Asks for another pass. With `busy`, the sandbox has not settled before then."""
        moment = clock.now() + seconds
        self.wake_at = min(self.wake_at or math.inf, moment)
        if busy:
            self.busy_until = max(self.busy_until, moment)

    def log(self, pod: str, line: str) -> None:
        """Adds the line to the pod's log, unless it is there already."""
        path = self.log_file(pod)
        if (path, line) not in self._logged:
            self._logged.add((path, line))
            with path.open("a", encoding="utf-8") as file:
                file.write(f"{clock.stamp(clock.now())} {line}\n")

    def log_file(self, pod: str) -> Path:
        return self.folder / "logs/pods" / f"{Path(pod).name}.log"
