"""What an installation is set up to do. Every expectation starts from here."""

from enum import StrEnum
from functools import cached_property

from fleet_acceptance.kube.mirror import Reading, Source, View
from fleet_acceptance.model import rancher
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.controllers import CAAPF, DEPLOYMENTS, TURTLES, deployments_of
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
        """Returns the product's main Deployment. One that is not scaled to zero comes first."""
        found = deployments_of(self.view, product)
        return min(
            found,
            key=lambda copy: (copy.spec.get("replicas") == 0, copy.name != DEPLOYMENTS[product]),
            default=None,
        )

    @cached_property
    def turtles(self) -> Deployment | None:
        return self.controller(TURTLES)

    @cached_property
    def uses_turtles(self) -> bool:
        """True also if its Deployment has been deleted, so that its rules still apply."""
        return bool(self.turtles or self.trace_of_turtles)

    @property
    def trace_of_turtles(self) -> str:
        """Returns words for something that Turtles has made and still has to look after."""
        if self._turtles_holds_clusters:
            return f"CAPI clusters have its finalizer {rancher.TURTLES_FINALIZER}"
        if self.view.find(rancher.RancherCluster, "made-by-turtles"):
            return "Rancher lists clusters that it imported"
        return ""

    @cached_property
    def _turtles_holds_clusters(self) -> bool:
        return bool(self.view.find(CapiCluster, "held-by-turtles"))

    @cached_property
    def config(self) -> AddonConfig:
        return self.view.get(AddonConfig, AddonConfig.only_named) or AddonConfig.absent()

    @property
    def check_in_interval(self) -> float:
        intervals = (config.check_in_interval for config in self.view.all(ControllerConfig))
        return max(intervals, default=DEFAULT_CHECK_IN_INTERVAL)

    @property
    def uid(self) -> str:
        system = self.view.get(Namespace, "kube-system")
        return system.uid if system else ""

    @property
    def is_sandbox(self) -> bool:
        return SANDBOX_LABEL in self.labels_of("kube-system")

    def detect_mode(self) -> tuple[Mode | None, str]:
        """Returns the mode, if one can be seen, and the reason for it."""
        caapf = ""
        if self.controller(CAAPF):
            caapf = "CAAPF is installed"
        elif self.config.exists:
            caapf = "there is a FleetAddonConfig"
        if not self.turtles:
            if caapf:
                return Mode.CAAPF, f"{caapf} without Turtles"
            if self._turtles_holds_clusters:
                return Mode.RANCHER, "Turtles has imported clusters, and CAAPF is not installed"
            return None, "neither Turtles nor CAAPF is installed"
        if gate := self.turtles.flag("feature-gates=use-caapf"):
            if rancher.is_true(gate):
                return Mode.CAAPF, "Turtles' use-caapf gate is on"
            return Mode.RANCHER, "Turtles' use-caapf gate is off"
        if (self.turtles.release or ()) >= _FIRST_TURTLES_WITH_GATE:
            return Mode.RANCHER, "Turtles' use-caapf gate is off by default"
        if caapf:
            return Mode.CAAPF, f"this Turtles has no use-caapf gate, and {caapf}"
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
        """Returns whether it would be marked in a namespace with the labels `home`."""
        label = cluster.labels.get(rancher.IMPORT_LABEL, home.get(rancher.IMPORT_LABEL))
        if mode is Mode.RANCHER:
            return rancher.is_true(label) and not cluster.removed_from_rancher
        if self.turtles and not self.config.exists:
            # CAAPF would take every cluster, but under Turtles users opt in by label.
            return rancher.is_true(label)
        return self.config.selects(cluster.labels, home)
