"""One scenario, judged for all its clusters at once. This is what steps call."""

from collections.abc import Callable, Iterable
from functools import partial

from fleet_acceptance import clock, redaction
from fleet_acceptance.bdd.session import Session
from fleet_acceptance.checks import registration, steadiness
from fleet_acceptance.checks.findings import Check, in_turn
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.judge import explanation, waiting
from fleet_acceptance.judge.causes import Entry
from fleet_acceptance.kube.mirror import Reading, Unseen
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.verdict import Row, Scenario, Status

MAX_EXPLAINED = 50


class Trial:
    def __init__(self, session: Session, scenario: Scenario) -> None:
        self.session = session
        self.scenario = scenario
        self.entries: dict[str, Entry] = {}
        self.open: list[str] = []
        self.step = -1
        # A row's cluster may be judged through another, as when a spare one is deleted.
        self.stand_in: dict[str, str] = {}
        self.acted_at: float | None = None
        self._step_judged = self._has_subjects = False
        self._reached: list[Check] = []
        self._expected: list[Check] = []

    def about(self, keys: Iterable[str], if_none: str = "") -> None:
        self._step_judged = self._has_subjects = True
        self.enrol(key for key in keys if self.session.wants(self.scenario.name, key))
        if not self.open and if_none and self.session.wants(self.scenario.name, MANAGEMENT):
            self.enrol([MANAGEMENT])
            self.decide(MANAGEMENT, Status.NOT_APPLICABLE, if_none)
        if self.session.mode_is_contradicted:
            self.require(registration.mode_is_as_expected)

    def enrol(self, keys: Iterable[str]) -> None:
        self.open = list(keys)
        self.entries = {key: self._entry(key) for key in self.open}

    def require(self, *checks: Check) -> None:
        """What the scenario needs before its own rule can be judged."""
        self._reached += checks
        self._settle(in_turn(*checks), blocked=True)

    def expect(self, *checks: Check) -> None:
        self._reached += checks
        self._expected += checks
        self._settle(in_turn(*checks), blocked=False)

    def hold(self) -> None:
        """What was last expected must stay so."""
        assert self._expected, "nothing was expected that could stay so"
        check = steadiness.stays(in_turn(*self._reached), in_turn(*self._expected))
        self._settle(check, blocked=False)

    def act(self, action: Callable[..., None], *arguments: object) -> None:
        """Changes something. What follows is judged from here, with a new deadline."""
        self._step_judged = True
        self._reached, self._expected = [], []
        if not self.open:
            return
        cases = self.cases()
        self.acted_at = cases[0].reading.at
        try:
            action(self.session.changes, cases, *arguments)
        except (CannotJudge, Unseen) as error:
            self.abandon(f"The change could not be made: {error}")
        self.session.renew_deadline(cluster.key for cluster in cases)

    def cases(self) -> list[Cluster]:
        reading = Reading(self.session.source.now())
        return [self._case(key, reading) for key in self.open]

    def decide(self, key: str, status: Status, message: str) -> None:
        row = self.entries[key].row
        row.status, row.message = status, redaction.printable(message)
        row.step, row.finished = self.step, clock.now()
        if key in self.open:
            self.open.remove(key)

    def abandon(self, reason: str) -> None:
        """For a fault of the suite's own, which also voids what had passed."""
        if not self.entries:
            self.enrol([MANAGEMENT])
        passed = [key for key, each in self.entries.items() if each.row.status is Status.PASSED]
        for key in [*self.open, *passed]:
            self.decide(key, Status.INCONCLUSIVE, reason)

    def begin_step(self) -> None:
        self.step += 1
        self._step_judged = False

    def end_step(self) -> list[Row]:
        """The rows that this step did not let pass."""
        if not self._has_subjects:
            self.abandon("The scenario's first step chose no cluster.")
        elif not self._step_judged:
            self.abandon(f"The step `{self.scenario.steps[self.step]}` judged nothing.")
        rows = (entry.row for entry in self.entries.values())
        return [row for row in rows if row.step == self.step and row.status.is_bad]

    def finish(self) -> None:
        if self.open and (self.step + 1 < len(self.scenario.steps) or not self._expected):
            self.abandon("The scenario stopped before its last step had judged anything.")
        for key in self.open:
            row = self.entries[key].row
            row.status, row.message, row.finished = Status.PASSED, "", clock.now()
        self.open = []

    def look_again(self) -> None:
        """A rule that passed early must not have broken by the time the evidence is taken."""
        self.open = [key for key, each in self.entries.items() if each.row.status is Status.PASSED]
        self._settle(in_turn(*self._reached), blocked=False)
        self.open = []

    def _entry(self, key: str) -> Entry:
        scenario = self.scenario
        row = Row(
            scenario.feature, scenario.rule, scenario.name, scenario.tags, key, Status.INCONCLUSIVE
        )
        row.alias, row.started = self.session.aliases.get(key, ""), clock.now()
        return Entry(row)

    def _case(self, key: str, reading: Reading) -> Cluster:
        session = self.session
        subject = self.stand_in.get(key, key)
        return Cluster(session.source, session.expectations, subject, reading, self.acted_at)

    def _settle(self, check: Check, *, blocked: bool) -> None:
        self._step_judged = True
        outcomes = waiting.settle(
            self.session.source,
            {key: partial(self._case, key) for key in self.open},
            check,
            lambda key: self.session.deadline(self.stand_in.get(key, key)),
        )
        explained = 0
        for key, outcome in outcomes.items():
            if outcome.status is Status.FAILED:
                entry = self.entries[key]
                entry.cause, entry.blocked = outcome.findings[0].cause, blocked
                self.decide(
                    key, Status.FAILED, explanation.message(outcome.cluster, outcome.findings)
                )
                if (explained := explained + 1) <= MAX_EXPLAINED:
                    entry.attachments = explanation.attachments(outcome.cluster, outcome.findings)
            elif outcome.status is not Status.PASSED:
                self.decide(key, outcome.status, outcome.note)
