"""Shows that each fault is caught for its own reason, and that each Then can fail."""

import os
import queue
import re
import string
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from fleet_acceptance.cli.settings import ENVIRONMENT_PREFIX
from fleet_acceptance.report import verdict
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict
from fleet_acceptance.run import suite
from fleet_sandbox import faults
from fleet_sandbox.faults.base import Fault
from fleet_sandbox.launcher import SandboxProcess
from fleet_sandbox.real_nodes import host

# Staging and judging are mostly waiting, so several sandboxes share two cores well.
LANES = 3


@dataclass(frozen=True)
class Proof:
    fault: Fault
    record: Verdict

    @property
    def failures(self) -> list[Row]:
        return [row for row in self.record.results if row.status is Status.FAILED]

    @property
    def catching(self) -> list[Row]:
        return [row for row in self.failures if re.search(self.fault.says, row.message)]

    @property
    def objection(self) -> str:
        return objection(self.record, self.fault.says)


@dataclass(frozen=True)
class Then:
    scenario: Scenario
    index: int

    def __str__(self) -> str:
        return f'"{self.scenario.steps[self.index]}" in "{self.scenario.name}"'

    @property
    def needs_a_live_scene(self) -> bool:
        """True if only change or time can break it. The project's table tests break the others."""
        return (
            "disruptive" in self.scenario.tags
            or "stays that way" in self.scenario.steps[self.index]
            or any("for a while" in step for step in self.scenario.steps)
        )


def objection(record: Verdict, says: str) -> str:
    """Returns what is wrong with the verdict on a scene. An empty `says` is a healthy scene."""
    failures = [row for row in record.results if row.status is Status.FAILED]
    seen = [row.message for row in record.bad_rows()] + record.problems
    first = " ".join(seen[0].split()) if seen else ""
    if not says:
        return "" if record.verdict is Status.PASSED else f"false alarm: {first}"
    if not failures:
        return f"not caught: {first or 'the run passed'}"
    if not any(re.search(says, row.message) for row in failures):
        return f"caught only for an unrelated reason: {first}"
    roots = [row for row in failures if not (row.follows or "stories" in row.tags)]
    if len(roots) > 1:
        return f"one fault gave {len(roots)} failures: {'; '.join(r.cause for r in roots)}"
    return ""


def list_faults() -> int:
    for fault in faults.ALL.values():
        print(f"{fault.name:35}{fault.summary}")
    return 0


def prove(names: list[str]) -> int:
    chosen = [faults.named(name) for name in dict.fromkeys(names)] or list(faults.ALL.values())
    left_out = [] if names or not host.lacks() else [e for e in chosen if e.needs_real_nodes]
    proofs = run_all([each for each in chosen if each not in left_out])
    print(matrix(proofs))
    objections = [f"{each.fault.name}: {each.objection}" for each in proofs if each.objection]
    if not names:
        objections += [
            f"no fault fails {then}"
            for then in never_failed([proof.record for proof in proofs])
            if then.needs_a_live_scene and not (left_out and "traffic" in then.scenario.tags)
        ]
    if left_out:
        print(f"Left out: {', '.join(each.name for each in left_out)}.")
        print(f"They need real nodes, and this machine lacks {'; '.join(host.lacks())}.")
        objections += ["CI must leave out no fault"] * bool(os.environ.get("CI"))
    broken = sum(bool(each.fault.says) for each in proofs)
    print(*objections, sep="\n")
    print(
        f"{'Not proved' if objections else 'Proved'}: {broken} faults, {len(proofs) - broken} "
        "healthy installations"
    )
    return 1 if objections else 0


def run_all(chosen: list[Fault]) -> list[Proof]:
    # A sandbox has real nodes from its start or never, so those faults have a lane to themselves.
    lanes = [True] + [False] * LANES
    waiting = {real: queue.SimpleQueue[Fault | None]() for real in lanes}
    # The slow ones first, so that the lanes finish together.
    for item in sorted(chosen, key=lambda each: not each.provoked_by):
        waiting[item.needs_real_nodes].put(item)
    for real in lanes:
        waiting[real].put(None)
    proofs: dict[str, Proof] = {}
    stopped = False

    def lane(real: bool) -> None:
        fault = waiting[real].get()
        if fault is None:
            return
        with SandboxProcess(fault.name, real_nodes=real) as sandbox:
            while fault and not stopped:
                proof = proofs[fault.name] = Proof(fault, _judge(sandbox, fault))
                print(f"  {'NOT OK' if proof.objection else 'ok':7}{fault.name}", flush=True)
                if fault := waiting[real].get():
                    sandbox.stage(fault.name)

    with ThreadPoolExecutor(len(lanes)) as pool:
        try:
            for running in [pool.submit(lane, real) for real in lanes]:
                running.result()
        finally:
            stopped = True
    return [proofs[each.name] for each in chosen]


def never_failed(records: list[Verdict]) -> list[Then]:
    """Returns the Thens that failed in none of these runs."""
    scenarios = {scenario.name: scenario for record in records for scenario in record.scenarios}
    failed = {
        (_outline(row.scenario), row.step)
        for record in records
        for row in record.results
        if row.status is Status.FAILED
    }
    return [
        Then(scenario, index)
        for scenario in scenarios.values()
        for index in _thens(scenario)
        if (_outline(scenario.name), index) not in failed
    ]


def _outline(name: str) -> str:
    return name.partition(" -- @")[0]


def _thens(scenario: Scenario) -> Iterator[int]:
    keyword = ""
    for index, step in enumerate(scenario.steps):
        keyword = keyword if step.startswith(("And ", "But ")) else step.split()[0]
        if keyword == "Then":
            yield index


def matrix(proofs: list[Proof]) -> str:
    names = dict.fromkeys(each.name for proof in proofs for each in proof.record.scenarios)
    columns = dict(zip(names, string.ascii_letters + string.digits, strict=False))
    lines = ["", *(f"{letter}  {name}" for name, letter in columns.items()), ""]
    lines += [
        "X names the fault   x fails too   ? could not be judged   . passes   blank: does not "
        "apply or not run"
    ]
    lines += ["", f"{'':35}{' '.join(columns.values())}"]
    for proof in proofs:
        marks = (_mark(proof, name) for name in columns)
        lines.append(f"{proof.fault.name:35}{' '.join(marks)}".rstrip())
    return "\n".join(lines)


def _mark(proof: Proof, scenario: str) -> str:
    if proof.fault.says and any(row.scenario == scenario for row in proof.catching):
        return "X"
    statuses = {row.status for row in proof.record.results if row.scenario == scenario}
    marks = {Status.FAILED: "x", Status.INCONCLUSIVE: "?", Status.PASSED: "."}
    return next((mark for status, mark in marks.items() if status in statuses), " ")


def _options(fault: Fault) -> list[str]:
    """A staged fault is already there to see, so only changes and healthy scenes need time."""
    tags = ["--tags", f"@{fault.provoked_by}" if fault.provoked_by else "not @disruptive"]
    if fault.provoked_by in ("new-cluster", "deletion"):
        examples = sorted(map(str, (suite.ROOT / "examples").glob("c*.yaml")))
        # The next scene clears the sandbox anyway.
        return [*tags, "--timeout", "40s", "--keep-on-failure", "--provision", *examples]
    if fault.provoked_by:
        return [*tags, "--timeout", "20s", "--disposable", "all"]
    stories = ["--built-in", str(suite.ROOT / "examples/stories")] * fault.stories
    timeout = fault.timeout or (2 if fault.says else 60)
    return [*tags, "--timeout", f"{timeout}s", *stories]


def _judge(sandbox: SandboxProcess, fault: Fault) -> Verdict:
    with tempfile.TemporaryDirectory() as reports:
        command = [
            sys.executable,
            "-P",
            "-m",
            "fleet_acceptance",
            "run",
            "--kubeconfig",
            str(sandbox.kubeconfig),
        ]
        command += [
            "--reports",
            reports,
            "--no-html",
            "--hold",
            "4s" if fault.tick else "1.5s",
            *_options(fault),
            *[f"--baseline={sandbox.baseline}"] * fault.baseline,
        ]
        subprocess.run(command, capture_output=True, check=False, env=_without_settings())
        return verdict.read(Path(reports, "latest"))


def _without_settings() -> dict[str, str]:
    return {
        name: value for name, value in os.environ.items() if not name.startswith(ENVIRONMENT_PREFIX)
    }
