"""The Deployments, pods and leases that make up each controller."""

from collections.abc import Iterable

from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import (
    CAAPF,
    DEPLOYMENTS,
    FLEET,
    FLEET_PARTS,
    SHARDED,
    TURTLES,
    ControllerLease,
)
from fleet_acceptance.model.core import Deployment, Pod
from fleet_acceptance.model.fleet import PREFIX, Bundle, HelmOp

_SHARD = "-shard-"
_MAX_PODS = 2


def parts(cluster: Cluster, product: str) -> list[Deployment]:
    """Its Deployments, but for Fleet's shards."""
    if not (main := product and cluster.installation.controller(product)):
        return []
    beside = _beside_fleet(cluster) if product == FLEET else []
    return [main, *(each for each in beside if not shard_name(each))]


def pods(cluster: Cluster, deployments: Iterable[Deployment]) -> list[Pod]:
    """None, if the run may not list them."""
    mirror, found = cluster.management.mirror, []
    for deployment in deployments:
        listed = mirror.listed(Pod, deployment.namespace)
        own = (pod for pod in listed if deployment.selects(pod) and pod.alive)
        # Fleet's shards share one selector.
        found += [e for e in own if _shard_of(e) == shard_name(deployment)][:_MAX_PODS]
    return found


def shards(cluster: Cluster) -> list[Deployment]:
    """One that is scaled to zero has been retired, unless something is still labelled for it."""
    view = cluster.management
    return [
        each
        for each in _beside_fleet(cluster)
        if (name := shard_name(each))
        and (each.wanted or any(view.find(kind, "shard", name) for kind in (Bundle, HelmOp)))
    ]


def shard_name(deployment: Deployment) -> str:
    return deployment.name.partition(_SHARD)[2]


def copies(cluster: Cluster, product: str) -> list[Deployment]:
    view = cluster.management
    found = view.find(Deployment, "name", DEPLOYMENTS[product])
    if found and product in (CAAPF, TURTLES):  # The others' images serve several Deployments.
        found += view.find(Deployment, "image", found[0].image[0])
    return sorted({each for each in found if each.wanted and not each.deleting}, key=str)


def leases(cluster: Cluster, product: str) -> list[ControllerLease]:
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


def leases_of_shard(cluster: Cluster, shard: Deployment) -> list[ControllerLease]:
    part, _, name = shard.name.partition(_SHARD)
    lease = cluster.management.get(ControllerLease, f"{shard.namespace}/{SHARDED.get(part)}-{name}")
    return [lease] if lease else []


def _beside_fleet(cluster: Cluster) -> list[Deployment]:
    if not (main := cluster.installation.controller(FLEET)):
        return []
    others = (e for e in cluster.management.within(Deployment, main.namespace) if e.key != main.key)
    own = (
        each
        for each in others
        if each.name.partition(_SHARD)[0] in SHARDED or (each.wanted and each.image == main.image)
    )
    return sorted(own, key=str)


def _shard_of(pod: Pod) -> str:
    return pod.labels.get(f"{PREFIX}shard-id", "")
