"""Drives the product as a user does: through its command line and the API servers."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest
import yaml
from forked import Forked

from fleet_acceptance.kube import kubeconfig
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS
from fleet_sandbox.real_nodes import host

ROOT = Path(__file__).parent.parent
# Snapshots of real controllers: one as format 1 was first written, and one for each mode.
RECORDING, REAL = ROOT / "tests/data/real-controllers", ROOT / "tests/data/real-with-rancher"
STORED = ROOT / "tests/data/run-format-1/verdict.json"
UPSTREAM = ROOT.parent / "shared/upstream"
EXAMPLES = sorted(map(str, (ROOT / "examples").glob("c*.yaml")))
COMMAND = [sys.executable, "-m", "fleet_acceptance"]
CAPI = "cluster.x-k8s.io/v1beta2"
FLEET = "fleet.cattle.io/v1alpha1"
READ_VERBS = {"get", "list", "watch"}

needs_upstream = pytest.mark.skipif(not UPSTREAM.exists(), reason="no copy of upstream's files")


class Outcome:
    def __init__(self, code, output, reports):
        self.code, self.output, self.folder = code, output, Path(reports, "latest").resolve()

    def __repr__(self):
        return f"exit {self.code}:\n{self.output}"

    @property
    def verdict(self):
        return json.loads((self.folder / "verdict.json").read_text())

    def rows(self, scenario="", **fields):
        return [
            row
            for row in self.verdict["results"]
            if scenario in row["scenario"] and fields.items() <= row.items()
        ]

    def statuses(self):
        rows = (row for row in self.rows() if "disruptive" not in row["tags"])
        return {(row["scenario"], row["cluster"]): row["status"] for row in rows}

    def allure(self):
        files = (self.folder / "allure-results").glob("*-result.json")
        return [json.loads(file.read_text()) for file in files]


def start(*arguments, env=None, command=None, cwd=None):
    """Starts the product. Pass `command=COMMAND` to test Python's own start, or its variables."""
    arguments, env = list(map(str, arguments)), dict(os.environ) | (env or {})
    if command is None:
        return Forked(arguments, {name: str(value) for name, value in env.items()}, cwd)
    return subprocess.Popen(
        [*command, *arguments],
        env=env,
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def finish(process, reports="."):
    try:
        # This only ends a hang. On a busy machine, a sound run can take over five minutes.
        output, _ = process.communicate(timeout=900)
    finally:
        process.kill()
    assert "Traceback" not in output, output
    return Outcome(process.returncode, output, reports)


def cli(*arguments, **options):
    return finish(start(*arguments, **options))


def read_until(process, text):
    seen = ""
    while text not in seen:
        line = process.stdout.readline()
        assert line, f"it ended before printing {text!r}:\n{seen}"
        seen += line
    return seen


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} never came true"
        time.sleep(0.1)
    return result


def alive(family):
    found = []
    for process in family:
        with contextlib.suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


class Admin:
    """The test's own hand on a cluster, with no guard."""

    def __init__(self, path):
        self.client = Client(partial(kubeconfig.load, str(path)), lambda *_: None)

    def get(self, *address):
        return self.client.find(Address(*address))

    def names(self, version, plural):
        items = self.client.get(Address(version, plural).path)["items"]
        return sorted(item["metadata"]["name"] for item in items)

    def apply(self, plural, item):
        metadata = item["metadata"]
        address = Address(
            item["apiVersion"], plural, metadata.get("namespace", ""), metadata["name"]
        )
        return self.client.write(
            "PATCH",
            address,
            item,
            "application/apply-patch+yaml",
            fieldManager="test",
            force="true",
        )

    def patch(self, *address, change):
        return self.client.write("PATCH", Address(*address), change, "application/merge-patch+json")

    def token_for(self, account):
        address = Address("v1", "serviceaccounts", "default", account)
        return self.client.write("POST", address, {}, "application/json", "/token")["status"][
            "token"
        ]

    def delete(self, *address):
        self.client.write("DELETE", Address(*address), {}, "application/json")


class Audit:
    """What the sandbox's kubeconfigs were used for, from now on."""

    def __init__(self, sandbox):
        self._logs = sandbox.folder / "logs"
        self._sizes = {path: path.stat().st_size for path in self._logs.glob("*-audit.log")}

    def events(self, plane="*"):
        return [
            json.loads(line)
            for path in self._logs.glob(f"{plane}-audit.log")
            for line in path.read_bytes()[self._sizes.get(path, 0) :].split(b"\n")[:-1]
        ]

    def writes(self, plane="*"):
        return [event for event in self.events(plane) if event["verb"] not in READ_VERBS]


def edit_yaml(path, change):
    document = yaml.safe_load(path.read_text())
    change(document)
    path.write_text(yaml.safe_dump(document))


def as_gathered(management, workload):
    """The recording as crust-gather lays it out: a folder per cluster, with its own clock."""
    for source, home, kinds in (
        ("management", management, MANAGEMENT_KINDS),
        ("workloads/default/cluster1", workload, WORKLOAD_KINDS),
    ):
        shutil.copytree(RECORDING / source, home)
        (home / "capture.json").unlink()
        stamp = home / "collected.timestamp"
        stamp.write_text(stamp.read_text().replace("T", " ").replace("Z", "123 UTC"))
        groups = [
            {
                "metadata": {"name": kind.group},
                "versions": [{"resources": [{"resource": kind.plural}]}],
            }
            for kind in kinds
        ]
        (home / "api.json").write_text('{"items": []}')
        (home / "apis.json").write_text(json.dumps({"items": groups}))
    # That recording is from before Rancher's own controllers could be run.
    for record in management.glob("cluster/management.cattle.io-v3/cluster/*.yaml"):
        conditions = [
            {"type": e, "status": "True"} for e in ("AgentDeployed", "Connected", "Ready")
        ]
        edit_yaml(record, partial(dict.update, status={"conditions": conditions}))
    rancher_agent = "workloads/default/cluster1/namespaces/cattle-system"
    shutil.copytree(REAL / "caapf" / rancher_agent, workload / "namespaces/cattle-system")


def all_text(folder):
    return "\n".join(p.read_text(errors="replace") for p in folder.rglob("*") if p.is_file())


def needs_real_nodes():
    if missing := "; ".join(host.lacks()):
        assert not os.environ.get("CI"), f"CI must run real nodes, and lacks {missing}"
        pytest.skip(f"real nodes need {missing}")
