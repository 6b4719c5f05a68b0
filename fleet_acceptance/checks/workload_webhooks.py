"""Whether a webhook on a workload cluster refuses what Fleet's agent writes there.

Watching these kinds on every cluster would slow a fleet's run down by a third. So they are listed
only on a cluster that has a Deployment or StatefulSet with no working pod.
"""

from fleet_acceptance.checks import daemon_sets
from fleet_acceptance.checks.findings import Finding, Findings
from fleet_acceptance.model import controller_parts, selectors
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.core import Deployment, PodController, StatefulSet
from fleet_acceptance.model.fleet import NAMESPACE_NAME_LABEL
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.webhooks import CONFIGURATIONS, Service

# What any add-on needs. Helm keeps each release in a Secret.
_WRITTEN = (("", "namespaces"), ("", "secrets"), ("", "pods"), ("apps", "deployments"))
# Rancher installs it on each imported cluster. The name serves where no webhook can be read.
_RANCHERS = "cattle-system/rancher-webhook"


def have_servers(cluster: Cluster) -> Findings:
    view = cluster.workload
    servers = (*view.all(Deployment), *view.all(StatefulSet))
    cluster.saw("no Deployment or StatefulSet that serves such a webhook is down")
    idle = [server for server in servers if _is_down(cluster, server)]
    guards = [server for server in sorted(idle, key=str) if _guards_add_ons(cluster, server)]
    for server in guards:
        text = (
            f"Fleet's agent cannot change add-ons on {cluster.key}: a webhook there fails "
            f"closed, and its server, {server.title}, {server.why_idle}."
        )
        since = controller_parts.down_since(server)
        yield Finding(Link.ADD_ONS, server.title, text, inside=(server,), since=since)
    were_read = all("" in view.mirror.lists_read[kind.plural] for kind in CONFIGURATIONS)
    if idle and not (guards or were_read):
        raise NotApplicable(f"This run cannot read its webhooks, and {idle[0].title} is down.")


def _is_down(cluster: Cluster, server: PodController) -> bool:
    return not (
        cluster.working(server)
        or cluster.has_just_begun(cluster.workload, server.created)
        or daemon_sets.has_only_just_moved(cluster, server)
    )


def _guards_add_ons(cluster: Cluster, server: PodController) -> bool:
    view = cluster.workload
    configurations = [found for kind in CONFIGURATIONS for found in view.mirror.listed(kind, "")]
    if not configurations:
        return server.key == _RANCHERS
    homes = [{NAMESPACE_NAME_LABEL: name} for name in _namespaces_of_add_ons(cluster)]
    called = {
        hook.service
        for configuration in configurations
        for hook in configuration.failing_closed()
        if hook.service.startswith(f"{server.namespace}/")
        and any(selectors.matches(hook.namespace_selector, home) for home in homes)
        and any(hook.guards(*kind) for kind in _WRITTEN)
    }
    near = view.within(type(server), server.namespace)
    for service in view.mirror.listed(Service, server.namespace) if called else ():
        behind = list(filter(service.leads_to, near))
        if service.key in called and service.spec.get("selector") and server in behind:
            return not any(map(cluster.working, behind))
    return False


def _namespaces_of_add_ons(cluster: Cluster) -> set[str]:
    deployments = cluster.deployments if cluster.expected_registration else []
    claims = (claim for item in deployments for claim in item.at("status.resources", []))
    return {cluster.agent_namespace, *filter(None, (claim.get("namespace") for claim in claims))}
