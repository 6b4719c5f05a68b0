"""Waits for something that the run does not watch, by asking again and again."""

import time
from collections.abc import Callable

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.report.progress import say


def until_solved(problem: Callable[[], str], seconds: float) -> None:
    """Calls `problem` until it returns "". Raises its last answer when the time is up."""
    started = clock.now()
    next_progress = started + 3
    while text := problem():
        waited = clock.now() - started
        if waited > seconds:
            raise CannotJudge(text)
        if clock.now() > next_progress:
            say(f"  ... waiting, because {text}")
            next_progress += 30
        time.sleep(min(0.1 + waited / 20, 2))
