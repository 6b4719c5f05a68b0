"""Whether a cluster has what Fleet is meant to deliver. `Ready` alone is true of having nothing."""

from collections import Counter
from collections.abc import Iterator

from fleet_acceptance.checks import installed, rollouts
from fleet_acceptance.checks.findings import (
    Concerned,
    Finding,
    Findings,
    count,
    listing,
    to_explain,
)
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import PREFIX, Bundle, BundleDeployment, Delivery
from fleet_acceptance.model.links import Link


def aimed(cluster: Cluster) -> list[Delivery]:
    """What targets the cluster, one for each bundle: its HelmOp if that does too."""
    return list({each.key: each for each in cluster.aimed_at_it}.values())


def deployment_of(cluster: Cluster, source: Delivery) -> BundleDeployment | None:
    return cluster.deployments_by_bundle.get(source.key)


def was_ever_applied(cluster: Cluster, source: Delivery) -> bool:
    deployment = deployment_of(cluster, source)
    return bool(deployment and deployment.status.get("appliedDeploymentID"))


def is_paused(cluster: Cluster, source: Delivery) -> bool:
    deployment = deployment_of(cluster, source)
    return bool(
        source.spec.get("paused")
        or cluster.registration.spec.get("paused")
        or (deployment and deployment.held_back)
    )


def without_a_bundle(source: Delivery) -> str:
    return "has produced no bundle." + f" It is for the shard {source.shard}." * bool(source.shard)


def delivered(cluster: Cluster, source: Delivery) -> Findings:
    bundle, deployment = cluster.management.get(Bundle, source.key), deployment_of(cluster, source)
    if bundle is None:
        yield Finding(
            Link.OFFERED,
            source.key,
            f"{source} {without_a_bundle(source)}",
            (source,),
            (),
            FLEET,
            cluster=MANAGEMENT,
        )
    elif rollouts.is_left_for_later(cluster, bundle, deployment):
        text = f"{bundle} has a change that has not reached {cluster.key}."
        yield rollouts.held(cluster, bundle, text)
    elif deployment is None:
        text = f"{source} targets {cluster.key}, but has no deployment for it."
        about = tuple(dict.fromkeys((bundle, cluster.registration, source)))
        yield Finding(Link.OFFERED, source.key, text, about, (), FLEET)
    elif deployment.state != "ready" and not deployment.held_back:
        yield _unready(cluster, bundle, deployment)
    elif bundle.status.get("observedGeneration") != bundle.metadata.get("generation"):
        text = f"{bundle} has changes that Fleet has not rolled out."
        yield Finding(Link.OFFERED, source.key, text, (bundle,), (), FLEET, cluster=MANAGEMENT)
    elif bundle.has_an_error:
        text = f"Fleet cannot process {bundle}, so none of its clusters gets a change."
        yield Finding(Link.OFFERED, source.key, text, (bundle,), (), FLEET, cluster=MANAGEMENT)


def has_its_bundles(cluster: Cluster) -> Findings:
    sources = [each for each in aimed(cluster) if not is_paused(cluster, each)]
    cluster.saw(f"{count(len(sources), 'bundle')}: {', '.join(e.name for e in sources[:10])}")
    for source in sources:
        yield from delivered(cluster, source)


def leave_no_doubt(cluster: Cluster) -> list[Finding]:
    for source in aimed(cluster):
        bundle, own = cluster.management.get(Bundle, source.key), deployment_of(cluster, source)
        if bundle and own and not is_paused(cluster, source):
            rollouts.rule_out_held_values(cluster, bundle, own)
    return []


def has_no_other(cluster: Cluster) -> Findings:
    cluster.saw(count(len(cluster.deployments), "deployment"))
    if problems := list(_surplus(cluster)):
        heading = f"Fleet cluster {cluster.registration} has more than is meant for it"
        found = (cluster.management.get(Bundle, key) for key in cluster.deployments_by_bundle)
        about: tuple[Concerned, ...] = (
            *(each for each in found if each and each.deleting),
            BundleDeployment,
        )
        yield Finding(Link.OFFERED, "surplus add-ons", listing(heading, problems), about, (), FLEET)


def one_holds_its_agent(cluster: Cluster) -> Findings:
    registration = cluster.registration
    holders = [each for each in aimed(cluster) if isinstance(each, Bundle) and each.agent_of]
    names = ", ".join(each.key for each in holders)
    if len(holders) > 1:
        text = f"Fleet cluster {registration}: {len(holders)} bundles hold its agent: {names}."
    elif not holders and PREFIX + "non-managed-agent" not in registration.labels:
        text = f"Fleet cluster {registration}: no bundle holds its agent, so it is never upgraded."
    else:
        cluster.saw(names or "its agent is not Fleet's to manage")
        return
    yield Finding(Link.OFFERED, "the agent's bundle", text, (*holders, registration), (), FLEET)


def is_ready(cluster: Cluster) -> Findings:
    registration = cluster.registration
    ready = registration.at("status.summary.ready", 0)
    desired = registration.at("status.summary.desiredReady", 0)
    text = f"Fleet cluster {registration} reports {ready} of {desired} bundles ready"
    # Fleet counts a change that a pause holds back as not ready, and somebody asked for the pause.
    paused = sum(_waits_for_a_pause(cluster, source) for source in aimed(cluster))
    if registration.condition("Imported").get("status") == "False":
        problem = f"Fleet's import of {registration} fails, so it cannot redeploy the agent."
        yield Finding(Link.CHECKED_IN, "Fleet's import", problem, (registration,))
    if (registration.ready or paused) and ready + paused >= desired >= 1:
        cluster.saw(f"{text}, and {paused} paused" if paused else text)
    elif undelivered := list(has_its_bundles(cluster)):
        yield from undelivered
    else:
        text += "." if registration.ready else " and is not Ready."
        if desired != len(cluster.deployments):
            text += f" It has {count(len(cluster.deployments), 'deployment')}, not {desired}."
        yield Finding(Link.ADD_ONS, "Fleet's summary", text, (registration,), (), FLEET)


def _waits_for_a_pause(cluster: Cluster, source: Delivery) -> bool:
    deployment = deployment_of(cluster, source)
    waits = deployment is None or deployment.state in ("not applied", "out of date")
    return waits and is_paused(cluster, source)


def _unready(cluster: Cluster, bundle: Bundle, deployment: BundleDeployment) -> Finding:
    text = f"{bundle} is {deployment.state} on {cluster.key}."
    if deployment.state == "out of date":
        return rollouts.held(cluster, bundle, text)
    if deployment.state == "not applied":
        pods = () if deployment.complaint else to_explain(cluster, lambda: cluster.agent_pods)
        return Finding(Link.APPLIED, bundle.key, text, (deployment,), pods)
    inside = to_explain(cluster, lambda: installed.unready_parts(cluster, deployment))
    return Finding(Link.ADD_ONS, bundle.key, text, (deployment,), inside)


def _surplus(cluster: Cluster) -> Iterator[str]:
    counts = Counter(each.bundle_key for each in cluster.deployments)
    yield from (f"Bundle {key} is deployed {n} times" for key, n in counts.items() if n > 1)
    for key in sorted(counts.keys() - {each.key for each in aimed(cluster)}):
        if not cluster.deployments_by_bundle[key].held_back:
            bundle, state = cluster.management.get(Bundle, key), "no longer exists"
            if bundle:
                state = "is being deleted" if bundle.deleting else "no longer targets the cluster"
            yield f"Bundle {key} is still deployed although it {state}"
