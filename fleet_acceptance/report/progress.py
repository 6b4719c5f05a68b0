"""Lines about what a run is doing. A closed pipe or a full disk never stops the run."""

import os
import sys
from typing import TextIO


def tell(text: str) -> None:
    _write(sys.__stdout__, text)


def say(text: str) -> None:
    """For what is of interest only while it happens, and for problems."""
    _write(sys.__stderr__, text)


def _write(stream: TextIO | None, text: str) -> None:
    try:
        print(text, file=stream, flush=True)
    except OSError:
        assert stream
        # Python flushes once more as it exits, and would then change the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
