"""`--baseline REPORTS/latest` over nights that go wrong, and the baseline that evidence keeps."""

import json
import shutil

import pytest
from support import REAL, RECORDING, edit_yaml

from fleet_acceptance.kube import clock

NOTHING = "The upgrade rules had nothing to compare with"


@pytest.fixture
def installation(tmp_path):
    return shutil.copytree(REAL / "caapf", tmp_path / "installation")


@pytest.fixture
def night(run, installation, tmp_path):
    """A run in CI that restores only the history, unless `keep_all` is set."""
    reports = tmp_path / "nights"

    def ran(*arguments, target=installation, keep_all=False):
        for path in [] if keep_all else reports.glob("[!h]*"):
            path.unlink() if path.is_symlink() else shutil.rmtree(path)
        baseline = ("--baseline", reports / "latest")
        return run("--archive", target, *baseline, *arguments, reports=reports)

    return ran


def reinstall_the_cni(installation):
    for path in installation.glob("workloads/*/*/namespaces/*/apps-v1/daemonset/*"):
        edit_yaml(path, lambda item: item["metadata"].update(uid="another"))


def cni_kept(outcome):
    return outcome.rows(id="cni-kept")[0]["status"]


def test_a_loss_is_seen_after_nights_that_could_not_see_it(night, installation, tmp_path):
    first = night()
    assert (first.code, NOTHING in first.verdict["problems"][0]) == (2, True), first
    reinstall_the_cni(installation)

    assert night(target=tmp_path / "unreachable").code == 2
    half = shutil.copytree(installation, tmp_path / "half", ignore=lambda *_: ["workloads"])
    assert cni_kept(night(target=half)) == "inconclusive"
    assert night("--tags", "not @workload").code == 0

    red = night()
    assert cni_kept(red) == "failed", red
    assert cni_kept(night("--rerun", red.folder, keep_all=True)) == "failed"


def test_a_later_baseline_does_not_call_a_loss_mended(night, installation):
    night()
    reinstall_the_cni(installation)
    (installation / "management/collected.timestamp").write_text(later(installation))
    assert cni_kept(night()) == "failed"
    after = night()
    assert (cni_kept(after), after.verdict["since_previous"]) == ("passed", [])


def later(installation):
    stamp = (installation / "management/collected.timestamp").read_text()
    return f'"{clock.stamp(clock.parse(json.loads(stamp)) + 2)}"'


def test_a_rebuilt_installation_is_inconclusive_for_one_night(night):
    night(target=RECORDING)
    assert "of another installation" in night().verdict["problems"][0]
    assert night().code == 0


def test_run_folders_serve_where_the_history_has_no_snapshot(night, tmp_path):
    night()
    shutil.rmtree(tmp_path / "nights/history")
    night(target=tmp_path / "unreachable", keep_all=True)
    assert cni_kept(night(keep_all=True)) == "passed"


def test_a_replay_never_drops_the_baseline_of_its_run(run, installation, tmp_path):
    reinstall_the_cni(installation)
    red = run("--archive", installation, "--baseline", REAL / "caapf", "--tags", "@upgrade")
    packed = shutil.make_archive(tmp_path / "run", "zip", red.folder.parent, red.folder.name)
    assert cni_kept(run("--archive", packed)) == "failed"
    shutil.rmtree(red.folder / "evidence/baseline")
    assert "has lost its folder" in run("--archive", red.folder).verdict["problems"][0]


def test_the_night_after_an_unreachable_api(healthy, run, tmp_path):
    def night(kubeconfig, *arguments):
        return run("--kubeconfig", kubeconfig, "--hold", "0s", *arguments, reports=tmp_path / "r")

    latest = ("--baseline", tmp_path / "r/latest")
    assert night(healthy.kubeconfig).code == 0
    assert night(tmp_path / "no-kubeconfig", *latest).code == 2
    third = night(healthy.kubeconfig, *latest)
    assert (third.code, cni_kept(third)) == (0, "passed"), third
