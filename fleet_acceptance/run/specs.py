"""The artefacts of Turtles' end-to-end tests, which hold a pair of archives for each spec."""

import glob
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli.settings import Settings, Workload
from fleet_acceptance.files import documents
from fleet_acceptance.files.download import ODD_HALF
from fleet_acceptance.kube.archive import MAX_SEARCH_DEPTH
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report.steps import StepResults
from fleet_acceptance.report.verdict import Verdict

_MANAGEMENT = re.compile(r"(.+)-bootstrap-(.+)")
_WORKLOAD = re.compile(r"(?<=.)-workload(?=-.)")
_CLUSTER_FILES = "namespaces/*/cluster.x-k8s.io-*/cluster/{}.yaml"


@dataclass(frozen=True)
class Spec:
    name: str
    folder: Path

    @property
    def is_evidence(self) -> bool:
        return (self.folder / "management/capture.json").is_file()

    @property
    def clusters(self) -> list[str]:
        """Specs run side by side, so its archive also shows the others' half-made clusters."""
        name = glob.escape(_parts(self.folder)[0])
        home = self.folder / "management" if self.is_evidence else self.folder
        return sorted(
            {f"{each.parts[-4]}/{each.stem}" for each in home.glob(_CLUSTER_FILES.format(name))}
        )

    def narrow(self, settings: Settings) -> Settings:
        if self.is_evidence:
            return replace(settings, archive=str(self.folder))
        if not (self.folder / "version.yaml").is_file() or self.folder.is_symlink():
            raise CannotJudge("It has no management archive: a plain folder with version.yaml.")
        cluster, spec = _parts(self.folder)
        keys = [each for each in self.clusters if each in (settings.cluster or (each,))]
        # Turtles calls a spec's namespace after the spec.
        keys = [each for each in keys if each.startswith(f"{spec}-")] or keys
        if len(keys) != 1:
            found = f"has {' and '.join(keys)}" if keys else f"has no CAPI cluster {cluster}"
            raise CannotJudge(f"The archive {found}.")
        workload = self.folder.with_name(f"{cluster}-workload-{spec}")
        own = settings.workloads.get(keys[0], Workload())
        if not own.archive and (workload / "version.yaml").is_file():
            own = replace(own, archive=str(workload))
        crowded = len(list(self.folder.glob(_CLUSTER_FILES.format("*")))) > 1
        named = (keys[0],) if crowded else ()
        return replace(settings, archive=str(self.folder), cluster=named, workloads={keys[0]: own})

    def label(self, cluster: str) -> str:
        """What stands for a cluster among those of all specs. Its namespace is new each night."""
        return f"{MANAGEMENT} ({self.name})" if cluster == MANAGEMENT else self.name

    def merge(
        self, whole: Verdict, own: Verdict, steps: StepResults
    ) -> tuple[Verdict, StepResults]:
        """The report so far with this spec's added, and this spec's steps as it names them."""
        taken = {MANAGEMENT, *(row.cluster for row in whole.results)}

        def key(cluster: str) -> str:
            return f"{cluster} ({self.name})" if cluster in taken else cluster

        rows = [
            replace(
                row,
                cluster=key(row.cluster),
                alias=self.label(row.cluster),
                follows_cluster=key(row.follows_cluster),
            )
            for row in own.results
        ]
        judged = {row.cluster for row in (*whole.results, *rows)}
        left_out = {k: v for k, v in (whole.left_out | own.left_out).items() if k not in judged}
        versions = {
            product: _either(whole.versions.get(product), own.versions.get(product))
            for product in whole.versions | own.versions
        }
        merged = replace(
            whole,
            scenarios=own.scenarios or whole.scenarios,
            own_features=own.own_features,
            rehearsal=whole.rehearsal or own.rehearsal,
            installation=whole.installation or own.installation,
            mode=_either(whole.mode, own.mode),
            observed=min(filter(None, (whole.observed, own.observed)), default=""),
            versions=versions,
            results=whole.results + rows,
            left_out=left_out,
            timelines=whole.timelines | {key(k): v for k, v in own.timelines.items()},
        ).with_problems(*(f"{self.name}: {each}" for each in own.problems))
        return merged, {(scenario, key(c)): found for (scenario, c), found in steps.items()}


def find(root: Path) -> list[Spec]:
    """Also those whose management archive is missing, since a failed gather must not pass."""
    folders = list(dict.fromkeys(_search(root, MAX_SEARCH_DEPTH)))
    if not any(_is_an_archive(each) for each in folders):
        return []
    uses = Counter(each.name for each in folders)
    return [
        Spec(each.name if uses[each.name] == 1 else each.relative_to(root).as_posix(), each)
        for each in folders
    ]


def _either(*values: str | None) -> str:
    return ", ".join(dict.fromkeys(e for value in values if value for e in value.split(", ")))


def _parts(folder: Path) -> tuple[str, str]:
    found = _MANAGEMENT.fullmatch(folder.name)
    assert found
    return found[1], found[2]


def _is_an_archive(folder: Path) -> bool:
    return any((folder / each / "version.yaml").is_file() for each in (".", "management"))


def _search(folder: Path, depth: int) -> Iterator[Path]:
    for child in documents.files_in(folder, "*") if depth else ():
        is_plain = child.is_dir() and not child.is_symlink()
        inner = [*_search(child, depth - 1)] if is_plain and not _is_an_archive(child) else []
        odd = ODD_HALF.fullmatch(child.name) if not is_plain else None
        name = child.name.removesuffix(odd[2] or "") if odd else child.name
        if inner or not (is_plain or (odd and (odd[2] or child.is_symlink()))):
            yield from inner
        elif (child / "capture.json").exists():
            continue
        else:
            yield from _management_half(child.with_name(name))


def _management_half(folder: Path) -> Iterator[Path]:
    """The name of a cluster or of a spec may hold either word."""
    name = folder.name
    others = [
        folder.with_name(f"{name[: each.start()]}-bootstrap{name[each.end() :]}")
        for each in _WORKLOAD.finditer(name)
    ]
    there = [each for each in others if each.is_dir()]
    yield from (there or ([folder] if _MANAGEMENT.fullmatch(name) else others))[-1:]
