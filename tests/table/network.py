"""Faults in a workload cluster's network."""

from installations import (
    ago,
    condition,
    key_of,
    labels,
    management,
    metadata,
    spec,
    status,
    together,
    workload,
)

from table.parts import (
    AGENT,
    CALICO_NEVER_ARRIVES,
    HEALTHY,
    NODES_HAVE_NO_NETWORK,
    Row,
    add_on,
    address,
    calico_source,
    capi_cluster,
    crashes,
    daemons,
    first_container,
    fleet_cluster,
    label_everywhere,
    node_not_ready,
    none_ready,
    other_plugin,
    plugin_bundle,
    remove_deployment,
    use_pool,
)


def _lose_the_workers_pods(installation):
    for pod in workload.find(installation, "Pod"):
        if pod["spec"]["nodeName"] == "cluster1-worker":
            workload.patch("Pod", key_of(pod), condition("Ready", "False"))(installation)


def _delete_the_control_plane_node(installation):
    workload.remove("Node", "*-control-plane")(installation)
    workload.remove("Pod", "calico-system/calico-node-lzb2n")(installation)
    workload.patch("Pod", "*", spec(nodeName="cluster1-worker"))(installation)


_ON_ONE_NODE = status(
    currentNumberScheduled=1,
    desiredNumberScheduled=1,
    numberAvailable=1,
    numberReady=1,
    updatedNumberScheduled=1,
)
_NO_ADDRESS_YET = {"status": None}, status(phase="Pending"), labels({"k8s-app": "web"})


_NO_CNI_VOLUME = spec(template=spec(volumes=[{"name": "lock", "hostPath": {"path": "/run/lock"}}]))
_WRITES_THE_CNI_CONFIGURATION = spec(
    template=spec(
        initContainers=[{"volumeMounts": [{"name": "cni", "mountPath": "/etc/cni/net.d"}]}],
        volumes=[{"name": "cni", "hostPath": {"path": "/etc/cni/net.d"}}],
    )
)
_NO_KINDNET = together(
    workload.remove("DaemonSet", "kube-system/kindnet"),
    workload.remove("Pod", "kube-system/kindnet-*"),
    management.remove("ClusterResourceSetBinding"),
    capi_cluster(labels({"cni": None})),
)
_SETTINGS_FOR_KINDNET = together(
    add_on(
        "fleet-default/net", spec(resources=[{"name": "Chart.yaml", "content": "name: kindnet"}])
    ),
    management.patch(
        "BundleDeployment", "*/net", status(resources=[{"kind": "HelmChartConfig", "name": "net"}])
    ),
)


def _holding(*daemon_sets):
    return spec(resources=[{"content": f"kind: DaemonSet\nname: {name}"} for name in daemon_sets])


def _dns_service(selected):
    return workload.add(
        "v1", "Service", "kube-system/kube-dns", spec(selector={"k8s-app": selected})
    )


def _second_pool(**fields):
    return workload.copy("IPPool", "*", "egress", spec(cidr="172.30.0.0/24", **fields))


def _calico_rolls_out(seconds):
    since = {"lastTransitionTime": ago(seconds)}
    states = {"Available": "False", "Progressing": "True"}
    conditions = [{"type": name, "status": state} | since for name, state in states.items()]
    return workload.patch("TigeraStatus", "calico", status(conditions=conditions))


def _mark_the_host_of_the_first_proxy(installation):
    (pod,) = workload.find(installation, "Pod", "kube-system/kube-proxy-0")
    leaving = spec(taints=[{"key": "karpenter.sh/disrupted", "effect": "NoSchedule"}])
    workload.patch("Node", pod["spec"]["nodeName"], leaving)(installation)


def _pulls_its_image(name):
    pod = {"kind": "Pod", "namespace": "default", "name": name}
    event = {"involvedObject": pod, "type": "Normal", "reason": "Pulling"}
    return (
        workload.copy("Pod", "kube-system/coredns-*", f"default/{name}", *_NO_ADDRESS_YET),
        workload.add("v1", "Event", f"default/{name}", event),
    )


_NO_KINDNET_BUT_TWO_OTHERS = together(
    *(daemons(name, _WRITES_THE_CNI_CONFIGURATION) for name in ("netd", "calico-node")), _NO_KINDNET
)
_QUOTES_CALICO = """kind: ConfigMap
data:
  calico.yaml: |
    apiVersion: operator.tigera.io/v1
    kind: Installation
"""

ROWS = [
    Row("second-pool-outside-the-range", r"does not use the pod CIDR.*172.30", _second_pool()),
    Row("healthy-pool-for-no-node", HEALTHY, _second_pool(nodeSelector="!all()")),
    Row("healthy-calico-starts-a-pod", HEALTHY, _calico_rolls_out(20)),
    Row("calico-never-ends-a-rollout", r"does not report it as Available", _calico_rolls_out(900)),
    Row(
        "address-from-a-leftover-bridge",
        r"outside its pod CIDR.*10.88.0.2",
        workload.patch("Pod", "kube-system/coredns-*", address("10.88.0.2")),
        base="rancher",
    ),
    Row(
        "two-pods-with-one-address",
        r"share the address 10.42.1.77: cattle-system/.*; kube-system/coredns",
        workload.patch("Pod", "kube-system/coredns-*", address("10.42.1.77")),
        workload.patch("Pod", "cattle-system/*", address("10.42.1.77")),
    ),
    Row(
        "kube-proxy-leaves-a-node-out",
        r"kube-proxy is not running on every node.*has no pod on node cluster1-",
        daemons("kube-proxy", _ON_ONE_NODE),
        workload.remove("Pod", "kube-system/kube-proxy-1"),
    ),
    Row(
        "node-dies",
        r"(?s)cluster1-worker of default/cluster1 is down: Kubelet stopped",
        node_not_ready("*-worker", "Kubelet stopped posting node status.", "Unknown"),
        _lose_the_workers_pods,
        workload.patch("DaemonSet", "*", status(numberReady=1, numberAvailable=1)),
        none_ready("Deployment", AGENT),
        none_ready("Deployment", "kube-system/coredns"),
        none_ready("Deployment", "cattle-system/cattle-cluster-agent"),
    ),
    Row(
        "cilium-crashes",
        r"(?s)cilium is not running.*CrashLoopBackOff.*OOMKilled",
        label_everywhere({"cni": "cilium"}),
        other_plugin("classes/network", "cilium"),
        crashes("DaemonSet", "kube-system/cilium"),
        management.patch("BundleDeployment", "*/network", status(ready=False)),
        fleet_cluster(status(summary={"ready": 1}), condition("Ready", "False", "NotReady(1)")),
        NODES_HAVE_NO_NETWORK,
    ),
    Row(
        # Fleet did not bring it, and the nodes stay Ready.
        "providers-cni-crashes",
        r"(?s)aws-node is ready on 0.*OOMKilled",
        daemons("aws-node"),
        crashes("DaemonSet", "kube-system/aws-node"),
        base="rancher",
    ),
    Row(
        "kube-proxy-crashes",
        r"(?s)kube-system/kube-proxy is ready on 0 of 2.*OOMKilled",
        daemons("kube-proxy"),
        crashes("DaemonSet", "kube-system/kube-proxy"),
    ),
    Row(
        "coredns-crashes",
        r"(?s)DNS of default/cluster1 is down.*OOMKilled",
        crashes("Deployment", "kube-system/coredns"),
    ),
    Row(
        "coredns-removed",
        r"DNS of default/cluster1 is down: no Deployment or DaemonSet runs CoreDNS",
        remove_deployment("kube-system/coredns"),
    ),
    Row(
        "no-network-without-caapf",
        r"(?s)control-plane of default/cluster1 is not Ready",
        node_not_ready("*-control-plane", "cni plugin not initialized"),
        base="rancher",
    ),
    Row(
        # The HelmOp has the label in metadata.labels, and its Bundle gets only spec.labels.
        "mapping-misses-the-helmop",
        r"BundleNamespaceMapping classes/default:\s+its bundleSelector selects shared=yes",
        management.patch(
            "BundleNamespaceMapping", "*", {"bundleSelector": {"matchLabels": {"shared": "yes"}}}
        ),
        management.patch("HelmOp", "*", labels({"shared": "yes"})),
        CALICO_NEVER_ARRIVES,
    ),
    Row(
        "two-network-plugins",
        r"Two network plugins target",
        plugin_bundle("classes/kindnet-cni", "kindnet"),
        stories=True,
    ),
    Row(
        # Only a scenario that counts the nodes can tell.
        "node-missing",
        r"has only 1 nodes",
        _delete_the_control_plane_node,
        workload.patch("DaemonSet", "*", _ON_ONE_NODE),
        stories=True,
    ),
    Row(
        "addresses-run-out",
        r"Pods on node .* get no address",
        *(
            workload.copy("Pod", "kube-system/coredns-*", f"default/web-{number}", *_NO_ADDRESS_YET)
            for number in range(3)
        ),
    ),
    Row(
        "calico-default-pool",
        r"(?s)does not use the pod CIDR 10.42.0.0/16.*192.168.0.0/16",
        calico_source(spec(helm={"templateValues": None})),
        use_pool("192.168.0.0/16", "192.168.0"),
        workload.patch("Installation", "*", spec(calicoNetwork=None)),
        stories=True,
    ),
    Row(
        "cni-targets-nothing",
        r"(?s)calico-cni does not reach default/cluster1.*default/misspelt, which does not exist",
        calico_source(spec(targets=[{"clusterGroup": "misspelt"}])),
        CALICO_NEVER_ARRIVES,
        stories=True,
    ),
    Row(
        "cni-came-another-way",
        r"Installation default came another way",
        workload.patch("Installation", "*", metadata(annotations=None)),
    ),
    Row(
        "one-node-not-ready",
        r"(?s)control-plane of default/cluster1 is not Ready",
        node_not_ready("*-control-plane", "no route"),
    ),
    Row(
        "pod-outside-the-cidr",
        r"(?s)outside its pod CIDR.*172.30.0.9",
        workload.patch("Pod", "kube-system/coredns-*", address("172.30.0.9")),
    ),
    Row(
        "dns-service-selects-no-pod",
        r"its Service kube-system/kube-dns selects no pod",
        _dns_service("mistyped"),
        workload.add(
            "v1",
            "Service",
            "kube-system/rancher-monitoring-coredns",
            spec(clusterIP="None", selector={"k8s-app": "coredns"}),
        ),
    ),
    Row("healthy-dns-service", HEALTHY, _dns_service("coredns")),
    Row(
        "dns-cache-crashes-under-another-name",
        r"DNS of default/cluster1 is down on some nodes: DaemonSet kube-system/nodelocaldns",
        daemons("nodelocaldns", first_container(image="dns/k8s-dns-node-cache:1"), _NO_CNI_VOLUME),
        crashes("DaemonSet", "kube-system/nodelocaldns"),
    ),
    *(
        Row(
            f"address-from-a-leftover-bridge-beside-{name}",
            r"outside its pod CIDR.*10.88.0.2",
            daemons(name, _WRITES_THE_CNI_CONFIGURATION),
            workload.patch("Pod", "kube-system/coredns-*", address("10.88.0.2")),
            base="rancher",
        )
        for name in ("kuma-cni-node", "kindnet-windows-amd64")
    ),
    Row(
        "plugin-deleted-and-its-operator-stays",
        r"(?s)runs no network plugin.*kube-system/cilium-operator is a part of a plugin",
        workload.copy("Deployment", "kube-system/coredns", "kube-system/cilium-operator"),
        _NO_KINDNET,
        base="rancher",
    ),
    Row("healthy-plugin-built-into-the-machines", HEALTHY, _NO_KINDNET, base="rancher"),
    *(
        Row(
            name,
            says,
            daemons("calico-node", _NO_CNI_VOLUME),
            _NO_KINDNET,
            capi_cluster(spec(controlPlaneRef={"kind": kind})),
            base="rancher",
        )
        for name, says, kind in (
            ("only-policy-is-left", r"its Calico only enforces policy", "AWSManagedControlPlane"),
            ("healthy-policy-on-a-built-in-network", HEALTHY, "GCPManagedControlPlane"),
        )
    ),
    Row(
        "healthy-one-bundle-for-two-plugins",
        HEALTHY,
        label_everywhere({"cni": None}),
        other_plugin("classes/network", "cilium"),
        management.patch("Bundle", "*/network", _holding("calico-node", "cilium")),
    ),
    Row("healthy-settings-for-a-plugin", HEALTHY, _SETTINGS_FOR_KINDNET, base="rancher"),
    Row(
        "source-renders-no-plugin",
        r"kindnet is not running|Fleet reports kindnet as delivered",
        _SETTINGS_FOR_KINDNET,
        _NO_KINDNET,
        base="rancher",
    ),
    Row(
        "leaving-node-hides-a-missing-pod",
        r"kube-proxy is ready on 1 of 2 nodes",
        workload.patch("Node", "*", metadata(creationTimestamp=ago(86400))),
        daemons("kube-proxy", status(numberReady=1)),
        workload.remove("Pod", "kube-system/kube-proxy-1"),
        _mark_the_host_of_the_first_proxy,
    ),
    Row(
        "healthy-slow-image-pull",
        HEALTHY,
        *(edit for number in range(3) for edit in _pulls_its_image(f"web-{number}")),
    ),
    Row(
        "healthy-provider-plugin-beside-calico",
        HEALTHY,
        _NO_KINDNET_BUT_TWO_OTHERS,
        workload.patch("Pod", "kube-system/coredns-*", address("10.88.0.2")),
        base="rancher",
    ),
    Row(
        "healthy-plugin-for-some-nodes",
        HEALTHY,
        daemons("aws-node", _ON_ONE_NODE),
        workload.remove("Pod", "kube-system/aws-node-0"),
        workload.patch("DaemonSet", "*/calico-node", _ON_ONE_NODE),
        workload.patch("Pod", "kube-system/coredns-*", address("10.88.0.2")),
    ),
    Row(
        "own-plugin-deleted-on-k3s",
        r"cilium-operator is a part of a plugin",
        workload.copy("Deployment", "kube-system/coredns", "kube-system/cilium-operator"),
        capi_cluster(spec(controlPlaneRef={"kind": "KThreesControlPlane"})),
        _NO_KINDNET,
        base="rancher",
    ),
    Row(
        "healthy-namesake-of-a-plugin-on-k3s",
        HEALTHY,
        workload.copy("Deployment", "kube-system/coredns", "kube-system/weave-scope-app"),
        capi_cluster(spec(controlPlaneRef={"kind": "KThreesControlPlane"})),
        _NO_KINDNET,
        base="rancher",
    ),
    Row(
        "source-renders-no-plugin-beside-another",
        r"kindnet is not running|Fleet reports kindnet as delivered",
        _SETTINGS_FOR_KINDNET,
        _NO_KINDNET_BUT_TWO_OTHERS,
        base="rancher",
    ),
    Row(
        "healthy-config-map-that-quotes-calico",
        HEALTHY,
        add_on("fleet-default/for-its-own-clusters", spec(resources=[{"content": _QUOTES_CALICO}])),
        base="rancher",
    ),
]
