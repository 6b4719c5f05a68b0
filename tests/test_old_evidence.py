"""What releases 0.1.0 and 0.2.0 stored opens whole, and today's rules judge it."""

import json
import shutil
import tarfile
from collections import Counter
from datetime import date

import pytest
from support import REAL, ROOT, STORED, cli, edit_yaml

from fleet_acceptance.judge import waiting
from fleet_acceptance.kube import snapshot
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.mirror import Reading
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS
from fleet_acceptance.model.cluster import Cluster, Expectations
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.report import migrations, verdict, waivers

# For each release: a run that passed, and one in which the agent's port was taken.
HEALTHY = ["0.1.0/healthy", "0.2.0/upgrade"]
BROKEN = ["0.1.0/host-port-taken", "0.2.0/failed"]
OWN_STEP = """
from behave import then
from fleet_acceptance import check

@then("no pod has it")
@check
def none_has_it(cluster):
    assert all(pod{} != "bad" for pod in cluster.workload.list("v1", "Pod"))
"""


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    for release, name in (("0.1.0", "evidence-0.1.0"), ("0.2.0", "runs-0.2.0")):
        with tarfile.open(ROOT / f"tests/data/{name}.tar.xz") as packed:
            packed.extractall(folder / release, filter="data")
    return folder


def stored(folder):
    return json.loads((folder / "verdict.json").read_text())


def test_every_verdict_opens_with_all_its_rows(old):
    folders = [STORED.parent, *(path.parent for path in old.glob("*/*/verdict.json"))]
    assert len(folders) == 16
    for folder in folders:
        record, before = verdict.read(folder), stored(folder)
        fields = ("scenario", "cluster", "status", "message", "follows")
        assert [[getattr(row, name) for name in fields] for row in record.results] == [
            [row[name] for name in fields] for row in before["results"]
        ]
        assert {row.id for row in record.results} <= {found.id for found in record.scenarios}
        assert not any(" " in scenario.id for scenario in record.scenarios)


@pytest.mark.parametrize("name", HEALTHY)
def test_old_evidence_replays_and_serves_as_a_baseline(run, old, name):
    """The sandbox of 0.1.0 had no Rancher agent, so that rule is left out."""
    outcome = run("--archive", old / name, "--baseline", old / name, "--tags", "not @rancher-agent")
    assert outcome.code == 0, outcome
    assert Counter(row["status"] for row in outcome.rows() if "upgrade" in row["tags"]) == {
        "passed": 4
    }


def test_old_evidence_brings_its_own_baseline(run, old):
    outcome = run("--archive", old / "0.2.0/upgrade", "--tags", "@upgrade")
    assert (
        outcome.verdict["upgrade"]["versions"]
        == stored(old / "0.2.0/upgrade")["upgrade"]["versions"]
    )


@pytest.mark.parametrize("name", BROKEN)
def test_an_old_failure_is_judged_again(run, old, name):
    outcome = run("--archive", old / name, "--rerun", old / name)
    assert outcome.code == 1, outcome
    assert {(row["id"], row["cluster"]) for row in outcome.rows()} == {
        row.key for row in verdict.read(old / name).bad_rows()
    }
    assert "address already in use" in outcome.rows(status="failed", follows="")[0]["message"]


@pytest.mark.parametrize("scene", ["healthy", "healthy-rancher-mode", "healthy-resource-set"])
def test_todays_rules_find_a_failure_in_old_evidence(run, old, tmp_path, scene):
    evidence = shutil.copytree(old / "0.1.0" / scene / "evidence", tmp_path / "evidence")
    unready = {"conditions": [{"type": "Ready", "status": "False", "message": "no cni"}]}
    for node in evidence.glob("workloads/*/*/cluster/v1/node/*.yaml"):
        edit_yaml(node, lambda item: item.update(status=unready))
    outcome = run("--archive", evidence)
    assert (outcome.code, outcome.rows(id="nodes-ready")[0]["status"]) == (1, "failed"), outcome


def test_a_rule_that_old_evidence_cannot_answer_says_so(run, old):
    outcome = run("--archive", old / "0.1.0/healthy")
    for rule in ("rancher-connected", "controllers-lead", "add-ons-there", "network-runs"):
        (row,) = outcome.rows(id=rule)
        assert row["status"] == "not-applicable"
        assert "a release that did not keep" in row["message"]


def test_a_kind_that_is_new_does_not_apply_but_one_that_was_lost_is_inconclusive(tmp_path):
    class Novelty(Resource):
        kind, plural = "Novelty", "novelties"

    def outcome_of(folder, kind):
        source = ArchiveSource(folder, (*MANAGEMENT_KINDS, Novelty), WORKLOAD_KINDS)
        snapshot.write(source, tmp_path / f"copy-of-{folder.name}", {})
        cluster = Cluster(source, Expectations(Mode.CAAPF), "management", Reading(source.now()))
        return waiting.evaluate(cluster, lambda cluster: cluster.management.all(kind))

    for folder in (REAL / "caapf", tmp_path / "copy-of-caapf"):
        new = outcome_of(folder, Novelty)
        assert (new.status, "did not keep novelties" in new.note) == ("not-applicable", True)
    lost = shutil.copytree(REAL / "caapf", tmp_path / "lost")
    index = json.loads((lost / "management/capture.json").read_text())
    del index["kinds"][MANAGEMENT_KINDS[1].resource_name()]
    (lost / "management/capture.json").write_text(json.dumps(index))
    assert outcome_of(lost, MANAGEMENT_KINDS[1]).status == "inconclusive"


@pytest.mark.parametrize(
    ("field", "code"),
    [
        ('["status"].get("phase")', 0),
        ('["spec"].get("dnsConfig")', 2),
        ('["spec"]', 2),
        (".__str__()", 2),
        ('["status"]["containerStatuses"][0].get("lastState")', 2),
    ],
)
def test_a_users_step_does_not_take_what_was_dropped_for_absent(run, old, tmp_path, field, code):
    (tmp_path / "own/steps").mkdir(parents=True)
    (tmp_path / "own/a.feature").write_text(
        "Feature: a\n  Scenario: b\n    Given any cluster\n    Then no pod has it\n"
    )
    (tmp_path / "own/steps/a.py").write_text(OWN_STEP.format(field))
    assert run(tmp_path / "own", "--archive", old / "0.1.0/healthy").code == code


def test_the_history_of_the_first_release_says_since_when(run, old, tmp_path):
    history = shutil.copytree(STORED.parent / "history", tmp_path / "nights/history")
    (file,) = history.iterdir()
    file.write_text(file.read_text().replace('"passed"', '"failed"'))
    outcome = run("--archive", old / BROKEN[0], reports=history.parent)
    (row,) = outcome.rows(id="nodes-ready", cluster="default/cluster1")
    assert (row["is_new"], row["since"]) == (False, "2026-12-31T22:55:12Z")


def test_the_history_and_allures_trend_go_on(run, old, tmp_path):
    history = shutil.copytree(old / "0.2.0/history", tmp_path / "nights/history")
    outcome = run("--archive", old / "0.2.0/upgrade", reports=history.parent, html=True)
    assert outcome.verdict["previous_run"] == stored(old / "0.2.0/waived")["run"]
    assert ("failed", "passed") in {
        (change["before"], change["after"]) for change in outcome.verdict["since_previous"]
    }
    before, now = map(json.loads, next(history.glob("*.jsonl")).read_text().splitlines())
    assert len(before["testResults"]) == 44
    assert before["testResults"].keys() <= now["testResults"].keys()
    assert set(before["knownTestCaseIds"]) <= set(now["knownTestCaseIds"])


@pytest.mark.parametrize("name", [*BROKEN, "0.2.0/waived"])
def test_sign_off_shows_an_old_failure_and_applies_an_old_waiver(old, tmp_path, name):
    out = tmp_path / "page.html"
    assert cli("signoff", old / name, "--out", out).code == 1
    assert "8080" in out.read_text()
    cli("signoff", old / name, "--out", out, "--waivers", old / "0.2.0/waivers.yaml")
    assert "1&nbsp;waived" in out.read_text()


def test_every_old_title_names_a_rule_or_scenario_of_today(old):
    features = "".join(path.read_text() for path in (ROOT / "features").glob("*.feature"))
    ids = {word.removeprefix("@id:") for word in features.split() if word.startswith("@id:")}
    for folder in (STORED.parent, old / "0.2.0/failed"):
        titles = {item[key] for item in stored(folder)["scenarios"] for key in ("name", "rule")}
        assert {migrations.identity_of(title) for title in titles} <= ids


STEPS = ["Given a cluster", "Then one thing", "And another"]
LIST = "Not ready: Two add-ons are not ready:\n  calico: refused\n  metrics: no chart"


@pytest.mark.parametrize(
    ("fields", "words", "is_waived"),
    [
        ({"faults": ["Down: It is down."]}, "is down", True),
        ({"faults": ["Down: It is down."]}, "port taken", True),
        ({"faults": ["Down: It is down."], "step": 0}, "is down", False),
        ({"faults": ["Down: It is down.", "Gone: It is gone."]}, "port taken", False),
        ({"faults": ["Down: It is down.", 'Not judged after it: "And another".']}, "", False),
        ({"faults": ["Down: It is down.", "And 3 more."]}, "", False),
        ({"faults": [LIST]}, "not ready", True),
        ({"faults": [LIST]}, "refused", False),
        ({"faults": [f"{LIST}\n  and 2 more"]}, "not ready", False),
        ({"faults": ["Cause: the root."], "follows": "other"}, "the root", False),
        ({"faults": ["Cause: the root."], "follows": "other"}, "is down", True),
        ({"faults": ["Cause: its own."], "follows": "other", "joined": True}, "its own", True),
        ({"step": 2}, "is down", True),
        ({}, "is down", False),
    ],
)
def test_a_waiver_covers_an_old_failure_only_in_full(tmp_path, fields, words, is_waived):
    scenario = {"feature": "f", "rule": "r", "tags": [], "id": "s"}
    message = "It is down.\nEvidence:\n  Log: port taken\nSame cause as another failure. the root"
    row = scenario | {"scenario": "s", "cluster": "a/b", "status": "failed", "step": 1}
    scenario |= {"name": "s", "description": "", "steps": STEPS, "selected": True}
    record = {"format": 2, "run": "r", "suite": "", "started": "", "scenarios": [scenario]}
    record["results"] = [row | {"message": message} | fields]
    (tmp_path / "verdict.json").write_text(json.dumps(record))
    known = waivers.Known(waivers.Waiver("Known", date.max, "s", cause=words), frozenset("s"))
    (row,) = waivers.apply(verdict.read(tmp_path).results, [known], "", date.min).rows
    assert (row.status == "waived") == is_waived
