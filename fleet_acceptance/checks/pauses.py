"""A pause or a schedule holds back an update of an add-on, and excuses nothing else."""

from fleet_acceptance.checks.findings import Finding, Findings
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.fleet import Bundle, BundleDeployment
from fleet_acceptance.model.links import Link


def reason(cluster: Cluster, key: str) -> str:
    """Returns what holds back the changes of the bundle with this key, if anything does.

    A deployment's own `paused` does not count, since it is only Fleet's copy of the first two.
    """
    bundle, deployment = cluster.management.get(Bundle, key), cluster.deployments_by_bundle.get(key)
    if cluster.registration.spec.get("paused"):
        return f"Fleet cluster {cluster.registration} is paused"
    if bundle and bundle.spec.get("paused"):
        return "it is paused"
    if deployment and deployment.off_schedule:
        return "the cluster is outside its schedule"
    return ""


def holds_an_update(cluster: Cluster, deployment: BundleDeployment) -> bool:
    """Returns whether the add-on works, and is unready only because a pause holds a change back."""
    return deployment.only_awaits_an_update and bool(reason(cluster, deployment.bundle_key))


def keeps_away(cluster: Cluster, bundle: Bundle) -> Findings:
    deployment = cluster.deployments_by_bundle.get(bundle.key)
    if (why := reason(cluster, bundle.key)) and not (deployment and deployment.was_applied):
        text = f"{bundle} has never been applied to {cluster.key}: {why}."
        since = deployment.created if deployment else None
        yield Finding(Link.OFFERED, f"pause of {bundle}", text, (bundle,), since=since)


def none_keeps_an_add_on_away(cluster: Cluster) -> Findings:
    aimed = [source for source in cluster.aimed_at_it if isinstance(source, Bundle)]
    cluster.saw(f"{sum(bool(reason(cluster, bundle.key)) for bundle in aimed)} paused")
    for bundle in aimed:
        yield from keeps_away(cluster, bundle)
