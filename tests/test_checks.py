"""The checks, on the recording of the real controllers with one thing changed. No server runs."""

import pytest
from edits import (
    GONE,
    KEY,
    LONG_AGO,
    LOOPING,
    Copy,
    ago,
    condition,
    installation,
    metadata,
    pod_template,
    recorded,
    spec,
    status,
)

from fleet_acceptance.checks import (
    agent,
    bundles,
    chain,
    classes,
    clues,
    cni,
    control_plane,
    controllers,
    handover,
    host_network,
    housekeeping,
    installed,
    migration,
    nodes,
    plugins,
    rancher,
    registration,
    roots,
    services,
    sources,
    stated,
    upgrade,
)
from fleet_acceptance.checks.findings import Cause
from fleet_acceptance.judge import age
from fleet_acceptance.kube import clock, diagnostics
from fleet_acceptance.kube.mirror import Change, Feed
from fleet_acceptance.kube.projection import project
from fleet_acceptance.model import controller_parts
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.calico import IpPool, TigeraStatus
from fleet_acceptance.model.capi import CapiCluster, ResourceSetBinding
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import ControllerLease
from fleet_acceptance.model.core import DaemonSet, Deployment, Namespace, Node, Pod
from fleet_acceptance.model.fleet import (
    AgentConfig,
    AgentLease,
    Bundle,
    BundleDeployment,
    ClusterGroup,
    FleetCluster,
    GitRepo,
    HelmOp,
    NamespaceMapping,
)
from fleet_acceptance.model.policies import NetworkPolicy
from fleet_acceptance.model.rancher import EXTERNALLY_MANAGED, RancherCluster
from fleet_sandbox.api import merged

NO_REGISTRATION = "m", FleetCluster, KEY, GONE
CAAPF_STOPPED = "m", Deployment, "caapf", spec(replicas=0) | status(availableReplicas=None)
STOPPED = spec(replicas=0) | status(readyReplicas=None)
AGENT_CRASHED = "w", Pod, "fleet-agent", condition("Ready", "False")
NEVER_SEEN = "m", FleetCluster, KEY, status(agent={"lastSeen": None})
NODES_DOWN = "w", Node, "cluster1", condition("Ready", "Unknown", "Kubelet stopped posting")
NO_CALICO_NODE = "w", DaemonSet, "calico-node", GONE
ANOTHER_SECRET = spec(kubeConfigSecretNamespace="elsewhere")
UNPLACED = spec(nodeName=None) | status(phase="Pending", conditions=[], podIP=None, podIPs=None)
DISK_FULL = spec(taints=[{"key": "node.kubernetes.io/disk-pressure", "effect": "NoSchedule"}])
RANCHERS_AGENT_WAITS = [
    ("w", Pod, "cattle-cluster", UNPLACED),
    ("w", Deployment, "cattle-cluster", status(readyReplicas=0)),
]
UNINITIALIZED = spec(
    taints=[{"key": "node.cloudprovider.kubernetes.io/uninitialized", "effect": "NoSchedule"}]
)
WORKER_WITHOUT_CNI = "w", Node, "worker", condition("Ready", "False", "no cni")
HELM_REFUSES = status(ready=False, conditions=[{"type": "Installed", "status": "False"}])


def selecting(operator):
    selector = {"matchExpressions": [{"key": "absent", "operator": operator}]}
    return "m", AddonConfig, "", spec(cluster={"selector": selector})


def system_pod(name, change):
    return "w", Pod, "coredns", Copy(metadata(name=name, uid=name, labels=None) | change)


ELSEWHERE = Copy(metadata(namespace="elsewhere", uid="2"))

BROKEN = [
    (registration.registered, NO_REGISTRATION, "CAAPF has not registered it"),
    (registration.registered_once, ("m", FleetCluster, KEY, ELSEWHERE), "2 times"),
    (registration.has_its_namespace, ("m", Namespace, "cluster-default", GONE), "does not exist"),
    (
        registration.one_registrar,
        ("m", RancherCluster, "c-", metadata(annotations=None)),
        "lacks the annotation",
    ),
    (
        registration.one_registrar,
        ("m", RancherCluster, "c-", metadata(annotations={EXTERNALLY_MANAGED: "false"})),
        'set to "false"',
    ),
    (rancher.listed_as_marked, ("m", RancherCluster, "c-", GONE), "does not list it"),
    (rancher.connected, ("m", RancherCluster, "c-", status(conditions=[])), "not finished"),
    (controllers.installed_once, ("m", Deployment, "caapf", ELSEWHERE), "installed 2 times"),
    (controllers.available, CAAPF_STOPPED, "scaled to zero"),
    (
        controllers.renew_their_leases,
        ("m", ControllerLease, "agentmanagement", spec(renewTime=LONG_AGO)),
        "nobody renews",
    ),
    (agent.has_checked_in, NEVER_SEEN, "never checked in"),
    (
        agent.checked_in_recently,
        ("m", FleetCluster, KEY, status(agent={"lastSeen": LONG_AGO})),
        "last checked in",
    ),
    (agent.is_installed, ("w", Deployment, "fleet-agent", spec(replicas=0)), "scaled to zero"),
    (agent.is_the_only_one, ("w", Deployment, "fleet-agent", ELSEWHERE), "2 Fleet agents"),
    (
        agent.serves_the_registration,
        ("w", AgentConfig, "fleet-agent", {"data": {"config": '{"clientID": "other"}'}}),
        "serves no registration",
    ),
    (agent.is_running, AGENT_CRASHED, "is not running"),
    (agent.is_running, ("w", AgentLease, "fleet-agent", spec(renewTime=LONG_AGO)), "its lease"),
    (
        host_network.starts_without_a_network,
        ("w", Deployment, "fleet-agent", pod_template(tolerations=[])),
        "does not tolerate",
    ),
    (
        host_network.stops_before_its_successor_starts,
        ("w", Deployment, "fleet-agent", spec(strategy={"type": "RollingUpdate"})),
        "expected Recreate",
    ),
    (bundles.has_its_bundles, ("m", BundleDeployment, "calico", GONE), "no deployment for it"),
    (bundles.has_its_bundles, ("m", BundleDeployment, "calico", status(ready=False)), "not ready"),
    (bundles.has_no_other, ("m", NamespaceMapping, "default", GONE), "no longer targets"),
    (bundles.one_holds_its_agent, ("m", Bundle, "fleet-agent", GONE), "no bundle holds"),
    (
        bundles.is_ready,
        ("m", FleetCluster, KEY, status(summary={"ready": 0, "desiredReady": 0})),
        "0 of 0",
    ),
    (
        sources.all_accepted,
        ("m", HelmOp, "calico", condition("Accepted", "False", "no such chart")),
        "no such chart",
    ),
    (sources.all_accepted, ("m", HelmOp, "calico", spec(helm={"chart": "other"})), "chart other"),
    (
        bundles.has_its_bundles,
        ("m", Bundle, "calico", condition("Ready", "False", "targeting error: no key")),
        "cannot process",
    ),
    (bundles.is_ready, ("m", FleetCluster, KEY, condition("Imported", "False")), "cannot redeploy"),
    (
        nodes.are_ready,
        (
            "w",
            Node,
            "worker",
            spec(taints=[{"key": "node.cloudprovider.kubernetes.io/uninitialized"}]),
        ),
        "not all usable",
    ),
    (sources.all_accepted, ("m", HelmOp, "calico", spec(helm={"version": "8.0.0"})), "8.0.0"),
    (sources.all_accepted, ("m", HelmOp, "calico", spec(helm={"repo": "x/"})), "in helm.repo"),
    (sources.all_accepted, ("m", HelmOp, "calico", spec(defaultNamespace="x")), "defaultNamespace"),
    (installed.all_are_there, ("w", Deployment, "tigera-operator", GONE), "is not there"),
    (rancher.agent_runs, ("w", Deployment, "cattle-cluster", GONE), "agent is not there"),
    (rancher.agent_runs, ("w", Deployment, "cattle-cluster", STOPPED), "agent is scaled to zero"),
    (services.dns_runs, ("w", Deployment, "coredns", STOPPED), "coredns is scaled to zero"),
    (services.dns_runs, ("w", Deployment, "coredns", GONE), "runs CoreDNS"),
    (plugins.plugins_run, NO_CALICO_NODE, "labelled cni=calico"),
    (
        plugins.plugins_run,
        ("w", DaemonSet, "calico", Copy(metadata(name="rke2-multus") | status(numberReady=0))),
        "rke2-multus is not running",
    ),
    (
        agent.is_running,
        ("w", Pod, "fleet-agent", metadata(deletionTimestamp=LONG_AGO)),
        "due to go",
    ),
    (cni.is_running, NO_CALICO_NODE, "calico"),
    (
        cni.pools_lie_in_the_pod_cidr,
        ("w", IpPool, "", spec(cidr="10.0.0.0/8")),
        "10.0.0.0/8",
    ),
    (plugins.plugins_run, ("w", DaemonSet, "calico", status(numberReady=1)), "on 1 of 2 nodes"),
    (plugins.plugins_run, ("w", Node, "worker", Copy(metadata(name="new"))), "no pod on node new"),
    (services.dns_runs, ("w", Deployment, "coredns", status(readyReplicas=0)), "DNS of"),
    (
        rancher.connected,
        ("m", RancherCluster, "c-", condition("AgentDeployed", "True")),
        "not connected",
    ),
    (
        rancher.connected,
        (
            "m",
            RancherCluster,
            "c-",
            status(
                conditions=[{"type": e, "status": "True"} for e in ("AgentDeployed", "Connected")]
            ),
        ),
        "is connected to default/cluster1, but",
    ),
    (
        plugins.plugins_run,
        (
            "w",
            DaemonSet,
            "calico",
            Copy(metadata(name="calico-node-arm64") | status(numberReady=0)),
        ),
        "calico-node-arm64 is ready on 0",
    ),
    (nodes.are_ready, NODES_DOWN, "2 nodes down"),
    (nodes.are_ready, ("w", Node, "worker", condition("Ready", "False", "no cni")), "not all"),
    (classes.member_of_its_group, ("m", ClusterGroup, "default/", GONE), "standard.classes"),
    (classes.class_bundles_are_mapped, ("m", NamespaceMapping, "default", GONE), "classes"),
    (handover.has_its_labels, ("m", FleetCluster, KEY, metadata(labels={"cni": "x"})), "'x'"),
    (
        housekeeping.will_be_cleaned_up,
        ("m", CapiCluster, KEY, metadata(finalizers=[])),
        "finalizer",
    ),
    (stated.add_on_is_ready("calico-cni"), ("m", NamespaceMapping, "default", GONE), "mapping"),
    (upgrade.still_exists, ("m", CapiCluster, KEY, GONE), "is gone"),
    (upgrade.still_exists, ("m", CapiCluster, KEY, metadata(uid="2")), "made anew"),
    (upgrade.still_in_rancher, ("m", RancherCluster, "c-", GONE), "no longer does"),
    (upgrade.same_registration, ("m", FleetCluster, KEY, metadata(uid="2")), "registered anew"),
    (upgrade.add_ons_kept, ("m", BundleDeployment, "calico", GONE), "still targets it"),
    (upgrade.cni_kept, ("w", DaemonSet, "calico-node", metadata(uid="2")), "reinstalled"),
    (upgrade.cni_kept, NO_CALICO_NODE, "was removed"),
]


@pytest.mark.parametrize(("check", "edit", "words"), BROKEN, ids=[each[2] for each in BROKEN])
def test_a_check_passes_until_one_thing_is_changed(check, edit, words):
    assert list(check(installation())) == []
    found = [each.text for each in check(installation(edit))]
    assert any(words.lower() in text.lower() for text in found), found


@pytest.mark.parametrize(
    ("check", "edits", "cause"),
    [
        (registration.registered, [NO_REGISTRATION], Cause.NOT_REGISTERED),
        (registration.registered, [NO_REGISTRATION, CAAPF_STOPPED], Cause.CONTROLLER),
        (agent.has_checked_in, [NEVER_SEEN, AGENT_CRASHED], Cause.AGENT_DOWN),
        (agent.has_checked_in, [NEVER_SEEN, AGENT_CRASHED, NODES_DOWN], Cause.NODE_DOWN),
        (
            bundles.has_no_other,
            [("m", k, "calico", metadata(deletionTimestamp=LONG_AGO)) for k in (HelmOp, Bundle)],
            Cause.STUCK,
        ),
        (
            agent.is_installed,
            [("w", Deployment, "fleet-agent", GONE), ("m", FleetCluster, KEY, ANOTHER_SECRET)],
            Cause.HANDOVER,
        ),
        (
            nodes.pods_have_addresses,
            [
                ("w", Pod, "coredns", LOOPING),
                ("w", Deployment, "coredns", status(readyReplicas=0)),
                ("w", Pod, "cattle-cluster", LOOPING),
            ],
            Cause.DNS_DOWN,
        ),
        (
            rancher.agent_runs,
            [*RANCHERS_AGENT_WAITS, ("w", Node, "worker", DISK_FULL)],
            Cause.NODE_CLOSED,
        ),
        (rancher.agent_runs, RANCHERS_AGENT_WAITS, Cause.RANCHER_AGENT_DOWN),
        (
            rancher.agent_runs,
            [*RANCHERS_AGENT_WAITS, ("w", Node, "worker", condition("Ready", "False", "no cni"))],
            Cause.NO_NETWORK,
        ),
        (agent.is_running, [AGENT_CRASHED, ("w", Node, "worker", DISK_FULL)], Cause.AGENT_DOWN),
        (
            rancher.agent_runs,
            [*RANCHERS_AGENT_WAITS, system_pod("kube-scheduler-a", LOOPING)],
            Cause.SYSTEM_DOWN,
        ),
        (
            rancher.agent_runs,
            [*RANCHERS_AGENT_WAITS, system_pod("kube-scheduler-a", {})],
            Cause.RANCHER_AGENT_DOWN,
        ),
        (
            agent.is_running,
            [AGENT_CRASHED, system_pod("kube-scheduler-a", LOOPING)],
            Cause.AGENT_DOWN,
        ),
        (
            agent.is_running,
            [("w", Pod, "fleet-agent", GONE), system_pod("kube-controller-manager-a", LOOPING)],
            Cause.SYSTEM_DOWN,
        ),
        (
            cni.is_running,
            [
                ("w", TigeraStatus, "calico", condition("Available", "False")),
                ("w", Node, "cluster1", UNINITIALIZED),
            ],
            Cause.NODE_UNINITIALIZED,
        ),
        (cni.is_running, [NO_CALICO_NODE, ("w", Node, "cluster1", UNINITIALIZED)], Cause.CNI_DOWN),
        (
            nodes.are_ready,
            [("w", Node, "cluster1", UNINITIALIZED), system_pod("aws-cloud-controller-a", LOOPING)],
            Cause.SYSTEM_DOWN,
        ),
        (
            cni.is_running,
            [NO_CALICO_NODE, ("m", BundleDeployment, "calico", HELM_REFUSES)],
            Cause.NOT_APPLIED,
        ),
        (
            bundles.has_its_bundles,
            [
                ("m", BundleDeployment, "calico", GONE),
                ("m", HelmOp, "calico", condition("Accepted", "False", "name taken")),
            ],
            Cause.SOURCE,
        ),
        (
            rancher.somebody_registers_it,
            [NO_REGISTRATION, CAAPF_STOPPED, selecting("NotExists")],
            Cause.CONTROLLER,
        ),
        (
            rancher.somebody_registers_it,
            [NO_REGISTRATION, CAAPF_STOPPED, selecting("Exists")],
            Cause.NO_REGISTRAR,
        ),
        (nodes.are_ready, [WORKER_WITHOUT_CNI], Cause.NO_NETWORK),
        (
            nodes.are_ready,
            [
                WORKER_WITHOUT_CNI,
                ("w", Pod, "calico-node", spec(nodeName="cluster1-control-plane")),
            ],
            Cause.NO_PLUGIN_POD,
        ),
        (agent.is_running, [AGENT_CRASHED, CAAPF_STOPPED], Cause.AGENT_DOWN),
        (
            nodes.are_ready,
            [("w", Node, "cluster1", condition("Ready", "False", "no cni")), NO_CALICO_NODE],
            Cause.CNI_DOWN,
        ),
    ],
)
def test_the_root_is_the_first_broken_thing_that_it_needs(check, edits, cause):
    cluster = installation(*edits)
    assert roots.root_of(cluster, next(iter(check(cluster)))).cause is cause


@pytest.mark.parametrize("mode", ["caapf", "rancher"])
def test_the_real_import_is_whole(mode):
    links = list(chain.states(installation(mode=mode)))
    assert [each.findings for each in links] == [[]] * 11


@pytest.mark.parametrize(
    ("check", "edit"),
    [
        (
            host_network.can_be_moved,
            (
                "w",
                Deployment,
                "fleet-agent",
                pod_template(containers=[{"name": "a", "image": "fleet-agent:v0.12.9"}]),
            ),
        ),
        (migration.caapf_was_there, NEVER_SEEN),
    ],
)
def test_a_rule_that_cannot_hold_does_not_apply(check, edit):
    with pytest.raises(NotApplicable):
        check(installation(edit))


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
        return [each.cause for each in check(cluster)]

    marks = {"objectset.rio.cattle.io/id": "default-calico-cni"}
    renamed = "w", DaemonSet, "calico-node", metadata(name=daemons, annotations=marks)
    half = "w", DaemonSet, daemons, status(numberReady=1)
    foreign = "w", DaemonSet, daemons, metadata(annotations=None)
    assert judged(cni.delivered_by_fleet, renamed) == judged(cni.is_running, renamed) == []
    assert judged(cni.is_running, renamed, half) == [Cause.CNI_DOWN]
    assert judged(cni.delivered_by_fleet, renamed, foreign) == [Cause.CNI_MISSING]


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
    reason, _, message = event.partition(": ")
    said = {"type": "Warning", "reason": reason, "message": message}
    cluster.workload.mirror.events = lambda _: [
        said | {"involvedObject": {"kind": "Pod", "name": name}} for name in names if event
    ]
    assert bool(list(nodes.pods_have_addresses(cluster))) == fails


@pytest.mark.parametrize(
    ("restarts", "up_for", "fails"), [(40, 5, True), (40, 300, False), (2, 5, False)]
)
def test_a_controller_that_is_up_between_two_crashes(restarts, up_for, fails):
    last = {"exitCode": 137, "startedAt": ago(up_for + 320), "finishedAt": ago(up_for + 300)}
    container = {"name": "a", "restartCount": restarts}
    container["state"] = {"running": {"startedAt": ago(up_for)}}
    state = condition("Ready", "True")["status"]
    state["containerStatuses"] = [container | {"lastState": {"terminated": last}}]
    cluster = installation()
    cluster.management.mirror.listed = lambda _, namespace: [
        Pod(metadata(name="p", namespace=namespace, labels={"app": "caapf"}) | {"status": state})
    ]
    assert bool(list(controllers.available(cluster))) == fails


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, ""),
        (status(commit="bbb"), "from aaa"),
        (metadata(name="other"), "no bundle"),
        (metadata(generation=2), "has seen 1"),
        (status(lastPollingTriggered=LONG_AGO), "not polled"),
        (status(lastPollingTriggered=LONG_AGO) | spec(disablePolling=True), ""),
    ],
)
def test_a_repositorys_bundles_are_from_its_latest_commit(change, words):
    labels = {"fleet.cattle.io/repo-name": "apps", "fleet.cattle.io/commit": "aaa"}
    cluster = installation(("m", Bundle, "calico", metadata(labels=labels)))
    state = status(commit="aaa", observedGeneration=1, lastPollingTriggered=ago(10))
    source = GitRepo(
        merged(metadata(name="apps", namespace="classes", generation=1) | state, change)
    )
    found = [each.text for each in sources.accepted(cluster, source)]
    assert [words in text for text in found] == [True] * bool(words)


@pytest.mark.parametrize(
    ("asked", "held", "same"),
    [
        ({"a": 1, "b": {"c": None}}, {"b": {"c": None}, "a": 1.0}, True),
        ({"id": 2**60 + 1}, {"id": 2**60}, True),
        ({}, None, True),
        ({"a": False}, {}, False),
        ({"a": [1, 2]}, {"a": [2, 1]}, False),
    ],
)
def test_a_helmops_values_are_compared_as_fleet_copies_them(asked, held, same):
    def read(kind, values):
        item = metadata(name="calico-cni", namespace="classes") | spec(helm={"values": values})
        once = kind.read(item, "v1")
        assert kind.read(once.raw, "v1").raw == once.raw
        return spec(helm=once.spec["helm"])

    edits = (
        ("m", HelmOp, "calico", read(HelmOp, asked)),
        ("m", Bundle, "calico", read(Bundle, held)),
    )
    assert (list(sources.all_accepted(installation(*edits))) == []) == same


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
    assert [roots.root_of(cluster, each) for each in found] == found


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


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ('ERROR cannot sync cluster1: "no quota"', True),
        ("ERROR cannot sync c-jhsbv: no quota", True),
        ("ERROR failed to watch clusters: no quota", True),
        ("thread 'main' panicked at cluster1.rs:1:\nno quota", True),
        ("INFO cluster1 has no quota, waiting...", True),
        ("INFO cannot import cluster1, it has no quota", True),
        ("ERROR cannot sync cluster12: no quota", False),
        ("INFO cluster1 needs no quota", False),
    ],
)
def test_a_controllers_log_is_quoted_where_it_concerns_the_cluster(line, quoted):
    cluster = installation(NO_REGISTRATION)
    pod = metadata(name="p", namespace="fleet-addon-system", labels={"app": "caapf"})
    cluster.management.mirror.listed = lambda *_: [Pod(pod | spec(containers=[{"name": "a"}]))]
    cluster.management.mirror.log = lambda *_: diagnostics.troubled_lines(line)
    (finding,) = registration.registered(cluster)
    assert any("no quota" in each.quote for each in clues.gather(cluster, finding)) == quoted


@pytest.mark.parametrize(("age", "quoted"), [(10, True), (7200, False)])
def test_what_a_pods_node_still_warns_of_is_quoted(age, quoted):
    cluster = installation(NEVER_SEEN).to_be_explained()
    event = {
        "involvedObject": {"kind": "Node", "name": "cluster1-worker"},
        "type": "Warning",
        "message": "table full",
        "lastTimestamp": clock.stamp(cluster.workload.now - age),
    }
    cluster.workload.mirror.events = lambda _: [event]
    (finding,) = agent.has_checked_in(cluster)
    assert ("table full" in [each.quote for each in clues.gather(cluster, finding)]) == quoted


def quoted_of_ranchers_agent(logged, *edits, policies=()):
    deployed = "m", RancherCluster, "c-", condition("AgentDeployed", "True")
    cluster = installation(deployed, *edits).to_be_explained()
    held = [NetworkPolicy(metadata(name=f"p{n}") | spec(**e)) for n, e in enumerate(policies)]
    cluster.workload.mirror.listed = lambda *_: held
    cluster.workload.mirror.log = lambda _, pod, __: [logged if "cattle" in pod else f"{pod} fails"]
    (finding,) = rancher.connected(cluster)
    return " ".join(f"{each.source}: {each.quote}" for each in clues.gather(cluster, finding))


DENY = {"podSelector": {}, "policyTypes": ["Egress"]}


@pytest.mark.parametrize(
    ("logged", "policies", "named"),
    [
        ("i/o timeout", [DENY], True),
        ("i/o timeout", [DENY | {"egress": [{"ports": [{"port": 53}]}]}], True),
        ("x509: certificate has expired", [DENY], False),
        ("i/o timeout", [DENY | {"policyTypes": ["Ingress"]}], False),
        ("i/o timeout", [DENY | {"podSelector": {"matchLabels": {"app": "other"}}}], False),
        ("i/o timeout", [DENY, DENY | {"egress": [{}]}], False),
        ("i/o timeout", [DENY | {"egress": [{"to": [{"ipBlock": {"cidr": "0.0.0.0/0"}}]}]}], False),
    ],
)
def test_a_policy_is_named_where_it_stands_before_an_unanswered_call(logged, policies, named):
    assert ("NetworkPolicy p0" in quoted_of_ranchers_agent(logged, policies=policies)) == named


@pytest.mark.parametrize(
    ("logged", "quoted"),
    [
        ("lookup rancher: i/o timeout", {"coredns", "kube-proxy"}),
        ("dial tcp 10.96.0.1:443: i/o timeout", {"kube-proxy"}),
        ("dial tcp 192.0.2.7:443: i/o timeout", set()),
    ],
)
def test_a_ready_pod_that_carries_the_call_is_heard_too(logged, quoted):
    node = {"nodeName": "cluster1-worker"}
    placed = "w", Pod, "cattle-cluster", spec(**node)
    said = quoted_of_ranchers_agent(logged, placed, system_pod("kube-proxy-a", spec(**node)))
    assert {each for each in ("coredns", "kube-proxy") if f"kube-system/{each}" in said} == quoted


FILTERED = pod_template(containers=[{"name": "a", "args": ["--watch-filter=team-a"]}])
UNLISTED = [("m", RancherCluster, "c-", GONE), ("m", Deployment, "turtles", FILTERED)]
OF_THE_TEAM = "m", CapiCluster, KEY, metadata(labels={"cluster.x-k8s.io/watch-filter": "team-a"})
PENDING = "m", RancherCluster, "c-", status(conditions=[])
OLD_AGENT = "w", Deployment, "cattle-cluster", metadata(creationTimestamp=LONG_AGO)
NO_WORKSPACE = "m", RancherCluster, "c-", spec(fleetWorkspaceName=None)
UNREGISTERED = "m", FleetCluster, "c-", GONE


@pytest.mark.parametrize(
    ("check", "mode", "with_it", "without", "words"),
    [
        (rancher.connected, "caapf", UNLISTED, [*UNLISTED, OF_THE_TEAM], "--watch-filter=team-a"),
        (rancher.connected, "caapf", [PENDING, OLD_AGENT], [PENDING], "before this import"),
        (
            registration.registered,
            "rancher",
            [UNREGISTERED, NO_WORKSPACE],
            [UNREGISTERED],
            "no fleetW",
        ),
    ],
)
def test_a_silent_obstacle_is_stated_only_where_it_is(check, mode, with_it, without, words):
    for edits in (with_it, without):
        (finding,) = check(installation(*edits, mode=mode).to_be_explained())
        assert (words in finding.text) == (edits is with_it), finding.text


def test_a_caapf_that_runs_although_it_is_turned_off_is_named():
    gate = pod_template(containers=[{"name": "a", "args": ["--feature-gates=use-caapf=false"]}])
    edits = ("m", Deployment, "turtles", gate), ("m", FleetCluster, KEY, ELSEWHERE)
    for check in (registration.not_registered_twice, migration.no_caapf_finalizer):
        (running,) = check(installation(*edits))
        (stopped,) = check(installation(*edits, CAAPF_STOPPED))
        assert "CAAPF still runs" in running.text
        assert "CAAPF still runs" not in stopped.text
        assert running.flaws != stopped.flaws == ()


def test_a_pod_that_no_node_takes_is_shown_the_taints():
    taints = [{"key": "gpu", "value": "a", "effect": e} for e in ("NoSchedule", "PreferNoSchedule")]
    taints[1]["key"] = "spot"
    barred = UNPLACED | condition("PodScheduled", "False", "2 node(s) had untolerated taint(s)")
    edits = ("w", Node, "cluster1", spec(taints=taints)), ("w", Pod, "cattle-cluster", barred)
    said = quoted_of_ranchers_agent("", *edits)
    assert "does not tolerate gpu=a" in said
    assert "spot" not in said


@pytest.mark.parametrize(("pool", "named"), [("a", False), ("b", True)])
def test_a_node_selector_is_named_only_if_no_node_meets_it(pool, named):
    barred = condition("PodScheduled", "False", "didn't match Pod's node affinity/selector")
    barred |= spec(nodeName=None, nodeSelector={"pool": pool})
    nodes = "w", Node, "worker", metadata(labels={"pool": "a"})
    said = quoted_of_ranchers_agent("", nodes, ("w", Pod, "cattle-cluster", barred))
    assert ("no node has the labels pool=" in said) == named


def test_an_import_that_cannot_look_rancher_up_follows_from_the_dns():
    cluster = installation(PENDING, ("w", Deployment, "coredns", STOPPED)).to_be_explained()
    cluster.workload.mirror.log = lambda *_: ["ERROR: Could not resolve host: rancher"]
    (finding,) = rancher.connected(cluster)
    assert roots.root_of(cluster, finding).cause is Cause.DNS_DOWN


def test_a_plugin_that_is_down_on_a_ready_node_names_it():
    short = "w", DaemonSet, "calico-node", status(numberReady=1)
    crashed = "w", Pod, "calico-node", LOOPING | spec(nodeName="worker-7")
    (finding,) = plugins.plugins_run(installation(short, crashed))
    assert "in trouble on worker-7" in finding.text


@pytest.mark.parametrize(
    ("name", "chart", "cause"),
    [
        ("base", "antrea", Cause.BUNDLES),
        ("istio-cni", "cni", Cause.NO_NETWORK),
        ("antrea-dashboards", "dashboards", Cause.NO_NETWORK),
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
    (finding,) = nodes.are_ready(cluster)
    assert roots.root_of(cluster, finding).cause is cause


@pytest.mark.parametrize("chart", ["tigera-operator", "antrea"])
def test_a_plugin_that_misses_the_cluster_by_a_label_is_named(chart):
    cluster = installation(
        *(("m", e, "calico", spec(helm={"chart": chart})) for e in (HelmOp, Bundle)),
        ("m", BundleDeployment, "calico", GONE),
        *(("m", e, KEY, metadata(labels={"cni": "typo"})) for e in (CapiCluster, FleetCluster)),
        ("w", Node, "cluster1", condition("Ready", "False", "no cni")),
        NO_CALICO_NODE,
    )
    (finding,) = nodes.are_ready(cluster)
    assert "it targets clusters with cni=calico" in roots.root_of(cluster, finding).text


@pytest.mark.parametrize(
    ("group", "says"),
    [("edge", "ClusterGroup default/edge selects tier=edge"), ("x", "no ClusterGroup default/x")],
)
def test_a_group_that_leaves_the_cluster_out_is_described(group, says):
    edge = metadata(name="edge") | spec(selector={"matchLabels": {"tier": "edge"}})
    cluster = installation(
        ("m", ClusterGroup, "default/", spec(selector=None)),
        ("m", ClusterGroup, "default/", Copy(edge)),
        ("m", Bundle, "calico", spec(targets=[{"clusterGroup": group}])),
    )
    source = cluster.management.get(Bundle, "classes/calico-cni")
    assert says in sources.stranded(cluster, source).text


@pytest.mark.parametrize("name", ["kube-ovn-cni", "ovnkube-node"])
def test_a_plugin_whose_delivery_is_not_judged_must_run(name):
    down = "w", DaemonSet, "calico-node", Copy(metadata(name=name) | status(numberReady=0))
    (finding,) = plugins.plugins_run(installation(down))
    assert f"{name} is not running" in finding.text


def test_one_manifest_may_hold_two_plugins():
    content = "---\n".join(f"kind: DaemonSet\nname: {e}\n" for e in ("aws-node", "calico-node"))
    bundle = Bundle.read(metadata(name="cni") | spec(resources=[{"content": content}]), "v1")
    assert (bundle.plugin, bundle.held_plugins) == ("calico", ["calico", "aws-vpc-cni"])


def test_an_agent_that_a_change_silenced_is_the_same_fault_in_a_later_scenario():
    before, later = installation().registration, installation(NEVER_SEEN)
    (unknown,) = agent.has_checked_in(later)
    change = Change(later.reading.at - 1, before, later.registration)
    later.management.mirror.feeds[FleetCluster].record(change)
    acting = Cluster(later.source, later.expectations, KEY, later.reading, acted_at=change.at)
    (first,), (again,) = map(agent.has_checked_in, (acting, later))
    assert first.text == again.text != unknown.text


def test_a_namespace_says_what_holds_up_its_deletion():
    held = condition("NamespaceDeletionDiscoveryFailure", "True", "stale metrics API")
    going = project(metadata(deletionTimestamp=LONG_AGO) | held, Namespace.keep)
    cluster = installation(("m", Namespace, "cluster-default", going))
    (finding,) = registration.has_its_namespace(cluster)
    assert "stale metrics API" in [each.quote for each in clues.gather(cluster, finding)]


@pytest.mark.parametrize(
    ("age", "ready", "quoted"), [(10, "True", True), (7200, "True", False), (7200, "False", True)]
)
def test_a_controller_that_works_has_got_over_its_old_errors(age, ready, quoted):
    cluster = installation(("m", Deployment, "caapf", ELSEWHERE))
    pod = metadata(name="p", namespace="elsewhere", labels={"app": "caapf"})
    pod |= spec(containers=[{"name": "a"}]) | condition("Ready", ready)
    cluster.management.mirror.listed = lambda kind, _: [Pod(pod)] * (kind is Pod)
    cluster.management.mirror.log = lambda *_: [f"{ago(age)} ERROR no quota"]
    (finding,) = controllers.installed_once(cluster)
    assert any("no quota" in each.quote for each in clues.gather(cluster, finding)) == quoted


def shard(change=None):
    return (
        "m",
        Deployment,
        "fleet-controller",
        Copy(metadata(name="helmops-shard-a") | (change or {})),
    )


SHARD_DOWN = shard(status(availableReplicas=None))
SHARD_STOPPED = shard(status(availableReplicas=None) | spec(replicas=0))
FOR_THE_SHARD = "m", Bundle, "calico", metadata(labels={"fleet.cattle.io/shard-ref": "a"})
SHARD_LEASE = metadata(name="fleet-helmops-leader-election-shard-a") | spec(renewTime=LONG_AGO)
OTHER_IMAGE = pod_template(containers=[{"name": "a", "image": "exporter:v1"}])


@pytest.mark.parametrize(
    ("edits", "fails"),
    [
        ([shard()], False),
        ([SHARD_DOWN], True),
        ([shard(), ("m", ControllerLease, "fleet-helmops", Copy(SHARD_LEASE))], True),
        ([("m", ControllerLease, "fleet-helmops", Copy(SHARD_LEASE))], False),
        ([SHARD_STOPPED], False),
        ([SHARD_STOPPED, FOR_THE_SHARD], True),
        ([shard(status(availableReplicas=None) | OTHER_IMAGE)], True),
        (
            [shard(status(availableReplicas=None) | OTHER_IMAGE | metadata(name="db-shard-a"))],
            False,
        ),
    ],
)
def test_each_of_fleets_shards_is_at_work(edits, fails):
    assert bool(controllers.at_work()(installation(*edits))) == fails


@pytest.mark.parametrize(("label", "cause"), [("a", Cause.CONTROLLER), ("b", Cause.BUNDLES)])
def test_a_shard_explains_only_what_is_labelled_for_it(label, cause):
    labelled = "m", HelmOp, "calico", metadata(labels={"fleet.cattle.io/shard-ref": label})
    cluster = installation(SHARD_DOWN, labelled, ("m", Bundle, "calico", GONE))
    (finding,) = bundles.has_its_bundles(cluster)
    assert roots.root_of(cluster, finding).cause is cause


def test_shards_that_share_a_selector_each_have_their_own_pods():
    cluster = installation(shard())
    main, other = sorted(cluster.management.within(Deployment, "cattle-fleet-system"), key=str)
    labels = (
        main.at("spec.selector.matchLabels") | {"fleet.cattle.io/shard-id": e} for e in ("", "a")
    )
    pods = [Pod(metadata(name="p", namespace=main.namespace, labels=each)) for each in labels]
    cluster.management.mirror.listed = lambda *_: pods
    assert [controller_parts.pods(cluster, [each]) for each in (main, other)] == [
        pods[:1],
        pods[1:],
    ]


@pytest.mark.parametrize(("wanted", "fails"), [("vsphere", True), ("other", False)])
def test_an_add_on_in_the_workspace_misses_a_cluster_whose_label_was_not_copied(wanted, fails):
    targets = [{"clusterSelector": {"matchLabels": {"csi": wanted}}}]
    labels = {"fleet.cattle.io/cluster": "peer", "fleet.cattle.io/bundle-name": "csi"}
    cluster = installation(
        ("m", CapiCluster, KEY, metadata(labels={"csi": "vsphere"})),
        ("m", Bundle, "fleet-agent-c-", Copy(metadata(name="csi") | spec(targets=targets))),
        ("m", BundleDeployment, "fleet-agent-c-", Copy(metadata(namespace="peer", labels=labels))),
        mode="rancher",
    )
    assert bool(list(sources.none_passes_it_by(cluster))) == fails


@pytest.mark.parametrize(("name", "left"), [("local", False), ("c-gone", True)])
def test_ranchers_own_cluster_is_no_leftover(name, left):
    other = metadata(name=name, labels={"management.cattle.io/cluster-name": name})
    cluster = installation(("m", FleetCluster, "c-", Copy(other)), mode="rancher")
    assert bool(list(housekeeping.nothing_is_left_behind(cluster))) == left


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


def test_an_event_is_credited_to_the_object_that_it_is_about():
    cluster = installation(("w", Pod, "fleet-agent", GONE))
    event = {"type": "Warning", "reason": "FailedCreate", "message": "no such PriorityClass"}
    event["involvedObject"] = {"kind": "ReplicaSet", "name": "fleet-agent-abc"}
    cluster.workload.mirror.events = lambda _: [event]
    (clue,) = clues.gather(cluster, next(agent.is_running(cluster)))
    assert clue.source == "ReplicaSet cattle-fleet-system/fleet-agent-abc, event FailedCreate"
    assert (clue.command[-1], clue.on_workload) == ("fleet-agent-abc", True)


def test_a_wrapper_chart_is_known_by_what_it_installed():
    wrapped = [("m", kind, "calico", spec(helm={"chart": "platform"})) for kind in (HelmOp, Bundle)]
    assert list(cni.delivered_by_fleet(installation(*wrapped))) == []
    unclaimed = "m", BundleDeployment, "calico", status(resources=[])
    assert list(cni.delivered_by_fleet(installation(*wrapped, unclaimed)))


@pytest.mark.parametrize(
    ("version", "fails"), [("0.0.1", False), ("^0.0.1", True), ("v0.0.1", True)]
)
def test_a_failed_poll_counts_only_while_fleet_polls(version, fails):
    said = [{"type": "Accepted", "status": "True"}, {"type": "Stalled", "status": "True"}]
    edit = (
        "m",
        HelmOp,
        "calico",
        spec(helm={"version": version}, pollingInterval="1m") | status(conditions=said),
    )
    assert bool(list(sources.all_accepted(installation(edit)))) == fails


@pytest.mark.parametrize(("asked", "fails"), [({}, False), ({"version": "0.0.2"}, True)])
def test_a_target_inherits_the_chart_unless_it_names_its_own(asked, fails):
    def aimed(helm):
        return spec(targets=[{"clusterSelector": {}, "helm": helm}])

    filled_in = aimed({"chart": "tigera-operator", "version": "0.0.1"})
    cluster = installation(
        ("m", HelmOp, "calico", aimed(asked)), ("m", Bundle, "calico", filled_in)
    )
    assert bool(list(sources.all_accepted(cluster))) == fails


@pytest.mark.parametrize(
    ("logged", "cause"),
    [
        ("error: dial tcp 10.96.0.1:443: i/o timeout", Cause.PROXY_DOWN),
        ("error: lookup rancher.example.com: i/o timeout", Cause.PROXY_DOWN),
        ("error: dial tcp 192.0.2.7:6443: i/o timeout", Cause.AGENT_SILENT),
    ],
)
def test_kube_proxy_explains_only_a_call_that_goes_through_it(logged, cause):
    cluster = installation(NEVER_SEEN, system_pod("kube-proxy-cluster1-worker", LOOPING))
    cluster = cluster.to_be_explained()
    cluster.workload.mirror.log = lambda *_: [logged]
    (finding,) = agent.has_checked_in(cluster)
    assert roots.root_of(cluster, finding).cause is cause


@pytest.mark.parametrize(("addressed", "deadlock"), [(False, True), (True, False)])
def test_the_network_plugin_may_wait_for_what_needs_it(addressed, deadlock):
    waits = condition("Deployed", "False", "dependent bundle(s) are not ready: [dns]")
    waits["status"]["appliedDeploymentID"] = None
    labels = {"fleet.cattle.io/bundle-name": "dns"}
    part = {"apiVersion": "apps/v1", "kind": "Deployment", "namespace": "kube-system"}
    cluster = installation(
        ("m", Bundle, "calico", Copy(metadata(name="dns") | spec(helm=None))),
        ("m", BundleDeployment, "calico", Copy(metadata(name="dns", labels=labels))),
        ("m", BundleDeployment, "dns", status(ready=False, resources=[part | {"name": "coredns"}])),
        ("m", BundleDeployment, "calico", waits),
        ("w", Deployment, "coredns", status(readyReplicas=0)),
        ("w", Pod, "coredns", LOOPING if addressed else UNPLACED),
        NO_CALICO_NODE,
    ).to_be_explained()
    (finding,) = cni.delivered_by_fleet(cluster)
    assert (roots.root_of(cluster, finding).cause is Cause.DEADLOCK) == deadlock


@pytest.mark.parametrize(
    ("resources", "cause"),
    [
        (None, Cause.RESOURCE_SET),
        ([{"name": "a", "applied": False}], Cause.RESOURCE_SET),
        ([{"name": "a", "applied": True}], Cause.NO_NETWORK),
    ],
)
def test_a_resource_set_that_was_not_applied_explains_a_missing_network(resources, cause):
    bound = spec(bindings=[{"clusterResourceSetName": "base", "resources": resources or []}])
    cluster = installation(
        ("m", ResourceSetBinding, KEY, bound),
        ("w", DaemonSet, "kindnet", GONE),
        ("w", Node, "cluster1", condition("Ready", "False", "no cni")),
        mode="rancher",
    )
    (finding,) = nodes.are_ready(cluster)
    assert roots.root_of(cluster, finding).cause is cause


def test_an_add_on_that_waits_for_another_points_at_it():
    waits = condition("Deployed", "False", "dependent bundle(s) are not ready: [crds]")
    waits["status"]["appliedDeploymentID"] = None
    labels = {"fleet.cattle.io/bundle-name": "crds"}
    cluster = installation(
        ("m", Bundle, "calico", Copy(metadata(name="crds"))),
        ("m", BundleDeployment, "calico", Copy(metadata(name="crds", labels=labels))),
        ("m", BundleDeployment, "crds", status(appliedDeploymentID=None)),
        ("m", BundleDeployment, "calico", waits),
    )
    found = {roots.root_of(cluster, each).text for each in bundles.has_its_bundles(cluster)}
    assert found == {"Bundle classes/crds is not applied on default/cluster1."}


def test_a_pause_does_not_excuse_a_broken_add_on():
    paused = "m", BundleDeployment, "calico", spec(paused=True) | status(nonModified=False)
    assert list(installed.all_are_there(installation(paused))) == []
    assert list(installed.all_are_there(installation(paused, ("w", Deployment, "tigera", GONE))))


def test_what_only_looks_like_a_fault():
    summary = condition("Ready", "False", "NotReady(1) [Cluster default/other: pod is down]")
    assert list(bundles.has_its_bundles(installation(("m", Bundle, "calico", summary)))) == []
    foreign = Copy(ELSEWHERE | pod_template(containers=[{"name": "a", "image": "elastic-agent"}]))
    assert (
        list(agent.is_the_only_one(installation(("w", Deployment, "fleet-agent", foreign)))) == []
    )


def test_a_control_plane_is_lost_only_if_it_cannot_be_read():
    cluster = installation(("m", CapiCluster, KEY, condition("ControlPlaneAvailable", "False")))
    assert list(control_plane.is_not_lost(cluster)) == []
    cluster.workload.mirror.feeds[Node] = Feed(Node, "it")
    assert [each.cause for each in control_plane.is_not_lost(cluster)] == [Cause.CONTROL_PLANE]


def test_an_add_on_may_be_named_like_the_agent():
    cluster = installation()
    named = [
        BundleDeployment(metadata(name=f"fleet-agent-{e}")) for e in ("cluster1", "monitoring")
    ]
    assert list(map(cluster.holds_its_agent, named)) == [True, False]


NOW = clock.stamp(recorded().now() + 60)
JUST_NOW = [{"type": "Progressing", "status": "True", "lastUpdateTime": NOW}]


@pytest.mark.parametrize(
    ("edit", "counts"),
    [
        (("m", CapiCluster, KEY, metadata(managedFields=[{"time": NOW}])), True),
        (("m", Deployment, "caapf", status(conditions=JUST_NOW)), True),
        (("m", ControllerLease, "agentmanagement", spec(acquireTime=NOW)), True),
        (("w", Pod, "fleet-agent", metadata(creationTimestamp=NOW)), True),
        (("w", Node, "worker", metadata(creationTimestamp=NOW)), True),
        (("m", ControllerLease, "agentmanagement", spec(renewTime=NOW)), False),
        (("w", AgentLease, "fleet-agent", spec(renewTime=NOW)), False),
        (("m", FleetCluster, KEY, status(agent={"lastSeen": NOW})), False),
        (("w", Pod, "coredns", metadata(creationTimestamp=NOW)), False),
    ],
)
def test_heartbeats_and_other_pods_are_no_change(edit, counts):
    cluster = installation(("m", BundleDeployment, "calico", status(ready=False)), edit)
    findings = list(bundles.has_its_bundles(cluster))
    assert (age.last_change(cluster, findings) > cluster.reading.at) == counts


def restarted(times, last_life):
    last = {"exitCode": 1, "startedAt": ago(last_life), "finishedAt": ago(0)}
    container = {"name": "a", "restartCount": times, "lastState": {"terminated": last}}
    unready = {"type": "Ready", "status": "False", "lastTransitionTime": NOW}
    return status(conditions=[unready], containerStatuses=[container])


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        (metadata(creationTimestamp=NOW) | condition("Ready", "False"), True),
        (restarted(3, last_life=86400), True),
        (restarted(1, last_life=5), True),
        (restarted(800, last_life=5), False),
    ],
)
def test_a_pod_of_what_is_broken_has_changed_unless_it_loops(change, counts):
    down = status(readyReplicas=0, conditions=[{"type": "Available", "lastTransitionTime": NOW}])
    edits = [("w", Pod, "coredns", change)]
    edits.append(("w", Deployment, "coredns", status(readyReplicas=0) if counts else down))
    cluster = installation(*edits)
    findings = list(services.dns_runs(cluster))
    assert (age.last_change(cluster, findings) > cluster.reading.at) == counts
