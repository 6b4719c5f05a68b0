"""A cluster's timeline as text."""

from fleet_acceptance.kube import clock
from fleet_acceptance.model.links import Link
from fleet_acceptance.report.verdict import Stage

START = Link.CONTROL_PLANE
WORDS = {
    "ok": "ok",
    "broken": "FAILED",
    "follows": "waiting",
    "unseen": "not read",
    "pending": "not yet",
}


def offset(seconds: float | None) -> str:
    return "" if seconds is None else f"{'-' if seconds < 0 else '+'}{clock.span(abs(seconds))}"


def text(stages: list[Stage]) -> str:
    """Returns a line for each link. The first has the time of day, and the others count from it."""
    lines = []
    for stage in stages:
        time = offset(stage.seconds)
        if stage.link == START or not time:
            time = stage.at.replace("T", " ").rstrip("Z")
        lines.append(f"{WORDS[stage.state]:10}{stage.link:24}{time:7} {stage.note}".rstrip())
    return "\n".join(lines)
