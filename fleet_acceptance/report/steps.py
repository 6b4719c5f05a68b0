"""What each step did for one cluster. Allure shows it, and the verdict is too small for it."""

from collections.abc import Mapping
from dataclasses import dataclass

from fleet_acceptance.report.verdict import Status


@dataclass(frozen=True)
class Attachment:
    name: str
    content: str | bytes
    media_type: str = "text/plain"
    extension: str = "txt"


@dataclass(frozen=True)
class StepResult:
    status: Status
    started: float
    finished: float
    # What it saw, or why it did not pass.
    note: str = ""
    attachments: tuple[Attachment, ...] = ()
    # From `allure.step`, by title.
    inner: tuple[tuple[str, "StepResult"], ...] = ()


# By scenario identity and cluster, then by the step's index.
StepResults = Mapping[tuple[str, str], Mapping[int, StepResult]]
