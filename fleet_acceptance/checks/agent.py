"""Whether a cluster has one Fleet agent, and whether that agent is alive."""

import re
from collections.abc import Iterator

from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing, to_explain
from fleet_acceptance.kube import clock
from fleet_acceptance.model import chain
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.core import AGENT, Deployment, Pod
from fleet_acceptance.model.fleet import AgentConfig, AgentLease, FleetCluster
from fleet_acceptance.model.shapes import BIND_VARIABLES

# For clocks that differ between a workload cluster and the management cluster.
CLOCK_ALLOWANCE = 120
# What an agent logs just before its lease lapses may be the reason.
_LAST_WORDS = 60
_BIND_FAILURE = re.compile(r"listen tcp\S* \S*:(\d+): bind: address already in use")


def has_registered(cluster: Cluster) -> Findings:
    """Fleet removes old requests, so a check-in shows it too."""
    if not chain.granted_requests(cluster):
        yield from has_checked_in(cluster)


def has_checked_in(cluster: Cluster) -> Findings:
    registration = cluster.registration
    if registration.last_seen is None:
        lapse = "has never checked in with Fleet under its current registration"
        if cluster.acted_at or _was_seen_earlier(cluster):
            lapse = "has not checked in with Fleet after the change"
        text = f"The agent of {cluster.key} {lapse}."
        pods = to_explain(cluster, lambda: cluster.agent_pods)
        yield Finding(Cause.AGENT_SILENT, text, (registration,), pods, FLEET)
    else:
        cluster.saw(f"last check-in at {clock.stamp(registration.last_seen)}")


def checked_in_recently(cluster: Cluster) -> Findings:
    yield from has_checked_in(cluster)
    registration, interval = cluster.registration, cluster.installation.check_in_interval
    age = cluster.management.now - (registration.last_seen or cluster.management.now)
    wanted = registration.spec.get("agentNamespace")
    reported = registration.at("status.agent.namespace")
    if wanted and reported and wanted != reported:
        text = f"The agent of {cluster.key} reports from namespace {reported}, expected {wanted}."
        yield Finding(Cause.WRONG_AGENT, text, (registration,))
    if age > interval + CLOCK_ALLOWANCE:
        yield Finding(
            Cause.AGENT_SILENT,
            f"The agent of {cluster.key} last checked in {clock.span(age)} ago, expected every "
            f"{clock.span(interval)}.",
            (registration,),
            to_explain(cluster, lambda: cluster.agent_pods),
            since=registration.last_seen,
        )


def is_installed(cluster: Cluster) -> Findings:
    if cluster.own_agent:
        cluster.saw(f"{cluster.agent.kind} {cluster.agent}")
        return
    text = f"{cluster.key} has no Fleet agent in namespace {cluster.agent_namespace}"
    stopped = [e for e in cluster.workload.find(Deployment, "agent") if not e.wanted]
    if cluster.agents:
        text += f", only {', '.join(map(str, cluster.agents))}"
    if stopped:
        text += f". Deployment {stopped[0]} is scaled to zero"
    yield Finding(Cause.NO_AGENT, f"{text}.", (cluster.registration,), (Deployment,), FLEET)


def is_the_only_one(cluster: Cluster) -> Findings:
    strays = [
        pod
        for pod in cluster.workload.find(Pod, "agent")
        if pod.alive and not pod.owners and not any(each.selects(pod) for each in cluster.agents)
    ]
    if len(running := [*cluster.agents, *strays]) > 1:
        heading = f"{cluster.key} runs {len(running)} Fleet agents, expected one"
        text = listing(heading, (f"{each.kind} {each}" for each in running))
        yield Finding(Cause.SECOND_AGENT, text, inside=tuple(running))
    else:
        yield from is_installed(cluster)


def serves_the_registration(cluster: Cluster) -> Findings:
    agent, registration = cluster.agent, cluster.registration
    config = cluster.workload.get(AgentConfig, f"{agent.namespace}/{AGENT}")
    client_id = cluster.client_id(agent.namespace)
    # An agent that registered itself derives its id, and stores none.
    self_registered = config and not client_id and not registration.secret_key
    if self_registered or (client_id and client_id == registration.spec.get("clientID")):
        cluster.saw(f"{agent} serves {registration}")
        return
    served = [each.key for each in cluster.registrations if each.spec.get("clientID") == client_id]
    yield Finding(
        Cause.WRONG_AGENT,
        f"The agent {agent} on {cluster.key} serves "
        f"{served[0] if served and client_id else 'no registration of that cluster'}, "
        f"expected {registration}. The clientID in its ConfigMap decides that.",
        inside=(config or AgentConfig,),
        controller=FLEET,
    )


def is_running(cluster: Cluster) -> Findings:
    pods, lease, now = cluster.agent_pods, _lease(cluster), cluster.workload.as_of(AgentLease)
    troubled = cluster.troubled_pods_of(cluster.agent)
    if not (ready := [pod for pod in pods if pod not in troubled]):
        pods = troubled
        problems = [f"{pod}: {pod.trouble}" for pod in pods] or [f"{cluster.agent} has no pod"]
        text = listing(f"The agent of {cluster.key} is not running", problems)
        since = cluster.registration.last_seen if pods else None
        yield Finding(Cause.AGENT_DOWN, text, inside=(*pods, cluster.agent), since=since)
    elif lease and now > lease.expires + cluster.expectations.lease_slack:
        yield Finding(
            Cause.AGENT_DOWN,
            f"The agent of {cluster.key} looks ready, but last renewed its lease "
            f"{clock.span(now - lease.renewed)} ago.",
            inside=(lease, *pods),
            since=lease.renewed - _LAST_WORDS,
        )
    else:
        cluster.saw(f"{ready[0].name} on {ready[0].spec.get('nodeName')}")


def checked_in_since_it_started(cluster: Cluster) -> Findings:
    """An agent that cannot bind a port logs that, stays ready and never reports."""
    pod, last_seen = _leading_pod(cluster), cluster.registration.last_seen
    if pod is None or pod.started is None:
        text = f"The agent of {cluster.key} has not started."
        yield from list(is_running(cluster)) or [Finding(Cause.AGENT_DOWN, text, inside=(Pod,))]
        return
    started = clock.stamp(pod.started)
    if last_seen and last_seen > pod.started:
        cluster.saw(f"started at {started}, checked in at {clock.stamp(last_seen)}")
    elif port := next(_taken_ports(cluster, pod), None):
        yield Finding(
            Cause.PORT_TAKEN,
            f"Port {port} is already in use on node {pod.spec.get('nodeName')}, so the agent {pod} "
            f"of {cluster.key} cannot open it and has not checked in since it started. Its ports "
            f"are set by {' and '.join(BIND_VARIABLES)}.",
            inside=(pod,),
        )
    elif last_seen:
        text = f"The agent {pod} of {cluster.key} has not checked in since it started at {started}."
        yield Finding(Cause.AGENT_SILENT, text, inside=(pod,), since=pod.started)
    else:
        yield from has_checked_in(cluster)


AT_WORK = (is_installed, serves_the_registration, is_running, checked_in_since_it_started)


def _was_seen_earlier(cluster: Cluster) -> bool:
    """Fleet forgets the last check-in when it deploys an agent again."""
    changes = cluster.management.changes(FleetCluster, ("key", cluster.registration.key), 0)
    return any(isinstance(each.old, FleetCluster) and each.old.last_seen for each in changes)


def _taken_ports(cluster: Cluster, pod: Pod) -> Iterator[str]:
    for line in reversed(cluster.workload.log(pod, AGENT)):
        # The profiler's port is of no consequence: the agent goes on without it.
        yield from (port for port in _BIND_FAILURE.findall(line) if port != "6060")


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
