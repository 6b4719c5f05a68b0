"""Release 0.1.0 judged a network only under CAAPF, and only with Calico or kindnet from Fleet.

What it stored keeps the results that it had, unless that would hide a failure.
"""

from fleet_acceptance.checks import cni, nodes
from fleet_acceptance.checks.findings import Check, Finding, has_detail, in_turn, where_it_applies
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.cni import NoneIntended, intent
from fleet_acceptance.model.installation import Mode

_KNOWN_THEN = ("calico", "kindnet")


def asked_for_nodes(cluster: Cluster) -> list[Finding]:
    """It asked once the plugin ran."""
    strays = in_turn(cni.takes_addresses_from_the_pod_cidr, nodes.addresses_lie_in_the_pod_cidr)
    rules = nodes.are_ready, nodes.pods_have_addresses, strays
    if has_detail(cluster) or not _was_asked(cluster, *rules):
        return []
    return list(where_it_applies(cni.is_running)(cluster))


def asked_for_the_cni(cluster: Cluster) -> list[Finding]:
    if not has_detail(cluster):
        pools = in_turn(cni.calico_hands_out_addresses, cni.pools_lie_in_the_pod_cidr)
        _was_asked(cluster, cni.delivered_by_fleet, cni.is_running, pools)
    return []


def _was_asked(cluster: Cluster, *rules: Check) -> bool:
    """False only where one of the rules fails although it was not."""
    if cluster.mode is Mode.CAAPF and _plugin(cluster) in _KNOWN_THEN:
        return True
    if in_turn(*map(where_it_applies, rules))(cluster):
        return False
    raise NotApplicable(
        "This snapshot is from a release that judged a network only under CAAPF, with Calico or "
        "kindnet from Fleet."
    )


def _plugin(cluster: Cluster) -> str | None:
    """It took a label's word, too."""
    labelled = cluster.capi.labels.get("cni")
    try:
        return intent(cluster).plugin
    except NoneIntended:
        return labelled
    except NotApplicable:
        return None
