"""Where a cluster stands in the rollout of a bundle, and who stands before it."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import targeting
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import Bundle, BundleDeployment
from fleet_acceptance.model.partitions import Partition

# From then on, a summary counts a cluster as waiting even if nothing has been staged for it.
_FIRST_THAT_TELLS = (0, 16, 0)


@dataclass
class Rollout:
    cluster: Cluster
    bundle: Bundle

    @property
    def is_left_out(self) -> bool:
        """Fleet gives nothing to a cluster that is in none of the listed partitions."""
        return bool(self._listed) and self._number is None

    @cached_property
    def stops_before_it(self) -> bool:
        if not self.bundle.stops_at_a_partition:
            return False
        return bool(self._blocked or not self._partitions)

    @property
    def obstacles(self) -> list[Partition]:
        """Earlier partitions at which it stops, or else the cluster's own if that is full."""
        return self._blocked or [each for each in self._own if self._listed and each.is_full]

    @property
    def holders(self) -> list[BundleDeployment]:
        view, key = self.cluster.management, self.bundle.key
        named = [
            deployment
            for partition in self.obstacles
            for name in partition.unready
            for deployment in view.find(BundleDeployment, "behind", key, name)
        ]
        found = [each for each in named if each.uses_the_allowance or each.held_back]
        if found or (self.obstacles and all(each.names_them_all for each in self.obstacles)):
            return found
        return view.find(BundleDeployment, "holding", key)

    def has_passed_by(self, own: BundleDeployment) -> bool | None:
        """Whether the bundle has a change that was not even staged. None, if nothing tells."""
        if not (self.bundle.stops_at_a_partition or self.is_left_out):
            return False
        me = self.cluster.registration.key
        if self.bundle.is_ahead_of(own) or any(me in each.unready for each in self._own):
            return True
        if (self.bundle.edited or 0) <= (own.created or 0):
            return False
        if self.is_left_out:
            return None
        if not self.stops_before_it or self._would_be_named:
            return False
        return self._by_its_peers(own)

    def _by_its_peers(self, own: BundleDeployment) -> bool | None:
        """Values may differ by cluster, and a new label hides the order of the edits."""
        holders, staged = self.holders, own.spec.get("stagedDeploymentID")
        others = [each for each in holders if each.spec.get("stagedDeploymentID") != staged]
        given, edited = own.edited or inf, self.bundle.edited or 0
        if not self._partitions:  # A snapshot that did not keep them is judged as it was then.
            return bool(others) and others == holders and edited > given
        if len(self.bundle.targets) == 1 and holders:
            if not others:
                return False
            if any(
                (e.created or 0) < edited and min(e.edited or 0, edited) > given for e in others
            ):
                return True
        return None

    @property
    def _would_be_named(self) -> bool:
        fleet = self.cluster.installation.controller(FLEET)
        tells = fleet and fleet.release and fleet.release >= _FIRST_THAT_TELLS
        return bool(tells and self._own and all(each.names_them_all for each in self._own))

    @cached_property
    def _blocked(self) -> list[Partition]:
        """Of partitions that Fleet makes itself, any but the last may precede the cluster's."""
        earlier = self._partitions[: -1 if self._number is None else self._number]
        found = [each for each in earlier if each.is_unavailable]
        too_many = self.bundle.at("status.maxUnavailablePartitions", 0) + 1
        stops = self.bundle.stops_at_a_partition and len(found) >= too_many
        return found[:too_many] if stops else []

    @property
    def _own(self) -> list[Partition]:
        """Those that it may be in."""
        if self._number is None:
            return [] if self._listed else self._partitions
        return self._partitions[self._number : self._number + 1]

    @cached_property
    def _number(self) -> int | None:
        if not self._listed:
            return None
        recipient = targeting.as_registered(self.cluster.installation, self.cluster.registration)
        return next((n for n, each in enumerate(self._listed) if recipient.fits(each)), None)

    @property
    def _listed(self) -> list[Json]:
        listed: list[Json] = self.bundle.at("spec.rolloutStrategy.partitions", [])
        return listed

    @property
    def _partitions(self) -> list[Partition]:
        return list(map(Partition, self.bundle.at("status.partitions", [])))
