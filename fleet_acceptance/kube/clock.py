"""Wall-clock time that never jumps, and its text forms."""

import re
import time
from datetime import UTC, datetime

import durationpy

from fleet_acceptance import CannotJudge

_EPOCH_OF_MONOTONIC = time.time() - time.monotonic()


def now() -> float:
    return _EPOCH_OF_MONOTONIC + time.monotonic()


def parse(stamp: str | None) -> float | None:
    return datetime.fromisoformat(stamp).timestamp() if stamp else None


def stamp(moment: float, timespec: str = "seconds") -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec=timespec).replace("+00:00", "Z")


def span(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.1f}s" if seconds < 10 and seconds % 1 else f"{seconds:.0f}s"
    if seconds < 7200:
        return f"{seconds / 60:.0f}m"
    return f"{seconds / 3600:.0f}h" if seconds < 48 * 3600 else f"{seconds / 86400:.0f}d"


def duration(text: str, what: str) -> float:
    compact = text.replace(" ", "")
    if re.fullmatch(r"\d{1,9}(\.\d+)?", compact):
        return float(compact)
    if re.fullmatch(r"(\d{1,6}(\.\d+)?(ms|s|m|h|d)){1,4}", compact):
        return float(durationpy.from_str(compact).total_seconds())
    raise CannotJudge(f"{what} `{text}` is not a duration such as 30s, 5m or 1h30m.")
