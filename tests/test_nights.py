"""Nightly use: baselines, waivers, and what the morning's summary leads with."""

import json
import re
import shutil

import pytest
import yaml
from support import FLEET, REAL, RECORDING, ROOT, cli, edit_yaml, eventually

from fleet_acceptance.run import suite

NODES = "Nodes are Ready and pods have addresses"


def summary(outcome):
    return (outcome.folder / "summary.md").read_text()


@pytest.mark.slow
def test_a_green_night_an_upgrade_that_loses_an_add_on_and_the_mending(stage, run, tmp_path):
    sandbox = stage("healthy-upgrade")

    def night(*arguments):
        target = ("--kubeconfig", sandbox.kubeconfig, "--hold", "1s", "--timeout", "4s")
        return run(*target, *arguments, reports=tmp_path / "nights")

    green = night("--baseline", sandbox.baseline)
    assert green.code == 0, green
    assert "CAAPF sandbox -> sandbox-2" in green.output
    assert "Agents rolled (new pod): default/cluster1" in summary(green)

    bundle = sandbox.admin.get(FLEET, "bundles", "classes", "monitoring")
    sandbox.admin.delete(FLEET, "bundles", "classes", "monitoring")
    eventually(lambda: "monitoring" not in sandbox.admin.names(FLEET, "bundledeployments"))
    red = night("--baseline", tmp_path / "nights/latest")
    assert red.code == 1, red
    assert "**New since the last run**\n\n- No add-on is lost" in summary(red).split("##")[0]
    assert "(last run: +" in summary(red)
    assert run("--archive", red.folder / "evidence").statuses() == red.statuses()
    still = night("--baseline", green.folder)
    assert f"since {red.verdict['started'][:16].replace('T', ' ')}" in summary(still)

    bundle["metadata"] = {"name": "monitoring", "namespace": "classes"}
    sandbox.admin.apply("bundles", bundle | {"status": None})
    mended = night("--baseline", green.folder, "--timeout", "30s")
    assert mended.code == 0, mended
    assert "**Mended**\n\n- No add-on is lost" in summary(mended)


def test_a_baseline_of_another_installation_or_a_later_time_is_refused(run, archive):
    assert (
        "of another installation" in run("--archive", archive, "--baseline", REAL / "caapf").output
    )
    later = shutil.copytree(archive, archive.with_name("later"))
    (later / "management/collected.timestamp").write_text('"2099-01-01T00:00:00Z"')
    swapped = run("--archive", archive, "--baseline", later)
    assert (swapped.code, "swapped" in swapped.output) == (2, True)


def test_a_snapshot_of_format_1_serves_as_a_baseline(run):
    outcome = run("--archive", RECORDING, "--baseline", RECORDING, "--tags", "@upgrade")
    assert [row["status"] for row in outcome.rows()] == ["passed"] * 4


def test_runs_of_format_1_can_be_rerun_under_todays_wording(run, tmp_path):
    stored = (ROOT / "tests/data/run-format-1/verdict.json").read_text()
    record = yaml.safe_load(stored)
    for row in record["results"]:
        if (row["scenario"], row["cluster"]) == (NODES, "default/cluster1"):
            row["status"] = "failed"
    (tmp_path / "verdict.json").write_text(json.dumps(record))
    for name in ("features", "steps"):
        shutil.copytree(suite.ROOT / name, tmp_path / name)
    feature = tmp_path / "features/cni.feature"
    feature.write_text(feature.read_text().replace(NODES, "Reworded"))
    (tmp_path / "w.yaml").write_text(
        f"waivers: [{{failure: {NODES}, reason: x, expires: 2999-01-01}}]"
    )
    outcome = run(
        feature, "--archive", RECORDING, "--rerun", tmp_path, "--waivers", tmp_path / "w.yaml"
    )
    assert outcome.statuses() == {("Reworded", "default/cluster1"): "passed"}
    assert cli("signoff", tmp_path, "--out", tmp_path / "page.html").code == 1


@pytest.mark.parametrize(
    ("scene", "tag", "is_dated"),
    [
        ("host-port-taken", "@turtles-2173", True),
        ("workspace-annotation-missing", "@turtles-1329", False),
    ],
)
def test_the_wait_is_skipped_only_for_a_problem_that_is_shown_to_be_old(
    stage, run, scene, tag, is_dated
):
    """What is missing has no date. It may have been asked for only a moment ago."""
    target = ("--kubeconfig", stage(scene).kubeconfig, "--tags", tag, "--hold", "0s")
    fresh, old = run(*target, "--timeout", "7s"), run(*target, "--timeout", "7s")
    assert (fresh.code, old.code) == (1, 1)
    assert ("so the run did not wait" in old.output) == is_dated, old


def test_a_run_of_one_cluster_keeps_the_others_history(stage, run, tmp_path):
    (tmp_path / "my.feature").write_text(
        'Feature: F\nScenario: S\nGiven any cluster\nThen the add-on "x" is ready on it'
    )
    target = (
        "--kubeconfig",
        stage("healthy-sibling").kubeconfig,
        "--hold",
        "0s",
        "--timeout",
        "1s",
    )
    for scope in ((), ("--cluster", "default/cluster1"), ()):
        outcome = run(tmp_path / "my.feature", *target, *scope, reports=tmp_path / "nights")
    assert [(row["status"], row["is_new"]) for row in outcome.rows()] == [("failed", False)] * 2


def test_what_could_not_be_judged_last_night_is_mended_too(run, archive, tmp_path):
    shutil.rmtree(archive / "workloads")
    assert run("--archive", archive, reports=tmp_path / "nights").code == 2
    assert "**Mended**" in summary(run("--archive", RECORDING, reports=tmp_path / "nights"))


@pytest.mark.parametrize(("generation", "rolled"), [(0, False), (1, True)])
def test_the_management_cluster_alone_shows_a_rolled_agent(run, tmp_path, generation, rolled):
    """Each run has fingerprints of its own, so those tell nothing."""
    now = shutil.copytree(REAL / "caapf", tmp_path / "now")
    (agent,) = now.glob("management/namespaces/*/*/bundledeployment/fleet-agent-*")
    agent.write_text(re.sub(r"hidden-\w+", "hidden-" + "0" * 12, agent.read_text()))
    edit_yaml(
        agent, lambda e: e["metadata"].update(generation=e["metadata"]["generation"] + generation)
    )
    outcome = run("--archive", now, "--baseline", REAL / "caapf", "--tags", "not @workload")
    assert bool(outcome.verdict["upgrade"]["agents_rolled"]) == rolled, outcome
