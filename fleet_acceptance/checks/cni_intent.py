"""Whether Fleet is meant to deliver a cluster's network plugin, and which."""

import re
from dataclasses import dataclass

from fleet_acceptance.checks.findings import Cause, Finding, Findings
from fleet_acceptance.model import targeting
from fleet_acceptance.model.capi import ResourceSetBinding
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import Node
from fleet_acceptance.model.fleet import Bundle, Delivery, HelmApp, HelmOp
from fleet_acceptance.model.plugins import CALICO, PLUGINS

_NETWORK_WORDS = re.compile(r"cni|calico|kindnet|cilium|flannel|antrea|canal|weave")
_BRINGS_ITS_OWN = re.compile(r"RKE2|KThrees|K0s|Managed|ROSA")


@dataclass(frozen=True)
class CniIntent:
    plugin: str | None
    sources: list[Delivery]


def cni_intent(cluster: Cluster) -> CniIntent:
    """The first that speaks wins: settings, Fleet's sources, resource sets, the `cni` label."""
    capi, installation = cluster.capi, cluster.installation
    recipient = targeting.as_intended(installation, capi)
    aimed = targeting.aimed_at(installation, recipient, Bundle, HelmOp, HelmApp)
    sources = list({each.key: each for each in aimed if each.plugin}.values())
    setting, label = cluster.expectations.cni.get(cluster.key), capi.labels.get("cni")
    if setting == "other":
        raise NotApplicable("The settings say that its CNI does not come from Fleet.")
    if setting or sources:
        return CniIntent(setting or sources[0].plugin, sources)
    if resource_set := _network_resource_set(cluster):
        raise NotApplicable(f"Its CNI comes from the ClusterResourceSet {resource_set}.")
    control_plane = capi.at("spec.controlPlaneRef.kind", "")
    if label in PLUGINS:
        return CniIntent(label, [])
    if label:
        raise NotApplicable(f"Its label says cni={label}; only Calico and kindnet can be judged.")
    if _BRINGS_ITS_OWN.search(control_plane):
        raise NotApplicable(f"Its control plane, a {control_plane}, brings its own CNI.")
    return CniIntent(None, [])


def comes_from_fleet(cluster: Cluster) -> Findings:
    if cni_intent(cluster).plugin:
        return
    nodes = cluster.workload.all(Node)
    if any(node.is_true("Ready") for node in nodes):
        raise NotApplicable(
            "Its network works, and no Fleet source or `cni` label says that Fleet should deliver "
            "it. If it should, set `cni` for the cluster in the settings."
        )
    yield Finding(
        Cause.CNI_MISSING,
        f"No node of {cluster.key} is Ready, and nothing is set to deliver a CNI to it.",
        (HelmOp, cluster.capi),
        "the targets of the CNI's HelmOp or Bundle do not match the cluster",
    )


def is_calico(cluster: Cluster) -> list[Finding]:
    if (plugin := cni_intent(cluster).plugin) != CALICO:
        raise NotApplicable(f"Its CNI is {plugin}, which has no address pool of its own.")
    if not cluster.capi.pod_cidrs:
        raise NotApplicable("The cluster names no pod CIDR.")
    return []


def _network_resource_set(cluster: Cluster) -> str | None:
    binding = cluster.management.get(ResourceSetBinding, cluster.key)
    for each in binding.at("spec.bindings", []) if binding else []:
        name: str = each["clusterResourceSetName"]
        if _NETWORK_WORDS.search(" ".join([name, *(r["name"] for r in each.get("resources", []))])):
            return name
    return None
