"""Whether Fleet has taken what HelmOps and GitRepos ask for, and aims it at the right clusters."""

from collections.abc import Iterable
from dataclasses import replace

from fleet_acceptance.checks.findings import Finding, Findings, count
from fleet_acceptance.kube import clock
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
from fleet_acceptance.model.links import Link

# Fleet adds a jitter, and a restart delays every poll.
_POLL_SLACK = 3 * 3600
_LONGEST_JOB = 1800
_COPIED = ("helm.repo", "helm.values", "helm.templateValues", "defaultNamespace")


def origins(cluster: Cluster, bundle: Delivery) -> list[Delivery]:
    """Returns the HelmOp or GitRepo that a bundle was made from."""
    view = cluster.management
    found: list[Delivery | None] = [view.get(kind, bundle.key) for kind in (HelmOp, HelmApp)]
    if (name := bundle.labels.get(REPOSITORY_LABEL)) and view.may_read(GitRepo):
        found.append(view.get(GitRepo, f"{bundle.namespace}/{name}"))
    return list(filter(None, found))


def all_accepted(cluster: Cluster) -> Findings:
    recipient = targeting.as_registered(cluster.installation, cluster.registration)
    found: set[Delivery] = set(targeting.aimed_at(cluster.installation, recipient, GitRepo))
    found.update(origin for source in cluster.aimed_at_it for origin in origins(cluster, source))
    unread = "" if cluster.management.may_read(GitRepo) else "; GitRepos cannot be read"
    cluster.saw(count(len(found), "source") + unread)
    for source in sorted(found, key=str):
        yield from accepted(cluster, source)


def accepted(cluster: Cluster, source: Delivery) -> Findings:
    def finding(problem: str, text: str, because: str, since: float | None) -> Finding:
        subject, controller = f"{problem} of {source}", "" if problem in source.errors else FLEET
        found = Finding(Link.OFFERED, subject, text, (source,), since=since, because=because)
        return replace(found, controller=controller, cluster=MANAGEMENT)

    for condition, message in source.errors.items():
        verb = "has refused" if condition == "Accepted" else "cannot process"
        because = f"its condition {condition} says: {message}"
        yield finding(condition, f"Fleet {verb} {source}.", because, source.changed_at(condition))
    # An error already says why the bundles are behind.
    if not source.errors and (gap := _gap(cluster, source)):
        yield finding("change", f"Fleet has not taken the change of {source}.", gap, None)
    due = source.next_poll if isinstance(source, GitRepo) else None
    if due and cluster.management.now > due + _POLL_SLACK:
        because = f"a poll was due at {clock.stamp(due)}"
        yield finding("polls", f"Fleet has stopped polling {source}.", because, due)


def _bundles_of(cluster: Cluster, source: Delivery) -> list[Bundle]:
    if isinstance(source, GitRepo):
        return sorted(cluster.management.find(Bundle, "repository", source.key), key=str)
    return cluster.management.find(Bundle, "key", source.key)


def _gap(cluster: Cluster, source: Delivery) -> str:
    """Returns how a source's bundles differ from what it asks for, if they do."""
    last_change = max(source.changed_at("Reconciling") or 0, source.edited or 0)
    if isinstance(source, GitRepo) and cluster.has_just_begun(cluster.management, last_change):
        return ""
    is_under_way = source.status.get("gitJobStatus") == "InProgress"
    if is_under_way and cluster.management.now > last_change + _LONGEST_JOB:
        return f"its job has been InProgress for over {clock.span(_LONGEST_JOB)}"
    made = _bundles_of(cluster, source)
    if not made:
        shard = f", and is for the shard {source.shard}" if source.shard else ""
        return f"it has produced no bundle{shard}"
    return _commit_gap(source, made) if isinstance(source, GitRepo) else _spec_gap(source, made[0])


def _commit_gap(source: GitRepo, made: list[Bundle]) -> str:
    seen, wanted = source.status.get("observedGeneration"), source.metadata.get("generation")
    if seen and wanted and seen < wanted:
        return f"it is at generation {wanted}, and Fleet has seen {seen}"
    commit = source.status.get("commit")
    for bundle in made:
        if commit and (held := bundle.labels.get(f"{PREFIX}commit")) and held != commit:
            return f"it is at commit {commit[:12]}, and {bundle} is from {held[:12]}"
    return ""


def _spec_gap(source: Delivery, bundle: Bundle) -> str:
    """Fleet copies a HelmOp's spec into its bundle. A bundle without a chart is not a HelmOp's."""
    if not bundle.spec.get("helm"):
        return ""
    asked, held = source.exact_version, bundle.exact_version
    if asked and held and asked != held:
        return f"it asks for version {asked}, and its bundle has {held}"
    if source.chart and bundle.chart and source.chart != bundle.chart:
        return f"it asks for the chart {source.chart}, and its bundle has {bundle.chart}"
    changed = [
        path
        for path in _COPIED
        if (source.at(f"spec.{path}") or None) != (bundle.at(f"spec.{path}") or None)
    ]
    if bundle.spec.get("valuesHash"):  # The values are in a Secret.
        changed = [path for path in changed if path != "helm.values"]
    elif _targets(source, source) != _targets(bundle, source):
        changed.append("targets")
    return f"its bundle differs from it in {' and '.join(changed)}" if changed else ""


def _targets(delivery: Delivery, source: Delivery) -> list[object]:
    """Returns the targets without the Helm settings that Fleet copies into them from the source."""
    inherited, targets = source.spec.get("helm", {}).items(), []
    for target in delivery.targets:
        own = dict(pair for pair in target.get("helm", {}).items() if pair not in inherited)
        targets.append(_without_blanks(target | {"helm": own}))
    return targets


def _without_blanks(value: object) -> object:
    """Fleet leaves out what is empty when it writes."""
    if isinstance(value, dict):
        return {key: kept for key, inner in value.items() if (kept := _without_blanks(inner))}
    return list(map(_without_blanks, value)) if isinstance(value, list) else value


def meant_for_it(cluster: Cluster) -> list[Delivery]:
    """Returns the add-ons that CAAPF would bring to the cluster, as Bundles where they exist."""
    by_key = {source.key: source for source in reversed(cluster.intended_for_it)}
    return [item for item in by_key.values() if not (isinstance(item, Bundle) and item.agent_of)]


def lost_on_the_way(cluster: Cluster, meant: Iterable[Delivery]) -> list[Delivery]:
    """Returns those that do not target the cluster, unless they turn it away on purpose."""
    arriving = {source.name for source in cluster.aimed_at_it}
    recipient = targeting.as_registered(cluster.installation, cluster.registration)
    return [item for item in meant if item.name not in arriving and not recipient.veto(item)]


def stranded(cluster: Cluster, source: Delivery, remark: str = "") -> Finding:
    because, mappings = targeting.obstacle(cluster.installation, cluster.registration, source)
    text = f"{source} does not reach {cluster.key}{remark}."
    about = (*mappings[:1], source)
    return Finding(Link.OFFERED, f"targets of {source.key}", text, about, because=because)


def none_passes_it_by(cluster: Cluster) -> Findings:
    """An add-on that serves only other workspaces may never have been meant for this cluster."""
    installation, registration = cluster.installation, cluster.registration
    labelled = targeting.as_registered(installation, registration, labelled_like=cluster.capi)
    nearby = targeting.aimed_at(installation, labelled, Bundle)
    meant: dict[str, Delivery] = {bundle.key: bundle for bundle in nearby if not bundle.agent_of}
    meant.update((source.key, source) for source in meant_for_it(cluster))
    cluster.saw(count(len(meant), "add-on") + " meant for it")
    for source in lost_on_the_way(cluster, meant.values()):
        reached = cluster.management.few(BundleDeployment, "in", source.key, registration.namespace)
        if peers := [item.cluster_key for item in reached if item.cluster_key != registration.key]:
            yield stranded(cluster, source, f", although it reaches {peers[0]}")
