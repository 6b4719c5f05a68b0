"""The recording of the real controllers, whole and with parts missing."""

import json
import shutil

import installations
import pytest
import yaml
from support import COMMAND, REAL, RECORDING, as_gathered, cli, edit_yaml

from fleet_acceptance.kube import clock

HEALTHY = REAL / "caapf"


@pytest.fixture
def archive(tmp_path):
    return shutil.copytree(HEALTHY, tmp_path / "archive")


def test_a_hold_in_the_settings_does_not_apply_to_one_moment(run, tmp_path):
    (tmp_path / "settings.yaml").write_text("hold: 30s")
    first = run("--archive", HEALTHY, "--settings", tmp_path / "settings.yaml")
    replay = run("--archive", first.folder, "--settings", tmp_path / "settings.yaml")
    assert [(outcome.code, outcome.verdict["hold"]) for outcome in (first, replay)] == [(0, 0)] * 2


@pytest.mark.parametrize(
    "part",
    [
        "workloads",
        "workloads/*/*/cluster/v1/node",
        "workloads/*/*/namespaces/*/v1/pod",
        "management/namespaces/*/fleet*/cluster",
        "management/namespaces/*/fleet*/bundlenamespacemapping",
    ],
)
def test_what_an_archive_lacks_is_inconclusive(run, archive, part):
    for folder in list(archive.glob(part)):
        shutil.rmtree(folder)
    outcome = run("--archive", archive)
    assert outcome.code == 2, outcome
    assert "the archive does not hold them" in outcome.output


def test_crust_gather_archives_are_judged_as_they_are(run, tmp_path):
    folder = tmp_path / "gathered"
    as_gathered(folder / "bootstrap/crust-gather", folder / "cluster1/crust-gather")
    (folder / "cluster1/crust-gather/cluster/v1/node/._worker.yaml").write_bytes(b"\0\5\26\7\xff")
    judged = run("--archive", folder).statuses().items()
    assert judged >= {e for e in run("--archive", RECORDING).statuses().items() if "passed" in e}
    shutil.rmtree(next(folder.glob("bootstrap/*/namespaces/default/fleet*/cluster")))
    assert run("--archive", folder).code == 2


def test_an_archive_is_judged_by_the_clock_of_its_capture(run, archive):
    (archive / "management/collected.timestamp").write_text('"2099-01-01T00:00:00Z"')
    assert "last checked in" in run("--archive", archive).rows("checked in recently")[0]["message"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("a: " + "[" * 10_000, "nested deeper than the limit"),
        ("#" * 9 * 2**20, "larger than the limit"),
        ("metadata: 5", "well-formed Namespace"),
    ],
    ids=["deep", "huge", "malformed"],
)
def test_a_bad_file_is_named(run, archive, content, complaint):
    (archive / "management/cluster/v1/namespace/default.yaml").write_text(content)
    outcome = run("--archive", archive)
    assert outcome.code == 2
    assert complaint in outcome.output and "default.yaml" in outcome.output


def test_a_link_out_of_the_archive_is_not_followed(run, archive, tmp_path):
    (tmp_path / "private.yaml").write_text("metadata: {name: private}")
    (archive / "management/cluster/v1/namespace/link.yaml").symlink_to(tmp_path / "private.yaml")
    assert "not a file inside the archive" in run("--archive", archive).output


def test_a_later_format_is_refused(run, archive):
    (archive / "management/capture.json").write_text('{"format": 99}')
    assert "has format 99" in run("--archive", archive).output


def test_a_cni_from_a_resource_set_does_not_apply_and_says_why(stage, run, tmp_path):
    assert (
        cli(
            "snapshot",
            "--kubeconfig",
            stage("healthy-resource-set").kubeconfig,
            "--out",
            tmp_path / "s",
        ).code
        == 0
    )
    (row,) = run("--archive", tmp_path / "s").rows("CNI is installed by Fleet")
    assert (row["status"], row["message"]) == (
        "not-applicable",
        "Its CNI comes from the ClusterResourceSet network.",
    )
    assert "is not empty" in cli("snapshot", "--out", tmp_path / "s").output


def test_a_missing_cni_source_cannot_make_the_rule_go_away(run, archive):
    for source in archive.glob("management/namespaces/classes/fleet*/*/calico-cni.yaml"):
        edit_yaml(source, lambda item: item["spec"].update(targets=[{"clusterName": "another"}]))
    assert run("--archive", archive).rows("CNI is installed by Fleet")[0]["status"] == "failed"


def test_a_cluster_that_rancher_provisioned_is_left_out(run, archive):
    original = next(archive.glob("management/namespaces/default/cluster.x*/cluster/*.yaml"))
    item = yaml.safe_load(original.read_text())
    owner = {
        "apiVersion": "provisioning.cattle.io/v1",
        "kind": "Cluster",
        "name": "rke2",
        "uid": "1",
    }
    item["metadata"] |= {"name": "rke2", "uid": "2", "ownerReferences": [owner]}
    original.with_name("rke2.yaml").write_text(yaml.safe_dump(item))
    outcome = run("--archive", archive)
    assert (outcome.code, outcome.rows(cluster="default/rke2")) == (0, [])


@pytest.mark.parametrize(("tag", "mode"), [("v0.25.4", "caapf"), ("v0.26.1", "rancher")])
def test_the_mode_of_a_turtles_that_was_given_no_gate(run, archive, tag, mode):
    turtles = next(archive.glob("management/namespaces/cattle-turtles-system/*/deployment/*.yaml"))
    edit_yaml(
        turtles,
        lambda item: item["spec"]["template"]["spec"].update(
            containers=[{"name": "m", "image": f"host:5000/turtles:{tag}"}]
        ),
    )
    verdict = run("--archive", archive).verdict
    assert (verdict["mode"], verdict["versions"]["Turtles"]) == (mode, tag)


def test_one_missing_file_is_noticed(run, archive):
    next(archive.glob("workloads/*/*/cluster/v1/node/*")).unlink()
    assert run("--archive", archive).code == 2


def test_evidence_remembers_that_a_kind_could_no_longer_be_read(run, archive):
    capture = json.loads((path := archive / "management/capture.json").read_text())
    capture["kinds"]["clusters.fleet.cattle.io"] |= {"until": 1, "problem": "the watch stalled"}
    path.write_text(json.dumps(capture))
    assert run("--archive", archive).code == 2


@pytest.mark.parametrize(("age", "status"), [(1, "inconclusive"), (3600, "failed")])
def test_one_moment_shows_a_stuck_deletion_only_when_it_is_old(run, archive, age, status):
    at = json.loads((archive / "management/capture.json").read_text())["at"]
    bundle = next(archive.glob("management/namespaces/classes/*/bundle/*"))
    edit_yaml(bundle, lambda item: item["metadata"].update(deletionTimestamp=clock.stamp(at - age)))
    assert run("--archive", archive).rows("No deletion is stuck")[0]["status"] == status


def test_one_archive_always_gives_the_same_words(run, tmp_path):
    no_address = installations.status(podIP=None, podIPs=None)
    edit = installations.workload.patch("Pod", "*", no_address)
    archive = installations.write(tmp_path / "edited", edit)
    messages = set()
    for seed in ("1", "2"):
        outcome = run("--archive", archive, command=COMMAND, env={"PYTHONHASHSEED": seed})
        messages.add(tuple(row["message"] for row in outcome.rows(status="failed")))
    assert len(messages) == 1 and any(*messages), messages
