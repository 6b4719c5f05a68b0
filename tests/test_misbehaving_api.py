"""A passing fault changes no verdict, a lasting one is named, and a gap never counts as steady."""

import sys
import time

import pytest
from proxy import Proxy
from support import FLEET, read_until

SELECTION = ("--tags", "(@import-all or @uniqueness) and not @workload and not @disruptive")
FLEET_CLUSTERS = f"/apis/{FLEET}/clusters"
FAULTS = {
    "429": (lambda r: r.answer(429, **{"Retry-After": "1"}), "429"),
    "500": (lambda r: r.answer(500), "500"),
    "503 from a load balancer": (lambda r: r.answer(503, b"<html>"), "503"),
    "a login page": (lambda r: r.answer(200, b"<html>"), "not from a Kubernetes API"),
    "reset": (lambda r: r.reset(), "unreachable"),
    "stalled watch": (lambda r: r.is_watch and r.stall(), "the watch stalled"),
    "early end": (lambda r: r.is_watch and r.answer(200, b""), "the watch ended early"),
    "410": (lambda r: r.is_watch and r.gone(), "410"),
    "expired continue token": (lambda r: "continue" in r.query and r.answer(410), "410"),
}


@pytest.fixture
def through(tmp_path):
    proxies = []

    def started(sandbox):
        proxies.append(Proxy(sandbox.kubeconfig, tmp_path / f"proxied-{len(proxies)}"))
        return proxies[-1]

    yield started
    for proxy in proxies:
        proxy.shutdown()
        proxy.server_close()


def judge(run, proxy, timeout="60s", hold="1s"):
    return run("--kubeconfig", proxy.kubeconfig, *SELECTION, "--timeout", timeout, "--hold", hold)


def judge_each_fault(sandbox, through, launch, applies, timeout, names=tuple(FAULTS)):
    """Returns the proxy and the outcome for each fault. The runs mostly wait, so they overlap."""
    started = {}
    for name in names:
        proxy, (fault, _) = through(sandbox), FAULTS[name]
        proxy.page_size = 2
        proxy.fault = lambda r, name=name, fault=fault: applies(name, r) and fault(r)
        options = ("--kubeconfig", proxy.kubeconfig, "--timeout", timeout, "--hold", "1s")
        started[name] = proxy, launch(*options, *SELECTION)
    return {name: (proxy, process.outcome()) for name, (proxy, process) in started.items()}


@pytest.mark.slow
def test_a_passing_fault_changes_nothing(healthy, through, launch):
    """One run at a time: proxies that share this process would make a short fault a long one."""
    for name in FAULTS:
        judged = judge_each_fault(
            healthy, through, launch, lambda _, r: r.number <= 2, "60s", [name]
        )
        proxy, outcome = judged[name]
        assert proxy.injected, name
        assert outcome.code == 0, (name, outcome)


def test_passing_faults_do_not_hide_a_failure(stage, through, run):
    proxy, faults = through(stage("double-registration")), [fault for fault, _ in FAULTS.values()]
    proxy.fault = lambda r: r.number <= 2 and faults[(len(r.resource) + r.number) % len(faults)](r)
    outcome = judge(run, proxy, timeout="10s")
    assert outcome.rows("listed once across")[0]["status"] == "failed", outcome


def test_a_lasting_fault_is_inconclusive_and_named(healthy, through, launch):
    def applies(name, request):
        return request.resource == FLEET_CLUSTERS or "continue" in name

    for name, (_, outcome) in judge_each_fault(healthy, through, launch, applies, "1s").items():
        assert outcome.code == 2, (name, outcome)
        assert FAULTS[name][1] in outcome.output, (name, outcome)
        assert not outcome.rows("listed once across", status="passed"), name


def test_a_workload_url_that_finds_nothing_is_inconclusive(healthy, through, run, tmp_path):
    proxy = through(healthy)
    proxy.fault = lambda request: request.answer(404, b"404 page not found")
    settings = tmp_path / "settings.yaml"
    settings.write_text(f"workloads: {{default/cluster1: {{kubeconfig: {proxy.kubeconfig}}}}}")
    options = ("--settings", settings, "--hold", "0s", "--timeout", "2s")
    outcome = run("--kubeconfig", healthy.kubeconfig, *options)
    assert outcome.code == 2, outcome
    assert "HTTP 404 where a Kubernetes API would not" in outcome.output
    assert not outcome.rows(status="failed")


def test_a_token_that_expires_is_fetched_again(healthy, through, run, tmp_path):
    proxy, counter = through(healthy), tmp_path / "calls"
    code = f"import json; f = open({str(counter)!r}, 'a'); f.write('x'); "
    code += "print(json.dumps({'status': {'token': f't{f.tell()}'}}))"
    proxy.authenticate({"exec": {"command": sys.executable, "args": ["-c", code]}})
    proxy.fault = lambda r: (
        r.is_watch and r.headers["Authorization"] == "Bearer t1" and r.answer(401)
    )
    outcome = judge(run, proxy)
    assert outcome.code == 0, outcome
    assert counter.read_text() == "xx"


def test_an_api_server_restart_changes_nothing(healthy, through, launch):
    proxy = through(healthy)
    process = launch("--kubeconfig", proxy.kubeconfig, *SELECTION, "--hold", "4s")
    read_until(process, "watching that")
    # Down, then up without its roles, then without its custom kinds, then without its history.
    for fault in (
        lambda r: r.reset(),
        lambda r: r.answer(403),
        lambda r: r.answer(404),
        lambda r: r.is_watch and r.gone(),
    ):
        proxy.fault, proxy.cut = fault, True
        time.sleep(2)
    proxy.fault, proxy.cut = lambda request: False, False
    outcome = process.outcome()
    assert proxy.injected
    assert outcome.code == 0, outcome


def flicker_a_duplicate_unseen(sandbox, proxy, launch):
    process = launch(
        "--kubeconfig",
        proxy.kubeconfig,
        "--tags",
        "@turtles-622 and not @workload",
        "--hold",
        "5s",
        "--timeout",
        "1s",
    )
    read_until(process, "watching that")
    proxy.frozen = True
    copy = {
        "apiVersion": FLEET,
        "kind": "Cluster",
        "metadata": {"name": "copy", "namespace": "default"},
    }
    sandbox.admin.apply("clusters", copy | {"spec": {"kubeConfigSecret": "cluster1-kubeconfig"}})
    sandbox.admin.delete(FLEET, "clusters", "default", "copy")
    return process


def test_what_happened_during_a_stall_is_found_afterwards(stage, through, launch):
    sandbox = stage()
    proxy = through(sandbox)
    process = flicker_a_duplicate_unseen(sandbox, proxy, launch)
    proxy.frozen = False
    outcome = process.outcome()
    assert outcome.code == 1, outcome
    assert "then broke" in outcome.output


def test_a_stall_that_never_ends_is_not_steadiness(stage, through, launch):
    sandbox = stage()
    outcome = flicker_a_duplicate_unseen(sandbox, through(sandbox), launch).outcome()
    assert outcome.code == 2, outcome
    assert "the watch stalled" in outcome.output


def test_after_a_gap_the_hold_starts_again(healthy, through, run):
    proxy, gaps = through(healthy), []

    def second_watch_is_too_old(request):
        if request.is_watch and request.resource == FLEET_CLUSTERS and request.number == 2:
            gaps.append(time.time())
            return request.gone()
        return False

    proxy.fault = second_watch_is_too_old
    outcome = judge(run, proxy, hold="3s")
    assert outcome.code == 0, outcome
    assert outcome.rows("listed once across")[0]["finished"] >= gaps[0] + 3
