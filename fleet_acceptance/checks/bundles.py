"""Whether a cluster has what Fleet is meant to deliver. A cluster with nothing is Ready too."""

from collections import Counter

from fleet_acceptance.checks import installed, pauses, rollouts, sources
from fleet_acceptance.checks.findings import Finding, Findings, count, to_explain
from fleet_acceptance.model import targeting
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import PREFIX, Bundle, BundleDeployment, Delivery
from fleet_acceptance.model.links import Link

_WAITS = "dependent bundle(s) are not ready"


def aimed(cluster: Cluster) -> list[Delivery]:
    """Returns one source for each bundle that targets the cluster: its HelmOp, if it has one."""
    return list({source.key: source for source in cluster.aimed_at_it}.values())


def deployment_of(cluster: Cluster, source: Delivery) -> BundleDeployment | None:
    return cluster.deployments_by_bundle.get(source.key)


def has_its_bundles(cluster: Cluster) -> list[Finding]:
    names = [source.name for source in aimed(cluster)]
    cluster.saw(f"{count(len(names), 'bundle')}: {', '.join(names[:10])}")
    return list(cluster.once(_undelivered))


def _undelivered(cluster: Cluster) -> list[Finding]:
    """Returns the add-ons that only wait for another one last, so that the cause comes first."""
    waiting = {item.bundle_key for item in cluster.deployments if _WAITS in item.complaint}
    ordered = sorted(aimed(cluster), key=lambda source: source.key in waiting)
    return [finding for source in ordered for finding in _progress(cluster, source)]


def delivered(cluster: Cluster, source: Delivery) -> Findings:
    """Yields what keeps this one add-on from being ready on the cluster."""
    if any(other.key == source.key for other in cluster.aimed_at_it):
        yield from _progress(cluster, source)
    else:
        yield sources.stranded(cluster, source)


def _progress(cluster: Cluster, source: Delivery) -> Findings:
    if not (bundle := cluster.management.get(Bundle, source.key)):
        yield from sources.accepted(cluster, source)
        return
    yield from (unprocessed := list(_unprocessed(bundle)))
    # Fleet makes no deployment from a bundle that it has not processed.
    if not unprocessed or deployment_of(cluster, bundle):
        yield from list(pauses.keeps_away(cluster, bundle)) or _deployed(cluster, source, bundle)


def _unprocessed(bundle: Bundle) -> Findings:
    if bundle.has_an_error:
        subject, since = f"error of {bundle}", bundle.changed_at("Ready")
        text = f"Fleet cannot process {bundle}, so no cluster gets its changes."
    elif bundle.status.get("observedGeneration") != bundle.metadata.get("generation"):
        subject, since = f"change of {bundle}", bundle.edited
        text = f"{bundle} has changes that Fleet has not rolled out."
    else:
        return
    yield Finding(Link.OFFERED, subject, text, (bundle,), (), FLEET, since, cluster=MANAGEMENT)


def _deployed(cluster: Cluster, source: Delivery, bundle: Bundle) -> Findings:
    deployment = deployment_of(cluster, bundle)
    if not pauses.reason(cluster, bundle.key) and rollouts.holds_back(cluster, bundle, deployment):
        yield rollouts.held(cluster, bundle)
    elif deployment is None:
        route = targeting.route(cluster.installation, cluster.registration, source)
        text = f"{source} targets {cluster.key}, but has no deployment for it ({route})."
        subject, about = f"deployment of {bundle}", (bundle, cluster.registration)
        because = _why_its_name_is_taken(cluster, bundle)
        yield Finding(Link.OFFERED, subject, text, about, controller=FLEET, because=because)
    elif deployment.state != "ready" and not pauses.holds_an_update(cluster, deployment):
        yield _unready(cluster, bundle, deployment)


def _why_its_name_is_taken(cluster: Cluster, bundle: Bundle) -> str:
    """A deployment has its bundle's name, whichever namespace the bundle is in."""
    key = f"{cluster.registration.status.get('namespace')}/{bundle.name}"
    if not (other := cluster.management.get(BundleDeployment, key)):
        return ""
    state = "is being deleted" if other.deleting else f"is that of Bundle {other.bundle_key}"
    return f"{other.title} {state}."


def _unready(cluster: Cluster, bundle: Bundle, deployment: BundleDeployment) -> Finding:
    state = deployment.state
    if state == "out of date" and not deployment.status.get("nonModified"):
        state = "modified"
    text = f"{bundle} is {state} on {cluster.key}."
    if state == "not applied":
        pods = () if deployment.complaint else to_explain(cluster, lambda: cluster.agent_pods)
        return Finding(
            Link.APPLIED, str(bundle), text, (deployment,), pods, since=deployment.edited
        )
    inside = to_explain(cluster, lambda: installed.unready_parts(cluster, deployment))
    subject = f"drift of {bundle}" if state == "modified" else str(bundle)
    # No `since`: Fleet's condition changes after a pod's last words, and would hide them.
    return Finding(Link.ADD_ONS, subject, text, (deployment,), inside)


def leave_no_doubt(cluster: Cluster) -> list[Finding]:
    """Makes the result inconclusive if a rollout may be holding new values back."""
    for source in cluster.aimed_at_it:
        if isinstance(source, Bundle) and not pauses.reason(cluster, source.key):
            rollouts.rule_out_held_values(cluster, source, deployment_of(cluster, source))
    return []


def has_no_other(cluster: Cluster) -> Findings:
    cluster.saw(count(len(cluster.deployments), "deployment"))
    wanted = {source.key for source in cluster.aimed_at_it}
    for key, copies in Counter(item.bundle_key for item in cluster.deployments).items():
        if copies > 1:
            text = f"Bundle {key} is deployed {copies} times on {cluster.key}."
            subject = f"copies of Bundle {key}"
            yield Finding(Link.OFFERED, subject, text, (BundleDeployment,), controller=FLEET)
        if key not in wanted:
            yield from _left_behind(cluster, cluster.deployments_by_bundle[key])


def _left_behind(cluster: Cluster, deployment: BundleDeployment) -> Findings:
    key, because = deployment.bundle_key, ""
    bundle = cluster.management.get(Bundle, key)
    if bundle is None:
        state = "no longer exists"
    elif bundle.deleting:
        state = "is being deleted"
    elif deployment.off_schedule:  # Fleet leaves the removal to the schedule. A pause does not.
        return
    else:
        state = "no longer targets the cluster"
        because, _ = targeting.obstacle(cluster.installation, cluster.registration, bundle)
    text = f"Bundle {key} is still deployed on {cluster.key}, although it {state}."
    about = (bundle, deployment) if bundle and bundle.deleting else (deployment,)
    subject = f"surplus Bundle {key}"
    yield Finding(Link.OFFERED, subject, text, about, controller=FLEET, because=because)


def one_holds_its_agent(cluster: Cluster) -> Findings:
    registration = cluster.registration
    holders = [
        source for source in aimed(cluster) if isinstance(source, Bundle) and source.agent_of
    ]
    names = ", ".join(bundle.key for bundle in holders)
    if len(holders) > 1:
        subject, problem = "second agent bundle", f"{len(holders)} bundles hold its agent: {names}"
    elif not holders and PREFIX + "non-managed-agent" not in registration.labels:
        subject, problem = "agent bundle", "no bundle holds its agent, so it is never upgraded"
    else:
        cluster.saw(names or "its agent is not Fleet's to manage")
        return
    text = f"Fleet cluster {registration}: {problem}."
    yield Finding(Link.OFFERED, subject, text, (*holders, registration), controller=FLEET)


def is_ready(cluster: Cluster) -> Findings:
    registration = cluster.registration
    if registration.condition("Imported").get("status") == "False":
        text = f"Fleet's import of {registration} fails, so it cannot redeploy the agent."
        since = registration.changed_at("Imported")
        yield Finding(Link.CHECKED_IN, "Fleet's import", text, (registration,), since=since)
    ready = registration.at("status.summary.ready", 0)
    desired = registration.at("status.summary.desiredReady", 0)
    text = f"Fleet cluster {registration} reports {ready} of {desired} bundles ready"
    if registration.ready and ready >= desired >= 1:
        cluster.saw(text)
        return
    # A finding, or an update that a pause holds back, accounts for one unready bundle.
    found = [*cluster.once(_undelivered), *has_no_other(cluster), *_stale_counts(cluster)]
    paused = sum(pauses.holds_an_update(cluster, item) for item in cluster.deployments)
    yield from found
    if desired - ready > len(found) + paused or (ready >= desired and not found):
        text += "." if registration.ready else ", and is not Ready."
        because = ""
        if desired != len(cluster.deployments):
            because = f"it has {count(len(cluster.deployments), 'deployment')}, not {desired}"
        about = (registration,)
        yield Finding(Link.ADD_ONS, "Fleet's count", text, about, controller=FLEET, because=because)
    else:
        cluster.saw(f"{text}, and {paused} paused")


def _stale_counts(cluster: Cluster) -> Findings:
    """Fleet does not count again when a deployment that was never applied is deleted."""
    view, registration = cluster.management, cluster.registration
    deployed = view.within(BundleDeployment, registration.status.get("namespace", ""))
    current = {item.name for item in (*deployed, *cluster.aimed_at_it)}
    counted = {
        item.get("name", "") for item in registration.at("status.summary.nonReadyResources", [])
    }
    for name in sorted(counted - current):
        exists = any(bundle.name == name for bundle in view.find(Bundle, "called", name))
        state = "no longer targets it" if exists else "no longer exists"
        text = (
            f"The status of Fleet cluster {registration} is stale: it still counts Bundle {name}, "
            f"which {state}."
        )
        because = f"the cluster has no BundleDeployment {name}"
        yield Finding(Link.TIDY, f"count of Bundle {name}", text, (registration,), because=because)
