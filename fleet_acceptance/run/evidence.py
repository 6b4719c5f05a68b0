"""A snapshot of what a run judged, with how it judged, so that a replay does the same."""

from pathlib import Path

import msgspec

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.kube import snapshot
from fleet_acceptance.kube.archive import BASELINE, ArchiveSource
from fleet_acceptance.kube.mirror import Source
from fleet_acceptance.model.installation import Mode


class JudgedAs(msgspec.Struct, frozen=True):
    mode: Mode | None = None
    hold: float = 0
    named: list[str] = []
    shard: str | None = None
    cni: dict[str, str] = {}
    aliases: dict[str, str] = {}
    # It was itself read from a snapshot, which nobody waited on.
    single_moment: bool = False
    had_baseline: bool = False


def judged_as(source: Source) -> JudgedAs:
    stored = source.settings if isinstance(source, ArchiveSource) else {}
    return documents.convert(stored, JudgedAs, "The snapshot's capture.json")


def stored_baseline(source: Source) -> Path | None:
    """Returns the copy of the baseline that evidence holds, if its run had one."""
    folder = source.baseline if isinstance(source, ArchiveSource) else None
    if folder and folder.is_dir():
        return folder
    if judged_as(source).had_baseline:
        raise CannotJudge(f"The evidence has lost its folder `{BASELINE}`. Pass --baseline.")
    return None


def write(judging: Judging, shard: str | None, folder: Path) -> None:
    wanted = judging.expectations
    how = JudgedAs(
        mode=wanted.mode,
        hold=wanted.hold,
        named=sorted(wanted.named),
        shard=shard,
        cni=wanted.cni,
        aliases=dict(judging.aliases),
        single_moment=not wanted.waits,
        had_baseline=bool(wanted.baseline),
    )
    try:
        snapshot.write(judging.source, folder, msgspec.to_builtins(how))
        if wanted.baseline:
            snapshot.write(wanted.baseline.source, folder / BASELINE, {})
    except OSError as error:
        raise CannotJudge(f"Cannot write the evidence to {folder}: {error.strerror}.") from None
