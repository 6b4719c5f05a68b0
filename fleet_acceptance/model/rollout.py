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

# From this Fleet on, a partition names a waiting cluster even if nothing was staged for it.
_NAMES_THE_WAITING = (0, 16, 0)


@dataclass
class Rollout:
    cluster: Cluster
    bundle: Bundle

    @property
    def is_left_out(self) -> bool:
        """Fleet gives nothing to a cluster that is in none of the listed partitions."""
        return bool(self._listed) and self._number is None

    @cached_property
    def blocked(self) -> list[Partition]:
        """The earlier partitions at which the rollout stops.

        If Fleet makes the partitions itself, any but the last may come before the cluster's.
        """
        earlier = self._partitions[: -1 if self._number is None else self._number]
        unavailable = [partition for partition in earlier if partition.is_unavailable]
        too_many = self.bundle.at("status.maxUnavailablePartitions", 0) + 1
        stops = self.bundle.stops_at_a_partition and len(unavailable) >= too_many
        return unavailable[:too_many] if stops else []

    @cached_property
    def obstacles(self) -> list[Partition]:
        """The blocked partitions, or else the cluster's own if that is full."""
        full = [partition for partition in self._own if self._listed and partition.is_full]
        return self.blocked or full

    @cached_property
    def holders(self) -> list[BundleDeployment]:
        """Some of the deployments that the rollout waits for."""
        all_named = self.obstacles and all(partition.names_them_all for partition in self.obstacles)
        if self._named_holders or all_named:
            return self._named_holders
        return self.cluster.management.few(BundleDeployment, "holding", self.bundle.key)

    def has_skipped(self, own: BundleDeployment) -> bool | None:
        """Returns whether the bundle has a change that was not even staged. None is unknown."""
        if not (self.bundle.stops_at_a_partition or self.is_left_out):
            return False
        key = self.cluster.registration.key
        if self.bundle.is_ahead_of(own) or any(key in partition.unready for partition in self._own):
            return True
        if (self.bundle.edited or 0) <= (own.created or 0):
            return False
        if self.is_left_out or not self._partitions:
            return None
        if not self.blocked or self._would_be_named:
            return False
        return self._peers_have_newer_values(own)

    def _peers_have_newer_values(self, own: BundleDeployment) -> bool | None:
        """Values may differ by cluster, so a difference counts only if it was written later."""
        if len(self.bundle.targets) != 1 or not self._named_holders:
            return None
        staged = own.spec.get("stagedDeploymentID")
        others = [
            peer for peer in self._named_holders if peer.spec.get("stagedDeploymentID") != staged
        ]
        if not others:
            return False
        given, edited = own.edited or inf, self.bundle.edited or 0
        for peer in others:
            if (peer.created or 0) < edited and min(peer.edited or 0, edited) > given:
                return True
        return None

    @cached_property
    def _named_holders(self) -> list[BundleDeployment]:
        view = self.cluster.management
        return [
            deployment
            for partition in self.obstacles
            for name in partition.unready
            for deployment in view.find(BundleDeployment, "behind", self.bundle.key, name)
            if deployment.uses_the_allowance or deployment.held_back
        ]

    @property
    def _would_be_named(self) -> bool:
        fleet = self.cluster.installation.controller(FLEET)
        if not (fleet and fleet.release and fleet.release >= _NAMES_THE_WAITING and self._own):
            return False
        return all(partition.names_them_all for partition in self._own)

    @property
    def _own(self) -> list[Partition]:
        """The partitions that the cluster may be in."""
        if self._number is None:
            return [] if self._listed else self._partitions
        return self._partitions[self._number : self._number + 1]

    @cached_property
    def _number(self) -> int | None:
        """The position of the first listed partition that selects the cluster."""
        if not self._listed:
            return None
        recipient = targeting.as_registered(self.cluster.installation, self.cluster.registration)
        fitting = (number for number, listed in enumerate(self._listed) if recipient.fits(listed))
        return next(fitting, None)

    @property
    def _listed(self) -> list[Json]:
        listed: list[Json] = self.bundle.at("spec.rolloutStrategy.partitions", [])
        return listed

    @cached_property
    def _partitions(self) -> list[Partition]:
        return list(map(Partition, self.bundle.at("status.partitions", [])))
