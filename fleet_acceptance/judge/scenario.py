"""One scenario, judged for all its clusters at once. This is what steps call."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks import registration
from fleet_acceptance.checks.findings import Check, Finding
from fleet_acceptance.judge import holding
from fleet_acceptance.judge.asking import Asker
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.judge.results import Entry
from fleet_acceptance.judge.sheet import Annotate, Question, Sheet
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Reading, Unseen
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.report.steps import StepResult
from fleet_acceptance.report.verdict import Scenario, Status


class ScenarioJudge:
    def __init__(self, judging: Judging, scenario: Scenario, *, looks_again: bool = False) -> None:
        """`looks_again` says that the run's last look is still to come."""
        self.judging = judging
        self.scenario = scenario
        self.sheet = Sheet(judging, scenario)
        self.asker = Asker(self.sheet)
        self.first_acted_at: float | None = None
        # What all the Givens so far fit, also in other shards.
        self._chosen: set[str] = set()
        self._looks_again = looks_again

    def choose(self, keys: Iterable[str], if_none: tuple[Status, str] | None = None) -> None:
        """Chooses clusters. Givens in a row narrow the choice, and one after a Then starts anew.

        `keys` has the clusters of other shards too, so that a scenario which fits none is noticed.
        """
        sheet, keys = self.sheet, list(keys)
        ours = [key for key in keys if key not in self.judging.scope.elsewhere]
        if sheet.is_choosing:
            self._narrow(set(keys), if_none)
        else:
            sheet.choose(ours)
            self._chosen = set(keys)
            is_ours = self.judging.wants(self.scenario.id, MANAGEMENT)
            if not ours and if_none and (is_ours or if_none[0].is_bad):
                sheet.close(MANAGEMENT, *if_none)
        for key in sheet.open:
            sheet.append(key, sheet.entry(Status.PASSED))
        if self.judging.mode_is_contradicted:
            self.require(registration.mode_is_as_expected)

    def check(
        self,
        *checks: Check,
        polled: bool = False,
        stands_alone: bool = False,
        annotate: Annotate | None = None,
    ) -> None:
        """In a Then this is the scenario's rule, and otherwise what the rule needs first."""
        sheet = self.sheet
        question = Question(sheet.step, checks, sheet.is_rule, polled, stands_alone, annotate)
        sheet.part.asked.append(question)
        self._put(question)

    def require(self, *checks: Check) -> None:
        """Waits for what the rule needs first, even within a Then."""
        question = Question(self.sheet.step, checks, is_rule=False)
        self.sheet.part.asked.append(question)
        self._put(question)

    def hold(self) -> None:
        """Watches that what the Thens since the last change expected stays so."""
        sheet, hold = self.sheet, self.judging.expectations.hold
        asked = list(sheet.part.asked)
        rules = [question for question in asked if question.is_rule]
        polled = [rule for rule in rules if rule.polled]
        if not rules:
            raise CannotJudge("No earlier Then expects anything that could stay so.")
        if not hold or (polled and self.judging.source.frozen):
            reason = "This run sees a single moment (no --hold)."
            for key in sheet.open:
                sheet.append(key, sheet.entry(Status.NOT_APPLICABLE, reason))
            return
        if len(polled) < len(rules):
            self._put(Question(sheet.step, (holding.stays(asked),), is_rule=True))
        if polled:
            self.judging.deadlines.renew(sheet.open + sheet.just_failed, hold)
            check = holding.keeps_holding(asked, clock.now())
            self._put(Question(sheet.step, (check,), is_rule=True, polled=True))

    def act(self, action: Callable[[list[Cluster]], object]) -> None:
        """Changes something. What follows is judged from here, with a new deadline."""
        if not self.sheet.part.open:
            return
        clusters = self.clusters()
        self.begin_change()
        try:
            action(clusters)
        except (CannotJudge, Unseen) as error:
            self.sheet.abandon(f"The change could not be made: {error}")
        self.judging.deadlines.renew(cluster.key for cluster in clusters)
        for key in self.sheet.open:
            self.sheet.append(key, self.sheet.entry(Status.PASSED))

    def begin_change(self) -> None:
        self.judging.source.follow_closely()
        self.judging.diagnosis.forget()
        self.asker.acted_at = self.judging.source.now()
        self.first_acted_at = self.first_acted_at or self.asker.acted_at
        if self.sheet.parts:
            self.sheet.part.asked = []
        self.judging.deadlines.renew(self.sheet.open)

    def confirm(self, check: Check, *, after_a_change: bool) -> None:
        """Judges a rule that no step states, so it shows only if it is broken."""
        sheet = self.sheet
        failed = sheet.part.failed if sheet.parts else []
        self.judging.deadlines.renew(sheet.open + failed if after_a_change else sheet.open)
        question = Question(sheet.step, (check,), is_rule=True)
        for key, entry in self.asker.ask(sheet.open + failed, question).items():
            if entry.result.status.is_bad:
                sheet.close(key, entry.result.status, entry.result.note, *entry.failures)

    def judge_through(self, others: Mapping[str, str]) -> None:
        """From here on, each of these rows is about another cluster, such as a spare one."""
        self.asker.through = others
        self.judging.deadlines.renew(others.values())

    def clusters(self) -> list[Cluster]:
        reading = Reading(self.judging.source.now())
        return [self.asker.cluster(key, reading) for key in self.sheet.open]

    def report(self, result: StepResult, finding: Finding | None = None) -> None:
        """Takes the outcome of an ordinary behave step."""
        cluster = self.asker.cluster(MANAGEMENT, Reading(self.judging.source.now()))
        failures = self.judging.diagnosis.of(cluster, [finding] if finding else [])
        result = replace(result, started=self.sheet.started)
        self.sheet.answer_for_all(Entry(self.sheet.step, result, failures))

    def _narrow(self, keys: set[str], if_none: tuple[Status, str] | None) -> None:
        sheet = self.sheet
        had_some, self._chosen = bool(self._chosen), self._chosen & keys
        for key in sheet.open:
            if key not in keys:
                sheet.close(key, Status.NOT_APPLICABLE, "It does not fit all the Givens.")
        if had_some and not self._chosen:
            reason = "No cluster fits all the Givens together, so nothing was judged."
            together = Status.INCONCLUSIVE, reason
            sheet.close(MANAGEMENT, *(if_none if if_none and not keys else together))

    @property
    def _leaves_holds_to_the_last_look(self) -> bool:
        """Where clusters are read in turns, one round of reads then serves both."""
        is_read_only = self._looks_again and not self.asker.acted_at
        return is_read_only and self.judging.source.round_time() > 0

    def _put(self, question: Question) -> None:
        """A failure may be waived and must not hide a second, so failed clusters are asked too."""
        sheet = self.sheet
        sheet.part.reached_a_rule |= question.is_rule
        so_far = self._leaves_holds_to_the_last_look and not question.polled
        answers = self.asker.ask(sheet.open + sheet.just_failed, question, so_far=so_far)
        for key, entry in answers.items():
            if key not in sheet.part.open:  # It has just failed, so its row is decided.
                sheet.append(key, replace(entry, ends=False))
            elif entry.ends:  # The scenario does not apply to it.
                sheet.close(key, entry.result.status, entry.result.note)
            else:
                sheet.answer(key, entry, is_rule=question.is_rule)
            if any(failure.blocks for failure in entry.failures) and not self.asker.acted_at:
                self.judging.deadlines.used_up.add(key)
