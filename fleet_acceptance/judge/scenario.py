"""One scenario, judged for all its clusters at once. This is what steps call."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks import registration, steadiness
from fleet_acceptance.checks.findings import Check, Finding, in_turn, where_it_applies
from fleet_acceptance.files import redaction
from fleet_acceptance.judge import age, waiting
from fleet_acceptance.judge.causes import Failure
from fleet_acceptance.judge.entries import Recorder
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.judge.results import Entry
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Reading, Unseen
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.report.steps import Attachment, StepResult
from fleet_acceptance.report.verdict import Scenario, Status

NONE_CHOSEN = "The scenario chose no cluster first. Start it with a Given that does."
_LOOK_AHEAD = 16
# Adds to a cluster's result what a user's step attached.
Annotate = Callable[[str, StepResult], StepResult]
# The clusters on which a step's checks have been seen to hold a second time.
_StillGood = defaultdict[tuple[Check, ...], set[str]]


@dataclass(frozen=True)
class _Asked:
    step: int
    checks: tuple[Check, ...]
    is_rule: bool
    # Its reads leave no record, so it cannot be asked about the past.
    polled: bool

    @property
    def check(self) -> Check:
        return in_turn(*self.checks)


@dataclass
class _Part:
    """The clusters of one run of Givens, and what has been asked of them since."""

    open: dict[str, None] = field(default_factory=dict)
    asked: list[_Asked] = field(default_factory=list)
    ruled: set[str] = field(default_factory=set)
    passed: list[str] = field(default_factory=list)
    reached_a_rule: bool = False
    failed: list[str] = field(default_factory=list)
    # Those that failed since the last When. The next Thens are still put to them.
    just_failed: list[str] = field(default_factory=list)


class ScenarioJudge:
    def __init__(self, judging: Judging, scenario: Scenario) -> None:
        self.judging = judging
        self.scenario = scenario
        self.acted_at: float | None = None
        self._parts: list[_Part] = []
        # Ordinary steps that ran before any cluster was chosen.
        self._prelude: list[tuple[Entry, bool]] = []
        self._step, self._is_rule, self._started = 0, False, clock.now()
        self._recorded: dict[int, dict[str, StepResult]] = defaultdict(dict)
        self._through: Mapping[str, str] = {}
        self._round: list[str] = []

    @property
    def has_chosen(self) -> bool:
        return bool(self._parts)

    @property
    def open(self) -> list[str]:
        """The clusters that the next step is about."""
        return list(self._parts[-1].open) if self._parts else []

    @property
    def just_failed(self) -> list[str]:
        return list(self._parts[-1].just_failed) if self._parts else []

    @property
    def root_causes(self) -> list[str]:
        return self.judging.results.headlines(self.scenario)

    @property
    def step_results(self) -> dict[str, StepResult]:
        return self._recorded[self._step]

    def after(self, key: str) -> list[str]:
        """The next few clusters that the current check will be asked about."""
        if self._through or key not in self._round:
            return []
        return self._round[self._round.index(key) + 1 :][:_LOOK_AHEAD]

    def begin_step(self, index: int, *, is_rule: bool) -> None:
        self._step, self._is_rule, self._started = index, is_rule, clock.now()
        if self._parts and not is_rule:
            self._parts[-1].just_failed.clear()

    def choose(
        self, keys: Iterable[str], if_none: tuple[Status, str] | None = None, *, judged: bool = True
    ) -> None:
        """Givens in a row add clusters. One that comes after a Then starts afresh."""
        if not self._parts or self._parts[-1].reached_a_rule:
            self._conclude()
            self._parts.append(_Part())
        keys, wants = list(keys), partial(self.judging.wants, self.scenario.id)
        if not keys and if_none and (wants(MANAGEMENT) or if_none[0].is_bad):
            self.close(MANAGEMENT, *if_none)
        for key in filter(wants, keys):
            self._parts[-1].open[key] = None
            for entry, _ in self._prelude:
                self._append(key, entry)
            if judged:
                self._record(key, Status.PASSED)
        if judged and self.judging.mode_is_contradicted:
            self._settle(registration.mode_is_as_expected, is_rule=False)

    def check(self, *checks: Check, polled: bool = False, annotate: Annotate | None = None) -> None:
        """In a Then this is the scenario's rule, and otherwise what the rule needs first."""
        self._ask(_Asked(self._step, checks, self._is_rule, polled), annotate)

    def require(self, *checks: Check) -> None:
        self._ask(_Asked(self._step, checks, is_rule=False, polled=False))

    def confirm(self, check: Check, *, after_a_change: bool) -> None:
        """A rule that no step states, so it shows only if it is broken."""
        failed = [*self._parts[-1].failed] if self._parts else []
        self.judging.deadlines.renew(self.open + failed * after_a_change)
        if self.open:
            self._settle(check, is_rule=True, quiet=True)
        for key, entry in self._further(failed, check, polled=False).items():
            if entry.failure:
                self._append(key, entry)

    def hold(self) -> None:
        """What the Thens so far expected must stay so."""
        part = self._part()
        if not any(each.is_rule for each in part.asked):
            raise CannotJudge("No earlier Then expects anything that could stay so.")
        rules = [each for each in part.asked if each.is_rule]
        polled = any(each.polled for each in rules)
        held = in_turn(*(where_it_applies(each.check) for each in rules))
        reason = "This run sees a single moment (no --hold)."
        if not self.judging.expectations.hold or (polled and self.judging.source.frozen):
            for key in self.open:
                self._record(key, Status.NOT_APPLICABLE, reason)
            return
        recorded = [each for each in part.asked if not each.polled]
        if any(each.is_rule for each in recorded):
            reached = in_turn(
                *(where_it_applies(e.check) if e.is_rule else e.check for e in recorded)
            )
            kept = in_turn(*(where_it_applies(each.check) for each in recorded if each.is_rule))
            self._settle(steadiness.stays(reached, kept), is_rule=True, quiet=polled)
        if polled:
            self.judging.deadlines.renew(self.open, self.judging.expectations.hold)
            self._settle(steadiness.keeps_holding(held, clock.now()), is_rule=True, polled=True)

    def act(self, action: Callable[[list[Cluster]], object]) -> None:
        """Changes something. What follows is judged from here, with a new deadline."""
        if not self._part().open:
            return
        clusters = self.clusters()
        self.begin_change()
        try:
            action(clusters)
        except (CannotJudge, Unseen) as error:
            self.abandon(f"The change could not be made: {error}")
        self.judging.deadlines.renew(each.key for each in clusters)
        for key in self.open:
            self._record(key, Status.PASSED)

    def begin_change(self) -> None:
        self.judging.source.follow_closely()
        self.acted_at = self.judging.source.now()
        if self._parts:
            self._parts[-1].asked = []
        self.judging.deadlines.renew(self.open)

    def judge_through(self, others: Mapping[str, str]) -> None:
        """From here on, each of these rows is about another cluster, such as a spare one."""
        self._through = others
        self.judging.deadlines.renew(others.values())

    def clusters(self) -> list[Cluster]:
        reading = Reading(self.judging.source.now())
        return [self._cluster(key, reading) for key in self.open]

    def report(self, result: StepResult, finding: Finding | None = None) -> None:
        """The outcome of an ordinary step, which holds for all the clusters alike."""
        failure = None
        if finding:
            cluster = self._cluster(MANAGEMENT, Reading(self.judging.source.now()))
            failure, _ = self.judging.explainer.explain(cluster, [finding], blocked=False)
        entry = Entry(self._step, replace(result, started=self._started), failure)
        if not self._parts and not result.status.is_bad:
            self._prelude.append((entry, self._is_rule))
            return
        if not self._parts:
            self._choose_management()
        self._parts[-1].reached_a_rule |= self._is_rule
        unjudged = result.note * (result.status is Status.INCONCLUSIVE)
        for key in self.just_failed:
            self._append(key, replace(entry, unjudged=unjudged))
        for key in self.open:
            self._append(key, entry)
            self._advance(key, result.status, self._is_rule)

    def skip_for_the_failed(self) -> None:
        """An ordinary step is not run after a failure, as in behave."""
        skipped = StepResult(Status.NOT_APPLICABLE, self._started, clock.now())
        for key in self.just_failed:
            self._append(key, Entry(self._step, skipped, unjudged="It was skipped."))

    def attach(self, attachments: Iterable[Attachment]) -> None:
        """To the current step, for every cluster that it judged."""
        self.judging.results.attach(self.scenario, self._step, attachments)

    def close(self, key: str, status: Status, reason: str, failure: Failure | None = None) -> None:
        result = StepResult(status, self._started, clock.now(), redaction.printable(reason))
        self._append(key, Entry(self._step, result, failure, ends=True))
        if self._parts:
            self._parts[-1].open.pop(key, None)

    def abandon(self, reason: str) -> None:
        """Nothing more can be judged of the clusters that are left."""
        for key in self.open if self._parts else [MANAGEMENT]:
            self.close(key, Status.INCONCLUSIVE, reason)
        self._parts = self._parts or [_Part()]

    def void(self, reason: str) -> None:
        """For a fault that spoils what had passed, too."""
        self.abandon(reason)
        for key, status in self.judging.results.statuses(self.scenario).items():
            if status is Status.PASSED:
                self.close(key, Status.INCONCLUSIVE, reason)

    def finish(self) -> None:
        if not self._parts:
            self._choose_management()
        self._conclude()

    def look_again(self, still_good: _StillGood) -> None:
        """A rule that passed early must not have broken by the time the evidence is taken."""
        for part in self._parts:
            for asked in (each for each in part.asked if not each.polled):
                self.begin_step(asked.step, is_rule=asked.is_rule)
                good = still_good[asked.checks]
                keys = [key for key in part.passed if key not in good]
                for key, (outcome, entry) in self._wait(keys, asked.check).items():
                    if outcome.status.is_bad:
                        part.passed.remove(key)
                        self._append(key, entry)
                    else:
                        good.add(key)

    def _part(self) -> _Part:
        if not self._parts:
            raise CannotJudge(NONE_CHOSEN)
        return self._parts[-1]

    def _choose_management(self) -> None:
        self._parts.append(part := _Part())
        if self.judging.wants(self.scenario.id, MANAGEMENT):
            part.open[MANAGEMENT] = None
            for entry, is_rule in self._prelude:
                self._append(MANAGEMENT, entry)
                self._advance(MANAGEMENT, entry.result.status, is_rule)

    def _conclude(self) -> None:
        """Only a cluster for which a Then held has passed."""
        for key in self.open:
            part = self._parts[-1]
            if key in part.ruled:
                part.passed.append(key)
                self.close(key, Status.PASSED, "")
            elif skipped := [e[key] for e in self._recorded.values() if _is_skipped(e.get(key))]:
                self.close(key, Status.NOT_APPLICABLE, skipped[0].note)
            else:
                self.close(key, Status.INCONCLUSIVE, "No Then judged anything for this cluster.")

    def _ask(self, asked: _Asked, annotate: Annotate | None = None) -> None:
        self._part().asked.append(asked)
        check, is_rule, polled = asked.check, asked.is_rule, asked.polled
        failed = self.just_failed if is_rule else []
        self._settle(check, is_rule=is_rule, polled=polled, annotate=annotate)
        for key, entry in self._further(failed, check, polled=polled).items():
            self._append(key, entry)

    def _further(self, failed: list[str], check: Check, *, polled: bool) -> dict[str, Entry]:
        """One failure, which may be waived, must not hide a second."""
        found = {}
        for key, (outcome, entry) in self._wait(failed, check, polled=polled).items():
            if outcome.status in (Status.PASSED, Status.FAILED):
                found[key] = entry
            elif outcome.unseen and (polled or outcome.unseen.lasting or _is_troubled(outcome)):
                found[key] = replace(entry, unjudged=entry.result.note)
        return found

    def _settle(
        self,
        check: Check,
        *,
        is_rule: bool,
        polled: bool = False,
        quiet: bool = False,
        annotate: Annotate | None = None,
    ) -> None:
        self._parts[-1].reached_a_rule |= is_rule
        waited = self._wait(self.open, check, polled=polled, blocked=not is_rule)
        for key, (outcome, entry) in waited.items():
            if quiet and not outcome.status.is_bad:
                continue
            if outcome.status is Status.NOT_APPLICABLE and (outcome.deleted or not is_rule):
                self.close(key, outcome.status, outcome.note)
                continue
            self._append(
                key, replace(entry, result=annotate(key, entry.result)) if annotate else entry
            )
            self._advance(key, outcome.status, is_rule)

    def _advance(self, key: str, status: Status, is_rule: bool) -> None:
        part = self._parts[-1]
        if status.is_bad:
            del part.open[key]
        if status is Status.FAILED and is_rule:
            part.failed.append(key)
            part.just_failed.append(key)
        elif status is Status.FAILED and not self.acted_at:
            self.judging.deadlines.used_up.add(key)
        elif status is Status.PASSED and is_rule:
            part.ruled.add(key)

    def _wait(
        self, keys: list[str], check: Check, *, polled: bool = False, blocked: bool = False
    ) -> dict[str, tuple[waiting.Outcome, Entry]]:
        # What a user's step reads, or a scenario has just changed, has no known age.
        has_an_age = not (polled or self.acted_at or "disruptive" in self.scenario.tags)
        patience = age.Patience(self.judging.deadlines, self._through, has_an_age=has_an_age)
        outcomes = waiting.settle(
            self.judging.source,
            {key: partial(self._cluster, key) for key in keys},
            check,
            patience.deadline,
            self.judging.prepare_to_explain,
            self._begin_round,
        )
        self._round = []
        entries = Recorder(
            self.judging.explainer,
            self._step,
            self._started,
            None if polled else check,
            blocked,
            patience.unchanged_since,
        ).entries(outcomes)
        return {key: (outcome, entries[key]) for key, outcome in outcomes.items()}

    def _begin_round(self, keys: list[str]) -> None:
        self._round = keys

    def _record(self, key: str, status: Status, note: str = "") -> None:
        self._append(key, Entry(self._step, StepResult(status, self._started, clock.now(), note)))

    def _append(self, key: str, entry: Entry) -> None:
        self.judging.results.append(self.scenario, key, entry)
        if not (entry.ends and entry.result.status is Status.PASSED):
            self._recorded[entry.step][key] = entry.result

    def _cluster(self, key: str, reading: Reading) -> Cluster:
        source, expectations = self.judging.source, self.judging.expectations
        judged = self._through.get(key, key)
        return Cluster(source, expectations, judged, reading, self.acted_at)


def look_again(judges: Iterable[ScenarioJudge]) -> None:
    """Scenarios share many steps, and each needs one look."""
    still_good: _StillGood = defaultdict(set)
    for judge in judges:
        judge.look_again(still_good)


def _is_troubled(outcome: waiting.Outcome) -> bool:
    """Otherwise a built-in check misses just what the earlier failure took away."""
    return any(feed.problem for feed in outcome.cluster.reading.feeds)


def _is_skipped(result: StepResult | None) -> bool:
    return result is not None and result.status is Status.NOT_APPLICABLE
