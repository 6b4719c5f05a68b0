"""Checks of values that a scenario states: a group, labels, ports, a pod network."""

from ipaddress import ip_network

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks import agent, host_network, nodes
from fleet_acceptance.checks.findings import Check, Finding, Findings, all_of, differences
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import selectors
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.fleet import ClusterGroup
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.shapes import BIND_VARIABLES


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
    """Returns a check of the agent's ports. Only an agent that has opened them can check in."""

    def is_set_so(cluster: Cluster) -> Findings:
        fixed = host_network.has_fixed_ports(cluster)
        cluster.seen[:] = [f"ports {' and '.join(map(str, ports))}"]
        for pod in cluster.agent_pods:
            addresses = BIND_VARIABLES if fixed else host_network.bind_addresses(pod.spec)
            seen = [address.rpartition(":")[2] for address in addresses.values()]
            if sorted(seen) != sorted(map(str, ports)):
                text = (
                    f"The agent {pod} of {cluster.key} is set to listen on {' and '.join(seen)}, "
                    f"expected {' and '.join(map(str, ports))}."
                )
                if fixed:
                    text += f" {fixed}."
                yield Finding(Link.AS_STATED, "the agent's ports", text, inside=(pod,))

    return all_of(*agent.AT_WORK[:-1], is_set_so, agent.AT_WORK[-1])


def agent_has_fleets_version(cluster: Cluster) -> Findings:
    """Holds the tag of the agent's image against that of Fleet's controller."""
    controller, deployment = cluster.installation.controller(FLEET), cluster.agent
    if controller is None:
        raise Unseen("Fleet's controller is not installed, so its version is unknown.")
    for owner in (controller, deployment):
        if owner.version == "latest" or ":" in owner.version:
            raise Unseen(f"The image of {owner} has no tag that names a version.", lasting=True)
    if deployment.version.removeprefix("v") != controller.version.removeprefix("v"):
        text = (
            f"The agent of {cluster.key} has version {deployment.version}, "
            f"and Fleet has {controller.version}."
        )
        yield Finding(Link.AS_STATED, "the agent's version", text, (controller,), (deployment,))
        return
    for pod in cluster.agent_pods:  # An old pod goes on working while the new one cannot start.
        images = [container["image"].partition("@")[0] for container in pod.spec["containers"]]
        if not any(image.endswith(f":{deployment.version}") for image in images):
            text = (
                f"The agent of {cluster.key} still runs {', '.join(images)}, "
                f"and Fleet has {controller.version}."
            )
            yield Finding(Link.AS_STATED, "the agent's version", text, inside=(pod, deployment))
            return
    cluster.saw(f"both have version {controller.version}")


def parse_cidrs(text: str) -> list[str]:
    try:
        return [str(ip_network(cidr.strip())) for cidr in text.split(",")]
    except ValueError as error:
        raise CannotJudge(f"`{text}` is not a pod network such as 10.42.0.0/16: {error}.") from None


def pod_network_is(cidrs: list[str]) -> Check:
    def is_declared(cluster: Cluster) -> Findings:
        declared = [str(ip_network(cidr, strict=False)) for cidr in cluster.capi.pod_cidrs]
        if declared and set(declared) != set(cidrs):
            seen, expected = ", ".join(declared), ", ".join(cidrs)
            problem = f"The pod CIDR of {cluster.key} is {seen}, expected {expected}."
            yield Finding(Link.AS_STATED, "its pod CIDR", problem, (cluster.capi,))

    return all_of(is_declared, lambda cluster: nodes.addresses_lie_in(cluster, cidrs))
