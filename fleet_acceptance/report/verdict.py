"""The record of a run, as stored in verdict.json. Every report is drawn from it."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from fleet_acceptance.files import documents
from fleet_acceptance.model.links import Link
from fleet_acceptance.report import migrations

FORMAT = 3
MAX_BYTES = 256 * 2**20


class Status(StrEnum):
    """Worst first."""

    FAILED = "failed"
    INCONCLUSIVE = "inconclusive"
    WAIVED = "waived"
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


class Found(msgspec.Struct, frozen=True):
    """A finding as it is stored. The first three fields are its identity."""

    cluster: str
    link: str
    subject: str
    text: str
    # What the cluster said about it. Empty if it only follows from another finding.
    evidence: list[str] = []
    # It is a cause, and this row is the one that reports it.
    is_reported: bool = False

    @property
    def words(self) -> list[str]:
        return [self.text, *self.evidence]


class Noticed(msgspec.Struct, frozen=True):
    """A notice as it is stored. It never changes the verdict."""

    kind: str
    subject: str = ""
    detail: str = ""


class Row(msgspec.Struct, frozen=True):
    feature: str
    rule: str
    scenario: str
    tags: list[str]
    cluster: str
    status: Status
    message: str = ""
    # The broken link in words. If another row reports that cause: its scenario and cluster.
    cause: str = ""
    follows: str = ""
    follows_cluster: str = ""
    # The index of the step that decided a row which did not pass.
    step: int | None = None
    # What stands for the cluster across nights, when its name is new each time.
    alias: str = ""
    started: float = 0
    finished: float = 0
    # The scenario's identity, which outlives its title.
    id: str = ""
    saw: list[str] = []
    # The causes that it reports, and what its own steps found.
    findings: list[Found] = []
    # For a failed row: the step that has no whole answer, and why. Such a row is never waived.
    unjudged: str = ""
    # The start of the first of the runs in a row in which it did not pass.
    since: str = ""
    is_new: bool = False
    # What a waived row would be, and why it is not.
    unwaived: Status | None = None
    waiver: str = ""
    # Why a waiver that names this row does not cover it.
    waiver_note: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """The same from night to night."""
        return self.id, self.alias or self.cluster

    @property
    def root(self) -> tuple[str, str]:
        """The scenario and cluster of the row that reports its cause."""
        return self.follows or self.scenario, self.follows_cluster or self.cluster

    @property
    def was_judged(self) -> bool:
        return (self.unwaived or self.status) in (Status.PASSED, Status.FAILED)


class Scenario(msgspec.Struct, frozen=True):
    """One scenario of the suite, whether or not this run selected it."""

    feature: str
    rule: str
    name: str
    tags: list[str]
    description: str
    steps: list[str]
    selected: bool
    id: str = ""
    rule_id: str = ""
    # By step index: tables as CSV, and doc strings.
    tables: dict[int, str] = {}
    texts: dict[int, str] = {}
    # Its row of an outline's examples.
    example: dict[str, str] = {}


class Stage(msgspec.Struct, frozen=True):
    """One link of a cluster's import."""

    link: str
    state: Literal["ok", "broken", "follows", "unseen", "pending"]
    at: str = ""
    # After the control plane came up, in this run and in the one before.
    seconds: float | None = None
    before: float | None = None
    note: str = ""


class Difference(msgspec.Struct, frozen=True, order=True):
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what} {self.before} -> {self.after}"


def differences(
    before: dict[str, str], after: dict[str, str], prefix: str = ""
) -> list[Difference]:
    return [
        Difference(prefix + key, before.get(key, "absent"), after.get(key, "absent"))
        for key in before | after
        if before.get(key) != after.get(key)
    ]


class Upgrade(msgspec.Struct, frozen=True):
    """What has changed since the baseline."""

    baseline: str
    versions: list[Difference]
    # By cluster: what shows that its agent was replaced.
    agents_rolled: dict[str, str]
    agents_compared: int


class Verdict(msgspec.Struct, kw_only=True, frozen=True):
    format: int = FORMAT
    verdict: Status = Status.INCONCLUSIVE
    target: Literal["live", "sandbox", "archive"] = "live"
    # True for a sandbox, however it was reached.
    rehearsal: bool = False
    run: str
    suite: str
    # A digest of the user's own features and steps, if any ran.
    own_features: str = ""
    label: str = ""
    # The uid of kube-system, which tells one management cluster from another.
    installation: str = ""
    mode: str = ""
    started: str
    finished: str = ""
    # When an archive was collected.
    observed: str = ""
    hold: float = 0
    tags: str = ""
    clusters: list[str] = []
    shard: str = ""
    rerun_of: str = ""
    interrupted: bool = False
    versions: dict[str, str] = {}
    # What went wrong outside any scenario. Any entry keeps the run from passing.
    problems: list[str] = []
    # What is odd but may be meant.
    notices: list[Noticed] = []
    # Waivers that have expired, or that were not needed.
    waiver_notes: list[str] = []
    # The CAPI clusters that were not judged, and why.
    left_out: dict[str, str] = {}
    timelines: dict[str, list[Stage]] = {}
    upgrade: Upgrade | None = None
    previous_run: str = ""
    since_previous: list[Difference] = []
    scenarios: list[Scenario] = []
    results: list[Row] = []

    @property
    def revision(self) -> str:
        return "+".join(filter(None, (self.suite, self.own_features)))

    def counts(self) -> Counter[Status]:
        return Counter(row.status for row in self.results)

    def tally(self) -> str:
        counts = self.counts()
        return ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])

    def decide(self) -> Status:
        counts = self.counts()
        if counts[Status.FAILED]:
            return Status.FAILED
        judged = counts[Status.PASSED] or counts[Status.WAIVED]
        if self.problems or counts[Status.INCONCLUSIVE] or not judged:
            return Status.INCONCLUSIVE
        return Status.PASSED

    def with_problems(self, *problems: str) -> "Verdict":
        record = replace(self, problems=list(dict.fromkeys([*self.problems, *problems])))
        return replace(record, verdict=record.decide())

    def bad_rows(self) -> list[Row]:
        """Returns the causes first, in the order of the links, and then what follows."""
        places = {link.if_broken: link.position for link in Link}
        bad = (row for row in self.results if row.status.is_bad)
        return sorted(
            bad, key=lambda row: (bool(row.follows), row.status.rank, places.get(row.cause, 0))
        )


def read(folder: Path) -> Verdict:
    path = folder / "verdict.json"
    text = documents.read_text(path, MAX_BYTES)
    return documents.parse_versioned(text, Verdict, FORMAT, path, migrations.verdict)
