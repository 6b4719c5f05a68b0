"""The record of a run, as stored in verdict.json. Every report is drawn from it."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Literal

import msgspec

from fleet_acceptance import documents

FORMAT = 1
MAX_BYTES = 256 * 2**20


class Status(StrEnum):
    """Worst first."""

    FAILED = "failed"
    INCONCLUSIVE = "inconclusive"
    PASSED = "passed"
    NOT_APPLICABLE = "not-applicable"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def is_bad(self) -> bool:
        return self in (Status.FAILED, Status.INCONCLUSIVE)


_RANKS = {status: rank for rank, status in enumerate(Status)}
EXIT_CODES = {Status.PASSED: 0, Status.FAILED: 1, Status.INCONCLUSIVE: 2}


class Row(msgspec.Struct):
    feature: str
    rule: str
    scenario: str
    tags: list[str]
    cluster: str
    status: Status
    message: str = ""
    # The root cause, and the scenario that reports it if this row only follows from it.
    cause: str = ""
    follows: str = ""
    # The index of the step that decided a row which did not pass.
    step: int | None = None
    # What stands for the cluster across nights, when its name is new each time.
    alias: str = ""
    started: float = 0
    finished: float = 0


class Scenario(msgspec.Struct):
    """One scenario of the suite, whether or not this run selected it."""

    feature: str
    rule: str
    name: str
    tags: list[str]
    description: str
    steps: list[str]
    selected: bool


class Difference(msgspec.Struct):
    what: str
    before: str
    after: str


class Verdict(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    verdict: Status = Status.INCONCLUSIVE
    target: Literal["live", "sandbox", "archive"] = "live"
    # True for a sandbox, however it was reached.
    rehearsal: bool = False
    run: str
    suite: str
    label: str = ""
    # The uid of kube-system, which tells one management cluster from another.
    installation: str = ""
    mode: str = ""
    started: str
    finished: str = ""
    hold: float = 0
    tags: str = ""
    clusters: list[str] = []
    shard: str = ""
    rerun_of: str = ""
    interrupted: bool = False
    versions: dict[str, str] = {}
    # What went wrong outside any scenario. Any entry keeps the run from passing.
    problems: list[str] = []
    previous_run: str = ""
    since_previous: list[Difference] = []
    scenarios: list[Scenario] = []
    results: list[Row] = []

    def counts(self) -> Counter[Status]:
        return Counter(row.status for row in self.results)

    def tally(self) -> str:
        counts = self.counts()
        return ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])

    def decide(self) -> Status:
        counts = self.counts()
        if counts[Status.FAILED]:
            return Status.FAILED
        if self.problems or counts[Status.INCONCLUSIVE] or not counts[Status.PASSED]:
            return Status.INCONCLUSIVE
        return Status.PASSED

    def bad_rows(self) -> list[Row]:
        """Root causes first."""
        bad = (row for row in self.results if row.status.is_bad)
        return sorted(bad, key=lambda row: (bool(row.follows), row.status.rank))


def read(folder: Path) -> Verdict:
    path = folder / "verdict.json"
    return documents.parse_versioned(documents.read_text(path, MAX_BYTES), Verdict, FORMAT, path)
