"""Runs the suite as a user would, and measures its process alone."""

import contextlib
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fleet_acceptance.report import verdict

COMMAND = [sys.executable, "-m", "fleet_acceptance"]
OPEN_FILES = 1024


@dataclass
class Measure:
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu:.1f} CPU s, {self.megabytes:.0f} MB"


def measure(
    command: list[object], expect: int = 0, meanwhile: Callable[[], None] = lambda: None
) -> Measure:
    """The memory is the peak of the largest process, since `allure.html` starts another."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))

    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            [*map(str, command)], stdout=output, stderr=output, preexec_fn=limit
        )
        meanwhile()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        assert process.returncode == expect, output.read()[-3000:]
    return Measure(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


class Runs:
    """Keeps each run's folder, as the input of another."""

    def __init__(self, folder: Path) -> None:
        self.folder = self.latest = folder

    def judge(
        self,
        *arguments: object,
        html: bool = False,
        expect: int = 0,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Measure:
        self.latest = Path(tempfile.mkdtemp(dir=self.folder), "latest")
        options = ["--reports", self.latest.parent]
        if not html:
            options.append("--no-html")
        found = measure([*COMMAND, "run", *options, *arguments], expect, meanwhile)
        assert (self.latest / "allure.html").exists() == html
        return found

    @property
    def record(self) -> verdict.Verdict:
        return verdict.read(self.latest)


@contextlib.contextmanager
def scratch() -> Iterator[Runs]:
    with tempfile.TemporaryDirectory() as folder:
        yield Runs(Path(folder))


@contextlib.contextmanager
def sandbox(*arguments: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "kubeconfig")
        process = subprocess.Popen(
            [*COMMAND, "sandbox", "--dir", folder, *arguments], stdout=subprocess.DEVNULL
        )
        try:
            while not config.exists():
                assert process.poll() is None, "the sandbox did not start"
                time.sleep(0.2)
            yield config
        finally:
            process.terminate()
            process.wait()
