"""Fleet's word that an add-on is installed, held against the workload cluster."""

from collections.abc import Iterator

from fleet_acceptance.checks.findings import Finding, Findings, count, listing, needs_detail
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.calico import CalicoInstallation
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, PodController, StatefulSet
from fleet_acceptance.model.fleet import Bundle, BundleDeployment
from fleet_acceptance.model.links import Link

_KINDS: dict[tuple[str, str], type[Resource]] = {
    (kind.group, kind.kind): kind
    for kind in (Deployment, StatefulSet, DaemonSet, CalicoInstallation)
}


def parts(cluster: Cluster, deployment: BundleDeployment) -> Iterator[tuple[str, Resource | None]]:
    """What Fleet says that it has installed, of the kinds that a run reads, and what is there."""
    for claim in deployment.at("status.resources", []):
        group = claim.get("apiVersion", "").rpartition("/")[0]
        if kind := _KINDS.get((group, claim.get("kind"))):
            key = "/".join(filter(None, (claim.get("namespace"), claim["name"])))
            if claim.get("namespace") or kind is CalicoInstallation:
                found = cluster.workload.get(kind, key)
            else:
                found = min(cluster.workload.find(kind, "name", key), key=str, default=None)
            yield f"{kind.kind} {key}", found


def unready_parts(cluster: Cluster, deployment: BundleDeployment) -> list[PodController]:
    found = (item for _, item in parts(cluster, deployment))
    owners = (each for each in found if isinstance(each, PodController))
    return [each for each in owners if cluster.working(each) < each.wanted or each.is_stuck]


def is_there(cluster: Cluster, deployment: BundleDeployment) -> Findings:
    claimed = dict(parts(cluster, deployment))
    down = [each for each in unready_parts(cluster, deployment) if not cluster.working(each)]
    gone = [name for name, item in claimed.items() if item is None or item.deleting]
    problems = [f"{name} is not there" for name in gone]
    problems += [f"{each.kind} {each} {each.why_idle}" for each in down]
    if problems:
        claim = "ready" if deployment.state == "ready" else "applied"
        heading = f"Fleet reports Bundle {deployment.bundle_key} as {claim} on {cluster.key}, but"
        link = Link.APPLIED if gone else Link.ADD_ONS
        yield Finding(
            link, deployment.bundle_key, listing(heading, problems), (deployment,), tuple(down)
        )
    elif claimed:
        cluster.saw(f"{deployment.name}: {count(len(claimed), 'object')}")


def _is_held_as_applied(cluster: Cluster, deployment: BundleDeployment) -> bool:
    """A pause excuses an update that waits, and not an add-on that is broken."""
    bundle = cluster.management.get(Bundle, deployment.bundle_key)
    paused = any(each.spec.get("paused") for each in (cluster.registration, bundle) if each)
    return bool((paused or deployment.held_back) and deployment.status.get("appliedDeploymentID"))


def all_are_there(cluster: Cluster) -> Findings:
    """The agent's own bundle has rules of its own."""
    needs_detail(cluster, "what Fleet reports as installed")
    claims = [
        each
        for each in cluster.deployments
        if (each.state == "ready" or _is_held_as_applied(cluster, each))
        and not cluster.holds_its_agent(each)
    ]
    if not any(any(parts(cluster, each)) for each in claims):
        raise NotApplicable("Fleet reports no workload of an add-on as ready on it.")
    for deployment in claims:
        yield from is_there(cluster, deployment)
