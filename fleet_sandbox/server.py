"""Runs a sandbox: its control planes, and the loop in which the stand-ins work."""

import contextlib
import shutil
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address
from fleet_acceptance.kube.mirror import changed
from fleet_sandbox import kinds, schemas, seed, workloads
from fleet_sandbox.api import Api
from fleet_sandbox.control_plane import ControlPlane, start_etcd
from fleet_sandbox.credentials import Credentials, write_private
from fleet_sandbox.endpoints import Endpoints
from fleet_sandbox.processes import Processes, run_the_suite
from fleet_sandbox.real_nodes import host, machines
from fleet_sandbox.real_nodes.enclosure import Enclosure
from fleet_sandbox.scenes.scene import Action, Scene
from fleet_sandbox.setup import Setup
from fleet_sandbox.standins import ON_MANAGEMENT, ON_WORKLOADS, nodes
from fleet_sandbox.world import World

# The sandbox has settled when nothing has happened for so many seconds.
_QUIET = 0.4
_RESYNC = 60.0
_MARKER = ".sandbox"
_OWN_ENTRIES = ("kubeconfig", "private", "logs", "workloads", "baseline")


class Sandbox:
    def __init__(self, folder: Path, setup: Setup, crds: Path | None, spare: int = 0) -> None:
        self.folder = folder.absolute()
        self.stopping = threading.Event()
        self._setup = replace(setup, cni="kindnet") if setup.real_nodes else setup
        self._node_programs = host.install() if setup.real_nodes else None
        self._real_schemas = schemas.read(crds) if crds else []
        self._spare = spare
        self._processes = Processes(self.folder / "private", self.folder / "logs")
        self._world: World | None = None
        self._enclosure: Enclosure | None = None
        self._seen = self._news_seen = -1
        self._last_pass = self._last_event = 0.0

    def __enter__(self) -> "Sandbox":
        taken = [name for name in _OWN_ENTRIES if (self.folder / name).exists()]
        if taken and not (self.folder / _MARKER).exists():
            raise CannotJudge(f"{self.folder} already holds `{taken[0]}`. Choose another --dir.")
        self.folder.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self.folder / _MARKER)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise CannotJudge(f"Another sandbox is running in {self.folder}.") from None
        self._remove(*_OWN_ENTRIES)
        (self.folder / "logs").mkdir()
        if self._setup.real_nodes:
            ports = [self._processes.free_port() for _ in range(1 + workloads.MAX_WORKLOADS)]
            self._enclosure = Enclosure(ports)
        return self

    def __exit__(self, *_: object) -> None:
        self._processes.stop()
        self._remove("kubeconfig", "private", "workloads")

    def stage(self, scene: Scene) -> None:
        """Replaces the last scene on the same control planes. Returns once all has settled."""
        _check_fit(scene, self._setup)
        setup = replace(self._setup, **scene.setup)
        if self._world:
            self._clear(self._world)
        world = self._world = self._world or self._start(setup)
        self._scene = scene
        world.begin(setup, scene.tamper)
        seed.populate(world)
        if scene.prepare:
            scene.prepare(world)
        self._settle(world, scene.strike_when)
        if scene.baseline:
            self._take_baseline()
        world.struck_at = clock.now()
        if scene.strike:
            scene.strike(world)
            self._settle(world)
        world.opened_at = clock.now()
        write_private(self.folder / "kubeconfig", self._management.admin_kubeconfig)

    def work_until(self, done: Callable[[], bool]) -> None:
        assert self._world
        while not (self.stopping.is_set() or done()):
            self._turn(self._world)

    def _start(self, setup: Setup) -> World:
        enclosure, logs = self._enclosure, self.folder / "logs"
        credentials = Credentials(self.folder / "private", machines.ADDRESSES if enclosure else ())
        start_etcd(self._processes)

        def start_plane(name: str) -> ControlPlane:
            return ControlPlane(name, self._processes, credentials, logs, enclosure)

        plane = self._management = start_plane("management")
        pool = workloads.WorkloadPool(start_plane)
        pool.reserve(min(setup.clusters, seed.WORKLOAD_API_SERVERS) + self._spare)
        plane.await_ready()
        too_new = "v1beta2" if setup.capi_version == "v1beta1" else ""
        own = [schemas.own(kind, too_new) for kind in (*kinds.MANAGEMENT_CUSTOM, *kinds.TEMPLATES)]
        schemas.install(plane.client, own + self._real_schemas)
        plane.start_controllers(with_nodes=False)
        api = Api(plane.client, kinds.MANAGEMENT, plane.name)
        endpoints = Endpoints(credentials, self._read_log)
        real = None
        if enclosure and self._node_programs:
            own_images = sorted(self.folder.glob("images/*.tar"))
            real = machines.Machines(
                self._node_programs, enclosure, self._processes, credentials, own_images
            )
        authority = credentials.authority_pem.decode()
        return World(self.folder, api, plane.server_for_nodes, authority, pool, endpoints, real)

    def _take_baseline(self) -> None:
        kubeconfig, out = self.folder / "private/for-the-baseline", self.folder / "baseline"
        write_private(kubeconfig, self._management.admin_kubeconfig)
        done = run_the_suite("snapshot", "--kubeconfig", str(kubeconfig), "--out", str(out))
        if done.returncode:
            raise CannotJudge(
                f"The sandbox could not take its baseline: {done.stdout}{done.stderr}"
            )

    def _read_log(self, namespace: str, pod: str) -> bytes:
        assert self._world
        path = self._world.log_file(pod)
        return path.read_bytes() if path.exists() else b""

    def _clear(self, world: World) -> None:
        """Removes all that the last scene and its runs have made."""
        for uid in list(world.pool.in_use):
            world.pool.release(uid)
        api = world.management
        workloads.empty(api, kinds.MANAGEMENT)
        world.begin(world.setup, lambda _, write: write)
        writer = world.writer("sandbox")
        for namespace in api.all(kinds.NAMESPACE):
            if not namespace.name.startswith(("cluster-", "kube-")):
                labels = {
                    key: None for key in namespace.labels if not key.startswith("kubernetes.io/")
                }
                writer.patch(namespace, {"metadata": {"labels": labels, "annotations": None}})
            elif namespace.name.startswith("cluster-") and not namespace.deleting:
                # It is already empty, so the namespace controller's slow search can be skipped.
                writer.delete(namespace)
                address = Address("v1", "namespaces", name=namespace.name)
                body = api.client.get(address.path) | {"spec": {"finalizers": None}}
                api.client.write("PUT", address, body, "application/json", "/finalize")
        api.catch_up()
        self._remove("workloads", "baseline")

    def _settle(self, world: World, condition: Action | None = None) -> None:
        started = clock.now()
        deadline = started + 120 + world.setup.clusters

        def settled() -> bool:
            if clock.now() > deadline:
                raise CannotJudge(
                    f"The sandbox did not settle. Its logs are in {self.folder / 'logs'}."
                )
            apis = [world.management, *(workload.api for workload in world.workloads)]
            active = max(
                started, world.busy_until, self._last_event, *(api.last_write for api in apis)
            )
            return (
                clock.now() > active + _QUIET
                and not world.pool.warming
                and all(map(nodes.controllers_are_done, world.workloads))
                and (condition is None or bool(condition(world)))
            )

        self.work_until(settled)
        if self.stopping.is_set():
            raise KeyboardInterrupt

    def _turn(self, world: World) -> None:
        """Runs every stand-in once if anything has changed or is due. Otherwise waits a moment."""
        self._processes.check()
        world.management.catch_up()
        apis = [world.management, *(workload.api for workload in world.workloads)]
        events, now = sum(api.events for api in apis), clock.now()
        due = 0 < world.wake_at <= now or now > self._last_pass + _RESYNC
        if self._scene.tick and world.opened_at:
            self._scene.tick(world)
        if events == self._seen and not due:
            with changed:
                changed.wait(0.05)
            return
        if due:
            world.wake_at = 0
        # With many clusters, a renewed lease alone is not worth a pass over the management side.
        news = events - sum(api.heartbeats for api in apis[1:])
        everything = news != self._news_seen or world.setup.clusters <= 10
        everything = everything or world.busy_until > self._last_pass
        self._seen, self._news_seen, self._last_pass = events, news, now
        for name, reconcile in [*(ON_MANAGEMENT if everything else ()), *ON_WORKLOADS]:
            if world.setup.runs(name) and not self.stopping.is_set():
                reconcile(world)
                for api in apis:
                    api.catch_up()
        self._last_event = clock.now()

    def _remove(self, *names: str) -> None:
        for path in (self.folder / name for name in names):
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)


def _check_fit(scene: Scene, setup: Setup) -> None:
    if scene.needs_real_nodes:
        if not setup.real_nodes:
            raise CannotJudge(f"The fault `{scene.name}` needs --real-nodes.")
    elif setup.real_nodes and (scene.tampering or {"cni", "calico"} & scene.setup.keys()):
        raise CannotJudge(
            f"The fault `{scene.name}` is made for stand-in nodes. Leave out --real-nodes."
        )


def serve(folder: Path, setup: Setup, crds: Path | None, scene: Scene) -> int:
    """The `sandbox` command."""
    with contextlib.suppress(KeyboardInterrupt), Sandbox(folder, setup, crds) as sandbox:
        print("Starting the sandbox", flush=True)
        sandbox.stage(scene)
        command = f"fleet-acceptance run --kubeconfig {folder / 'kubeconfig'}"
        if scene.baseline:
            command += f" --baseline {folder / 'baseline'}"
        print(f"Ready. Ctrl-C stops it. Try:\n  {command}", flush=True)
        sandbox.work_until(lambda: False)
    return 0
