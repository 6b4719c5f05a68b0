"""What the scenarios of one run share: the source, the scope, the deadlines and the results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from fleet_acceptance.checks import notices
from fleet_acceptance.diagnosis import timeline
from fleet_acceptance.diagnosis.causes import Causes
from fleet_acceptance.diagnosis.failures import Diagnosis
from fleet_acceptance.files import redaction
from fleet_acceptance.judge.results import Results
from fleet_acceptance.judge.scope import Scope
from fleet_acceptance.kube.mirror import Reading, Source
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, Expectations
from fleet_acceptance.model.installation import Installation
from fleet_acceptance.report.verdict import Noticed, Stage

# So many workload clusters are read only to explain what failed on the management cluster.
MAX_READ_TO_EXPLAIN = 10
# A deletion leaves no timestamp, so even an old fault gets this long to be mended.
_LEAST_PATIENCE = 5.0


class Deadlines:
    """One for all read-only scenarios, and a new one for a cluster after each change."""

    def __init__(self, source: Source, timeout: float, hold: float) -> None:
        self.timeout = timeout
        self.for_an_old_fault = source.now() + max(hold, _LEAST_PATIENCE)
        self._source = source
        self._common = source.now() + timeout
        self._renewed: dict[str, float] = {}
        # A scenario waited in vain to start on these, and nothing has been changed since.
        self.used_up: set[str] = set()

    def of(self, key: str) -> float:
        return self._renewed.get(key, self._common)

    def renew(self, keys: Iterable[str], seconds: float | None = None) -> None:
        until = self._source.now() + (self.timeout if seconds is None else seconds)
        renewed = {key: max(until, self.of(key)) for key in keys}
        self._renewed |= renewed
        self.used_up -= renewed.keys()


@dataclass(frozen=True)
class Judging:
    source: Source
    expectations: Expectations
    scope: Scope
    deadlines: Deadlines
    results: Results
    aliases: Mapping[str, str]
    # For a rerun: the scenarios and clusters to judge.
    only: frozenset[tuple[str, str]] | None
    mode_is_contradicted: bool
    diagnosis: Diagnosis = field(default_factory=Diagnosis)

    def wants(self, scenario: str, key: str) -> bool:
        if key == MANAGEMENT and not self.scope.includes_management:
            return False
        # A scenario that found no cluster has its result under `management`.
        names = self.aliases.get(key, key), MANAGEMENT
        return self.only is None or any((scenario, name) in self.only for name in names)

    def prepare_to_explain(self, key: str) -> None:
        """The reason for much that fails on the management cluster lies on the workload cluster."""
        wanted = self.expectations.may_read_workloads and key in self.scope.marked
        if wanted and not self.source.frozen and len(self.source.workloads) < MAX_READ_TO_EXPLAIN:
            self.source.workload(key)

    def lost_every_cluster(self) -> bool:
        view = Installation.of(self.source).view
        clusters = [view.get(CapiCluster, key) for key in self.scope.marked]
        return bool(clusters) and all(capi is None or capi.deleting for capi in clusters)

    def peek(self, key: str) -> Cluster:
        """Returns the cluster as it is now, as far as the run has read it anyway."""
        return Cluster(self.source, self.expectations, key, Reading(self.source.now()), peek=True)

    def notices(self) -> list[Noticed]:
        management = [MANAGEMENT] if self.scope.includes_management else []
        found = (
            Noticed(*(redaction.printable(redaction.scrub(part)) for part in notice))
            for key in (*management, *self.scope.marked)
            for notice in notices.of(self.peek(key))
        )
        return list(dict.fromkeys(found))

    def timelines(self) -> dict[str, list[Stage]]:
        failed, found = {row.cluster for row in self.results.failed_rows()}, {}
        for key in self.scope.marked:
            if stages := timeline.of(Causes(self.peek(key))):
                found[key] = stages if failed & {key, MANAGEMENT} else _not_waited_for(stages)
        return found


def _not_waited_for(stages: list[Stage]) -> list[Stage]:
    """A link that no scenario waited for may just be on its way."""
    return [
        replace(stage, state="pending") if stage.state in ("broken", "follows") else stage
        for stage in stages
    ]
