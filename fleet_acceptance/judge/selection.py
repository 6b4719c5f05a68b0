"""Chooses a scenario's clusters by what the scenario says of them."""

from collections.abc import Callable

from fleet_acceptance import CannotJudge
from fleet_acceptance.judge.scenario import ScenarioJudge
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.installation import Installation
from fleet_acceptance.model.selector_syntax import Selector
from fleet_acceptance.report.verdict import Status


def named(judge: ScenarioJudge, name: str) -> None:
    found = _matching(judge, lambda cluster: name in (cluster.key, cluster.name))
    if len(found) > 1:
        raise CannotJudge(f"`{name}` could be {' or '.join(found)}. Give it as NAMESPACE/NAME.")
    _choose(judge, found, f"is called {name}")


def labelled(judge: ScenarioJudge, selector: Selector) -> None:
    found = _matching(judge, lambda cluster: selector.matches(cluster.labels))
    _choose(judge, found, f"is labelled {selector.text}")


def of_class(judge: ScenarioJudge, name: str) -> None:
    found = _matching(judge, lambda cluster: f"/{cluster.class_key}".endswith(f"/{name}"))
    _choose(judge, found, f"is of class {name}")


def of_the_baseline(judge: ScenarioJudge) -> None:
    """Chooses the baseline's clusters, also those that have gone, but none that a run made."""
    judging = judge.judging
    if not (baseline := judging.expectations.baseline):
        judge.choose([], (Status.NOT_APPLICABLE, "This run has no --baseline."))
        return
    found = Installation.of(baseline.source).view.all(CapiCluster)
    keys = sorted(
        capi.key
        for capi in found
        if not (capi.deleting or capi.made_by_rancher or RUN_LABEL in capi.labels)
        and (judging.scope.would_judge(capi.key) or capi.key in judging.scope.elsewhere)
    )
    if_none = Status.NOT_APPLICABLE, "The baseline has none of the clusters that this run judges."
    judge.choose(keys, if_none)


def _matching(judge: ScenarioJudge, fits: Callable[[CapiCluster], bool]) -> list[str]:
    view = Installation.of(judge.judging.source).view
    return sorted(cluster.key for cluster in view.all(CapiCluster) if fits(cluster))


def _choose(judge: ScenarioJudge, found: list[str], description: str) -> None:
    """A match that another shard or run is for does not apply. No match at all is never a pass."""
    scope = judge.judging.scope
    judged = {*scope.all, *scope.elsewhere}
    if judged.intersection(found):
        if_none = Status.NOT_APPLICABLE, f"No cluster that this run judges {description}."
    elif found:
        reason = scope.left_out.get(found[0], "it was made after the run began")
        if_none = Status.INCONCLUSIVE, f"{found[0]} {description}, but is left out: {reason}."
    else:
        if_none = Status.INCONCLUSIVE, f"No CAPI cluster {description}, so nothing was judged."
    judge.choose([key for key in found if key in judged], if_none)
