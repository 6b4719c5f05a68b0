import json
import shutil
from xml.etree import ElementTree

from msgspec.structs import replace
from support import REAL, RECORDING, ROOT, edit_yaml

from fleet_acceptance.report import folder, verdict

MARKUP = "<img src=x onerror=\"document.title='owned'\"></pre></script>\x1b[2J"


def with_a_broken_node(archive):
    node = next(archive.glob("workloads/*/*/cluster/v1/node/*.yaml"))
    edit_yaml(
        node, lambda item: item["status"]["conditions"][0].update(status="False", message=MARKUP)
    )
    return archive


def test_cluster_text_stays_text(run, archive):
    outcome = run("--archive", with_a_broken_node(archive))
    assert outcome.code == 1
    assert "\x1b" not in outcome.output
    assert "<img" not in (outcome.folder / "summary.md").read_text()
    suites = ElementTree.parse(outcome.folder / "junit.xml")
    assert len(suites.findall(".//testcase")) == len(outcome.rows())
    assert "<img src=x" in suites.find(".//failure").text


def test_the_allure_page_works_offline(run, archive, page):
    outcome = run("--archive", with_a_broken_node(archive), html=True)
    assert "googletagmanager" not in (outcome.folder / "allure.html").read_text()
    page.goto((outcome.folder / "allure.html").as_uri())
    cause = page.get_by_text("<img src=x onerror").first
    for on_first_screen in (cause, page.get_by_text("CNI via CAAPF: failed").first):
        assert 0 <= on_first_screen.bounding_box()["y"] < 700
    assert "v1.34.3" in page.inner_text("body")
    cause.click()
    page.get_by_text("Import timeline").click()
    page.get_by_text("ok        controllers at work").wait_for()
    assert "missed" not in page.inner_text("body")
    assert "owned" not in page.title()
    assert page.remote == []


def test_without_the_generator_the_other_reports_are_written(run, tmp_path):
    (tmp_path / "not-a-folder").touch()
    outcome = run(
        "--archive", RECORDING, html=True, env={"XDG_CACHE_HOME": str(tmp_path / "not-a-folder")}
    )
    assert outcome.code == 0
    assert outcome.output.count("No allure.html") == 1
    assert {path.name for path in outcome.folder.iterdir()} == {
        "verdict.json",
        "junit.xml",
        "summary.md",
        "allure-results",
        "evidence",
    }


def test_history_follows_a_provisioned_cluster_through_new_names(tmp_path):
    """Starts from stored history, which also shows that its format 1 still opens."""
    stored = ROOT / "tests/data/run-format-1"
    shutil.copytree(stored / "history", tmp_path / "history")
    for night in ("one", "two"):
        record = verdict.read(stored)
        rows = [replace(r, cluster=f"new/{night}") if r.alias else r for r in record.results]
        record, _ = folder.write(tmp_path, replace(record, run=night, results=rows), {}, html=True)
        assert record.previous_run
        assert record.since_previous == []
    (trend,) = tmp_path.glob("history/*.jsonl")
    first, second = (
        json.loads(line)["testResults"].keys() for line in trend.read_text().splitlines()
    )
    assert first == second
    assert len(first) == len(record.results)


def test_a_passed_step_says_what_it_saw_and_each_cluster_has_its_timeline(run):
    results = {each["name"]: each for each in run("--archive", REAL / "caapf").allure()}
    result = results["The agent listens where it is told to"]
    assert ":18080 and :18081" in json.dumps(result["steps"])
    assert all(0 < step["start"] <= step["stop"] for step in result["steps"])
    assert [each["name"] for each in result["attachments"]] == ["Import timeline"]


def test_an_unwritable_reports_folder_is_a_message(run, tmp_path):
    (tmp_path / "file").touch()
    outcome = run("--archive", RECORDING, reports=tmp_path / "file/reports")
    assert outcome.code == 2
    assert outcome.output.count("Cannot write the reports") == 1
