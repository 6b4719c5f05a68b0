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
from fleet_acceptance.report.signoff.decision import Decision
from fleet_acceptance.report.signoff.terms import Terms


def main(options: dict[str, Any]) -> int:
    now, out, release = datetime.now(UTC), options["out"], options["release"]
    try:
        runs = {folder.resolve(): verdict.read(folder) for folder in options["runs"]}
        scenarios = [scenario for run in runs.values() for scenario in run.scenarios]
        known = waivers.read(options["waivers"], scenarios) if options["waivers"] else []
        max_age = clock.duration(options["max_age"], "--max-age")
        terms = Terms(now, max_age, options["require"], release)
        decision = Decision(list(runs.values()), known, terms)
    except CannotJudge as error:
        page.write(out, now, release, objections=[str(error)])  # Never leave an older "approved".
        raise
    inputs = [*(folder / "verdict.json" for folder in options["runs"]), options["waivers"]]
    page.write(
        out,
        now,
        release,
        objections=decision.objections,
        decision=decision,
        links={run.run: _link(folder, out) for folder, run in runs.items()},
        checksums={file: hashlib.sha256(file.read_bytes()).hexdigest() for file in inputs if file},
    )
    print("Not approved." if decision.objections else "Approved.", *decision.objections, sep="\n  ")
    for outcome in decision.behaviours:
        print(f"{outcome.title}: {decision.verdict_on(outcome)}")
    print(*decision.notes, f"Sign-off page: {out}", sep="\n")
    return 1 if decision.objections else 0


def _link(folder: Path, out: Path) -> str:
    """Returns a relative link, so that the page and the run folders can be published together."""
    reports = (folder / name for name in ("allure.html", "summary.md", "verdict.json"))
    path = os.path.relpath(next(filter(Path.exists, reports)), out.resolve().parent)
    return quote(Path(path).as_posix())
