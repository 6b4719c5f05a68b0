"""Whether each webhook that can stop an import has a server."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from fleet_acceptance.checks.findings import Concerned, Finding, Findings
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import controller_parts, selectors
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.core import Deployment, Pod
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import RancherCluster
from fleet_acceptance.model.webhooks import CONFIGURATIONS, Service, Webhook

# What the controllers write while they import a cluster, by API group.
_WRITTEN = {
    "management.cattle.io": ("clusters", "clusterregistrationtokens"),
    "provisioning.cattle.io": ("clusters",),
    "cluster.x-k8s.io": ("clusters",),
    "fleet.cattle.io": ("clusters", "clustergroups", "bundles", "bundledeployments"),
    "": ("namespaces", "secrets", "serviceaccounts"),
    "rbac.authorization.k8s.io": ("roles", "rolebindings"),
}


def are_served(cluster: Cluster) -> Findings:
    def stopped_by(hook: Webhook) -> str:
        clusters = cluster.management.all(CapiCluster)
        kinds = [(group, plural) for group, plurals in _WRITTEN.items() for plural in plurals]
        kinds += sorted({kind for capi in clusters for kind in capi.provider_kinds})
        return _first_guarded(cluster, hook, kinds, {capi.namespace for capi in clusters})

    return _unserved(cluster, stopped_by)


def in_the_way_of(cluster: Cluster, finding: Finding) -> Findings:
    """Yields the webhooks that keep an object that this finding misses from being created."""
    kinds = [(kind.group, kind.plural) for kind in finding.about if isinstance(kind, type)]
    homes = {item.namespace for item in finding.about if isinstance(item, Resource)}
    if kinds:
        yield from _unserved(cluster, lambda hook: _first_guarded(cluster, hook, kinds, homes))


def _unserved(cluster: Cluster, stopped_by: Callable[[Webhook], str]) -> Findings:
    """`stopped_by` returns the kind of the import that a webhook guards, if there is one."""
    view = cluster.management
    by_service: dict[str, list[Webhook]] = defaultdict(list)
    for kind in CONFIGURATIONS:
        if view.may_read(kind) and view.may_read(Service):
            for configuration in sorted(view.all(kind), key=str):
                for hook in configuration.failing_closed():
                    by_service[hook.service].append(hook)
    for service, hooks in by_service.items():
        for subject, problem, about, since in _problems(cluster, service):
            for hook in [hook for hook in hooks if stopped_by(hook)][:1]:
                yield Finding(
                    Link.CONTROLLERS,
                    subject,
                    f"An import cannot write {stopped_by(hook)}: the webhook {hook.configuration} "
                    f"fails closed, and {problem}.",
                    (about, hook.configuration),
                    since=since,
                    cluster=MANAGEMENT,
                )


def _problems(cluster: Cluster, key: str) -> Iterator[tuple[str, str, Concerned, float | None]]:
    """Yields why nothing answers at this Service: a subject, words, an object, and since when."""
    view = cluster.management
    if not (service := view.get(Service, key)):
        yield key, f"its Service {key} does not exist", Service, None
        return
    if not service.spec.get("selector"):  # Its endpoints are set by hand.
        return
    neighbours = sorted(view.within(Deployment, service.namespace), key=str)
    if servers := list(filter(service.leads_to, neighbours)):
        states = {server: controller_parts.why_down(cluster, server) for server in servers}
        if all(states.values()):
            for server, state in states.items():
                since = controller_parts.down_since(server)
                yield server.key, f"its server, Deployment {server}, {state}", server, since
        return
    # Another kind of workload may serve it, or the Service may select by other labels.
    pods = view.mirror.listed(Pod, service.namespace)
    if service.namespace in view.mirror.lists_read[Pod.plural]:
        behind = [pod for pod in pods if pod.alive and service.selects(pod.labels)]
        if all(pod.is_failing(view.now) for pod in behind):
            yield key, f"its Service {key} leads to no working pod", service, None


def _first_guarded(
    cluster: Cluster, hook: Webhook, kinds: list[tuple[str, str]], namespaces: set[str]
) -> str:
    labels = map(cluster.installation.labels_of, namespaces - {""})
    is_in_reach = any(selectors.matches(hook.namespace_selector, own) for own in labels)
    for group, plural in kinds:
        has_no_namespace = (group, plural) == (RancherCluster.group, RancherCluster.plural)
        if hook.guards(group, plural) and (is_in_reach or has_no_namespace):
            return f"{plural}.{group}".rstrip(".")
    return ""
