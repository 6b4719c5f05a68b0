"""Whether the add-ons that Fleet reports as installed are on the workload cluster."""

from fleet_acceptance.checks.findings import Finding, Findings, count, needs_detail
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model.calico import CalicoInstallation
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, PodController, StatefulSet
from fleet_acceptance.model.fleet import BundleDeployment
from fleet_acceptance.model.links import Link

_KINDS: dict[tuple[str, str], type[Resource]] = {
    (kind.group, kind.kind): kind
    for kind in (Deployment, StatefulSet, DaemonSet, CalicoInstallation)
}


def parts(cluster: Cluster, deployment: BundleDeployment) -> dict[str, Resource | None]:
    """Returns the workloads that Fleet says it has installed, by title. None is a missing one."""
    found = {}
    for claim in deployment.at("status.resources", []):
        group = claim.get("apiVersion", "").rpartition("/")[0]
        if kind := _KINDS.get((group, claim.get("kind"))):
            key = "/".join(filter(None, (claim.get("namespace"), claim["name"])))
            if claim.get("namespace") or kind is CalicoInstallation:
                item = cluster.workload.get(kind, key)
            else:
                item = min(cluster.workload.find(kind, "name", key), key=str, default=None)
            found[f"{kind.kind} {key}"] = item
    return found


def add_ons_that_lack(cluster: Cluster, name: str) -> list[BundleDeployment]:
    """Returns those that Fleet says have installed a workload of this name, which is missing."""
    return [
        deployment
        for deployment in cluster.deployments
        for title, item in parts(cluster, deployment).items()
        if item is None and title.endswith((f"/{name}", f" {name}"))
    ]


def unready_parts(cluster: Cluster, deployment: BundleDeployment) -> list[PodController]:
    return [
        item
        for item in parts(cluster, deployment).values()
        if isinstance(item, PodController)
        and (cluster.working(item) < item.wanted or item.is_stuck)
    ]


def is_there(cluster: Cluster, deployment: BundleDeployment) -> Findings:
    claimed, unready = parts(cluster, deployment), unready_parts(cluster, deployment)
    state = "installed" if deployment.complaint else "ready"
    claim = f"Fleet reports Bundle {deployment.bundle_key} as {state} on {cluster.key}, but"
    if claimed:
        cluster.saw(f"{deployment.name}: {count(len(claimed), 'object')}")
    for title, item in claimed.items():
        if item is None or item.deleting:
            yield Finding(Link.APPLIED, title, f"{claim} {title} is not there.", (deployment,))
    for owner in unready:
        if not (owner.deleting or cluster.working(owner)):
            text = f"{claim} {owner.title} {owner.why_idle.rstrip('.')}."
            yield Finding(Link.ADD_ONS, owner.title, text, (deployment,), (owner,))


def all_are_there(cluster: Cluster) -> Findings:
    """Judges paused add-ons too. The agent's own bundle has rules of its own."""
    needs_detail(cluster, "what Fleet reports as installed")
    reported = [
        deployment
        for deployment in cluster.deployments
        if deployment.status.get("ready") and not cluster.holds_its_agent(deployment)
    ]
    if not any(parts(cluster, deployment) for deployment in reported):
        raise NotApplicable("Fleet reports no workload of an add-on as ready on it.")
    for deployment in reported:
        yield from is_there(cluster, deployment)
