"""The sandbox itself: its limits, its end, and how true its stand-ins are."""

import contextlib
import signal
import ssl
import sys

import psutil
import pytest
import urllib3
from comparison import facts
from installations import RECORDINGS
from support import (
    ROOT,
    UPSTREAM,
    alive,
    cli,
    eventually,
    finish,
    needs_upstream,
    read_until,
    start,
)

from fleet_acceptance import CannotJudge
from fleet_sandbox import processes

pytestmark = pytest.mark.live


@contextlib.contextmanager
def foreground(folder, *arguments):
    process = start("sandbox", "--dir", folder, *arguments)
    try:
        read_until(process, "Ready.")
        yield process
    finally:
        process.terminate()
        process.wait()


def test_it_listens_on_loopback_and_answers_no_stranger(healthy):
    (own,) = [each for each in psutil.Process().children() if str(healthy.folder) in each.cmdline()]
    family = [own, *own.children()]
    listening = [c.laddr for each in family for c in each.net_connections() if c.status == "LISTEN"]
    assert len(listening) >= 3
    assert {address.ip for address in listening} == {"127.0.0.1"}
    stranger = urllib3.PoolManager(
        ssl_context=ssl.create_default_context(cafile=healthy.folder / "private/ca.crt"),
        retries=False,
    )
    for address in listening:
        for path in ("/version", "/health", "/charts/index.yaml", "/containerLogs/a/caapf/c"):
            try:
                status = stranger.request("GET", f"https://127.0.0.1:{address.port}{path}").status
            except (urllib3.exceptions.SSLError, urllib3.exceptions.ProtocolError):
                status = 401
            assert status == 401, (address, path)
    assert healthy.kubeconfig.stat().st_mode & 0o077 == 0

    (etcd,) = [process for process in family if process.name() == "etcd"]
    private = healthy.folder / "private"
    sockets = {connection.laddr for connection in etcd.net_connections("all")} - {""}
    assert sockets == {path.name for path in private.iterdir() if path.is_socket()} != set()
    assert private.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_sandbox_command(tmp_path, number):
    with foreground(tmp_path, "--clusters", "0") as process:
        assert "Another sandbox is running" in cli("sandbox", "--dir", tmp_path).output
        family = psutil.Process(process.pid).children(recursive=True)
        assert len(family) == 3
        process.send_signal(number)
        assert finish(process).code == (0 if number == signal.SIGINT else -number)
    eventually(lambda: not alive(family))


def test_nothing_outlives_a_killed_run(launch):
    process = launch("--sandbox", "--cluster", "default/cluster1", "--hold", "10m")
    read_until(process, "Clusters:")
    family = psutil.Process(process.pid).children(recursive=True)
    assert len(family) > 5
    process.kill()
    eventually(lambda: not alive(family))


def test_a_folder_with_somebodys_kubeconfig_is_refused(tmp_path):
    (tmp_path / "kubeconfig").write_text("mine")
    assert cli("sandbox", "--dir", tmp_path).code == 2
    assert (tmp_path / "kubeconfig").read_text() == "mine"


def test_another_platform_is_told_so(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    with pytest.raises(CannotJudge, match=r"needs Linux on x86-64.*Live and archive runs work"):
        processes.install()


@pytest.mark.slow
def test_behave_with_a_sandbox_passes_every_scenario_that_applies(tmp_path):
    options = ["-D", "sandbox", "-D", "no-html", "-D", "timeout=120s", "-D", f"reports={tmp_path}"]
    outcome = finish(start(*options, command=[sys.executable, "-m", "behave"], cwd=ROOT), tmp_path)
    assert outcome.code == 0, outcome
    judged = {r["id"] for r in outcome.rows(status="passed")}
    elsewhere = {"migration", "upgrade", "traffic"}
    unjudged = {r["id"] for r in outcome.rows() if not elsewhere & set(r["tags"])} - judged
    assert unjudged == {"none-passes-by"}


def test_a_dozen_clusters_on_a_server_that_has_only_capi_v1beta1(tmp_path, run):
    with foreground(tmp_path, "--fault", "healthy-capi-v1beta1", "--clusters", "12"):
        outcome = run(
            "--kubeconfig", tmp_path / "kubeconfig", "--tags", "@import-all", "--hold", "0s"
        )
    assert outcome.code == 0, outcome
    assert (
        len(list(outcome.folder.glob("evidence/*/*/default/cluster.x-k8s.io-v1beta1/cluster/*")))
        == 12
    )


def test_a_stand_in_can_be_left_out(tmp_path, run):
    with foreground(tmp_path, "--without", "caapf"):
        outcome = run(
            "--kubeconfig", tmp_path / "kubeconfig", "--timeout", "1s", "--tags", "@import-all"
        )
    assert outcome.code == 1
    assert "CAAPF has not registered it" in outcome.output


@needs_upstream
@pytest.mark.slow
def test_the_stand_ins_satisfy_the_real_schemas(run):
    outcome = run("--sandbox", "--crds", UPSTREAM / "crds", "--timeout", "120s")
    assert outcome.code == 0, outcome


@needs_upstream
def test_a_field_that_the_schema_does_not_know_stops_the_sandbox(run, tmp_path):
    schemas = (UPSTREAM / "crds/fleet.yaml").read_text()
    (tmp_path / "fleet.yaml").write_text(schemas.replace(" clusterCount:", " clusterTally:"))
    outcome = run("--sandbox", "--crds", tmp_path)
    assert outcome.code == 2
    assert 'unknown field "status.clusterCount"' in outcome.output


@pytest.mark.parametrize("mode", ["caapf", "rancher"])
def test_the_stand_ins_agree_with_the_real_controllers(tmp_path, run, mode):
    # A sandbox of its own, because a restaged one keeps the namespaces of earlier scenes.
    with foreground(tmp_path, "--mode", mode):
        arguments = ("--kubeconfig", tmp_path / "kubeconfig", "--out", tmp_path / "now")
        assert cli("snapshot", *arguments).code == 0
    real = facts(run("--archive", RECORDINGS / mode).folder / "evidence")
    assert len(real) > 150
    assert facts(tmp_path / "now") == real
