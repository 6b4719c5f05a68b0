"""Relatives of the shipped defects in Fleet's bundles and agent."""

from functools import partial

from fleet_acceptance import clock
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.sandbox import kinds, objects, seed
from fleet_acceptance.sandbox.api import Write
from fleet_acceptance.sandbox.faults.base import (
    UNTIL_A_QUIET_MOMENT,
    Fault,
    add_cluster,
    delete_extra,
    delete_inside,
    drop,
    edit,
    every,
    labels,
    meddle,
    message_bundle,
    of_extra,
    once_struck,
    replace_agent_pod,
)
from fleet_acceptance.sandbox.world import World


def _is_calico(world: World, write: Write) -> bool:
    return write.name == "calico-cni"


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


def _copy_a_deployment(namespace: str, world: World) -> None:
    original = min(world.management.all(kinds.BUNDLE_DEPLOYMENT), key=str)
    copy = {"metadata": {"labels": original.labels}, "spec": original.spec}
    world.writer("user").apply(
        kinds.BUNDLE_DEPLOYMENT, namespace or original.namespace, "copy", copy
    )


def _delete_the_bundle(world: World) -> None:
    world.writer("user").delete(world.management.get(kinds.BUNDLE, "default", "stuck"))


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


def _add_an_offline_peer(world: World) -> None:
    edge = labels({"cni": "calico"}) | {"spec": {"templateValues": _EDGE_VALUES}}
    world.writer("user").apply(kinds.FLEET_CLUSTER, "default", "edge-7", edge)


def _waits_for_its_turn(world: World, write: Write) -> bool:
    return once_struck(world, write) and _is_calico(world, write) and "edge" not in write.namespace


def _add_a_neighbour(world: World) -> None:
    """It got its label from the migration script, which later clusters do not."""
    neighbour = labels({"tier": "edge"}) | {"spec": {"kubeConfigSecret": "older-kubeconfig"}}
    world.writer("user").apply(kinds.FLEET_CLUSTER, "fleet-default", "c-older", neighbour)
    mapping: Json = {"bundleSelector": {}, "namespaceSelector": {}}
    world.writer("user").apply(kinds.MAPPING, "classes", "migration", mapping)
    targets = [{"clusterSelector": {"matchLabels": {"tier": "edge"}}}]
    message_bundle(world, "classes", "monitoring", targets=targets)


_DISTRUSTED = "x509: certificate signed by unknown authority"
_UNANSWERED = "dial tcp 192.0.2.7:443: i/o timeout"
_EDGE_VALUES = {"Cluster": {"spec": {"clusterNetwork": {"pods": {"cidrBlocks": ["10.9.0.0/16"]}}}}}

FAULTS = (
    Fault(
        "fleet-stops-leading",
        "Fleet's Deployment is available, but its controller has stopped",
        r"(?s)nobody renews its lease.*fleet-agentmanagement-lock",
        strike=lambda world: seed.hold_lease(world, seed.FLEET_LEASES[2], clock.now() - 600, 30),
    ),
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
        "cluster-never-ready",
        "Fleet's sum of the cluster's bundles has gone stale",
        r"reports 1 of 2 bundles ready",
        tampering=(
            edit("fleet", kinds.FLEET_CLUSTER, {"status": {"summary": {"ready": 1}}}, "status"),
        ),
    ),
    Fault(
        "helmop-change-refused",
        "A HelmOp asks for a version that does not exist, and stays Ready with the old one",
        r"refused HelmOp classes/calico-cni.*9\.9\.9",
        strike=meddle(kinds.HELM_OP, lambda _: {"spec": {"helm": {"version": "9.9.9"}}}, "classes"),
    ),
    Fault(
        "helmop-values-not-taken",
        "A HelmOp's new values never reach its bundle, and both stay Ready",
        r"not taken the change of HelmOp classes/calico-cni.*differs from it in helm.values",
        strike=meddle(
            kinds.HELM_OP, lambda _: {"spec": {"helm": {"values": {"mtu": 1400}}}}, "classes"
        ),
        tampering=(drop("fleet", kinds.BUNDLE, "apply", once_struck),),
    ),
    Fault(
        "rancher-agent-removed",
        "Rancher's agent is gone, and Rancher still shows the cluster as connected",
        r"as connected, but its agent's Deployment cattle-cluster-agent is not there",
        strike=delete_inside(kinds.DEPLOYMENT, "cattle-system", "cattle-cluster-agent"),
    ),
    Fault(
        "paused-before-it-arrived",
        "A pause holds back an add-on's first installation",
        r"greeting has never been applied to default/cluster1: it is paused",
        prepare=lambda world: message_bundle(world, "classes", paused=True),
    ),
    Fault(
        "add-on-gone-but-ready",
        "An add-on's Deployment was deleted, and Fleet still reports it as ready",
        r"(?s)reports Bundle classes/calico-cni as ready.*tigera-operator is not there",
        strike=delete_inside(kinds.DEPLOYMENT, "tigera-operator", "tigera-operator"),
        tampering=(drop("agent", kinds.BUNDLE_DEPLOYMENT, when=once_struck),),
    ),
    Fault(
        "rollout-held-by-a-peer",
        "An offline cluster uses up the rollout's allowance",
        r"(?s)rollout of Bundle classes/calico-cni waits.*default/edge-7",
        strike=_add_an_offline_peer,
        tampering=(
            edit(
                "fleet",
                kinds.BUNDLE_DEPLOYMENT,
                {"spec": {"stagedDeploymentID": "s-next"}},
                when=_waits_for_its_turn,
            ),
        ),
    ),
    Fault(
        "add-on-reaches-only-a-neighbour",
        "Without CAAPF, a new cluster lacks the label that its add-on targets",
        r"monitoring does not reach default/cluster1 .* although it reaches fleet-default/c-older",
        setup={"mode": "rancher", "cluster": labels({"tier": "edge"})},
        prepare=_add_a_neighbour,
        tampering=(edit("turtles", kinds.RANCHER_CLUSTER, labels({"tier": None})),),
    ),
    Fault(
        "group-count-stale",
        "The group does not count its member",
        r"counts 0 clusters, but selects 1",
        tampering=(edit("fleet", kinds.GROUP, {"status": {"clusterCount": 0}}, "status"),),
    ),
    Fault(
        "no-deployments-at-all",
        "Fleet deploys nothing to the cluster, which is therefore Ready",
        r"fleet-agent-cluster1 targets default/cluster1, but has no deployment for it",
        tampering=(drop("fleet", kinds.BUNDLE_DEPLOYMENT),),
    ),
    Fault(
        "cluster-namespace-missing",
        "Fleet's namespace for the cluster is missing, and the cluster is Ready for having nothing",
        r"namespace for the cluster \S+ \S+ does not exist",
        tampering=(
            drop("fleet", kinds.NAMESPACE, when=lambda _, write: write.name.startswith("cluster-")),
            drop("agent"),
        ),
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
        "deployment-left-behind",
        "A bundle stays deployed after it stopped targeting the cluster",
        r"greeting is still deployed although it no longer targets",
        prepare=lambda world: message_bundle(world, "default"),
        strike=lambda world: message_bundle(world, "default", targets=[{"clusterName": "another"}]),
        tampering=(drop("fleet", kinds.BUNDLE_DEPLOYMENT, "delete"),),
    ),
    Fault(
        "cni-bundle-modified",
        "Calico has drifted from its bundle",
        r"calico-cni is modified",
        tampering=(
            edit(
                "agent",
                kinds.BUNDLE_DEPLOYMENT,
                {"status": {"nonModified": False}},
                "status",
                _is_calico,
            ),
        ),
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
    Fault(
        "deployment-doubled",
        "A bundle is deployed twice to the cluster",
        r"classes/calico-cni is deployed 2 times",
        strike=partial(_copy_a_deployment, ""),
    ),
    Fault(
        "deployment-misplaced",
        "A deployment lies outside its cluster's namespace",
        r"fleet-default/copy: it is not in the namespace",
        strike=partial(_copy_a_deployment, "fleet-default"),
        tampering=(drop("fleet", kinds.BUNDLE_DEPLOYMENT, "delete"),),
    ),
    Fault(
        "bundle-deletion-stuck",
        "A deleted bundle is held by Fleet's finalizer",
        r"default/stuck was deleted .* fleet.cattle.io/bundle-finalizer",
        prepare=lambda world: message_bundle(world, "default", "stuck"),
        strike=_delete_the_bundle,
        tampering=(drop("fleet", kinds.BUNDLE, "finalize", once_struck),),
    ),
)
