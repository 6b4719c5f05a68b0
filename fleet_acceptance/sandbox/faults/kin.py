"""Relatives of the shipped defects: each thing missing, doubled, misplaced, stale or left behind."""

from functools import partial

from fleet_acceptance import clock
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.sandbox import kinds, objects
from fleet_acceptance.sandbox.api import Write
from fleet_acceptance.sandbox.faults.base import (
    EXTRA,
    Fault,
    add_cluster,
    annotations,
    delete_extra,
    drop,
    edit,
    every,
    first,
    labels,
    mark_namespace,
    meddle,
    message_bundle,
    of_extra,
    once_struck,
    replace_agent_pod,
)
from fleet_acceptance.sandbox.setup import CLASS_NAMESPACE
from fleet_acceptance.sandbox.standins import caapf
from fleet_acceptance.sandbox.world import World


def _beside_class(world: World, write: Write) -> bool:
    return write.namespace == CLASS_NAMESPACE


def _beside_cluster(world: World, write: Write) -> bool:
    return not _beside_class(world, write)


def _is_calico(world: World, write: Write) -> bool:
    return write.name == "calico-cni"


def _is_agent(world: World, write: Write) -> bool:
    return write.name.startswith("fleet-agent")


def _without_variables(body: Json) -> Json:
    pod = body["spec"]["template"]["spec"]
    return {"spec": {"template": {"spec": {"containers": [pod["containers"][0] | {"env": []}]}}}}


def _enrol_opted_out_cluster(world: World) -> None:
    mark_namespace(world)
    cluster = world.management.get(kinds.CLUSTER, "default", EXTRA)
    assert cluster
    caapf.register(
        world.hands("caapf"), cluster, first(world, kinds.ADDON_CONFIG, "").spec["cluster"]
    )


def _flicker_a_duplicate(world: World) -> None:
    hands = world.hands("fault")
    spec = {"kubeConfigSecret": "cluster1-kubeconfig", "kubeConfigSecretNamespace": "default"}
    hands.apply(kinds.FLEET_CLUSTER, "fleet-default", "copy", {"spec": spec})
    hands.delete(first(world, kinds.FLEET_CLUSTER, "fleet-default"))


def _import_into_rancher_again(world: World) -> None:
    record = first(world, kinds.RANCHER_CLUSTER, "")
    body = {
        "metadata": {"labels": record.labels, "annotations": record.annotations},
        "spec": record.spec,
    }
    world.hands("user").apply(kinds.RANCHER_CLUSTER, "", "c-zzzzz", body)


def _leave_the_old_agent(world: World) -> None:
    for workload in world.workloads:
        hands = world.hands("user", workload)
        hands.apply(kinds.NAMESPACE, "", "fleet-system", {})
        spec = objects.pods_of({"app": "fleet-agent"}, "fleet-agent:old")
        hands.apply(kinds.STATEFUL_SET, "fleet-system", "fleet-agent", {"spec": spec})


def _remove_the_agent(world: World) -> None:
    for workload in world.workloads:
        world.hands("user", workload).delete(
            workload.api.get(kinds.DEPLOYMENT, "cattle-fleet-system", "fleet-agent")
        )


def _age_the_lease(world: World) -> None:
    for workload in world.workloads:
        for lease in workload.api.within(kinds.LEASE, "cattle-fleet-system"):
            spec = {"renewTime": clock.stamp(clock.now() - 300, "microseconds")}
            world.hands("user", workload).patch(lease, {"spec": spec})


def _stop_caapf(world: World) -> None:
    deployment = first(world, kinds.DEPLOYMENT, "fleet-addon-system")
    world.hands("user").status(deployment, {"readyReplicas": None, "availableReplicas": None})


def _pile_up_requests(world: World) -> None:
    hands = world.hands("user")
    for number in range(12):
        hands.apply(kinds.REGISTRATION, "default", f"request-{number}", {})
    hands.api.catch_up()
    for request in hands.api.all(kinds.REGISTRATION):
        hands.status(request, {"clusterName": "cluster1", "granted": True})


def _copy_a_deployment(namespace: str, world: World) -> None:
    original = min(world.management.all(kinds.BUNDLE_DEPLOYMENT), key=str)
    copy = {"metadata": {"labels": original.labels}, "spec": original.spec}
    world.hands("user").apply(
        kinds.BUNDLE_DEPLOYMENT, namespace or original.namespace, "copy", copy
    )


def _delete_a_held_bundle(world: World) -> None:
    hands = world.hands("user")
    hands.apply(
        kinds.BUNDLE,
        "default",
        "stuck",
        {"metadata": {"finalizers": ["fleet.cattle.io/bundle-finalizer"]}},
    )
    hands.api.catch_up()
    hands.delete(hands.api.get(kinds.BUNDLE, "default", "stuck"))


def _hang_after_restart(world: World, write: Write) -> bool:
    pods = (pod for workload in world.workloads for pod in workload.api.all(kinds.POD))
    return any("kubectl.kubernetes.io/restartedAt" in pod.annotations for pod in pods)


def _take_the_mapping_along(world: World, write: Write) -> Write:
    """What CAAPF 0.14 really does."""
    is_caapfs = (write.actor, write.verb, write.kind) == ("caapf", "finalize", kinds.CLUSTER)
    if is_caapfs and objects.CAAPF_FINALIZER not in write.body["metadata"]["finalizers"]:
        for mapping in world.management.all(kinds.MAPPING):
            if mapping.name == write.namespace:
                world.hands("fault").delete(mapping)
    return write


def _bring_a_network_early(world: World, write: Write) -> Write | None:
    """The machine image has a CNI of its own, and Fleet's comes seconds later."""
    if write.actor == "nodes" and write.kind is kinds.NODE:
        node = next(filter(None, (w.api.get(kinds.NODE, "", write.name) for w in world.workloads)))
        booted = (clock.parse(node.metadata["creationTimestamp"]) or 0) - 5
        write.body["status"]["conditions"] = [
            {"type": "Ready", "status": "True", "lastTransitionTime": clock.stamp(booted)}
        ]
    return write


_OF_CAAPF = (
    Fault(
        "class-group-missing",
        "A ClusterClass gets no group",
        r"ClusterClass classes/standard has no ClusterGroup",
        tampering=(drop("caapf", kinds.GROUP, when=_beside_class),),
    ),
    Fault(
        "shared-group-missing",
        "A class from another namespace gets no group beside its cluster",
        r"there is no ClusterGroup default/standard.classes",
        tampering=(drop("caapf", kinds.GROUP, when=_beside_cluster),),
    ),
    Fault(
        "group-selects-nothing",
        "The groups select on the wrong class namespace, and are Ready for being empty",
        r"it selects .*=default, expected",
        tampering=(
            edit(
                "caapf",
                kinds.GROUP,
                {"spec": {"selector": {"matchLabels": {objects.CLASS_NAMESPACE: "default"}}}},
            ),
        ),
    ),
    Fault(
        "groups-unowned",
        "The groups have no owners",
        r"not among its owners",
        tampering=(edit("caapf", kinds.GROUP, {"metadata": {"ownerReferences": None}}),),
    ),
    Fault(
        "mapping-missing",
        "The class's bundles are not mapped to the cluster's namespace",
        r"no BundleNamespaceMapping classes/default",
        tampering=(drop("caapf", kinds.MAPPING),),
    ),
    Fault(
        "mapping-too-wide",
        "The mapping hands the class's bundles to every namespace",
        r"namespaceSelector selects everything",
        tampering=(edit("caapf", kinds.MAPPING, {"namespaceSelector": {"matchLabels": None}}),),
    ),
    Fault(
        "mapping-left-behind",
        "A mapping outlives its last cluster",
        r"bundlenamespacemappings.fleet.cattle.io classes/elsewhere",
        prepare=add_cluster(namespace="elsewhere"),
        strike=delete_extra,
        tampering=(drop("caapf", kinds.MAPPING, "delete"),),
    ),
    Fault(
        "fleet-cluster-left-behind",
        "A Fleet cluster has no owner, and outlives its CAPI cluster",
        r"default/extra: the CAPI cluster that it describes is gone",
        prepare=add_cluster(),
        strike=delete_extra,
        tampering=(edit("caapf", kinds.FLEET_CLUSTER, {"metadata": {"ownerReferences": None}}),),
    ),
    Fault(
        "template-values-stale",
        "Fleet keeps an old copy of the cluster's pod CIDR",
        r"template values have spec.clusterNetwork.pods.cidrBlocks",
        strike=meddle(
            kinds.CLUSTER,
            lambda _: {"spec": {"clusterNetwork": {"pods": {"cidrBlocks": ["10.42.0.0/15"]}}}},
        ),
        tampering=(drop("caapf", kinds.FLEET_CLUSTER, when=once_struck),),
    ),
    Fault(
        "annotations-not-copied",
        "The cluster's annotations do not reach Fleet",
        r"annotation example.com/team is missing",
        tampering=(edit("caapf", kinds.FLEET_CLUSTER, annotations({"example.com/team": None})),),
    ),
    Fault(
        "tolerations-not-handed-over",
        "The agent gets no tolerations for new nodes",
        r"does not tolerate the taint node.kubernetes.io/not-ready",
        tampering=(edit("caapf", kinds.FLEET_CLUSTER, {"spec": {"agentTolerations": None}}),),
    ),
    Fault(
        "caapf-finalizer-missing",
        "CAAPF does not guard the cluster's deletion",
        r"lacks the finalizer fleet.addons",
        tampering=(drop("caapf", kinds.CLUSTER, "finalize"),),
    ),
    Fault(
        "caapf-down",
        "CAAPF's controller has no available replica",
        r"its controller has no available replica",
        strike=_stop_caapf,
    ),
    Fault(
        "opt-out-ignored",
        "A cluster that opted out is enrolled through its namespace",
        r"despite cluster-api.cattle.io/disable-fleet-auto-import",
        prepare=add_cluster(labels({caapf.OPT_OUT: "true"})),
        strike=_enrol_opted_out_cluster,
    ),
)
_OF_RANCHER = (
    Fault(
        "fleeting-duplicate",
        "A second registration comes and goes",
        r"(?s)then broke.*registered in Fleet 2 times",
        tampering=(drop("fleet", when=lambda _, write: "copy" in write.name),),
        tick=every(0.5, _flicker_a_duplicate),
    ),
    Fault(
        "rancher-lists-it-twice",
        "Turtles imports the cluster twice",
        r"Rancher lists default/cluster1 2 times",
        strike=_import_into_rancher_again,
    ),
    Fault(
        "rancher-never-lists-it",
        "Turtles does not import the cluster",
        r"Rancher does not list it",
        tampering=(drop("turtles"),),
    ),
    Fault(
        "removal-marked-but-ignored",
        "A cluster that was removed from Rancher is listed there all the same",
        r"was removed from Rancher, yet Rancher lists it",
        strike=meddle(kinds.CLUSTER, lambda _: annotations({"imported": "true"})),
    ),
)
_OF_FLEET = (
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
)
_DOUBLED_OR_MISPLACED = (
    Fault(
        "agent-keeps-restarting",
        "The agent is replaced again and again",
        r"keeps being restarted",
        tick=every(0.7, replace_agent_pod),
    ),
    Fault(
        "removed-label-stays",
        "A label that was removed from the CAPI cluster stays in Fleet",
        r"label env was removed from the CAPI cluster, but stays",
        setup={"cluster": labels({"env": "staging"})},
        strike=meddle(kinds.CLUSTER, lambda _: labels({"env": None})),
        tampering=(drop("caapf", kinds.FLEET_CLUSTER, when=once_struck),),
    ),
    Fault(
        "wrong-workspace",
        "A cluster is moved to another workspace in Rancher, but not in Fleet",
        r"in workspace edge, but Fleet has it as fleet-default/",
        setup={"mode": "rancher"},
        strike=meddle(
            kinds.RANCHER_CLUSTER, lambda _: {"spec": {"fleetWorkspaceName": "edge"}}, ""
        ),
        tampering=(drop("rancher", when=once_struck),),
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
        strike=_delete_a_held_bundle,
    ),
)
_OF_THE_NETWORK = (
    Fault(
        "calico-default-pool",
        "Calico falls back to its own address range",
        r"(?s)does not use the pod CIDR 10.42.0.0/16.*192.168.0.0/16",
        setup={"calico": {"helm": {"templateValues": None}}},
    ),
    Fault(
        "cni-targets-nothing",
        "The CNI's HelmOp selects no cluster, and is Ready for it",
        r"meant to get calico from Fleet, but no source targets it",
        setup={"calico": {"targets": [{"clusterGroup": "misspelt"}]}},
    ),
    Fault(
        "cni-came-another-way",
        "Calico runs, but Fleet did not install it",
        r"Installation default came another way",
        tampering=(edit("agent", kinds.INSTALLATION, {"metadata": {"annotations": None}}),),
    ),
    Fault(
        "one-node-not-ready",
        "One node does not get its network",
        r"(?s)not all Ready.*control-plane",
        tampering=(
            edit(
                "nodes",
                kinds.NODE,
                {"status": {"conditions": objects.ready_condition("no route")}},
                "status",
                lambda _, w: "control-plane" in w.name,
            ),
        ),
    ),
    Fault(
        "pod-outside-the-cidr",
        "A pod has an address from another range",
        r"(?s)outside its pod CIDR.*172.30.0.9",
        tampering=(
            edit(
                "nodes",
                kinds.POD,
                {"status": {"podIP": "172.30.0.9", "podIPs": [{"ip": "172.30.0.9"}]}},
                "status",
                lambda _, w: "coredns" in w.name,
            ),
        ),
    ),
)
_UNDER_CHANGE = (
    Fault(
        "network-before-fleet",
        "A new cluster's nodes have a network before Fleet brings one",
        r"was Ready before Fleet delivered a CNI",
        provoked_by="new-cluster",
        tampering=(_bring_a_network_early,),
    ),
    Fault(
        "deleted-mapping-stays-gone",
        "CAAPF does not restore a deleted mapping",
        r"bundlenamespacemappings\S+ \S+ was deleted and has not come back",
        provoked_by="delete-all",
        tampering=(
            drop(
                "caapf",
                kinds.MAPPING,
                when=lambda world, write: world.struck_at and write.name == "default",
            ),
        ),
    ),
    Fault(
        "label-changes-ignored",
        "A label reaches Fleet when it is added, but not when it changes",
        r"=changed was set on .* has 'added'",
        provoked_by="labels",
        tampering=(
            drop(
                "caapf",
                kinds.FLEET_CLUSTER,
                when=lambda _, write: "changed" in write.body["metadata"]["labels"].values(),
            ),
        ),
    ),
    Fault(
        "restarted-agent-hangs",
        "A redeployed agent never reports",
        r"has not checked in since it started",
        provoked_by="redeploy",
        tampering=(drop("agent", kinds.FLEET_CLUSTER, when=_hang_after_restart),),
    ),
    Fault(
        "new-addresses-taken",
        "The agent is moved to a port that is in use",
        r"Port 28080 is already in use",
        provoked_by="bind-addresses",
        setup={"taken_ports": (28080,)},
    ),
    Fault(
        "reimport-never-happens",
        "A removed cluster cannot be imported again",
        r"imported again, and Rancher lists it 0 times",
        provoked_by="removal",
        tampering=(
            drop(
                "turtles",
                kinds.RANCHER_CLUSTER,
                "apply",
                lambda world, write: (
                    world.struck_at and write.body["spec"]["displayName"] == "cluster1"
                ),
            ),
        ),
    ),
    Fault(
        "deletion-leaves-the-bundle",
        "Deleting a cluster leaves its agent's bundle",
        r"(?s)is gone, but left.*fleet-agent-",
        provoked_by="deletion",
        tampering=(drop("fleet", kinds.BUNDLE, "delete"),),
    ),
    Fault(
        "shared-mapping-deleted",
        "Deleting a cluster removes the mapping that its sibling needs",
        r"removed BundleNamespaceMapping .* still needs",
        provoked_by="deletion",
        prepare=add_cluster(),
        tampering=(_take_the_mapping_along,),
    ),
)
KIN = (
    *_OF_CAAPF,
    *_OF_RANCHER,
    *_OF_FLEET,
    *_DOUBLED_OR_MISPLACED,
    *_OF_THE_NETWORK,
    *_UNDER_CHANGE,
)
