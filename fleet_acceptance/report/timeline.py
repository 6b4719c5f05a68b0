"""A cluster's timeline as text."""

from fleet_acceptance.kube import clock
from fleet_acceptance.report.verdict import Stage

_WORDS = {
    "ok": "ok",
    "broken": "BROKEN",
    "follows": "waits",
    "unseen": "unseen",
    "pending": "not yet",
}


def offset(seconds: float | None) -> str:
    return "" if seconds is None else f"{'-' if seconds < 0 else '+'}{clock.span(abs(seconds))}"


def time_of(stage: Stage) -> str:
    """From the control plane's start, which itself shows the time of day."""
    is_start = stage.link == "control plane up" or stage.seconds is None
    return stage.at.replace("T", " ").rstrip("Z") if is_start else offset(stage.seconds)


def lines(stages: list[Stage]) -> list[str]:
    return [
        f"{_WORDS[each.state]:8}{each.link:24}{time_of(each):7} {each.note}".rstrip()
        for each in stages
    ]
