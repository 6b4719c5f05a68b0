"""Turns what behave does into calls on the run, and the run's results into behave's statuses."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NoReturn

from behave import model
from behave.model_type import Status as BehaveStatus
from behave.runner import Context, ModelRunner

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import allure_formatter, check, loading, notes, output
from fleet_acceptance.bdd.cluster import Access, Cluster
from fleet_acceptance.bdd.plan import Plan
from fleet_acceptance.change import own_steps
from fleet_acceptance.files import redaction
from fleet_acceptance.judge.asking import Asker
from fleet_acceptance.judge.scenario import ScenarioJudge
from fleet_acceptance.judge.sheet import NONE_CHOSEN
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Mirror
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report import terminal
from fleet_acceptance.report.steps import StepResult
from fleet_acceptance.report.verdict import Status
from fleet_acceptance.run.run import INTERRUPTED, Run


class Listener:
    """Receives behave's hooks. Steps know it as `context.acceptance`."""

    def __init__(self, run: Run, runner: ModelRunner, *, narrate: bool) -> None:
        self.run = run
        self._runner = runner
        # They may tear down what a user's check needs. Another runner does not say if it has any.
        self.has_users_hooks: bool = getattr(runner, "has_users_hooks", True)
        self._narrator = terminal.Narrator() if narrate else None
        self._plan = Plan(runner.features, runner.config, run.settings.tags, run.wanted_scenarios)
        self._judge: ScenarioJudge | None = None
        self._access: dict[str, Access] = {}
        self._asked_last = MANAGEMENT
        self._asker: Asker | None = None
        # More than one while `context.execute_steps` runs.
        self._steps: list[model.Step] = []
        self._index, self._starts_a_part = -1, False
        self._hearing, self._of_hooks = contextlib.ExitStack(), notes.Notes()
        for definition in loading.step_definitions():
            # Behave's registry outlives a run, and several specs are several runs.
            definition.own_func = getattr(definition, "own_func", definition.func)
            definition.func = self._watched(definition.own_func)
        allure_formatter.adapt(runner)
        digest = loading.own_digest(runner.features)
        run.open(self._plan.scenarios, digest, may_read_workloads=self._plan.may_read_workloads)

    def public(self, key: str, asker: Asker | None = None) -> Cluster:
        """Returns the cluster as a user's step gets it. `asker` knows which clusters come next."""
        self._asker = asker
        if self._asked_last != MANAGEMENT:  # Or a whole fleet's objects would pile up.
            self._access[self._asked_last].forget()
        self._asked_last = key
        management, workload = self._access_to(MANAGEMENT), self._access_to(key)
        return Cluster(key, management, workload, self.run.name, self._on_undo)

    def before_scenario(self, context: Context, scenario: model.Scenario) -> None:
        context.judge = self._judge = self.run.begin_scenario(self._plan.of(scenario))
        self._steps, self._index = [], -1
        self._hearing.close()
        self._of_hooks = self._hearing.enter_context(notes.taken())

    def before_step(self, context: Context, step: model.Step) -> None:
        judge = context.judge
        if not self._steps:
            self._index += 1
            earlier = list(context.scenario.all_steps)[self._index - 1]
            self._starts_a_part = step.step_type == "given" != earlier.step_type
            judge.sheet.begin_step(self._index, is_rule=step.step_type == "then")
            self._forget_reads()
        self._steps.append(step)
        context.clusters = (
            [*map(self.public, judge.sheet.open + judge.sheet.just_failed)]
            if judge.sheet.parts
            else _NoneChosen()
        )

    def after_step(self, context: Context, step: model.Step) -> None:
        judge, scenario = context.judge, context.scenario
        self._steps = self._steps[:-1]
        self._take_from_hooks(judge)
        results = judge.sheet.recorded[judge.sheet.step].values()
        nothing_applies = all(result.status is Status.NOT_APPLICABLE for result in results)
        if self.run.interruption.happened:
            judge.sheet.abandon(INTERRUPTED)
        elif step.status is not BehaveStatus.passed or scenario.should_skip:
            error = step.exception and check.describe(step.exception)
            judge.sheet.abandon(
                error or f"The step `{step.name}` was skipped, or is not written yet."
            )
            step.error_message = redaction.scrub(step.error_message or "")
        elif bad := [result for result in results if result.status.is_bad]:
            if not (self._steps and judge.sheet.open):
                # Behave knows one result for a step: it shows the worst, while the others go on.
                step.status, step.error_message = BehaveStatus.failed, bad[0].note
        elif judge.sheet.parts and not self._steps and nothing_applies:
            step.status = BehaveStatus.skipped
        scenario.continue_after_failed_step = not self.run.interruption.happened

    def after_scenario(self, context: Context, scenario: model.Scenario) -> None:
        judge = context.judge
        self._take_from_hooks(judge)
        self._hearing.close()
        self._forget_reads()
        if self._index + 1 < len(judge.scenario.steps) and not self.run.interruption.happened:
            judge.sheet.abandon("The scenario was planned, but did not run to its end.")
        self.run.end_scenario(judge)
        rows = judge.judging.results.rows(judge.scenario)
        passed = any(row.status is Status.PASSED for row in rows)
        if scenario.status is BehaveStatus.skipped and passed:
            scenario.set_status(BehaveStatus.passed)  # Only one of its steps had nothing to show.
        if self._narrator:
            self._narrator.show(judge.scenario, rows)

    def after_all(self) -> None:
        if self._narrator:
            self._narrator.end_feature()
        runner, broken = self._runner, False
        for feature in runner.features:
            for part in (feature, *feature.walk_scenarios(with_rules=True)):
                if part.hook_failed or part.status in _BROKEN:
                    broken = True
                    if isinstance(part, model.Scenario):
                        self.run.void(self._plan.of(part), "A hook or clean-up of it failed.")
        failed = broken or runner.hook_failures or runner.context.cleanup_errors
        if failed and not self.run.interruption.happened:
            self.run.note_problem("A hook or clean-up failed; see the output above.")

    def _take_from_hooks(self, judge: ScenarioJudge) -> None:
        if attached := self._of_hooks.attachments:
            judge.judging.results.attach(judge.scenario, judge.sheet.step, attached)
            attached.clear()

    def _watched(self, function: Callable[..., object]) -> Callable[..., None]:
        """Wraps a step function, to skip it after a failure and to report an ordinary step."""
        built_in = loading.is_built_in_step(function)

        @functools.wraps(function)
        def step(context: Context, *arguments: Any, **values: Any) -> None:
            judge = context.judge
            chooses = self._steps[-1].step_type == "given" and (built_in or self._starts_a_part)
            judges = built_in or getattr(function, "judges", False)
            goes_on = judge.sheet.just_failed and (judges or self._may_be_waived(judge))
            if judge.sheet.parts and not (judge.sheet.open or chooses or goes_on):
                judge.sheet.skip_for_the_failed()
                return
            with output.filtered(), contextlib.nullcontext() if judges else _reported(judge):
                check.require_assertion(function(context, *arguments, **values))

        return step

    def _may_be_waived(self, judge: ScenarioJudge) -> bool:
        return any(judge.scenario.id in waiver.scenarios for waiver in self.run.waivers)

    def _access_to(self, key: str) -> Access:
        if key not in self._access:
            assert self._judge
            source, changes = self._judge.judging.source, self.run.changes
            workload = None if key == MANAGEMENT else key

            def mirror() -> Mirror:
                return source.workload(key) if workload else source.management

            client = None
            if changes:
                client = partial(own_steps.client, changes, workload, self._note_write)
            self._access[key] = Access(mirror, client, partial(self._next_in_line, key))
        return self._access[key]

    def _next_in_line(self, key: str) -> list[Access]:
        asker = self._asker
        if not asker or asker.sheet.judging.source.frozen or key == MANAGEMENT:
            return []
        return [self._access_to(other) for other in asker.after(key) if other != MANAGEMENT]

    def _on_undo(self, function: Callable[[], object]) -> None:
        self.run.changes_or_refusal().on_undo(function)
        self._note_write()

    def _note_write(self) -> None:
        assert self._judge
        self.run.end_read_only_part()
        self._judge.begin_change()
        self._forget_reads()

    def _forget_reads(self) -> None:
        for access in self._access.values():
            access.forget()


class _NoneChosen(list[Cluster]):
    """Stands for `context.clusters` before a Given, where a loop would pass by never running."""

    def __iter__(self) -> NoReturn:
        raise CannotJudge(NONE_CHOSEN)


_BROKEN = (BehaveStatus.hook_error, BehaveStatus.cleanup_error)


@contextlib.contextmanager
def _reported(judge: ScenarioJudge) -> Iterator[None]:
    """Reports how an ordinary step ended. Behave would print its error without redaction."""
    status, note, finding = Status.PASSED, "", None
    with notes.taken() as taken:
        try:
            yield
        except AssertionError as error:
            finding = check.failure_of(error, judge.scenario.name)
            status, note = Status.FAILED, finding.text
        except Exception as error:
            status, note = Status.INCONCLUSIVE, check.describe(error)
    judge.report(taken.added_to(StepResult(status, taken.started, clock.now(), note)), finding)
