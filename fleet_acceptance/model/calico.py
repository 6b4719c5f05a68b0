"""Calico's kinds on a workload cluster."""

from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.shapes import CONDITIONS, METADATA, fields

OPERATOR = "tigera-operator"


class CalicoInstallation(Resource):
    kind, plural, group = "Installation", "installations", "operator.tigera.io"
    keep = {
        "metadata": METADATA,
        "spec": {
            "calicoNetwork": {"ipPools": fields("cidr")},
            "cni": {"type": True, "ipam": fields("type")},
        },
    }

    @property
    def addressing(self) -> str:
        """Who hands out addresses: Calico may do policy alone, or leave them to host-local."""
        return str(self.at("spec.cni.ipam.type") or self.at("spec.cni.type") or "Calico")


class TigeraStatus(Resource):
    kind, plural, group = "TigeraStatus", "tigerastatuses", "operator.tigera.io"
    keep = {"metadata": METADATA, "status": {"conditions": CONDITIONS}}


class IpPool(Resource):
    kind, plural, group = "IPPool", "ippools", "crd.projectcalico.org"
    keep = {
        "metadata": METADATA,
        "spec": fields("cidr disabled allowedUses assignmentMode") | {"nodeSelector": str.strip},
    }

    @classmethod
    def api_versions(cls) -> list[str]:
        return [*super().api_versions(), "projectcalico.org/v3"]

    @property
    def serves_pods(self) -> bool:
        """Whether a pod may get an address from it without asking for this pool."""
        is_manual = self.spec.get("assignmentMode") == "Manual"
        return self._is_for_pods and not is_manual and self.spec.get("nodeSelector") != "!all()"

    @property
    def serves_on_request(self) -> bool:
        return self._is_for_pods and not self.serves_pods and "cidr" in self.spec

    @property
    def _is_for_pods(self) -> bool:
        uses = self.spec.get("allowedUses") or ["Workload"]
        return "Workload" in uses and not self.spec.get("disabled")
