"""Prints the figures of docs/performance.md."""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import chainsaw, upstream
from fleet_acceptance import verdict
from fleet_acceptance.kube import kubeconfig
from fleet_acceptance.kube.client import Address, Client

COMMAND = [sys.executable, "-m", "fleet_acceptance"]
IMPORT_ALL = ["--tags", "@import-all", "--hold", "0s"]
KUBECTL_SAMPLE = 20
BROKEN, BROKEN_TIMEOUT, HOLD = 50, 10, 10
WORKSPACE = "field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace"


@dataclass
class Measure:
    seconds: float
    megabytes: float
    record: verdict.Verdict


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


def judge(
    *arguments: object, expect: int = 0, meanwhile: Callable[[], None] | None = None
) -> Measure:
    with tempfile.TemporaryDirectory() as reports:
        command = [*COMMAND, "run", "--reports", reports, *map(str, arguments)]
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        if meanwhile:
            meanwhile()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        record = verdict.read(Path(reports, "latest"))
        assert process.returncode == expect, (record.problems, record.bad_rows()[:1])
        return Measure(seconds, usage.ru_maxrss / 1024, record)


def live(config: Path, *arguments: object) -> list[object]:
    return ["--kubeconfig", config, "--no-html", *arguments]


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    assert work() is not False
    return time.perf_counter() - started


def requests(config: Path) -> int:
    """Watches are left out: they are renewed by time, whatever the number of clusters."""
    lines = (config.parent / "logs/management-audit.log").read_text().splitlines()
    return sum(json.loads(line)["verb"] != "watch" for line in lines)


def compare(config: Path, clusters: int, chainsaw_program: Path | None) -> None:
    def waits(number: int) -> bool:
        return upstream.waits_pass(config, f"cluster{number}", clusters, "60s")

    waits(1)  # Fills kubectl's discovery cache.
    ours, theirs = [], []
    for _ in range(9 if clusters == 1 else 3):
        before = requests(config)
        ours.append(judge(*live(config, *IMPORT_ALL)))
        made = requests(config) - before
        sample = range(1, min(clusters, KUBECTL_SAMPLE) + 1)
        theirs.append(
            statistics.mean(timed(partial(waits, number)) for number in sample) * clusters
        )
    own, kubectl = statistics.median(each.seconds for each in ours), statistics.median(theirs)
    other = "not run"
    if chainsaw_program:
        other = (
            f"{timed(partial(chainsaw.run, chainsaw_program, config, clusters, clusters)):.2f} s"
        )
    memory = max(each.megabytes for each in ours)
    print(
        f"| {clusters:,} | {own:.2f} s | {memory:.0f} MB | {made} | {kubectl:.2f} s | "
        f"{kubectl / own:.1f}x | {other} |",
        flush=True,
    )


def merge(config: Path, address: Address, change: object, suffix: str = "") -> None:
    client = Client(partial(kubeconfig.load, str(config)), lambda *_: None)
    client.write("PATCH", address, change, "application/merge-patch+json", suffix)


def reaction() -> str:
    """From just before the write that mends the system to the result's own end time."""
    namespace, delays = Address("v1", "namespaces", name="default"), []
    with sandbox("--fault", "workspace-annotation-missing") as config:
        mended: list[float] = []

        def mend() -> None:
            time.sleep(2.5)
            mended.append(time.time())
            merge(config, namespace, {"metadata": {"annotations": {WORKSPACE: "true"}}})

        for _ in range(10):
            result = judge(*live(config, "--tags", "@turtles-1329"), meanwhile=mend).record.results[
                0
            ]
            delays.append((result.finished - mended[-1]) * 1000)
            merge(config, namespace, {"metadata": {"annotations": None}})
    return f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms of {len(delays)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chainsaw", type=Path, help="a Chainsaw binary to measure as well")
    program = parser.parse_args().chainsaw
    print(
        "| Clusters | Suite | Memory | Requests | kubectl | Speed-up | Chainsaw "
        "|\n|--:|--:|--:|--:|--:|--:|--:|"
    )
    for clusters in (1, 100, 1000):
        with sandbox("--clusters", str(clusters)) as config:
            compare(config, clusters, program)
    print(f"\nFrom converging to the step passing: {reaction()}")
    with sandbox("--clusters", str(BROKEN), "--without", "agent") as config:
        broken = judge(*live(config, *IMPORT_ALL, "--timeout", BROKEN_TIMEOUT), expect=1)
        print(f"{BROKEN} broken clusters, --timeout {BROKEN_TIMEOUT}s: {broken.seconds:.1f} s")
    with sandbox("--clusters", "2") as config:
        without, held = (judge(*live(config, "--hold", hold)).seconds for hold in (0, HOLD))
        print(
            f"All read-only scenarios: {without:.1f} s with --hold 0s, {held:.1f} s with --hold "
            f"{HOLD}s"
        )
    print(f"run --sandbox, with allure.html: {judge('--sandbox').seconds:.0f} s")


if __name__ == "__main__":
    main()
