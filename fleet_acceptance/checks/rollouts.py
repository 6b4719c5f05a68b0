"""Whether a bundle's rollout keeps a change from a cluster."""

import heapq
from operator import attrgetter

from fleet_acceptance.checks.findings import Finding, count, listing
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Unseen, View
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import DISPLAY_NAME_LABEL, Bundle, BundleDeployment, FleetCluster
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rollout import Rollout

_MAX_NAMED = 5


def is_left_for_later(cluster: Cluster, bundle: Bundle, own: BundleDeployment | None) -> bool:
    rollout = Rollout(cluster, bundle)
    if own is None:
        return rollout.is_left_out or (rollout.stops_before_it and bool(rollout.holders))
    return _looks_done(own) and bool(rollout.has_passed_by(own))


def rule_out_held_values(cluster: Cluster, bundle: Bundle, own: BundleDeployment) -> None:
    rollout = Rollout(cluster, bundle)
    if _looks_done(own) and rollout.has_passed_by(own) is None:
        doubt = f"Cannot tell whether {cluster.key} has the latest values of {bundle}."
        raise Unseen(f"{doubt} {held(cluster, bundle, '').text}".strip(), lasting=True)


def held(cluster: Cluster, bundle: Bundle, without_a_peer: str) -> Finding:
    view, rollout = cluster.management, Rollout(cluster, bundle)
    holders = [] if rollout.is_left_out else rollout.holders
    peers = heapq.nsmallest(_MAX_NAMED, holders, key=attrgetter("key"))
    owners = [view.get(FleetCluster, each.cluster_key or "") for each in peers]
    text = without_a_peer
    if rollout.is_left_out:
        text = f"No partition of the rollout of {bundle} selects {cluster.registration}."
    elif peers:
        lines = [_describe(view, *each) for each in zip(peers, owners, strict=True)]
        heading = f"The rollout of {bundle} waits for clusters that are not ready"
        if len(holders) > len(peers):
            lines.append(f"and {len(holders) - len(peers)} more")
        text = listing(heading, lines, most=len(lines))
    elif rollout.obstacles:
        last = rollout.obstacles[-1]
        text = (
            f"The rollout of {bundle} stands at its partition {last.name}, which allows "
            f"{count(last.allowance, 'unavailable cluster')}."
        )
    return Finding(Link.OFFERED, bundle.key, text, (bundle,), (), FLEET)


def _looks_done(own: BundleDeployment) -> bool:
    return own.state == "ready" and not own.held_back


def _describe(view: View, peer: BundleDeployment, owner: FleetCluster | None) -> str:
    agent = "no check-in of its agent is on record"
    if owner and owner.last_seen:
        agent = f"its agent last checked in {clock.span(view.now - owner.last_seen)} ago"
    shown = owner and owner.labels.get(DISPLAY_NAME_LABEL)
    name = f"{peer.cluster_key} ({shown})" if shown else peer.cluster_key
    stays = "outside its schedule, " if peer.spec.get("offSchedule") else ""
    stays += "paused, " if peer.spec.get("paused") else ""
    return f"{name}: {stays}{peer.state}, and {agent}. {peer.complaint}".strip()
