"""Checks of values that a scenario states: an add-on, a group, labels, ports, a pod network."""

from collections.abc import Iterable, Mapping
from ipaddress import ip_network

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks import agent, bundles, host_network, installed, nodes, sources
from fleet_acceptance.checks.findings import (
    Check,
    Finding,
    Findings,
    all_of,
    differences,
)
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import selectors, targeting
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.fleet import REPOSITORY_LABEL, Bundle, ClusterGroup, Delivery, HelmOp
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.shapes import BIND_VARIABLES


def add_on_is_ready(name: str) -> Check:
    def check(cluster: Cluster) -> Findings:
        aimed = [each for each in bundles.aimed(cluster) if _is_called(each.key, each.labels, name)]
        if not aimed:
            yield _not_aimed(cluster, name)
        for source in aimed:
            yield from _is_ready(cluster, source)

    return check


def add_on_is_absent(name: str) -> Check:
    """The add-on must exist, since a misspelt name would be absent everywhere."""

    def exists(cluster: Cluster) -> list[Finding]:
        if not _namesakes(cluster, name):
            raise Unseen(
                f"There is no add-on {name}, so its absence shows nothing. Check the spelling. "
                f'If it is gone on purpose, write: the retired add-on "{name}" is absent from it',
                lasting=True,
            )
        return []

    return all_of(retired_add_on_is_absent(name), exists)


def retired_add_on_is_absent(name: str) -> Check:
    def check(cluster: Cluster) -> Findings:
        aimed = {
            source.key: targeting.route(cluster.installation, cluster.registration, source)
            for source in bundles.aimed(cluster)
            if _is_called(source.key, source.labels, name)
        }
        deployed = {
            deployment.bundle_key
            for deployment in cluster.deployments
            if _is_called(deployment.bundle_key, deployment.labels, name)
        }
        if not (aimed or deployed):
            cluster.saw(f"{name} is not on it")
        for key in sorted(deployed.union(aimed)):
            text = f"The add-on {key} reaches {cluster.key}, and should not."
            because = aimed.get(key, "it no longer targets the cluster, but is still deployed")
            about = (Bundle, cluster.registration)
            yield Finding(Link.AS_STATED, f"the add-on {key}", text, about, because=because)

    return check


def add_ons_are(table: Iterable[Mapping[str, str]]) -> Check:
    states = {
        "ready": add_on_is_ready,
        "absent": add_on_is_absent,
        "retired": retired_add_on_is_absent,
    }
    rows = list(table)
    if not rows or any("add-on" not in row or row.get("state") not in states for row in rows):
        raise CannotJudge(
            "The table needs the columns `add-on` and `state`: ready, absent or retired."
        )
    checks = [states[row["state"]](row["add-on"]) for row in rows]
    return all_of(*checks)


def is_member_of(name: str) -> Check:
    def check(cluster: Cluster) -> Findings:
        registration = cluster.registration
        key = name if "/" in name else f"{registration.namespace}/{name}"
        group = cluster.management.get(ClusterGroup, key)
        if group is None or group.deleting:
            problem = "there is no such group"
        elif group.namespace != registration.namespace:
            problem = "a group selects only in its own namespace"
        elif not selectors.matches(group.spec.get("selector"), registration.labels):
            problem = f"it selects {selectors.describe(group.spec.get('selector'))}"
        elif not group.status.get("clusterCount"):
            problem = "Fleet counts no cluster in it"
        else:
            cluster.saw(f"{key} counts {group.status['clusterCount']}")
            return
        text = f"Fleet cluster {registration} is not a member of the group {key}: {problem}."
        yield Finding(
            Link.DESCRIBED, f"ClusterGroup {key}", text, (group or ClusterGroup, registration)
        )

    return check


def has_fleet_labels(labels: dict[str, str]) -> Check:
    def check(cluster: Cluster) -> Findings:
        registration = cluster.registration
        cluster.saw(selectors.describe({"matchLabels": labels}))
        for subject, problem in differences("label", labels, registration.labels).items():
            text = f"Fleet cluster {registration} is not labelled as stated: {problem}."
            about = (registration, cluster.capi)
            yield Finding(Link.DESCRIBED, subject, text, about, controller=cluster.registrar)

    return check


def agent_listens_on(*ports: int) -> Check:
    """An agent that cannot open a port never reports, so a check-in shows that it listens."""

    def is_set_so(cluster: Cluster) -> Findings:
        fixed = host_network.has_fixed_ports(cluster)
        cluster.seen[:] = [f"ports {' and '.join(map(str, ports))}"]
        for pod in cluster.agent_pods:
            addresses = BIND_VARIABLES if fixed else host_network.bind_addresses(pod.spec)
            seen = [address.rpartition(":")[2] for address in addresses.values()]
            if sorted(seen) != sorted(map(str, ports)):
                text = (
                    f"The agent {pod} of {cluster.key} is set to listen on {' and '.join(seen)}, "
                    f"expected {' and '.join(map(str, ports))}.{f' {fixed}.' * bool(fixed)}"
                )
                yield Finding(Link.AS_STATED, "the agent's ports", text, inside=(pod,))

    return all_of(*agent.AT_WORK[:-1], is_set_so, agent.AT_WORK[-1])


def pod_network_is(text: str) -> Check:
    try:
        cidrs = [str(ip_network(each.strip())) for each in text.split(",")]
    except ValueError as error:
        raise CannotJudge(f"`{text}` is not a pod network such as 10.42.0.0/16: {error}.") from None

    def is_declared(cluster: Cluster) -> Findings:
        declared = [str(ip_network(each, strict=False)) for each in cluster.capi.pod_cidrs]
        if declared and set(declared) != set(cidrs):
            problem = f"The pod CIDR of {cluster.key} is {', '.join(declared)}, expected {text}."
            yield Finding(Link.AS_STATED, "its pod CIDR", problem, (cluster.capi,))

    return all_of(is_declared, lambda cluster: nodes.addresses_lie_in(cluster, cidrs))


def _is_called(key: str, labels: Mapping[str, str], name: str) -> bool:
    """By its own name or its GitRepo's, with or without the namespace."""
    namespace, own = key.split("/")
    names = {own, labels.get(REPOSITORY_LABEL, own)}
    return name in {*names, *(f"{namespace}/{each}" for each in names)}


def _namesakes(cluster: Cluster, name: str) -> list[Delivery]:
    view = cluster.management
    bare = name.rpartition("/")[2]
    found: list[Delivery] = [*view.find(Bundle, "called", bare), *view.find(HelmOp, "called", bare)]
    return sorted((each for each in found if _is_called(each.key, each.labels, name)), key=str)


def _not_aimed(cluster: Cluster, name: str) -> Finding:
    if others := _namesakes(cluster, name):
        return sources.stranded(cluster, others[0])
    text = f"There is no add-on {name}: no Bundle or HelmOp has that name, or is from that GitRepo."
    return Finding(Link.AS_STATED, f"the add-on {name}", text, (Bundle,))


def _is_ready(cluster: Cluster, source: Delivery) -> list[Finding]:
    found = list(bundles.delivered(cluster, source))
    for origin in sources.origins(cluster, source):
        found += [finding for finding in sources.accepted(cluster, origin) if finding not in found]
    deployment = bundles.deployment_of(cluster, source)
    if found or deployment is None:
        return found
    if deployment.state != "ready":
        text = f"{source} is paused, and {deployment.state} on {cluster.key}."
        return [Finding(Link.AS_STATED, f"update of {source.key}", text, (deployment,))]
    cluster.saw(f"{source} is ready")
    reachable = cluster.expectations.may_read_workloads
    return list(installed.is_there(cluster, deployment)) if reachable else []
