"""All that a check may know: one cluster, or the whole installation, at one moment."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from fleet_acceptance.kube.mirror import Reading, Source, Unseen, View
from fleet_acceptance.model import identity, targeting
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.controllers import CAAPF, DEPLOYMENTS, FLEET, RANCHER
from fleet_acceptance.model.core import AGENT, Deployment, Pod, PodController, StatefulSet
from fleet_acceptance.model.fleet import (
    AgentConfig,
    Bundle,
    BundleDeployment,
    Delivery,
    FleetCluster,
    HelmApp,
    HelmOp,
    RegistrationRequest,
)
from fleet_acceptance.model.installation import Installation, Mode
from fleet_acceptance.model.links import Link, Missing
from fleet_acceptance.model.rancher import RancherCluster

T = TypeVar("T")
MANAGEMENT = "management"
_JUST_NOW = 60
_NOT_FOR_MANAGEMENT = (
    "This step is about a CAPI cluster, but the Given chose the management cluster."
)
_LOCAL_AGENT_NAMESPACES = ("cattle-fleet-local-system", "cattle-fleet-system")


class NotApplicable(Exception):
    """The rule is not meant for this cluster; the message says why."""


class Deleted(NotApplicable):
    """No rule is owed to a cluster that has gone."""


@dataclass(frozen=True)
class Baseline:
    """The same installation before an upgrade."""

    source: Source
    mode: Mode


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
    # False when the user has excluded @workload.
    may_read_workloads: bool = True
    baseline: Baseline | None = None

    @property
    def lease_slack(self) -> float:
        """An archive's objects are collected over a minute, so its leases may look that old."""
        return 5 if self.waits else 60


class Cluster:
    def __init__(
        self,
        source: Source,
        expectations: Expectations,
        key: str,
        reading: Reading,
        acted_at: float | None = None,
        *,
        peek: bool = False,
    ) -> None:
        """With `peek`, a workload cluster that the run does not read anyway stays unseen."""
        self.source = source
        self.expectations = expectations
        self.key = key
        self.reading = reading
        self.acted_at = acted_at
        self.management = View(source.management, reading)
        self.installation = Installation(self.management)
        self.seen: list[str] = []
        self._peek = peek
        self._results: dict[object, Any] = {}

    def once(self, work: Callable[["Cluster"], T]) -> T:
        """Returns `work(self)`, and keeps the result for other checks of this moment."""
        if work not in self._results:
            self._results[work] = work(self)
        result: T = self._results[work]
        return result

    def saw(self, fact: str) -> None:
        """For the report of a step that passes."""
        self.seen.append(fact)

    def has_just_begun(self, view: View, since: float | None) -> bool:
        """A run waits for what is under way. A snapshot cannot, and must not hold it a fault."""
        return not self.expectations.waits and view.now - (since or 0) < _JUST_NOW

    def at(self, moment: float) -> "Cluster":
        return Cluster(self.source, self.expectations, self.key, Reading(moment), self.acted_at)

    def to_be_explained(self) -> "Cluster":
        """The same moment, with the logs that are too costly to read while waiting."""
        reading = Reading(self.reading.at, explain=True)
        return Cluster(self.source, self.expectations, self.key, reading, self.acted_at, peek=True)

    @cached_property
    def before(self) -> "Cluster":
        """Just before the scenario changed something."""
        assert self.acted_at is not None, "no step has acted yet"
        return self.at(self.acted_at)

    @cached_property
    def in_baseline(self) -> "Cluster":
        if (baseline := self.expectations.baseline) is None:
            raise NotApplicable("This run has no --baseline.")
        then = Expectations(baseline.mode, cni=self.expectations.cni, waits=False)
        return Cluster(baseline.source, then, self.key, Reading(baseline.source.now()))

    @property
    def mode(self) -> Mode:
        return self.expectations.mode

    @property
    def registrar(self) -> str:
        return CAAPF if self.mode is Mode.CAAPF else RANCHER

    @property
    def sees_workload(self) -> bool:
        archived = self.source.frozen and self.expectations.may_read_workloads
        return not self._peek or archived or self.key in self.source.workloads

    @cached_property
    def workload(self) -> View:
        if self.key == MANAGEMENT:
            raise Unseen(_NOT_FOR_MANAGEMENT, lasting=True)
        if not self.sees_workload:
            raise Unseen(f"This run does not read the workload cluster {self.key}.", lasting=True)
        capi = self.management.get(CapiCluster, self.key)
        if capi and not capi.initialized:
            raise Missing(Link.CONTROL_PLANE, f"The control plane of {self.key} is not up.")
        return View(self.source.workload(self.key), self.reading)

    @cached_property
    def capi(self) -> CapiCluster:
        capi = self.management.get(CapiCluster, self.key)
        if capi and not capi.deleting:
            return capi
        if self.key == MANAGEMENT:
            raise Unseen(_NOT_FOR_MANAGEMENT, lasting=True)
        if self.key in self.expectations.named or self.acted_at:
            raise Unseen(f"{self.key} is being deleted or does not exist.")
        raise Deleted(f"{self.key} was deleted during the run.")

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
        own = [found for found in self.registrations if found.registrar == self.registrar]
        return min(
            (found for found in own if not found.deleting),
            key=lambda found: (found.namespace != self.capi.namespace, not found.capi_owners),
            default=None,
        )

    @property
    def registration(self) -> FleetCluster:
        if self.expected_registration is None:
            raise Missing(Link.IN_FLEET, f"{self.key} has no Fleet cluster at the moment.")
        return self.expected_registration

    @property
    def requests(self) -> list[RegistrationRequest]:
        """Its agent's requests to register, oldest first."""
        found = self.management.find(RegistrationRequest, "cluster", self.registration.key)
        return sorted(found, key=lambda request: (request.created or 0, request.key))

    @property
    def granted_requests(self) -> list[RegistrationRequest]:
        return [request for request in self.requests if request.status.get("granted")]

    @cached_property
    def aimed_at_it(self) -> list[Delivery]:
        """The Bundles and HelmOps that target its registration."""
        recipient = targeting.as_registered(self.installation, self.registration)
        return targeting.aimed_at(self.installation, recipient, Bundle, HelmOp, HelmApp)

    @cached_property
    def intended_for_it(self) -> list[Delivery]:
        """Those that would if CAAPF had done all its work, whether or not it has."""
        recipient = targeting.as_intended(self.installation, self.capi, self.expected_registration)
        return targeting.aimed_at(self.installation, recipient, Bundle, HelmOp, HelmApp)

    @cached_property
    def deployments(self) -> list[BundleDeployment]:
        namespace = self.registration.status.get("namespace")
        found = self.management.within(BundleDeployment, namespace) if namespace else []
        return sorted((item for item in found if not item.deleting), key=str)

    @cached_property
    def deployments_by_bundle(self) -> dict[str, BundleDeployment]:
        return {item.bundle_key: item for item in self.deployments}

    def holds_its_agent(self, deployment: BundleDeployment) -> bool:
        """Fleet cuts a long name, and ends it with a hash."""
        whole = f"{AGENT}-{self.registration.name}"
        return deployment.name == whole or (len(whole) > 53 and deployment.name[:46] == whole[:46])

    @cached_property
    def agents(self) -> list[PodController]:
        """Across all namespaces. One that is scaled to zero or going away runs nothing."""
        found: list[PodController] = [
            *self.workload.find(Deployment, "agent"),
            *self.workload.find(StatefulSet, "agent"),
        ]
        running = (
            agent for agent in found if not agent.deleting and agent.spec.get("replicas") != 0
        )
        own = (
            agent
            for agent in running
            if self._is_fleets(agent) and not self.is_local(agent.namespace)
        )
        return sorted(own, key=str)

    def _is_fleets(self, agent: PodController) -> bool:
        """Other products have a Fleet and its agents too."""
        return (
            agent.image[0].startswith("fleet")
            or agent.namespace == self.agent_namespace
            or self.workload.get(AgentConfig, f"{agent.namespace}/{AGENT}") is not None
        )

    def client_id(self, namespace: str) -> str | None:
        """Which registration the agent in that namespace serves."""
        config = self.workload.get(AgentConfig, f"{namespace}/{AGENT}")
        return config.setting("clientID") if config else None

    def served_from(self, namespace: str) -> list[FleetCluster]:
        """Returns the Fleet clusters that have the clientID of the agent in that namespace."""
        return self.management.find(FleetCluster, "client", self.client_id(namespace) or "")

    def is_local(self, namespace: str) -> bool:
        """Whether the agent there belongs to a Fleet that the cluster itself runs."""
        return (
            namespace in _LOCAL_AGENT_NAMESPACES
            and namespace != self.agent_namespace
            and bool(self.workload.find(Deployment, "name", DEPLOYMENTS[FLEET]))
            and not any(map(self._is_an_import, self.served_from(namespace)))
        )

    def _is_an_import(self, registration: FleetCluster) -> bool:
        """Fleet calls the management cluster `local`, and that may be this cluster too."""
        return registration.name != "local" or registration in self.registrations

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
        return next(
            (agent for agent in self.agents if agent.namespace == self.agent_namespace), None
        )

    @property
    def agent(self) -> PodController:
        if self.own_agent is None:
            raise Missing(Link.AGENT_INSTALLED, f"{self.key} has no Fleet agent at the moment.")
        return self.own_agent

    def pods_of(self, owner: PodController) -> list[Pod]:
        pods = self.workload.within(Pod, owner.namespace)
        return sorted((pod for pod in pods if pod.alive and owner.selects(pod)), key=str)

    def working(self, owner: PodController) -> int:
        """Its ready pods. A crash loop is ready for a moment at every turn, and does not count."""
        return max(owner.ready - len(self._between_crashes(owner)), 0)

    def troubled_pods_of(self, owner: PodController) -> list[Pod]:
        """If none is unready, one that does not go may be what its successor waits for."""
        unready = self._pods(owner, "unready") + self._between_crashes(owner)
        return unready or self._pods(owner, "terminating")

    def _between_crashes(self, owner: PodController) -> list[Pod]:
        return [
            pod for pod in self._pods(owner, "looping") if pod.is_about_to_crash(self.workload.now)
        ]

    def _pods(self, owner: PodController, state: str) -> list[Pod]:
        found = self.workload.find(Pod, state, owner.namespace)
        return sorted(filter(owner.selects, found), key=str)

    @cached_property
    def agent_pods(self) -> list[Pod]:
        pods = self.workload.find(Pod, "agent")
        return sorted((pod for pod in pods if pod.alive and self.agent.selects(pod)), key=str)
