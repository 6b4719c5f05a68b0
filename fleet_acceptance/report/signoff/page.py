"""The `signoff` command and its page."""

import hashlib
import sys
from datetime import UTC, datetime
from pathlib import Path

import jinja2

from fleet_acceptance import verdict
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.report.signoff import waivers
from fleet_acceptance.report.signoff.decision import STATES, Decision

MAX_LISTED = 25


def sign_off(folders: list[Path], waiver_file: Path | None, out: Path) -> int:
    now = datetime.now(UTC)
    try:
        runs = list({each.resolve(): verdict.read(each) for each in folders}.values())
        scenarios = [each for run in runs for each in run.scenarios]
        decision = Decision(
            runs, waivers.read(waiver_file, scenarios) if waiver_file else [], now.date()
        )
    except CannotJudge as error:
        _write(
            out, now, approved=False, objections=[str(error)]
        )  # Never leave an older "approved".
        print(error, file=sys.stderr)
        return 2
    inputs = [*(each / "verdict.json" for each in folders), *filter(None, [waiver_file])]
    _write(
        out,
        now,
        approved=decision.approved,
        objections=decision.objections,
        decision=decision,
        open_rows=sorted(
            decision.open_rows, key=lambda each: (bool(each[1].follows), each[1].status.rank)
        ),
        checksums={str(path): hashlib.sha256(path.read_bytes()).hexdigest() for path in inputs},
    )
    print("Approved." if decision.approved else "Not approved.", *decision.objections, sep="\n  ")
    print(f"Sign-off page: {out}")
    return 0 if decision.approved else 1


def _write(out: Path, now: datetime, **content: object) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("page.html").render(
        now=now, states=STATES, most=MAX_LISTED, **content
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(page, encoding="utf-8")
