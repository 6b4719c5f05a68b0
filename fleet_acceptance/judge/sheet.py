"""The clusters of one scenario: which are still being judged, and what is written down for each."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks.findings import Check, all_of
from fleet_acceptance.diagnosis.failures import Failure
from fleet_acceptance.files import redaction
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.judge.results import Entry
from fleet_acceptance.kube import clock
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report.steps import StepResult
from fleet_acceptance.report.verdict import Scenario, Status

NONE_CHOSEN = "The scenario chose no cluster first. Start it with a Given that does."
# Adds to a cluster's result what a user's step attached.
Annotate = Callable[[str, StepResult], StepResult]


@dataclass(frozen=True)
class Question:
    """What a step asks of each cluster."""

    step: int
    checks: tuple[Check, ...]
    # A Then asks for a rule. Other steps ask for what the rule needs first.
    is_rule: bool
    # Its reads leave no record, so it cannot be asked about the past.
    polled: bool = False
    # A polled check that needs nothing but the cluster can be asked after its scenario too.
    stands_alone: bool = False
    annotate: Annotate | None = None
    # The clusters for which it did not pass.
    failed_for: set[str] = field(default_factory=set)
    # Those for which it passed before the hold was over. The last look decides them.
    held_so_far: set[str] = field(default_factory=set)

    @property
    def check(self) -> Check:
        return all_of(*self.checks)


@dataclass
class Part:
    """The clusters of one run of Givens, and what has been asked of them since the last change."""

    open: dict[str, None] = field(default_factory=dict)
    asked: list[Question] = field(default_factory=list)
    reached_a_rule: bool = False
    # By how the rules went. A cluster that has failed one is still asked the next Thens.
    held: set[str] = field(default_factory=set)
    failed: list[str] = field(default_factory=list)
    just_failed: list[str] = field(default_factory=list)
    concluded: list[str] = field(default_factory=list)


class Sheet:
    def __init__(self, judging: Judging, scenario: Scenario) -> None:
        self.judging = judging
        self.scenario = scenario
        self.parts: list[Part] = []
        self.step, self.is_rule, self.started = 0, False, clock.now()
        self.has_ordinary_steps = False
        # By step, then by cluster.
        self.recorded: dict[int, dict[str, StepResult]] = defaultdict(dict)
        # Ordinary steps that ran before any cluster was chosen, and whether each was a Then.
        self._prelude: list[tuple[Entry, bool]] = []

    @property
    def part(self) -> Part:
        if not self.parts:
            raise CannotJudge(NONE_CHOSEN)
        return self.parts[-1]

    @property
    def open(self) -> list[str]:
        """The clusters that the next step is about."""
        return list(self.part.open) if self.parts else []

    @property
    def just_failed(self) -> list[str]:
        return list(self.part.just_failed) if self.parts else []

    @property
    def is_choosing(self) -> bool:
        """Whether a Given has chosen clusters, and no Then has come yet."""
        return bool(self.parts) and not self.part.reached_a_rule

    def begin_step(self, index: int, *, is_rule: bool) -> None:
        self.step, self.is_rule, self.started = index, is_rule, clock.now()
        if self.parts and not is_rule:
            self.skip_for_the_failed()
            self.part.just_failed.clear()

    def choose(self, keys: Iterable[str]) -> None:
        """Starts a new part with these clusters."""
        self.conclude()
        self.parts.append(Part())
        for key in keys:
            if self.judging.wants(self.scenario.id, key):
                self.part.open[key] = None
                for entry, _ in self._prelude:
                    self.append(key, entry)

    def entry(self, status: Status, note: str = "") -> Entry:
        result = StepResult(status, self.started, clock.now(), redaction.printable(note))
        return Entry(self.step, result)

    def append(self, key: str, entry: Entry) -> None:
        self.judging.results.append(self.scenario, key, entry)
        if entry.is_an_answer:
            self.recorded[entry.step][key] = entry.result

    def answer(self, key: str, entry: Entry, *, is_rule: bool) -> None:
        """Writes down a step's answer for an open cluster, and closes it if the answer is bad."""
        self.append(key, entry)
        part, status = self.part, entry.result.status
        if status.is_bad:
            del part.open[key]
        blocked = any(failure.blocks for failure in entry.failures)
        if status is Status.FAILED and is_rule and not blocked:
            part.failed.append(key)
            part.just_failed.append(key)
        elif status is Status.PASSED and is_rule:
            part.held.add(key)

    def answer_for_all(self, entry: Entry) -> None:
        """Writes down the outcome of an ordinary step, which holds for all the clusters alike."""
        self.has_ordinary_steps = True
        if not self.parts and not entry.result.status.is_bad:
            self._prelude.append((entry, self.is_rule))
            return
        self._choose_management_if_none()
        self.part.reached_a_rule |= self.is_rule
        for key in self.just_failed:
            self.append(key, entry)
        for key in self.open:
            self.answer(key, entry, is_rule=self.is_rule)

    def can_be_asked_again(self, question: Question) -> bool:
        """Another step of the user's may have set up what a check reads, and that may be gone."""
        if not question.polled:
            return True
        asked = (other for part in self.parts for other in part.asked)
        has_set_up = any(other.polled and not other.is_rule for other in asked)
        return question.stands_alone and not (has_set_up or self.has_ordinary_steps)

    def skip_for_the_failed(self) -> None:
        for key in self.just_failed:
            skipped = self.entry(Status.INCONCLUSIVE, "It was skipped after the failure.")
            self.judging.results.append(self.scenario, key, skipped)

    def close(self, key: str, status: Status, reason: str, *failures: Failure) -> None:
        self.append(key, replace(self.entry(status, reason), failures=failures, ends=True))
        if self.parts:
            self.part.open.pop(key, None)

    def abandon(self, reason: str) -> None:
        """Makes the clusters that are left inconclusive."""
        for key in self.open + self.just_failed if self.parts else [MANAGEMENT]:
            self.close(key, Status.INCONCLUSIVE, reason)
        self.parts = self.parts or [Part()]
        self.part.just_failed.clear()

    def void(self, reason: str) -> None:
        """Makes the whole scenario inconclusive, also where it had passed."""
        self.abandon(reason)
        for row in self.judging.results.rows(self.scenario):
            if row.status is not Status.NOT_APPLICABLE:
                self.close(row.cluster, Status.INCONCLUSIVE, reason)

    def finish(self) -> None:
        self._choose_management_if_none()
        self.conclude()
        if self.parts:
            self.part.just_failed.clear()

    def conclude(self) -> None:
        """Closes the open clusters. Only one for which a Then held has passed."""
        for key in self.open:
            results = [step[key] for step in self.recorded.values() if key in step]
            skipped = [result for result in results if result.status is Status.NOT_APPLICABLE]
            self.part.concluded.append(key)
            if key in self.part.held:
                self.close(key, Status.PASSED, "")
            elif skipped:
                self.close(key, Status.NOT_APPLICABLE, skipped[0].note)
            else:
                self.close(key, Status.INCONCLUSIVE, "No Then judged anything for this cluster.")

    def _choose_management_if_none(self) -> None:
        if not self.parts:
            self.choose([MANAGEMENT])
            if any(is_rule for _, is_rule in self._prelude):
                self.part.held.add(MANAGEMENT)
