"""SIGINT and SIGTERM stop the judging once, and never the clean-up or the reports."""

import contextlib
import os
import signal
from types import FrameType


class Interruption:
    def __init__(self) -> None:
        self.happened = False
        self.shielded = False
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # Under nohup, a hang-up is meant to be ignored.
            if number and (name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN):
                signal.signal(number, self._handle)

    def _handle(self, number: int, frame: FrameType | None) -> None:
        self.happened = True
        if not self.shielded:
            self.shielded = True
            raise KeyboardInterrupt
        # `print` raises if the signal came during another `print`, which would end the clean-up.
        with contextlib.suppress(OSError):
            os.write(2, b"Finishing the clean-up and the reports first.\n")
