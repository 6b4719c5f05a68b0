"""Sign-off, on copies of a stored run. The stored run also shows that format 1 still opens."""

import hashlib
import itertools
import json
import shutil
from collections import Counter
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace
from support import EXAMPLES, STORED, Admin, cli, needs_real_nodes

from fleet_acceptance.kube import clock
from fleet_acceptance.report import verdict
from fleet_acceptance.report.signoff.decision import Decision
from fleet_acceptance.report.signoff.terms import Terms
from fleet_acceptance.report.verdict import Difference, Status, Upgrade
from fleet_sandbox.launcher import SandboxProcess

RULE = "A new cluster needs no helping hand"
SCENARIO = "A marked cluster is registered in Fleet"
MARKUP = "<img src=x onerror=\"document.title='owned'\"><script>document.title='owned'</script>"


@pytest.fixture
def folder(tmp_path):
    """A run of a real installation in which everything passed, changed as asked."""
    numbers = itertools.count()

    def made(change=None, **fields):
        record = json.loads(STORED.read_text())
        record |= {"run": f"run-{next(numbers)}", "target": "live", "rehearsal": False}
        record |= {"started": clock.stamp(clock.now()), "hold": 30} | fields
        for row in record["results"]:
            row["status"] = "passed"
            if change:
                change(row)
        path = tmp_path / record["run"]
        path.mkdir()
        (path / "verdict.json").write_text(json.dumps(record))
        return path

    return made


@pytest.fixture
def sign(tmp_path):
    def signed(*folders, waivers=None):
        (tmp_path / "waivers.yaml").write_bytes(f"waivers:\r\n- {waivers}\r\n".encode("utf-8-sig"))
        extra = ["--waivers", tmp_path / "waivers.yaml"] if waivers else []
        outcome = cli("signoff", *folders, "--out", tmp_path / "page.html", *extra)
        outcome.page = (tmp_path / "page.html").read_text()
        assert ("<h1>Approved" in outcome.page) == (outcome.code == 0)
        return outcome

    return signed


def setting(status, scenario=SCENARIO, **fields):
    return lambda row: (
        row.update(status=status, **fields) if scenario in (row["scenario"], row["rule"]) else None
    )


def test_a_complete_real_run_approves(folder, sign):
    path = folder()
    outcome = sign(path)
    assert outcome.code == 0, outcome
    assert hashlib.sha256((path / "verdict.json").read_bytes()).hexdigest() in outcome.page


@pytest.mark.slow
def test_the_documented_path_to_approved(stage, run, sign):
    """Three sandboxes stand for one installation, because real nodes cannot run Calico."""
    needs_real_nodes()

    def judged(sandbox, *arguments):
        unmarked = {"metadata": {"labels": {"fleet-acceptance/sandbox": None}}}
        Admin(sandbox.kubeconfig).patch("v1", "namespaces", "", "kube-system", change=unmarked)
        outcome = run("--kubeconfig", sandbox.kubeconfig, "--hold", "1s", *arguments)
        assert outcome.code == 0, outcome
        return outcome.folder

    with SandboxProcess(spare=2, real_nodes=True) as first:
        # Here only the lasting cluster has real nodes, so it is judged too.
        changes = ("--cluster", "default/cluster1", "--disposable", "all", "--provision", *EXAMPLES)
        caapf = judged(first, "--label", "caapf", *changes)
    calico = judged(stage(), "--label", "calico")
    second = stage("healthy-migration")
    rancher = judged(second, "--label", "rancher", "--baseline", second.baseline)
    assert "Not covered by any run" in sign(caapf).output
    outcome = sign(caapf, calico, rancher)
    assert outcome.code == 0, outcome
    assert "Traffic between pods was tested in caapf." in outcome.page


def test_the_stored_sandbox_run_opens_and_cannot_approve(sign):
    outcome = sign(STORED.parent)
    assert outcome.code == 1
    assert "A sandbox is a rehearsal" in outcome.output


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"rehearsal": True}, "sandbox"),
        ({"rehearsal": True, "target": "archive"}, "sandbox"),
        ({"interrupted": True}, "Interrupted"),
        ({"problems": ["Clean-up failed"]}, "is incomplete: Clean-up failed"),
        ({"rerun_of": "earlier"}, "rerun"),
        ({"hold": 0}, "only one moment"),
        ({"hold": 0.001}, "only one moment"),
        ({"started": "2025-01-01T00:00:00Z"}, "Older than 14d"),
        ({"observed": "2025-01-01T00:00:00Z"}, "Older than 14d"),
        ({"suite": "0.0.1+other"}, "different revisions"),
        ({"shard": "1/3"}, "lacks shard 2, 3 of 3"),
        ({"versions": {"Fleet": "v9"}}, "different versions of Fleet"),
        ({"results": []}, "Nothing passed or failed"),
        ({"change": setting("failed")}, "does not match the results"),
        ({"change": setting("failed"), "verdict": "failed"}, f"2 causes of failure: “{SCENARIO}”"),
        ({"change": setting("inconclusive"), "verdict": "inconclusive"}, "could not be judged"),
    ],
)
def test_one_unfit_run_blocks_a_good_one(folder, sign, fields, words):
    outcome = sign(folder(), folder(**fields))
    assert outcome.code == 1
    assert words in outcome.output


def test_shards_join_only_within_a_label(folder, sign):
    first = folder(shard="1/2", label="aws")
    assert sign(first, folder(shard="2/2", label="aws")).code == 0
    assert sign(first, folder(shard="2/2", label="gcp")).code == 1
    assert sign(first, first).code == 1
    assert sign(first, folder(shard="2/2", label="aws", installation="another")).code == 1


def test_a_shard_that_left_out_scenarios_blocks(folder, sign):
    first = folder(shard="1/2", label="aws")
    scenarios = json.loads((first / "verdict.json").read_text())["scenarios"]
    scenarios[0]["selected"] = False
    outcome = sign(first, folder(shard="2/2", label="aws", scenarios=scenarios))
    assert "aws left out read-only scenarios" in outcome.output


def test_not_applying_in_one_mode_does_not_cover_being_left_out_in_the_other(folder, sign):
    name = "An old agent frees its ports before a new one starts"
    rows = json.loads((folder() / "verdict.json").read_text())["results"]
    narrowed = folder(results=[row for row in rows if row["scenario"] != name])
    assert sign(narrowed, folder(setting("not-applicable", name), mode="rancher")).code == 1


def test_a_rule_must_be_judged_somewhere_or_waived(folder, sign):
    partial = folder(setting("not-applicable", RULE))
    assert "Not covered by any run: “A new cluster goes from" in sign(partial).output
    assert sign(partial, folder()).code == 0
    waiver = f"{{uncovered: {RULE}, reason: No cloud account, expires: 2999-01-01}}"
    assert 'class="waived"' in sign(partial, waivers=waiver).page
    assert sign(partial, waivers=waiver).code == 0
    assert sign(folder(setting("failed", RULE), verdict="failed"), waivers=waiver).code == 1


@pytest.mark.parametrize(
    ("rest", "code", "words"),
    [
        ("reason: Known, expires: 2999-01-01", 0, "2&nbsp;waived"),
        ("reason: Known, expires: 2020-01-01", 1, "expired"),
        ("reason: Known, expires: 2999-01-01, cluster: default/cluster1", 1, "1&nbsp;waived"),
        ("reason: Known, expires: 2999-01-01, label: other", 1, "2&nbsp;failed"),
        ("reason: Known, expires: 01/02/2999", 2, "expires"),
        ("reason: Known, expiers: 2999-01-01", 2, "expiers"),
        ("expires: 2999-01-01", 2, "reason"),
    ],
)
def test_waiving_a_failure(folder, sign, rest, code, words):
    steps = next(s for s in verdict.read(STORED.parent).scenarios if s.name == SCENARIO).steps
    failing = setting("failed", step=len(steps) - 1)
    outcome = sign(folder(failing, verdict="failed"), waivers=f"{{failure: {SCENARIO}, {rest}}}")
    assert outcome.code == code, outcome
    assert words in outcome.page


def test_a_scenario_that_applied_nowhere_blocks_although_its_rule_was_judged(folder, sign):
    name = "The agent follows its bind addresses, there and back"
    assert (
        f"Not covered by any run: “{name}”" in sign(folder(setting("not-applicable", name))).output
    )


def test_a_column_that_ran_one_scenario_blocks(folder, sign):
    rows = json.loads((folder() / "verdict.json").read_text())["results"]
    outcome = sign(folder(label="aws"), folder(label="gcp", results=rows[:1]))
    assert "gcp left out read-only scenarios" in outcome.output


def test_the_release_names_the_columns_that_it_requires(folder, sign):
    aws = folder(label="aws", versions={"Turtles": "v0.27.0"})
    assert "requires a run labelled gcp" in sign(aws, "--require", "aws", "gcp").output
    outcome = sign(aws, "--release", "v0.27.0", "--require", "aws")
    assert outcome.code == 0
    assert "v0.27.0" in outcome.page
    assert f'href="{aws.name}/verdict.json"' in outcome.page


def objections(*runs, release=""):
    return " ".join(Decision([*runs], [], Terms(datetime.now(UTC), 3600, [], release)).objections)


@pytest.mark.parametrize(
    ("release", "fits"),
    [
        *((name, True) for name in ("v0.27.0", "0.27", "turtles-v0.27.0", "Spring release", "")),
        ("Turtles v0.27.0 with Fleet 0.16.0-rc.2.", True),
        *((name, False) for name in ("v0.28.0", "v0.2", "v0.27.0-rc.1", "v0.16.0", "v1.34.3")),
        ("Fleet v0.27.0", False),
        ("CAAPF v0.27.0", False),
        ("Turtles v0.27.0 with Fleet 0.17.0", False),
        *((name, True) for name in ("rancher/turtles@v0.27.0", "Rancher Turtles: v0.27", "v0")),
        *((f"{name}v0.27.0", False) for name in ("fleet@", "Fleet: ", "Fleet release ")),
        *((name, False) for name in ("Cluster API v0.27.0", "Turtles9.9.0", "turtles.v9.9", "v9")),
    ],
)
def test_a_version_in_the_releases_name_must_have_been_judged(folder, release, fits):
    versions = {"Turtles": "v0.27.0", "Fleet": "v0.16.0-rc.2", "Kubernetes": "v1.34.3"}
    said = objections(verdict.read(folder(versions=versions)), release=release)
    assert said == "" if fits else "No run judged version" in said


@pytest.mark.parametrize(
    ("changed", "counts"),
    [([], False), (["Kubernetes"], False), (["Fleet"], True), (["Mode"], True)],
)
def test_upgrade_rules_count_only_where_something_changed(folder, changed, counts):
    run = verdict.read(folder(setting("passed", tags=["upgrade"])))
    upgrade = Upgrade("", [Difference(what, "a", "b") for what in changed], {}, 1)
    uncovered = f"Not covered by any run: “{SCENARIO}”."
    assert objections(replace(run, upgrade=upgrade)) == ("" if counts else uncovered)


def test_a_replay_and_a_narrowed_run_add_nothing(stage, run):
    target = ("--kubeconfig", stage("healthy-sibling").kubeconfig, "--hold", "0s", "--tags")
    target += ("@import-all and not @workload",)
    first = run(*target, "--label", "aws")
    whole, replay, again, narrowed = (
        verdict.read(outcome.folder)
        for outcome in (
            first,
            run("--archive", first.folder, "--label", "gcp"),
            run("--archive", first.folder, "--label", "azure"),
            run(*target, "--label", "one", "--cluster", "default/cluster1"),
        )
    )
    assert "gcp is a replay or a copy of aws" in objections(replay, whole)
    assert "azure is a replay or a copy of gcp" in objections(replay, again)
    assert "is a replay" not in objections(whole, narrowed)
    assert "is a replay" not in objections(replay, replace(whole, installation="another"))

    def leaves_out(*runs):
        return f"one left out {next(iter(narrowed.left_out))}" in objections(*runs)

    earlier = replace(whole, mode="rancher", started="2020-01-01T00:00:00Z")
    later = replace(earlier, started="2999-01-01T00:00:00Z")
    upgrade = Upgrade("", [Difference("Fleet", "a", "b")], {}, 1)
    assert leaves_out(narrowed)
    assert leaves_out(narrowed, replace(later, installation="another"))
    assert leaves_out(narrowed, earlier)
    assert leaves_out(replace(narrowed, upgrade=upgrade), later)
    assert leaves_out(narrowed, replace(earlier, mode=whole.mode))
    left_out = dict.fromkeys(narrowed.clusters, *narrowed.left_out.values())
    the_rest = replace(earlier, mode=whole.mode, clusters=[*narrowed.left_out], left_out=left_out)
    assert not leaves_out(narrowed, the_rest)
    assert leaves_out(narrowed, replace(the_rest, mode="rancher"))
    assert not leaves_out(narrowed, later)
    provisioned = [replace(row, alias="provisioned cluster 1") for row in narrowed.results]
    assert not leaves_out(replace(narrowed, results=provisioned))


def test_a_copy_of_a_run_is_no_second_column(folder, sign, tmp_path):
    path = folder()
    assert "a replay or a copy" in sign(path, shutil.copytree(path, tmp_path / "copy")).output


def test_a_run_of_own_features_alone_does_not_approve(folder):
    run = verdict.read(folder())
    own = replace(run, scenarios=[replace(scenario, tags=[]) for scenario in run.scenarios])
    assert "No run has the built-in scenarios for: Import of all clusters" in objections(own)


def test_causes_are_counted_and_not_what_follows_from_them(folder):
    run = verdict.read(folder())
    cause, *rest = run.results
    blocked = {"follows": cause.scenario, "follows_cluster": cause.cluster}
    rows = [replace(row, status=Status.INCONCLUSIVE, **blocked) for row in rest]
    rows.append(replace(cause, status=Status.FAILED))
    said = objections(replace(run, results=rows, verdict=Status.FAILED))
    assert said == f"1 cause of failure: “{cause.scenario}” on {cause.cluster}."


def test_the_page_opens_with_the_verdicts_and_prints_a_place_to_sign(folder, sign, page, tmp_path):
    def change(row):
        setting("failed")(row)
        setting("not-applicable", RULE)(row)

    sign(folder(change, verdict="failed"))
    page.goto((tmp_path / "page.html").as_uri())
    words = page.locator("header #behaviours .verdict").all_inner_texts()
    assert words == ["failed", "passed", "not fully tested"]
    assert Counter(page.locator("#features .verdict").all_inner_texts()) == {
        "failed": 1,
        "not fully tested": 1,
        "passed": 4,
    }
    assert page.locator("#rules tr", has_text=RULE).inner_text() == f"{RULE}\tnot covered"
    page.emulate_media(media="print")
    assert page.locator("#signature div").inner_text().split() == [
        "Name",
        "Role",
        "Date",
        "Signature",
    ]


def test_bad_input_replaces_an_earlier_approval(folder, sign, tmp_path):
    assert sign(folder()).code == 0
    assert sign(tmp_path / "absent").code == 2
    assert "has format 99" in sign(folder(format=99)).output


def test_the_page_shows_markup_as_text_and_the_answer_first(folder, sign, page, tmp_path):
    broken = setting("failed", cluster=MARKUP, message=MARKUP)
    sign(folder(broken, verdict="failed", label=MARKUP, versions={"Fleet": MARKUP}))
    page.goto((tmp_path / "page.html").as_uri())
    assert page.title() == "Release sign-off: not approved"
    assert page.locator("img, script").count() == 0
    assert page.locator("pre").first.inner_text() == MARKUP
    header = page.locator("header").bounding_box()
    assert header["y"] + header["height"] < 720
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
    assert page.remote == []
