"""Picks the lines of a pod's log that may explain a failure."""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from fleet_acceptance.diagnosis.quotes import SAYS_NOTHING, Quote, Rank, kind_of
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock, log_entries
from fleet_acceptance.kube.log_entries import STALE
from fleet_acceptance.kube.mirror import View
from fleet_acceptance.model.core import Pod

MAX_LOG_LINES = 3
CANNOT_READ = re.compile(
    r"(failed to|cannot) (list|watch)|watch list error|no matches for kind|failed to get API", re.I
)


def mention_of(names: set[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, sorted(names)))})(?![\w-])")


def errors(
    view: View, pod: Pod, since: float, mention: re.Pattern[str] | None = None
) -> Iterator[Quote]:
    """Yields the latest errors of each container, starting with those that have restarted."""
    restarted = [status["name"] for status in pod.containers if status.get("restartCount")]
    others = [spec["name"] for spec in pod.spec["containers"]]
    for container in dict.fromkeys(restarted + pod.awaited_init_containers + others):
        entries = [
            log_entries.read(line, pod.created or 0)
            for line in view.mirror.log(pod.namespace, pod.name, container)
            if not SAYS_NOTHING.search(line) and (mention is None or mention.search(line))
        ]
        newest = max((entry.at or 0 for entry in entries), default=0)
        floor = max(int(since), newest - STALE)
        recent = [entry for entry in entries if entry.at is None or entry.at >= floor]
        # A program that is killed gets no last words, so its errors are those that it lived with.
        was_killed = pod.ran_out_of_memory(container, view.now)
        for entry in _latest_distinct(recent):
            when = f", {clock.stamp(entry.at)}" if entry.at else ""
            command = ("logs", "-n", pod.namespace, pod.name, "-c", container)
            rank = Rank.WARNING if entry.is_mild or was_killed else Rank.POD_ERROR
            # A panic has no time of its own.
            at = entry.at or (newest if entry is entries[-1] else 0)
            text = redaction.scrub(entry.text)
            yield Quote(rank, text, f"log of {pod}{when}", command, at, pod=pod)


def _latest_distinct(entries: list[log_entries.Entry]) -> list[log_entries.Entry]:
    """Returns the last few errors, newest first, and the longest warning just before the last.

    What came before three repeats of an error is over.
    """
    found: dict[str, log_entries.Entry] = {}
    severe = [entry for entry in entries if not entry.is_mild]
    # A Go command prints its last error once more as it exits, with less around it.
    echoes = {f"Error: {entry.text.partition(': ')[2]}" for entry in severe if entry.at}
    severe = [entry for entry in severe if entry.at or entry.text not in echoes]
    repeats = 0
    for entry in reversed(severe or entries):
        found.setdefault(kind_of(entry.text), entry)
        if kind_of(entry.text) == next(iter(found)):
            repeats += 1
        if repeats == 3 or len(found) == MAX_LOG_LINES:
            break
    from_the_last_error = list(dropwhile(lambda entry: entry.is_mild, reversed(entries)))
    warnings = takewhile(lambda entry: entry.is_mild, from_the_last_error[1 : MAX_LOG_LINES + 1])
    return [*found.values(), *sorted(warnings, key=lambda entry: len(entry.text))[-1:]]
