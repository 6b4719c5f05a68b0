"""A waiver covers the findings that it names, and a second fault never makes a verdict better."""

import functools
import random
import shutil
import tarfile
import tempfile
from datetime import date
from pathlib import Path

import installations
import pytest
import yaml
from installations import key_of, spec, status, workload
from msgspec.structs import replace
from support import ROOT, cli
from table import ROWS, parts

from fleet_acceptance.report import verdict, waivers
from fleet_acceptance.report.verdict import Status

RECORDINGS = ROOT.parent / "shared/recordings"
needs_recordings = pytest.mark.skipif(not RECORDINGS.exists(), reason="no copy of the recordings")
NO_END = {"reason": "Known", "expires": "2999-01-01"}
SILENT = parts.fleet_cluster(status(agent={"lastSeen": "2020-01-01T00:00:00Z"}))
DNS_IS_GONE = parts.remove_deployment("kube-system/coredns")


@pytest.fixture
def waived(run, tmp_path):
    def ran(edits, *entries):
        shutil.rmtree(tmp_path / "archive", ignore_errors=True)
        archive = installations.write(tmp_path / "archive", *edits)
        file = tmp_path / "waivers.yaml"
        file.write_text(yaml.safe_dump({"waivers": [NO_END | entry for entry in entries]}))
        return run("--archive", archive, "--waivers", file)

    return ran


def example_waivers():
    example = yaml.safe_load((ROOT / "examples/waivers.yaml").read_text())
    return [entry | NO_END for entry in example["waivers"]]


def test_a_waived_failure_leaves_the_run_green_and_shows_as_waived(waived):
    outcome = waived([DNS_IS_GONE], {"failure": "The network's own services keep running"})
    assert outcome.code == 0, outcome
    (row,) = outcome.rows(status="waived")
    assert "1 waived" in (outcome.folder / "summary.md").read_text()
    shown = {result["status"] for result in outcome.allure() if result["name"] == row["scenario"]}
    assert shown == {"skipped"}


@pytest.mark.parametrize(
    ("waiver", "code", "words"),
    [
        ({"cause": "The DNS of default/cluster1"}, 0, "waived"),
        ({"cause": "unknown authority"}, 1, "not needed"),
        ({"cluster": "default/other"}, 1, "not needed"),
        ({"expires": "2020-01-01"}, 1, "expired on 2020-01-01"),
        ({"failure": "The agent is at work"}, 1, "The DNS of default/cluster1"),
        ({"failure": "No such scenario"}, 2, "there is no scenario"),
        ({"cause": ""}, 2, "`cause` is empty"),
        ({"cause": " "}, 2, "`cause` is empty"),
        ({"cluster": None}, 2, "`cluster` is empty"),
    ],
)
def test_a_waiver_covers_nothing_else(waived, waiver, code, words):
    outcome = waived([DNS_IS_GONE], {"failure": "network-runs"} | waiver)
    assert (outcome.code, words in outcome.output) == (code, True), outcome


def test_a_waiver_covers_nothing_that_follows_from_its_failure(waived):
    edits = [parts.AGENT_NEVER_CHECKED_IN, parts.CALICO_NOT_INSTALLED, parts.NODES_HAVE_NO_NETWORK]
    outcome = waived(edits, {"failure": "checked-in"})
    assert [row["id"] for row in outcome.rows(status="waived")] == ["checked-in"]
    assert outcome.code == 1
    assert all(row["follows"] for row in outcome.rows(status="failed"))


def test_a_result_that_was_not_judged_is_never_waived(waived):
    unregistered = [parts.unregister("cluster1")]
    bad = {row["id"] for row in waived(unregistered).rows() if row["cause"]}
    outcome = waived(unregistered, *({"failure": name} for name in bad))
    assert outcome.rows(id="checked-in")[0]["status"] == "inconclusive"
    assert outcome.code != 0
    assert "covers only a part of its failure" in outcome.output


def test_the_words_of_one_finding_do_not_cover_another_beside_it(waived):
    def label(name):
        return parts.capi_cluster(installations.labels({name: "x"}))

    waiver = {"failure": "description", "cause": "label first is missing"}
    assert waived([label("first")], waiver).code == 0
    outcome = waived([label("first"), label("second")], waiver)
    assert outcome.code == 1
    assert "It leaves: Fleet cluster default/cluster1" in outcome.output


def test_the_words_may_stand_in_the_evidence(waived):
    logged = workload.log(parts.AGENT_POD, "ERROR cannot report: the disk is on fire")
    entries = [{"failure": name, "cause": "on fire"} for name in ("checked-in", "agent-at-work")]
    assert waived([SILENT, logged], *entries).rows(id="checked-in")[0]["status"] == "waived"
    assert waived([SILENT], *entries).rows(id="checked-in")[0]["status"] == "failed"


@pytest.mark.parametrize("row", ["opt-out-ignored", "fleet-takes-the-tolerations"])
def test_the_example_waivers_fit_the_upstream_bugs(stage, run, tmp_path, row):
    (tmp_path / "w.yaml").write_text(yaml.safe_dump({"waivers": example_waivers()}))
    target = ("--kubeconfig", stage(row).kubeconfig, "--hold", "1s", "--timeout", "2s")
    outcome = run(*target, "--waivers", tmp_path / "w.yaml")
    assert (outcome.code, bool(outcome.rows(status="waived"))) == (0, True), outcome


@pytest.mark.parametrize(("version", "code"), [("v0.13.4", 0), ("v0.14.2", 1)])
def test_the_example_waives_the_rolling_update_of_one_release_only(waived, version, code):
    rolling = workload.patch(
        "Deployment",
        parts.AGENT,
        spec(strategy={"type": "RollingUpdate"}),
        parts.first_container(image=f"rancher/fleet-agent:{version}"),
    )
    assert waived([rolling], *example_waivers()).code == code


@needs_recordings
@pytest.mark.parametrize("deleted", ["daemonset/calico-node", "deployment/fleet-agent"])
def test_the_waivers_of_the_last_release_hide_no_second_fault(run, tmp_path, deleted):
    with tarfile.open(RECORDINGS / "cluster-namespace-lost.tar.gz") as packed:
        packed.extractall(tmp_path / "archive", filter="data")
    (path,) = (tmp_path / "archive").glob(f"workloads/*/*/namespaces/*/apps-v1/{deleted}.yaml")
    path.unlink()
    words = NO_END | {"cause": "Fleet has no namespace for the cluster"}
    entries = [words | {"failure": name} for name in ("checked-in", "delete-all", "registered")]
    (tmp_path / "w.yaml").write_text(yaml.safe_dump({"waivers": entries}))
    assert run("--archive", tmp_path / "archive", "--waivers", tmp_path / "w.yaml").code == 1


# The property: whatever is waived, a run that one fault keeps from passing does not pass with two.


@functools.cache
def judged(base, *names):
    edits = [edit for name in names for edit in ROWS[name].edits]
    with tempfile.TemporaryDirectory() as folder:
        archive = installations.write(Path(folder, "archive"), *edits, base=base)
        cli("run", "--archive", archive, "--reports", Path(folder, "reports"), "--no-html")
        return verdict.read(Path(folder, "reports/latest"))


@functools.cache
def touched(name):
    """Returns the objects that this fault adds, changes or removes."""

    def texts(installation):
        return {
            (archive, item["apiVersion"], item["kind"], key_of(item), installation.text(item))
            for archive, items in installation.objects.items()
            for item in items
        }

    row = ROWS[name]
    before, after = (installations.edited(*edits, base=row.base) for edits in ((), row.edits))
    return {item[:4] for item in texts(before) ^ texts(after)}


def are_independent(first, second):
    one, other = ROWS[first], ROWS[second]
    if one.base != other.base or touched(first) & touched(second):
        return False
    try:
        installations.edited(*one.edits, *other.edits, base=one.base)
    except (AssertionError, KeyError):  # The second starts from what the first removes.
        return False
    return True


def pairs(number, seed):
    """Returns pairs of faults on different objects, so that the second cannot undo the first."""
    faults = sorted(name for name, row in ROWS.items() if row.says and row.before is None)
    draw, found = random.Random(seed), []
    while len(found) < number:
        first, second = draw.sample(faults, 2)
        if are_independent(first, second):
            found.append((first, second))
    return found


def waivers_for(record, draw):
    """Returns a waiver for each finding, in its own words or for its whole scenario."""
    return [
        waivers.Known(
            waivers.Waiver("Known", date.max, row.id, cause=draw.choice(["", finding.text])),
            frozenset([row.id]),
        )
        for row in record.results
        for finding in row.findings
    ]


def passes(record, known):
    rows = waivers.apply(record.results, known, "", date.today()).rows
    return replace(record, results=rows).decide() is Status.PASSED


def made_better(first, second):
    """Returns the waivers, if any are found, under which only the two faults together pass."""
    base = ROWS[first].base
    one, other, both = judged(base, first), judged(base, second), judged(base, first, second)
    draw = random.Random(f"{first} {second}")
    tried = [[], *(waivers_for(record, draw) for record in (other, both) for _ in range(10))]
    return next((known for known in tried if passes(both, known) and not passes(one, known)), None)


@pytest.mark.parametrize("seed", range(20))
def test_a_second_fault_never_makes_the_verdict_better(seed):
    ((first, second),) = pairs(1, seed)
    assert made_better(first, second) is None, (first, second)
