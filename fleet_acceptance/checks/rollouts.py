"""Whether a bundle's rollout keeps a change from a cluster."""

from fleet_acceptance.checks.findings import Finding, count
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen, View
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import DISPLAY_NAME_LABEL, Bundle, BundleDeployment, FleetCluster
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rollout import Rollout

_MAX_NAMED = 3


def holds_back(cluster: Cluster, bundle: Bundle, own: BundleDeployment | None) -> bool:
    rollout = Rollout(cluster, bundle)
    if own is None:
        return rollout.is_left_out or bool(rollout.blocked and rollout.holders)
    return own.state == "out of date" or (own.state == "ready" and bool(rollout.has_skipped(own)))


def rule_out_held_values(cluster: Cluster, bundle: Bundle, own: BundleDeployment | None) -> None:
    if own and own.state == "ready" and Rollout(cluster, bundle).has_skipped(own) is None:
        doubt = f"Cannot tell whether {cluster.key} has the latest values of {bundle}."
        finding = held(cluster, bundle)
        raise Unseen(f"{doubt} {finding.text} {finding.because}".strip(), lasting=True)


def held(cluster: Cluster, bundle: Bundle) -> Finding:
    """Returns what the rollout waits for. The clusters that wait for the same thing share it."""
    rollout, subject = Rollout(cluster, bundle), f"rollout of {bundle}"
    if rollout.is_left_out:
        text = f"No partition of the rollout of {bundle} selects {cluster.registration}."
        return Finding(Link.OFFERED, f"partitions of {bundle}", text, (bundle,))
    if rollout.obstacles:
        subject += f" at {rollout.obstacles[-1].name}"
    peers = rollout.holders[:_MAX_NAMED]
    if peers:
        text = f"The rollout of {bundle} waits for clusters that are not ready."
    elif rollout.obstacles:
        last = rollout.obstacles[-1]
        allowance = count(last.allowance, "unavailable cluster")
        text = f"The rollout of {bundle} stands at its partition {last.name}, which allows"
        text += f" {allowance}."
    else:
        text = f"{bundle} is out of date on {cluster.key}."
        return Finding(Link.OFFERED, subject, text, (bundle,), controller=FLEET)
    because = "; ".join(_describe(cluster.management, peer) for peer in peers)
    return Finding(Link.OFFERED, subject, text, (bundle,), because=because, cluster=MANAGEMENT)


def _describe(view: View, peer: BundleDeployment) -> str:
    name, state = peer.cluster_key or "", peer.state
    owner = view.get(FleetCluster, name)
    if owner and DISPLAY_NAME_LABEL in owner.labels:
        name += f" ({owner.labels[DISPLAY_NAME_LABEL]})"
    if peer.held_back:
        state = f"{'outside its schedule' if peer.off_schedule else 'paused'}, {state}"
    if peer.complaint:
        state += f" ({peer.complaint})"
    if owner and owner.last_seen:
        age = clock.span(view.now - owner.last_seen)
        return f"{name}: {state}, and its agent last checked in {age} ago"
    return f"{name}: {state}, and its agent has not checked in"
