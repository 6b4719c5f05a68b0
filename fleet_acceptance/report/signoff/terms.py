"""What runs must be like to count for a release, whatever their results are."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.model.controllers import CAPI, DEPLOYMENTS
from fleet_acceptance.report.digest import some
from fleet_acceptance.report.verdict import Verdict

MIN_HOLD = 1.0
# The management cluster's Kubernetes is no part of a release, and may differ between providers.
KUBERNETES = "Kubernetes"
# The reason in `left_out` for a cluster that --cluster or --provision did not name.
_NOT_NAMED = "this run judges only the clusters that it was given"
# A version in the name of a release, such as 0.27 or v1, and the text that leads up to it.
_VERSION = re.compile(r"(.*?)(?:(?<![a-z])v|(?=\d+\.\d))(\d+(?:[.+-]\w+)*)", re.IGNORECASE)
_PRODUCTS = {name.lower(): name for name in (*DEPLOYMENTS, KUBERNETES)} | {"cluster api": CAPI}


@dataclass(frozen=True)
class Terms:
    now: datetime
    max_age: float
    # The labels of the runs that must be there.
    required: Sequence[str]
    release: str

    def objections(self, runs: list[Verdict]) -> Iterator[str]:
        yield from self._unfit_runs(runs)
        labels = {run.label for run in runs}
        if absent := [label for label in self.required if label not in labels]:
            yield f"The release requires a run labelled {some(absent)}."
        yield from _duplicates(runs)
        yield from _conflicts(runs)
        yield from _versions_not_judged(self.release, runs)
        for run in runs:
            if skipped := _skipped_clusters(run, runs):
                yield f"{_name(run)} left out {some(skipped)}, and no later run makes up for that."

    def _unfit_runs(self, runs: list[Verdict]) -> Iterator[str]:
        unfit: dict[str, Callable[[Verdict], object]] = {
            "A sandbox is a rehearsal and cannot approve": lambda run: (
                run.rehearsal or run.target == "sandbox"
            ),
            "Interrupted or unfinished": lambda run: run.interrupted or not run.finished,
            "A rerun covers only what failed before": lambda run: run.rerun_of,
            "Nothing passed or failed": lambda run: (
                not (run.problems or any(row.was_judged for row in run.results))
            ),
            "The verdict does not match the results": lambda run: run.verdict is not run.decide(),
            "Repeat these runs with --hold 30s, since they checked only one moment": lambda run: (
                run.results and run.hold < MIN_HOLD
            ),
            f"Older than {clock.span(self.max_age)}": lambda run: (
                self.now.timestamp() - _time(run) > self.max_age
            ),
        }
        for condition, applies in unfit.items():
            if names := [_name(run) for run in runs if applies(run)]:
                yield f"{condition}: {some(dict.fromkeys(names), 3)}."
        for run in runs:
            if run.problems and not run.interrupted:
                yield f"Run {run.run} is incomplete: {run.problems[0].splitlines()[0]}"


def versions(runs: list[Verdict]) -> dict[str, list[str]]:
    """Returns the versions of each product that the runs judged."""
    found: dict[str, set[str]] = defaultdict(set)
    for run in runs:
        for product, version in run.versions.items():
            found[product].add(version)
    return {product: sorted(found[product]) for product in found}


def judged_an_upgrade(run: Verdict) -> bool:
    """Whether a product's version or the mode has changed since the run's baseline."""
    changes = run.upgrade.versions if run.upgrade else []
    return any(change.what != KUBERNETES for change in changes)


def _name(run: Verdict) -> str:
    return run.label or run.run


def _time(run: Verdict) -> float:
    """Returns when the installation was looked at. For an archive, that is its capture."""
    try:
        return clock.parse(run.observed or run.started) or 0
    except ValueError:
        raise CannotJudge(f"Run {run.run} does not say when it started.") from None


def _duplicates(runs: list[Verdict]) -> Iterator[str]:
    counted: list[Verdict] = []
    for run in sorted(runs, key=lambda run: bool(run.observed)):
        if original := next((other for other in counted if _repeats(run, other)), None):
            yield (
                f"{_name(run)} is a replay or a copy of {_name(original)}, so they are one run. "
                "Pass only one of them."
            )
        else:
            counted.append(run)


def _repeats(run: Verdict, original: Verdict) -> bool:
    """Whether the run judged the same clusters as the original, at the same moment."""
    if run.run == original.run:
        return True
    first, last = original.observed or original.started, original.observed or original.finished
    if run.installation != original.installation or not first <= run.observed <= last:
        return False
    clusters = {row.cluster for row in run.results} - {MANAGEMENT}
    return any(row.cluster in clusters for row in original.results)


def _conflicts(runs: list[Verdict]) -> Iterator[str]:
    for product, found in versions(runs).items():
        if len(found) > 1 and product != KUBERNETES:
            yield f"The runs judged different versions of {product}: {', '.join(found)}."
    if len(revisions := sorted({run.revision for run in runs})) > 1:
        yield f"The runs come from different revisions of the features: {some(revisions, 3)}."


def _versions_not_judged(release: str, runs: list[Verdict]) -> Iterator[str]:
    """Each version in the release's name must have been judged. 0.27 stands for any 0.27.x."""
    judged = versions(runs)
    for text, wanted in _VERSION.findall(release):
        words = re.findall(rf"\b({'|'.join(_PRODUCTS)})\b", re.sub("[_-]", " ", text.lower()))
        # The last name counts: "Rancher Turtles" is Turtles.
        named = [_PRODUCTS[word] for word in words[-1:]]
        products = named or [product for product in judged if product != KUBERNETES]
        found = [(name, version) for name in products for version in judged.get(name, [])]
        if not any(
            f"{version.removeprefix('v')}.".startswith(f"{wanted}.") for _, version in found
        ):
            listed = ", ".join(f"{product} {version}" for product, version in found) or "none"
            yield f"No run judged version {wanted}, which --release names. Judged: {listed}."


def _skipped_clusters(run: Verdict, runs: list[Verdict]) -> list[str]:
    """Returns the clusters that --cluster kept from this run, and that no run makes up for.

    A run that names only the clusters that it provisioned has not picked among the others.
    """
    provisioned = {row.cluster for row in run.results if row.alias}
    if provisioned.issuperset(run.clusters):
        return []
    # A cluster may have broken since an earlier run, so that counts only if the two split a fleet.
    others = [
        other
        for other in runs
        if other.installation == run.installation
        and (_time(other) >= _time(run) or _split_a_fleet(run, other))
        and (judged_an_upgrade(other) or not judged_an_upgrade(run))
    ]
    # A cluster that a later run of them all does not know has gone since.
    if any(not other.clusters and _time(other) > _time(run) for other in others):
        return []
    judged = {row.cluster for other in others for row in other.results}
    return [key for key in _not_named(run) if key not in judged]


def _split_a_fleet(run: Verdict, other: Verdict) -> bool:
    """Whether the other run left a cluster to this one, in the same mode."""
    judged = {row.cluster for row in run.results}
    return other.mode == run.mode and not judged.isdisjoint(_not_named(other))


def _not_named(run: Verdict) -> list[str]:
    return [key for key, reason in run.left_out.items() if reason == _NOT_NAMED]
