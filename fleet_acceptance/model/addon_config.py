"""CAAPF's FleetAddonConfig, with the defaults that CAAPF applies."""

from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import selectors, shapes
from fleet_acceptance.model.shapes import METADATA, fields

OPT_OUT_LABEL = "cluster-api.cattle.io/disable-fleet-auto-import"
BOOTSTRAP_TAINTS: list[Json] = [
    {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"},
    {"key": "node.cluster.x-k8s.io/uninitialized", "effect": "NoSchedule"},
    {
        "key": "node.cloudprovider.kubernetes.io/uninitialized",
        "effect": "NoSchedule",
        "value": "true",
    },
]


class AddonConfig(Resource):
    kind, plural, only_named = "FleetAddonConfig", "fleetaddonconfigs", "fleet-addon-config"
    group, versions = "addons.cluster.x-k8s.io", ("v1alpha1",)
    keep = {
        "metadata": METADATA,
        "spec": {
            "clusterClass": True,
            "cluster": fields(
                "applyClassGroup patchResource setOwnerReferences hostNetwork naming selector "
                "namespaceSelector agentNamespace agentTolerations agentInitiated"
            )
            | {"agentEnvVars": shapes.environment},
        },
    }

    @classmethod
    def absent(cls) -> "AddonConfig":
        """With no object every switch is on, although an omitted field means off."""
        switches = {"patchResource": True, "setOwnerReferences": True}
        cluster = switches | {"applyClassGroup": True, "hostNetwork": True}
        return cls(
            {
                "metadata": {"name": cls.only_named},
                "spec": {"clusterClass": switches, "cluster": cluster},
            }
        )

    @property
    def exists(self) -> bool:
        return bool(self.uid)

    @property
    def cluster(self) -> Json:
        return self.spec.get("cluster") or {}

    @property
    def handles_classes(self) -> bool:
        return "clusterClass" in self.spec

    @property
    def keeps_in_sync(self) -> bool:
        return bool(self.cluster.get("patchResource"))

    @property
    def sets_owners(self) -> bool:
        return bool(self.cluster.get("setOwnerReferences"))

    @property
    def shares_classes(self) -> bool:
        return self.keeps_in_sync and bool(self.cluster.get("applyClassGroup"))

    @property
    def agent_namespace(self) -> str:
        return str(self.cluster.get("agentNamespace") or "fleet-addon-agent")

    @property
    def agent_variables(self) -> dict[str, str]:
        return {entry["name"]: entry["value"] for entry in self.cluster.get("agentEnvVars", [])}

    def fleet_name(self, cluster_name: str) -> str:
        naming = self.cluster.get("naming") or {}
        return f"{naming.get('prefix') or ''}{cluster_name}{naming.get('suffix') or ''}"

    def selects(self, labels: dict[str, str], namespace_labels: dict[str, str]) -> bool:
        """Either selector suffices. An opt-out that the selector honours is meant to win."""
        if "cluster" not in self.spec or self.opts_out(labels):
            return False
        return selectors.matches(self.cluster.get("selector", {}), labels) or selectors.matches(
            self.cluster.get("namespaceSelector", {}), namespace_labels
        )

    def opts_out(self, labels: dict[str, str]) -> bool:
        return OPT_OUT_LABEL in labels and (OPT_OUT_LABEL, "DoesNotExist", ()) in (
            selectors.requirements(self.cluster.get("selector", {}))
        )
