"""How a sandbox is set up. The defaults are Rancher with CAAPF, as Turtles' chart installs it."""

from dataclasses import dataclass, field
from typing import Literal

from fleet_acceptance.kube.resource import Json

MODES = ("caapf", "rancher", "standalone")
STAND_INS = ("capi", "turtles", "rancher", "caapf", "fleet", "agent", "nodes")
CLASS_NAMESPACE, CLASS_NAME = "classes", "standard"


@dataclass(frozen=True)
class Setup:
    mode: str = "caapf"
    clusters: int = 1
    without: tuple[str, ...] = ()
    first_name: str = "cluster1"
    # Merge patches for the FleetAddonConfig's spec, each cluster and the Calico HelmOp's spec.
    # None leaves the object out.
    config: Json | None = field(default_factory=dict)
    cluster: Json = field(default_factory=dict)
    calico: Json | None = field(default_factory=dict)
    has_class: bool = True
    cni: Literal["calico", "kindnet", "resource-set"] = "calico"
    capi_version: Literal["v1beta2", "v1beta1"] = "v1beta2"
    agent_kind: Literal["Deployment", "StatefulSet"] = "Deployment"
    # Fleet from 0.14.2 on stops a host-network agent before it starts the next.
    recreates_agent: bool = True
    taken_ports: tuple[int, ...] = ()
    # Only the first cluster gets them. Its CNI is then kindnet, as no real Calico is available.
    real_nodes: bool = False

    def installs(self, product: str) -> bool:
        absent = {"rancher": ("caapf",), "standalone": ("turtles", "rancher")}
        return product not in absent.get(self.mode, ())

    def runs(self, stand_in: str) -> bool:
        return self.installs(stand_in) and stand_in not in self.without
