"""A run writes to a workload cluster only once it is sure to have reached the right one."""

import json

import pytest
import yaml
from proxy import Proxy
from support import EXAMPLES, Admin, Audit, cli

LEASES = "coordination.k8s.io/v1"
STEPS = """\
from behave import when
from kubernetes import client

@when("a ConfigMap is made inside")
def make(context):
    api = client.CoreV1Api(context.clusters[0].workload.api_client())
    api.create_namespaced_config_map("default", {"metadata": {"name": "mine"}})
"""
FEATURE = """\
@disruptive
Feature: Ours
  Scenario: A step's write
    Given a disposable cluster
    When a ConfigMap is made inside
    Then Fleet knows it
  Scenario: A disruption
    Given a disposable cluster
    When its agent is redeployed
    Then Fleet knows it
"""


@pytest.fixture
def reaching(tmp_path):
    def settings(sandbox, key, reached):
        kubeconfig = str(sandbox.folder / f"workloads/{reached}.kubeconfig")
        content = {"kubeconfig": str(sandbox.kubeconfig)}
        content |= {"workloads": {key: {"kubeconfig": kubeconfig}}}
        (tmp_path / "settings.yaml").write_text(yaml.safe_dump(content))
        return "--settings", tmp_path / "settings.yaml"

    return settings


def test_manifests_never_go_to_the_wrong_cluster(stage, run, reaching, tmp_path):
    sandbox = stage()
    (tmp_path / "inside.yaml").write_text("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}")
    audit = Audit(sandbox)
    outcome = run(
        *reaching(sandbox, "lab/new", "default/cluster1"),
        *("--apply", tmp_path / "inside.yaml", "--provision", *EXAMPLES),
        env={"NAMESPACE": "lab", "CLUSTER_NAME": "new"},
    )
    assert outcome.code == 2 and "which is another cluster" in outcome.output, outcome
    assert audit.writes("workload-*") == []


def test_steps_disruptions_and_sweep_write_only_to_the_right_cluster(
    stage, run, reaching, tmp_path
):
    sandbox = stage()
    (tmp_path / "ours/steps").mkdir(parents=True)
    (tmp_path / "ours/steps/mine.py").write_text(STEPS)
    (tmp_path / "ours/my.feature").write_text(FEATURE)
    ours = (tmp_path / "ours", "--disposable", "default/cluster1", "--timeout", "20s")
    right = sandbox.folder / "workloads/default/cluster1.kubeconfig"
    (sandbox.folder / "workloads/wrong.kubeconfig").write_text(sandbox.kubeconfig.read_text())
    lease = {"apiVersion": LEASES, "kind": "Lease", "spec": {}}
    journal = json.dumps({"format": 2, "probes": {"acceptance-old-probe": "default/cluster1"}})
    metadata = {"name": "fleet-acceptance-old", "namespace": "default"}
    metadata |= {"labels": {"fleet-acceptance/run": "old"}}
    metadata |= {"annotations": {"fleet-acceptance/ledger": journal}}
    sandbox.admin.apply("leases", lease | {"metadata": metadata})

    def assert_refused(words):
        audit, wrong = Audit(sandbox), reaching(sandbox, "default/cluster1", "wrong")
        outcome, swept = run(*ours, *wrong), cli("sweep", *wrong, "--yes")
        assert words in outcome.rows("A step's write")[0]["message"], outcome
        assert (outcome.code, swept.code) == (2, 2) and words in swept.output, swept
        assert [event["objectRef"]["resource"] for event in audit.writes()] == ["leases"]

    assert_refused("which is another cluster")
    # Without the cluster's own kubeconfig, its Machines and Nodes must agree.
    sandbox.admin.delete("v1", "secrets", "default", "cluster1-kubeconfig")
    assert_refused("no Node is one of that cluster's machines")
    settings = reaching(sandbox, "default/cluster1", "default/cluster1")
    assert cli("sweep", *settings, "--yes").code == 0
    run(*ours, *settings, "--timeout", "2s")
    assert Admin(right).get("v1", "configmaps", "default", "mine")


def test_a_cluster_that_is_reached_through_rancher_is_not_removed_from_it(healthy, run, reaching):
    own = healthy.folder / "workloads/default/cluster1.kubeconfig"
    audit, settings = Audit(healthy), reaching(healthy, "default/cluster1", "rancher")
    with Proxy(own, healthy.folder / "workloads/rancher.kubeconfig", "/k8s/clusters/c-1"):
        outcome = run(*settings, "--disposable", "default/cluster1", "--tags", "@removal")
    (row,) = outcome.rows(status="not-applicable")
    assert "could not bring it back" in row["message"] and audit.writes() == []
