"""From a finding to its cause and its evidence."""

import pytest
from edits import (
    AGENT_CRASHED,
    CAAPF_STOPPED,
    ELSEWHERE,
    GONE,
    LONG_AGO,
    LOOPING,
    NEVER_SEEN,
    NO_CALICO_NODE,
    NO_REGISTRATION,
    NODES_DOWN,
    Copy,
    ago,
    cause_of,
    condition,
    installation,
    metadata,
    spec,
    status,
)

from fleet_acceptance.checks import (
    agent,
    bundles,
    cni,
    controllers,
    nodes,
    rancher,
    registration,
)
from fleet_acceptance.diagnosis import evidence, timeline
from fleet_acceptance.diagnosis.causes import Causes
from fleet_acceptance.kube import clock, diagnostics
from fleet_acceptance.kube.projection import project
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.calico import TigeraStatus
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.core import DaemonSet, Deployment, Namespace, Node, Pod
from fleet_acceptance.model.fleet import (
    Bundle,
    BundleDeployment,
    HelmOp,
)
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.policies import NetworkPolicy
from fleet_acceptance.model.rancher import RancherCluster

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

MADE_LONG_AGO = metadata(creationTimestamp=ago(9000)) | condition("ControlPlaneAvailable", "True")

HELM_REFUSES = status(ready=False, conditions=[{"type": "Installed", "status": "False"}])


def selecting(operator):
    selector = {"matchExpressions": [{"key": "absent", "operator": operator}]}
    return "m", AddonConfig, "", spec(cluster={"selector": selector})


def system_pod(name, change):
    return "w", Pod, "coredns", Copy(metadata(name=name, uid=name, labels=None) | change)


NO_NODE_HAS_A_CNI = "w", Node, "cluster1", condition("Ready", "False", "no cni")

PROXY_CRASHED = [
    system_pod(f"kube-proxy-cluster1-{node}", change | spec(nodeName=f"cluster1-{node}"))
    for node, change in (("worker", LOOPING), ("control-plane", {}))
]


@pytest.mark.parametrize(
    ("check", "edits", "cause"),
    [
        (registration.registered, [NO_REGISTRATION], Link.IN_FLEET),
        (registration.registered, [NO_REGISTRATION, CAAPF_STOPPED], Link.CONTROLLERS),
        (agent.has_checked_in, [NEVER_SEEN, AGENT_CRASHED], Link.AGENT_RUNNING),
        (agent.has_checked_in, [NEVER_SEEN, AGENT_CRASHED, NODES_DOWN], Link.NODES_UP),
        (rancher.agent_runs, RANCHERS_AGENT_WAITS, Link.CONNECTED),
        (rancher.agent_runs, [*RANCHERS_AGENT_WAITS, NO_NODE_HAS_A_CNI], Link.NODES),
        (agent.is_running, [AGENT_CRASHED, ("w", Node, "worker", DISK_FULL)], Link.AGENT_RUNNING),
        (agent.is_running, [AGENT_CRASHED, NO_NODE_HAS_A_CNI], Link.AGENT_RUNNING),
        (agent.is_running, [AGENT_CRASHED, CAAPF_STOPPED], Link.AGENT_RUNNING),
        (agent.is_running, [AGENT_CRASHED, PROXY_CRASHED[0]], Link.PROXY),
        (
            agent.is_running,
            [AGENT_CRASHED, ("w", Node, "control-plane", condition("Ready", "Unknown"))],
            Link.AGENT_RUNNING,
        ),
        (
            cni.is_running,
            [
                ("w", TigeraStatus, "calico", condition("Available", "False")),
                ("w", Node, "cluster1", UNINITIALIZED),
            ],
            Link.NODES_UP,
        ),
        (
            cni.is_running,
            [NO_CALICO_NODE, ("m", BundleDeployment, "calico", HELM_REFUSES)],
            Link.APPLIED,
        ),
        (
            cni.is_running,
            [("w", DaemonSet, "calico-node", status(numberReady=0)), NEVER_SEEN, AGENT_CRASHED],
            Link.PLUGIN,
        ),
        (
            rancher.somebody_registers_it,
            [NO_REGISTRATION, CAAPF_STOPPED, selecting("NotExists")],
            Link.CONTROLLERS,
        ),
        (nodes.are_ready, [WORKER_WITHOUT_CNI], Link.NODES),
        (
            nodes.are_ready,
            [
                WORKER_WITHOUT_CNI,
                ("w", Pod, "calico-node", spec(nodeName="cluster1-control-plane")),
            ],
            Link.PLUGIN,
        ),
        (nodes.are_ready, [NO_NODE_HAS_A_CNI, NO_CALICO_NODE], Link.PLUGIN),
    ],
)
def test_the_cause_is_the_first_broken_link_that_it_needs(check, edits, cause):
    cluster = installation(*edits)
    assert cause_of(cluster, next(iter(check(cluster)))).link is cause


def failing_system_pod(name):
    return system_pod(name, LOOPING | spec(hostNetwork=True))


@pytest.mark.parametrize(
    ("check", "edits", "words", "is_quoted"),
    [
        (
            bundles.has_no_other,
            [("m", k, "calico", metadata(deletionTimestamp=LONG_AGO)) for k in (HelmOp, Bundle)],
            "held by the finalizer",
            True,
        ),
        (
            rancher.agent_runs,
            [*RANCHERS_AGENT_WAITS, ("w", Node, "worker", DISK_FULL)],
            "disk-pressure on cluster1-worker",
            True,
        ),
        (
            rancher.agent_runs,
            [*RANCHERS_AGENT_WAITS, failing_system_pod("kube-scheduler-a")],
            "kube-scheduler-a",
            True,
        ),
        (
            rancher.agent_runs,
            [*RANCHERS_AGENT_WAITS, system_pod("kube-scheduler-a", spec(hostNetwork=True))],
            "kube-scheduler-a",
            False,
        ),
        (
            agent.is_running,
            [AGENT_CRASHED, failing_system_pod("kube-scheduler-a")],
            "kube-scheduler-a",
            False,
        ),
        (
            agent.is_running,
            [("w", Pod, "fleet-agent", GONE), failing_system_pod("kube-controller-manager-a")],
            "kube-controller-manager-a",
            True,
        ),
        (
            nodes.are_ready,
            [("w", Node, "cluster1", UNINITIALIZED), failing_system_pod("aws-cloud-controller-a")],
            "aws-cloud-controller-a",
            True,
        ),
        (nodes.are_ready, [NODES_DOWN, failing_system_pod("kindnet-a")], "kindnet-a", False),
    ],
)
def test_what_stands_in_the_way_is_quoted(check, edits, words, is_quoted):
    cluster = installation(*edits)
    quotes = evidence.gather(cluster, next(iter(check(cluster))))
    assert any(words in quote.text for quote in quotes) == is_quoted


@pytest.mark.parametrize("mode", ["caapf", "rancher"])
def test_every_link_of_the_real_import_holds(mode):
    stages = timeline.of(Causes(installation(mode=mode)))
    assert len(stages) > 12
    assert {stage.state for stage in stages} == {"ok"}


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
        ("Usage:\n      --strict   Fail if cluster1 has no quota", False),
        ("Usage:\n  -strict\n    \tFail if cluster1 has no quota", False),
        ("INFO cluster1 needs no quota", False),
        ("[emerg] cluster1 has no quota", True),
        ("panic: cluster1 has no quota\n\nmain.run()\n\t/src/main.go:7 +0x1", True),
        ("panic(cluster1, no quota)\n\t/go/src/runtime/panic.go:792 +0x132", False),
    ],
)
def test_a_controllers_log_is_quoted_where_it_concerns_the_cluster(line, quoted):
    cluster = installation(NO_REGISTRATION)
    pod = metadata(name="p", namespace="fleet-addon-system", labels={"app": "caapf"})
    cluster.management.mirror.listed = lambda *_: [Pod(pod | spec(containers=[{"name": "a"}]))]
    cluster.management.mirror.log = lambda *_: diagnostics.troubled_lines(line)
    (finding,) = registration.registered(cluster)
    assert any("no quota" in each.text for each in evidence.gather(cluster, finding)) == quoted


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
    assert ("table full" in [each.text for each in evidence.gather(cluster, finding)]) == quoted


def quoted_of_ranchers_agent(logged, *edits, policies=()):
    deployed = "m", RancherCluster, "c-", condition("AgentDeployed", "True")
    cluster = installation(deployed, *edits).to_be_explained()
    held = [NetworkPolicy(metadata(name=f"p{n}") | spec(**e)) for n, e in enumerate(policies)]
    cluster.workload.mirror.listed = lambda *_: held
    cluster.workload.mirror.log = lambda _, pod, __: [logged if "cattle" in pod else f"{pod} fails"]
    (finding,) = rancher.connected(cluster)
    return " ".join(f"{each.source}: {each.text}" for each in evidence.gather(cluster, finding))


DENY = {"podSelector": {}, "policyTypes": ["Egress"]}


@pytest.mark.parametrize(
    ("logged", "policies", "named"),
    [
        ("i/o timeout", [DENY], True),
        ("i/o timeout", [DENY | {"egress": [{"ports": [{"port": 53}]}]}], True),
        ("i/o timeout", [DENY | {"policyTypes": ["Ingress"]}], False),
        ("i/o timeout", [DENY | {"podSelector": {"matchLabels": {"app": "other"}}}], False),
        ("i/o timeout", [DENY, DENY | {"egress": [{}]}], False),
        ("i/o timeout", [DENY | {"egress": [{"to": [{"ipBlock": {"cidr": "0.0.0.0/0"}}]}]}], False),
    ],
)
def test_a_policy_is_named_where_it_restricts_the_pod(logged, policies, named):
    assert ("NetworkPolicy p0" in quoted_of_ranchers_agent(logged, policies=policies)) == named


def test_a_pod_that_no_node_takes_is_shown_the_taints():
    taints = [{"key": "gpu", "value": "a", "effect": e} for e in ("NoSchedule", "PreferNoSchedule")]
    taints[1]["key"] = "spot"
    barred = UNPLACED | condition("PodScheduled", "False", "2 node(s) had untolerated taint(s)")
    edits = ("w", Node, "cluster1", spec(taints=taints)), ("w", Pod, "cattle-cluster", barred)
    said = quoted_of_ranchers_agent("", *edits)
    assert "does not tolerate: gpu=a" in said
    assert "spot" not in said


def test_the_taint_of_many_nodes_does_not_hide_that_of_another():
    usual = spec(taints=[{"key": "control-plane", "effect": "NoSchedule"}])
    more = [("w", Node, "worker", Copy(metadata(name=f"a{number}"))) for number in range(3)]
    said = quoted_of_ranchers_agent(
        "",
        ("w", Node, "cluster1", usual),
        *more,
        ("w", Node, "worker", spec(taints=[{"key": "gpu", "effect": "NoSchedule"}])),
        ("w", Pod, "cattle-cluster", UNPLACED),
    )
    assert "control-plane on a0, a1 and 2 more; gpu on cluster1-worker" in said


@pytest.mark.parametrize(("pool", "named"), [("a", False), ("b", True)])
def test_a_node_selector_is_named_only_if_no_node_meets_it(pool, named):
    barred = condition("PodScheduled", "False", "didn't match Pod's node affinity/selector")
    barred |= spec(nodeName=None, nodeSelector={"pool": pool})
    nodes = "w", Node, "worker", metadata(labels={"pool": "a"})
    said = quoted_of_ranchers_agent("", nodes, ("w", Pod, "cattle-cluster", barred))
    assert ("no node has the labels pool=" in said) == named


def test_a_namespace_says_what_holds_up_its_deletion():
    held = condition("NamespaceDeletionDiscoveryFailure", "True", "stale metrics API")
    going = project(metadata(deletionTimestamp=LONG_AGO) | held, Namespace.keep)
    cluster = installation(("m", Namespace, "cluster-default", going))
    (finding,) = registration.has_its_namespace(cluster)
    assert "stale metrics API" in [each.text for each in evidence.gather(cluster, finding)]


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
    assert any("no quota" in each.text for each in evidence.gather(cluster, finding)) == quoted


def test_an_error_that_a_condition_and_an_event_both_give_is_quoted_once():
    error = 'pods "fleet-agent-{}" is forbidden: failed quota: compute: must specify limits.cpu'
    refused = "w", Deployment, "fleet-agent", condition("ReplicaFailure", "True", error.format(1))
    cluster = installation(("w", Pod, "fleet-agent", GONE), refused)
    event = {"type": "Warning", "message": f"Error creating: {error.format(2)}"}
    event["involvedObject"] = {"kind": "ReplicaSet", "name": "fleet-agent-abc"}
    cluster.workload.mirror.events = lambda _: [event]
    (quote,) = evidence.gather(cluster, next(agent.is_running(cluster)))
    assert quote.text == error.format(1)


def test_an_event_is_credited_to_the_object_that_it_is_about():
    cluster = installation(("w", Pod, "fleet-agent", GONE))
    event = {"type": "Warning", "reason": "FailedCreate", "message": "no such PriorityClass"}
    event["involvedObject"] = {"kind": "ReplicaSet", "name": "fleet-agent-abc"}
    cluster.workload.mirror.events = lambda _: [event]
    (quote,) = evidence.gather(cluster, next(agent.is_running(cluster)))
    assert quote.source == "event FailedCreate of ReplicaSet fleet-agent-abc"
    assert (quote.command[-1], quote.on_workload) == ("fleet-agent-abc", True)


@pytest.mark.parametrize(("reason", "explains"), [("DNSConfigForming", False), ("Unhealthy", True)])
def test_a_warning_that_a_pod_runs_in_spite_of_explains_nothing(reason, explains):
    cluster = installation(("w", Pod, "fleet-agent", condition("Ready", "False")))
    (pod,) = cluster.agent_pods
    event = {"type": "Warning", "reason": reason, "message": "its words"}
    event["involvedObject"] = {"kind": "Pod", "name": pod.name}
    cluster.workload.mirror.events = lambda _: [event]
    quotes = evidence.gather(cluster, next(agent.is_running(cluster)))
    assert [quote.explains for quote in quotes if quote.text == "its words"] == [explains]


@pytest.mark.parametrize(("reason", "why"), [("DNSConfigForming", False), ("FailedMount", True)])
def test_a_pod_that_cannot_start_is_explained_only_by_what_stops_it(reason, why):
    state = {"name": "fleet-agent", "state": {"waiting": {"reason": "ContainerCreating"}}}
    waits = status(containerStatuses=[state], conditions=[])
    cluster = installation(NEVER_SEEN, ("w", Pod, "fleet-agent", waits)).to_be_explained()
    event = {"type": "Warning", "reason": reason, "message": "its words"}
    event["involvedObject"] = {"kind": "Pod", "name": cluster.agent_pods[0].name}
    cluster.workload.mirror.events = lambda _: [event]
    quotes = evidence.gather(cluster, next(agent.has_checked_in(cluster)))
    assert quotes[0].text.endswith("its words" if why else "ContainerCreating")


def test_a_controllers_error_that_it_has_not_repeated_for_hours_explains_nothing():
    cluster = installation(NO_REGISTRATION, ("m", CapiCluster, "", MADE_LONG_AGO))
    pod = metadata(name="p", namespace="fleet-addon-system", labels={"app": "caapf"})
    cluster.management.mirror.listed = lambda *_: [Pod(pod | spec(containers=[{"name": "a"}]))]
    (finding,) = registration.registered(cluster)
    for age, explains in ((600, True), (7200, False)):
        cluster.management.mirror.log = lambda *_, age=age: [f"{ago(age)} ERROR cluster1: no quota"]
        quotes = evidence.gather(cluster, finding)
        assert [quote.explains for quote in quotes if "no quota" in quote.text] == [explains]


def test_an_add_on_that_waits_for_another_comes_after_it():
    waits = condition("Deployed", "False", "dependent bundle(s) are not ready: [crds]")
    waits["status"]["appliedDeploymentID"] = None
    labels = {"fleet.cattle.io/bundle-name": "crds"}
    cluster = installation(
        ("m", Bundle, "calico", Copy(metadata(name="crds"))),
        ("m", BundleDeployment, "calico", Copy(metadata(name="crds", labels=labels))),
        ("m", BundleDeployment, "crds", status(appliedDeploymentID=None)),
        ("m", BundleDeployment, "calico", waits),
    )
    awaited, waiting = bundles.has_its_bundles(cluster)
    assert "are not ready: [crds]" in evidence.gather(cluster, waiting)[0].text
    assert awaited.text == "Bundle classes/crds is not applied on default/cluster1."


def quoted_of_the_agent(*logged):
    cluster = installation(AGENT_CRASHED).to_be_explained()
    cluster.workload.mirror.log = lambda *_: logged
    return [quote.text for quote in evidence.gather(cluster, next(agent.is_running(cluster)))]


def test_the_warning_before_the_last_error_comes_second_and_never_first():
    reason = "WARN the address is taken by another node"
    quotes = quoted_of_the_agent("WARN an old one", "ERROR a", reason, "WARN ending", "ERROR a")
    assert quotes[:2] == ["ERROR a", reason]


def test_an_error_that_is_printed_again_on_exit_is_quoted_once():
    logged = [f"{ago(0)} etcd timed out", f"{ago(0)} cannot run: lease lost", "Error: lease lost"]
    assert quoted_of_the_agent(*logged)[:2] == ["cannot run: lease lost", "etcd timed out"]


def test_a_failing_system_pod_is_followed_by_its_error():
    edits = ("w", Node, "cluster1", UNINITIALIZED), failing_system_pod("cloud-controller-a")
    cluster = installation(*edits)
    cluster.workload.mirror.log = lambda *_: [f"{ago(0)} no cluster id"]
    state, error, *_ = evidence.gather(cluster, next(iter(nodes.are_ready(cluster))))
    assert state.text.startswith("cloud-controller-a is not running")
    assert error.text == "no cluster id"


def test_a_panic_with_no_time_comes_before_the_dated_errors_above_it():
    quotes = quoted_of_the_agent(f"{ago(20)} ERROR cannot parse a setting", "fatal error: no map")
    assert quotes[0] == "fatal error: no map"


@pytest.mark.parametrize("state", ["waiting", "terminated", "running"])
@pytest.mark.parametrize("reason", ["OOMKilled", "Error"])
def test_the_log_of_a_container_that_ran_out_of_memory_is_not_the_reason(reason, state):
    ending = {"reason": reason, "exitCode": 137}
    details = {"waiting": {"reason": "CrashLoopBackOff"}, "terminated": ending, "running": {}}
    container = {"name": "fleet-agent", "state": {state: details[state]}}
    crashed = status(containerStatuses=[container | {"lastState": {"terminated": ending}}])
    cluster = installation(AGENT_CRASHED, ("w", Pod, "fleet-agent", crashed)).to_be_explained()
    cluster.workload.mirror.log = lambda *_: ["ERROR cannot parse a setting"]
    finding = next(agent.is_running(cluster))
    (quote,) = [quote for quote in evidence.gather(cluster, finding) if "setting" in quote.text]
    assert quote.explains == (reason == "Error" or state == "running")
    assert (reason in finding.text) == (state != "running")


def test_an_event_leads_for_a_pod_that_cannot_pull_its_image():
    state = {"name": "fleet-agent", "state": {"waiting": {"reason": "ImagePullBackOff"}}}
    waits = status(containerStatuses=[state], conditions=[])
    cluster = installation(NEVER_SEEN, ("w", Pod, "fleet-agent", waits)).to_be_explained()
    about = {
        "type": "Warning",
        "involvedObject": {"kind": "Pod", "name": cluster.agent_pods[0].name},
    }
    said = {"Failed": "no such tag", "DNSConfigForming": "too many name servers"}
    cluster.workload.mirror.events = lambda _: [
        about | {"reason": reason, "message": message} for reason, message in said.items()
    ]
    quotes = [quote.text for quote in evidence.gather(cluster, next(agent.has_checked_in(cluster)))]
    assert quotes[0] == said["Failed"] and said["DNSConfigForming"] not in quotes
