"""Wall-clock time that never jumps, and its text forms."""

import time
from datetime import UTC, datetime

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
    return f"{seconds / 60:.0f}m" if seconds < 7200 else f"{seconds / 3600:.0f}h"
