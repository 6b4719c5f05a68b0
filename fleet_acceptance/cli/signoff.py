"""Writes the page that approves a release, or does not."""

import hashlib
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.report import verdict, waivers
from fleet_acceptance.report.signoff import page
from fleet_acceptance.report.signoff.decision import Decision, Terms


def main(options: dict[str, Any]) -> int:
    now, out, release = datetime.now(UTC), options["out"], options["release"]
    try:
        runs = {each.resolve(): verdict.read(each) for each in options["runs"]}
        scenarios = [each for run in runs.values() for each in run.scenarios]
        known = waivers.read(options["waivers"], scenarios) if options["waivers"] else []
        terms = Terms(now, clock.duration(options["max_age"], "--max-age"), options["require"])
        decision = Decision(list(runs.values()), known, terms)
    except CannotJudge as error:
        page.write(out, now, release, objections=[str(error)])  # Never leave an older "approved".
        raise
    inputs = [*(each / "verdict.json" for each in options["runs"]), options["waivers"]]
    page.write(
        out,
        now,
        release,
        objections=decision.objections,
        decision=decision,
        links={run.run: _link(folder, out) for folder, run in runs.items()},
        checksums={str(e): hashlib.sha256(e.read_bytes()).hexdigest() for e in inputs if e},
    )
    print("Not approved." if decision.objections else "Approved.", *decision.objections, sep="\n  ")
    print(*decision.notes, f"Sign-off page: {out}", sep="\n")
    return 1 if decision.objections else 0


def _link(folder: Path, out: Path) -> str:
    """Relative, so that the page and the run folders can be published together."""
    report = next((e for e in (folder / "allure.html", folder / "summary.md") if e.exists()), None)
    path = os.path.relpath(report or folder / "verdict.json", out.resolve().parent)
    return quote(Path(path).as_posix())
