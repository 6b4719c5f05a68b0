"""What a run may change. It is fixed before the first write, and holds for one server."""

from dataclasses import dataclass

from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube.resource import Json


@dataclass(frozen=True)
class Permission:
    server: str
    run: str
    provisions: bool = False
    # The uids of the CAPI clusters that the user gave up for disruption.
    disposable: frozenset[str] = frozenset()
    # Settings that reach every cluster may be changed too.
    everything: bool = False

    @property
    def is_read_only(self) -> bool:
        return not (self.provisions or self.disposable)


def carries_run(item: Json | None, run: str) -> bool:
    return bool(item and (item["metadata"].get("labels") or {}).get(RUN_LABEL) == run)


def is_invented(name: str, run: str) -> bool:
    """A name that somebody chose may be used by others, before the run and during it."""
    return f"acceptance-{run.rpartition('-')[2]}" in name
