"""`prove` must be able to fail too. The whole proof is `make prove`."""

import re
from dataclasses import replace

from msgspec import structs
from support import ROOT, cli

from fleet_acceptance.report import verdict
from fleet_acceptance.report.verdict import Status
from fleet_sandbox import scenes
from fleet_sandbox.proof import Proof, never_failed

SCENARIO = "An imported cluster is listed once across all workspaces"


def proof(fault, message=None, step=2):
    record = verdict.read(ROOT / "tests/data/run-format-1")
    if message:
        row = next(each for each in record.results if each.scenario == SCENARIO)
        failed = structs.replace(row, status=Status.FAILED, message=message, step=step)
        record = structs.replace(record, results=[failed], verdict=Status.FAILED)
    return Proof(replace(scenes.named(fault), says="twice" * (fault != "healthy")), record)


def test_objections():
    assert proof("double-registration", "twice").objection == ""
    assert proof("double-registration").objection.startswith("not caught")
    assert "does not name the fault" in proof("double-registration", "something else").objection
    assert proof("healthy", "twice").objection.startswith("false alarm")


def test_every_then_needs_a_fault_of_its_own():
    def unproved(step):
        found = never_failed([proof("double-registration", "twice", step).record])
        return [str(then).partition('" in')[0] for then in found if SCENARIO in str(then)]

    assert unproved(step=2) == ['"And it stays that way']
    assert len(unproved(step=1)) == 2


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
