"""What breaks after its rule has passed, and before the run ends, does not pass."""

import signal

import pytest
import yaml
from proxy import Proxy
from support import Admin, eventually, read_until

FEATURE = """@workload
Feature: Late
  @dns
  Scenario: DNS
    Given a cluster that is marked for import
    Then its DNS server runs

  @webhooks
  Scenario: Webhooks
    Given a cluster that is marked for import
    Then every webhook that can refuse an add-on on it has a working server

  Scenario: Pause
    Then the test lets the run go on
"""
STEP = """import time
from pathlib import Path
from behave import then

@then("the test lets the run go on")
def pause(context):
    paused = Path(__file__).with_name("paused")
    paused.touch()
    while paused.exists():
        time.sleep(0.02)
"""
DNS = ("apps/v1", "deployments", "kube-system", "coredns")


@pytest.fixture
def judge_with_late(launch, tmp_path):
    """Runs the feature, and calls `event` after the rule about DNS has passed."""

    def judged(event, *options):
        (tmp_path / "own/steps").mkdir(parents=True)
        (tmp_path / "own/steps/pause.py").write_text(STEP)
        (tmp_path / "own/late.feature").write_text(FEATURE)
        process = launch(tmp_path / "own", "--timeout", "3s", *options)
        paused = tmp_path / "own/steps/paused"
        eventually(lambda: paused.exists() or process.poll() is not None)
        event()
        paused.unlink(missing_ok=True)
        return process.outcome()

    return judged


def workload_config(sandbox):
    return sandbox.folder / "workloads/default/cluster1.kubeconfig"


def dns_status(outcome):
    return outcome.rows("DNS", cluster="default/cluster1")[0]["status"]


def test_a_cluster_that_is_read_in_turns_loses_its_dns(stage, judge_with_late):
    sandbox = stage("healthy-sibling")
    workload = Admin(workload_config(sandbox))
    options = ("--kubeconfig", sandbox.kubeconfig, "--concurrency", "1", "--hold", "1s")
    outcome = judge_with_late(lambda: workload.delete(*DNS), *options)
    assert len(outcome.rows("DNS")) > 1
    assert (outcome.code, dns_status(outcome)) == (1, "failed"), outcome


def test_a_kind_that_is_only_listed_is_listed_again(stage, judge_with_late, run, tmp_path):
    sandbox, version = stage(), "admissionregistration.k8s.io/v1"
    workload, plural = Admin(workload_config(sandbox)), "validatingwebhookconfigurations"
    rule = {"apiGroups": [""], "apiVersions": ["*"], "resources": ["namespaces"]}
    hook = {
        "name": "gate.example.com",
        "clientConfig": {"service": {"namespace": "default", "name": "gate"}},
        "rules": [rule | {"operations": ["CREATE"]}],
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    gate = {"apiVersion": version, "kind": "ValidatingWebhookConfiguration", "webhooks": [hook]}
    try:
        outcome = judge_with_late(
            lambda: workload.apply(plural, gate | {"metadata": {"name": "gate"}}),
            *("--kubeconfig", sandbox.kubeconfig, "--hold", "0s"),
        )
    finally:
        workload.delete(version, plural, "", "gate")
    replay = run(tmp_path / "own", "--archive", outcome.folder, "--tags", "@webhooks")
    for judged in (outcome, replay):
        (row,) = judged.rows("Webhooks", cluster="default/cluster1")
        assert row["status"] == "failed", judged
        assert "its Service default/gate does not exist" in row["message"]


@pytest.mark.parametrize(("recovers", "status"), [(True, "failed"), (False, "inconclusive")])
def test_a_stalled_watch_hides_the_loss(stage, judge_with_late, run, tmp_path, recovers, status):
    sandbox, settings = stage(), tmp_path / "settings.yaml"
    with Proxy(workload_config(sandbox), tmp_path / "proxied") as proxy:
        workloads = {"default/cluster1": {"kubeconfig": str(proxy.kubeconfig)}}
        settings.write_text(yaml.safe_dump({"workloads": workloads}))

        def stall_and_delete():
            proxy.frozen = True
            Admin(workload_config(sandbox)).delete(*DNS)
            eventually(lambda: b"coredns" in proxy.swallowed)
            proxy.frozen = not recovers

        options = ("--kubeconfig", sandbox.kubeconfig, "--settings", settings, "--hold", "0s")
        outcome = judge_with_late(stall_and_delete, *options)
    assert dns_status(outcome) == status, outcome
    replay = run(tmp_path / "own", "--archive", outcome.folder / "evidence", "--tags", "@dns")
    assert dns_status(replay) == status, replay


HELD = """@workload
Feature: Held
  Scenario: DNS
    Given a cluster that is marked for import
    Then its DNS server runs
    And it stays that way
"""


@pytest.fixture
def held_in_turns(stage, launch, tmp_path):
    """Starts a run whose clusters take turns. Returns it once its only scenario is over."""

    def started(hold):
        sandbox = stage("healthy-sibling")
        (tmp_path / "held.feature").write_text(HELD)
        options = "--kubeconfig", sandbox.kubeconfig, "--concurrency", "1", "--timeout", "3s"
        process = launch(tmp_path / "held.feature", *options, "--hold", hold)
        read_until(process, "watching that all stays so")
        return sandbox, process

    return started


def test_a_fleet_in_turns_fails_its_hold_on_a_break_that_was_mended(held_in_turns):
    sandbox, process = held_in_turns("8s")
    workload = Admin(workload_config(sandbox))
    replicas = workload.get(*DNS)["spec"]["replicas"]
    workload.patch(*DNS, change={"spec": {"replicas": 0}})
    eventually(lambda: not workload.get(*DNS)["status"].get("readyReplicas"))
    workload.patch(*DNS, change={"spec": {"replicas": replicas}})
    outcome = process.outcome()
    assert (outcome.code, dns_status(outcome)) == (1, "failed"), outcome
    assert "then broke" in outcome.output
    assert outcome.rows("DNS", status="passed"), "the other cluster holds"


def test_a_fleet_in_turns_does_not_pass_a_hold_that_was_cut_short(held_in_turns):
    _, process = held_in_turns("60s")
    process.send_signal(signal.SIGINT)
    outcome = process.outcome()
    assert {row["status"] for row in outcome.rows("DNS")} == {"inconclusive"}, outcome
