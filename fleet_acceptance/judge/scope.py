"""Which clusters a run judges and which it may disrupt, chosen from intent."""

import hashlib
from dataclasses import dataclass, field

from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.installation import Installation, Mode
from fleet_acceptance.settings import Settings, parse_shard

RUN_LABEL = "fleet-acceptance/run"


@dataclass
class Scope:
    marked: list[str] = field(default_factory=list)
    unmarked: list[str] = field(default_factory=list)
    created: list[str] = field(default_factory=list)
    # By uid, so that a namesake made later is not covered.
    disposable: dict[str, str] = field(default_factory=dict)
    everything_disposable: bool = False
    includes_management: bool = True


def check_names(installation: Installation, settings: Settings) -> None:
    known = {each.key for each in installation.view.all(CapiCluster)}
    for name in (*settings.cluster, *set(settings.disposable) - {"all"}, *settings.workloads):
        if name not in known and not (settings.provision and name in settings.workloads):
            some = ", ".join(sorted(known)[:10]) or "none"
            raise CannotJudge(f"There is no CAPI cluster {name}. Known clusters: {some}.")


def _shard_of(key: str, shards: int) -> int:
    """By name alone, so that a cluster keeps its shard when others come and go."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:8]) % shards + 1


def choose(
    installation: Installation,
    mode: Mode,
    settings: Settings,
    named: frozenset[str],
    created: list[str],
) -> Scope:
    everything = "all" in settings.disposable or settings.sandbox
    index, shards = parse_shard(settings.shard or "1/1")
    scope = Scope(created=created, everything_disposable=everything, includes_management=index == 1)
    for cluster in sorted(installation.view.all(CapiCluster), key=str):
        key = cluster.key
        # Another run's cluster comes and goes at that run's pace. Its evidence replays it.
        foreign = RUN_LABEL in cluster.labels and not (key in created or settings.archive)
        if cluster.made_by_rancher or (key not in named and (foreign or cluster.deleting)):
            continue
        if everything or key in settings.disposable or key in created:
            scope.disposable[key] = cluster.uid
        if (not named or key in named) and _shard_of(key, shards) == index:
            marked = installation.is_marked(cluster, mode)
            (scope.marked if marked else scope.unmarked).append(key)
    for key in sorted(named):
        if _shard_of(key, shards) == index and key not in (*scope.marked, *scope.unmarked):
            raise CannotJudge(f"{key} was provisioned by Rancher itself, not imported.")
    for key in set(settings.disposable) - {"all"}:
        if _shard_of(key, shards) == index and key not in scope.marked:
            raise CannotJudge(
                f"The disposable cluster {key} is not marked for import, or is not this run's to "
                "judge."
            )
    return scope
