"""Carries a run from its settings to its verdict. Behave's hooks report to it."""

import secrets
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from behave import model
from behave.configuration import Configuration
from behave.model_type import Status as BehaveStatus
from behave.parser import ParserError

from fleet_acceptance import clock, redaction, settings, suite, verdict
from fleet_acceptance.bdd.plan import Plan
from fleet_acceptance.bdd.session import Session
from fleet_acceptance.bdd.signals import Interruption
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.judge import causes
from fleet_acceptance.judge.scenario import Trial
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report import folder, terminal
from fleet_acceptance.report.digest import some
from fleet_acceptance.verdict import Status, Verdict

_INTERRUPTED = "The run was interrupted."


def new_run_id() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(3)}"


class Proceedings:
    def __init__(self, options: Mapping[str, Any], *, narrate: bool) -> None:
        self._options = options
        self._narrate = narrate
        self._record = Verdict(
            run=new_run_id(), suite=suite.revision(), started=clock.stamp(clock.now())
        )
        self._settings = settings.Settings(reports=settings.reports_folder(options))
        self._stack = ExitStack()
        self._session: Session | None = None
        self._opened = False
        self._trials: dict[str, Trial] = {}
        self._evidence_taken = False
        self._interruption = Interruption()

    def conduct(self, run_behave: Callable[[], bool]) -> int:
        """Returns the exit code, which comes from the results and never from behave."""
        self._guarded(lambda: self._judge(run_behave))
        self._interruption.shielded = True
        self._guarded(self._take_evidence)
        self._guarded(self._collect)
        if self._session:
            failed = self._record.decide() is not Status.PASSED and not self._interruption.happened
            self._session.keep_created = failed and self._settings.keep_on_failure
        self._guarded(self._stack.close)
        return self._report()

    def refuse(self, problem: str) -> int:
        self._record.problems.append(problem)
        return self._report()

    def begin(self, features: list[model.Feature], config: Configuration) -> None:
        only = self._rerun_selection()
        names = None if only is None else {scenario for scenario, _ in only}
        self._plan = Plan(features, config, self._settings.tags, names)
        self._record.scenarios = list(self._plan.scenarios.values())
        self._session = Session(self._settings, self._record, only, self._stack)
        self._session.open(self._plan)
        self._opened = True

    def start_scenario(self, scenario: model.Scenario) -> Trial:
        assert self._session
        if "disruptive" in scenario.effective_tags:
            self._end_read_only_part()
        self._trial = Trial(self._session, self._plan.scenarios[scenario.name])
        self._trials[scenario.name] = self._trial
        return self._trial

    def start_step(self) -> None:
        self._trial.begin_step()

    def end_step(self, scenario: model.Scenario, step: model.Step) -> None:
        trial = self._trial
        if step.status is not BehaveStatus.passed:
            error = redaction.scrub(repr(step.exception))
            fault = f"A fault of the suite's own in `{step.name}`: {error}"
            trial.abandon(_INTERRUPTED if self._interruption.happened else fault)
        bad = trial.end_step()
        # Behave knows one result per step: it shows the worst cluster, while the others go on.
        scenario.continue_after_failed_step = bool(trial.open)
        if bad and step.status is BehaveStatus.passed:
            step.status = BehaveStatus.failed
            step.error_message = f"{len(bad)} of {len(trial.entries)}: {bad[0].message}"
        elif not (bad or trial.open):
            step.status, scenario.should_skip = BehaveStatus.skipped, True

    def end_scenario(self) -> None:
        trial = self._trial
        trial.finish()
        if trial.acted_at:
            try:
                trial.session.changes.put_back()
            except CannotJudge as error:
                trial.abandon(str(error))
            trial.session.renew_deadline(trial.session.scope.disposable)
        if self._narrate:
            terminal.show_scenario(trial.scenario, [each.row for each in trial.entries.values()])

    def void(self, scenario: model.Scenario, reason: str) -> None:
        if trial := self._trials.get(scenario.name):
            trial.abandon(reason)

    def _guarded(self, work: Callable[[], object]) -> None:
        problems = self._record.problems
        try:
            work()
        except KeyboardInterrupt:
            self._interruption.happened = True
        except (CannotJudge, ParserError) as error:
            problems.append(str(error))
        except (Exception, SystemExit) as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}:{place.lineno}"
            problems.append(
                f"A fault of the suite's own at {where}: {redaction.scrub(repr(error))}"
            )

    def _judge(self, run_behave: Callable[[], bool]) -> None:
        given = self._settings = settings.load(self._options)
        record = self._record
        record.target, record.rehearsal = given.target, given.sandbox
        record.label, record.tags = given.label, given.tags or ""
        folder.create(Path(given.reports), record)
        if run_behave() and not self._interruption.happened:
            record.problems.append("A hook or clean-up of the suite failed; see the output above.")
        if not self._interruption.happened:
            self._end_read_only_part()

    def _rerun_selection(self) -> set[tuple[str, str]] | None:
        if not self._settings.rerun:
            return None
        earlier = verdict.read(Path(self._settings.rerun))
        self._record.rerun_of = earlier.run
        if not earlier.bad_rows():
            raise CannotJudge(
                f"Run {earlier.run} has no failed or inconclusive result to run again."
            )
        return {(row.scenario, row.alias or row.cluster) for row in earlier.bad_rows()}

    def _end_read_only_part(self) -> None:
        session = self._session
        if self._evidence_taken or not (session and self._opened):
            return
        if session.expectations.hold and not session.source.frozen:
            patience = min(session.settings.timeout, session.expectations.hold)
            passed = {e.row.cluster for e in self._entries() if e.row.status is Status.PASSED}
            session.renew_deadline(passed, patience)
            for trial in self._trials.values():
                trial.look_again()
        if session.lost_every_cluster():
            self._record.problems.append("Every marked cluster was deleted during the run.")
        for entry in self._entries():
            if entry.cause:
                session.broken.setdefault(entry.row.cluster, entry)
        self._take_evidence()

    def _take_evidence(self) -> None:
        if self._session and self._opened and not self._evidence_taken:
            self._evidence_taken = True
            self._session.write_evidence(Path(self._settings.reports, self._record.run, "evidence"))

    def _entries(self) -> list[causes.Entry]:
        return [entry for trial in self._trials.values() for entry in trial.entries.values()]

    def _collect(self) -> None:
        """Holds what happened against the plan."""
        if not (self._session and self._opened):
            return
        reason = (
            _INTERRUPTED
            if self._interruption.happened
            else "The scenario was planned, but did not run."
        )
        for scenario in self._plan.selected:
            trial = self._trials.setdefault(scenario.name, Trial(self._session, scenario))
            if trial.step < 0:
                trial.enrol(self._session.scope.marked or [MANAGEMENT])
            if trial.open:
                trial.abandon(reason)
        judged = {(e.row.scenario, e.row.alias or e.row.cluster) for e in self._entries()}
        if absent := sorted({cluster for _, cluster in (self._session.only or set()) - judged}):
            self._record.problems.append(
                f"Not everything could be judged again for {some(absent)}."
            )
        causes.attribute(self._entries())
        self._record.results = [entry.row for entry in self._entries()]

    def _report(self) -> int:
        record = self._record
        if self._interruption.happened:
            record.interrupted = True
            record.problems.append(_INTERRUPTED)
        if not record.problems and all(
            row.status is Status.NOT_APPLICABLE for row in record.results
        ):
            record.problems.append(
                "No selected scenario applies to these clusters, so nothing was judged."
            )
        record.problems = list(map(redaction.printable, record.problems))
        record.verdict, record.finished = record.decide(), clock.stamp(clock.now())
        attachments = {
            (e.row.scenario, e.row.cluster): e.attachments for e in self._entries() if e.attachments
        }
        try:
            notes = folder.write(
                Path(self._settings.reports), record, attachments, html=not self._settings.no_html
            )
        except CannotJudge as error:
            notes, record.problems = [], list(dict.fromkeys([*record.problems, str(error)]))
            record.verdict = record.decide()
        terminal.show_verdict(record, notes)
        return verdict.EXIT_CODES[record.verdict]
