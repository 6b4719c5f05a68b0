"""A source that reads a snapshot or crust-gather's archives. It finds each cluster's folder."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents, download
from fleet_acceptance.kube import archived_cluster
from fleet_acceptance.kube.archived_cluster import SnapshotCluster, lacking_feed
from fleet_acceptance.kube.capture import kind_folder
from fleet_acceptance.kube.live import Kinds
from fleet_acceptance.kube.mirror import Mirror
from fleet_acceptance.kube.resource import Resource

# Where evidence keeps the baseline that its run was compared with.
BASELINE = "baseline"


class ArchiveSource:
    frozen = True

    def __init__(self, folder: Path, management_kinds: Kinds, workload_kinds: Kinds) -> None:
        if not folder.is_dir():
            raise CannotJudge(f"The archive {folder} is not a folder.")
        self._workload_kinds = workload_kinds
        archives = _archives_in(folder)
        home = _management_folder(folder, archives, management_kinds[0])
        self._paths = {path: path.relative_to(folder).parts for path in archives if path != home}
        self._by_key: dict[tuple[str, str], list[Path]] = defaultdict(list)
        for path, parts in self._paths.items():
            for pair in set(pairwise(parts)):
                self._by_key[pair].append(path)
        cluster = archived_cluster.read(home, management_kinds, "the management cluster")
        self.management: Mirror = cluster
        self.at = cluster.at
        self.settings = cluster.capture.settings if isinstance(cluster, SnapshotCluster) else {}
        self.baseline = home.with_name(BASELINE) if home.name == "management" else None
        self.workloads: dict[str, Mirror] = {}
        # The folders that the settings give for workload clusters.
        self.named: dict[str, Path] = {}
        # How many clusters have each name.
        self.name_counts: Counter[str] = Counter()

    def now(self) -> float:
        return self.at

    def workload(self, key: str) -> Mirror:
        if key not in self.workloads:
            place, kinds = f"the workload cluster {key}", self._workload_kinds
            if folder := self.named.get(key) or self._workload_folder(key):
                self.workloads[key] = archived_cluster.read(folder, kinds, place, self.at)
            else:
                self.workloads[key] = Mirror(lacking_feed(kind, place) for kind in kinds)
        return self.workloads[key]

    def round_time(self) -> float:
        return 0

    def follow_closely(self) -> None:
        pass

    def close(self) -> None:
        pass

    def _workload_folder(self, key: str) -> Path | None:
        """Finds it by namespace and name in the path, or by a name that no other cluster has."""
        namespace, name = key.split("/")
        found = self._by_key.get((namespace, name), [])
        if not (
            found or self.name_counts[name] > 1 or isinstance(self.management, SnapshotCluster)
        ):
            found = [path for path, parts in self._paths.items() if _names(parts, name)]
        return found[0] if len(found) == 1 else None


def _names(parts: tuple[str, ...], cluster: str) -> bool:
    """Whether a path names the cluster, alone or as Turtles does: <cluster>-workload-<spec>."""
    return any(part == cluster or part.startswith(f"{cluster}-workload-") for part in parts)


def _archives_in(folder: Path) -> list[Path]:
    """Returns the folders that hold one cluster each, without those of a stored baseline."""
    if download.is_archive(folder):
        return [folder]
    archives = [path for path in download.walk(folder) if download.is_archive(path)]
    baselines = [path.with_name(BASELINE) for path in archives if path.name == "management"]
    return [path for path in archives if not any(map(path.is_relative_to, baselines))]


def _management_folder(root: Path, archives: list[Path], telltale: type[Resource]) -> Path:
    if root / "management" in archives:
        return root / "management"
    folders = [kind_folder(version, telltale.kind) for version in telltale.api_versions()]
    found = [
        archive
        for archive in archives
        if any(documents.files_in(archive, f"namespaces/*/{folder}") for folder in folders)
    ]
    if len(found) != 1:
        raise CannotJudge(
            f"{root} must hold one archive (a folder with version.yaml) that has "
            f"{telltale.resource_name()}; found {', '.join(map(str, found)) or 'none'}."
        )
    return found[0]
