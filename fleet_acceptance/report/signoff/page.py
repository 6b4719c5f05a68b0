"""Writes the sign-off page."""

from datetime import datetime
from pathlib import Path

import jinja2

from fleet_acceptance.kube import clock
from fleet_acceptance.report import digest
from fleet_acceptance.report.signoff import terms
from fleet_acceptance.report.verdict import Difference, Status, Verdict

MAX_LISTED = 25


def write(out: Path, now: datetime, release: str, objections: list[str], **content: object) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "span": clock.span,
        "versions": terms.versions,
        "changes": _changes,
        "notices": digest.notices,
    }
    page = environment.get_template("page.html").render(
        now=now,
        release=release,
        approved=not objections,
        objections=objections,
        most=MAX_LISTED,
        **content,
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(page, encoding="utf-8")


def _changes(run: Verdict) -> list[Difference]:
    """Returns what changed since the previous run, without results that say nothing themselves."""
    silent = (row for row in run.results if row.follows or row.status is Status.NOT_APPLICABLE)
    names = {f"{row.scenario}: {row.alias or row.cluster}" for row in silent}
    return [change for change in run.since_previous if change.what not in names]
