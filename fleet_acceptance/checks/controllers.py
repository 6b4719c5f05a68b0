"""Whether each controller is installed once and is at work."""

from fleet_acceptance.checks.findings import (
    Check,
    Concerned,
    Finding,
    Findings,
    all_of,
    count,
    listing,
    needs_detail,
    to_explain,
    where_it_applies,
)
from fleet_acceptance.kube import clock
from fleet_acceptance.model import controller_parts
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAAPF, DEPLOYMENTS, FLEET, ControllerLease, Provider
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.fleet import FleetResource
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link


def installed_once(cluster: Cluster, *only: str) -> Findings:
    for product in _needed(cluster, only):
        found = controller_parts.copies(cluster, product)
        if len(found) > 1:
            heading = f"{product} is installed {len(found)} times, expected once"
            lines = (f"Deployment {each}, version {each.version}" for each in found)
            yield _finding(f"copies of {product}", listing(heading, lines), tuple(found))
        elif controller := cluster.installation.controller(product):
            cluster.saw(f"{product} {controller.version} in {controller.namespace}")
        elif product in (FLEET, CAAPF):  # Rancher and Cluster API may run under other names.
            yield _not_installed(cluster, product)


def available(cluster: Cluster, *only: str) -> Findings:
    for product in _needed(cluster, only):
        for part in controller_parts.parts(cluster, product):
            yield from _is_available(cluster, product, part)
    for shard in () if only else controller_parts.shards(cluster):
        yield from _is_available(cluster, FLEET, shard)


def renew_their_leases(cluster: Cluster, *only: str) -> Findings:
    needs_detail(cluster, "the controllers' leases")
    if not cluster.management.may_read(ControllerLease):
        raise NotApplicable("This run cannot read the Leases of the management cluster.")
    held = {
        product: controller_parts.leases(cluster, product) for product in _needed(cluster, only)
    }
    if not any(held.values()):
        raise NotApplicable("No controller holds a lease here.")
    for product, leases in held.items():
        yield from _renewed(cluster, product, leases, controller_parts.parts(cluster, product))
    for shard in () if only else controller_parts.shards(cluster):
        yield from _shard_renews(cluster, shard)


def in_charge_of(cluster: Cluster, finding: Finding) -> Findings:
    """Yields what is wrong with the controller that should have acted on this finding."""
    if not finding.controller:
        return
    yield from at_work(finding.controller)(cluster)
    # A shard of Fleet's acts only on what is labelled for it.
    labelled = {item.shard for item in finding.about if isinstance(item, FleetResource)}
    for shard in controller_parts.shards(cluster):
        if finding.controller == FLEET and controller_parts.shard_name(shard) in labelled:
            yield from _is_available(cluster, FLEET, shard)
            yield from _shard_renews(cluster, shard)


def at_work(*only: str) -> Check:
    return all_of(
        lambda cluster: installed_once(cluster, *only),
        lambda cluster: available(cluster, *only),
        where_it_applies(lambda cluster: renew_their_leases(cluster, *only)),
    )


def caapf_left_running(cluster: Cluster) -> str:
    """A sentence, if it runs where Rancher is to register the clusters."""
    caapf = cluster.installation.controller(CAAPF)
    mode, reason = cluster.installation.detect_mode()
    if not (caapf and caapf.status.get("availableReplicas") and mode is Mode.RANCHER):
        return ""
    return f"CAAPF still runs, as Deployment {caapf}, although {reason}."


def _is_available(cluster: Cluster, product: str, part: Deployment) -> Findings:
    if replicas := part.status.get("availableReplicas"):
        cluster.saw(f"{part.name}: {count(replicas, 'replica')}")
        yield from _between_crashes(cluster, product, part)
    else:
        state = "is scaled to zero" if not part.wanted else "has no available replica"
        text = f"{product}'s controller, Deployment {part}, {state}."
        yield _finding(part.key, text, (part,))


def _shard_renews(cluster: Cluster, shard: Deployment) -> Findings:
    return _renewed(cluster, FLEET, controller_parts.leases_of_shard(cluster, shard), [shard])


def _renewed(
    cluster: Cluster, product: str, leases: list[ControllerLease], holders: list[Deployment]
) -> Findings:
    now = cluster.management.now
    if stale := [e for e in leases if now > e.expires + cluster.expectations.lease_slack]:
        heading = f"{product}'s controller is not at work: nobody renews its lease"
        lines = (f"Lease {e} was renewed {clock.span(now - e.renewed)} ago" for e in stale)
        about = (*stale, *holders)
        yield _finding(f"the leases of {product}", listing(heading, lines), about, stale[0].renewed)
    elif leases:
        cluster.saw(f"{product}: {count(len(leases), 'lease')} renewed")


def _not_installed(cluster: Cluster, product: str) -> Finding:
    text = f"{product} is not installed: no Deployment is called {DEPLOYMENTS[product]}."
    mode, reason = cluster.installation.detect_mode()
    if not (product == CAAPF and mode is Mode.CAAPF and cluster.installation.turtles):
        return _finding(product, text, (Deployment,))
    mirror = cluster.management.mirror
    providers = to_explain(cluster, lambda: (e for e in mirror.listed(Provider, "") if e.is_caapf))
    return _finding(product, f"{text} Yet {reason}.", (*providers, Deployment))


def _between_crashes(cluster: Cluster, product: str, part: Deployment) -> Findings:
    """A crash loop is available for a moment at every turn."""
    now = cluster.management.now
    running = [pod for pod in controller_parts.pods(cluster, [part]) if pod.ready]
    if running and all(pod.is_about_to_crash(now) for pod in running):
        text = f"{product}'s controller, Deployment {part}, keeps crashing."
        yield _finding(part.key, text, (part,))


def _needed(cluster: Cluster, only: tuple[str, ...]) -> list[str]:
    return [each for each in only or DEPLOYMENTS if each != CAAPF or cluster.mode is Mode.CAAPF]


def _finding(
    subject: str, text: str, about: tuple[Concerned, ...], since: float | None = None
) -> Finding:
    return Finding(Link.CONTROLLERS, subject, text, about, since=since, cluster=MANAGEMENT)
