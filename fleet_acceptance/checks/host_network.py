"""Whether the agent can work on nodes that have no pod network yet."""

from collections.abc import Mapping

from fleet_acceptance.checks.findings import Finding, Findings, differences, listing
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import cni
from fleet_acceptance.model.addon_config import BOOTSTRAP_TAINTS
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.core import Deployment, Node, StatefulSet, tolerates
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.shapes import BIND_VARIABLES

_FIRST_WITH_BIND_ADDRESSES = (0, 13, 0)


def starts_without_a_network(cluster: Cluster) -> Findings:
    agent, config = cluster.agent, cluster.installation.config
    tolerations = agent.pod_spec.get("tolerations") or []
    problems = []
    if not agent.pod_spec.get("hostNetwork"):
        problems.append("it is not on the host network (hostNetwork), so it needs the CNI first")
        if not config.cluster.get("hostNetwork"):
            problems.append("the FleetAddonConfig has hostNetwork off")
    if not tolerates(tolerations, BOOTSTRAP_TAINTS[0]):
        problems.append(f"it does not tolerate the taint {BOOTSTRAP_TAINTS[0]['key']}")
    blocking = [
        [
            t["key"]
            for t in node.taints
            if t["effect"] == "NoSchedule" and not tolerates(tolerations, t)
        ]
        for node in cluster.workload.all(Node)
    ]
    if blocking and all(blocking) and not any(pod.started for pod in cluster.agent_pods):
        taints = ", ".join(sorted({taint for each in blocking for taint in each}))
        problems.append(f"every node has a taint that keeps it off: {taints}")
    if problems:
        heading = f"The agent of {cluster.key} cannot start on a node that has no network"
        yield Finding(
            Link.AGENT_INSTALLED, "its network", listing(heading, problems), inside=(agent,)
        )
    else:
        cluster.saw(f"{agent} has hostNetwork and tolerates {BOOTSTRAP_TAINTS[0]['key']}")


def starts_on_these_nodes(cluster: Cluster) -> Findings:
    """An agent that needs a network cannot start while no node has one and Fleet is to bring it."""
    if not any(node.is_true("Ready") for node in cluster.workload.all(Node)):
        cni.intent(cluster)
        yield from starts_without_a_network(cluster)


def has_fixed_ports(cluster: Cluster) -> str:
    """Why the agent ignores the bind-address variables, if it does."""
    agent, controller = cluster.agent, cluster.installation.controller(FLEET)
    release = agent.release or (controller.release if controller else None)
    if release and release < _FIRST_WITH_BIND_ADDRESSES:
        return f"Fleet {'.'.join(map(str, release))} ignores the bind addresses, as all before 0.13"
    if isinstance(agent, StatefulSet):
        return "Its agent is a StatefulSet, as only before Fleet 0.12, and ignores bind addresses"
    return ""


def can_be_moved(cluster: Cluster) -> list[Finding]:
    if reason := has_fixed_ports(cluster):
        raise NotApplicable(f"{reason}.")
    return []


def uses_the_configured_addresses(cluster: Cluster) -> Findings:
    config = cluster.installation.config
    configured = (config if config.keeps_in_sync else cluster.registration).agent_variables
    wanted = _with_defaults(configured)
    specs = [(cluster.agent, cluster.agent.pod_spec), *((p, p.spec) for p in cluster.agent_pods)]
    for item, spec in specs:
        if problems := differences("address", wanted, bind_addresses(spec)).values():
            heading = f"The agent's {item.kind} {item} on {cluster.key} is not set as configured"
            yield Finding(
                Link.AGENT_INSTALLED,
                "its bind addresses",
                listing(heading, problems),
                (),
                (item,),
                FLEET,
            )
            return
    cluster.saw(" and ".join(wanted.values()))


def stops_before_its_successor_starts(cluster: Cluster) -> Findings:
    agent = cluster.agent
    strategy = agent.at("spec.strategy.type")
    # A StatefulSet always stops a pod before it replaces it.
    if not isinstance(agent, Deployment) or strategy == "Recreate":
        cluster.saw(f"{agent.kind} {agent}: {strategy or 'one pod at a time'}")
    elif not agent.pod_spec.get("hostNetwork"):
        text = f"The agent {agent} on {cluster.key} is meant to be on the host network, and is not."
        yield Finding(Link.AGENT_INSTALLED, "its network", text, (), (agent,), FLEET)
    else:
        yield Finding(
            Link.AGENT_INSTALLED,
            "its update strategy",
            f"The host-network agent {agent} on {cluster.key} is replaced by {strategy}, expected "
            "Recreate. A new pod on the same node would find its ports held by the old one, and "
            f"hang. Its version is {agent.version}.",
            inside=(agent,),
        )


def bind_addresses(pod_spec: Json) -> dict[str, str]:
    variables = pod_spec["containers"][0].get("env", [])
    return _with_defaults({each["name"]: each["value"] for each in variables})


def _with_defaults(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: variables.get(name) or default for name, default in BIND_VARIABLES.items()}
