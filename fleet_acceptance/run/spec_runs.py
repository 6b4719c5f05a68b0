"""Judges each spec of a download in a run of its own, and adds it to the whole run's record."""

from collections.abc import Iterator

from fleet_acceptance import CannotJudge
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report.digest import some
from fleet_acceptance.report.progress import tell
from fleet_acceptance.run.run import Run
from fleet_acceptance.run.specs import Spec


def parts(whole: Run) -> Iterator[Run]:
    """The runs for which the scenarios are to be played: the whole, or one for each spec."""
    if not whole.specs:
        yield whole
        return
    if whole.settings.baseline or whole.settings.shard:
        raise CannotJudge("--baseline and --shard need one management archive, not several.")
    for spec in whole.specs:
        if not whole.interruption.happened and (part := _SpecRun(whole, spec)).is_wanted:
            tell(f"\n{spec.name}")
            if part.attempt(part.start):
                yield part
            part.hand_in()
    judged = {name for row in whole.record.results for name in (row.cluster, row.alias)}
    asked = {*whole.settings.cluster, *(cluster for _, cluster in whole.only or ())}
    if absent := sorted(asked - judged):
        whole.note_problem(f"No spec's archive could be judged for {some(absent)}.")


class _SpecRun(Run):
    def __init__(self, whole: Run, spec: Spec) -> None:
        super().__init__({}, whole)
        self._whole, self._spec, self._evidence = whole, spec, f"evidence/{spec.name}"
        keys, named = spec.clusters, whole.settings.cluster
        if whole.only is not None:
            self.only = frozenset(
                (scenario, key)
                for scenario, label in whole.only
                for key in (MANAGEMENT, *keys)
                if spec.label(key) == label
            )
        self.is_wanted = self.only != frozenset() and bool(not named or {*named} & {*keys})

    def start(self) -> None:
        self.settings = self._spec.narrow(self._whole.settings)

    def hand_in(self) -> None:
        whole = self._whole
        self._conclude()
        self.attempt(self._take_evidence)
        self.attempt(self._stack.close)
        whole.record, steps = self._spec.merge(whole.record, self.record, self.steps)
        whole.steps, whole.waivers = {**whole.steps, **steps}, self.waivers or whole.waivers
        self.interruption.shielded = self.interruption.happened
