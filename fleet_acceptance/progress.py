"""Lines about what a run is doing."""

import contextlib
import sys


def say(text: str) -> None:
    """Ctrl-C also ends a `| tee`, and a closed pipe must never stop a clean-up."""
    with contextlib.suppress(OSError):
        print(text, file=sys.__stderr__, flush=True)
