"""Faults in what CAAPF, Turtles and Rancher write."""

from installations import (
    CAPI_CLUSTER,
    FLEET_CLUSTER,
    RANCHER_CLUSTER,
    ago,
    annotations,
    labels,
    management,
    metadata,
    second_cluster,
    spec,
    status,
    together,
)

from table.parts import (
    AGENT_HAS_NO_TOLERATIONS,
    AUTO_IMPORT,
    CAAPF_FINALIZER,
    CALICO_NEVER_ARRIVES,
    CLASS_NAME,
    CLASS_NAMESPACE,
    CLUSTER1_NEVER_REGISTERED,
    EXTERNAL,
    FLEET,
    HEALTHY,
    NO_RANCHER,
    RANCHER_NOT_CONNECTED,
    Row,
    add_on,
    bundle,
    calico_left_in_the_old_namespace,
    capi_cluster,
    config,
    fleet_cluster,
    label_everywhere,
    remove_deployment,
    unregister,
    without_finalizer,
)

_DOWNLOAD_FAILS = (
    '"Reconciler error" err="downloading manifest: Get \\"https://rancher.example/v3/import/'
    'madeup0token0madeup0token_c-abcde.yaml\\": connection refused" Cluster="default/cluster1"'
)
_EXTRA_IS_DELETED = together(
    second_cluster("extra"),
    management.remove(CAPI_CLUSTER, "default/extra"),
    management.remove(RANCHER_CLUSTER, "c-extra"),
)


def _tolerations_taken_by_fleet(cluster):
    caapfs, fleets, *others = cluster["metadata"]["managedFields"]
    owned = caapfs["fieldsV1"]["f:spec"].pop("f:agentTolerations")
    fleets["fieldsV1"].setdefault("f:spec", {})["f:agentTolerations"] = owned
    reordered = spec(agentTolerations=cluster["spec"]["agentTolerations"][::-1])
    return metadata(managedFields=[caapfs, fleets, *others]) | reordered


def _came_up_long_ago(cluster):
    long_ago = {"lastTransitionTime": "2020-01-01T00:00:00Z"}
    return status(conditions=[old | long_ago for old in cluster["status"]["conditions"]])


def _region(name):
    return spec(topology={"variables": [{"name": "region", "value": name}]})


def _host(name):
    return spec(controlPlaneEndpoint={"host": name, "port": 6443})


def _record_of_a_cluster_that_went(seconds):
    held = metadata(deletionTimestamp=ago(seconds), finalizers=["controller.cattle.io/clean-up"])
    owner = labels({"cluster-api.cattle.io/capi-cluster-owner": "old"})
    return management.copy(RANCHER_CLUSTER, "c-*", "c-old", held, owner)


ROWS = [
    Row(
        "registered-twice",
        r"(?s)registered in Fleet 2 times",
        management.add(
            FLEET,
            "Cluster",
            "fleet-default/copy",
            spec(kubeConfigSecret="cluster1-kubeconfig", kubeConfigSecretNamespace="default"),
        ),
        stories=True,
    ),
    Row(
        "handover-annotation-lost",
        r"lacks the annotation provisioning.cattle.io/externally-managed",
        management.patch(RANCHER_CLUSTER, "*", annotations({EXTERNAL: None})),
    ),
    Row("cluster-missed", r"CAAPF has not registered it", CLUSTER1_NEVER_REGISTERED),
    Row(
        "unmarked-cluster-in-fleet",
        r"extra is not marked for import, but Fleet has it",
        second_cluster("extra"),
        management.patch(CAPI_CLUSTER, "default/extra", labels({AUTO_IMPORT: None})),
        management.remove(RANCHER_CLUSTER, "c-extra"),
    ),
    Row(
        "workspace-annotation-missing",
        r"lacks the annotation field.cattle.io/allow-fleetworkspace",
        management.patch("Namespace", "default", metadata(annotations=None)),
    ),
    Row(
        "finalizer-outlives-caapf",
        r"CAAPF is not in use, but .* still has its finalizer",
        capi_cluster(metadata(finalizers=["capicluster.turtles.cattle.io", CAAPF_FINALIZER])),
        base="rancher",
    ),
    Row(
        "two-caapf-controllers",
        r"(?s)CAAPF is installed 2 times.*capi-system/caapf",
        management.copy("Deployment", "*/caapf-*", "capi-system/caapf-controller-manager"),
    ),
    Row(
        "rancher-never-connects",
        r"(?s)^(?!.*madeup).*into Rancher has not finished.*connection refused",
        RANCHER_NOT_CONNECTED,
        remove_deployment("cattle-system/cattle-cluster-agent"),
        management.log("cattle-turtles-system/*", _DOWNLOAD_FAILS),
    ),
    Row(
        # Turtles takes the label True, and CAAPF's selector does not.
        "imported-but-nobody-registers",
        r"Nobody registers default/extra",
        second_cluster("extra"),
        unregister("extra"),
        management.patch(
            CAPI_CLUSTER,
            "default/extra",
            labels({AUTO_IMPORT: "True"}),
            without_finalizer(CAAPF_FINALIZER),
        ),
    ),
    Row(
        "renaming-ignored",
        r"it should be called default/capi-cluster1",
        config(cluster={"naming": {"prefix": "capi-"}}),
    ),
    Row(
        "fleet-cluster-unowned",
        r"the CAPI cluster does not own it",
        fleet_cluster(metadata(ownerReferences=None)),
    ),
    Row(
        "wrong-kubeconfig-secret",
        r"its kubeconfig Secret is default/other-kubeconfig",
        fleet_cluster(spec(kubeConfigSecret="other-kubeconfig")),
    ),
    Row(
        "label-not-copied",
        r"label cni is missing",
        fleet_cluster(labels({"cni": None})),
        CALICO_NEVER_ARRIVES,
        stories=True,
    ),
    Row(
        "import-takes-years",
        r"reached `in Fleet` \d+d after",
        NO_RANCHER,
        capi_cluster(_came_up_long_ago),
        stories=True,
    ),
    Row(
        "class-group-missing",
        r"ClusterClass classes/standard has no ClusterGroup",
        management.remove("ClusterGroup", "classes/standard"),
    ),
    Row(
        "shared-group-missing",
        r"there is no ClusterGroup default/standard.classes",
        management.remove("ClusterGroup", "default/standard.classes"),
    ),
    Row(
        "group-selects-nothing",
        r"it selects .*=default, expected",
        management.patch(
            "ClusterGroup",
            "*",
            spec(selector={"matchLabels": {CLASS_NAMESPACE: "default"}}),
            status(clusterCount=0),
        ),
        stories=True,
    ),
    Row(
        "groups-unowned",
        r"not among its owners",
        management.patch("ClusterGroup", "default/*", metadata(ownerReferences=None)),
    ),
    Row(
        "mapping-missing",
        r"no BundleNamespaceMapping classes/default",
        management.remove("BundleNamespaceMapping"),
        CALICO_NEVER_ARRIVES,
    ),
    Row(
        "mapping-too-wide",
        r"namespaceSelector selects everything",
        management.patch(
            "BundleNamespaceMapping", "*", {"namespaceSelector": {"matchLabels": None}}
        ),
    ),
    Row(
        "mapping-left-behind",
        r"bundlenamespacemappings.fleet.cattle.io classes/elsewhere",
        management.add("v1", "Namespace", "elsewhere"),
        management.copy(
            "BundleNamespaceMapping",
            "classes/default",
            "classes/elsewhere",
            {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "elsewhere"}}},
        ),
    ),
    Row(
        "fleet-cluster-left-behind",
        r"default/extra: the CAPI cluster that it describes is gone",
        _EXTRA_IS_DELETED,
        management.patch(FLEET_CLUSTER, "default/extra", metadata(ownerReferences=None)),
    ),
    Row(
        "template-values-stale",
        r"template values have spec.clusterNetwork.pods.cidrBlocks",
        capi_cluster(spec(clusterNetwork={"pods": {"cidrBlocks": ["10.42.0.0/15"]}})),
    ),
    Row(
        "fleet-takes-the-tolerations",
        r"has rewritten the agent tolerations.*they conflict",
        fleet_cluster(_tolerations_taken_by_fleet),
    ),
    Row(
        "annotations-not-copied",
        r"annotation example.com/team is missing",
        fleet_cluster(annotations({"example.com/team": None})),
    ),
    Row(
        "tolerations-not-handed-over",
        r"the toleration for node.kubernetes.io/not-ready is missing",
        config(cluster={"agentTolerations": None}),
        fleet_cluster(spec(agentTolerations=None)),
        AGENT_HAS_NO_TOLERATIONS,
    ),
    Row(
        "caapf-finalizer-missing",
        r"lacks the finalizer fleet.addons",
        capi_cluster(without_finalizer(CAAPF_FINALIZER)),
    ),
    Row(
        "caapf-down",
        r"caapf-controller-manager, has no available replica",
        management.patch(
            "Deployment", "*/caapf-*", status(readyReplicas=None, availableReplicas=None)
        ),
    ),
    Row(
        "rancher-lists-it-twice",
        r"Rancher lists default/cluster1 2 times",
        management.copy(RANCHER_CLUSTER, "*", "c-zzzzz"),
    ),
    Row(
        "rancher-never-lists-it",
        r"Rancher does not list it",
        management.remove(RANCHER_CLUSTER),
        capi_cluster(without_finalizer("capicluster.turtles.cattle.io")),
        remove_deployment("cattle-system/cattle-cluster-agent"),
    ),
    Row(
        "removal-marked-but-ignored",
        r"was removed from Rancher, yet Rancher lists it",
        capi_cluster(annotations({"imported": "true"})),
        fleet_cluster(annotations({"imported": "true"})),
    ),
    Row(
        "removed-label-stays",
        r"label env was removed from the CAPI cluster, but stays",
        label_everywhere({"env": "staging"}),
        capi_cluster(labels({"env": None})),
    ),
    Row(
        "migration-skipped",
        r"(?s)calico-cni does not reach .*lacks keepResources",
        calico_left_in_the_old_namespace(),
        base="rancher",
    ),
    Row(
        "migration-uninstalls-workloads",
        r"lacks keepResources",
        bundle("classes/greeting"),
        add_on("fleet-default/greeting"),
        base="rancher",
    ),
    Row(
        "wrong-workspace",
        r"in workspace edge, but Fleet has it as fleet-default/",
        management.patch(RANCHER_CLUSTER, "*", spec(fleetWorkspaceName="edge")),
        base="rancher",
    ),
    Row(
        "agent-bundle-left-behind",
        r"bundles.fleet.cattle.io default/fleet-agent-extra",
        management.copy(
            "Bundle",
            "default/fleet-agent-cluster1",
            "default/fleet-agent-extra",
            lambda agent: spec(targets=[agent["spec"]["targets"][0] | {"clusterName": "extra"}]),
        ),
    ),
    *(
        Row(name, says, capi_cluster(now), fleet_cluster(spec(templateValues={"Cluster": copied})))
        for name, says, now, copied in (
            ("old-variable", "date for the variable region", _region("us"), _region("eu")),
            ("old-address", "date for spec.controlPlaneEndpoint", _host("b"), _host("a")),
            ("added-variable", "date for the variable region", _region("us"), spec()),
            ("healthy-copied-variable", HEALTHY, _region("us"), _region("us")),
        )
    ),
    Row(
        "healthy-template-values-of-a-user",
        HEALTHY,
        fleet_cluster(spec(templateValues={"Cluster": "production"})),
        base="rancher",
    ),
    Row(
        "ranchers-record-never-goes",
        r"Left behind: .* c-old: its CAPI cluster default/old is gone, and its deletion at",
        _record_of_a_cluster_that_went(86400),
    ),
    Row("healthy-rancher-still-cleans-up", HEALTHY, _record_of_a_cluster_that_went(600)),
    Row(
        "healthy-group-of-the-class-before",
        HEALTHY,
        management.copy(
            "ClusterGroup",
            "default/standard.classes",
            "default/earlier.classes",
            labels({CLASS_NAME: "earlier"}),
        ),
    ),
]
