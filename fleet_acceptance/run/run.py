"""Carries a run from its settings to its verdict. Whatever runs the scenarios reports to it."""

import dataclasses
import os
import re
import secrets
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import selection
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.change.provisioning import Provisioner
from fleet_acceptance.cli import settings
from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.diagnosis import rules
from fleet_acceptance.files import download, redaction
from fleet_acceptance.judge import coverage, holding, waiting
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.judge.scenario import ScenarioJudge
from fleet_acceptance.kube import clock, snapshot
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report import folder, terminal, verdict, waivers
from fleet_acceptance.report.steps import StepResults
from fleet_acceptance.report.verdict import Noticed, Scenario, Status, Verdict
from fleet_acceptance.report.waivers import Known
from fleet_acceptance.run import access, baseline, evidence, nightly, opening, specs, suite
from fleet_acceptance.run.signals import Interruption
from fleet_acceptance.run.specs import Spec

INTERRUPTED = "The run was interrupted."
_CLEANING_UP = (
    "The clean-up has not finished. If the run is over, remove what it left with: "
    "fleet-acceptance sweep --yes"
)


class Run:
    def __init__(self, options: Mapping[str, Any], whole: "Run | None" = None) -> None:
        """One of several specs is judged by a run of its own, which reports to the `whole`."""
        self.interruption: Interruption = whole.interruption if whole else Interruption()
        self.settings = Settings(reports=settings.reports_folder(options))
        self.changes: Changes | None = None
        self.provisioner: Provisioner | None = None
        self._options = options
        name = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(3)}"
        name = whole.name if whole else name
        self.record = Verdict(run=name, suite=suite.revision(), started=clock.stamp(clock.now()))
        self._stack = ExitStack()
        self._judging: Judging | None = None
        self._judges: dict[str, ScenarioJudge] = {}
        self.specs: list[Spec] = []
        self.steps: StepResults = {}
        self._evidence = "evidence"
        self.waivers: list[Known] = []
        self._today = datetime.now(UTC).date()
        self.only: frozenset[tuple[str, str]] | None = None
        self._read_only_part_is_over = self._has_evidence = False

    @property
    def name(self) -> str:
        return self.record.run

    @property
    def wanted_scenarios(self) -> set[str] | None:
        return None if self.only is None else {scenario for scenario, _ in self.only}

    def changes_or_refusal(self) -> Changes:
        if self.changes is None:
            raise CannotJudge("An archive cannot be changed.")
        return self.changes

    def attempt(self, work: Callable[[], object]) -> bool:
        """Whatever goes wrong becomes a problem of the run, which still cleans up and reports."""
        try:
            work()
            return True
        except KeyboardInterrupt:
            self.interruption.happened = True
        except CannotJudge as error:
            self.note_problem(str(error))
        except (Exception, SystemExit) as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}:{place.lineno}"
            self.note_problem(f"An unexpected error at {where}: {redaction.scrub(repr(error))}")
        return False

    def note_problem(self, problem: str) -> None:
        self.record = self.record.with_problems(redaction.printable(problem))

    def start(self) -> None:
        given = self.settings = settings.load(self._options)
        reports = Path(given.reports)
        # `latest` is about to move, and these may lead through it.
        folder.relink_latest(reports)
        inputs = {key: getattr(given, key) for key in ("archive", "baseline", "rerun")}
        if nightly.is_asked_for(given):
            del inputs["baseline"]
        given = replace(given, **{k: _pinned(path, reports) for k, path in inputs.items() if path})
        self.settings = given
        tags = " and ".join(f"({tag})" if len(given.tags) > 1 else tag for tag in given.tags)
        self._note(target=given.target, rehearsal=given.sandbox, label=given.label, tags=tags)
        folder.create(reports, self.record)
        if given.rerun:
            earlier = verdict.read(Path(given.rerun))
            self._note(rerun_of=earlier.run)
            self.only = frozenset(row.key for row in earlier.bad_rows())
            if not self.only:
                raise CannotJudge(f"Run {earlier.run} has no failed or inconclusive result.")
        if given.archive:
            root = download.opened(Path(given.archive), self._stack)
            named = [Path(own.archive) for own in given.workloads.values() if own.archive]
            self.settings, self.specs = replace(given, archive=str(root)), specs.find(root, named)
        if len(self.specs) == 1:
            self.settings = self.specs.pop().narrow(self.settings)

    def open(
        self, scenarios: list[Scenario], own_features: str, *, may_read_workloads: bool
    ) -> None:
        if self.specs:
            raise CannotJudge(
                "Only this suite's own runner can judge the archives of several specs."
            )
        self._note(scenarios=scenarios, own_features=own_features)
        plan = [scenario for scenario in scenarios if scenario.selected]
        if self.settings.waivers:
            self.waivers = waivers.read(Path(self.settings.waivers), scenarios)
        connected = opening.connect(
            self.settings,
            self.name,
            plan,
            self._stack,
            self.note_problem,
            may_read_workloads=may_read_workloads,
        )
        self.settings, installation = connected.settings, connected.installation
        self._note(
            rehearsal=self.record.rehearsal or installation.is_sandbox,
            versions=installation.versions(),
            installation=installation.uid,
            mode=connected.expectations.mode,
            hold=connected.expectations.hold,
            shard=self.settings.shard or "",
            observed=clock.stamp(connected.source.now()) if connected.source.frozen else "",
        )
        self.changes = opening.allow_changes(connected, self.name)
        self.provisioner = opening.provision(connected, self.changes, plan)
        self._start_judging = partial(
            opening.start_judging, connected, self.provisioner, plan, self.only
        )
        self._judging = self._start_judging()
        self._judging.results.waive = partial(
            waivers.waive, known=self.waivers, label=self.settings.label, today=self._today
        )
        self._note(clusters=sorted(self._judging.expectations.named))

    def begin_scenario(self, scenario: Scenario) -> ScenarioJudge:
        assert self._judging
        if "disruptive" in scenario.tags:
            self.end_read_only_part()
        # What holds for a new cluster before it is marked cannot be asked again.
        is_before_marking = self.provisioner and self.provisioner.is_unmarked
        looks_again = not (self._read_only_part_is_over or is_before_marking)
        self._judges[scenario.id] = ScenarioJudge(self._judging, scenario, looks_again=looks_again)
        return self._judges[scenario.id]

    def end_scenario(self, judge: ScenarioJudge) -> None:
        if self.interruption.happened:  # The reports come before anything is put back.
            judge.sheet.abandon(INTERRUPTED)
            return
        if judge.first_acted_at and self.changes:
            self._keep_what_broke(judge)
            undoes = self.changes.has_something_to_put_back
            try:
                self.changes.put_back()
            except CannotJudge as error:
                self.note_problem(str(error))
                judge.sheet.abandon(str(error))
            waiting.refresh(self.changes.source)
            judge.judge_through({})
            judge.confirm(rules.no_link_broke(judge.first_acted_at), after_a_change=undoes)
            self._keep_what_broke(judge)
        judge.sheet.finish()
        if self.provisioner and self.provisioner.is_unmarked:
            self._mark_for_import(self.provisioner, judge)

    def void(self, scenario: Scenario, reason: str) -> None:
        if judge := self._judges.get(scenario.id):
            judge.sheet.void(reason)

    def end_read_only_part(self) -> None:
        judging = self._judging
        if self._read_only_part_is_over or not judging:
            return
        self._read_only_part_is_over = True
        if not judging.source.frozen:
            holding.look_last(judging, [judge.asker for judge in self._judges.values()])
        if judging.lost_every_cluster():
            self.note_problem("Every marked cluster was deleted during the run.")
        self.attempt(self._take_evidence)

    def finish(self) -> int:
        """Cleans up, writes the reports, and returns the exit code."""
        self._conclude()
        self.attempt(self._waive)
        reports, steps = Path(self.settings.reports), self.steps
        if self.interruption.happened or (self.changes and self.changes.leaves_something):
            # A cancelled CI job is killed within seconds, and a clean-up can take an hour.
            early = self._concluded().with_problems(_CLEANING_UP)
            self.attempt(lambda: folder.write_early(reports, early, steps))
        self.attempt(self._take_evidence)
        self.attempt(self._keep_next_baseline)
        self.attempt(self._clean_up)
        self.attempt(self._stack.close)
        record, notes = folder.write(
            reports, self._concluded(), steps, html=not self.settings.no_html
        )
        terminal.show_verdict(record, notes)
        return verdict.EXIT_CODES[record.verdict]

    def _mark_for_import(self, provisioner: Provisioner, judge: ScenarioJudge) -> None:
        """The first scenario has judged the new cluster unmarked. The others judge it marked."""
        selection.forget(judge, provisioner.created)
        try:
            provisioner.mark()
            self._judging = dataclasses.replace(
                self._start_judging(), results=judge.judging.results
            )
        except CannotJudge as error:
            self.note_problem(str(error))

    def _conclude(self) -> None:
        if not self.interruption.happened:
            self.attempt(self.end_read_only_part)
        self.interruption.shielded = True
        self.attempt(self._collect)
        self.attempt(self._report_missing_access)

    def _report_missing_access(self) -> None:
        """Tells what was refused. It is a problem of the run only if it left something unjudged."""
        if not (self.changes and (refused := access.refusals(self.changes.source))):
            return
        unjudged = self.record.problems or self.record.counts()[Status.INCONCLUSIVE]
        if unjudged and not all(refusal.optional for refusal in refused):
            self.note_problem(access.describe(refused))
        else:
            self._note(notices=[*self.record.notices, Noticed(access.describe(refused))])

    def _waive(self) -> None:
        waived = waivers.apply(self.record.results, self.waivers, self.settings.label, self._today)
        self._note(results=waived.rows, waiver_notes=waived.notes if waived.rows else [])

    def _note(self, **facts: Any) -> None:
        self.record = replace(self.record, **facts)

    def _take_evidence(self) -> None:
        if self._judging and not self._has_evidence:
            self._has_evidence = True
            self._note(timelines=self._judging.timelines(), upgrade=baseline.changes(self._judging))
            self._note(notices=[*self._judging.notices(), *self.record.notices])
            evidence.write(self._judging, self.settings.shard, self._folder / self._evidence)
        elif not self._judging and self.changes and self.changes.leaves_something:
            # The provisioning did not finish, and the clean-up is about to remove its cause.
            snapshot.write(self.changes.source, self._folder / self._evidence, {})

    def _keep_next_baseline(self) -> None:
        """Runs after the disruptions, since some of them register a cluster anew."""
        if self._judging and not self.interruption.happened:
            nightly.keep(self.settings, self._judging)

    def _keep_what_broke(self, judge: ScenarioJudge) -> None:
        """Saves evidence of a failed disruption, before an undo or the clean-up changes it."""
        place = self._folder / "disruptions" / re.sub(r"[^\w-]+", "-", judge.scenario.id)[:100]
        rows = judge.judging.results.rows(judge.scenario)
        closed = [row for row in rows if row.cluster not in judge.sheet.open]
        if not place.exists() and any((row.unwaived or row.status).is_bad for row in closed):
            self.attempt(lambda: evidence.write(judge.judging, self.settings.shard, place))

    @property
    def _folder(self) -> Path:
        return Path(self.settings.reports, self.name)

    def _collect(self) -> None:
        """Gathers the rows, and makes whatever was planned but did not run inconclusive."""
        judging, interrupted = self._judging, self.interruption.happened
        if not judging:
            return
        reason = INTERRUPTED if interrupted else "The scenario was planned, but did not run."
        for scenario in (item for item in self.record.scenarios if item.selected):
            if scenario.id not in self._judges:
                self._judges[scenario.id] = ScenarioJudge(judging, scenario)
            if not (judge := self._judges[scenario.id]).sheet.parts:
                judge.sheet.choose(judging.scope.marked or [MANAGEMENT])
            judge.sheet.abandon(reason)
            if judge.asker.undecided:
                judge.sheet.void("The run ended before its hold was over.")
        rows, self.steps = judging.results.rows(), judging.results.steps()
        self._note(results=rows, left_out=coverage.left_out(judging, rows))
        if not (interrupted or self.record.problems):
            for gap in coverage.gaps(judging, rows, self.record.shard):
                self.note_problem(gap)

    def _clean_up(self) -> None:
        failed = self.record.decide() is not Status.PASSED and not self.interruption.happened
        keep = failed and self.settings.keep_on_failure
        for problem in self.changes.close(keep=keep) if self.changes else []:
            self.note_problem(problem)

    def _concluded(self) -> Verdict:
        interrupted = self.interruption.happened
        record = replace(self.record, finished=clock.stamp(clock.now()), interrupted=interrupted)
        return record.with_problems(*([INTERRUPTED] if interrupted else []))


def _pinned(path: str, reports: Path) -> str:
    latest = os.path.realpath(reports / "latest")
    real = os.path.realpath(path)
    return real if Path(real).is_relative_to(latest) else path
