"""Whether a cluster has one Fleet agent, and whether that agent is alive."""

import re

from fleet_acceptance import clock
from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.case import Case
from fleet_acceptance.model.core import AGENT, Deployment, Namespace, Pod
from fleet_acceptance.model.fleet import AgentConfig, AgentLease
from fleet_acceptance.model.shapes import BIND_VARIABLES

# For clocks that differ between a workload cluster and the management cluster.
CLOCK_ALLOWANCE = 120
_BIND_FAILURE = re.compile(r"listen tcp\S* \S*:(\d+): bind: address already in use")


def has_checked_in(case: Case) -> Findings:
    registration = case.registration
    if registration.last_seen is None:
        yield Finding(
            Cause.AGENT_SILENT,
            f"The agent of {case.key} has never checked in.",
            (registration,),
            _why_never_seen(case),
        )


def _why_never_seen(case: Case) -> str:
    home = case.registration.status.get("namespace")
    if home and not case.management.get(Namespace, home):
        return (
            f"Fleet's namespace for the cluster, {home}, does not exist, so the agent cannot "
            "register"
        )
    return (
        case.registration.import_error
        or "the agent is not running, cannot open its ports, or cannot reach this cluster"
    )


def checked_in_recently(case: Case) -> Findings:
    yield from has_checked_in(case)
    registration, interval = case.registration, case.installation.check_in_interval
    age = case.management.now - (registration.last_seen or case.management.now)
    wanted, reported = (
        registration.spec.get("agentNamespace"),
        registration.at("status.agent.namespace"),
    )
    if wanted and reported and wanted != reported:
        text = f"The agent of {case.key} reports from namespace {reported}, expected {wanted}."
        yield Finding(Cause.WRONG_AGENT, text, (registration,))
    if age > interval + CLOCK_ALLOWANCE:
        yield Finding(
            Cause.AGENT_SILENT,
            f"The agent of {case.key} last checked in {clock.span(age)} ago, expected every "
            f"{clock.span(interval)}.",
            (registration,),
            "the cluster is offline or its agent has stopped; Fleet stays Ready in both cases",
        )


def is_installed(case: Case) -> Findings:
    if case.own_agent is None:
        text = f"{case.key} has no Fleet agent in namespace {case.agent_namespace}"
        others = ", ".join(map(str, case.agents))
        yield Finding(
            Cause.NO_AGENT,
            f"{text}, only {others}." if others else f"{text}.",
            (Deployment, *case.agents),
            case.registration.import_error,
            on_workload=True,
        )


def is_the_only_one(case: Case) -> Findings:
    strays = [
        pod
        for pod in case.workload.find(Pod, "agent")
        if pod.alive and not pod.owners and not any(each.selects(pod) for each in case.agents)
    ]
    running = [*case.agents, *strays]
    if len(running) > 1:
        heading = f"{case.key} runs {len(running)} Fleet agents, expected one"
        yield Finding(
            Cause.SECOND_AGENT,
            listing(heading, (f"{each.kind} {each}" for each in running)),
            tuple(running),
            "a second registration installed its own, or an upgrade left the old one",
            on_workload=True,
        )
    else:
        yield from is_installed(case)


def serves_the_registration(case: Case) -> Findings:
    config = case.workload.get(AgentConfig, f"{case.agent.namespace}/{AGENT}")
    client_id = config.setting("clientID") if config else None
    if client_id and client_id == case.registration.spec.get("clientID"):
        return
    if config and not client_id and not case.registration.secret_key:
        return  # An agent that registered itself derives its id, and stores none.
    served = [each.key for each in case.registrations if each.spec.get("clientID") == client_id]
    yield Finding(
        Cause.WRONG_AGENT,
        f"The agent {case.agent} on {case.key} serves "
        f"{served[0] if served and client_id else 'no known registration'}, "
        f"expected {case.registration}.",
        (config or AgentConfig, case.agent),
        "two registrations share the agent's namespace, and the later one replaced the agent",
        on_workload=True,
    )


def is_running(case: Case) -> Findings:
    if not any(pod.is_true("Ready") for pod in case.agent_pods):
        problems = [f"{pod}: {pod.trouble}" for pod in case.agent_pods] or ["it has no pod"]
        text = listing(f"The agent of {case.key} is not running", problems)
        yield Finding(Cause.AGENT_DOWN, text, (*case.agent_pods, case.agent), on_workload=True)
    elif lease := _lease(case):
        age = case.workload.now - (clock.parse(lease.spec.get("renewTime")) or 0)
        # An archive's objects are collected over minutes, so its leases may look that old.
        slack = CLOCK_ALLOWANCE if case.source.frozen else 5
        if age > lease.spec.get("leaseDurationSeconds", 30) + slack:
            yield Finding(
                Cause.AGENT_DOWN,
                f"The agent of {case.key} looks ready, but last renewed its lease "
                f"{clock.span(age)} ago: it has stopped or hangs.",
                (lease, *case.agent_pods),
                on_workload=True,
            )


def checked_in_since_it_started(case: Case) -> Findings:
    """An agent that cannot bind a port logs that, stays ready and never reports."""
    pod = _leading_pod(case)
    if pod is None or pod.started is None:
        yield Finding(
            Cause.AGENT_DOWN, f"The agent of {case.key} has not started.", (Pod,), on_workload=True
        )
        return
    if (case.registration.last_seen or 0) > pod.started:
        return
    silent = f"has not checked in since it started at {clock.stamp(pod.started)}"
    log = "\n".join(case.workload.log(pod, AGENT))
    if ports := _BIND_FAILURE.findall(log):
        yield Finding(
            Cause.PORT_TAKEN,
            f"Port {ports[-1]} is already in use on node {pod.spec.get('nodeName')}, so the agent "
            f"{pod} of {case.key} cannot open it and {silent}.",
            (pod,),
            "the node runs something else there; move the agent with "
            f"{' and '.join(BIND_VARIABLES)}",
            on_workload=True,
        )
        return
    addresses = " or ".join(bind_addresses(pod.spec).values())
    yield Finding(
        Cause.AGENT_SILENT,
        f"The agent {pod} of {case.key} {silent}.",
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


def _lease(case: Case) -> AgentLease | None:
    return case.workload.get(AgentLease, f"{case.agent.namespace}/{AGENT}")


def _leading_pod(case: Case) -> Pod | None:
    """A standby replica never reports. The holder is a pod or, on the host network, its node."""
    running = [pod for pod in case.agent_pods if pod.started]
    lease = _lease(case)
    holder = lease.spec.get("holderIdentity", "") if lease else ""
    hosts = {holder, holder.rpartition("-")[0]}
    leading = [pod for pod in running if hosts & {pod.name, pod.spec.get("nodeName")}]
    return min(leading or running, key=lambda pod: pod.started or 0, default=None)
