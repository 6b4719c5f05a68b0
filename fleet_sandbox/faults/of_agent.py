"""Relatives of the shipped defects in the agents of Fleet and Rancher."""

from functools import partial

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json
from fleet_sandbox import kinds, objects
from fleet_sandbox.api import Write
from fleet_sandbox.faults.base import (
    UNTIL_A_QUIET_MOMENT,
    Fault,
    add_cluster,
    delete_extra,
    delete_inside,
    drop,
    edit,
    every,
    labels,
    message_bundle,
    of_extra,
    once_struck,
    replace_agent_pod,
)
from fleet_sandbox.world import World


def _is_agent(world: World, write: Write) -> bool:
    return write.name.startswith("fleet-agent")


def _without_variables(body: Json) -> Json:
    pod = body["spec"]["template"]["spec"]
    return {"spec": {"template": {"spec": {"containers": [pod["containers"][0] | {"env": []}]}}}}


def _leave_the_old_agent(world: World) -> None:
    for workload in world.workloads:
        writer = world.writer("user", workload)
        writer.apply(kinds.NAMESPACE, "", "fleet-system", {})
        spec = objects.pods_of({"app": "fleet-agent"}, "fleet-agent:old")
        writer.apply(kinds.STATEFUL_SET, "fleet-system", "fleet-agent", {"spec": spec})


def _age_the_lease(world: World) -> None:
    for workload in world.workloads:
        for lease in workload.api.within(kinds.LEASE, "cattle-fleet-system"):
            spec = {"renewTime": clock.stamp(clock.now() - 300, "microseconds")}
            world.writer("user", workload).patch(lease, {"spec": spec})


def _pile_up_requests(world: World) -> None:
    writer = world.writer("user")
    for number in range(12):
        writer.apply(kinds.REGISTRATION, "default", f"request-{number}", {})
    writer.api.catch_up()
    for request in writer.api.all(kinds.REGISTRATION):
        writer.status(request, {"clusterName": "cluster1", "granted": True})


def _flicker_a_second_agent(world: World) -> None:
    for workload in world.workloads:
        writer = world.writer("fault", workload)
        spec = objects.pods_of({"app": "fleet-agent"}, "fleet-agent:old")
        writer.apply(kinds.STATEFUL_SET, "default", "fleet-agent", {"spec": spec})
        workload.api.catch_up()
        writer.delete(workload.api.get(kinds.STATEFUL_SET, "default", "fleet-agent"))


def _cannot_register(why: str, world: World, write: Write) -> bool:
    error = f'Post \\"https://rancher/apis\\": {why}'
    for workload in world.workloads:
        for pod in workload.api.within(kinds.POD, "cattle-fleet-system"):
            world.log(pod.name, f'{{"msg":"Failed to register agent","error":"{error}"}}')
    return write.kind is not kinds.LEASE


def _deny_all_egress(world: World) -> None:
    policy = {"spec": {"podSelector": {}, "policyTypes": ["Egress"]}}
    for workload in world.workloads:
        writer = world.writer("user", workload)
        writer.apply(kinds.NETWORK_POLICY, "cattle-fleet-system", "deny-all", policy)


def _enforce_pod_security(world: World) -> None:
    for workload in world.workloads:
        enforced = labels({"pod-security.kubernetes.io/enforce": "restricted"})
        world.writer("user", workload).apply(kinds.NAMESPACE, "", "cattle-fleet-system", enforced)
    replace_agent_pod(world)


_DISTRUSTED = "x509: certificate signed by unknown authority"
_UNANSWERED = "dial tcp 192.0.2.7:443: i/o timeout"

FAULTS = (
    Fault(
        "agent-distrusts-the-server",
        "The agent runs, but Fleet gave it the wrong certificate authority",
        r"(?s)never checked in.*Log of .*signed by unknown authority",
        tampering=(drop("agent", when=partial(_cannot_register, _DISTRUSTED)),),
    ),
    Fault(
        "agent-cut-off-by-policy",
        "Fleet's policy for the agent's namespace is replaced by one that lets nothing out",
        r"(?s)never checked in.*i/o timeout.*NetworkPolicy cattle-fleet-system/deny-all",
        setup={"mode": "rancher"},
        tampering=(drop("agent", when=partial(_cannot_register, _UNANSWERED)),),
        strike=_deny_all_egress,
    ),
    Fault(
        "agent-pod-not-admitted",
        "PodSecurity refuses the agent's pod",
        r"(?s)has no pod.*violates PodSecurity",
        strike=_enforce_pod_security,
    ),
    Fault(
        "second-agent-comes-and-goes",
        "A second agent is there for a moment, again and again",
        r"(?s)then broke.*runs 2 Fleet agents",
        tick=every(0.5, _flicker_a_second_agent),
        timeout=UNTIL_A_QUIET_MOMENT,
    ),
    Fault(
        "rancher-agent-removed",
        "Rancher's agent is gone, and Rancher still shows the cluster as connected",
        r"as connected, but its agent's Deployment cattle-cluster-agent is not there",
        strike=delete_inside(kinds.DEPLOYMENT, "cattle-system", "cattle-cluster-agent"),
    ),
    Fault(
        "agent-bundle-missing",
        "No bundle holds the agent",
        r"no bundle holds its agent",
        tampering=(drop("fleet", kinds.BUNDLE, "apply", _is_agent),),
    ),
    Fault(
        "agent-bundle-left-behind",
        "The agent's bundle outlives its cluster",
        r"bundles.fleet.cattle.io default/fleet-agent-extra",
        prepare=add_cluster(),
        strike=delete_extra,
        tampering=(drop("fleet", kinds.BUNDLE, "delete", of_extra),),
    ),
    Fault(
        "registrations-pile-up",
        "Every agent start leaves another registration request",
        r"keeps 13 registration requests",
        strike=_pile_up_requests,
    ),
    Fault(
        "old-agent-left-running",
        "An upgrade leaves the previous agent in another namespace",
        r"(?s)runs 2 Fleet agents.*StatefulSet fleet-system/fleet-agent",
        stories=True,
        strike=_leave_the_old_agent,
    ),
    Fault(
        "agent-removed",
        "The agent is gone, and its last check-in still looks recent",
        r"has no Fleet agent in namespace",
        strike=delete_inside(kinds.DEPLOYMENT, "cattle-fleet-system", "fleet-agent"),
    ),
    Fault(
        "agent-hangs",
        "The agent's pod is ready, but it has stopped working",
        r"last renewed its lease",
        strike=_age_the_lease,
        tampering=(drop("agent", when=once_struck),),
    ),
    Fault(
        "agent-ignores-addresses",
        "The configured bind addresses do not reach the agent",
        r"FLEET_AGENT_METRICS_BIND_ADDRESS is ':8080', expected ':18080'",
        tampering=tuple(
            edit(actor, kinds.DEPLOYMENT, _without_variables, when=_is_agent)
            for actor in ("fleet", "agent")
        ),
    ),
    Fault(
        "agent-keeps-restarting",
        "The agent is replaced again and again",
        r"keeps being restarted",
        tick=every(0.7, replace_agent_pod),
    ),
    Fault(
        "agent-in-wrong-namespace",
        "The agent that reports is not in the configured namespace",
        r"reports from namespace fleet-system",
        tampering=(
            edit(
                "agent",
                kinds.FLEET_CLUSTER,
                {"status": {"agent": {"namespace": "fleet-system"}}},
                "status",
            ),
        ),
    ),
    Fault(
        "agent-bundle-doubled",
        "Two bundles hold the agent",
        r"2 bundles hold its agent",
        strike=lambda world: message_bundle(
            world, "default", "fleet-agent-cluster1-old", targets=[{"clusterName": "cluster1"}]
        ),
    ),
)
