"""Whether a cluster has what Fleet is meant to deliver. `Ready` alone is true of having nothing."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from fleet_acceptance import clock
from fleet_acceptance.checks import installed
from fleet_acceptance.checks.findings import (
    Cause,
    Concerned,
    Finding,
    Findings,
    count,
    has_detail,
    listing,
    to_explain,
)
from fleet_acceptance.model import identity
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import (
    DISPLAY_NAME_LABEL,
    PREFIX,
    Bundle,
    BundleDeployment,
    Delivery,
    FleetCluster,
)


def aimed(cluster: Cluster) -> list[Delivery]:
    """What targets the cluster, one for each bundle: its HelmOp if that does too."""
    return list({each.key: each for each in cluster.aimed_at_it}.values())


def deployment_of(cluster: Cluster, source: Delivery) -> BundleDeployment | None:
    return cluster.deployments_by_bundle.get(source.key)


def is_paused(cluster: Cluster, source: Delivery) -> bool:
    deployment = deployment_of(cluster, source)
    return bool(
        source.spec.get("paused")
        or cluster.registration.spec.get("paused")
        or (deployment and deployment.held_back)
    )


def without_a_bundle(source: Delivery) -> str:
    shard = source.labels.get(f"{PREFIX}shard-ref")
    return "has produced no bundle." + f" It is for the shard {shard}." * bool(shard)


def delivered(cluster: Cluster, source: Delivery) -> Findings:
    bundle, deployment = cluster.management.get(Bundle, source.key), deployment_of(cluster, source)
    if bundle is None:
        yield Finding(Cause.BUNDLES, f"{source} {without_a_bundle(source)}", (source,), (), FLEET)
    elif bundle.stops_at_a_partition and _is_left_for_later(cluster, bundle, deployment):
        yield _held(cluster, bundle, f"{bundle} has a change that has not reached {cluster.key}.")
    elif deployment is None:
        text = f"{source} targets {cluster.key}, but has no deployment for it."
        about = tuple(dict.fromkeys((bundle, cluster.registration, source)))
        yield Finding(Cause.BUNDLES, text, about, (), FLEET)
    elif deployment.state != "ready" and not deployment.held_back:
        yield _unready(cluster, bundle, deployment)
    elif bundle.status.get("observedGeneration") != bundle.metadata.get("generation"):
        text = f"{bundle} has changes that Fleet has not rolled out."
        yield Finding(Cause.BUNDLES, text, (bundle,), (), FLEET)
    elif bundle.has_an_error and has_detail(cluster):
        text = f"Fleet cannot process {bundle}, so none of its clusters gets a change."
        yield Finding(Cause.BUNDLES, text, (bundle,), (), FLEET)


def has_its_bundles(cluster: Cluster) -> Findings:
    sources = [each for each in aimed(cluster) if not is_paused(cluster, each)]
    cluster.saw(f"{count(len(sources), 'bundle')}: {', '.join(e.name for e in sources[:10])}")
    for source in sources:
        yield from delivered(cluster, source)


def has_no_other(cluster: Cluster) -> Findings:
    cluster.saw(count(len(cluster.deployments), "deployment"))
    if problems := list(_surplus(cluster)):
        heading = f"Fleet cluster {cluster.registration} has more than is meant for it"
        found = (cluster.management.get(Bundle, key) for key in cluster.deployments_by_bundle)
        about: tuple[Concerned, ...] = (
            *(each for each in found if each and each.deleting),
            BundleDeployment,
        )
        yield Finding(Cause.BUNDLES, listing(heading, problems), about, (), FLEET)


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
    yield Finding(Cause.BUNDLES, text, (*holders, registration), (), FLEET)


def is_ready(cluster: Cluster) -> Findings:
    registration = cluster.registration
    ready = registration.at("status.summary.ready", 0)
    desired = registration.at("status.summary.desiredReady", 0)
    text = f"Fleet cluster {registration} reports {ready} of {desired} bundles ready"
    if registration.condition("Imported").get("status") == "False" and has_detail(cluster):
        text = f"Fleet's import of {registration} fails, so it cannot redeploy the agent."
        yield Finding(Cause.IMPORT_FAILS, text, (registration,))
    elif any(is_paused(cluster, each) for each in aimed(cluster)):
        # Fleet reports a paused rollout as not ready, and somebody asked for the pause.
        cluster.saw(f"{text}, with a rollout paused")
    elif registration.ready and ready == desired >= 1:
        cluster.saw(text)
    else:
        text += "." if registration.ready else " and is not Ready."
        if desired != len(cluster.deployments):
            text += f" It has {count(len(cluster.deployments), 'deployment')}, not {desired}."
        since = registration.changed_at("Ready")
        yield Finding(Cause.NOT_READY, text, (registration,), (), FLEET, since)


def _unready(cluster: Cluster, bundle: Bundle, deployment: BundleDeployment) -> Finding:
    text = f"{bundle} is {deployment.state} on {cluster.key}."
    if deployment.state == "out of date":
        return _held(cluster, bundle, text)
    if deployment.state == "not applied":
        pods = () if deployment.complaint else to_explain(cluster, lambda: cluster.agent_pods)
        return Finding(Cause.NOT_APPLIED, text, (deployment,), pods, since=deployment.created)
    inside = to_explain(cluster, lambda: installed.unready_parts(cluster, deployment))
    return Finding(Cause.ADD_ON_UNREADY, text, (deployment,), inside)


def _is_left_for_later(cluster: Cluster, bundle: Bundle, own: BundleDeployment | None) -> bool:
    if own is None:
        return bool(_holding(cluster, bundle))
    if own.state != "ready" or own.held_back:
        return False
    return bundle.is_ahead_of(own) or _others_have_newer_values(cluster, bundle, own)


def _others_have_newer_values(cluster: Cluster, bundle: Bundle, own: BundleDeployment) -> bool:
    """Values may differ by cluster, so only the order of the edits shows a change of them."""
    given, staged = own.edited or inf, own.spec.get("stagedDeploymentID")
    peers = _holding(cluster, bundle) if (bundle.edited or 0) > given else []
    return any((each.edited or 0) > given for each in peers) and all(
        each.spec.get("stagedDeploymentID") != staged for each in peers
    )


def _holding(cluster: Cluster, bundle: Bundle) -> list[BundleDeployment]:
    return cluster.management.find(BundleDeployment, "holding", bundle.key)


def _held(cluster: Cluster, bundle: Bundle, without_a_peer: str) -> Finding:
    view, lines, owners = cluster.management, [], []
    for peer in sorted(_holding(cluster, bundle), key=str)[:5]:
        owner = view.get(FleetCluster, peer.cluster_key or "")
        agent = "its agent has never checked in"
        if owner and owner.last_seen:
            agent = f"its agent last checked in {clock.span(view.now - owner.last_seen)} ago"
        shown = owner and owner.labels.get(DISPLAY_NAME_LABEL)
        name = f"{peer.cluster_key} ({shown})" if shown else peer.cluster_key
        lines.append(f"{name}: {peer.state}, and {agent}. {peer.complaint}".strip())
        owners += identity.capi_keys(view, owner) if owner else []
    heading = f"The rollout of {bundle} waits for clusters that are not ready"
    text = listing(heading, lines) if lines else without_a_peer
    return Finding(Cause.ROLLOUT_HELD, text, (bundle,), (), FLEET, held_by=tuple(owners))


def _surplus(cluster: Cluster) -> Iterator[str]:
    counts = Counter(each.bundle_key for each in cluster.deployments)
    yield from (f"Bundle {key} is deployed {n} times" for key, n in counts.items() if n > 1)
    for key in sorted(counts.keys() - {each.key for each in aimed(cluster)}):
        if not cluster.deployments_by_bundle[key].held_back:
            bundle, state = cluster.management.get(Bundle, key), "no longer exists"
            if bundle:
                state = "is being deleted" if bundle.deleting else "no longer targets the cluster"
            yield f"Bundle {key} is still deployed although it {state}"
