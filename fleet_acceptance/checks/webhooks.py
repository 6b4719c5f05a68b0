"""Whether each webhook that can stop an import or an add-on has a server."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from fleet_acceptance.checks import daemon_sets
from fleet_acceptance.checks.findings import Concerned, Finding, Findings, count
from fleet_acceptance.kube.mirror import View
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import controller_parts, selectors
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.core import Deployment, Pod, PodController, StatefulSet
from fleet_acceptance.model.fleet import NAMESPACE_NAME_LABEL, FleetCluster
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import RancherCluster
from fleet_acceptance.model.webhooks import CONFIGURATIONS, Service, Webhook

# What the controllers write while they import a cluster, by API group.
_WRITTEN = {
    "management.cattle.io": ("clusters", "clusterregistrationtokens"),
    "provisioning.cattle.io": ("clusters",),
    "cluster.x-k8s.io": ("clusters",),
    "fleet.cattle.io": (
        *("clusters", "clustergroups", "clusterregistrations", "clusterregistrationtokens"),
        *("bundles", "bundledeployments", "bundlenamespacemappings", "contents"),
    ),
    "": ("namespaces", "secrets", "serviceaccounts"),
    "rbac.authorization.k8s.io": ("roles", "rolebindings", "clusterroles", "clusterrolebindings"),
}
# A webhook is called for these whatever namespaces it selects.
_IN_NO_NAMESPACE = {
    ("management.cattle.io", "clusters"),
    ("fleet.cattle.io", "contents"),
    ("rbac.authorization.k8s.io", "clusterroles"),
    ("rbac.authorization.k8s.io", "clusterrolebindings"),
}
# What any add-on needs on a workload cluster. Helm keeps each release in a Secret.
_WRITTEN_FOR_ADD_ONS = (("", "namespaces"), ("", "secrets"), ("", "pods"), ("apps", "deployments"))
# Rancher installs it on each imported cluster. The name serves where no webhook can be seen.
_RANCHERS_SERVER = "cattle-system/rancher-webhook"

_Server = TypeVar("_Server", bound=PodController)


class _Problem(NamedTuple):
    """Why nothing answers at a webhook's Service."""

    subject: str
    words: str
    about: Concerned
    since: float | None = None


def are_served(cluster: Cluster) -> Findings:
    def stopped_by(hook: Webhook) -> str:
        clusters = cluster.management.all(CapiCluster)
        kinds = [(group, plural) for group, plurals in _WRITTEN.items() for plural in plurals]
        kinds += sorted({kind for capi in clusters for kind in capi.provider_kinds})
        return _first_guarded(cluster, hook, kinds, _namespaces_of_imports(cluster))

    return _unserved(cluster, stopped_by)


def _namespaces_of_imports(cluster: Cluster) -> set[str]:
    """Returns those of the CAPI clusters, their workspaces, and those made for each cluster."""
    view = cluster.management
    found = {capi.namespace for capi in view.all(CapiCluster)}
    for record in view.find(RancherCluster, "made-by-turtles"):
        found |= {record.name, record.workspace}
    for registration in view.all(FleetCluster):
        if registration.namespace in found:
            found.add(registration.status.get("namespace", ""))
    return found


def in_the_way_of(cluster: Cluster, finding: Finding) -> Findings:
    """Yields the webhooks that keep an object that this finding misses from being created."""
    kinds = [(kind.group, kind.plural) for kind in finding.about if isinstance(kind, type)]
    homes = {item.namespace for item in finding.about if isinstance(item, Resource)}
    if kinds:
        yield from _unserved(cluster, lambda hook: _first_guarded(cluster, hook, kinds, homes))


def let_add_ons_in(cluster: Cluster) -> Findings:
    """Yields the webhooks on the workload cluster that refuse what Fleet's agent writes."""
    view = cluster.workload
    by_service = _failing_closed(view)
    server = None if by_service else view.get(Deployment, _RANCHERS_SERVER)
    if server and (state := _why_down_on_workload(cluster, server)):
        text = f"Rancher's webhook on {cluster.key} is down: {server.title} {state}."
        since = controller_parts.down_since(server)
        yield Finding(Link.ADD_ONS, server.key, text, inside=(server,), since=since)
        return
    if not all(view.may_read(kind) for kind in (*CONFIGURATIONS, Service)):
        raise NotApplicable("The role or the archive leaves out its webhooks or its Services.")
    guards = {
        service: hook
        for service, hooks in by_service.items()
        for hook in hooks
        if _guards_add_ons(cluster, hook)
    }
    cluster.saw(f"it has {count(len(guards), 'such webhook')}")
    for service, hook in guards.items():
        for problem in _problems(cluster, view, service):
            text = (
                f"Fleet's agent cannot change add-ons on {cluster.key}: the webhook "
                f"{hook.configuration} there fails closed, and {problem.words}."
            )
            inside = problem.about, hook.configuration
            yield Finding(Link.ADD_ONS, problem.subject, text, inside=inside, since=problem.since)


def may_keep_add_ons_out(cluster: Cluster) -> Iterator[Webhook]:
    """Yields the workload cluster's dead webhooks whose selectors or conditions decide that."""
    for service, hooks in _failing_closed(cluster.workload).items():
        near = list(filter(_guards_a_kind_of_add_ons, hooks))
        is_dead = near and any(_problems(cluster, cluster.workload, service))
        if is_dead and not any(_guards_add_ons(cluster, hook) for hook in near):
            yield near[0]


def _unserved(cluster: Cluster, stopped_by: Callable[[Webhook], str]) -> Findings:
    """`stopped_by` returns the kind of the import that a webhook guards, if there is one."""
    for service, hooks in _failing_closed(cluster.management).items():
        for problem in _problems(cluster, cluster.management, service):
            for hook in [hook for hook in hooks if stopped_by(hook)][:1]:
                yield Finding(
                    Link.CONTROLLERS,
                    problem.subject,
                    f"An import cannot write {stopped_by(hook)}: the webhook {hook.configuration} "
                    f"fails closed, and {problem.words}.",
                    (problem.about, hook.configuration),
                    since=problem.since,
                    cluster=MANAGEMENT,
                )


def _failing_closed(view: View) -> dict[str, list[Webhook]]:
    """Returns the webhooks by the Service that they call."""
    by_service: dict[str, list[Webhook]] = defaultdict(list)
    for kind in CONFIGURATIONS:
        if view.may_read(kind) and view.may_read(Service):
            for configuration in sorted(view.all(kind), key=str):
                for hook in configuration.failing_closed():
                    by_service[hook.service].append(hook)
    return by_service


def _problems(cluster: Cluster, view: View, key: str) -> Iterator[_Problem]:
    if not (service := view.get(Service, key)):
        yield _Problem(key, f"its Service {key} does not exist", Service)
    elif not service.spec.get("selector"):  # Its endpoints are set by hand.
        return
    elif states := _states_of_servers(cluster, view, service):
        if all(states.values()):
            for server, state in states.items():
                words = f"its server, {server.title}, {state}"
                yield _Problem(server.key, words, server, controller_parts.down_since(server))
    # Another kind of workload may serve it, or the Service may select by other labels.
    elif (pods := _pods_in(cluster, view, service.namespace)) is not None:
        behind = [pod for pod in pods if pod.alive and service.selects(pod.labels)]
        if all(pod.is_failing(view.now) for pod in behind):
            yield _Problem(key, f"its Service {key} leads to no working pod", service)


def _states_of_servers(cluster: Cluster, view: View, service: Service) -> dict[PodController, str]:
    """Returns what the Service leads to, each with the reason why it is down, or nothing."""

    def servers(kind: type[_Server]) -> list[_Server]:
        return sorted(filter(service.leads_to, view.within(kind, service.namespace)), key=str)

    if view is cluster.management:
        own = servers(Deployment)
        return {server: controller_parts.why_down(cluster, server) for server in own}
    found = *servers(Deployment), *servers(StatefulSet)
    return {server: _why_down_on_workload(cluster, server) for server in found}


def _why_down_on_workload(cluster: Cluster, server: PodController) -> str:
    is_new = cluster.has_just_begun(cluster.workload, server.created)
    if cluster.working(server) or is_new or daemon_sets.has_only_just_moved(cluster, server):
        return ""
    return server.why_idle


def _pods_in(cluster: Cluster, view: View, namespace: str) -> list[Pod] | None:
    """Returns None if they cannot be read. The management cluster's are listed on demand."""
    if view is not cluster.management:
        return view.within(Pod, namespace)
    pods = view.mirror.listed(Pod, namespace)
    return pods if namespace in view.mirror.lists_read[Pod.plural] else None


def _guards_a_kind_of_add_ons(hook: Webhook) -> bool:
    return any(hook.guards(*kind) for kind in _WRITTEN_FOR_ADD_ONS)


def _guards_add_ons(cluster: Cluster, hook: Webhook) -> bool:
    if hook.is_narrow or not _guards_a_kind_of_add_ons(hook):
        return False
    deployments = cluster.deployments if cluster.expected_registration else []
    claims = (claim for item in deployments for claim in item.at("status.resources", []))
    names = {cluster.agent_namespace, *filter(None, (claim.get("namespace") for claim in claims))}
    homes = ({NAMESPACE_NAME_LABEL: name} for name in names)
    return any(selectors.matches(hook.namespace_selector, home) for home in homes)


def _first_guarded(
    cluster: Cluster, hook: Webhook, kinds: list[tuple[str, str]], namespaces: set[str]
) -> str:
    labels = map(cluster.installation.labels_of, namespaces - {""})
    is_in_reach = any(selectors.matches(hook.namespace_selector, own) for own in labels)
    for group, plural in kinds:
        has_no_namespace = (group, plural) in _IN_NO_NAMESPACE
        if hook.guards(group, plural) and not hook.is_narrow and (is_in_reach or has_no_namespace):
            return f"{plural}.{group}".rstrip(".")
    return ""
