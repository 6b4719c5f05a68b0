"""Unusual installations with nothing wrong. A failure on one of these is a false alarm."""

from installations import (
    CAPI_CLUSTER,
    RANCHER_CLUSTER,
    condition,
    labels,
    management,
    metadata,
    replace_text,
    second_cluster,
    spec,
    status,
    together,
    workload,
)

from table.parts import (
    AGENT,
    AGENT_POD,
    AUTO_IMPORT,
    CALICO_NOT_DEPLOYED,
    CALICO_NOT_INSTALLED,
    CLASS_NAMESPACE,
    FLEET,
    HEALTHY,
    NO_BIND_ADDRESSES,
    NO_CALICO_SOURCE,
    NO_RANCHER,
    Row,
    add_on,
    bundle,
    calico_source,
    capi_cluster,
    config,
    deleted,
    first_container,
    fleet_cluster,
    label_everywhere,
    move_the_agent,
    other_plugin,
    plugin_bundle,
    rename_fleet_cluster,
    use_pool,
)

_OFF = {"patchResource": None, "setOwnerReferences": None}
_HALF_THE_RANGE = {"installation": {"calicoNetwork": {"ipPools": [{"cidr": "10.42.128.0/17"}]}}}
_CLASS_IS_NOT_SHARED = together(
    management.remove("ClusterGroup", "default/standard.classes"),
    management.remove("BundleNamespaceMapping"),
)
_CALICO_IS_BESIDE_THE_CLUSTER = together(
    calico_source(metadata(namespace="default")),
    management.patch(
        "BundleDeployment", "*/calico-cni", labels({"fleet.cattle.io/bundle-namespace": "default"})
    ),
)


def _topology(change):
    """Changes the cluster's topology, also in Fleet's copy."""
    return together(
        capi_cluster(spec(topology=change)),
        fleet_cluster(spec(templateValues={"Cluster": spec(topology=change)})),
    )


def _agent_as_a_stateful_set(installation):
    def with_sidecar(pod):
        (agent,) = pod["spec"]["containers"]
        others = [agent | {"name": f"fleet-agent-{job}"} for job in ("register", "clusterstatus")]
        return spec(initContainers=others[:1], containers=[agent, others[1]])

    together(
        workload.patch("Pod", AGENT_POD, with_sidecar, metadata(name="fleet-agent-0")),
        workload.patch(
            "Deployment",
            AGENT,
            lambda agent: spec(template=with_sidecar(agent["spec"]["template"]), strategy=None),
            status(conditions=None),
            {"kind": "StatefulSet"},
        ),
        workload.remove("ReplicaSet", AGENT_POD),
        workload.patch("Pod", AGENT_POD, _owned_by_the_stateful_set(installation)),
        management.patch("BundleDeployment", "*/fleet-agent-*", _claims_a_stateful_set),
    )(installation)


def _owned_by_the_stateful_set(installation):
    (agent,) = workload.find(installation, "Deployment", AGENT)
    owner = {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "fleet-agent"}
    return metadata(ownerReferences=[owner | {"uid": agent["metadata"]["uid"], "controller": True}])


def _claims_a_stateful_set(deployment):
    *others, agent = deployment["status"]["resources"]
    return status(resources=[*others, agent | {"kind": "StatefulSet"}])


def _another_deployment(name):
    own = {"app": name.split("/")[1]}
    renamed = first_container(name=own["app"], image=own["app"])
    return together(
        workload.copy(
            "Deployment",
            AGENT,
            name,
            metadata(annotations=None),
            spec(selector={"matchLabels": own}, template=labels(own)),
            renamed,
        ),
        workload.copy("Pod", f"{AGENT}-*-4hzhb", f"{name}-0", labels(own), renamed),
    )


def _cluster_of_ranchers(workspace, name):
    """Adds a cluster that Cluster API did not make, and that Rancher also shows as cluster1."""
    marks = {
        "management.cattle.io/cluster-name": name,
        "management.cattle.io/cluster-display-name": "cluster1",
    }
    shown = spec(displayName="cluster1", fleetWorkspaceName=workspace)
    secret = spec(kubeConfigSecret=f"{name}-kubeconfig")
    return together(
        management.add("management.cattle.io/v3", "Cluster", name, shown),
        management.add(FLEET, "Cluster", f"{workspace}/{name}", labels(marks), secret),
    )


ROWS = [
    Row("healthy", HEALTHY),
    Row("healthy-rancher-mode", HEALTHY, base="rancher"),
    Row("healthy-standalone", HEALTHY, NO_RANCHER),
    Row(
        # CAAPF then takes every cluster, and gives its agent a namespace of its own.
        "healthy-no-config",
        HEALTHY,
        NO_RANCHER,
        NO_BIND_ADDRESSES,
        management.remove("FleetAddonConfig"),
        move_the_agent("fleet-addon-agent"),
    ),
    Row("healthy-statefulset-agent", HEALTHY, _agent_as_a_stateful_set),
    Row(
        "healthy-agent-replicas",
        HEALTHY,
        workload.patch(
            "Deployment",
            AGENT,
            spec(replicas=3),
            status(replicas=3, readyReplicas=3, availableReplicas=3, updatedReplicas=3),
        ),
        workload.copy("Pod", f"{AGENT}-*-4hzhb", f"{AGENT}-standby-1"),
        workload.copy("Pod", f"{AGENT}-*-4hzhb", f"{AGENT}-standby-2"),
    ),
    Row(
        "healthy-naming",
        HEALTHY,
        config(cluster={"naming": {"prefix": "capi-", "suffix": "-eu"}}),
        rename_fleet_cluster("capi-cluster1-eu"),
    ),
    Row(
        "healthy-marked-by-namespace",
        HEALTHY,
        label_everywhere({AUTO_IMPORT: None}),
        management.patch("Namespace", "default", labels({AUTO_IMPORT: "true"})),
        _CLASS_IS_NOT_SHARED,
        _CALICO_IS_BESIDE_THE_CLUSTER,
        _topology({"classRef": {"namespace": None}}),
        management.patch("ClusterClass", "*", metadata(namespace="default")),
        management.patch(
            "ClusterGroup", "*", metadata(namespace="default"), status(clusterCount=1)
        ),
        replace_text(f'"{CLASS_NAMESPACE}":"classes"', f'"{CLASS_NAMESPACE}":"default"'),
    ),
    Row(
        # CAAPF neither patches, owns nor shares.
        "healthy-switches-off",
        HEALTHY,
        config(clusterClass=_OFF, cluster=_OFF | {"applyClassGroup": None}),
        _CLASS_IS_NOT_SHARED,
        _CALICO_IS_BESIDE_THE_CLUSTER,
        fleet_cluster(metadata(ownerReferences=None)),
        management.patch("ClusterGroup", "*", metadata(ownerReferences=None)),
    ),
    Row(
        "healthy-kindnet",
        HEALTHY,
        label_everywhere({"cni": "kindnet"}),
        plugin_bundle("classes/kindnet-cni", "kindnet"),
        CALICO_NOT_DEPLOYED,
        CALICO_NOT_INSTALLED,
    ),
    Row(
        "healthy-flannel",
        HEALTHY,
        label_everywhere({"cni": None}),
        other_plugin("classes/network", "kube-flannel-ds"),
    ),
    Row(
        "healthy-part-of-the-range",
        HEALTHY,
        calico_source(spec(helm={"templateValues": None, "values": _HALF_THE_RANGE})),
        use_pool("10.42.128.0/17", "10.42.128"),
    ),
    Row(
        # The label says Calico, and another add-on provider brings it.
        "healthy-other-provider",
        HEALTHY,
        NO_CALICO_SOURCE,
        use_pool("10.42.128.0/17", "10.42.128"),
        workload.patch("Installation", "*", metadata(annotations=None, labels=None)),
        workload.patch("Deployment", "tigera-operator/*", metadata(annotations=None, labels=None)),
    ),
    Row(
        # The workload cluster runs a Fleet of its own, with its local agent.
        "healthy-own-fleet",
        HEALTHY,
        _another_deployment("cattle-fleet-system/fleet-controller"),
        _another_deployment("cattle-fleet-local-system/fleet-agent"),
    ),
    Row(
        "healthy-paused-update",
        HEALTHY,
        add_on("classes/greeting", spec(paused=True)),
        management.patch(
            "BundleDeployment",
            "*/greeting",
            spec(paused=True, deploymentID="s-next", stagedDeploymentID="s-next"),
        ),
        fleet_cluster(status(summary={"ready": 2}), condition("Ready", "False", "WaitApplied(1)")),
    ),
    Row(
        # Another cluster is waiting for its machines to go.
        "healthy-deletion",
        HEALTHY,
        second_cluster("extra"),
        management.patch(CAPI_CLUSTER, "default/extra", deleted("cluster.cluster.x-k8s.io")),
        management.remove(RANCHER_CLUSTER, "c-extra"),
    ),
    Row(
        # Rancher has other clusters of the same name, there are other bundles, and an evicted pod.
        "healthy-busy-rancher",
        HEALTHY,
        add_on("default/greeting"),
        _cluster_of_ranchers("fleet-local", "local"),
        _cluster_of_ranchers("fleet-default", "c-m-other"),
        management.add(
            FLEET,
            "ClusterGroup",
            "default/production",
            spec(selector={"matchLabels": {"env": "production"}}),
        ),
        bundle("fleet-default/never-ready"),
        bundle("default/for-others", spec(targets=[{"clusterGroup": "production"}])),
        workload.copy(
            "Pod",
            AGENT_POD,
            f"{AGENT}-evicted",
            spec(nodeName="retired"),
            {"status": None},
            status(phase="Failed", reason="Evicted"),
        ),
    ),
    Row("healthy-sibling", HEALTHY, second_cluster("extra")),
]
