"""Which clusters a scenario is about, and what it waits for before it changes one."""

import pytest
import yaml
from support import CAPI, Audit

NARROWED = """\
@disruptive
Feature: Own
  Scenario: Only production is changed
    Given {first}
    And {second}
    When it is labelled "probe=here"
    Then Fleet shows it labelled "probe=here"
"""
GIVENS = ("a disposable cluster", 'a cluster labelled "env=prod"')


@pytest.mark.parametrize("givens", [GIVENS, GIVENS[::-1]])
def test_and_narrows_the_clusters_that_are_changed(stage, run, tmp_path, givens):
    sandbox = stage("healthy-busy-rancher")
    production = {"metadata": {"labels": {"env": "prod"}}}
    sandbox.admin.patch(CAPI, "clusters", "elsewhere", "cluster1", change=production)
    (tmp_path / "own.feature").write_text(NARROWED.format(first=givens[0], second=givens[1]))
    audit = Audit(sandbox)
    target = ("--kubeconfig", sandbox.kubeconfig, "--disposable", "all", "--hold", "0s")
    outcome = run(tmp_path / "own.feature", *target)
    assert [row["cluster"] for row in outcome.rows(status="passed")] == ["elsewhere/cluster1"]
    written = [event["objectRef"] for event in audit.writes("management")]
    changed = {item["namespace"] for item in written if item.get("apiGroup") == "cluster.x-k8s.io"}
    assert changed == {"elsewhere"}


def test_a_waived_failure_elsewhere_does_not_stop_a_disruption(stage, run, tmp_path):
    sandbox = stage("fleet-takes-the-tolerations")
    target = ("--kubeconfig", sandbox.kubeconfig, "--hold", "0s")
    failed = run(*target, "--timeout", "1s").rows(status="failed")
    assert failed
    waivers = [{"failure": row["id"], "reason": "Known", "expires": "2999-01-01"} for row in failed]
    (tmp_path / "waivers.yaml").write_text(yaml.safe_dump({"waivers": waivers}))
    disruption = ("--disposable", "default/cluster1", "--tags", "@redeploy or not @disruptive")
    outcome = run(*target, *disruption, "--timeout", "10s", "--waivers", tmp_path / "waivers.yaml")
    assert outcome.code == 0, outcome
    assert outcome.rows(id="redeploy")[0]["status"] == "passed"
