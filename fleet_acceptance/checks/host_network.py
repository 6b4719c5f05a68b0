"""Whether the agent can work on nodes that have no pod network yet."""

from fleet_acceptance.checks.agent import bind_addresses
from fleet_acceptance.checks.findings import Cause, Finding, Findings, differences, listing
from fleet_acceptance.model.addon_config import BOOTSTRAP_TAINTS
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Deployment, Node, tolerates
from fleet_acceptance.model.shapes import BIND_VARIABLES


def starts_without_a_network(cluster: Cluster) -> Findings:
    agent, config = cluster.agent, cluster.installation.config
    tolerations = agent.pod_spec.get("tolerations") or []
    problems = []
    if not agent.pod_spec.get("hostNetwork"):
        problems.append("it is not on the host network (hostNetwork), so it needs the CNI first")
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
        problems.append(f"every node has a taint that keeps it off, such as {blocking[0][0]}")
    if problems:
        yield Finding(
            Cause.AGENT_NEEDS_NETWORK,
            listing(
                f"The agent of {cluster.key} cannot start on a node that has no network", problems
            ),
            (agent, *cluster.agent_pods),
            "" if config.cluster.get("hostNetwork") else "the FleetAddonConfig has hostNetwork off",
            on_workload=True,
        )


def uses_the_configured_addresses(cluster: Cluster) -> Findings:
    config = cluster.installation.config
    configured = (config if config.keeps_in_sync else cluster.registration).agent_variables
    wanted = {name: configured.get(name) or default for name, default in BIND_VARIABLES.items()}
    specs = [
        (cluster.agent, cluster.agent.pod_spec),
        *((pod, pod.spec) for pod in cluster.agent_pods),
    ]
    for item, spec in specs:
        if problems := list(differences("address", wanted, bind_addresses(spec))):
            heading = (
                f"The agent's {item.kind} {item} on {cluster.key} does not listen as configured"
            )
            yield Finding(
                Cause.AGENT_SETTINGS, listing(heading, problems), (item,), on_workload=True
            )
            return


def stops_before_its_successor_starts(cluster: Cluster) -> Findings:
    agent = cluster.agent
    # A StatefulSet always stops a pod before it replaces it.
    if isinstance(agent, Deployment) and agent.at("spec.strategy.type") != "Recreate":
        yield Finding(
            Cause.ROLLING_UPDATE,
            f"The host-network agent {agent} on {cluster.key} is replaced by "
            f"{agent.at('spec.strategy.type')}, expected Recreate. A new pod on the same node "
            "would find its ports held by the old one, and hang.",
            (agent,),
            "Fleet is older than 0.14.2",
            on_workload=True,
        )
