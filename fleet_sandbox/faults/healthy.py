"""Unusual installations with nothing wrong. A failure on one of these is a false alarm."""

from fleet_acceptance.kube import clock
from fleet_sandbox import charts, kinds, objects, seed
from fleet_sandbox.api import Write
from fleet_sandbox.faults.base import (
    EXTRA,
    Fault,
    add_cluster,
    annotations,
    delete_extra,
    drop,
    labels,
    mark_namespace,
    message_bundle,
    of_extra,
    plugin_bundle,
)
from fleet_sandbox.standins import caapf, capi
from fleet_sandbox.world import World

_DELAY = 3.0
_OFF = {"patchResource": None, "setOwnerReferences": None}


def _is_early(world: World, write: Write) -> bool:
    """True until a few seconds after the sandbox has opened, so that a run has to wait."""
    early = world.opened_at is None or clock.now() < world.opened_at + _DELAY
    if early:
        world.wake_in(0.5, busy=False)
    return early


def _is_early_in_the_rollout(world: World, write: Write) -> bool:
    return world.struck_at is not None and _is_early(world, write)


def _start_a_rollout(world: World) -> None:
    for workload in world.workloads:
        agent = workload.api.get(kinds.DEPLOYMENT, "cattle-fleet-system", "fleet-agent")
        assert agent
        world.writer("user", workload).patch(
            agent, {"spec": {"template": annotations({"upgrade": "1"})}}
        )


def _machines_take_long(world: World, write: Write) -> bool:
    return of_extra(world, write) and capi.FINALIZER not in write.body["metadata"]["finalizers"]


def _add_unrelated_things(world: World) -> None:
    writer = world.writer("user")
    seed.plant_cluster(world, "default", "unmarked", labels({objects.AUTO_IMPORT: None}))
    # The same name as the judged cluster, with a workload cluster of its own.
    seed.plant_cluster(world, "elsewhere", "cluster1", {}, with_workload=True)
    seed.plant_cluster(
        world,
        "elsewhere",
        "opted-out",
        labels({caapf.OPT_OUT: "true", objects.AUTO_IMPORT: "false"}),
    )
    for name, workspace in (("local", "fleet-local"), ("c-m-other", "fleet-default")):
        writer.apply(kinds.NAMESPACE, "", workspace, {})
        writer.apply(
            kinds.RANCHER_CLUSTER,
            "",
            name,
            {"spec": {"displayName": "cluster1", "fleetWorkspaceName": workspace}},
        )
        marks = labels(
            {
                "management.cattle.io/cluster-name": name,
                "management.cattle.io/cluster-display-name": "cluster1",
            }
        )
        writer.apply(
            kinds.FLEET_CLUSTER,
            workspace,
            name,
            marks | {"spec": {"kubeConfigSecret": f"{name}-kubeconfig"}},
        )
    writer.apply(
        kinds.GROUP,
        "default",
        "production",
        {"spec": {"selector": {"matchLabels": {"env": "production"}}}},
    )
    message_bundle(world, "default")
    message_bundle(world, "fleet-default", "never-ready")
    message_bundle(world, "default", "for-others", targets=[{"clusterGroup": "production"}])


def _leave_an_evicted_agent_pod(world: World) -> None:
    for workload in world.workloads:
        writer = world.writer("user", workload)
        pod = objects.pods_of({"app": "fleet-agent"}, "fleet-agent:old", nodeName="retired")[
            "template"
        ]
        writer.apply(kinds.POD, "cattle-fleet-system", "fleet-agent-evicted", pod)
        workload.api.catch_up()
        if stored := workload.api.get(kinds.POD, "cattle-fleet-system", "fleet-agent-evicted"):
            writer.status(stored, {"phase": "Failed", "reason": "Evicted"})


def _install_calico_by_hand(world: World) -> None:
    for workload in world.workloads:
        writer, (operator, installation) = world.writer("user", workload), charts.objects(_POOL)
        writer.apply(kinds.NAMESPACE, "", charts.NAME, {})
        writer.apply(kinds.DEPLOYMENT, charts.NAME, charts.NAME, operator)
        writer.apply(kinds.INSTALLATION, "", "default", installation)


def _install_a_fleet_of_its_own(world: World) -> None:
    for workload in world.workloads:
        writer = world.writer("user", workload)
        for namespace, name in (
            ("cattle-fleet-system", "fleet-controller"),
            ("cattle-fleet-local-system", "fleet-agent"),
        ):
            writer.apply(kinds.NAMESPACE, "", namespace, {})
            spec = objects.pods_of({"app": name}, name)
            writer.apply(kinds.DEPLOYMENT, namespace, name, {"spec": spec})


_POOL = {"calicoNetwork": {"ipPools": [{"cidr": "10.42.128.0/17"}]}}
_HALF_THE_RANGE = {"installation": _POOL}

HEALTHY = (
    Fault("healthy", "Rancher with CAAPF, as Turtles' chart sets it up", stories=True),
    Fault(
        "healthy-rancher-mode",
        "Rancher registers clusters, without CAAPF",
        setup={"mode": "rancher"},
    ),
    Fault("healthy-standalone", "CAAPF without Rancher", setup={"mode": "standalone"}),
    Fault(
        "healthy-no-config",
        "CAAPF alone with no FleetAddonConfig",
        setup={"mode": "standalone", "config": None},
    ),
    Fault("healthy-capi-v1beta1", "Cluster API before 1.11", setup={"capi_version": "v1beta1"}),
    Fault("healthy-statefulset-agent", "Fleet 0.10 and 0.11", setup={"agent_kind": "StatefulSet"}),
    Fault(
        "healthy-agent-replicas", "An agent with two standby replicas", setup={"agent_replicas": 3}
    ),
    Fault(
        "healthy-naming",
        "Fleet clusters get a prefix and a suffix",
        setup={"config": {"cluster": {"naming": {"prefix": "capi-", "suffix": "-eu"}}}},
    ),
    Fault(
        "healthy-no-class", "A cluster without a ClusterClass", setup={"class_placement": "none"}
    ),
    Fault(
        "healthy-marked-by-namespace",
        "The namespace is marked, and the class is in it",
        setup={"class_placement": "beside", "cluster": labels({objects.AUTO_IMPORT: None})},
        prepare=mark_namespace,
    ),
    Fault(
        "healthy-switches-off",
        "CAAPF neither patches, owns nor shares",
        setup={"config": {"clusterClass": _OFF, "cluster": _OFF | {"applyClassGroup": None}}},
        prepare=lambda world: seed.plant_calico(world, "default"),
    ),
    Fault(
        "healthy-no-variables",
        "Turtles before 0.27, with the default ports",
        setup={"config": {"cluster": {"agentEnvVars": None}}},
    ),
    Fault("healthy-kindnet", "kindnet, from a Bundle", setup={"cni": "kindnet"}),
    Fault(
        "healthy-flannel",
        "Flannel, from a Bundle",
        setup={"calico": None, "cluster": labels({"cni": None})},
        prepare=lambda world: plugin_bundle(world, "network", "kube-flannel-ds"),
    ),
    Fault(
        "healthy-part-of-the-range",
        "Calico's pool is half of the pod CIDR",
        setup={"calico": {"helm": {"templateValues": None, "values": _HALF_THE_RANGE}}},
    ),
    Fault(
        "healthy-other-provider",
        "The label says Calico, and another add-on provider brings it",
        setup={"calico": None},
        strike=_install_calico_by_hand,
    ),
    Fault(
        "healthy-own-fleet",
        "The workload cluster runs a Fleet of its own, with its local agent",
        strike=_install_a_fleet_of_its_own,
    ),
    Fault(
        "healthy-paused-update",
        "An add-on that has arrived is paused",
        prepare=lambda world: message_bundle(world, "classes"),
        strike=lambda world: message_bundle(world, "classes", paused=True),
    ),
    Fault(
        "healthy-resource-set",
        "The CNI comes from a ClusterResourceSet",
        setup={"cni": "resource-set"},
    ),
    Fault(
        "healthy-slow-controllers",
        "CAAPF and Turtles start late",
        tampering=(drop("caapf", when=_is_early), drop("turtles", when=_is_early)),
    ),
    Fault(
        "healthy-rollout",
        "The agent is being replaced when the run starts",
        strike=_start_a_rollout,
        tampering=(drop("nodes", kinds.POD, "status", _is_early_in_the_rollout),),
    ),
    Fault(
        "healthy-deletion",
        "Another cluster is waiting for its machines to go",
        prepare=add_cluster(),
        strike=delete_extra,
        tampering=(drop("capi", kinds.CLUSTER, "finalize", _machines_take_long),),
    ),
    Fault(
        "healthy-busy-rancher",
        "Unrelated clusters, namesakes, other bundles and an evicted agent pod",
        prepare=_add_unrelated_things,
        strike=_leave_an_evicted_agent_pod,
    ),
    Fault(
        "healthy-sibling",
        "A second cluster shares the class",
        prepare=lambda world: seed.plant_cluster(world, "default", EXTRA, {}, with_workload=True),
    ),
)
