"""Defects that were released. The scenarios that catch them are tagged with their reports."""

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Write
from fleet_sandbox.scenes.actions import (
    EXTRA,
    add_bundle,
    add_cluster,
    annotations,
    delete_extra,
    every,
    first,
    labels,
    mark_namespace,
    patch_first,
    replace_agent_pod,
)
from fleet_sandbox.scenes.scene import Scene
from fleet_sandbox.scenes.tampering import drop, edit, once_struck
from fleet_sandbox.setup import CLASS_NAMESPACE
from fleet_sandbox.world import World

_NO_HANDOVER = edit("turtles", kinds.RANCHER_CLUSTER, annotations({objects.EXTERNAL: None}))
_UNMARKED = labels({objects.AUTO_IMPORT: None})
_STARTED_LONG_AGO = {"status": {"startTime": "2020-01-01T00:00:00Z"}}
_BAD_RELEASE = {
    "status": {
        "appliedDeploymentID": None,
        "conditions": objects.ready_condition("invalid release name: longer than 53"),
    }
}


def _only_one_replica_is_up(body: Json) -> Json:
    initialized, available = body["status"]["conditions"]
    return {"status": {"conditions": [initialized, available | {"status": "False"}]}}


def _is_agent(world: World, write: Write) -> bool:
    return write.name.startswith("fleet-agent")


def _is_agent_after_upgrade(world: World, write: Write) -> bool:
    return once_struck(world, write) and _is_agent(world, write)


def _crashing_init_container(body: Json) -> Json:
    def waiting(name: str, reason: str, restarts: int) -> list[Json]:
        return [objects.container_status(name, name, {"waiting": {"reason": reason}}, restarts)]

    status = {
        "conditions": [{"type": "Ready", "status": "False"}],
        "initContainerStatuses": waiting("fleet-agent-register", "CrashLoopBackOff", 7),
        "containerStatuses": waiting("fleet-agent", "PodInitializing", 0),
    }
    return {"status": status | {"phase": "Pending"}}


def _is_for_the_cluster(world: World, write: Write) -> bool:
    return write.namespace != CLASS_NAMESPACE or write.kind is kinds.MAPPING


def _name_is_too_long(world: World, write: Write) -> bool:
    return len(write.name) > 53


def _rotate_the_tolerations(cluster: Resource) -> Json:
    head, *rest = cluster.spec["agentTolerations"]
    return {"spec": {"agentTolerations": [*rest, head]}}


def _copy_the_version_into_the_values(cluster: Resource) -> Json:
    version = {"resourceVersion": cluster.metadata["resourceVersion"]}
    return {"spec": {"templateValues": {"ControlPlane": {"metadata": version}}}}


def _copy_the_version_into_an_annotation(group: Resource) -> Json:
    return annotations({"applied": group.metadata["resourceVersion"]})


def _go_offline(world: World) -> None:
    seen = clock.stamp(clock.now() - 3 * 3600)
    world.writer("scene").status(first(world, kinds.FLEET_CLUSTER), {"agent": {"lastSeen": seen}})


def _fight_over_a_label(world: World) -> None:
    patch_first(kinds.FLEET_CLUSTER, lambda _: labels({"env": "staging"}))(world)
    patch_first(kinds.CLUSTER, lambda _: labels({"env": "production"}))(world)


def _leave_a_copy_behind(world: World) -> None:
    for namespace in (CLASS_NAMESPACE, "fleet-default"):
        add_bundle(world, namespace)


def _clean_up_is_forbidden(world: World, write: Write) -> bool:
    if removing := _removes_caapfs_finalizer(world, write):
        world.log("caapf", f"error: clean-up of {write.name} failed: HTTP 403 Forbidden")
    return removing


def _is_for_extra(world: World, write: Write) -> bool:
    return EXTRA in write.name


def _removes_caapfs_finalizer(world: World, write: Write) -> bool:
    return objects.CAAPF_FINALIZER not in write.body["metadata"]["finalizers"]


SCENES = (
    Scene(
        "double-registration",
        "Rancher and CAAPF both register the cluster, each with an agent",
        r"(?s)registered in Fleet 2 times.*by Rancher.*externally-managed",
        one_failure=True,
        stories=True,
        setup={"config": {"cluster": {"agentNamespace": "fleet-addon-agent"}}},
        tampering=(_NO_HANDOVER,),
    ),
    Scene(
        "agent-taken-over",
        "Rancher's agent replaces CAAPF's in the same namespace",
        r"(?s)registered in Fleet 2 times.*fleet-default/c-",
        also_says=r"serves fleet-default/c-\w+, expected default/cluster1",
        tampering=(_NO_HANDOVER,),
    ),
    Scene(
        "handover-annotation-lost",
        "Rancher is not told to leave Fleet to CAAPF",
        r"lacks the annotation provisioning.cattle.io/externally-managed",
        tampering=(_NO_HANDOVER, drop("rancher", kinds.FLEET_CLUSTER)),
    ),
    Scene(
        "nobody-registers",
        "Rancher is told to leave Fleet to a CAAPF that is not there",
        r"externally-managed, but CAAPF is not in use",
        setup={"mode": "rancher"},
        tampering=(
            edit("turtles", kinds.RANCHER_CLUSTER, annotations({objects.EXTERNAL: "true"})),
        ),
    ),
    Scene(
        "import-waits-for-all-replicas",
        "CAAPF waits for control-plane replicas that need an add-on",
        r"(?s)has not registered it.*initialized, but not yet available",
        tampering=(
            edit("capi", kinds.CLUSTER, _only_one_replica_is_up, "status"),
            drop("caapf", kinds.FLEET_CLUSTER),
        ),
    ),
    Scene(
        "existing-cluster-missed",
        "CAAPF overlooks a cluster that is selected through its namespace",
        r"CAAPF has not registered it",
        setup={"cluster": _UNMARKED},
        prepare=mark_namespace,
        tampering=(drop("caapf", when=_is_for_the_cluster),),
    ),
    Scene(
        "unselected-cluster-imported",
        "With no FleetAddonConfig, CAAPF takes a cluster that nobody marked",
        r"extra is not marked for import, but Fleet has it",
        setup={"config": None},
        prepare=add_cluster(_UNMARKED),
    ),
    Scene(
        "reimport-after-removal",
        "A cluster removed from Rancher comes straight back",
        r"removed from Rancher, but came back",
        provoked_by="removal",
        tampering=(drop("turtles", kinds.CLUSTER, "patch"),),
    ),
    Scene(
        "agent-init-crash-loop",
        "After an upgrade the agent's registration container keeps crashing",
        r"fleet-agent-register is in CrashLoopBackOff",
        setup={"agent_kind": "StatefulSet"},
        strike=replace_agent_pod,
        tampering=(
            edit("nodes", kinds.POD, _crashing_init_container, "status", _is_agent_after_upgrade),
        ),
    ),
    Scene(
        "host-port-taken",
        "The node already uses the agent's metrics port, as on GKE",
        r"Because .*:8080: bind: address already in use",
        one_failure=True,
        stories=True,
        setup={"config": {"cluster": {"agentEnvVars": None}}, "taken_ports": (8080,)},
    ),
    Scene(
        "hostnetwork-rollout-hang",
        "A host-network agent is replaced by rolling update",
        r"RollingUpdate, expected Recreate",
        setup={"recreates_agent": False},
    ),
    Scene(
        "agent-needs-the-cni-it-delivers",
        "The agent uses the pod network that it is meant to install",
        r"not on the host network",
        one_failure=True,
        setup={"config": {"cluster": {"hostNetwork": None}}},
    ),
    Scene(
        "toleration-order-redeploys",
        "The same tolerations are written in ever new orders",
        # One new order also takes the field from CAAPF, and a run may see that first.
        r"tolerations .* in another order",
        also_says=r"were written in another order, and each new order redeploys",
        tampering=(drop("caapf", kinds.FLEET_CLUSTER, when=once_struck),),
        tick=every(0.6, patch_first(kinds.FLEET_CLUSTER, _rotate_the_tolerations)),
    ),
    Scene(
        "long-name-breaks-agent-bundle",
        "A long cluster name makes the agent's Helm release name invalid",
        r"(?s)not applied.*invalid release name",
        setup={"first_name": "long-" + "n" * 58},
        tampering=(
            edit("agent", kinds.BUNDLE_DEPLOYMENT, _BAD_RELEASE, "status", _name_is_too_long),
        ),
    ),
    Scene(
        "offline-cluster-still-ready",
        "A cluster has been offline for hours and Fleet still shows it as Ready",
        r"last checked in 3h ago",
        strike=_go_offline,
        tampering=(
            edit("nodes", kinds.POD, _STARTED_LONG_AGO, "status", _is_agent),
            drop("agent", kinds.FLEET_CLUSTER, when=once_struck),
        ),
    ),
    Scene(
        "workspace-annotation-missing",
        "The cluster's namespace may not become a Fleet workspace",
        r"lacks the annotation field.cattle.io/allow-fleetworkspace",
        tampering=(drop("caapf", kinds.NAMESPACE),),
    ),
    Scene(
        "apply-conflict-freezes-sync",
        "Another writer owns a label, so all of CAAPF's updates fail",
        r"label env is 'staging', expected 'production'",
        strike=_fight_over_a_label,
    ),
    Scene(
        "fleet-cluster-patch-loop",
        "CAAPF's write to the Fleet cluster triggers its next one",
        r"clusters.fleet.cattle.io default/cluster1 was rewritten \d+ times",
        tick=every(0.1, patch_first(kinds.FLEET_CLUSTER, _copy_the_version_into_the_values)),
    ),
    Scene(
        "group-version-churn",
        "Writes that change nothing keep giving the group new versions",
        r"clustergroups.fleet.cattle.io \S+ was rewritten \d+ times",
        tick=every(0.1, patch_first(kinds.GROUP, _copy_the_version_into_an_annotation)),
    ),
    Scene(
        "missing-template-values-block-all",
        "One cluster lacks template values, so no cluster gets the CNI",
        r"default/extra does not match its CAPI cluster: its template values lack",
        prepare=add_cluster(),
        tampering=(
            edit(
                "caapf", kinds.FLEET_CLUSTER, {"spec": {"templateValues": None}}, when=_is_for_extra
            ),
        ),
    ),
    Scene(
        "calico-operator-hangs",
        "Calico's operator is installed outside its own namespace",
        r"(?s)calico is not running.*operator default/tigera-operator has made no DaemonSet",
        setup={"calico": {"defaultNamespace": None}},
    ),
    Scene(
        "migration-loses-targeting",
        "After the move to Rancher, the CNI's HelmOp no longer reaches the cluster",
        r"(?s)calico-cni does not reach default/cluster1.*fleet-default",
        setup={"mode": "rancher", "calico": {"keepResources": True}},
        prepare=lambda world: seed.add_calico(world, CLASS_NAMESPACE),
    ),
    Scene(
        "migration-uninstalls-workloads",
        "After the move to Rancher, the new agent removes what the old one installed",
        r"lacks keepResources",
        setup={"mode": "rancher"},
        prepare=_leave_a_copy_behind,
    ),
    Scene(
        "finalizer-stuck-mapping-gone",
        "CAAPF's clean-up trips over the mapping that it has already deleted",
        r"elsewhere/extra was deleted .* held by the finalizer fleet.addons",
        prepare=add_cluster(namespace="elsewhere"),
        strike=delete_extra,
        tampering=(drop("caapf", kinds.CLUSTER, "finalize", _removes_caapfs_finalizer),),
    ),
    Scene(
        "finalizer-stuck-no-permission",
        "CAAPF may not clean up, so a deletion never ends",
        r"held by the finalizer fleet.addons",
        provoked_by="deletion",
        tampering=(
            drop("caapf", kinds.MAPPING, "delete"),
            drop("caapf", kinds.CLUSTER, "finalize", _clean_up_is_forbidden),
        ),
    ),
    Scene(
        "finalizer-outlives-caapf",
        "CAAPF is turned off and its finalizer stays",
        r"CAAPF is not in use, but .* still has its finalizer",
        setup={
            "mode": "rancher",
            "cluster": {"metadata": {"finalizers": [objects.CAAPF_FINALIZER]}},
        },
        tampering=(drop("turtles", kinds.CLUSTER, "finalize", _removes_caapfs_finalizer),),
    ),
    Scene(
        "cluster-namespace-orphaned",
        "Fleet's namespace for a cluster outlives the cluster",
        r"namespaces cluster-default-extra-\w+: its Fleet cluster default/extra is gone",
        prepare=add_cluster(),
        strike=delete_extra,
        tampering=(drop("fleet", kinds.NAMESPACE, "delete"),),
    ),
)
