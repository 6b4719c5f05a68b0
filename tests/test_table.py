"""Judges every row of the table in tests/table with the real features."""

import functools
import tempfile
from pathlib import Path

import installations
import pytest
from support import ROOT, cli
from table import ROWS

from fleet_acceptance.report import verdict
from fleet_sandbox import proof

# The last test uses the verdicts of all the others.
pytestmark = pytest.mark.xdist_group("table")


@functools.cache
def judged(name):
    row = ROWS[name]
    with tempfile.TemporaryDirectory() as folder:
        now, before, reports = (Path(folder, part) for part in ("now", "before", "reports"))
        installations.write(now, *(row.before or ()), *row.edits, base=row.base)
        options = ["--archive", now, "--reports", reports, "--no-html"]
        if row.before is not None:
            options += ["--baseline", installations.write(before, *row.before, base=row.base)]
        if row.stories:
            options += ["--built-in", ROOT / "examples/stories"]
        cli("run", *options)
        return verdict.read(reports / "latest")


@pytest.mark.parametrize("name", ROWS)
def test_the_verdict_names_the_fault_or_passes(name):
    objection = proof.objection(judged(name), ROWS[name].says)
    assert not objection, objection


def test_every_then_fails_on_some_row_unless_prove_shows_it():
    thens = proof.never_failed([judged(name) for name in ROWS])
    assert [str(then) for then in thens if not then.needs_a_live_scene] == []
