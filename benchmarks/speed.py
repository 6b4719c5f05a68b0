"""Prints the figures of docs/performance.md."""

import argparse
import json
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import chainsaw, installation, server, upstream
from benchmarks.installation import Size
from benchmarks.measuring import COMMAND, Measure, Runs, measure, sandbox, scratch
from fleet_acceptance.checks.findings import count
from fleet_acceptance.kube import kubeconfig
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.kube.resource import Json

DISTANCE = 0.05
IMPORT_ALL = ("--tags", "@import-all", "--hold", "0s")
WORKSPACE = "field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace"
# The second has more of everything at once than any row of the fleet's table.
SMALL, LARGE = Size(clusters=2), Size(clusters=300, pods=60, bundles=10)
OWN_FEATURE = """Feature: Size
  Scenario: Enough nodes
    Given a cluster labelled "cni=calico"
    Then it has at least 2 nodes
"""
_PARSE = (
    "import json, sys, time; text = open(sys.argv[1], 'rb').read(); start = time.process_time();"
    "kept = json.loads(text); open(sys.argv[2], 'w').write(str(time.process_time() - start))"
)

Figures = Iterator[tuple[str, object]]


@dataclass
class Bench:
    runs: Runs
    chainsaw: Path | None

    def serving(self, size: Size) -> AbstractContextManager[Path]:
        return server.running(size, DISTANCE)

    def default_run(self, size: Size, hold: str = "30s") -> Measure:
        with self.serving(size) as config:
            return self.runs.judge("--kubeconfig", config, "--hold", hold)


def peers(bench: Bench) -> Figures:
    """The three alternate on one sandbox, and the first round does not count."""
    for clusters, repeats in ((1, 9), (30, 3)):
        with sandbox("--clusters", str(clusters)) as config:
            tools: dict[str, Callable[[], object]] = {
                "The suite": partial(bench.runs.judge, "--kubeconfig", config, *IMPORT_ALL),
                "kubectl": partial(_kubectl_waits, config, clusters),
            }
            if bench.chainsaw:
                tools["Chainsaw"] = partial(chainsaw.run, bench.chainsaw, config, clusters)
            rounds = [{k: _timed(work) for k, work in tools.items()} for _ in range(repeats + 1)]
        for name in tools:
            median = statistics.median(times[name] for times in rounds[1:])
            yield f"{name}, {count(clusters, 'cluster')}", f"{median:.2f} s"
    imports = [sys.executable, "-c", "import kubernetes, behave.runner, allure_behave.utils"]
    median = statistics.median(measure([*imports]).seconds for _ in range(9))
    yield "Importing the named packages", f"{median:.2f} s"


def _kubectl_waits(config: Path, clusters: int) -> bool:
    names = (f"cluster{number}" for number in range(1, clusters + 1))
    return all(upstream.waits_pass(config, name, clusters, "60s") for name in names)


def fleet(bench: Bench) -> Figures:
    for clusters in (2, 200, 1000):
        yield f"{clusters:,} clusters", bench.default_run(Size(clusters))


def pods(bench: Bench) -> Figures:
    found = bench.default_run(Size(pods=30_000))
    files = sum(path.is_file() for path in bench.runs.latest.resolve().rglob("*"))
    yield "30,000 pods", f"{found}, {files} files"
    yield _plain_parse(bench, map(installation.pod, range(30_000)))


def bundles(bench: Bench) -> Figures:
    yield "500 Bundles of 1 MB", bench.default_run(Size(bundles=500), hold="0s")
    yield _plain_parse(bench, (installation.bundle({}, number) for number in range(500)))


def _plain_parse(bench: Bench, items: Iterator[Json]) -> tuple[str, str]:
    listed, took = bench.runs.folder / "items.json", bench.runs.folder / "took"
    with listed.open("w") as file:  # One by one, since a child inherits this process's peak memory.
        for number, item in enumerate(items):
            file.write(("," if number else "[") + json.dumps(item, separators=(",", ":")))
        file.write("]")
    measure([sys.executable, "-c", _PARSE, listed, took])
    megabytes = listed.stat().st_size / 2**20
    return f"json.loads of their {megabytes:.0f} MB", f"{float(took.read_text()):.1f} CPU s"


def commands(bench: Bench) -> Figures:
    runs, own = bench.runs, bench.runs.folder / "own"
    measure([*COMMAND, "example", own])
    (own / "size.feature").write_text(OWN_FEATURE)
    for size in (SMALL, LARGE):
        taken, of = runs.folder / f"snapshot-{size.clusters}", f", {size.clusters} clusters"
        with bench.serving(size) as config:
            live = ("--kubeconfig", config)
            yield f"snapshot{of}", measure([*COMMAND, "snapshot", *live, "--out", taken])
            yield f"run --hold 0s{of}", runs.judge(*live, "--hold", "0s")
            yield (
                f"the same with --baseline{of}",
                runs.judge(*live, "--hold", "0s", "--baseline", taken),
            )
            yield f"a step of one's own{of}", runs.judge(own / "size.feature", *live)
            yield f"sweep{of}", measure([*COMMAND, "sweep", *live])
        yield f"run --archive{of}", runs.judge("--archive", taken)
        yield f"the same with allure.html{of}", runs.judge("--archive", taken, html=True)
        page = ["signoff", runs.latest, "--out", runs.folder / "signoff.html"]
        yield f"signoff{of}", measure([*COMMAND, *page], expect=1)  # It refuses a rehearsal.


def failing(bench: Bench) -> Figures:
    with bench.serving(Size(clusters=500, broken=450)) as config:
        options = ("--kubeconfig", config, "--hold", "0s", "--timeout", "10s")
        yield "450 of 500 agents down, --timeout 10s", bench.runs.judge(*options, expect=1)
    with bench.serving(Size(clusters=2, broken=1, days_old=3)) as config:
        yield "An agent down for three days", bench.runs.judge("--kubeconfig", config, expect=1)


def reaction(bench: Bench) -> Figures:
    """From just before the write that mends the system to the result's own end time."""
    namespace, delays = Address("v1", "namespaces", name="default"), []
    with sandbox("--fault", "workspace-annotation-missing") as config:
        client = Client(partial(kubeconfig.load, str(config)), lambda *_: None)
        mended: list[float] = []

        def annotate(annotations: object) -> None:
            change = {"metadata": {"annotations": annotations}}
            client.write("PATCH", namespace, change, "application/merge-patch+json")

        def mend() -> None:
            time.sleep(2.5)
            mended.append(time.time())
            annotate({WORKSPACE: "true"})

        for _ in range(10):
            bench.runs.judge("--kubeconfig", config, "--tags", "@turtles-1329", meanwhile=mend)
            delays.append((bench.runs.record.results[0].finished - mended[-1]) * 1000)
            annotate(None)
    yield (
        "From a repair to the result",
        f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms",
    )


def demo(bench: Bench) -> Figures:
    yield "run --sandbox", f"{bench.runs.judge('--sandbox', html=True).seconds:.0f} s"


def _timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    assert work() is not False
    return time.perf_counter() - started


PARTS = {
    part.__name__: part for part in (peers, fleet, pods, bundles, commands, failing, reaction, demo)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--chainsaw", type=Path, help="a Chainsaw binary to measure as well")
    options = parser.parse_args()
    with scratch() as runs:
        bench = Bench(runs, options.chainsaw)
        for part in options.only:
            for name, figure in PARTS[part](bench):
                print(f"| {name} | {figure} | load {os.getloadavg()[0]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
