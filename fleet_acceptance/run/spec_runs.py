"""Judges each spec of a download in a run of its own, and adds it to the whole run's record."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report import verdict
from fleet_acceptance.report.digest import some
from fleet_acceptance.report.progress import tell
from fleet_acceptance.run.run import Run
from fleet_acceptance.run.specs import NOT_JUDGED, Spec


def parts(whole: Run) -> Iterator[Run]:
    """Yields the runs that the scenarios are played for: the whole, or one for each spec."""
    if not whole.specs:
        yield whole
        return
    settings = whole.settings
    if settings.baseline or settings.shard:
        raise CannotJudge("--baseline and --shard need one management archive, not several.")
    earlier_rows = verdict.read(Path(settings.rerun)).results if settings.rerun else []
    judged_earlier = {row.alias for row in earlier_rows}
    for spec in whole.specs:
        part = _SpecRun(whole, spec, was_judged=spec.name in judged_earlier)
        if part.is_wanted and not whole.interruption.happened:
            tell(f"\n{spec.name}")
            if part.attempt(part.start):
                yield part
            part.hand_in()
    judged = {name for row in whole.record.results for name in (row.cluster, row.alias)}
    judged |= {_management_of(row.alias) for row in whole.record.results}
    asked = {*settings.cluster, *(cluster for _, cluster in whole.only or ())}
    if absent := sorted(asked - judged):
        whole.note_problem(f"No spec's archive could be judged for {some(absent)}.")


class _SpecRun(Run):
    def __init__(self, whole: Run, spec: Spec, *, was_judged: bool) -> None:
        """A rerun judges all of a spec that the earlier run could not judge."""
        super().__init__({}, whole)
        self._whole, self._spec, self._evidence = whole, spec, f"evidence/{spec.name}"
        self.settings = whole.settings
        keys, named = spec.clusters, whole.settings.cluster
        if whole.only is not None and was_judged:
            self.only = frozenset(
                (scenario, key)
                for scenario, alias in whole.only
                for key in (MANAGEMENT, *keys)
                if self._alias(key) == alias
            )
        self.is_wanted = self.only != frozenset() and bool(not named or {*named} & {*keys})

    def start(self) -> None:
        self.settings = self._spec.narrow(self._whole.settings)

    def hand_in(self) -> None:
        self._conclude()
        self.attempt(self._take_evidence)
        self.attempt(self._mark_missing_evidence)
        self.attempt(self._stack.close)
        self._add_to_whole()
        self.interruption.shielded = self.interruption.happened

    def _alias(self, cluster: str) -> str:
        """Returns a name that lasts across nights, as the cluster's namespace does not."""
        return _management_of(self._spec.name) if cluster == MANAGEMENT else self._spec.name

    def _mark_missing_evidence(self) -> None:
        if not (folder := self._folder / self._evidence).exists():
            folder.mkdir(parents=True)
            (folder / NOT_JUDGED).write_text("\n".join(self.record.problems), encoding="utf-8")

    def _add_to_whole(self) -> None:
        so_far, own, name = self._whole.record, self.record, self._spec.name
        taken = {MANAGEMENT, *(row.cluster for row in so_far.results)}

        def unique(cluster: str) -> str:
            return f"{cluster} ({name})" if cluster in taken else cluster

        rows = so_far.results + [
            replace(
                row,
                cluster=unique(row.cluster),
                alias=self._alias(row.cluster),
                follows_cluster=unique(row.follows_cluster),
            )
            for row in own.results
        ]
        judged = {row.cluster for row in rows}
        left_out = so_far.left_out | own.left_out
        self._whole.record = replace(
            so_far,
            scenarios=own.scenarios or so_far.scenarios,
            own_features=own.own_features or so_far.own_features,
            rehearsal=so_far.rehearsal or own.rehearsal,
            installation=so_far.installation or own.installation,
            mode=_joined(so_far.mode, own.mode),
            observed=min(filter(None, (so_far.observed, own.observed)), default=""),
            versions={
                product: _joined(so_far.versions.get(product, ""), own.versions.get(product, ""))
                for product in so_far.versions | own.versions
            },
            results=rows,
            notices=list(dict.fromkeys([*so_far.notices, *own.notices])),
            left_out={key: reason for key, reason in left_out.items() if key not in judged},
            timelines=so_far.timelines | {unique(key): own.timelines[key] for key in own.timelines},
        ).with_problems(*(f"{name}: {problem}" for problem in own.problems))
        steps = {(scenario, unique(key)): found for (scenario, key), found in self.steps.items()}
        self._whole.steps = {**self._whole.steps, **steps}
        self._whole.waivers = self.waivers or self._whole.waivers


def _management_of(spec: str) -> str:
    return f"{MANAGEMENT} ({spec})"


def _joined(listed: str, value: str) -> str:
    """Adds the value to a list with commas, unless it is there."""
    return ", ".join(filter(None, dict.fromkeys([*listed.split(", "), value])))
