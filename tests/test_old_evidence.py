"""Runs of release 0.1.0 on its own scenes, replayed and compared with their verdicts row by row."""

import json
import shutil
import tarfile

import pytest
from support import ROOT, edit_yaml

from fleet_acceptance.report import first_titles

# Only a false pass and a false alarm, which docs/reports.md lists, may differ.
CORRECTED = {
    "healthy": {},
    "caapf-down": {},
    "double-registration": {},
    "group-version-churn": {},
    "host-port-taken": {},
    "mapping-missing": {},
    "healthy-rancher-mode": {},
    "healthy-resource-set": {},
    "migration-loses-targeting": {},
    "nobody-registers": {},
    "healthy-statefulset-agent": {"bind-addresses": ("passed", "not-applicable")},
    "template-values-stale": {"calico-pool": ("failed", "passed")},
}
LAST_STATE = '["status"]["containerStatuses"][0].get("lastState")'
OWN_STEP = """
from behave import then
from fleet_acceptance import check

@then("no pod has it")
@check
def none_has_it(cluster):
    assert all(pod{} != "bad" for pod in cluster.workload.list("v1", "Pod"))
"""


@pytest.fixture(scope="module")
def old_runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    with tarfile.open(ROOT / "tests/data/evidence-0.1.0.tar.xz") as packed:
        packed.extractall(folder, filter="data")
    return folder


@pytest.mark.parametrize("scene", CORRECTED)
def test_old_evidence_replays_with_the_results_that_it_had(run, old_runs, scene):
    had = json.loads((old_runs / scene / "verdict.json").read_text())
    outcome = run("--archive", old_runs / scene / "evidence")
    assert outcome.verdict["verdict"] == had["verdict"], outcome
    now = {(row["id"], row["cluster"]): row["status"] for row in outcome.rows()}
    changed = {}
    for row in had["results"]:
        rule = first_titles.identity(row["scenario"])
        if (status := now[rule, row["cluster"]]) != row["status"]:
            changed[rule] = row["status"], status
    assert changed == CORRECTED[scene]


def test_a_rule_that_old_evidence_cannot_answer_says_so(run, old_runs):
    outcome = run("--archive", old_runs / "healthy/evidence")
    for rule in ("rancher-connected", "controllers-lead", "add-ons-there", "network-runs"):
        (row,) = outcome.rows(id=rule)
        assert row["status"] == "not-applicable"
        assert "a release that did not keep" in row["message"]


@pytest.mark.parametrize("scene", ["healthy", "healthy-rancher-mode", "healthy-resource-set"])
def test_keeping_an_old_result_hides_no_failure(run, old_runs, tmp_path, scene):
    evidence = shutil.copytree(old_runs / scene / "evidence", tmp_path / "evidence")
    unready = {"conditions": [{"type": "Ready", "status": "False", "message": "no cni"}]}
    for node in evidence.glob("workloads/*/*/cluster/v1/node/*.yaml"):
        edit_yaml(node, lambda item: item.update(status=unready))
    outcome = run("--archive", evidence)
    assert (outcome.code, outcome.rows(id="nodes-ready")[0]["status"]) == (1, "failed"), outcome


@pytest.mark.parametrize(
    ("field", "code"),
    [('["status"].get("phase")', 0), ('["spec"].get("nodeSelector")', 2), (LAST_STATE, 2)],
)
def test_a_users_step_does_not_take_what_was_dropped_for_absent(
    run, old_runs, tmp_path, field, code
):
    (tmp_path / "own/steps").mkdir(parents=True)
    (tmp_path / "own/a.feature").write_text(
        "Feature: a\n  Scenario: b\n    Given any cluster\n    Then no pod has it\n"
    )
    (tmp_path / "own/steps/a.py").write_text(OWN_STEP.format(field))
    assert run(tmp_path / "own", "--archive", old_runs / "healthy/evidence").code == code
