"""Starts the Kubernetes programs so that none outlives the sandbox."""

import ctypes
import os
import platform
import random
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import toolchain

KUBERNETES, ETCD = "1.34.3", "3.4.16"
LOOPBACK = "127.0.0.1"
_PR_SET_PDEATHSIG = 1
_SETTINGS = "FLEET_ACCEPTANCE_"
# Below the range from which the kernel picks ports for outgoing connections.
_PORTS = range(20000, 28000)


def install() -> Path:
    """Returns the folder of etcd and the Kubernetes servers, and installs them on first use."""
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise CannotJudge(
            "The sandbox needs Linux on x86-64, the only platform for which conda-forge builds "
            f"Kubernetes' servers; this is {platform.system()} on {platform.machine()}. "
            "Live and archive runs work here."
        )
    specs = f"kubernetes-server =={KUBERNETES}", f"etcd =={ETCD}"
    return toolchain.conda_forge(f"kubernetes-{KUBERNETES}", "etcd and Kubernetes", *specs) / "bin"


def run_the_suite(
    *arguments: str, timeout: float | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs `fleet-acceptance` without the settings that the user has in the environment."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
    command = [sys.executable, "-P", "-m", "fleet_acceptance", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=plain, timeout=timeout)


class Processes:
    def __init__(self, folder: Path, logs: Path) -> None:
        self._programs = install()
        self._folder = folder
        self._logs = logs
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._reservations: dict[int, socket.socket] = {}
        # The kernel sends the death signal when the starting thread ends, so one thread starts all.
        self._starter = ThreadPoolExecutor(1)
        self._prctl = ctypes.CDLL(None).prctl

    def free_port(self) -> int:
        """Returns a port. An abstract socket reserves it, so that no other sandbox picks it."""
        unused = [port for port in _PORTS if port not in self._reservations]
        for port in random.sample(unused, 200):
            reservation = socket.socket(socket.AF_UNIX)
            try:
                reservation.bind(f"\0fleet-acceptance-{port}")
                with socket.socket() as probe:
                    probe.bind((LOOPBACK, port))
            except OSError:
                reservation.close()
            else:
                self._reservations[port] = reservation
                return port
        raise CannotJudge("The sandbox found no free port on loopback.")

    def start(self, name: str, program: str, flags: dict[str, object]) -> None:
        command = [
            str(self._programs / program),
            *(f"--{key}={value}" for key, value in flags.items()),
        ]
        # Many of these programs share a few cores, and Go's idle threads spin.
        variables = {"PATH": os.defpath, "GOGC": "400", "GOMAXPROCS": "1"}
        self._start(name, command, stdin=subprocess.DEVNULL, cwd=self._folder, env=variables)

    def start_with_input(self, name: str, command: list[str], **options: Any) -> None:
        """Starts a command that ends when its input closes.

        A command that changes its user needs this, because that cancels the death signal.
        """
        self._start(name, command, stdin=subprocess.PIPE, **options)

    def pid(self, name: str) -> int:
        return self._running[name].pid

    def end(self, name: str) -> None:
        process = self._running.pop(name)
        if not process.stdin:
            process.kill()  # Nothing in a sandbox is worth a slow, graceful shutdown.
        process.communicate()

    def _start(self, name: str, command: list[str], **options: Any) -> None:
        def spawn() -> subprocess.Popen[Any]:
            with (self._logs / f"{name}.log").open("wb") as log:
                return subprocess.Popen(
                    command,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                    preexec_fn=lambda: self._prctl(_PR_SET_PDEATHSIG, signal.SIGKILL),
                    **options,
                )

        self._running[name] = self._starter.submit(spawn).result()

    def check(self) -> None:
        """Raises if a program has stopped."""
        for name, process in list(self._running.items()):
            if process.poll() is not None:
                last = (self._logs / f"{name}.log").read_text(errors="replace").splitlines()[-3:]
                quoted = "".join(f"\n  {line[:300]}" for line in last)
                raise CannotJudge(f"The sandbox's {name} stopped. Its log ends:{quoted}")

    def stop(self) -> None:
        for name in reversed(list(self._running)):
            self.end(name)
        self._starter.shutdown()  # Its death signal ends whatever was started meanwhile.
        for name in list(self._running):
            self.end(name)
