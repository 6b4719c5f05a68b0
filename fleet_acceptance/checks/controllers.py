"""Whether each controller is installed once and is at work."""

from collections.abc import Iterable

from fleet_acceptance import clock
from fleet_acceptance.checks.findings import (
    Cause,
    Check,
    Finding,
    Findings,
    count,
    in_turn,
    listing,
    needs_detail,
    to_explain,
    where_it_applies,
)
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import (
    CAAPF,
    DEPLOYMENTS,
    FLEET,
    FLEET_PARTS,
    SHARDED,
    TURTLES,
    ControllerLease,
    Provider,
)
from fleet_acceptance.model.core import Deployment, Pod
from fleet_acceptance.model.fleet import PREFIX, HelmOp
from fleet_acceptance.model.installation import Mode

_MAX_PODS = 2
_SHARD = "-shard-"


def installed_once(cluster: Cluster, *only: str) -> Findings:
    for product in _needed(cluster, only):
        found = _copies(cluster, product)
        if len(found) > 1:
            heading = f"{product} is installed {len(found)} times, expected once"
            lines = (f"Deployment {each}, version {each.version}" for each in found)
            yield Finding(Cause.CONTROLLER, listing(heading, lines), tuple(found))
        elif controller := cluster.installation.controller(product):
            cluster.saw(f"{product} {controller.version} in {controller.namespace}")
        elif product in (FLEET, CAAPF):  # Rancher and Cluster API may run under other names.
            yield _not_installed(cluster, product)


def available(cluster: Cluster, *only: str) -> Findings:
    for product in _needed(cluster, only):
        for part in parts(cluster, product):
            yield from _is_available(cluster, product, part)
    for shard in () if only else _shards(cluster):
        yield from _is_available(cluster, FLEET, shard)


def renew_their_leases(cluster: Cluster, *only: str) -> Findings:
    needs_detail(cluster, "the controllers' leases")
    if not cluster.management.may_read(ControllerLease):
        raise NotApplicable("This run cannot read the Leases of the management cluster.")
    held = {product: _leases(cluster, product) for product in _needed(cluster, only)}
    if not any(held.values()):
        raise NotApplicable("No controller holds a lease here.")
    for product, leases in held.items():
        yield from _renewed(cluster, product, leases, parts(cluster, product))
    for shard in () if only else _shards(cluster):
        yield from _renewed(cluster, FLEET, _leases_of_shard(cluster, shard), [shard])


def shard_at_work(cluster: Cluster, name: str) -> Findings:
    """A shard does nothing for what is not labelled for it."""
    for shard in (each for each in _shards(cluster) if each.name.endswith(f"{_SHARD}{name}")):
        yield from _is_available(cluster, FLEET, shard)
        yield from _renewed(cluster, FLEET, _leases_of_shard(cluster, shard), [shard])


def at_work(*only: str) -> Check:
    return in_turn(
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


def parts(cluster: Cluster, product: str) -> list[Deployment]:
    """Its Deployments, but for Fleet's shards."""
    if not (main := product and cluster.installation.controller(product)):
        return []
    beside = _beside_fleet(cluster) if product == FLEET else []
    return [main, *(each for each in beside if _SHARD not in each.name)]


def pods(cluster: Cluster, deployments: Iterable[Deployment]) -> list[Pod]:
    """None, if the run may not list them."""
    mirror, found = cluster.management.mirror, []
    for deployment in deployments:
        listed = mirror.listed(Pod, deployment.namespace)
        own = (pod for pod in listed if deployment.selects(pod) and pod.alive)
        # Fleet's shards share one selector.
        found += [e for e in own if _shard_of(e) == deployment.name.partition(_SHARD)[2]][
            :_MAX_PODS
        ]
    return found


def _shard_of(pod: Pod) -> str:
    return pod.labels.get(f"{PREFIX}shard-id", "")


def _beside_fleet(cluster: Cluster) -> list[Deployment]:
    if not (main := cluster.installation.controller(FLEET)):
        return []
    others = (e for e in cluster.management.within(Deployment, main.namespace) if e.key != main.key)
    own = (e for e in others if e.name in FLEET_PARTS or (e.wanted and e.image == main.image))
    return sorted(own, key=str)


def _shards(cluster: Cluster) -> list[Deployment]:
    return [each for each in _beside_fleet(cluster) if _SHARD in each.name]


def _leases_of_shard(cluster: Cluster, shard: Deployment) -> list[ControllerLease]:
    part, _, name = shard.name.partition(_SHARD)
    lease = cluster.management.get(ControllerLease, f"{shard.namespace}/{SHARDED.get(part)}-{name}")
    return [lease] if lease else []


def _is_available(cluster: Cluster, product: str, part: Deployment) -> Findings:
    if replicas := part.status.get("availableReplicas"):
        cluster.saw(f"{part.name}: {count(replicas, 'replica')}")
        yield from _between_crashes(cluster, product, part)
    else:
        state = "is scaled to zero" if not part.wanted else "has no available replica"
        text = f"{product}'s controller, Deployment {part}, {state}."
        yield Finding(Cause.CONTROLLER, text, (part,))


def _renewed(
    cluster: Cluster, product: str, leases: list[ControllerLease], holders: list[Deployment]
) -> Findings:
    now = cluster.management.now
    if stale := [e for e in leases if now > e.expires + cluster.expectations.lease_slack]:
        heading = f"{product}'s controller is not at work: nobody renews its lease"
        lines = (f"Lease {e} was renewed {clock.span(now - e.renewed)} ago" for e in stale)
        about = (*stale, *holders)
        yield Finding(
            Cause.CONTROLLER, listing(heading, lines), about, (), product, stale[0].renewed
        )
    elif leases:
        cluster.saw(f"{product}: {count(len(leases), 'lease')} renewed")


def _not_installed(cluster: Cluster, product: str) -> Finding:
    text = f"{product} is not installed: no Deployment is called {DEPLOYMENTS[product]}."
    mode, reason = cluster.installation.detect_mode()
    if not (product == CAAPF and mode is Mode.CAAPF and cluster.installation.turtles):
        return Finding(Cause.CONTROLLER, text, (Deployment,))
    mirror = cluster.management.mirror
    providers = to_explain(cluster, lambda: (e for e in mirror.listed(Provider, "") if e.is_caapf))
    return Finding(Cause.CONTROLLER, f"{text} Yet {reason}.", (*providers, Deployment))


def _between_crashes(cluster: Cluster, product: str, part: Deployment) -> Findings:
    """A crash loop is available for a moment at every turn."""
    now = cluster.management.now
    running = [pod for pod in pods(cluster, [part]) if pod.ready]
    if running and all(pod.is_about_to_crash(now) for pod in running):
        text = f"{product}'s controller, Deployment {part}, keeps crashing."
        yield Finding(Cause.CONTROLLER, text, (part,))


def _needed(cluster: Cluster, only: tuple[str, ...]) -> list[str]:
    return [each for each in only or DEPLOYMENTS if each != CAAPF or cluster.mode is Mode.CAAPF]


def _copies(cluster: Cluster, product: str) -> list[Deployment]:
    view = cluster.management
    found = view.find(Deployment, "name", DEPLOYMENTS[product])
    if found and product in (CAAPF, TURTLES):  # The others' images serve several Deployments.
        found += view.find(Deployment, "image", found[0].image[0])
    return sorted({each for each in found if each.wanted and not each.deleting}, key=str)


def _leases(cluster: Cluster, product: str) -> list[ControllerLease]:
    """Those of its running parts. An earlier installation leaves its own behind."""
    running, view = parts(cluster, product), cluster.management
    if not running:
        return []
    in_use = {each.name for each in running}
    if view.all(HelmOp):
        in_use.add("helmops")
    retired = {lease for part, lease in FLEET_PARTS.items() if part not in in_use}
    return [
        each
        for each in sorted(view.find(ControllerLease, "held-by", product), key=str)
        if each.namespace in (running[0].namespace, "kube-system") and each.name not in retired
    ]
