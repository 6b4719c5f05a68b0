"""Packed archives, and the artefacts of Turtles' nightly with their several specs."""

import io
import itertools
import shutil
import tarfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import as_gathered, edit_yaml

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import download
from fleet_acceptance.run import specs

BROKEN = "cluster1-bootstrap-second"


@pytest.fixture
def nightly(tmp_path):
    """Two specs. The second has a node down, and sees a half-made cluster of a third."""
    home = tmp_path / "_artifacts/bootstrap"
    for spec in ("first", "second"):
        as_gathered(home / f"cluster1-bootstrap-{spec}", home / f"cluster1-workload-{spec}")
    shutil.copytree(home / "cluster1-bootstrap-first", home / "bootstrap")
    node = next(home.glob("cluster1-workload-second/cluster/v1/node/*"))
    edit_yaml(node, lambda item: item["status"]["conditions"][0].update(status="Unknown"))
    cluster = next(home.glob(f"{BROKEN}/namespaces/default/cluster.x*/cluster/*"))
    other = shutil.copy(cluster, cluster.with_name("third.yaml"))
    edit_yaml(other, lambda item: item["metadata"].update(name="third", uid="3"))
    return home.parent


def test_each_pair_is_judged_in_one_report(run, nightly):
    outcome = run("--archive", shutil.make_archive(nightly, "zip", nightly))
    assert outcome.code == 1, outcome
    nodes = {row["alias"]: row["status"] for row in outcome.rows("Nodes are Ready")}
    assert nodes == {"cluster1-bootstrap-first": "passed", BROKEN: "failed"}
    assert len(outcome.rows("Each controller is installed once", status="passed")) == 2
    assert list(outcome.verdict["left_out"]) == ["default/third"]
    assert len({each["historyId"] for each in outcome.allure()}) == len(outcome.rows())
    assert run("--archive", outcome.folder).statuses() == outcome.statuses()
    again = run("--archive", nightly, "--rerun", outcome.folder)
    assert {row["alias"] for row in again.rows()} == {BROKEN}


def test_a_rerun_judges_a_scenario_that_had_found_no_cluster(run, nightly, tmp_path):
    feature = tmp_path / "own.feature"
    text = 'Feature: Own\nScenario: S\nGiven the cluster "{}"\nThen Fleet knows it\n'
    feature.write_text(text.format("typo"))
    first = run(feature, "--archive", nightly)
    feature.write_text(text.format("cluster1"))
    again = run(feature, "--archive", nightly, "--rerun", first.folder)
    assert (first.code, again.code, len(again.rows(status="passed"))) == (2, 0, 2), again


@pytest.mark.parametrize("word", ["bootstrap", "workload"])
def test_a_clusters_name_may_hold_the_words_that_mark_the_halves(tmp_path, word):
    for half in ("bootstrap", "workload"):
        (folder := tmp_path / f"a-{word}-b-{half}-spec").mkdir()
        (folder / "version.yaml").touch()
    assert [each.name for each in specs.find(tmp_path)] == [f"a-{word}-b-bootstrap-spec"]


def test_so_may_a_specs_name(tmp_path):
    for half in ("bootstrap", "workload"):
        (folder := tmp_path / f"c-{half}-a-workload-b").mkdir()
        (folder / "version.yaml").touch()
    assert [each.name for each in specs.find(tmp_path)] == ["c-bootstrap-a-workload-b"]


def test_a_spec_that_made_no_cluster_is_not_a_pass(run, nightly):
    next(nightly.glob(f"*/{BROKEN}/namespaces/default/cluster.x*/cluster/cluster1.yaml")).unlink()
    outcome = run("--archive", nightly)
    assert outcome.code == 2, outcome
    assert outcome.verdict["problems"] == [f"{BROKEN}: The archive has no CAPI cluster cluster1."]
    assert outcome.rows(status="passed")


def packed(path, name, **fields):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as file:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o120777 << 16) * bool(fields)
            file.writestr(entry, "a: 1" * 100)
    else:
        with tarfile.open(path, "w:gz") as file:
            entry = tarfile.TarInfo(name).replace(**({"linkname": "../x"} if fields else {}))
            entry.type, entry.size = (tarfile.SYMTYPE, 0) if fields else (tarfile.REGTYPE, 400)
            file.addfile(entry, io.BytesIO(b"a: 1" * 100))
    return path


@pytest.mark.parametrize("suffix", [".zip", ".tgz"])
@pytest.mark.parametrize(
    ("name", "fields", "limits", "complaint"),
    [
        ("../outside.yaml", {}, {}, "outside its folder"),
        ("/outside.yaml", {}, {}, "outside its folder"),
        ("a\\..\\..\\outside.yaml", {}, {}, "outside its folder"),
        ("link.yaml", {"link": True}, {}, "links are not followed"),
        ("a/" * 40 + "b.yaml", {}, {}, "past the limit"),
        ("big.yaml", {}, {"MAX_BYTES": 399}, "past the limit"),
        ("one.yaml", {}, {"MAX_ENTRIES": 0}, "past the limit"),
    ],
)
def test_what_is_refused(tmp_path, monkeypatch, suffix, name, fields, limits, complaint):
    for limit, value in limits.items():
        monkeypatch.setattr(download, limit, value)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    file = packed(tmp_path / f"download{suffix}", name, **fields)
    with ExitStack() as stack, pytest.raises(CannotJudge, match=complaint):
        download.opened(file, stack)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("form", ["zip", "gztar"])
def test_a_download_that_broke_off(run, nightly, form, tmp_path):
    whole = (tmp_path / shutil.make_archive(nightly, form, nightly)).read_bytes()
    (tmp_path / "half").write_bytes(whole[: len(whole) // 2])
    outcome = run("--archive", tmp_path / "half")
    assert (outcome.code, outcome.rows()) == (2, [])
    assert "half" in outcome.verdict["problems"][0]


def empty(half):
    shutil.rmtree(half)
    half.mkdir()


def without_version(half):
    (half / "version.yaml").unlink()


def pack(half, form="gztar"):
    shutil.make_archive(half, form, half)
    shutil.rmtree(half)


def pack_under_another_ending(half):
    pack(half)
    Path(f"{half}.tar.gz").rename(f"{half}.tar.gz.1")


def break_off(half):
    shutil.rmtree(half)
    Path(f"{half}.gz.part").write_bytes(b"\x1f")


def link(half):
    half.symlink_to(half.rename(half.parents[2] / f"elsewhere-{half.name}"))


def into_a_zip(half, name="more.zip", folder=""):
    with zipfile.ZipFile(half.with_name(name), "a") as file:
        for path in half.rglob("*"):
            file.write(path, folder / path.relative_to(half.parent))
    shutil.rmtree(half)


def into_a_folder_called_cluster(half):
    into_a_zip(half, folder="cluster")


def into_a_zip_named_like_another_spec(half):
    into_a_zip(half, name="c-bootstrap-good.zip")


def empty_into_a_zip(half):
    empty(half)
    with zipfile.ZipFile(half.with_name("more.zip"), "a") as file:
        file.mkdir(half.name)
    half.rmdir()


def into_a_zip_in_a_tar(half):
    into_a_zip(half)
    with tarfile.open(half.with_name("outer.tar"), "a") as file:
        file.add(half.with_name("more.zip"), "more.zip")
    half.with_name("more.zip").unlink()


def into_a_damaged_zip(half):
    shutil.rmtree(half)
    half.with_name("more.zip").write_bytes(b"PK")


def behind_a_link(half):
    (elsewhere := half.parents[2] / "elsewhere").mkdir(exist_ok=True)
    half.rename(elsewhere / half.name)
    half.with_name("more").unlink(missing_ok=True)
    half.with_name("more").symlink_to(elsewhere)


def pair(home, spec):
    halves = [home / f"c-{half}-{spec}" for half in ("bootstrap", "workload")]
    for half in halves:
        half.mkdir(parents=True)
        (half / "version.yaml").touch()
    return halves


def found_in(path):
    """Whether each spec can be judged."""
    with ExitStack() as stack:
        return {spec.name: not spec.problem for spec in specs.find(download.opened(path, stack))}


PACKABLE_LOSSES = [
    empty,
    without_version,
    pack,
    pack_under_another_ending,
    break_off,
    into_a_zip,
    into_a_folder_called_cluster,
    into_a_zip_named_like_another_spec,
    empty_into_a_zip,
    into_a_zip_in_a_tar,
    into_a_damaged_zip,
]


@pytest.mark.parametrize(
    ("loss", "form"),
    [*itertools.product(PACKABLE_LOSSES, ["", "zip", "gztar"]), (link, ""), (behind_a_link, "")],
)
@pytest.mark.parametrize("alone", [False, True])
def test_a_spec_that_cannot_be_read_is_never_lost(tmp_path, loss, form, alone):
    root = tmp_path / "download"
    for half in pair(root / "a", "v1.34"):
        loss(half)
    if alone:  # Turtles also gathers the management cluster by itself.
        (root / "a/bootstrap").mkdir()
        (root / "a/bootstrap/version.yaml").touch()
    else:
        pair(root / "a", "good")
    found = found_in(Path(shutil.make_archive(root, form, root)) if form else root)
    assert sorted(found.values()) == ([False] if alone else [False, True]), found


def test_a_packed_link_in_place_of_a_half_is_refused(tmp_path):
    link(pair(tmp_path / "download/a", "v1.34")[0])
    with pytest.raises(CannotJudge, match="links are not followed"):
        found_in(Path(shutil.make_archive(tmp_path / "all", "gztar", tmp_path / "download")))


def test_a_workload_half_alone_is_a_spec_that_cannot_be_judged(tmp_path):
    shutil.rmtree(pair(tmp_path, "spec")[0])
    assert found_in(tmp_path) == {"c-bootstrap-spec": False}


def test_specs_are_found_at_any_depth_and_past_the_limit_it_is_said(tmp_path):
    pair(tmp_path / "x-workload-jobs", "near")
    pair(tmp_path / ("a/" * 20), "far")
    (tmp_path / "a/version.yaml").touch()
    assert found_in(tmp_path) == {"c-bootstrap-near": True, "c-bootstrap-far": True}
    pair(tmp_path / ("a/" * 40), "too-far")
    with pytest.raises(CannotJudge, match="past the limit"):
        found_in(tmp_path)


def test_a_chart_and_a_zip_that_was_unpacked_in_place_are_no_specs(tmp_path):
    root = tmp_path / "download"
    pair(root, "spec")
    Path(shutil.make_archive(tmp_path / "all", "zip", root)).rename(root / "all.zip")
    packed(root / "c-bootstrap-spec.tgz", "version.yaml")
    (root / "c-bootstrap-spec.tgz.sha256").touch()
    packed(root / "chart.tgz", "chart/templates/kubeadm-bootstrap-rbac.yaml")
    assert found_in(root) == {"c-bootstrap-spec": True}


@pytest.mark.parametrize("home", ["cluster1-workload-x", "my-workload-clusters/cluster1"])
def test_plain_archives_may_have_turtles_words_in_their_paths(run, tmp_path, home):
    as_gathered(tmp_path / "all/kind-bootstrap-cluster/gather", tmp_path / "all" / home)
    assert run("--archive", tmp_path / "all").code == 0


def test_a_lost_spec_stays_lost_in_a_replay_and_a_rerun(run, nightly):
    pack(nightly / "bootstrap/cluster1-bootstrap-first")
    first = run("--archive", nightly)
    replay = run("--archive", first.folder)
    rerun = run("--archive", nightly, "--rerun", first.folder)
    for outcome in (first, replay, rerun):
        assert outcome.verdict["problems"][0].startswith("cluster1-bootstrap-first: "), outcome
        assert outcome.rows(alias=BROKEN, status="failed")


def test_what_macos_adds_changes_no_result(run, tmp_path):
    home = tmp_path / "download/cluster1-bootstrap-spec"
    as_gathered(home, home.with_name("cluster1-workload-spec"))
    clean = run("--archive", home.parent)
    for path in list(home.parent.rglob("*")):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7\xff")
    assert clean.rows(id="no-leftovers", status="passed")
    assert run("--archive", home.parent).statuses() == clean.statuses()


def test_a_plain_tar_that_is_cut_between_two_files(nightly, tmp_path):
    whole = tmp_path / shutil.make_archive(nightly, "tar", nightly)
    with tarfile.open(whole) as tar:
        whole.write_bytes(whole.read_bytes()[: tar.getmembers()[-1].offset + 100])
    with ExitStack() as stack, pytest.raises(CannotJudge, match="damaged"):
        download.opened(whole, stack)
