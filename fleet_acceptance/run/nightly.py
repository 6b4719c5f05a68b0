"""`--baseline REPORTS/latest`: the installation as the last complete run left it.

That snapshot is kept in REPORTS/history. So it outlasts a night that could read nothing, and CI
that restores only the history.
"""

import errno
import hashlib
import os
import shutil
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.files import documents
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.kube import snapshot
from fleet_acceptance.kube.archive import BASELINE
from fleet_acceptance.kube.mirror import Source
from fleet_acceptance.model.cluster import Baseline
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.run import baseline

_MAX_RUNS_TRIED = 5


def is_asked_for(settings: Settings) -> bool:
    """Whether the baseline is this run's own `latest`, or the evidence in it."""
    path = Path(settings.baseline or "")
    path = path.parent if path.name == "evidence" else path
    return path.name == "latest" and path.parent.resolve() == Path(settings.reports).resolve()


def read(settings: Settings, present: Source, mode: Mode, stack: ExitStack) -> Baseline:
    """Returns the first of the earlier snapshots that is of this installation."""
    errors = []
    for folder in filter(Path.is_dir, _candidates(settings)):
        try:
            return baseline.read(folder, present, mode, stack)
        except CannotJudge as error:
            errors.append(str(error))
    reason = errors[0] if errors else f"No earlier run left a snapshot in {settings.reports}."
    raise CannotJudge(
        f"The upgrade rules had nothing to compare with. {reason} The next run compares with "
        f"this one, if {Path(settings.reports, 'history')} is kept."
    )


def keep(settings: Settings, judging: Judging) -> None:
    """Stores the installation as it is now, for the next run to compare with."""
    is_routine = is_asked_for(settings) or _folder(settings) == _folder(_of_everything(settings))
    if settings.rerun or settings.sandbox or not is_routine:
        return
    folder = _folder(settings)
    if folder.exists() and not _was_read_whole(judging):
        return  # What this run could not see must still be compared with the older snapshot.
    draft = folder.with_name(f".{folder.name}.{os.getpid()}")
    try:
        snapshot.write(judging.source, draft, {"mode": judging.expectations.mode}, compact=True)
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    except OSError as error:
        if error.errno != errno.ENOTEMPTY:  # Otherwise a run beside this one has just stored it.
            raise CannotJudge(f"Cannot write {folder}: {error.strerror}.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _candidates(settings: Settings) -> list[Path]:
    if settings.rerun:  # What failed must be compared with the same baseline again.
        return [Path(settings.rerun, "evidence", BASELINE)]
    # Run folders serve where the history has no snapshot, as after a change of label.
    stamps = documents.files_in(Path(settings.reports), "*/evidence/management/*.timestamp")
    newest = sorted(stamps, key=documents.read_text, reverse=True)[:_MAX_RUNS_TRIED]
    evidence = [stamp.parent.parent for stamp in newest]
    return [_folder(settings), _folder(_of_everything(settings)), *evidence]


def _folder(settings: Settings) -> Path:
    """A run of a part has a snapshot of its own, or the rest would never be compared."""
    only_own_features = bool(settings.features and not settings.built_in)
    part = sorted(settings.cluster), bool(settings.provision), settings.tags, only_own_features
    kind = settings.label, settings.shard, part
    digest = hashlib.sha256(repr(kind).encode()).hexdigest()[:12]
    return Path(settings.reports, "history", f"baseline-{settings.target}-{digest}")


def _of_everything(settings: Settings) -> Settings:
    return replace(settings, cluster=(), provision=(), tags=(), features=())


def _was_read_whole(judging: Judging) -> bool:
    source, scope = judging.source, judging.scope
    is_still_reading = (not (f.first_read or f.problem) for f in source.management.feeds.values())
    if any(is_still_reading):
        return False
    lasting = source.workloads.keys() & set(scope.marked) - set(scope.created)
    mirrors = [source.management, *(source.workloads[key] for key in lasting)]
    feeds = (feed for mirror in mirrors for feed in mirror.feeds.values())
    return not any(feed.problem and feed.kept and not feed.kind.optional for feed in feeds)
