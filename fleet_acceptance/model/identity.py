"""Which Rancher and Fleet objects stand for a CAPI cluster. Display names never decide."""

from fleet_acceptance.kube.mirror import View
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.model.rancher import RancherCluster


def rancher_clusters(view: View, cluster: CapiCluster) -> list[RancherCluster]:
    return sorted(view.find(RancherCluster, "capi", cluster.key), key=str)


def registrations(view: View, cluster: CapiCluster, caapf_name: str) -> list[FleetCluster]:
    """Returns its Fleet clusters in all namespaces, whoever made them."""
    found = view.find(FleetCluster, "capi-uid", cluster.uid)
    # One that another CAPI cluster owns is that cluster's, or its leftover.
    by_secret = view.find(FleetCluster, "secret", f"{cluster.key}-kubeconfig")
    found += [item for item in by_secret if not item.capi_owners]
    named = view.get(FleetCluster, f"{cluster.namespace}/{caapf_name}")
    if named and not (
        named.capi_owners or named.secret_key or named.rancher_name or named.template_cluster_uid
    ):
        found.append(named)
    for record in rancher_clusters(view, cluster):
        found += view.find(FleetCluster, "rancher", record.name)
    return sorted({item.key: item for item in found}.values(), key=str)
