"""Chooses the clusters of a @disruptive scenario, and says why the others are left alone."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TypeVar

from fleet_acceptance import CannotJudge
from fleet_acceptance.judge.scenario import ScenarioJudge
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.report.verdict import Status

T = TypeVar("T")


def among(judge: ScenarioJudge, allowed: Collection[str], otherwise: str) -> None:
    """Chooses the allowed clusters. The others get `otherwise`, with their name for {key}."""
    judge.choose(judge.judging.scope.in_any_run(marked=True))
    for key in judge.sheet.open:
        if key not in allowed:
            judge.sheet.close(key, Status.NOT_APPLICABLE, otherwise.format(key=key))
    deadlines = judge.judging.deadlines
    deadlines.renew(key for key in judge.sheet.open if key not in deadlines.used_up)


def disposable(judge: ScenarioJudge) -> None:
    reason = "This changes the cluster. Enable it with --disposable {key} or --provision FILE."
    among(judge, judge.judging.scope.disposable, reason)


def spare_those_that_failed(judge: ScenarioJudge) -> None:
    """Disrupting a cluster with a failure that nobody has waived would blur the evidence."""
    failed = judge.judging.results.read_only_failures(Status.FAILED)
    for key in judge.sheet.open:
        for failure in failed.get(key, [])[:1]:
            judge.sheet.close(key, Status.FAILED, failure.text, replace(failure, blocks=True))


def for_each(judge: ScenarioJudge, work: Callable[[Cluster], T]) -> dict[str, T]:
    """Does the work for each open cluster. One that refuses does not stop the others."""
    done = {}
    for cluster in judge.clusters():
        try:
            done[cluster.key] = work(cluster)
        except NotApplicable as reason:
            judge.sheet.close(cluster.key, Status.NOT_APPLICABLE, str(reason))
        except (CannotJudge, Unseen) as error:
            judge.sheet.close(cluster.key, Status.INCONCLUSIVE, str(error))
    return done


def forget(judge: ScenarioJudge, keys: Collection[str]) -> None:
    """Keeps the run's last look at a scenario away from clusters that the run has changed since."""
    for part in judge.sheet.parts:
        part.concluded = [key for key in part.concluded if key not in keys]
        part.failed = [key for key in part.failed if key not in keys]
