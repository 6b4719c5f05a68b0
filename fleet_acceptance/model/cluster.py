"""All that a check may know: one cluster, or the whole installation, at one moment."""

from dataclasses import dataclass, field
from functools import cached_property

from fleet_acceptance.kube.mirror import Reading, Source, Unseen, View
from fleet_acceptance.model import identity
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.core import Deployment, Pod, PodController, StatefulSet
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.model.installation import Installation, Mode
from fleet_acceptance.model.rancher import RancherCluster

MANAGEMENT = "management"


class NotApplicable(Exception):
    """The rule is not meant for this cluster; the message says why."""


@dataclass(frozen=True)
class Expectations:
    """What the user asked of this run."""

    mode: Mode
    hold: float = 0
    # Clusters that the user named or the run created. Empty when it judges all of them.
    named: frozenset[str] = frozenset()
    cni: dict[str, str] = field(default_factory=dict)
    # False for a snapshot, which nobody waited on.
    waits: bool = True


class Cluster:
    def __init__(
        self,
        source: Source,
        expectations: Expectations,
        key: str,
        reading: Reading,
        acted_at: float | None = None,
    ) -> None:
        self.source = source
        self.expectations = expectations
        self.key = key
        self.reading = reading
        self.acted_at = acted_at
        self.management = View(source.management, reading)
        self.installation = Installation(self.management)

    def at(self, moment: float) -> "Cluster":
        return Cluster(self.source, self.expectations, self.key, Reading(moment), self.acted_at)

    @cached_property
    def before(self) -> "Cluster":
        """Just before the scenario changed something."""
        assert self.acted_at is not None, "no step has acted yet"
        return self.at(self.acted_at)

    @property
    def mode(self) -> Mode:
        return self.expectations.mode

    @cached_property
    def workload(self) -> View:
        return View(self.source.workload(self.key), self.reading)

    @cached_property
    def capi(self) -> CapiCluster:
        capi = self.management.get(CapiCluster, self.key)
        if capi and not capi.deleting:
            return capi
        if self.key in self.expectations.named or self.acted_at:
            raise Unseen(f"{self.key} is being deleted or does not exist.")
        raise NotApplicable(f"{self.key} was deleted during the run.")

    @cached_property
    def rancher_clusters(self) -> list[RancherCluster]:
        return identity.rancher_clusters(self.management, self.capi)

    @cached_property
    def registrations(self) -> list[FleetCluster]:
        name = self.installation.config.fleet_name(self.capi.name)
        return identity.registrations(self.management, self.capi, name)

    @cached_property
    def expected_registration(self) -> FleetCluster | None:
        """The one made by the party in charge."""
        registrar = "CAAPF" if self.mode is Mode.CAAPF else "Rancher"
        own = [each for each in self.registrations if each.registrar == registrar]
        return min(
            (each for each in own if not each.deleting),
            key=lambda each: (each.namespace != self.capi.namespace, not each.capi_owners),
            default=None,
        )

    @property
    def registration(self) -> FleetCluster:
        if self.expected_registration is None:
            raise Unseen(f"{self.key} has no Fleet cluster at the moment.")
        return self.expected_registration

    @cached_property
    def agents(self) -> list[PodController]:
        """Across all namespaces. One that is scaled to zero or going away runs nothing."""
        found: list[PodController] = [
            *self.workload.find(Deployment, "agent"),
            *self.workload.find(StatefulSet, "agent"),
        ]
        return sorted(
            (each for each in found if not each.deleting and each.spec.get("replicas") != 0),
            key=str,
        )

    @cached_property
    def agent_namespace(self) -> str:
        registration = self.registration
        return str(
            registration.spec.get("agentNamespace")
            or registration.at("status.agent.namespace")
            or "cattle-fleet-system"
        )

    @cached_property
    def own_agent(self) -> PodController | None:
        return next((each for each in self.agents if each.namespace == self.agent_namespace), None)

    @property
    def agent(self) -> PodController:
        if self.own_agent is None:
            raise Unseen(f"{self.key} has no Fleet agent at the moment.")
        return self.own_agent

    @cached_property
    def agent_pods(self) -> list[Pod]:
        pods = self.workload.find(Pod, "agent")
        return sorted((pod for pod in pods if pod.alive and self.agent.selects(pod)), key=str)
