"""What is odd but may be meant is reported in a few lines, and never changes the verdict."""

import dataclasses

import edits
import installations
import pytest
from installations import ago, condition, management, metadata, spec, status, workload
from table import pauses
from table.parts import daemons, webhook_without_a_pod

from fleet_acceptance.checks import notices
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.installation import Mode

WAITING = "Waiting for a Node with spec.providerID docker:////x to exist"


def machine(name, age, *changes, cluster="cluster1"):
    return management.add(
        "cluster.x-k8s.io/v1beta2",
        "Machine",
        f"default/{name}",
        metadata(creationTimestamp=ago(age)),
        spec(clusterName=cluster),
        condition("NodeHealthy", "Unknown", WAITING),
        *changes,
    )


def test_machines_without_a_node_are_one_line_in_every_report(run, tmp_path):
    archive = installations.write(
        tmp_path / "archive",
        *(machine(f"stuck-{number:02}", 7200) for number in range(40)),
        machine("young", 60),
        machine("joined", 7200, status(nodeRef={"name": "joined"})),
        machine("leaving", 7200, metadata(deletionTimestamp=ago(5))),
        machine("of-another-cluster", 7200, cluster="unknown"),
    )
    outcome = run("--archive", archive)
    assert outcome.code == 0, outcome
    notices = outcome.verdict["notices"]
    subjects = [notice["subject"] for notice in notices if "Machines" in notice["kind"]]
    assert subjects == [f"default/stuck-{number:02}" for number in range(40)]
    files = ("summary.md", "allure-results/environment.properties")
    for text in (outcome.output, *((outcome.folder / name).read_text() for name in files)):
        (line,) = [line for line in text.splitlines() if "stuck-" in line]
        assert "Machines that have long had no Node (40): default/stuck-00" in line
        assert WAITING in line
        assert line.endswith("and 37 more")
    assert run("--archive", outcome.folder).verdict["notices"] == outcome.verdict["notices"]


@pytest.mark.parametrize(
    ("name", "value", "is_noticed"),
    [
        ("cluster-api.cattle.io/rancher-autoimport", "true", True),
        ("cluster.x-k8s.io/rancher-auto-import", "true", True),
        ("cluster-api.cattle.io/rancher-auto-import", "yes", True),
        ("cluster-api.cattle.io/rancher-auto-import", "false", False),
        ("cluster-api.cattle.io/disable-fleet-auto-import", "true", False),
    ],
)
def test_a_mistyped_import_label_is_a_notice(run, tmp_path, name, value, is_noticed):
    other = management.add(
        "cluster.x-k8s.io/v1beta2", "Cluster", "team/other", metadata(labels={name: value})
    )
    outcome = run("--archive", installations.write(tmp_path / "archive", other))
    assert outcome.code == 0, outcome
    assert (f"team/other ({name}={value})" in outcome.output) == is_noticed


@pytest.mark.parametrize("label", ["true", "false"])
def test_a_labelled_cluster_that_was_removed_from_rancher_is_a_notice(run, tmp_path, label):
    labels = {"cluster-api.cattle.io/rancher-auto-import": label}
    removed = metadata(labels=labels, annotations={"imported": "true"})
    other = management.add("cluster.x-k8s.io/v1beta2", "Cluster", "team/other", removed)
    outcome = run("--archive", installations.write(tmp_path / "archive", other))
    assert ("annotated `imported` (1): team/other" in outcome.output) == (label == "true")


def test_a_scheduler_that_is_not_ready_is_a_notice(run, tmp_path):
    def pod(name, ready):
        placed = spec(nodeName="cluster1-control-plane", hostNetwork=True)
        return workload.add("v1", "Pod", f"kube-system/{name}", placed, condition("Ready", ready))

    archive = installations.write(
        tmp_path / "archive",
        pod("kube-scheduler-cluster1-control-plane", "False"),
        pod("etcd-cluster1-control-plane", "True"),
        pod("log-shipper-x7k2p", "False"),
    )
    outcome = run("--archive", archive)
    assert outcome.code == 0, outcome
    noticed = [item["subject"] for item in outcome.verdict["notices"] if "Control" in item["kind"]]
    assert noticed == ["kube-scheduler-cluster1-control-plane"]


@pytest.mark.parametrize("kind", ["GitRepo", "HelmOp"])
def test_a_refused_source_that_targets_no_cluster_is_a_notice(run, tmp_path, kind):
    source = management.add(
        "fleet.cattle.io/v1alpha1",
        kind,
        "default/lost",
        spec(targets=[{"clusterGroup": "misspelt"}]),
        condition("Accepted", "False", "no such path"),
    )
    outcome = run("--archive", installations.write(tmp_path / "archive", source))
    assert outcome.code == 0, outcome
    assert f"default/lost (Fleet made no Bundle of this {kind})" in outcome.output


def test_a_second_network_plugin_is_a_notice(run, tmp_path):
    outcome = run("--archive", installations.write(tmp_path / "archive", daemons("cilium")))
    assert outcome.code == 0, outcome
    assert "several network plugins (1): default/cluster1 (calico, cilium)" in outcome.output


@pytest.mark.parametrize(
    ("resource", "choice", "is_noticed"),
    [
        ("pods", {"namespaceSelector": {"matchLabels": {"mesh": "on"}}}, True),
        ("pods", {"objectSelector": {"matchLabels": {"mesh": "on"}}}, True),
        ("pods", {"matchConditions": [{"name": "not-for-nodes"}]}, True),
        ("services", {"matchConditions": [{"name": "not-for-nodes"}]}, False),
    ],
)
def test_a_dead_webhook_for_chosen_objects_is_a_notice(run, tmp_path, resource, choice, is_noticed):
    archive = installations.write(tmp_path / "archive", webhook_without_a_pod(resource, **choice))
    outcome = run("--archive", archive)
    assert outcome.code == 0, outcome
    assert ("they choose (1): gate (default/cluster1)" in outcome.output) == is_noticed, outcome


def test_a_run_with_no_marked_cluster_names_one_that_looks_marked(run, tmp_path):
    labels = {"cluster-api.cattle.io/rancher-auto-import": "true"}
    removed = metadata(labels=labels, annotations={"imported": "true"})
    edit = management.patch(installations.CAPI_CLUSTER, "*", removed)
    outcome = run("--archive", installations.write(tmp_path / "a", edit, base="rancher"))
    (problem,) = outcome.verdict["problems"]
    assert problem.startswith("No cluster is marked for import")
    assert problem.endswith("stay out while annotated `imported`: default/cluster1")


@pytest.mark.parametrize(("age", "is_noticed"), [(7200, True), (60, False)])
def test_a_machine_that_does_not_go_is_a_notice(run, tmp_path, age, is_noticed):
    machine = management.add(
        "cluster.x-k8s.io/v1beta2",
        "Machine",
        "default/old",
        metadata(deletionTimestamp=ago(age)),
        spec(clusterName="cluster1"),
        condition("Deleting", "True", "a budget blocks the drain"),
    )
    outcome = run("--archive", installations.write(tmp_path / "archive", machine))
    assert outcome.code == 0, outcome
    assert ("default/old (for 2h: a budget blocks the drain)" in outcome.output) == is_noticed
    assert ("deletion does not end" in outcome.output) == is_noticed


def test_an_update_that_a_pause_holds_back_is_a_notice(run, tmp_path):
    (row,) = [row for row in pauses.ROWS if row.name == "healthy-paused-staged-update"]
    outcome = run("--archive", installations.write(tmp_path / "archive", *row.edits))
    assert outcome.code == 0, outcome
    assert "held back (1): classes/greeting on default/cluster1 (it is paused)" in outcome.output


@pytest.mark.parametrize("mode", ["caapf", "rancher"])
def test_an_opt_out_is_named_only_where_caapf_registers_clusters(mode):
    label = "cluster-api.cattle.io/disable-fleet-auto-import"
    excluded = {"matchExpressions": [{"key": label, "operator": "DoesNotExist"}]}
    cluster = edits.installation(
        ("m", CapiCluster, edits.KEY, edits.metadata(labels={label: "true"})),
        ("m", AddonConfig, "", edits.spec(cluster={"selector": excluded})),
    )
    cluster.expectations = dataclasses.replace(cluster.expectations, mode=Mode(mode))
    named = [notice.subject for notice in notices.why_unmarked(cluster) if label in notice.kind]
    assert named == ([edits.KEY] if mode == "caapf" else [])
