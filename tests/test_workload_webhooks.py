"""The rule about a workload cluster's webhooks passes only on what was read."""

import shutil

import installations

RULE = "--tags", "@id:webhooks-served"


def test_it_does_not_apply_to_an_archive_without_services(run, tmp_path):
    archive = installations.write(tmp_path / "archive")
    assert [row["status"] for row in run("--archive", archive, *RULE).verdict["results"]] == [
        "passed"
    ]
    (services,) = archive.glob("workloads/**/v1/service")
    shutil.rmtree(services)
    (row,) = run("--archive", archive, *RULE).verdict["results"]
    assert row["status"] == "not-applicable"
    assert "leaves out its webhooks or its Services" in row["message"]
