"""Relatives of the shipped defects in Fleet's bundles and agent."""

from functools import partial

from fleet_acceptance import clock
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.sandbox import kinds, objects
from fleet_acceptance.sandbox.api import Write
from fleet_acceptance.sandbox.faults.base import (
    Fault,
    add_cluster,
    delete_extra,
    drop,
    edit,
    every,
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


def _remove_the_agent(world: World) -> None:
    for workload in world.workloads:
        world.writer("user", workload).delete(
            workload.api.get(kinds.DEPLOYMENT, "cattle-fleet-system", "fleet-agent")
        )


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


FAULTS = (
    Fault(
        "group-count-stale",
        "The group does not count its member",
        r"counts 0 clusters, but selects 1",
        tampering=(edit("fleet", kinds.GROUP, {"status": {"clusterCount": 0}}, "status"),),
    ),
    Fault(
        "no-deployments-at-all",
        "Fleet deploys nothing to the cluster, which is therefore Ready",
        r"fleet-agent-cluster1 has no deployment for it",
        tampering=(drop("fleet", kinds.BUNDLE_DEPLOYMENT),),
    ),
    Fault(
        "cluster-namespace-missing",
        "Fleet's namespace for the cluster is missing, and the cluster is Ready for having nothing",
        r"namespace for the cluster, \S+ does not exist",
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
        strike=_leave_the_old_agent,
    ),
    Fault(
        "agent-removed",
        "The agent is gone, and its last check-in still looks recent",
        r"has no Fleet agent in namespace",
        strike=_remove_the_agent,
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
