"""The `prove` command: stages each scene, runs the suite on it, and checks the verdict."""

import contextlib
import os
import queue
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fleet_acceptance.report import verdict
from fleet_acceptance.report.verdict import Verdict
from fleet_acceptance.run import suite
from fleet_sandbox import matrix, scenes
from fleet_sandbox.launcher import SandboxProcess
from fleet_sandbox.processes import run_the_suite
from fleet_sandbox.proof import Proof, never_failed
from fleet_sandbox.real_nodes import host
from fleet_sandbox.scenes.scene import Scene

# Staging and judging are mostly waiting, so several sandboxes share two cores well.
LANES = 5
# A run that takes longer is stopped, and its verdict says that it has not finished.
_LONGEST_RUN = 300


def list_faults() -> int:
    for scene in scenes.ALL.values():
        print(f"{scene.name:{matrix.NAME_WIDTH}}{scene.summary}")
    return 0


def prove(names: list[str]) -> int:
    """Proves the named scenes, or all. Returns the exit code."""
    chosen = [scenes.named(name) for name in dict.fromkeys(names)] or list(scenes.ALL.values())
    left_out = []
    if not names and host.lacks():
        left_out = [scene for scene in chosen if scene.needs_real_nodes]
    proofs = run_all([scene for scene in chosen if scene not in left_out])
    print(matrix.draw(proofs))
    objections = [f"{proof.scene.name}: {proof.objection}" for proof in proofs if proof.objection]
    if not names:
        objections += [
            f"no fault fails {then}"
            for then in never_failed([proof.record for proof in proofs])
            if then.needs_a_live_scene and not (left_out and "traffic" in then.scenario.tags)
        ]
    if left_out:
        print(f"Left out: {', '.join(scene.name for scene in left_out)}.")
        print(f"They need real nodes, and this machine lacks {'; '.join(host.lacks())}.")
        if os.environ.get("CI"):
            objections.append("CI must leave out no fault")
    faults = sum(bool(proof.scene.says) for proof in proofs)
    print(*objections, sep="\n")
    result = "Not proved" if objections else "Proved"
    print(f"{result}: {faults} faults, {len(proofs) - faults} healthy installations")
    return 1 if objections else 0


def run_all(chosen: list[Scene]) -> list[Proof]:
    """Judges the scenes in several sandboxes at once. Each takes the next scene when it is free."""
    # A sandbox has real nodes from its start or never, so those scenes have a lane to themselves.
    lanes = [True] + [False] * LANES
    waiting = {real_nodes: queue.SimpleQueue[Scene | None]() for real_nodes in lanes}
    # The slow ones go first, so that the lanes finish together.
    for scene in sorted(chosen, key=lambda scene: not scene.provoked_by):
        waiting[scene.needs_real_nodes].put(scene)
    for real_nodes in lanes:
        waiting[real_nodes].put(None)
    proofs: dict[str, Proof] = {}
    stopped = False

    def lane(real_nodes: bool) -> None:
        scene = waiting[real_nodes].get()
        if scene is None:
            return
        with SandboxProcess(scene.name, real_nodes=real_nodes) as sandbox:
            while scene and not stopped:
                proof = proofs[scene.name] = Proof(scene, _judge(sandbox, scene))
                print(f"  {'NOT OK' if proof.objection else 'ok':7}{scene.name}", flush=True)
                if scene := waiting[real_nodes].get():
                    sandbox.stage(scene.name)

    with ThreadPoolExecutor(len(lanes)) as pool:
        try:
            for running in [pool.submit(lane, real_nodes) for real_nodes in lanes]:
                running.result()
        finally:
            stopped = True
    return [proofs[scene.name] for scene in chosen]


def _judge(sandbox: SandboxProcess, scene: Scene) -> Verdict:
    options = ["--kubeconfig", str(sandbox.kubeconfig), "--no-html", *_options(scene)]
    options += ["--hold", "4s" if scene.tick else "1.5s"]
    if scene.stories:
        options += ["--built-in", str(suite.ROOT / "examples/stories")]
    if scene.baseline:
        options += ["--baseline", str(sandbox.baseline)]
    with tempfile.TemporaryDirectory() as reports:
        with contextlib.suppress(subprocess.TimeoutExpired):
            run_the_suite("run", "--reports", reports, *options, timeout=_LONGEST_RUN)
        return verdict.read(Path(reports, "latest"))


def _options(scene: Scene) -> list[str]:
    """A staged fault is already there to see, so only changes and healthy scenes need time."""
    tags = ["--tags", f"@{scene.provoked_by}" if scene.provoked_by else "not @disruptive"]
    if scene.provoked_by in ("new-cluster", "deletion"):
        examples = sorted(map(str, (suite.ROOT / "examples").glob("c*.yaml")))
        # The next scene clears the sandbox anyway.
        provision = ["--provision", *examples, "--sibling", "CLUSTER_NAME=sibling"]
        return [*tags, "--timeout", "40s", "--keep-on-failure", *provision]
    if scene.provoked_by:
        return [*tags, "--timeout", "20s", "--disposable=all"]
    timeout = scene.timeout or (2 if scene.says else 60)
    return [*tags, "--timeout", f"{timeout}s"]
