"""Whether what HelmOps, GitRepos and Bundles ask for is what a cluster has."""

from collections.abc import Iterable

from fleet_acceptance.checks import bundles
from fleet_acceptance.checks.findings import Finding, Findings, count
from fleet_acceptance.model import targeting
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import (
    PREFIX,
    REPOSITORY_LABEL,
    Bundle,
    BundleDeployment,
    Delivery,
    GitRepo,
    HelmApp,
    HelmOp,
)
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link

# Fleet adds a jitter, and a restart delays every poll.
_POLL_SLACK = 3 * 3600
_COPIED = ("helm.repo", "helm.values", "helm.templateValues", "defaultNamespace")


def origins(cluster: Cluster, bundle: Delivery) -> list[Delivery]:
    """The HelmOp or GitRepo that a bundle was made from."""
    view = cluster.management
    found: list[Delivery | None] = [view.get(kind, bundle.key) for kind in (HelmOp, HelmApp)]
    if (name := bundle.labels.get(REPOSITORY_LABEL)) and view.may_read(GitRepo):
        found.append(view.get(GitRepo, f"{bundle.namespace}/{name}"))
    return [each for each in found if each]


def accepted(cluster: Cluster, source: Delivery) -> Findings:
    bundle = cluster.management.get(Bundle, source.key) if isinstance(source, HelmOp) else None
    gap = _not_handed_on(source, bundle) if bundle else ""
    if source.refusal:
        verb = "has refused" if source.is_refused else "cannot process"
        text = f"Fleet {verb} {source}: {source.refusal.rstrip('.')}.{gap}"
        yield Finding(Link.OFFERED, source.key, text, (source,), cluster=MANAGEMENT)
    elif gap := gap or (_behind(cluster, source) if isinstance(source, GitRepo) else ""):
        text = f"Fleet has not taken the change of {source}.{gap}"
        yield Finding(
            Link.OFFERED, source.key, text, (source,), controller=FLEET, cluster=MANAGEMENT
        )
    elif isinstance(source, GitRepo) and _has_missed_its_polls(cluster, source):
        text = f"Fleet has not polled {source} since {source.status['lastPollingTriggered']}."
        yield Finding(
            Link.OFFERED, source.key, text, (source,), controller=FLEET, cluster=MANAGEMENT
        )


def _not_handed_on(source: Delivery, bundle: Bundle) -> str:
    """Fleet copies a HelmOp's spec into its bundle. A bundle without a chart is another's."""
    if not bundle.spec.get("helm"):
        return ""
    asked, held = source.exact_version, bundle.exact_version
    if asked and held and asked != held:
        return f" It asks for version {asked}, and its bundle has {held}."
    if source.chart and bundle.chart and source.chart != bundle.chart:
        return f" It asks for the chart {source.chart}, and its bundle has {bundle.chart}."
    other = [p for p in _COPIED if (source.at(f"spec.{p}") or 0) != (bundle.at(f"spec.{p}") or 0)]
    if bundle.spec.get("valuesHash"):  # They are in a Secret.
        other = [each for each in other if each != "helm.values"]
    elif _targets(source, source) != _targets(bundle, source):
        other.append("targets")
    return f" Its bundle differs from it in {' and '.join(other)}." if other else ""


def _targets(delivery: Delivery, source: Delivery) -> list[object]:
    """Without what Fleet fills in from the source's own chart."""
    inherited = source.spec.get("helm", {}).items()
    own = (
        {k: v for k, v in e.get("helm", {}).items() if (k, v) not in inherited}
        for e in delivery.targets
    )
    return [
        _filled(each | {"helm": helm}) for each, helm in zip(delivery.targets, own, strict=True)
    ]


def _filled(value: object) -> object:
    """Fleet leaves out what is empty when it writes."""
    if isinstance(value, dict):
        return {key: kept for key, inner in value.items() if (kept := _filled(inner))}
    return list(map(_filled, value)) if isinstance(value, list) else value


def _has_missed_its_polls(cluster: Cluster, source: GitRepo) -> bool:
    return bool(source.next_poll and cluster.management.now > source.next_poll + _POLL_SLACK)


def _behind(cluster: Cluster, source: GitRepo) -> str:
    view, commit = cluster.management, source.status.get("commit", "")
    if cluster.has_just_begun(view, max(source.changed_at("Reconciling") or 0, source.edited or 0)):
        return ""
    called = view.find(Bundle, "called", source.name)
    made = [
        each
        for each in called
        if f"{each.namespace}/{each.labels.get(REPOSITORY_LABEL)}" == source.key
    ]
    if not made:
        return f" It {bundles.without_a_bundle(source)}"
    seen, wanted = source.status.get("observedGeneration"), source.metadata.get("generation")
    if seen and wanted and seen < wanted:
        return f" It is at generation {wanted}, and Fleet has seen {seen}."
    for bundle in sorted(made, key=str):
        if commit and (held := bundle.labels.get(f"{PREFIX}commit")) and held != commit:
            return f" It is at commit {commit[:12]}, and {bundle} is from {held[:12]}."
    return ""


def all_accepted(cluster: Cluster) -> Findings:
    recipient = targeting.as_registered(cluster.installation, cluster.registration)
    found = {
        *targeting.aimed_at(cluster.installation, recipient, GitRepo),
        *(origin for each in bundles.aimed(cluster) for origin in origins(cluster, each)),
    }
    unread = "" if cluster.management.may_read(GitRepo) else "; GitRepos cannot be read"
    cluster.saw(count(len(found), "source") + unread)
    for source in sorted(found, key=str):
        yield from accepted(cluster, source)


def arrived_before_the_pause(cluster: Cluster, source: Delivery) -> Findings:
    deployment, registration = bundles.deployment_of(cluster, source), cluster.registration
    if bundles.is_paused(cluster, source) and not bundles.was_ever_applied(cluster, source):
        reason = "it is paused"
        if registration.spec.get("paused"):
            reason = f"Fleet cluster {registration} is paused"
        elif deployment and not (source.spec.get("paused") or deployment.spec.get("paused")):
            reason = "the cluster is outside its schedule"
        text = f"{source} has never been applied to {cluster.key}: {reason}."
        yield Finding(Link.OFFERED, source.key, text, (source,))


def no_pause_keeps_one_away(cluster: Cluster) -> Findings:
    aimed = bundles.aimed(cluster)
    cluster.saw(f"{sum(bundles.is_paused(cluster, each) for each in aimed)} paused")
    for source in aimed:
        yield from arrived_before_the_pause(cluster, source)


def meant_for_it(cluster: Cluster) -> list[Delivery]:
    """What aims at the CAPI cluster's name, labels or class, from its or its class's namespace."""
    # The Bundle decides who is reached, so it is preferred.
    by_key = {each.key: each for each in reversed(cluster.intended_for_it)}
    return [e for e in by_key.values() if not (isinstance(e, Bundle) and e.agent_of)]


def stranded(cluster: Cluster, source: Delivery, remark: str = "") -> Finding:
    registration = cluster.registration
    obstacle, mappings = targeting.obstacle(cluster.installation, registration, source)
    return Finding(
        Link.OFFERED,
        source.key,
        f"{source} does not reach {cluster.key} as {registration}{remark}: {obstacle}.",
        (*mappings[:1], source),
    )


def lost_on_the_way(cluster: Cluster, meant: Iterable[Delivery]) -> list[Delivery]:
    arriving = {each.name for each in bundles.aimed(cluster)}
    return [each for each in meant if each.name not in arriving]


def _meant_in_the_workspace(cluster: Cluster) -> Iterable[Bundle]:
    """Without CAAPF, add-ons live in the workspace, and a label has to be copied to get there."""
    if cluster.mode is not Mode.RANCHER:
        return []
    labelled = targeting.with_all_its_labels(
        cluster.installation, cluster.registration, cluster.capi
    )
    return (e for e in targeting.aimed_at(cluster.installation, labelled, Bundle) if not e.agent_of)


def none_passes_it_by(cluster: Cluster) -> Findings:
    """One that serves only other workspaces may never have been meant for this cluster."""
    meant = {each.key: each for each in (*_meant_in_the_workspace(cluster), *meant_for_it(cluster))}
    cluster.saw(count(len(meant), "add-on") + " meant for it")
    for source in lost_on_the_way(cluster, meant.values()):
        reached = cluster.management.find(BundleDeployment, "bundle", source.key)
        peers = (each.cluster_key or "" for each in reached if not each.deleting)
        workspace = f"{cluster.registration.namespace}/"
        beside = (e for e in peers if e.startswith(workspace) and e != cluster.registration.key)
        if peer := min(beside, default=None):
            yield stranded(cluster, source, f", although it reaches {peer}")
