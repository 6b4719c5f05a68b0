"""What breaks after its rule has passed, and before the run ends, does not pass."""

import contextlib
import signal
from functools import partial

import pytest
import yaml
from edits import metadata, spec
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

  Scenario: Own check
    Given a cluster that is marked for import
    Then it has a Deployment for names

  Scenario: Set up first
    Given a cluster that is marked for import
    And a file is there for this scenario
    Then the file can be read

  Scenario: Pause
    Then the test lets the run go on
"""
STEP = """import time
from pathlib import Path
import allure
from behave import given, then
from fleet_acceptance import check

FILE = Path(__file__).with_name("for-one-scenario")

@then("it has a Deployment for names")
@check
def has_deployment(cluster):
    found = cluster.workload.list("apps/v1", "Deployment", "kube-system")
    allure.attach(f"{len(found)} Deployments", name="what the step saw")
    assert "coredns" in [item["metadata"]["name"] for item in found], "coredns is gone"

@given("a file is there for this scenario")
def make_file(context):
    FILE.touch()
    context.add_cleanup(FILE.unlink)

@then("the file can be read")
@check
def read_file(cluster):
    assert FILE.exists()

@then("the test lets the run go on")
def pause(context):
    paused = Path(__file__).with_name("paused")
    paused.touch()
    while paused.exists():
        time.sleep(0.02)
"""
DNS = ("apps/v1", "deployments", "kube-system", "coredns")
WEBHOOK_STEP = "every webhook that can refuse an add-on on it has a working server"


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
    (own,) = outcome.rows("Own check", status="failed")
    assert own["cluster"] == "default/cluster1" and "coredns is gone" in own["message"]
    assert {row["status"] for row in outcome.rows("Set up first")} == {"passed"}
    failed = [result for result in outcome.allure() if result["status"] == "failed"]
    assert "what the step saw" in str(failed)


def test_a_check_of_ones_own_is_not_asked_of_a_cluster_that_has_gone(stage, judge_with_late):
    sandbox = stage("healthy-sibling")
    extra = "cluster.x-k8s.io/v1beta2", "clusters", "default", "extra"

    def delete():
        sandbox.admin.delete(*extra)
        eventually(lambda: sandbox.admin.get(*extra) is None)

    outcome = judge_with_late(delete, "--kubeconfig", sandbox.kubeconfig, "--hold", "0s")
    assert {row["status"] for row in outcome.rows("Own check")} == {"passed"}, outcome


def test_nor_once_a_hook_may_have_torn_down_what_it_needs(healthy, run, tmp_path):
    (tmp_path / "steps").mkdir()
    (tmp_path / "steps/own.py").write_text(STEP)
    (tmp_path / "environment.py").write_text(
        "from pathlib import Path\n"
        f"FILE = Path({str(tmp_path / 'steps/for-one-scenario')!r})\n"
        "def before_all(context): FILE.touch()\n"
        "def after_all(context): FILE.unlink()\n"
    )
    scenario = "Given a cluster that is marked for import\nThen the file can be read"
    (tmp_path / "a.feature").write_text(f"Feature: A\nScenario: B\n{scenario}\n")
    outcome = run(tmp_path / "a.feature", "--kubeconfig", healthy.kubeconfig, "--timeout", "1s")
    assert outcome.code == 0, outcome


@contextlib.contextmanager
def webhook_that_calls(workload, service):
    """Yields a function that registers it, and one that removes it."""
    version, plural = "admissionregistration.k8s.io/v1", "validatingwebhookconfigurations"
    rule = {"apiGroups": [""], "apiVersions": ["*"], "resources": ["namespaces"]}
    hook = {
        "name": "gate.example.com",
        "clientConfig": {"service": {"namespace": "kube-system", "name": service}},
        "rules": [rule | {"operations": ["CREATE"]}],
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    gate = {"apiVersion": version, "kind": "ValidatingWebhookConfiguration", "webhooks": [hook]}
    remove = partial(workload.delete, version, plural, "", "gate")
    try:
        yield partial(workload.apply, plural, gate | {"metadata": {"name": "gate"}}), remove
    finally:
        if workload.get(version, plural, "", "gate"):
            remove()


def test_a_kind_that_is_only_listed_is_listed_again(stage, judge_with_late, run, tmp_path):
    sandbox = stage()
    with webhook_that_calls(Admin(workload_config(sandbox)), "absent") as (register, _):
        outcome = judge_with_late(register, "--kubeconfig", sandbox.kubeconfig, "--hold", "0s")
    replay = run(tmp_path / "own", "--archive", outcome.folder, "--tags", "@webhooks")
    for judged in (outcome, replay):
        (row,) = judged.rows("Webhooks", cluster="default/cluster1")
        assert row["status"] == "failed", judged
        assert "its Service kube-system/absent does not exist" in row["message"]


def test_a_webhook_that_goes_before_its_server_breaks_no_hold(stage, launch, tmp_path):
    sandbox, feature = stage(), tmp_path / "held.feature"
    workload = Admin(workload_config(sandbox))
    feature.write_text(HELD.replace("its DNS server runs", WEBHOOK_STEP))
    selector = workload.get(*DNS)["spec"]["selector"]["matchLabels"]
    service = {"apiVersion": "v1", "kind": "Service"} | spec(selector=selector, ports=[{"port": 1}])
    workload.apply("services", service | metadata(name="gate", namespace="kube-system"))
    with webhook_that_calls(workload, "gate") as (register, remove):
        register()
        process = launch(feature, "--kubeconfig", sandbox.kubeconfig, "--hold", "4s")
        read_until(process, "watching that")
        remove()
        workload.delete(*DNS)
        outcome = process.outcome()
    workload.delete("v1", "services", "kube-system", "gate")
    assert outcome.code == 0, outcome


def test_an_optional_kind_that_cannot_be_read_has_no_answer_in_a_replay(healthy, run, tmp_path):
    settings, rule = tmp_path / "settings.yaml", ("--tags", "@id:network-runs")
    with Proxy(workload_config(healthy), tmp_path / "proxied") as proxy:
        proxy.fault = lambda request: request.resource.endswith("/services") and request.answer(500)
        workloads = {"default/cluster1": {"kubeconfig": str(proxy.kubeconfig)}}
        settings.write_text(yaml.safe_dump({"workloads": workloads}))
        options = "--settings", settings, "--hold", "0s", "--timeout", "1s"
        outcome = run("--kubeconfig", healthy.kubeconfig, *options, *rule)
    for judged in (outcome, run("--archive", outcome.folder, *rule)):
        assert judged.code == 2, judged
        assert "Cannot read services" in judged.output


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
GOES_ON = """    Given Rancher registers clusters, not CAAPF
    Then its DNS server runs

  Scenario: Known
    Given a cluster that is marked for import
    Then Fleet knows it
"""


@pytest.fixture
def held_in_turns(stage, launch, tmp_path):
    """Starts a run whose clusters take turns. Returns it once its only scenario is over."""

    def started(hold, more=""):
        sandbox = stage("healthy-sibling")
        (tmp_path / "held.feature").write_text(HELD + more)
        options = "--kubeconfig", sandbox.kubeconfig, "--concurrency", "1", "--timeout", "3s"
        process = launch(tmp_path / "held.feature", *options, "--hold", hold)
        read_until(process, "watching that all stays so")
        return sandbox, process

    return started


@pytest.mark.parametrize("more", ["", GOES_ON], ids=["alone", "before a step that does not apply"])
def test_a_fleet_in_turns_fails_its_hold_on_a_break_that_was_mended(held_in_turns, more):
    sandbox, process = held_in_turns("8s", more)
    workload = Admin(workload_config(sandbox))
    replicas = workload.get(*DNS)["spec"]["replicas"]
    workload.patch(*DNS, change={"spec": {"replicas": 0}})
    eventually(lambda: not workload.get(*DNS)["status"].get("readyReplicas"))
    workload.patch(*DNS, change={"spec": {"replicas": replicas}})
    outcome = process.outcome()
    assert (outcome.code, dns_status(outcome)) == (1, "failed"), outcome
    assert "then broke" in outcome.output
    assert len(outcome.rows("DNS", status="failed")) == 1, "the other cluster holds"


def test_a_cluster_that_is_deleted_has_not_passed_its_hold(held_in_turns):
    sandbox, process = held_in_turns("8s")
    sandbox.admin.delete("cluster.x-k8s.io/v1beta2", "clusters", "default", "extra")
    outcome = process.outcome()
    rows = {row["cluster"]: (row["status"], row["saw"][-1]) for row in outcome.rows("DNS")}
    assert rows["default/cluster1"] == ("passed", "watched for 8s"), outcome
    assert rows["default/extra"][0] == "not-applicable", outcome


def test_a_fleet_in_turns_does_not_pass_a_hold_that_was_cut_short(held_in_turns):
    _, process = held_in_turns("60s")
    process.send_signal(signal.SIGINT)
    outcome = process.outcome()
    assert {row["status"] for row in outcome.rows("DNS")} == {"inconclusive"}, outcome
