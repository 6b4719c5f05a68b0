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


def carries_run(item: Json, run: str) -> bool:
    return bool((item["metadata"].get("labels") or {}).get(RUN_LABEL) == run)


def invented_name(run: str) -> str:
    """Returns the start of every name that this run makes up."""
    return f"acceptance-{run.rpartition('-')[2]}"


def is_invented(name: str, run: str) -> bool:
    """Returns False for a name that somebody chose, and that others may therefore use too."""
    return invented_name(run) in name
