"""Finds the specs in a download of Turtles' end-to-end tests. Each has a pair of archives."""

import glob
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli.settings import Settings, Workload
from fleet_acceptance.files import documents, download
from fleet_acceptance.files.download import SPEC_HALF, is_archive, is_packed, is_snapshot

# Stands in a run's evidence for a spec that could not be judged, so that a replay says the same.
NOT_JUDGED = "not-judged.log"
_MANAGEMENT = re.compile(r"(.+)-bootstrap-(.+)")
_WORKLOAD = re.compile(r"(?<=.)-workload(?=-.)")
_NO_ARCHIVE = "It has no management archive: a plain folder with version.yaml."


@dataclass(frozen=True)
class Spec:
    name: str
    # Its management archive, or its evidence from an earlier run.
    folder: Path
    # Why it cannot be judged.
    problem: str = ""

    @property
    def clusters(self) -> list[str]:
        """Returns the keys of the CAPI clusters that have the name of this spec's cluster."""
        named = _MANAGEMENT.fullmatch(self.folder.name)
        home = self.folder / "management" if is_snapshot(self.folder) else self.folder
        return _capi_clusters(home, glob.escape(named[1])) if named else []

    def narrow(self, settings: Settings) -> Settings:
        """Returns the settings that judge this spec alone."""
        if self.problem:
            raise CannotJudge(self.problem)
        if is_snapshot(self.folder):
            return replace(settings, archive=str(self.folder))
        cluster, _, spec = self.folder.name.rpartition("-bootstrap-")
        keys = [key for key in self.clusters if not settings.cluster or key in settings.cluster]
        # Turtles names a spec's namespace after the spec.
        keys = [key for key in keys if key.startswith(f"{spec}-")] or keys
        if len(keys) != 1:
            found = f"has {' and '.join(keys)}" if keys else f"has no CAPI cluster {cluster}"
            raise CannotJudge(f"The archive {found}.")
        workload = settings.workloads.get(keys[0], Workload())
        other_half = self.folder.with_name(f"{cluster}-workload-{spec}")
        if not workload.archive and is_archive(other_half):
            workload = replace(workload, archive=str(other_half))
        # Specs run side by side, so the archive may also show the others' half-made clusters.
        named = (keys[0],) if len(_capi_clusters(self.folder, "*")) > 1 else ()
        return replace(
            settings, archive=str(self.folder), cluster=named, workloads={keys[0]: workload}
        )


def find(root: Path, given: Collection[Path] = ()) -> list[Spec]:
    """Returns all that looks like a spec, also where it cannot be judged.

    `given` has the workload archives that the settings name. They are no specs.
    """
    if is_snapshot(root):
        return []
    problems: dict[Path, str] = {}
    taken = {path.resolve() for path in given}
    for path in _without_plain_archives(list(download.walk(root))):
        if path.resolve() not in taken:
            for folder, problem in _specs_at(path, root):
                problems.setdefault(folder, problem)
    uses = Counter(folder.name for folder in problems)
    return [
        Spec(path.name if uses[path.name] == 1 else path.relative_to(root).as_posix(), path, why)
        for path, why in problems.items()
    ]


def _without_plain_archives(paths: list[Path]) -> list[Path]:
    """Leaves out the folders that are no half of a spec, even if they are named like one."""
    archives = [path for path in paths if is_archive(path)]
    snapshots = {path.parent for path in archives if is_snapshot(path.parent)}
    clusters = {key.split("/")[1] for path in archives for key in _capi_clusters(path, "*")}
    named_for_a_cluster = {path for path in archives if path.name in clusters}
    usable = {*archives, *snapshots} - named_for_a_cluster
    specs = {path for path in usable if _MANAGEMENT.fullmatch(path.name)}
    plain = {parent for path in specs or archives for parent in path.parents} - specs
    plain |= named_for_a_cluster
    if not specs:  # Then one management archive serves all workload clusters.
        plain |= {path for path in archives if path.name.rpartition("-workload-")[0] in clusters}
    return [path for path in paths if path not in plain and snapshots.isdisjoint(path.parents)]


def _specs_at(path: Path, root: Path) -> Iterator[tuple[Path, str]]:
    """Yields the folder of each spec that the path stands for, and why it cannot be judged."""
    if path.name == NOT_JUDGED:
        yield path.parent, "The run that left this evidence could not judge it."
    elif path.is_file() and is_packed(path.name):
        yield from _packed_specs(path)
    elif SPEC_HALF.fullmatch(path.name) and not path.is_file():
        half = _management_half(path)
        yield half, "" if is_archive(half) or is_snapshot(half) else _NO_ARCHIVE
    elif path.is_symlink() and path.is_dir() and not path.resolve().is_relative_to(root.resolve()):
        yield path, "It is a link to a folder elsewhere, and links are not followed."


def _packed_specs(file: Path) -> Iterator[tuple[Path, str]]:
    """Looks into a packed file. Leaves out what has been unpacked beside it."""
    unpacked = file.with_name(download.PACKING_ENDING.sub("", file.name) or file.name)
    problem = f"It is packed in {file.name}. Unpack that beside the other archives."
    is_half = SPEC_HALF.fullmatch(unpacked.name)
    try:
        listed = download.containers_in(file)
    except CannotJudge as error:
        if not (is_half and is_archive(unpacked)):
            yield _management_half(unpacked) if is_half else file, f"It may hold specs. {error}"
        return
    inner = [path for path in listed if is_packed(path.name) or SPEC_HALF.fullmatch(path.name)]
    if is_half and not (inner or is_archive(unpacked)):
        yield _management_half(unpacked), problem
    for path in inner:
        if not ((file.parent / path).exists() or (unpacked / path).exists()):
            yield _management_half(unpacked / path), problem


def _management_half(half: Path) -> Path:
    """Returns where the spec's management archive should be. Any name may hold either word."""
    name = half.name
    others = [
        half.with_name(f"{name[: word.start()]}-bootstrap{name[word.end() :]}")
        for word in _WORKLOAD.finditer(name)
    ]
    if present := [other for other in others if other.is_dir()]:
        return present[-1]
    return half if _MANAGEMENT.fullmatch(name) or not others else others[-1]


def _capi_clusters(archive: Path, name: str) -> list[str]:
    files = documents.files_in(archive, f"namespaces/*/cluster.x-k8s.io-*/cluster/{name}.yaml")
    return sorted({f"{file.parts[-4]}/{file.stem}" for file in files})
