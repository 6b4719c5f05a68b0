"""Whether a cluster has one Fleet agent, and whether that agent is alive."""

from dataclasses import replace

from fleet_acceptance.checks.findings import Finding, Findings, listing, to_explain
from fleet_acceptance.kube import clock
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import FLEET
from fleet_acceptance.model.core import AGENT, Deployment, Pod
from fleet_acceptance.model.fleet import AgentConfig, AgentLease, FleetCluster
from fleet_acceptance.model.links import Link, Missing

# For clocks that differ between a workload cluster and the management cluster.
CLOCK_ALLOWANCE = 120
# What an agent logs just before its lease lapses may be the reason.
_LAST_WORDS = 60


def has_registered(cluster: Cluster) -> Findings:
    """Fleet removes old registration requests, so a check-in counts as proof too."""
    if not (cluster.granted_requests or cluster.registration.last_seen):
        lapse = "has not registered with Fleet"
        finding = _silent(cluster, lapse, _never_since(cluster), Link.AGENT_REGISTERED)
        yield replace(finding, about=(*finding.about, *cluster.requests[-1:]))


def has_checked_in(cluster: Cluster) -> Findings:
    if last_seen := cluster.registration.last_seen:
        cluster.saw(f"last check-in at {clock.stamp(last_seen)}")
    else:
        yield _silent(cluster, _never(cluster), _never_since(cluster))


def checked_in_recently(cluster: Cluster) -> Findings:
    yield from has_checked_in(cluster)
    registration, interval = cluster.registration, cluster.installation.check_in_interval
    age = cluster.management.now - (registration.last_seen or cluster.management.now)
    wanted = registration.spec.get("agentNamespace")
    reported = registration.at("status.agent.namespace")
    if wanted and reported and wanted != reported:
        text = f"The agent of {cluster.key} reports from namespace {reported}, expected {wanted}."
        yield Finding(Link.AGENT_INSTALLED, "its namespace", text, (registration,))
    if age > interval + CLOCK_ALLOWANCE:
        lapse = f"last checked in {clock.span(age)} ago, expected every {clock.span(interval)}"
        yield _silent(cluster, lapse, registration.last_seen)


def is_installed(cluster: Cluster) -> Findings:
    if cluster.own_agent:
        cluster.saw(f"{cluster.agent.kind} {cluster.agent}")
        return
    text = f"{cluster.key} has no Fleet agent in namespace {cluster.agent_namespace}"
    stopped = [agent for agent in cluster.workload.find(Deployment, "agent") if not agent.wanted]
    if cluster.agents:
        text += f", only {', '.join(map(str, cluster.agents))}"
    if stopped:
        text += f". Deployment {stopped[0]} is scaled to zero"
    about = (cluster.registration,)
    yield Finding(Link.AGENT_INSTALLED, "the agent", f"{text}.", about, (Deployment,), FLEET)


def is_the_only_one(cluster: Cluster) -> Findings:
    strays = [pod for pod in cluster.workload.find(Pod, "agent") if _is_a_stray(cluster, pod)]
    if len(running := [*cluster.agents, *strays]) > 1:
        heading = f"{cluster.key} runs {len(running)} Fleet agents, expected one"
        text = listing(heading, (agent.title for agent in running))
        yield Finding(Link.AGENT_INSTALLED, "a second agent", text, inside=tuple(running))
    else:
        yield from is_installed(cluster)


def _is_a_stray(cluster: Cluster, pod: Pod) -> bool:
    """Returns whether the pod is Fleet's agent, and runs without a Deployment or StatefulSet."""
    if not pod.alive or any(agent.selects(pod) for agent in cluster.agents):
        return False
    # Other products have an agent of this name too.
    is_fleets = not pod.owners or cluster.workload.get(AgentConfig, f"{pod.namespace}/{AGENT}")
    return bool(is_fleets) and not cluster.is_local(pod.namespace)


def serves_the_registration(cluster: Cluster) -> Findings:
    agent, registration = cluster.agent, cluster.registration
    config = cluster.workload.get(AgentConfig, f"{agent.namespace}/{AGENT}")
    client_id = cluster.client_id(agent.namespace)
    # An agent that registered itself derives its id, and stores none.
    self_registered = config and not client_id and not registration.secret_key
    if self_registered or (client_id and client_id == registration.spec.get("clientID")):
        cluster.saw(f"{agent} serves {registration}")
        return
    others = cluster.served_from(agent.namespace)
    served = min(map(str, others), default="no registration that Fleet knows")
    text = f"The agent {agent} on {cluster.key} serves {served}, expected {registration}."
    inside = (config or AgentConfig,)
    if others:
        because = f"The cluster is registered twice, and {served} has taken the agent over."
        about = (*others, registration)
        yield Finding(Link.IN_FLEET, "its registration", text, about, inside, because=because)
    else:
        because = "The clientID in the agent's ConfigMap belongs to no Fleet cluster."
        yield Finding(Link.AGENT_INSTALLED, "its clientID", text, inside=inside, because=because)


def is_running(cluster: Cluster) -> Findings:
    pods, lease, now = cluster.agent_pods, _lease(cluster), cluster.workload.as_of(AgentLease)
    troubled = cluster.troubled_pods_of(cluster.agent)
    if ready := [pod for pod in pods if pod not in troubled]:
        cluster.saw(f"{ready[0].name} on {ready[0].node}")
    else:
        problems = [f"{pod}: {pod.trouble}" for pod in troubled] or [f"{cluster.agent} has no pod"]
        text = listing(f"The agent of {cluster.key} is not running", problems)
        since = cluster.registration.last_seen if troubled else None
        inside = (*troubled, cluster.agent)
        yield Finding(Link.AGENT_RUNNING, "the agent", text, inside=inside, since=since)
    if lease and now > lease.expires + cluster.expectations.lease_slack:
        state = "looks ready, but " if ready else ""
        age = clock.span(now - lease.renewed)
        text = f"The agent of {cluster.key} {state}last renewed its lease {age} ago."
        since = lease.renewed - _LAST_WORDS
        yield Finding(Link.AGENT_RUNNING, "its lease", text, inside=(lease, *pods), since=since)


def checked_in_since_it_started(cluster: Cluster) -> Findings:
    """An agent that cannot bind a port logs that, stays ready and never reports."""
    pod, last_seen = _leading_pod(cluster), cluster.registration.last_seen
    if pod is None or pod.started is None:
        raise Missing(Link.AGENT_RUNNING, f"The agent of {cluster.key} has not started.")
    started = _began_to_report(cluster, pod) or pod.started
    if last_seen is None:
        yield from has_checked_in(cluster)
    elif last_seen > started:
        cluster.saw(f"started at {clock.stamp(started)}, checked in at {clock.stamp(last_seen)}")
    else:
        lapse = f"has not checked in since it started at {clock.stamp(started)}"
        yield _silent(cluster, lapse, started)


AT_WORK = (is_installed, serves_the_registration, is_running, checked_in_since_it_started)


def _silent(
    cluster: Cluster, lapse: str, since: float | None, link: Link = Link.CHECKED_IN
) -> Finding:
    pods = to_explain(cluster, lambda: cluster.agent_pods)
    text = f"The agent of {cluster.key} {lapse}."
    return Finding(link, "the agent", text, (cluster.registration,), pods, FLEET, since)


def _never(cluster: Cluster) -> str:
    if _has_lost_its_check_in(cluster):
        return "has not checked in with Fleet after the change"
    return "has never checked in with Fleet under its current registration"


def _never_since(cluster: Cluster) -> float | None:
    return None if _has_lost_its_check_in(cluster) else cluster.registration.created


def _has_lost_its_check_in(cluster: Cluster) -> bool:
    """Fleet forgets the last check-in when it deploys an agent again."""
    changes = cluster.management.changes(FleetCluster, ("key", cluster.registration.key), 0)
    earlier = (change.old for change in changes if isinstance(change.old, FleetCluster))
    return bool(cluster.acted_at) or any(registration.last_seen for registration in earlier)


def _lease(cluster: Cluster) -> AgentLease | None:
    return cluster.workload.get(AgentLease, f"{cluster.agent.namespace}/{AGENT}")


def _began_to_report(cluster: Cluster, pod: Pod) -> float | None:
    """Returns the time if it is not the pod's start. A standby starts when it gets the lease."""
    lease = _lease(cluster) if len(cluster.agent_pods) > 1 else None
    acquired = clock.parse(lease.spec.get("acquireTime")) if lease else None
    if acquired and acquired > (pod.started or 0):
        return acquired
    return pod.start_of(f"{AGENT}-clusterstatus")  # Before Fleet 0.12, this container checks in.


def _leading_pod(cluster: Cluster) -> Pod | None:
    """Returns the pod that holds the lease, since a standby replica never reports."""
    running = [pod for pod in cluster.agent_pods if pod.started]
    lease = _lease(cluster)
    holder = lease.spec.get("holderIdentity", "") if lease else ""
    # The holder is named after its pod or, on the host network, after its node.
    hosts = {holder, holder.rpartition("-")[0]}
    leading = [pod for pod in running if hosts & {pod.name, pod.node}]
    return min(leading or running, key=lambda pod: pod.started or 0, default=None)
