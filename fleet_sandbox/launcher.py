"""Starts a sandbox in a process of its own, for as long as a run or a proof needs it."""

import contextlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self

from fleet_acceptance import CannotJudge
from fleet_sandbox import processes, scenes
from fleet_sandbox.real_nodes import host


class SandboxProcess:
    def __init__(
        self,
        fault: str | None = None,
        crds: str | None = None,
        spare: int = 0,
        *,
        real_nodes: bool = False,
    ) -> None:
        self._first = scenes.named(fault or scenes.DEFAULT).name
        self._real_nodes = real_nodes
        self._arguments = [crds or "", str(spare), "real-nodes" if real_nodes else ""]

    def __enter__(self) -> Self:
        # Here, where the user sees its progress.
        (host.install if self._real_nodes else processes.install)()
        print("Starting the sandbox", flush=True)
        self.folder = Path(tempfile.mkdtemp(prefix="fleet-acceptance-"))
        self.kubeconfig = self.folder / "kubeconfig"
        self.baseline = self.folder / "baseline"
        # In its own session, so that Ctrl-C leaves it up for the run's clean-up.
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                "fleet_sandbox",
                str(self.folder),
                *self._arguments,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        try:
            self.stage(self._first)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, kind: object = None, *_: object) -> None:
        with contextlib.suppress(BrokenPipeError):
            output, _unused = self._process.communicate()
            if kind is None and '"error"' in output:
                raise CannotJudge(json.loads(output.splitlines()[-1])["error"])

    def stage(self, name: str) -> None:
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(f"{name}\n")
            self._process.stdin.flush()
        answer = json.loads(self._process.stdout.readline() or '{"error": "The sandbox stopped."}')
        if "error" in answer:
            raise CannotJudge(answer["error"])
