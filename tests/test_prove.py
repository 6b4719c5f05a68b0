"""`prove` must be able to fail too. The whole proof is `make prove`."""

import re

import pytest
from msgspec.structs import replace
from support import ROOT, cli

from fleet_acceptance.report import verdict
from fleet_acceptance.report.verdict import Status
from fleet_sandbox import scenes
from fleet_sandbox.proof import Proof, never_failed, objection
from fleet_sandbox.scenes.scene import Scene

SCENARIO = "An imported cluster is listed once across all workspaces"


def record_of(*messages, step=2):
    """Returns a stored verdict that passed, or the same with one failure for each message."""
    record = verdict.read(ROOT / "tests/data/run-format-1")
    if not messages:
        return record
    row = next(row for row in record.results if row.scenario == SCENARIO)
    failed = [replace(row, status=Status.FAILED, message=text, step=step) for text in messages]
    return replace(record, results=failed, verdict=Status.FAILED)


@pytest.mark.parametrize(
    ("messages", "says", "one_failure", "start"),
    [
        (["twice"], "twice", True, ""),
        (["twice", "another"], "twice", False, ""),
        ([], "", False, ""),
        ([], "twice", False, "not caught"),
        (["another"], "twice", False, "the first failure does not name the fault"),
        (["another", "twice"], "twice", False, "the first failure does not name the fault"),
        (["twice", "another"], "twice", True, "one fault gave 2 failures"),
        (["twice"], "", False, "false alarm"),
    ],
)
def test_objections(messages, says, one_failure, start):
    found = objection(record_of(*messages), says, one_failure=one_failure)
    assert found.partition(":")[0] == start


def test_what_follows_from_a_fault_must_be_said_too():
    scene = Scene("name", "summary", "twice", also_says="serves another")
    assert Proof(scene, record_of("twice", "it serves another")).objection == ""
    assert Proof(scene, record_of("twice")).objection == "no failure says: serves another"


def test_every_then_needs_a_fault_of_its_own():
    def unproved(step):
        thens = never_failed([record_of("twice", step=step)])
        return [then for then in thens if then.scenario.name == SCENARIO]

    (stays,) = unproved(step=2)
    assert str(stays).startswith('"And it stays that way')
    assert [then.needs_a_live_scene for then in unproved(step=1)] == [False, True]


@pytest.mark.live
def test_the_first_three_faults_are_caught_and_named():
    outcome = cli(
        "prove", "double-registration", "host-port-taken", "agent-needs-the-cni-it-delivers"
    )
    assert outcome.code == 0, outcome
    assert len(re.findall(r"(?m)^[a-z-]{10,} .* X", outcome.output)) == 3


def test_an_unknown_fault():
    assert "Did you mean `host-port-taken`" in cli("prove", "host-port-takn").output


def test_the_docs_list_every_shipped_defect():
    table = (ROOT / "docs/defects.md").read_text()
    assert [scene.name for scene in scenes.shipped.SCENES if f"`{scene.name}`" not in table] == []
