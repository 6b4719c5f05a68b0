"""The little that is kept of logs, events and version documents."""

import re
from collections.abc import Iterable

from fleet_acceptance.files import redaction
from fleet_acceptance.kube.projection import Shape, project
from fleet_acceptance.kube.resource import Json

MAX_LOG_LINES = 50
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
# What a program prints after its error: the help of every option, or Go's stack frames.
_APPENDIX = re.compile(r"^ +(-\w, )?--?\w.*(\n {4}\t.*)?|^\S.*\)\n\t\S+\.go:\d+.*", re.M)
_REASON_FOLLOWS = re.compile(r"(panicked at \S+:)\r?\n")
# Fleet logs some dead ends as mere information. "Cannot find" is how every new agent starts.
_TROUBLE = re.compile(
    r"error|fail|panic|fatal|warn|unable|forbidden|conflict|invalid|cannot (?!find)|can't "
    r"|not \w+ yet|\[(emerg|alert|crit)|, (waiting|requeue)\b|^[EWF]\d{4} ",
    re.I,
)
_EVENT: Shape = {
    "apiVersion": True,
    "kind": True,
    "metadata": {"name": True, "namespace": True},
    "involvedObject": {"kind": True, "namespace": True, "name": True, "uid": True},
    "type": True,
    "reason": True,
    "message": redaction.scrub,
    "count": True,
    "firstTimestamp": True,
    "lastTimestamp": True,
    "eventTime": True,
    "series": {"count": True, "lastObservedTime": True},
}


def troubled_lines(log: str) -> list[str]:
    plain = _REASON_FOLLOWS.sub(r"\1 ", _APPENDIX.sub("", _COLOURS.sub("", log)))
    lines = [line for line in plain.splitlines() if _TROUBLE.search(line)]
    return [redaction.scrub(line) for line in lines[-MAX_LOG_LINES:]]


def trimmed_events(events: Iterable[Json]) -> list[Json]:
    return [project(event, _EVENT) for event in events]


def trimmed_version(version: Json) -> Json:
    return {key: str(version.get(key, "")) for key in ("major", "minor", "gitVersion")}
