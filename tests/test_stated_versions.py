"""An add-on's version, the agent's version and selectors, judged on edits of a real recording."""

import installations
import pytest
from installations import labels, management, second_cluster, spec, workload
from table.parts import AGENT, AGENT_POD, CAPI_CLUSTER, first_container

ONE = 'Given the cluster "default/cluster1"'
AT = 'Then the add-on "calico-cni" is ready on it at version'
SAME = "Then its agent has the same version as Fleet"


@pytest.fixture
def judge(run, tmp_path):
    """Returns the rows of each scenario, given as its steps."""

    def judged(scenarios, *edits):
        text = "".join(f"Scenario: S{n}\n{steps}\n" for n, steps in enumerate(scenarios))
        (tmp_path / "my.feature").write_text(f"Feature: F\n{text}")
        archive = installations.write(tmp_path / "archive", *edits)
        outcome = run(tmp_path / "my.feature", "--archive", archive)
        return [outcome.rows(f"S{n}") for n in range(len(scenarios))]

    return judged


def deployed(version):
    options = {"helm": {"version": version}}
    return management.patch(
        "BundleDeployment", "*/calico-cni", spec(options=options, stagedOptions=options)
    )


def image(archive, kind, name, reference):
    return archive.patch(kind, name, first_container(image=reference))


def test_an_add_on_is_held_to_a_version_or_range(judge):
    table = "Then its add-ons are:\n| version | add-on | state |\n| {} | calico-cni | ready |"
    steps = [f'{AT} "0.0.1"', f'{AT} ">=0.0.1, <1"', table.format("0.0.x"), table.format("")]
    steps += [f'{AT} "0.0.2"', f'{AT} ">0.0.1"', table.format("1.x")]
    rows = [row for (row,) in judge([f"{ONE}\n{step}" for step in steps])]
    assert [row["status"] for row in rows] == ["passed"] * 4 + ["failed"] * 3
    assert "is at version 0.0.1 on default/cluster1, expected 0.0.2" in rows[4]["message"]


def test_the_clusters_own_version_counts_and_not_the_one_that_its_source_names(judge):
    customised = spec(targets=[{"clusterSelector": {}, "helm": {"version": "0.0.7"}}])
    edits = [management.patch(kind, "*/calico-cni", customised) for kind in ("Bundle", "HelmOp")]
    rows = judge([f'{ONE}\n{AT} "0.0.1"', f'{ONE}\n{AT} "0.0.7"'], *edits, deployed("0.0.7"))
    assert [row["status"] for (row,) in rows] == ["failed", "passed"]


@pytest.mark.parametrize(
    ("version", "changes", "words"),
    [
        (None, {}, "records no chart version"),
        ("^0.0.1", spec(helm={"version": "^0.0.1"}), "does not record what it chose"),
        (
            "0.0.1",
            labels({"fleet.cattle.io/repo-name": "infra"}) | spec(helm={"repo": None}),
            "records no chart version",
        ),
    ],
)
def test_a_version_that_fleet_does_not_record_is_inconclusive(judge, version, changes, words):
    edits = deployed(version), management.patch("Bundle", "*/calico-cni", changes)
    ((row,),) = judge([f'{ONE}\n{AT} "*"'], management.remove("HelmOp"), *edits)
    assert (row["status"], words in row["message"]) == ("inconclusive", True), row


@pytest.mark.parametrize(
    ("fleet", "agent", "pod", "status", "words"),
    [
        (":v0.15.1", ":v0.15.1", ":v0.15.1@sha256:ab", "passed", ""),
        (
            ":v0.15.1",
            ":v0.14.0",
            ":v0.14.0",
            "failed",
            "has version v0.14.0, and Fleet has v0.15.1",
        ),
        (":v0.15.1", ":v0.15.1", ":v0.14.0", "failed", "still runs"),
        ("", "", "", "inconclusive", "no tag that names a version"),
        ("@sha256:ab", ":v0.15.1", ":v0.15.1", "inconclusive", "no tag that names a version"),
    ],
)
def test_the_agents_version_is_held_against_fleets(judge, fleet, agent, pod, status, words):
    ((row,),) = judge(
        [f"{ONE}\n{SAME}"],
        image(management, "Deployment", "*/fleet-controller", f"mirror:5000/fleet{fleet}"),
        image(workload, "Deployment", AGENT, f"mirror:5000/fleet-agent{agent}"),
        image(workload, "Pod", AGENT_POD, f"mirror:5000/fleet-agent{pod}"),
    )
    assert (row["status"], words in row["message"]) == (status, True), row


def test_a_selector_chooses_clusters(judge):
    selectors = ["cni in (calico, cilium), env!=prod", "env", "!env", "cni notin (calico)"]
    chosen = judge(
        [f'Given a cluster labelled "{text}"\nThen Fleet knows it' for text in selectors],
        second_cluster("prod"),
        management.patch(CAPI_CLUSTER, "default/prod", labels({"env": "prod"})),
    )
    assert [[(row["cluster"], row["status"]) for row in rows] for rows in chosen] == [
        [("default/cluster1", "passed")],
        [("default/prod", "passed")],
        [("default/cluster1", "passed")],
        [("management", "inconclusive")],
    ]
