"""Whether the agent can work on nodes that have no pod network yet."""

from collections.abc import Mapping

from fleet_acceptance.checks.findings import Finding, Findings, differences
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import cni
from fleet_acceptance.model.addon_config import BOOTSTRAP_TAINTS
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.core import Deployment, Node, StatefulSet, tolerates
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.shapes import BIND_VARIABLES

_FIRST_WITH_BIND_ADDRESSES = (0, 13, 0)
_NOT_READY = BOOTSTRAP_TAINTS[0]


def starts_without_a_network(cluster: Cluster) -> Findings:
    agent = cluster.agent
    cannot = f"The agent of {cluster.key} cannot start on a node that has no network"
    cluster.saw(f"{agent} has hostNetwork and tolerates {_NOT_READY['key']}")
    if not agent.pod_spec.get("hostNetwork"):
        text = f"{cannot}: it is not on the host network, so it needs the CNI first."
        because = "The FleetAddonConfig has hostNetwork off."
        if cluster.installation.config.cluster.get("hostNetwork"):
            because = ""
        yield Finding(Link.AGENT_INSTALLED, "its network", text, inside=(agent,), because=because)
    if not tolerates(agent.pod_spec.get("tolerations") or [], _NOT_READY):
        text = f"{cannot}: it does not tolerate the taint {_NOT_READY['key']}."
        yield Finding(Link.AGENT_INSTALLED, "its tolerations", text, inside=(agent,))


def starts_on_these_nodes(cluster: Cluster) -> Findings:
    """Applies `starts_without_a_network` while no node has a network and Fleet is to bring it."""
    if not any(node.is_true("Ready") for node in cluster.workload.all(Node)):
        cni.intent(cluster)
        yield from starts_without_a_network(cluster)


def has_fixed_ports(cluster: Cluster) -> str:
    """Returns why the agent ignores the bind-address variables, if it does."""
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
    config, agent = cluster.installation.config, cluster.agent
    configured = (config if config.keeps_in_sync else cluster.registration).agent_variables
    wanted = _with_defaults(configured)
    cluster.saw(" and ".join(wanted.values()))
    found: dict[str, Finding] = {}
    for item, spec in [(agent, agent.pod_spec), *((pod, pod.spec) for pod in cluster.agent_pods)]:
        for subject, problem in differences("address", wanted, bind_addresses(spec)).items():
            text = f"The agent's {item.title} on {cluster.key} is not set as configured: {problem}."
            finding = Finding(Link.AGENT_INSTALLED, subject, text, inside=(item,), controller=FLEET)
            found.setdefault(subject, finding)
    yield from found.values()


def stops_before_its_successor_starts(cluster: Cluster) -> Findings:
    agent = cluster.agent
    strategy = agent.at("spec.strategy.type")
    # A StatefulSet always stops a pod before it replaces it.
    if not isinstance(agent, Deployment) or strategy == "Recreate":
        cluster.saw(f"{agent.title}: {strategy or 'one pod at a time'}")
    elif not agent.pod_spec.get("hostNetwork"):
        text = f"The agent {agent} on {cluster.key} is meant to be on the host network, and is not."
        yield Finding(Link.AGENT_INSTALLED, "its network", text, inside=(agent,), controller=FLEET)
    else:
        yield Finding(
            Link.AGENT_INSTALLED,
            "its update strategy",
            f"The host-network agent of Fleet {agent.version} on {cluster.key} is replaced by "
            f"{strategy}, expected Recreate. A new pod would find its ports held by the old one.",
            inside=(agent,),
        )


def bind_addresses(pod_spec: Json) -> dict[str, str]:
    variables = pod_spec["containers"][0].get("env", [])
    return _with_defaults({variable["name"]: variable.get("value") for variable in variables})


def _with_defaults(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: variables.get(name) or default for name, default in BIND_VARIABLES.items()}
