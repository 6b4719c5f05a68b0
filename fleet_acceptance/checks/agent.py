"""Whether a cluster has one Fleet agent, and whether that agent is alive."""

import re

from fleet_acceptance import clock
from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import AGENT, Deployment, Namespace, Pod
from fleet_acceptance.model.fleet import AgentConfig, AgentLease
from fleet_acceptance.model.shapes import BIND_VARIABLES

# For clocks that differ between a workload cluster and the management cluster.
CLOCK_ALLOWANCE = 120
_BIND_FAILURE = re.compile(r"listen tcp\S* \S*:(\d+): bind: address already in use")


def has_checked_in(cluster: Cluster) -> Findings:
    registration = cluster.registration
    if registration.last_seen is None:
        yield Finding(
            Cause.AGENT_SILENT,
            f"The agent of {cluster.key} has never checked in.",
            (registration,),
            _why_never_seen(cluster),
        )


def _why_never_seen(cluster: Cluster) -> str:
    home = cluster.registration.status.get("namespace")
    if home and not cluster.management.get(Namespace, home):
        return (
            f"Fleet's namespace for the cluster, {home}, does not exist, so the agent cannot "
            "register"
        )
    return (
        cluster.registration.import_error
        or "the agent is not running, cannot open its ports, or cannot reach this cluster"
    )


def checked_in_recently(cluster: Cluster) -> Findings:
    yield from has_checked_in(cluster)
    registration, interval = cluster.registration, cluster.installation.check_in_interval
    age = cluster.management.now - (registration.last_seen or cluster.management.now)
    wanted, reported = (
        registration.spec.get("agentNamespace"),
        registration.at("status.agent.namespace"),
    )
    if wanted and reported and wanted != reported:
        text = f"The agent of {cluster.key} reports from namespace {reported}, expected {wanted}."
        yield Finding(Cause.WRONG_AGENT, text, (registration,))
    if age > interval + CLOCK_ALLOWANCE:
        yield Finding(
            Cause.AGENT_SILENT,
            f"The agent of {cluster.key} last checked in {clock.span(age)} ago, expected every "
            f"{clock.span(interval)}.",
            (registration,),
            "the cluster is offline or its agent has stopped; Fleet stays Ready in both cases",
        )


def is_installed(cluster: Cluster) -> Findings:
    if cluster.own_agent is None:
        text = f"{cluster.key} has no Fleet agent in namespace {cluster.agent_namespace}"
        others = ", ".join(map(str, cluster.agents))
        yield Finding(
            Cause.NO_AGENT,
            f"{text}, only {others}." if others else f"{text}.",
            (Deployment, *cluster.agents),
            cluster.registration.import_error,
            on_workload=True,
        )


def is_the_only_one(cluster: Cluster) -> Findings:
    strays = [
        pod
        for pod in cluster.workload.find(Pod, "agent")
        if pod.alive and not pod.owners and not any(each.selects(pod) for each in cluster.agents)
    ]
    running = [*cluster.agents, *strays]
    if len(running) > 1:
        heading = f"{cluster.key} runs {len(running)} Fleet agents, expected one"
        yield Finding(
            Cause.SECOND_AGENT,
            listing(heading, (f"{each.kind} {each}" for each in running)),
            tuple(running),
            "a second registration installed its own, or an upgrade left the old one",
            on_workload=True,
        )
    else:
        yield from is_installed(cluster)


def serves_the_registration(cluster: Cluster) -> Findings:
    config = cluster.workload.get(AgentConfig, f"{cluster.agent.namespace}/{AGENT}")
    client_id = config.setting("clientID") if config else None
    if client_id and client_id == cluster.registration.spec.get("clientID"):
        return
    if config and not client_id and not cluster.registration.secret_key:
        return  # An agent that registered itself derives its id, and stores none.
    served = [each.key for each in cluster.registrations if each.spec.get("clientID") == client_id]
    yield Finding(
        Cause.WRONG_AGENT,
        f"The agent {cluster.agent} on {cluster.key} serves "
        f"{served[0] if served and client_id else 'no known registration'}, "
        f"expected {cluster.registration}.",
        (config or AgentConfig, cluster.agent),
        "two registrations share the agent's namespace, and the later one replaced the agent",
        on_workload=True,
    )


def is_running(cluster: Cluster) -> Findings:
    if not any(pod.is_true("Ready") for pod in cluster.agent_pods):
        problems = [f"{pod}: {pod.trouble}" for pod in cluster.agent_pods] or ["it has no pod"]
        text = listing(f"The agent of {cluster.key} is not running", problems)
        yield Finding(
            Cause.AGENT_DOWN, text, (*cluster.agent_pods, cluster.agent), on_workload=True
        )
    elif lease := _lease(cluster):
        age = cluster.workload.now - (clock.parse(lease.spec.get("renewTime")) or 0)
        # An archive's objects are collected over minutes, so its leases may look that old.
        slack = CLOCK_ALLOWANCE if cluster.source.frozen else 5
        if age > lease.spec.get("leaseDurationSeconds", 30) + slack:
            yield Finding(
                Cause.AGENT_DOWN,
                f"The agent of {cluster.key} looks ready, but last renewed its lease "
                f"{clock.span(age)} ago: it has stopped or hangs.",
                (lease, *cluster.agent_pods),
                on_workload=True,
            )


def checked_in_since_it_started(cluster: Cluster) -> Findings:
    """An agent that cannot bind a port logs that, stays ready and never reports."""
    pod = _leading_pod(cluster)
    if pod is None or pod.started is None:
        yield Finding(
            Cause.AGENT_DOWN,
            f"The agent of {cluster.key} has not started.",
            (Pod,),
            on_workload=True,
        )
        return
    if (cluster.registration.last_seen or 0) > pod.started:
        return
    silent = f"has not checked in since it started at {clock.stamp(pod.started)}"
    log = "\n".join(cluster.workload.log(pod, AGENT))
    if ports := _BIND_FAILURE.findall(log):
        yield Finding(
            Cause.PORT_TAKEN,
            f"Port {ports[-1]} is already in use on node {pod.spec.get('nodeName')}, so the agent "
            f"{pod} of {cluster.key} cannot open it and {silent}.",
            (pod,),
            "the node runs something else there; move the agent with "
            f"{' and '.join(BIND_VARIABLES)}",
            on_workload=True,
        )
        return
    addresses = " or ".join(bind_addresses(pod.spec).values())
    yield Finding(
        Cause.AGENT_SILENT,
        f"The agent {pod} of {cluster.key} {silent}.",
        (pod,),
        f"{addresses} is taken on its node, or it cannot reach the management cluster"
        if pod.spec.get("hostNetwork")
        else "it cannot reach the management cluster",
        on_workload=True,
    )


ONE_WORKING_AGENT = (
    is_the_only_one,
    serves_the_registration,
    is_running,
    checked_in_since_it_started,
)


def bind_addresses(pod_spec: Json) -> dict[str, str]:
    variables = pod_spec["containers"][0].get("env", [])
    return BIND_VARIABLES | {each["name"]: each["value"] for each in variables if each["value"]}


def _lease(cluster: Cluster) -> AgentLease | None:
    return cluster.workload.get(AgentLease, f"{cluster.agent.namespace}/{AGENT}")


def _leading_pod(cluster: Cluster) -> Pod | None:
    """A standby replica never reports. The holder is a pod or, on the host network, its node."""
    running = [pod for pod in cluster.agent_pods if pod.started]
    lease = _lease(cluster)
    holder = lease.spec.get("holderIdentity", "") if lease else ""
    hosts = {holder, holder.rpartition("-")[0]}
    leading = [pod for pod in running if hosts & {pod.name, pod.spec.get("nodeName")}]
    return min(leading or running, key=lambda pod: pod.started or 0, default=None)
