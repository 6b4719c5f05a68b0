"""Chooses the clusters of a @disruptive scenario, and says why the others are left alone."""

from collections.abc import Callable, Collection
from dataclasses import replace

from fleet_acceptance.change import workers
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.judge.scenario import ScenarioJudge
from fleet_acceptance.report.verdict import Status


def created(judge: ScenarioJudge, changes: Changes | None) -> None:
    reason = "This run did not create the cluster. Enable this with --provision FILE."
    _among(judge, judge.judging.scope.created, lambda _: reason)
    _spare_those_that_failed(judge)
    if changes:
        judge.check(workers.have_joined(changes), polled=True)


def disposable(judge: ScenarioJudge) -> None:
    _among(judge, judge.judging.scope.disposable, _not_disposable)
    _spare_those_that_failed(judge)


def all_disposable(judge: ScenarioJudge) -> None:
    for cluster in judge.clusters():
        if not judge.judging.scope.everything_disposable:
            reason = "This changes the FleetAddonConfig. Enable it with --disposable all."
            judge.sheet.close(cluster.key, Status.NOT_APPLICABLE, reason)
        elif not cluster.installation.config.exists:
            judge.sheet.close(
                cluster.key, Status.NOT_APPLICABLE, "There is no FleetAddonConfig to change."
            )


def disposable_even_if_it_failed(judge: ScenarioJudge) -> None:
    """For a scenario that only adds something for a while, and waits for the links it needs."""
    _among(judge, judge.judging.scope.disposable, _not_disposable)


def forget(judge: ScenarioJudge, keys: Collection[str]) -> None:
    """Keeps the run's last look at a scenario away from clusters that the run has changed since."""
    for part in judge.sheet.parts:
        part.concluded = [key for key in part.concluded if key not in keys]
        part.failed = [key for key in part.failed if key not in keys]


def _not_disposable(key: str) -> str:
    return f"This changes the cluster. Enable it with --disposable {key} or --provision FILE."


def _among(judge: ScenarioJudge, allowed: Collection[str], otherwise: Callable[[str], str]) -> None:
    judge.choose(judge.judging.scope.marked)
    for key in judge.sheet.open:
        if key not in allowed:
            judge.sheet.close(key, Status.NOT_APPLICABLE, otherwise(key))
    deadlines = judge.judging.deadlines
    deadlines.renew(key for key in judge.sheet.open if key not in deadlines.used_up)


def _spare_those_that_failed(judge: ScenarioJudge) -> None:
    """Disrupting a cluster with a failure that nobody has waived would blur the evidence."""
    failed = judge.judging.results.read_only_failures(Status.FAILED)
    for key in judge.sheet.open:
        for failure in failed.get(key, [])[:1]:
            judge.sheet.close(key, Status.FAILED, failure.text, replace(failure, blocks=True))
