"""The partitions of a bundle's rollout, as its status sums them up."""

from dataclasses import dataclass

from fleet_acceptance.kube.projection import Shape
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.shapes import fields

# Fleet names at most this many of a partition's unready clusters.
_MAX_NAMED = 10


@dataclass(frozen=True)
class Partition:
    raw: Json

    @property
    def name(self) -> str:
        return str(self.raw.get("name", ""))

    @property
    def allowance(self) -> int:
        return int(self.raw.get("maxUnavailable", 0))

    @property
    def is_full(self) -> bool:
        """Fleet then updates none of its ready clusters."""
        return bool(self.raw.get("unavailable", 0) >= self.allowance)

    @property
    def is_unavailable(self) -> bool:
        """Clusters that are paused or wait for their turn count too, and only in the summary."""
        summary = self.raw.get("summary", {})
        done = summary.get("ready", 0) + summary.get("modified", 0)
        behind = max(self.raw.get("unavailable", 0), summary.get("desiredReady", 0) - done)
        return bool(behind > self.allowance)

    @property
    def unready(self) -> list[str]:
        return [item["name"] for item in self.raw.get("summary", {}).get("nonReadyResources", [])]

    @property
    def names_them_all(self) -> bool:
        return "summary" in self.raw and len(self.unready) < _MAX_NAMED


def _if_one_is_unavailable(partitions: list[Json]) -> list[Json] | None:
    return partitions if any(Partition(raw).is_unavailable for raw in partitions) else None


_SUMMARY = fields("desiredReady ready modified") | {"nonReadyResources": fields("name")}
SHAPE: Shape = (
    fields("name unavailable maxUnavailable") | {"summary": _SUMMARY},
    _if_one_is_unavailable,
)
