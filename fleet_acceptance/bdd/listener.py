"""Turns what behave does into calls on the run, and the run's results into behave's statuses."""

import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from allure_behave.formatter import AllureFormatter
from behave import model
from behave.model_type import Status as BehaveStatus
from behave.runner import Context, ModelRunner, the_step_registry

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import check, loading, notes
from fleet_acceptance.bdd.cluster import Access, Cluster
from fleet_acceptance.bdd.plan import Plan
from fleet_acceptance.files import redaction
from fleet_acceptance.judge.scenario import NONE_CHOSEN, ScenarioJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Mirror
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report import terminal
from fleet_acceptance.report.steps import StepResult
from fleet_acceptance.report.verdict import Status
from fleet_acceptance.run.run import INTERRUPTED, Run


class Listener:
    """Steps know it as `context.acceptance`."""

    def __init__(self, run: Run, runner: ModelRunner, *, narrate: bool) -> None:
        self.run = run
        self._runner = runner
        self._narrate = narrate
        self._plan = Plan(runner.features, runner.config, run.settings.tags, run.wanted_scenarios)
        self._judge: ScenarioJudge | None = None
        self._told: set[str] = set()
        self._access: dict[str, Access] = {}
        self._asked_last = MANAGEMENT
        # More than one while `context.execute_steps` runs.
        self._steps: list[model.Step] = []
        self._index, self._starts_a_part = -1, False
        self._hearing, self._of_hooks = contextlib.ExitStack(), notes.Notes()
        for definition in (each for kind in the_step_registry.steps.values() for each in kind):
            # Behave's registry outlives a run, and several specs are several runs.
            definition.own_func = getattr(definition, "own_func", definition.func)
            definition.func = self._watched(definition.own_func)
        for formatter in (each for each in runner.formatters if isinstance(each, AllureFormatter)):
            for rule in (rule for feature in runner.features for rule in feature.rules):
                formatter._wrap_scenario(rule.scenarios)  # It overlooks the scenarios of a Rule.
        run.open(self._plan.scenarios, loading.own_digest(runner.features))

    def public(self, key: str) -> Cluster:
        if self._asked_last != MANAGEMENT:  # Or a whole fleet's objects would pile up.
            self._access[self._asked_last].forget()
        self._asked_last = key
        return Cluster(key, self._access_to(MANAGEMENT), self._access_to(key), self.run.name)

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
            judge.begin_step(self._index, is_rule=step.step_type == "then")
            self._forget_reads()
        self._steps.append(step)
        context.clusters = (
            [*map(self.public, judge.open + judge.just_failed)]
            if judge.has_chosen
            else _NoneChosen()
        )

    def after_step(self, context: Context, step: model.Step) -> None:
        judge, scenario = context.judge, context.scenario
        self._steps = self._steps[:-1]
        self._take_from_hooks(judge)
        if self.run.interruption.happened:
            judge.abandon(INTERRUPTED)
        elif step.status is not BehaveStatus.passed or scenario.should_skip:
            error = step.exception and check.describe(step.exception)
            judge.abandon(error or f"The step `{step.name}` was skipped, or is not written yet.")
            step.error_message = redaction.scrub(step.error_message or "")
        elif bad := [each for each in judge.step_results.values() if each.status.is_bad]:
            if not (self._steps and judge.open):
                # Behave knows one result for a step: it shows the worst, while the others go on.
                step.status, step.error_message = BehaveStatus.failed, bad[0].note
        elif judge.has_chosen and not self._steps:
            results = judge.step_results.values()
            if all(each.status is Status.NOT_APPLICABLE for each in results):
                step.status = BehaveStatus.skipped
        scenario.continue_after_failed_step = not self.run.interruption.happened

    def after_scenario(self, context: Context, scenario: model.Scenario) -> None:
        judge = context.judge
        self._take_from_hooks(judge)
        self._hearing.close()
        if self._index + 1 < len(judge.scenario.steps) and not self.run.interruption.happened:
            judge.abandon("The scenario was planned, but did not run to its end.")
        self.run.end_scenario(judge)
        statuses = judge.judging.results.as_reported(judge.scenario)
        if scenario.status is BehaveStatus.skipped and Status.PASSED in statuses.values():
            scenario.set_status(BehaveStatus.passed)  # Only one of its steps had nothing to show.
        if self._narrate:
            terminal.show_scenario(judge.scenario, statuses, self._first_news(judge))

    def after_all(self) -> None:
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
            judge.attach(attached)
            attached.clear()

    def _first_news(self, judge: ScenarioJudge) -> str:
        """Each root cause is told once, as soon as it is known."""
        fresh = [each for each in judge.root_causes if each not in self._told]
        self._told.update(fresh)
        return fresh[0] if fresh else ""

    def _watched(self, function: Callable[..., object]) -> Callable[..., None]:
        """A step that does not ask the judge is an ordinary one, and is reported from here."""
        built_in = loading.is_built_in(Path(inspect.unwrap(function).__code__.co_filename))

        @functools.wraps(function)
        def step(context: Context, *arguments: Any, **values: Any) -> None:
            judge = context.judge
            chooses = self._steps[-1].step_type == "given" and (built_in or self._starts_a_part)
            judges = built_in or getattr(function, "judges", False)
            goes_on = judge.just_failed and (judges or self._may_be_waived(judge))
            if judge.has_chosen and not (judge.open or chooses or goes_on):
                judge.skip_for_the_failed()
                return
            if judges:
                function(context, *arguments, **values)
                return
            with _reported(judge):
                check.require_assertion(function(context, *arguments, **values))

        return step

    def _may_be_waived(self, judge: ScenarioJudge) -> bool:
        return any(judge.scenario.id in each.scenarios for each in self.run.waivers)

    def _access_to(self, key: str) -> Access:
        if key not in self._access:
            assert self._judge
            source, changes = self._judge.judging.source, self.run.changes
            workload = None if key == MANAGEMENT else key

            def mirror() -> Mirror:
                return source.workload(key) if workload else source.management

            client = partial(changes.for_a_step, workload, self._note_write) if changes else None
            self._access[key] = Access(mirror, client, partial(self._next_in_line, key))
        return self._access[key]

    def _next_in_line(self, key: str) -> list[Access]:
        judge = self._judge
        if not judge or judge.judging.source.frozen or key == MANAGEMENT:
            return []
        return [self._access_to(each) for each in judge.after(key) if each != MANAGEMENT]

    def _note_write(self) -> None:
        assert self._judge
        self.run.end_read_only_part()
        self._judge.begin_change()
        self._forget_reads()

    def _forget_reads(self) -> None:
        for access in self._access.values():
            access.forget()


class _NoneChosen(list[Cluster]):
    """A step that goes through no clusters would pass with nothing to look at."""

    def __iter__(self) -> NoReturn:
        raise CannotJudge(NONE_CHOSEN)


_BROKEN = (BehaveStatus.hook_error, BehaveStatus.cleanup_error)


@contextlib.contextmanager
def _reported(judge: ScenarioJudge) -> Iterator[None]:
    """Behave never sees the error itself, which it would print with whatever it quotes."""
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
