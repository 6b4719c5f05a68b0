"""Whether a cluster has what Fleet is meant to deliver. `Ready` alone is true of having nothing."""

from collections import Counter
from collections.abc import Iterator

from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import targeting
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.fleet import (
    PREFIX,
    Bundle,
    BundleDeployment,
    Delivery,
    HelmApp,
    HelmOp,
)


def deployments(cluster: Cluster) -> dict[str, BundleDeployment]:
    """By the key of their bundle."""
    return {each.bundle_key: each for each in _all_deployments(cluster)}


def _all_deployments(cluster: Cluster) -> list[BundleDeployment]:
    namespace = cluster.registration.status.get("namespace")
    found = cluster.management.within(BundleDeployment, namespace) if namespace else []
    return [each for each in found if not each.deleting]


def delivery_problem(
    cluster: Cluster, source: Delivery, deployment: BundleDeployment | None
) -> str:
    bundle = cluster.management.get(Bundle, source.key)
    if bundle is None:
        return f"{source} has produced no bundle. {source.complaint}".strip()
    if deployment is None:
        return f"{source} has no deployment for it. {bundle.complaint}".strip()
    if deployment.state != "ready" and not deployment.held_back:
        return f"{source} is {deployment.state}. {deployment.complaint}".strip()
    if bundle.status.get("observedGeneration") != bundle.metadata.get("generation"):
        return f"{source} has changes that Fleet has not rolled out. {bundle.complaint}".strip()
    return ""


def has_its_bundles(cluster: Cluster) -> Findings:
    registration, deployed = cluster.registration, deployments(cluster)
    recipient = targeting.as_registered(cluster.installation, registration)
    aimed = targeting.aimed_at(cluster.installation, recipient, Bundle, HelmOp, HelmApp)
    sources = {each.key: each for each in aimed}
    problems: list[str] = []
    about: list[Resource] = []
    for key, source in sources.items():
        if source.spec.get("paused") or registration.spec.get("paused"):
            continue
        if problem := delivery_problem(cluster, source, deployed.get(key)):
            problems.append(problem)
            about += filter(None, (source, deployed.get(key)))
    problems += _surplus(cluster, deployed, sources)
    agents = [each.key for each in aimed if isinstance(each, Bundle) and each.agent_of]
    if not agents and PREFIX + "non-managed-agent" not in registration.labels:
        problems.append("no bundle holds its agent, so the agent would never be upgraded")
    elif len(agents) > 1:
        problems.append(f"{len(agents)} bundles hold its agent: {', '.join(agents)}")
    if problems:
        heading = f"Fleet cluster {registration} does not have the bundles meant for it"
        yield Finding(Cause.BUNDLES, listing(heading, problems), (*about, registration))


def is_ready(cluster: Cluster) -> Findings:
    registration, deployed = cluster.registration, deployments(cluster)
    if any(each.held_back and each.state != "ready" for each in deployed.values()):
        return  # Fleet reports a paused rollout as not ready, and somebody asked for the pause.
    ready = registration.at("status.summary.ready", 0)
    desired = registration.at("status.summary.desiredReady", 0)
    if not (registration.ready and ready == desired >= 1):
        text = f"Fleet cluster {registration} reports {ready} of {desired} bundles ready"
        text += "." if registration.ready else f" and is not Ready. {registration.complaint}"
        yield Finding(Cause.BUNDLES, text.strip(), (registration,))


def _surplus(
    cluster: Cluster, deployed: dict[str, BundleDeployment], wanted: dict[str, Delivery]
) -> Iterator[str]:
    counts = Counter(each.bundle_key for each in _all_deployments(cluster))
    yield from (f"Bundle {key} is deployed {n} times" for key, n in counts.items() if n > 1)
    for key in sorted(deployed.keys() - wanted.keys()):
        if deployed[key].held_back:
            continue
        if cluster.management.get(Bundle, key):
            yield f"Bundle {key} is still deployed although it no longer targets the cluster"
        else:
            yield f"Bundle {key} is still deployed although it no longer exists"
