"""What an installation is set up to do. Every expectation starts from here."""

from enum import StrEnum
from functools import cached_property

from fleet_acceptance.kube.mirror import Reading, Source, View
from fleet_acceptance.model import rancher
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.controllers import CAAPF, DEPLOYMENTS, TURTLES
from fleet_acceptance.model.core import Deployment, Namespace
from fleet_acceptance.model.fleet import DEFAULT_CHECK_IN_INTERVAL, ControllerConfig

SANDBOX_LABEL = "fleet-acceptance/sandbox"
_FIRST_TURTLES_WITH_GATE = (0, 26, 1)


class Mode(StrEnum):
    """Who registers clusters in Fleet."""

    CAAPF = "caapf"
    RANCHER = "rancher"


class Installation:
    def __init__(self, view: View) -> None:
        self.view = view

    @classmethod
    def of(cls, source: Source) -> "Installation":
        """Returns the installation as the source shows it now."""
        return cls(View(source.management, Reading(source.now())))

    def controller(self, product: str) -> Deployment | None:
        found = self.view.find(Deployment, "name", DEPLOYMENTS[product])
        return min(found, key=lambda each: (each.spec.get("replicas") == 0, each.key), default=None)

    @cached_property
    def turtles(self) -> Deployment | None:
        return self.controller(TURTLES)

    @cached_property
    def config(self) -> AddonConfig:
        return self.view.get(AddonConfig, AddonConfig.only_named) or AddonConfig.absent()

    @property
    def check_in_interval(self) -> float:
        configs = self.view.all(ControllerConfig)
        return max((each.check_in_interval for each in configs), default=DEFAULT_CHECK_IN_INTERVAL)

    @property
    def uid(self) -> str:
        system = self.view.get(Namespace, "kube-system")
        return system.uid if system else ""

    @property
    def is_sandbox(self) -> bool:
        return SANDBOX_LABEL in self.labels_of("kube-system")

    def detect_mode(self) -> tuple[Mode | None, str]:
        has_caapf = self.controller(CAAPF) is not None
        if not self.turtles:
            if has_caapf or self.config.exists:
                return Mode.CAAPF, "CAAPF is installed without Turtles"
            return None, "neither Turtles nor CAAPF is installed"
        if gate := self.turtles.flag("feature-gates=use-caapf"):
            if rancher.is_true(gate):
                return Mode.CAAPF, "Turtles' use-caapf gate is on"
            return Mode.RANCHER, "Turtles' use-caapf gate is off"
        if (self.turtles.release or ()) >= _FIRST_TURTLES_WITH_GATE:
            return Mode.RANCHER, "Turtles' use-caapf gate is off by default"
        if has_caapf:
            return Mode.CAAPF, "this Turtles has no use-caapf gate, and CAAPF is installed"
        return Mode.RANCHER, "this Turtles has no use-caapf gate, and CAAPF is not installed"

    def versions(self) -> dict[str, str]:
        found = {product: self.controller(product) for product in DEPLOYMENTS}
        return {"Kubernetes": self.view.mirror.version().get("gitVersion") or "unknown"} | {
            product: deployment.version for product, deployment in found.items() if deployment
        }

    def labels_of(self, namespace: str) -> dict[str, str]:
        found = self.view.get(Namespace, namespace)
        return found.labels if found else {}

    def turtles_should_import(self, cluster: CapiCluster) -> bool:
        return self.would_be_marked(cluster, self.labels_of(cluster.namespace), Mode.RANCHER)

    def is_marked(self, cluster: CapiCluster, mode: Mode) -> bool:
        return self.would_be_marked(cluster, self.labels_of(cluster.namespace), mode)

    def would_be_marked(self, cluster: CapiCluster, home: dict[str, str], mode: Mode) -> bool:
        """In a namespace with the labels `home`."""
        label = cluster.labels.get(rancher.IMPORT_LABEL, home.get(rancher.IMPORT_LABEL))
        if mode is Mode.RANCHER:
            return rancher.is_true(label) and not cluster.removed_from_rancher
        if self.turtles and not self.config.exists:
            # CAAPF would take every cluster, but under Turtles users opt in by label.
            return rancher.is_true(label)
        return self.config.selects(cluster.labels, home)
