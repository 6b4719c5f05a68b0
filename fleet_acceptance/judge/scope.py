"""Which clusters a run judges and which it may disrupt, chosen from intent."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli.settings import Settings, parse_shard
from fleet_acceptance.kube import clock
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.installation import Installation, Mode

RUN_LABEL = "fleet-acceptance/run"


@dataclass(frozen=True)
class Scope:
    marked: tuple[str, ...]
    unmarked: tuple[str, ...]
    # Why each of the other CAPI clusters is not judged.
    left_out: Mapping[str, str]
    # Those of them that --cluster or --shard leaves to another run, and whether each is marked.
    elsewhere: Mapping[str, bool]
    created: tuple[str, ...]
    # By uid, so that a namesake made later is not covered.
    disposable: Mapping[str, str]
    everything_disposable: bool
    named: frozenset[str]
    shard: tuple[int, int]

    @property
    def all(self) -> tuple[str, ...]:
        return self.marked + self.unmarked

    @property
    def includes_management(self) -> bool:
        return self.shard[0] == 1

    def in_any_run(self, *, marked: bool) -> list[str]:
        others = (key for key, is_marked in self.elsewhere.items() if is_marked == marked)
        return [*(self.marked if marked else self.unmarked), *others]

    def would_judge(self, key: str) -> bool:
        """Whether this run is for a cluster of this name, even if there is none."""
        return key in (self.named or {key}) and shard_of(key, self.shard[1]) == self.shard[0]


def check_names(installation: Installation, settings: Settings) -> None:
    known = {cluster.key for cluster in installation.view.all(CapiCluster)}
    for name in (*settings.cluster, *set(settings.disposable) - {"all"}, *settings.workloads):
        if name not in known and not (settings.provision and name in settings.workloads):
            some = ", ".join(sorted(known)[:10]) or "none"
            raise CannotJudge(f"There is no CAPI cluster {name}. Known clusters: {some}.")


def shard_of(key: str, shards: int) -> int:
    """Returns the shard by name alone, so that a cluster keeps it when others come and go."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:8]) % shards + 1


def choose(
    installation: Installation,
    mode: Mode,
    settings: Settings,
    named: frozenset[str],
    created: tuple[str, ...] = (),
) -> Scope:
    everything = "all" in settings.disposable or settings.sandbox
    index, shards = parse_shard(settings.shard or "1/1")
    chosen: dict[bool, list[str]] = {True: [], False: []}
    left_out, elsewhere, disposable = {}, {}, {}
    for cluster in sorted(installation.view.all(CapiCluster), key=str):
        key = cluster.key
        # Another run's cluster comes and goes at that run's pace. Its evidence replays it.
        foreign = not (key in created or settings.archive) and cluster.labels.get(RUN_LABEL)
        if cluster.made_by_rancher:
            if key in named:
                raise CannotJudge(f"{key} was provisioned by Rancher itself, not imported.")
            left_out[key] = "provisioned by Rancher itself"
        elif key not in named and (foreign or cluster.deleting):
            left_out[key] = _deletion(installation, cluster) or f"belongs to run {foreign}"
        else:
            if everything or key in settings.disposable or key in created:
                disposable[key] = cluster.uid
            is_marked = installation.is_marked(cluster, mode)
            if named and key not in named:
                left_out[key] = "this run judges only the clusters that it was given"
            elif shard_of(key, shards) != index:
                left_out[key] = f"in shard {shard_of(key, shards)}/{shards}"
            else:
                chosen[is_marked].append(key)
                continue
            elsewhere[key] = is_marked
    for key in set(settings.disposable) - {"all", *chosen[True]}:
        if shard_of(key, shards) == index:
            raise CannotJudge(
                f"The disposable cluster {key} is not marked for import, or is not this run's to "
                "judge."
            )
    marked, unmarked = tuple(chosen[True]), tuple(chosen[False])
    return Scope(
        marked,
        unmarked,
        left_out,
        elsewhere,
        created,
        disposable,
        everything,
        named,
        (index, shards),
    )


def _deletion(installation: Installation, cluster: CapiCluster) -> str:
    if not cluster.deleting:
        return ""
    age = installation.view.now - (cluster.deleted_at or 0)
    said = cluster.message_of("Deleting") or f"held by {', '.join(cluster.finalizers)}"
    return f"being deleted for {clock.span(max(age, 0))}: {said}"
