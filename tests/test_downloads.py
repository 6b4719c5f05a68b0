"""Packed archives, and the artefacts of Turtles' nightly with their several specs."""

import io
import shutil
import tarfile
import zipfile
from contextlib import ExitStack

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


@pytest.mark.parametrize("form", ["zip", "gztar"])
def test_each_pair_is_judged_in_one_report(run, nightly, form):
    outcome = run("--archive", shutil.make_archive(nightly, form, nightly))
    assert outcome.code == 1, outcome
    nodes = {row["alias"]: row["status"] for row in outcome.rows("Nodes are Ready")}
    assert nodes == {"cluster1-bootstrap-first": "passed", BROKEN: "failed"}
    assert len(outcome.rows("Each controller is installed once", status="passed")) == 2
    assert list(outcome.verdict["left_out"]) == ["default/third"]
    assert len({each["historyId"] for each in outcome.allure()}) == len(outcome.rows())
    assert run("--archive", outcome.folder).statuses() == outcome.statuses()
    again = run("--archive", nightly, "--rerun", outcome.folder)
    assert {row["alias"] for row in again.rows()} == {BROKEN}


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


@pytest.mark.parametrize("loss", ["version", "folder", "packed", "link"])
@pytest.mark.parametrize("form", ["", "gztar"])
def test_a_spec_without_its_management_archive_is_not_a_pass(run, nightly, loss, form):
    half = nightly / "bootstrap" / BROKEN
    if loss == "packed":
        shutil.make_archive(half, "gztar", half)
    if loss == "version":
        (half / "version.yaml").unlink()
    else:
        moved = half.rename(nightly.with_name("elsewhere"))
    if loss == "link":
        half.symlink_to(moved)
    outcome = run("--archive", shutil.make_archive(nightly, form, nightly) if form else nightly)
    assert outcome.code == 2, outcome
    assert BROKEN in outcome.verdict["problems"][0]


def test_a_plain_tar_that_is_cut_between_two_files(nightly, tmp_path):
    whole = tmp_path / shutil.make_archive(nightly, "tar", nightly)
    with tarfile.open(whole) as tar:
        whole.write_bytes(whole.read_bytes()[: tar.getmembers()[-1].offset + 100])
    with ExitStack() as stack, pytest.raises(CannotJudge, match="damaged"):
        download.opened(whole, stack)
