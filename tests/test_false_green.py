"""Every way in which behave or Allure would pass a run that checked nothing."""

import json
import shutil
import sys

import pytest
from support import RECORDING, ROOT, Audit, Outcome, edit_yaml, finish, start

FEATURES = list((ROOT / "features").glob("*.feature"))
GOOD = "Given a cluster that is marked for import\n  Then Fleet knows it"


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    for name in ("features", "steps"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("environment.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def behave(checkout):
    def ran(*arguments, scenario=None, step=None, hook=None, archive=RECORDING, env=None):
        if scenario:
            good = f" Scenario: Good\n  {GOOD}\n"
            (checkout / "features/extra.feature").write_text(f"Feature: Extra\n{good} {scenario}\n")
            arguments = ("features/extra.feature", *arguments)
        if step:
            (checkout / "steps/extra.py").write_text(
                "import sys\nfrom behave import then\n@then('it is odd')\ndef odd(context):\n    "
                f"{step}\n"
            )
        if hook:
            with (checkout / "environment.py").open("a") as file:
                file.write(hook)
        options = ["-D", f"archive={archive}", "-D", "no-html"]
        command = [sys.executable, "-m", "behave"]
        process = start(*arguments, *options, command=command, cwd=checkout, env=env)
        output, _ = process.communicate(timeout=120)
        # Not `finish`, because behave itself prints the traceback of a step or hook that crashes.
        return Outcome(process.returncode, output, checkout / "reports")

    return ran


def assert_inconclusive(outcome, text):
    assert outcome.code == 2, outcome
    assert outcome.verdict["verdict"] == "inconclusive"
    assert text in outcome.output
    assert "broken" in {result["status"] for result in outcome.allure()}
    assert "<error" in (outcome.folder / "junit.xml").read_text()


def test_plain_behave_passes_and_every_row_reaches_allure(behave):
    outcome = behave()
    assert outcome.code == 0, outcome
    in_allure = sorted((r["name"], r["parameters"][0]["value"]) for r in outcome.allure())
    assert in_allure == sorted((row["scenario"], row["cluster"]) for row in outcome.rows())
    written = sum(f.read_text().count("Scenario:") for f in FEATURES)
    assert len({name for name, _ in in_allure}) == written


def test_a_file_and_line_runs_that_scenario(behave):
    lines = (ROOT / "features/uniqueness.feature").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "agree on who" in text)
    outcome = behave(f"features/uniqueness.feature:{line}")
    assert outcome.code == 0, outcome
    assert [row["scenario"] for row in outcome.rows()] == [lines[line - 1].split(": ")[1]]


def test_a_run_of_one_file_records_what_it_left_out(behave):
    scenarios = behave("features/uniqueness.feature").verdict["scenarios"]
    assert len({each["feature"] for each in scenarios if each["selected"]}) == 1
    assert len({each["feature"] for each in scenarios}) == len(FEATURES)


def test_a_rerun_that_cannot_find_what_failed(run, tmp_path):
    record = run("--archive", RECORDING).verdict
    record["results"][0] |= {"status": "failed", "cluster": "default/gone"}
    record["results"][1] |= {"status": "failed"}
    (tmp_path / "verdict.json").write_text(json.dumps(record))
    assert_inconclusive(run("--archive", RECORDING, "--rerun", tmp_path), "default/gone")


def test_bad_settings_replace_the_last_pass_in_their_own_reports_folder(tmp_path):
    for extra, code in (("", 0), ("timout: 1s", 2)):
        (tmp_path / "s.yaml").write_text(f"reports: out\nno-html: true\n{extra}")
        process = start("run", "--archive", RECORDING, "--settings", tmp_path / "s.yaml")
        outcome = finish(process, tmp_path / "out")
        assert (outcome.code, outcome.verdict["verdict"] == "passed") == (code, code == 0)


def test_allures_own_formatter_sees_scenarios_under_a_rule(behave, checkout):
    formatter = ["-f", "allure_behave.formatter:AllureFormatter", "-o", "stock"]
    outcome = behave("features/uniqueness.feature", *formatter)
    names = {json.loads(f.read_text())["name"] for f in (checkout / "stock").glob("*-result.json")}
    assert names == {row["scenario"] for row in outcome.rows()} != set()


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["--tags", "@nothing"], "matches no scenario"),
        (["--name", "no such name"], "matches no scenario"),
        (["features/cni.feature:9999"], "has no line 9999"),
        (["--tags", "@migration"], "nothing was judged"),
        (["-D", "tags=@cni or @uniquness"], "No scenario has the tag @uniquness"),
        (["-D", "tags=@cni and ("], "not a tag expression"),
        (["-D", "timeuot=1s"], "Did you mean `timeout`"),
    ],
)
def test_a_selection_that_judges_nothing(behave, arguments, text):
    assert_inconclusive(behave(*arguments), text)


@pytest.mark.parametrize(
    ("scenario", "text"),
    [
        ("Scenario: Empty", "needs a Then"),
        ("Scenario: Typo\n  Givn any cluster\n  Then Fleet knows it", "Is a keyword misspelt"),
        ("Scenario: No rule\n  Given any cluster", "needs a Then"),
        (f"Scenario: Good\n  {GOOD}", "two scenarios are called"),
        (f"Scenario: Undefined\n  {GOOD}\n  And pigs fly", "no step matches `pigs fly`"),
        (f"Scenario Outline: Rows\n  {GOOD}\n  Examples:\n  | a |", "has no examples"),
        (f"Rule: R\n Senario: Lost\n  {GOOD}\n Scenario: Kept\n  {GOOD}", "Is a keyword misspelt"),
        ("Scenario: Nobody\n  Given CAAPF is in use\n  Then Fleet knows it", "chose no cluster"),
    ],
)
def test_gherkin_that_checks_nothing(behave, scenario, text):
    assert_inconclusive(behave(scenario=scenario), text)


@pytest.mark.parametrize(
    "body",
    [
        "return False",
        "yield",
        "context.scenario.skip()",
        "sys.exit(0)",
        "raise KeyError('x')",
        "raise __import__('behave.api.pending_step').api.pending_step.StepNotImplementedError()",
        "context.add_cleanup(lambda: 1 / 0)",
    ],
)
def test_a_step_that_judges_nothing(behave, body):
    outcome = behave(scenario=f"@wip\n Scenario: Odd\n  {GOOD}\n  And it is odd", step=body)
    assert_inconclusive(outcome, "")
    assert [row["status"] for row in outcome.rows("Odd")] == ["inconclusive"]


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("what", ["all", "feature", "rule", "scenario", "step"])
def test_a_hook_that_raises(behave, when, what):
    outcome = behave(hook=f"\ndef {when}_{what}(context, *_):\n    raise RuntimeError('boom')\n")
    assert_inconclusive(outcome, "hook")


def test_an_allure_test_plan_cannot_hide_a_scenario(behave, checkout):
    (checkout / "plan.json").write_text('{"tests": [{"selector": "something else"}]}')
    formatter = ["-f", "allure_behave.formatter:AllureFormatter", "-o", "stock"]
    outcome = behave(*formatter, env={"ALLURE_TESTPLAN_PATH": "plan.json"})
    assert_inconclusive(outcome, "planned, but did not run")


@pytest.mark.parametrize("body", ["sys.exit(0)", "return False"])
def test_behaves_own_runner_gives_the_same_verdict(behave, body):
    scenario = f"Scenario: Odd\n  {GOOD}\n  And it is odd"
    assert behave("--runner", "behave.runner:Runner", scenario=scenario, step=body).code == 2


def test_a_dry_run_from_a_configuration_file_is_not_green(behave, checkout):
    (checkout / "behave.ini").write_text("[behave]\ndry_run = true\n")
    assert behave().code == 2


def test_a_rerun_of_what_no_longer_applies(run, archive, tmp_path):
    for source in archive.glob("management/namespaces/classes/fleet*/*/calico-cni.yaml"):
        edit_yaml(source, lambda item: item["spec"].update(targets=[{"clusterName": "another"}]))
    failed = run("--archive", archive, "--tags", "@caapf-407 or @turtles-2173")
    (tmp_path / "s.yaml").write_text("workloads: {default/cluster1: {cni: other}}")
    again = run("--archive", archive, "--rerun", failed.folder, "--settings", tmp_path / "s.yaml")
    assert failed.code == 1
    assert_inconclusive(again, "no longer applies")


def test_a_named_cluster_that_no_scenario_is_about(run, archive):
    original = next(archive.glob("management/namespaces/default/cluster.x*/cluster/*.yaml"))
    other = shutil.copy(original, original.with_name("unmarked.yaml"))
    edit_yaml(other, lambda item: item["metadata"].update(name="unmarked", uid="2", labels={}))
    named = ("--cluster", "default/cluster1", "--cluster", "default/unmarked")
    assert_inconclusive(run("--archive", archive, *named, "--tags", "@cni"), "default/unmarked")


@pytest.mark.parametrize("size", [0, 3_000, 30_000])
def test_a_disk_that_fills_never_leaves_a_pass(tmp_path, size):
    """No file may grow past `size` once the judging is over."""
    limited = (
        "import resource, signal, sys\n"
        "from fleet_acceptance.cli import main as cli\n"
        "from fleet_acceptance.report import folder\n"
        "def write(*arguments, write=folder.write, **options):\n"
        "    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)\n"
        f"    resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))\n"
        "    return write(*arguments, **options)\n"
        "folder.write = write\n"
        "sys.exit(cli.main())"
    )
    arguments = ("run", "--archive", RECORDING, "--no-html", "--reports", tmp_path)
    outcome = finish(start(*arguments, command=[sys.executable, "-c", limited]), tmp_path)
    assert (outcome.code, outcome.verdict["verdict"]) == (2, "inconclusive")
    assert "Cannot write the reports" in outcome.output
    assert "inconclusive" in (outcome.folder / "summary.md").read_text().splitlines()[0]


def test_inputs_that_lead_through_latest_are_read_before_it_moves(run, archive, tmp_path):
    node = next(archive.glob("workloads/*/*/cluster/v1/node/*.yaml"))
    edit_yaml(node, lambda item: item["status"]["conditions"][0].update(status="Unknown"))
    first = run("--archive", archive, reports=tmp_path / "r")
    inputs = ("--archive", tmp_path / "r/latest/evidence", "--rerun", tmp_path / "r/latest")
    again = run(*inputs, reports=tmp_path / "r")
    assert (again.code, again.verdict["rerun_of"]) == (1, first.verdict["run"])


def test_the_command_ignores_behaves_configuration(run, tmp_path):
    (tmp_path / "behave.ini").write_text("[behave]\ndry_run = true\ntags = @nothing\n")
    outcome = run("--archive", RECORDING, cwd=tmp_path, env={"BEHAVE_STAGE": "other"})
    assert outcome.code == 0, outcome
    assert len(outcome.rows(status="passed")) > 20


def test_an_earlier_pass_never_shows_in_a_later_run(run, archive, tmp_path):
    first = run("--archive", archive, reports=tmp_path / "both")
    cluster = next(archive.glob("management/namespaces/default/fleet*/cluster/*.yaml"))
    edit_yaml(cluster, lambda item: item["status"]["agent"].pop("lastSeen"))
    second = run("--archive", archive, reports=tmp_path / "both")
    assert (first.code, second.code) == (0, 1)
    assert first.folder != second.folder
    assert len(second.allure()) == len(second.rows())
    assert {
        "what": "Its agent has checked in recently: default/cluster1",
        "before": "passed",
        "after": "failed",
    } in second.verdict["since_previous"]


@pytest.mark.parametrize(("tags", "reads"), [("not @workload", False), ("not @traffic", True)])
def test_plain_behave_without_workload_reads_no_workload_cluster(stage, tmp_path, tags, reads):
    """The agent never checks in, so the run would look at its log for the cause."""
    sandbox = stage("host-port-taken")
    options = [f"kubeconfig={sandbox.kubeconfig}", f"reports={tmp_path}", "timeout=1s", "no-html"]
    arguments = ["--tags", tags, "--name", "checked in", *(f"-D{option}" for option in options)]
    audit = Audit(sandbox)
    outcome = finish(start(*arguments, command=[sys.executable, "-m", "behave"], cwd=ROOT))
    assert outcome.code == 1, outcome
    assert (len(audit.events()) > len(audit.events("management"))) == reads
