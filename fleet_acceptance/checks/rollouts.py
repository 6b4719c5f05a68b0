"""Whether other clusters keep a bundle's change from this one."""

from math import inf

from fleet_acceptance import clock
from fleet_acceptance.checks.findings import Cause, Finding, listing
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import identity, targeting
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import (
    DISPLAY_NAME_LABEL,
    Bundle,
    BundleDeployment,
    FleetCluster,
    is_unavailable,
)

_MAX_NAMED = 5


def held(cluster: Cluster, bundle: Bundle, without_a_peer: str) -> Finding:
    view, lines, owners = cluster.management, [], []
    peers = _before_its_partition(cluster, bundle) or _unready(cluster, bundle)
    for peer in sorted(peers[:_MAX_NAMED], key=str):
        owner = view.get(FleetCluster, peer.cluster_key or "")
        agent = "no check-in of its agent is on record"
        if owner and owner.last_seen:
            agent = f"its agent last checked in {clock.span(view.now - owner.last_seen)} ago"
        shown = owner and owner.labels.get(DISPLAY_NAME_LABEL)
        name = f"{peer.cluster_key} ({shown})" if shown else peer.cluster_key
        paused = peer.held_back or (owner and owner.spec.get("paused"))
        state = f"paused, {peer.state}" if paused else peer.state
        lines.append(f"{name}: {state}, and {agent}. {peer.complaint}".strip())
        owners += identity.capi_keys(view, owner) if owner else []
    heading = f"The rollout of {bundle} waits for clusters that are not ready"
    more = ["and more"] * (len(peers) > _MAX_NAMED)
    text = listing(heading, lines + more) if lines else without_a_peer
    return Finding(Cause.ROLLOUT_HELD, text, (bundle,), (), FLEET, held_by=tuple(owners))


def is_left_for_later(cluster: Cluster, bundle: Bundle, own: BundleDeployment | None) -> bool:
    if not bundle.stops_at_a_partition:
        return False
    if own is None:
        return bool(_before_its_partition(cluster, bundle))
    if own.state != "ready" or own.held_back:
        return False
    given, edited = own.edited or inf, bundle.edited or 0
    changed = (
        (each.created or 0) < edited and (each.edited or 0) > given
        for each in _with_other_values(cluster, bundle, own)
    )
    return bundle.is_ahead_of(own) or (edited > given and any(changed))


def rule_out_held_values(cluster: Cluster, bundle: Bundle, own: BundleDeployment) -> None:
    """Values may differ by cluster, and a new label hides the order of the edits."""
    if (
        bundle.at("status.partitions")
        and (bundle.edited or 0) > (own.created or 0)
        and (peers := _with_other_values(cluster, bundle, own))
    ):
        raise Unseen(
            f"Cannot tell whether {cluster.key} has the latest values of {bundle}: its rollout "
            f"stops at {peers[0].cluster_key}, which is {peers[0].state} and has other options.",
            lasting=True,
        )


def _with_other_values(
    cluster: Cluster, bundle: Bundle, own: BundleDeployment
) -> list[BundleDeployment]:
    peers, staged = _before_its_partition(cluster, bundle), own.spec.get("stagedDeploymentID")
    return [each for each in peers if each.spec.get("stagedDeploymentID") != staged]


def _before_its_partition(cluster: Cluster, bundle: Bundle) -> list[BundleDeployment]:
    """Those at which the rollout stops. None, if it gets as far as the cluster's partition."""
    if not bundle.stops_at_a_partition:
        return []
    if not (partitions := bundle.at("status.partitions")):
        return _unready(cluster, bundle)
    recipient = targeting.as_registered(cluster.installation, cluster.registration)
    chosen = bundle.at("spec.rolloutStrategy.partitions", [])
    # Where Fleet makes the partitions itself, any but the last may come first.
    own = next((number for number, each in enumerate(chosen) if recipient.fits(each)), -1)
    blocked = [each for each in partitions[:own] if is_unavailable(each)]
    if len(blocked) <= bundle.at("status.maxUnavailablePartitions", 0):
        return []
    names = (e["name"] for p in blocked for e in p.get("summary", {}).get("nonReadyResources", []))
    view = cluster.management
    named = [e for name in names for e in view.find(BundleDeployment, "behind", bundle.key, name)]
    return named or _unready(cluster, bundle)


def _unready(cluster: Cluster, bundle: Bundle) -> list[BundleDeployment]:
    return cluster.management.find(BundleDeployment, "holding", bundle.key)
