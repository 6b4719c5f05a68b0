"""The Deployments, pods and leases that make up each controller."""

from collections import defaultdict
from collections.abc import Iterable

from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import (
    DEPLOYMENTS,
    FLEET,
    ControllerLease,
    product_of_provider,
    program_of,
)
from fleet_acceptance.model.core import Deployment, Pod, PodController
from fleet_acceptance.model.fleet import (
    PREFIX,
    Bundle,
    ClusterGroup,
    Delivery,
    FleetCluster,
    FleetResource,
    GitRepo,
    HelmApp,
    HelmOp,
)

_SHARD = "-shard-"
_MAX_PODS = 2
# By Deployment, as Fleet's chart names them. A shard adds its name to both.
_FLEETS_LEASES = {
    DEPLOYMENTS[FLEET]: "fleet-controller-leader-election-shard",
    "helmops": "fleet-helmops-leader-election-shard",
    "gitjob": "fleet-gitops-leader-election-shard",
}
# These parts of Fleet can be switched off. Each acts only on its own kinds.
_FLEETS_OPTIONS: dict[str, tuple[type[Delivery], ...]] = {
    "helmops": (HelmOp, HelmApp),
    "gitjob": (GitRepo,),
}


def parts(cluster: Cluster, product: str) -> list[Deployment]:
    """Returns the product's Deployments, with the main one first."""
    if not (main := product and cluster.installation.controller(product)):
        return []
    if product != FLEET:
        return [main]
    neighbours = sorted(cluster.management.within(Deployment, main.namespace), key=str)
    others = (other for other in neighbours if other.key != main.key)
    return [main, *(other for other in others if _is_part_of_fleet(cluster, other, main))]


def in_charge(cluster: Cluster, product: str, objects: Iterable[object]) -> list[Deployment]:
    """Returns those of the product's Deployments that act on any of these objects."""
    objects = list(objects)
    return [part for part in parts(cluster, product) if acts_on(part.key, objects)]


def acts_on(key: str, objects: Iterable[object]) -> bool:
    """Returns False for a shard or an optional part of Fleet that has none of these to act on."""
    part, _, shard = key.rpartition("/")[2].partition(_SHARD)
    if not (shard or part in _FLEETS_OPTIONS):
        return True
    return any(
        isinstance(item, FleetResource)
        and isinstance(item, _FLEETS_OPTIONS.get(part, FleetResource))
        and item.shard == shard
        for item in objects
    )


def objects_without_their_shard(cluster: Cluster) -> dict[str, list[FleetResource]]:
    """Returns the objects that are labelled for a shard that is not installed.

    The key is that of the Deployment that the shard would have.
    """
    view, found = cluster.management, defaultdict(list)
    if not (main := cluster.installation.controller(FLEET)):
        return {}
    for item in _sharded(cluster):
        key = f"{main.namespace}/{DEPLOYMENTS[FLEET]}{_SHARD}{item.shard}"
        if not view.get(Deployment, key):
            found[key].append(item)
    return found


def other_providers(cluster: Cluster) -> list[Deployment]:
    """Returns the providers of Cluster API, apart from its core and CAAPF."""
    found = cluster.management.find(Deployment, "provider")
    return sorted((provider for provider in found if not product_of_provider(provider)), key=str)


def pods(cluster: Cluster, deployments: Iterable[Deployment]) -> list[Pod]:
    """Returns a few pods of each Deployment, or none if the run may not list them."""
    found = []
    for deployment in deployments:
        listed = cluster.management.mirror.listed(Pod, deployment.namespace)
        own = (pod for pod in listed if deployment.selects(pod) and pod.alive)
        # Fleet's shards share one selector.
        shard = deployment.name.partition(_SHARD)[2]
        in_shard = [pod for pod in own if pod.labels.get(f"{PREFIX}shard-id", "") == shard]
        found += in_shard[:_MAX_PODS]
    return found


def why_down(cluster: Cluster, deployment: Deployment) -> str:
    """Returns what keeps a Deployment from its work, as the end of a sentence, or nothing."""
    if deployment.spec.get("replicas") == 0:
        return "is scaled to zero"
    if not deployment.status.get("availableReplicas"):
        return "has no available replica"
    # A crash loop is available for a moment at every turn.
    ready = [pod for pod in pods(cluster, [deployment]) if pod.ready]
    if ready and all(pod.is_about_to_crash(cluster.management.now) for pod in ready):
        return "keeps crashing"
    return ""


def down_since(deployment: PodController) -> float | None:
    is_down = deployment.condition("Available").get("status") == "False"
    return deployment.changed_at("Available") if is_down else None


def leases(cluster: Cluster, product: str) -> dict[str, list[ControllerLease]]:
    """Returns the leases in use, by the key of the Deployment that should hold them.

    An earlier installation, or a part that was switched off, leaves its own leases behind.
    """
    if not (installed := parts(cluster, product)):
        return {}
    view, home = cluster.management, installed[0].namespace
    named = sorted(view.find(ControllerLease, "held-by", product), key=str)
    held = {installed[0].key: [own for own in named if own.namespace in (home, "kube-system")]}
    if product == FLEET:
        for name in sorted({part.name for part in installed} | _options_with_work(cluster)):
            part, _, shard = name.partition(_SHARD)
            key = f"{home}/{_FLEETS_LEASES.get(part)}-{shard}".rstrip("-")
            if lease := view.get(ControllerLease, key):
                held.setdefault(f"{home}/{name}", []).append(lease)
    return held


def leases_of_provider(cluster: Cluster, provider: Deployment) -> list[ControllerLease]:
    """Returns the lease that one of its pods renewed last. An older release may have left more."""
    near = cluster.management.within(ControllerLease, provider.namespace)
    own = (lease for lease in near if lease.holder.rsplit("-", 2)[0] == provider.name)
    return sorted(own, key=lambda lease: lease.renewed)[-1:]


def _is_part_of_fleet(cluster: Cluster, other: Deployment, main: Deployment) -> bool:
    part, _, shard = other.name.partition(_SHARD)
    if other.wanted:
        return part in _FLEETS_LEASES or program_of(other) == program_of(main)
    if shard:  # It has been retired, unless something is still labelled for it.
        return part in _FLEETS_LEASES and any(item.shard == shard for item in _sharded(cluster))
    return part in _FLEETS_LEASES


def _sharded(cluster: Cluster) -> list[FleetResource]:
    """Returns the objects that are labelled for a shard. Fleet's main controller ignores them."""
    view = cluster.management
    kinds = filter(view.may_read, (HelmOp, Bundle, GitRepo, FleetCluster, ClusterGroup))
    return [item for kind in kinds for item in view.find(kind, "sharded")]


def _options_with_work(cluster: Cluster) -> set[str]:
    """Returns the names of the optional Deployments that some source needs."""
    view = cluster.management
    return {
        f"{name}{_SHARD}{source.shard}" if source.shard else name
        for name, (kind, *_) in _FLEETS_OPTIONS.items()
        if view.may_read(kind)
        for source in view.all(kind)
    }
