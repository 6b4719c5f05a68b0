"""Rancher's record of a cluster, which Turtles creates."""

from collections.abc import Iterable, Mapping

from fleet_acceptance.kube.resource import IndexKey, Resource
from fleet_acceptance.model.shapes import CONDITIONS, METADATA, fields

IMPORT_LABEL = "cluster-api.cattle.io/rancher-auto-import"
EXTERNALLY_MANAGED = "provisioning.cattle.io/externally-managed"
WORKSPACE_ANNOTATION = "field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace"
TURTLES_FINALIZER = "capicluster.turtles.cattle.io"


def is_true(text: str | None) -> bool:
    """Reads a flag as Go's strconv.ParseBool does, which Turtles uses."""
    return text in ("1", "t", "T", "true", "True", "TRUE")


class RancherCluster(Resource):
    kind, plural, never_empty = "Cluster", "clusters", True
    group, versions = "management.cattle.io", ("v3",)
    keep = {
        "metadata": METADATA,
        "spec": fields("displayName fleetWorkspaceName"),
        "status": {"conditions": CONDITIONS},
    }

    @classmethod
    def is_implied(cls, others: Mapping[str, list[Resource]]) -> bool:
        """Rancher lists its own cluster, and gives it a namespace of the same name."""
        return any(namespace.name == "local" for namespace in others["namespaces"])

    def index_keys(self) -> Iterable[IndexKey]:
        if self.capi_key:
            yield ("capi", self.capi_key)
            yield ("made-by-turtles",)

    @property
    def capi_key(self) -> str | None:
        name = self.labels.get("cluster-api.cattle.io/capi-cluster-owner")
        namespace = self.labels.get("cluster-api.cattle.io/capi-cluster-owner-ns")
        return f"{namespace}/{name}" if name and namespace else None

    @property
    def leaves_fleet_alone(self) -> bool:
        return self.annotations.get(EXTERNALLY_MANAGED, "") not in ("", "false")

    @property
    def workspace(self) -> str:
        return str(self.spec.get("fleetWorkspaceName", ""))
