"""Chooses the clusters of a @disruptive scenario, and says why the others are left alone."""

from collections.abc import Callable, Collection
from dataclasses import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.change.provisioning import Provisioner
from fleet_acceptance.judge.scenario import ScenarioJudge
from fleet_acceptance.report.verdict import Status


def created(judge: ScenarioJudge) -> None:
    reason = "This run did not create the cluster. Enable this with --provision FILE."
    _among(judge, judge.judging.scope.created, lambda _: reason)
    _spare_those_that_failed(judge)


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


def spare(judge: ScenarioJudge, provisioner: Provisioner | None) -> dict[str, str]:
    """Each cluster's sibling, which is deleted in its place. Without one, it goes itself."""
    siblings: dict[str, str] = {}
    if provisioner and judge.sheet.open:
        try:
            siblings = provisioner.add_siblings()
        except CannotJudge as error:
            judge.sheet.abandon(f"A second cluster could not be provisioned. {error}")
    judge.judge_through(siblings)
    return siblings


def disposable_even_if_it_failed(judge: ScenarioJudge) -> None:
    """For a scenario that only adds something for a while, and waits for the links it needs."""
    _among(judge, judge.judging.scope.disposable, _not_disposable)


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
