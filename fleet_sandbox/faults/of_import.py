"""Relatives of the shipped defects in what CAAPF, Turtles and Rancher write."""

from functools import partial

from fleet_acceptance.kube.resource import Json
from fleet_sandbox import kinds, objects, seed
from fleet_sandbox.api import Write
from fleet_sandbox.faults.base import (
    EXTRA,
    UNTIL_A_QUIET_MOMENT,
    Fault,
    add_cluster,
    annotations,
    delete_extra,
    drop,
    edit,
    every,
    first,
    flicker_a_rancher_cluster,
    labels,
    mark_namespace,
    meddle,
    once_struck,
)
from fleet_sandbox.setup import CLASS_NAMESPACE
from fleet_sandbox.standins import caapf
from fleet_sandbox.world import World


def _beside_class(world: World, write: Write) -> bool:
    return write.namespace == CLASS_NAMESPACE


def _beside_cluster(world: World, write: Write) -> bool:
    return not _beside_class(world, write)


def _enrol_opted_out_cluster(world: World) -> None:
    mark_namespace(world)
    cluster = world.management.get(kinds.CLUSTER, "default", EXTRA)
    assert cluster
    caapf.register(
        world.writer("caapf"), cluster, first(world, kinds.ADDON_CONFIG, "").spec["cluster"]
    )


def _flicker_a_registration(name: str, world: World) -> None:
    writer = world.writer("fault")
    spec = {"kubeConfigSecret": f"{name}-kubeconfig", "kubeConfigSecretNamespace": "default"}
    writer.apply(kinds.FLEET_CLUSTER, "fleet-default", "copy", {"spec": spec})
    writer.delete(first(world, kinds.FLEET_CLUSTER, "fleet-default"))


def _import_into_rancher_again(world: World) -> None:
    record = first(world, kinds.RANCHER_CLUSTER, "")
    body = {
        "metadata": {"labels": record.labels, "annotations": record.annotations},
        "spec": record.spec,
    }
    world.writer("user").apply(kinds.RANCHER_CLUSTER, "", "c-zzzzz", body)


def _stop_caapf(world: World) -> None:
    deployment = first(world, kinds.DEPLOYMENT, "fleet-addon-system")
    world.writer("user").status(deployment, {"readyReplicas": None, "availableReplicas": None})


def _install_caapf_again(world: World) -> None:
    spec = objects.pods_of({"app": "caapf"}, "caapf:older")
    world.writer("user").apply(
        kinds.DEPLOYMENT, "capi-system", "caapf-controller-manager", {"spec": spec}
    )


def _cannot_download(world: World, write: Write) -> bool:
    url = "https://rancher.example/v3/import/madeup0token0madeup0token_c-abcde.yaml"
    error = f'downloading manifest: Get \\"{url}\\": connection refused'
    world.log("turtles", f'"Reconciler error" err="{error}" Cluster="default/cluster1"')
    return write.verb == "status" or write.kind is kinds.DEPLOYMENT


def _came_up_long_ago(body: Json) -> Json:
    long_ago = {"lastTransitionTime": "2020-01-01T00:00:00Z"}
    return {"status": {"conditions": [each | long_ago for each in body["status"]["conditions"]]}}


def _is_the_copy(world: World, write: Write) -> bool:
    return write.actor != "fault" and "copy" in write.name


FAULTS = (
    Fault(
        "two-caapf-controllers",
        "An upgrade leaves a second CAAPF",
        r"(?s)CAAPF is installed 2 times.*capi-system/caapf",
        strike=_install_caapf_again,
    ),
    Fault(
        "rancher-never-connects",
        "Turtles cannot download Rancher's agent, so the cluster stays Pending",
        r"(?s)^(?!.*madeup).*into Rancher has not finished.*connection refused",
        tampering=(drop("rancher", when=_cannot_download),),
    ),
    Fault(
        "imported-but-nobody-registers",
        "Turtles takes the label True, and CAAPF's selector does not",
        r"Nobody registers default/extra",
        prepare=add_cluster(labels({objects.AUTO_IMPORT: "True"})),
    ),
    Fault(
        "unmarked-comes-and-goes",
        "An unmarked cluster is in Fleet for a moment, again and again",
        r"(?s)then broke.*extra is not marked for import, but Fleet has it",
        prepare=add_cluster(labels({objects.AUTO_IMPORT: None})),
        tampering=(drop("fleet", when=_is_the_copy),),
        tick=every(0.5, partial(_flicker_a_registration, EXTRA)),
        timeout=UNTIL_A_QUIET_MOMENT,
    ),
    Fault(
        "rancher-duplicate-comes-and-goes",
        "Rancher lists the cluster twice for a moment, again and again",
        r"(?s)then broke.*Rancher lists default/cluster1 2 times",
        tampering=(drop("turtles", when=_is_the_copy), drop("rancher", when=_is_the_copy)),
        tick=every(0.5, flicker_a_rancher_cluster),
        timeout=UNTIL_A_QUIET_MOMENT,
    ),
    Fault(
        "renaming-ignored",
        "The FleetAddonConfig gets a prefix, and the Fleet cluster keeps its name",
        r"it should be called default/capi-cluster1",
        strike=meddle(
            kinds.ADDON_CONFIG, lambda _: {"spec": {"cluster": {"naming": {"prefix": "capi-"}}}}, ""
        ),
        tampering=(drop("caapf", kinds.FLEET_CLUSTER, when=once_struck),),
    ),
    Fault(
        "wrong-kubeconfig-secret",
        "The Fleet cluster points at another cluster's kubeconfig",
        r"its kubeconfig Secret is default/other-kubeconfig",
        strike=meddle(
            kinds.FLEET_CLUSTER, lambda _: {"spec": {"kubeConfigSecret": "other-kubeconfig"}}
        ),
    ),
    Fault(
        "label-not-copied",
        "The label that Calico targets does not reach Fleet",
        r"label cni is missing",
        stories=True,
        tampering=(edit("caapf", kinds.FLEET_CLUSTER, labels({"cni": None})),),
    ),
    Fault(
        "import-takes-years",
        "The cluster reached Fleet, but long after its control plane was up",
        r"reached `in Fleet` \d+d after",
        stories=True,
        setup={"mode": "standalone"},
        tampering=(edit("capi", kinds.CLUSTER, _came_up_long_ago, "status"),),
    ),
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
        stories=True,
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
        "fleet-takes-the-tolerations",
        "Fleet stores the tolerations sorted, and CAAPF's updates conflict from then on",
        r"has rewritten the agent tolerations.*they conflict",
        strike=meddle(
            kinds.FLEET_CLUSTER,
            lambda c: {"spec": {"agentTolerations": c.spec["agentTolerations"][::-1]}},
        ),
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
        r"caapf-controller-manager, has no available replica",
        strike=_stop_caapf,
    ),
    Fault(
        "opt-out-ignored",
        "A cluster that opted out is enrolled through its namespace",
        r"despite cluster-api.cattle.io/disable-fleet-auto-import",
        prepare=add_cluster(labels({caapf.OPT_OUT: "true"})),
        strike=_enrol_opted_out_cluster,
    ),
    Fault(
        "fleeting-duplicate",
        "A second registration comes and goes",
        r"(?s)then broke.*registered in Fleet 2 times",
        stories=True,
        tampering=(drop("fleet", when=_is_the_copy),),
        tick=every(0.5, partial(_flicker_a_registration, "cluster1")),
        timeout=UNTIL_A_QUIET_MOMENT,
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
    Fault(
        "removed-label-stays",
        "A label that was removed from the CAPI cluster stays in Fleet",
        r"label env was removed from the CAPI cluster, but stays",
        setup={"cluster": labels({"env": "staging"})},
        strike=meddle(kinds.CLUSTER, lambda _: labels({"env": None})),
        tampering=(drop("caapf", kinds.FLEET_CLUSTER, when=once_struck),),
    ),
    Fault(
        "migration-skipped",
        "CAAPF is turned off with nothing prepared: the CNI is stranded, and not set to be kept",
        r"(?s)calico-cni does not reach .*lack keepResources",
        setup={"mode": "rancher"},
        prepare=lambda world: seed.plant_calico(world, CLASS_NAMESPACE),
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
)
