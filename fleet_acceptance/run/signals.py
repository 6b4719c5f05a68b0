"""SIGINT and SIGTERM stop the judging once, and never the clean-up or the reports."""

import signal
from types import FrameType

from fleet_acceptance.report.progress import say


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
        say("Finishing the clean-up and the reports first.")
