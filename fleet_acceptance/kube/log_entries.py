"""The time and the gist of a log line, in the forms of zap, logrus, klog and Rust's tracing."""

import contextlib
import re
from dataclasses import dataclass
from datetime import UTC, datetime

from fleet_acceptance.kube import clock

MAX_GIST = 600
# What has not been said again for this long has been got over. Controllers retry sooner.
STALE = 3600
_STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)")
_KLOG = re.compile(r"^[IWEF](\d\d)(\d\d) (\d\d:\d\d:\d\d)\S* +\d+ \S+\] ")
_MILD = re.compile(r'^[IW]\d{4} |\b(INFO|WARN(ING)?)\b|level"?[=:] ?"?(info|warn)')
# A program that will try again may log its failure below the level of an error.
_FAILED_ATTEMPT = re.compile(r"reconcile failed|failed to (list|watch) ", re.I)
# When one part of a Go program fails, the others are called off, and each logs that as an error.
_CALLED_OFF = re.compile(r"(context canceled|failed waiting for \S+ Informer to sync)\W*$")
_QUOTED = r'"((?:[^"\\]|\\.)*)'
_MESSAGE = re.compile(rf'(?:"msg": ?|\bmsg=|^){_QUOTED}')
# CAAPF wraps the API server's answer in a dozen of Rust's types.
_ANSWER = re.compile(rf"\b\w+\(\w+\(.*? message: {_QUOTED}.*")
# Rust's tracing does not quote an error. After it come a dump of that answer, and other fields.
_TRACED = re.compile(r"::\w+: error=(.+?)(?:: \w+ \(Status \{| object\.ref=|$)")
# Libraries put these before any error: a heading, and the place in their own source.
_HEADINGS = ("Reconciler error", "Unhandled Error")
_SOURCE_LINE = re.compile(r"^\S+\.go:\d+: ")
_LINE_BREAK = re.compile(r"(\\r)?\\n")
_ERROR = re.compile(rf'(?:"err(?:or)?": ?|\berr(?:or)?=){_QUOTED}')


@dataclass(frozen=True)
class Entry:
    at: float | None
    text: str
    # Its level is below that of an error, or it is only the result of another error.
    is_mild: bool


def read(line: str, not_before: float) -> Entry:
    """klog leaves out the year, which is taken to be the first that fits `not_before`."""
    at, rest = None, line
    with contextlib.suppress(ValueError):
        if found := _KLOG.match(line):
            year, rest = datetime.fromtimestamp(not_before, UTC).year, line[found.end() :]
            times = (
                f"{candidate}-{found[1]}-{found[2]}T{found[3]}Z" for candidate in (year, year + 1)
            )
            at = next(filter(lambda t: t and t > not_before - 86400, map(clock.parse, times)), None)
        elif found := _STAMP.search(line, 0, 80):
            at, rest = clock.parse(found[0]), line.removeprefix(found[0]).strip()
    if traced := _TRACED.search(rest):
        rest = traced[1]
    rest = _ANSWER.sub(lambda found: found[1].replace('\\"', '"'), rest)
    message, error = (pattern.search(rest) for pattern in (_MESSAGE, _ERROR))
    if message:
        parts = (part[1] for part in (message, error) if part and part[1] not in _HEADINGS)
        rest = _LINE_BREAK.sub(" ", ": ".join(parts).replace('\\"', '"')) or rest
    rest = _SOURCE_LINE.sub("", rest)
    if len(rest) > MAX_GIST:
        rest = f"{rest[:150]} ... {rest[150 - MAX_GIST :]}"
    is_low = _MILD.search(line, 0, 80) and not _FAILED_ATTEMPT.search(rest)
    return Entry(at, rest, bool(is_low or _CALLED_OFF.search(rest)))
