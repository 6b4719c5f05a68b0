"""The checks of nodes, network plugins, kube-proxy and the DNS."""

import json

import pytest
from edits import (
    GONE,
    KEY,
    LONG_AGO,
    LOOPING,
    NO_CALICO_NODE,
    Copy,
    ago,
    cause_of,
    condition,
    installation,
    metadata,
    pod_template,
    spec,
    status,
)

from fleet_acceptance.checks import (
    agent,
    cni,
    installed,
    missing_plugin,
    nodes,
    notices,
    plugins,
    rancher,
    services,
)
from fleet_acceptance.checks.findings import where_it_applies
from fleet_acceptance.model import probe
from fleet_acceptance.model.calico import CalicoInstallation, IpPool, TigeraStatus
from fleet_acceptance.model.capi import CapiCluster, ResourceSetBinding
from fleet_acceptance.model.cluster import NotApplicable
from fleet_acceptance.model.core import DaemonSet, Deployment, Node, Pod
from fleet_acceptance.model.fleet import (
    Bundle,
    BundleDeployment,
    FleetCluster,
    GitRepo,
    HelmOp,
)
from fleet_acceptance.model.links import Link

NO_CALICO = (
    NO_CALICO_NODE,
    ("w", Deployment, "tigera-operator", GONE),
    ("w", CalicoInstallation, "default", GONE),
)
NOT_FROM_FLEET = (
    *(("m", kind, "calico", GONE) for kind in (HelmOp, Bundle, BundleDeployment)),
    ("w", CalicoInstallation, "default", metadata(annotations=None)),
)
VIRTUAL = metadata(labels={"type": "virtual-kubelet"})
STOPPED = spec(taints=[{"key": "node.cloudprovider.kubernetes.io/shutdown"}])
DOWN = condition("Ready", "Unknown", "Kubelet stopped posting")


@pytest.mark.parametrize(
    ("helm", "daemons", "named"),
    [
        ({"chart": "cilium"}, "cilium", None),
        ({"chart": "rke2-cilium"}, "cilium", None),
        ({"chart": "flannel"}, "kube-flannel-ds", None),
        ({"chart": "rke2-canal"}, "rke2-canal", None),
        ({"chart": "antrea"}, "antrea-agent", "antrea"),
    ],
)
def test_the_delivery_rules_work_for_any_cni(helm, daemons, named):
    def judged(check, *edits):
        sources = [("m", kind, "calico", spec(helm=helm)) for kind in (HelmOp, Bundle)]
        cluster = installation(*sources, *edits)
        cluster.expectations.cni.update({KEY: named} if named else {})
        return [each.link for each in check(cluster)]

    marks = {"objectset.rio.cattle.io/id": "default-calico-cni"}
    renamed = "w", DaemonSet, "calico-node", metadata(name=daemons, annotations=marks)
    half = "w", DaemonSet, daemons, status(numberReady=1)
    foreign = "w", DaemonSet, daemons, metadata(annotations=None)
    assert judged(cni.delivered_by_fleet, renamed) == judged(cni.is_running, renamed) == []
    assert judged(cni.is_running, renamed, half) == [Link.PLUGIN]
    assert judged(cni.delivered_by_fleet, renamed, foreign) == [Link.APPLIED]


@pytest.mark.parametrize(
    ("age_of_the_others", "change", "fails"),
    [
        (3600, metadata(creationTimestamp=ago(10)), False),
        (3600, metadata(creationTimestamp=ago(300)), True),
        (30, metadata(creationTimestamp=ago(10)), True),
        (3600, spec(taints=[{"key": "ToBeDeletedByClusterAutoscaler"}]), False),
    ],
)
def test_a_node_may_be_joining_or_leaving(age_of_the_others, change, fails):
    cluster = installation(
        ("w", Node, "cluster1", metadata(creationTimestamp=ago(age_of_the_others))),
        ("w", Node, "worker", condition("Ready", "False", "no cni") | change),
    )
    assert bool(list(nodes.are_ready(cluster))) == fails


@pytest.mark.parametrize(
    ("pods", "created", "event", "fails"),
    [
        (1, 600, "FailedCreatePodSandBox: failed to setup network: no IP addresses", True),
        (1, 600, "FailedCreatePodSandBox: no runtime for runsc is configured", False),
        (1, 600, "FailedCreatePodSandBox: failed to get sandbox image: network is down", False),
        (1, 600, "NetworkNotReady: no cni; Pulling: image", False),
        (1, 600, "Pulled: image; NetworkNotReady: no cni", True),
        (1, 600, "", False),
        (9, 600, "", True),
        (9, 600, "FailedMount: secret not found", False),
        (9, 5, "", False),
    ],
)
def test_pods_wait_for_an_address_or_for_reasons_of_their_own(pods, created, event, fails):
    waiting = status(podIP=None, podIPs=None, conditions=[])
    names = [f"app-{number}" for number in range(pods)]
    copies = (Copy(metadata(name=name, creationTimestamp=ago(created)) | waiting) for name in names)
    cluster = installation(*(("w", Pod, "coredns", each) for each in copies))
    events = []
    for text in filter(None, event.split("; ")):
        reason, _, message = text.partition(": ")
        kind = "Normal" if reason.startswith("Pull") else "Warning"
        said = {"type": kind, "reason": reason, "message": message}
        events += [said | {"involvedObject": {"kind": "Pod", "name": name}} for name in names]
    cluster.workload.mirror.events = lambda _: events
    assert bool(list(nodes.pods_have_addresses(cluster))) == fails


@pytest.mark.parametrize(
    ("name", "image", "serves"),
    [("dns-default", "sha256", True), ("names", "coredns", True), ("dnsutils", "dnsutils", False)],
)
def test_another_dns_server_will_do(name, image, serves):
    other = metadata(name=name) | pod_template(containers=[{"name": "a", "image": image}])
    found = list(services.dns_runs(installation(("w", Deployment, "coredns", other))))
    assert (found == []) == serves


@pytest.mark.parametrize(
    ("check", "pod"),
    [
        (agent.is_running, "fleet-agent"),
        (rancher.agent_runs, "cattle-cluster-agent"),
        (plugins.plugins_run, "calico-node"),
        (services.dns_runs, "coredns"),
        (installed.all_are_there, "tigera-operator"),
    ],
)
@pytest.mark.parametrize(("up_for", "fails"), [(5, True), (300, False)])
def test_a_pod_that_is_ready_between_two_crashes(check, pod, up_for, fails):
    last = {"exitCode": 137, "startedAt": ago(up_for + 320), "finishedAt": ago(up_for + 300)}
    container = {"name": "a", "restartCount": 40, "lastState": {"terminated": last}}
    container["state"] = {"running": {"startedAt": ago(up_for)}}
    found = check(installation(("w", Pod, pod, status(containerStatuses=[container]))))
    assert bool(list(found)) == fails


@pytest.mark.parametrize(
    ("states", "fails"), [(["True", "True"], False), (["True", "False"], True), (["True"], True)]
)
def test_kube_proxy_may_be_a_static_pod(states, fails):
    pods = (
        Copy(metadata(name=f"kube-proxy-cluster1-{node}") | condition("Ready", ready))
        for node, ready in zip(("worker", "control-plane"), states, strict=False)
    )
    cluster = installation(*(("w", Pod, "coredns", each) for each in pods))
    assert bool(list(services.proxy_runs(cluster))) == fails


@pytest.mark.parametrize(("disabled", "fails"), [(False, False), (True, True)])
def test_a_pod_may_ask_for_a_pool_outside_the_pod_cidr(disabled, fails):
    manual = spec(cidr="172.30.0.0/24", assignmentMode="Manual", disabled=disabled)
    cluster = installation(
        ("w", IpPool, "", Copy(metadata(name="manual") | manual)),
        ("w", Pod, "coredns", status(podIPs=[{"ip": "172.30.0.9"}])),
    )
    assert bool(list(nodes.addresses_lie_in_the_pod_cidr(cluster))) == fails


def test_one_starved_node_is_not_the_cause_of_another():
    hosts = ("cluster1-control-plane", "cluster1-worker")
    waiting = status(podIP=None, podIPs=None, conditions=[])
    pods = (
        metadata(name=e, creationTimestamp=LONG_AGO) | spec(nodeName=e) | waiting for e in hosts
    )
    cluster = installation(*(("w", Pod, "coredns", Copy(each)) for each in pods))
    said = {"type": "Warning", "reason": "FailedCreatePodSandBox", "message": "network: no IP"}
    cluster.workload.mirror.events = lambda _: [
        said | {"involvedObject": {"kind": "Pod", "name": name}} for name in hosts
    ]
    found = list(nodes.pods_have_addresses(cluster))
    assert len(found) == 2
    assert [cause_of(cluster, each) for each in found] == found


@pytest.mark.parametrize(
    ("age", "reason", "fails"),
    [(5, "ContainerCreating", False), (300, "ContainerCreating", True), (5, "ErrImagePull", True)],
)
def test_a_snapshot_may_catch_a_plugin_in_a_rolling_update(age, reason, fails):
    pod = next(e for e in installation().workload.all(Pod) if e.name.startswith("calico-node"))
    waiting = [{"name": "a", "state": {"waiting": {"reason": reason}}}]
    new = metadata(creationTimestamp=ago(age)) | status(conditions=[], containerStatuses=waiting)
    cluster = installation(
        ("w", Pod, pod.name, new), ("w", DaemonSet, "calico", status(numberReady=1))
    )
    assert bool(list(plugins.plugins_run(cluster))) == fails


def test_a_plugin_that_is_down_on_a_ready_node_names_it():
    short = "w", DaemonSet, "calico-node", status(numberReady=1)
    crashed = "w", Pod, "calico-node", LOOPING | spec(nodeName="cluster1-worker")
    (finding,) = plugins.plugins_run(installation(short, crashed))
    assert "in trouble on cluster1-worker" in finding.text


@pytest.mark.parametrize(
    ("name", "chart", "cause"),
    [
        ("base", "antrea", Link.OFFERED),
        ("istio-cni", "cni", Link.PLUGIN),
        ("antrea-dashboards", "dashboards", Link.PLUGIN),
    ],
)
def test_a_missing_network_is_traced_to_what_a_source_holds_and_not_its_name(name, chart, cause):
    cluster = installation(
        ("m", HelmOp, "calico", metadata(name=name) | spec(helm={"chart": chart})),
        ("m", Bundle, "calico", GONE),
        *(("m", e, KEY, metadata(labels={"cni": "other"})) for e in (CapiCluster, FleetCluster)),
        ("m", HelmOp, name, spec(targets=[{"clusterSelector": {}}])),
        ("w", Node, "cluster1", condition("Ready", "False", "no cni")),
        NO_CALICO_NODE,
    )
    finding = next(nodes.are_ready(cluster))
    assert cause_of(cluster, finding).link is cause


@pytest.mark.parametrize("chart", ["tigera-operator", "antrea"])
def test_a_plugin_that_misses_the_cluster_by_a_label_is_named(chart):
    cluster = installation(
        *(("m", e, "calico", spec(helm={"chart": chart})) for e in (HelmOp, Bundle)),
        ("m", BundleDeployment, "calico", GONE),
        *(("m", e, KEY, metadata(labels={"cni": "typo"})) for e in (CapiCluster, FleetCluster)),
        ("w", Node, "cluster1", condition("Ready", "False", "no cni")),
        *NO_CALICO,
    )
    finding = next(nodes.are_ready(cluster))
    assert "its target selects cni=calico" in cause_of(cluster, finding).because


@pytest.mark.parametrize("name", ["kube-ovn-cni", "ovnkube-node"])
def test_a_plugin_whose_delivery_is_not_judged_must_run(name):
    down = "w", DaemonSet, "calico-node", Copy(metadata(name=name) | status(numberReady=0))
    (finding,) = plugins.plugins_run(installation(down))
    assert f"{name} is ready on 0 of 2 nodes" in finding.text


def test_one_manifest_may_hold_two_plugins():
    content = "---\n".join(f"kind: DaemonSet\nname: {e}\n" for e in ("aws-node", "calico-node"))
    bundle = Bundle.read(metadata(name="cni") | spec(resources=[{"content": content}]), "v1")
    assert bundle.held_plugins == ["calico", "aws-vpc-cni"]


def test_a_degraded_calico_points_at_the_part_that_is_down():
    part = metadata(name="calico-kube-controllers", namespace="calico-system")
    (finding,) = plugins.plugins_run(
        installation(
            ("w", TigeraStatus, "calico", condition("Available", "False")),
            ("w", Deployment, "coredns", Copy(part | status(readyReplicas=0))),
        )
    )
    assert finding.text.startswith("Part of calico")
    assert finding.inside[0].name == "calico-kube-controllers"


def test_a_wrapper_chart_is_known_by_what_it_installed():
    wrapped = [("m", kind, "calico", spec(helm={"chart": "platform"})) for kind in (HelmOp, Bundle)]
    assert list(cni.delivered_by_fleet(installation(*wrapped))) == []
    unclaimed = "m", BundleDeployment, "calico", status(resources=[])
    assert list(cni.delivered_by_fleet(installation(*wrapped, unclaimed)))


@pytest.mark.parametrize(
    ("resources", "is_blamed"),
    [
        (None, True),
        ([{"name": "a", "applied": False}], True),
        ([{"name": "a", "applied": True}], False),
    ],
)
def test_a_resource_set_that_was_not_applied_explains_a_missing_network(resources, is_blamed):
    bound = spec(bindings=[{"clusterResourceSetName": "base", "resources": resources or []}])
    cluster = installation(
        ("m", ResourceSetBinding, KEY, bound),
        ("w", DaemonSet, "kindnet", GONE),
        ("w", Node, "cluster1", condition("Ready", "False", "no cni")),
        mode="rancher",
    )
    cause = cause_of(cluster, next(nodes.are_ready(cluster)))
    assert cause.link is Link.PLUGIN
    assert ("base has not been applied" in cause.because) == is_blamed


def mounting(*paths):
    """Returns a pod template whose init container mounts these host paths. ":ro" is read-only."""
    volumes, mounts = [], []
    for number, path in enumerate(paths):
        volumes.append({"name": f"v{number}", "hostPath": {"path": path.removesuffix(":ro")}})
        mounts.append({"name": f"v{number}", "mountPath": "/m", "readOnly": path.endswith(":ro")})
    return pod_template(volumes=volumes, initContainers=[{"volumeMounts": mounts}])


def another_daemon_set(name, *paths, ready=2):
    change = metadata(name=name, annotations=None) | mounting(*paths) | status(numberReady=ready)
    return "w", DaemonSet, "calico-node", Copy(change)


@pytest.mark.parametrize(
    ("paths", "is_a_plugin"),
    [
        (["/etc/cni/net.d/"], True),
        (["/etc/cni"], True),
        (["/var/lib/rancher/k3s/agent/etc/cni/net.d"], True),
        (["/etc/cni/multus/net.d"], True),
        (["/var/snap/microk8s/current/args/cni-network"], True),
        (["C:\\etc\\cni\\net.d"], True),
        (["/etc", "/opt/cni/bin"], True),
        (["/etc/cni/net.d:ro"], False),
        (["/opt/cni/bin"], False),
        (["/", "/etc", "/var/log", "/var/log/calico/cni:ro"], False),
        (["/etc", "/var/log/calico/cni"], False),
    ],
)
def test_a_plugin_is_what_writes_the_cni_configuration(paths, is_a_plugin):
    daemons = DaemonSet.read(metadata(name="a") | mounting(*paths), "apps/v1")
    stored = DaemonSet.read(json.loads(daemons.json), "apps/v1")
    assert daemons.writes_cni_config == stored.writes_cni_config == is_a_plugin


@pytest.mark.parametrize(
    ("name", "path", "fails"), [("acme", "/etc/cni/net.d", True), ("cilium", "/var/log", False)]
)
def test_a_crash_is_judged_by_the_role_and_not_the_name(name, path, fails):
    cluster = installation(another_daemon_set(name, path, ready=0))
    assert bool(list(plugins.plugins_run(cluster))) == fails


@pytest.mark.parametrize(
    ("name", "paths", "fails"),
    [
        ("network-exporter", [], True),
        ("cni-metrics", ["/etc/cni/net.d:ro"], True),
        ("kube-multus-ds", ["/etc/cni/net.d"], True),
        ("acme", ["/etc/cni/net.d"], False),
    ],
)
def test_only_another_plugin_makes_up_for_a_removed_one(name, paths, fails):
    cluster = installation(*NOT_FROM_FLEET, another_daemon_set(name, *paths), *NO_CALICO)
    assert [finding.subject for finding in plugins.plugins_run(cluster)] == (
        ["the plugin"] if fails else []
    )


@pytest.mark.parametrize(("detail", "fails"), [(2, False), (3, True)])
def test_a_snapshot_without_volumes_may_hold_an_unknown_plugin(detail, fails):
    rke2 = "m", CapiCluster, KEY, spec(controlPlaneRef={"kind": "RKE2ControlPlane"})
    cluster = installation(rke2, *NOT_FROM_FLEET, another_daemon_set("acme"), *NO_CALICO)
    cluster.workload.mirror.detail = detail
    assert missing_plugin.is_needed(cluster) == fails


def test_a_cluster_with_a_built_in_network_gets_notices():
    k3s = "m", CapiCluster, KEY, spec(controlPlaneRef={"kind": "KThreesControlPlane"})
    kinds = [notice.kind for notice in notices.of(installation(k3s, *NOT_FROM_FLEET, *NO_CALICO))]
    assert kinds == [
        "Clusters in which no network plugin was found",
        "Clusters with no kube-proxy, which is fine if their CNI replaces it",
    ]


@pytest.mark.parametrize(
    "change", [GONE, status(readyReplicas=0), spec(replicas=0) | status(readyReplicas=0)]
)
def test_the_operator_is_part_of_the_plugin(change):
    cluster = installation(*NOT_FROM_FLEET, ("w", Deployment, "tigera-operator", change))
    (finding,) = plugins.plugins_run(cluster)
    assert "tigera-operator" in finding.text


def test_a_deleted_operator_that_fleet_installed_is_one_failure():
    cluster = installation(("w", Deployment, "tigera-operator", GONE)).to_be_explained()
    (of_the_add_on,) = installed.all_are_there(cluster)
    (of_the_plugin,) = plugins.plugins_run(cluster)
    assert cause_of(cluster, of_the_plugin) == of_the_add_on


@pytest.mark.parametrize(
    ("plugin", "key", "on_the_host", "fails"),
    [
        ("acme-agent", "calico-system/acme-operator", True, True),
        ("acme-agent", "elsewhere/acme-controller", True, True),
        ("acme-agent", "calico-system/acme-balancer", True, False),
        ("ovnkube-node", "calico-system/ovnkube-control-plane", True, True),
        ("cilium", "elsewhere/cilium-operator", False, True),
        ("aws-node", "elsewhere/aws-operator", False, False),
    ],
)
def test_any_plugin_has_an_operator_too(plugin, key, on_the_host, fails):
    namespace, name = key.split("/")
    idle = metadata(name=name, namespace=namespace) | status(readyReplicas=0)
    idle |= pod_template(hostNetwork=on_the_host)
    cluster = installation(
        another_daemon_set(plugin, "/etc/cni/net.d"), ("w", Deployment, "tigera", Copy(idle))
    )
    assert bool(list(plugins.plugins_run(cluster))) == fails


@pytest.mark.parametrize(
    ("image", "ready", "fails"),
    [("tigera/operator:v1", 1, False), ("tigera/operator:v1", 0, True), ("a/operator:v1", 1, True)],
)
def test_calicos_operator_may_have_any_name(image, ready, fails):
    renamed = metadata(name="net") | status(readyReplicas=ready)
    renamed |= pod_template(containers=[{"name": "main", "image": image}])
    cluster = installation(*NOT_FROM_FLEET, ("w", Deployment, "tigera-operator", renamed))
    assert bool(list(plugins.plugins_run(cluster))) == fails


def test_calicos_pools_are_judged_whoever_installed_it():
    cluster = installation(*NOT_FROM_FLEET, ("w", IpPool, "", spec(cidr="192.168.0.0/16")))
    assert cni.calico_hands_out_addresses(cluster) == []
    (finding,) = cni.pools_lie_in_the_pod_cidr(cluster)
    assert "192.168.0.0/16" in finding.text


@pytest.mark.parametrize(
    ("dependency", "plugin"),
    [({}, "cilium"), ({"condition": "cilium.enabled"}, None), ({"tags": ["network"]}, None)],
)
def test_a_subchart_that_can_be_switched_off_is_no_intent(dependency, plugin):
    files = {
        "base/Chart.yaml": json.dumps({"dependencies": [{"name": "cilium"} | dependency]}),
        "base/charts/cilium/Chart.yaml": "name: cilium",
        "base/charts/cilium/templates/agent.yaml": "kind: DaemonSet\nname: cilium\n",
        "base/templates/a.yaml": "{{- if .Values.on }}\nkind: DaemonSet\nname: kindnet\n",
        "broken/Chart.yaml": "dependencies: [",
    }
    resources = [{"name": name, "content": content} for name, content in files.items()]
    bundle = Bundle.read(metadata(name="base") | spec(resources=resources), "v1")
    assert bundle.held_plugins == ([plugin] if plugin else [])


@pytest.mark.parametrize("placed", ["spare", None])
@pytest.mark.parametrize(
    ("kind", "counts"),
    [
        (VIRTUAL, False),
        (metadata(labels={"liqo.io/type": "virtual-node"}), False),
        (STOPPED, False),
        (metadata(labels={"type": "virtual-machine"}), True),
        ({}, True),
    ],
)
def test_a_node_counts_if_it_is_meant_to_run_pods(kind, counts, placed):
    runtime = status(nodeInfo={"containerRuntimeVersion": "containerd://2"})
    pod = next(pod for pod in installation().workload.all(Pod) if "calico-node" in pod.name)
    waiting = metadata(name="calico-node-spare") | spec(nodeName=placed) | status(conditions=[])
    cluster = installation(
        ("w", Node, "worker", Copy(metadata(name="spare") | DOWN)),
        *(("w", Node, "spare", change) for change in (kind, runtime)),
        ("w", Pod, pod.name, Copy(waiting)),
        ("w", DaemonSet, "calico-node", status(desiredNumberScheduled=3)),
        ("w", DaemonSet, "calico-node", Copy(metadata(name="kube-proxy"))),
    )
    for check in (nodes.are_ready, plugins.plugins_run, services.proxy_runs):
        assert bool(list(check(cluster))) == counts
    assert ("spare" in map(str, probe.hosts(cluster))) == counts


def test_a_cluster_whose_nodes_are_all_stopped_fails():
    (finding,) = nodes.are_ready(installation(("w", Node, "cluster1", STOPPED | DOWN)))
    assert finding.text == f"{KEY} has no nodes that run."


@pytest.mark.parametrize(
    ("taint", "links"),
    [
        ("node.cluster.x-k8s.io/uninitialized", [Link.NODES_UP]),
        ("karpenter.sh/unregistered", [Link.NODES_UP]),
        ("node.cilium.io/agent-not-ready", [Link.NODES]),
        ("ignore-taint.cluster-autoscaler.kubernetes.io/cilium", [Link.NODES]),
        ("nvidia.com/gpu", []),
    ],
)
def test_a_node_that_keeps_a_start_up_taint_fails(taint, links):
    tainted = "w", Node, "worker", spec(taints=[{"key": taint, "effect": "NoSchedule"}])
    assert [finding.link for finding in nodes.are_ready(installation(tainted))] == links


@pytest.mark.parametrize(("ready", "fails"), [(2, False), (1, True)])
def test_calico_may_only_enforce_policy_on_a_built_in_network(ready, fails):
    policy = mounting("/var/run/calico") | status(numberReady=ready)
    cluster = installation(*NOT_FROM_FLEET, ("w", DaemonSet, "calico-node", policy))
    assert bool(list(plugins.plugins_run(cluster))) == fails
    with pytest.raises(NotApplicable):
        cni.calico_hands_out_addresses(cluster)


def test_a_plugin_that_selects_no_node_is_not_called_absent():
    unused = "w", DaemonSet, "calico-node", status(desiredNumberScheduled=0, numberReady=0)
    (finding,) = plugins.plugins_run(installation(unused))
    assert finding.because == "DaemonSet calico-system/calico-node selects no node."


@pytest.mark.parametrize(("compute", "fails"), [("ec2", True), ("auto", False)])
def test_eks_owes_its_own_machines_a_plugin_and_a_dns_server(compute, fails):
    cluster = installation(
        ("m", CapiCluster, KEY, spec(controlPlaneRef={"kind": "AWSManagedControlPlane"})),
        ("w", Node, "cluster1", metadata(labels={"eks.amazonaws.com/compute-type": compute})),
        ("w", Deployment, "coredns", GONE),
        *NOT_FROM_FLEET,
        *NO_CALICO,
    )
    for check in (plugins.plugins_run, services.dns_runs):
        assert bool(where_it_applies(check)(cluster)) == fails
    assert any("no DNS server" in notice.kind for notice in notices.of(cluster)) != fails


def test_a_stopped_node_is_a_notice():
    cluster = installation(("w", Node, "worker", STOPPED), ("w", Node, "worker", DOWN))
    stopped = [notice.subject for notice in notices.of(cluster) if "stopped" in notice.kind]
    assert stopped == ["cluster1-worker"]


@pytest.mark.parametrize("is_at_home_too", [False, True])
def test_a_source_in_a_namespace_that_does_not_lead_to_the_cluster_is_named(is_at_home_too):
    moved = metadata(namespace="elsewhere", uid="2")
    missing_it = spec(targets=[{"clusterGroup": "misspelt"}])
    edits = [("m", Bundle, "calico", GONE), ("m", HelmOp, "calico", Copy(moved))]
    edits.append(("m", HelmOp, "classes/calico", missing_it if is_at_home_too else GONE))
    said = missing_plugin.sources_that_stay_away(installation(*edits), "calico")
    (reason,) = said.values()
    wanted = "misspelt" if is_at_home_too else "no BundleNamespaceMapping in elsewhere leads to"
    assert wanted in reason


def test_a_source_elsewhere_that_is_meant_for_other_clusters_is_not_blamed():
    theirs = metadata(namespace="elsewhere") | spec(targets=[{"clusterGroup": "theirs"}])
    cluster = installation(("m", Bundle, "calico", GONE), ("m", HelmOp, "calico", theirs))
    assert missing_plugin.sources_that_stay_away(cluster, "calico") == {}


def test_a_source_elsewhere_does_not_hide_a_repository_that_has_made_no_bundle():
    moved = metadata(namespace="elsewhere")
    cluster = installation(("m", Bundle, "calico", GONE), ("m", HelmOp, "calico", moved))
    everyone = spec(targets=[{"clusterSelector": {}}])
    repository = GitRepo(metadata(namespace="default", name="network", uid="3") | everyone)
    feeds = cluster.management.mirror.feeds
    feeds[GitRepo] = type(feeds[GitRepo])(GitRepo, feeds[GitRepo].place)
    feeds[GitRepo].replace([repository])
    feeds[GitRepo].first_read = feeds[GitRepo].since = feeds[GitRepo].until = cluster.management.now
    said = missing_plugin.sources_that_stay_away(cluster, "calico")
    assert list(said.values()) == [f"{repository} targets it, and has made no Bundle."]
