"""The checks, on the recording of the real controllers with one thing changed. No server runs."""

import pytest
from edits import (
    AGENT_CRASHED,
    CAAPF_STOPPED,
    ELSEWHERE,
    GONE,
    KEY,
    LONG_AGO,
    NEVER_SEEN,
    NO_CALICO_NODE,
    NO_REGISTRATION,
    NODES_DOWN,
    Copy,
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
    bundles,
    classes,
    cni,
    controllers,
    handover,
    host_network,
    housekeeping,
    installed,
    migration,
    named_add_ons,
    nodes,
    plugins,
    rancher,
    registration,
    services,
    sources,
    upgrade,
)
from fleet_acceptance.diagnosis import rules
from fleet_acceptance.kube.mirror import Change
from fleet_acceptance.model.calico import IpPool
from fleet_acceptance.model.capi import CapiCluster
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
    HelmOp,
    NamespaceMapping,
)
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import EXTERNALLY_MANAGED, RancherCluster

STOPPED = spec(replicas=0) | status(readyReplicas=None)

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
    (
        bundles.has_its_bundles,
        ("m", BundleDeployment, "calico", GONE),
        "for it (it targets clusters with",
    ),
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
        "is not usable",
    ),
    (sources.all_accepted, ("m", HelmOp, "calico", spec(helm={"version": "8.0.0"})), "8.0.0"),
    (sources.all_accepted, ("m", HelmOp, "calico", spec(helm={"repo": "x/"})), "in helm.repo"),
    (sources.all_accepted, ("m", HelmOp, "calico", spec(defaultNamespace="x")), "defaultNamespace"),
    (installed.all_are_there, ("w", Deployment, "tigera-operator", GONE), "is not there"),
    (rancher.agent_runs, ("w", Deployment, "cattle-cluster", GONE), "agent is not there"),
    (rancher.agent_runs, ("w", Deployment, "cattle-cluster", STOPPED), "agent is scaled to zero"),
    (services.dns_runs, ("w", Deployment, "coredns", STOPPED), "coredns is scaled to zero"),
    (services.dns_runs, ("w", Deployment, "coredns", GONE), "runs CoreDNS"),
    (plugins.plugins_run, NO_CALICO_NODE, "it has no DaemonSet"),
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
    (nodes.are_ready, NODES_DOWN, "is down"),
    (nodes.are_ready, ("w", Node, "worker", condition("Ready", "False", "no cni")), "is not Ready"),
    (classes.member_of_its_group, ("m", ClusterGroup, "default/", GONE), "standard.classes"),
    (classes.class_bundles_are_mapped, ("m", NamespaceMapping, "default", GONE), "classes"),
    (handover.has_its_labels, ("m", FleetCluster, KEY, metadata(labels={"cni": "x"})), "'x'"),
    (
        housekeeping.will_be_cleaned_up,
        ("m", CapiCluster, KEY, metadata(finalizers=[])),
        "finalizer",
    ),
    (named_add_ons.is_ready("calico-cni"), ("m", NamespaceMapping, "default", GONE), "mapping"),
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
    found = [f"{finding.text} {finding.because}" for finding in check(installation(edit))]
    assert any(words.lower() in text.lower() for text in found), found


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


FILTERED = pod_template(containers=[{"name": "a", "args": ["--watch-filter=team-a"]}])

UNLISTED = [("m", RancherCluster, "c-", GONE), ("m", Deployment, "turtles", FILTERED)]

OF_THE_TEAM = "m", CapiCluster, KEY, metadata(labels={"cluster.x-k8s.io/watch-filter": "team-a"})

PENDING = "m", RancherCluster, "c-", status(conditions=[])

OLD_AGENT = "w", Deployment, "cattle-cluster", metadata(creationTimestamp=LONG_AGO)

NO_WORKSPACE = "m", RancherCluster, "c-", spec(fleetWorkspaceName=None)

BY_HAND = "m", FleetCluster, "c-", metadata(labels={"management.cattle.io/cluster-name": "c-hand"})

UNREGISTERED = "m", FleetCluster, "c-", GONE


@pytest.mark.parametrize(
    ("check", "mode", "with_it", "without", "words"),
    [
        (rancher.connected, "caapf", UNLISTED, [*UNLISTED, OF_THE_TEAM], "--watch-filter=team-a"),
        (rancher.connected, "caapf", [PENDING, OLD_AGENT], [PENDING], "before this import"),
        (rancher.connected, "rancher", [PENDING, BY_HAND], [PENDING], "in Rancher already"),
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
        assert (words in finding.text + finding.because) == (edits is with_it), finding


def test_a_caapf_that_runs_although_it_is_turned_off_is_named():
    gate = pod_template(containers=[{"name": "a", "args": ["--feature-gates=use-caapf=false"]}])
    edits = ("m", Deployment, "turtles", gate), ("m", FleetCluster, KEY, ELSEWHERE)
    for check in (registration.registered_once, migration.no_caapf_finalizer):
        (running,) = check(installation(*edits))
        (stopped,) = check(installation(*edits, CAAPF_STOPPED))
        assert "CAAPF still runs" in running.text + running.because
        assert "CAAPF still runs" not in stopped.text + stopped.because


def test_an_import_that_cannot_look_rancher_up_follows_from_the_dns():
    cluster = installation(PENDING, ("w", Deployment, "coredns", STOPPED)).to_be_explained()
    cluster.workload.mirror.log = lambda *_: ["ERROR: Could not resolve host: rancher"]
    (finding,) = rancher.connected(cluster)
    assert cause_of(cluster, finding).link is Link.DNS


def test_an_agent_that_a_change_silenced_is_the_same_fault_in_a_later_scenario():
    before, later = installation().registration, installation(NEVER_SEEN)
    (unknown,) = agent.has_checked_in(later)
    change = Change(later.reading.at - 1, before, later.registration)
    later.management.mirror.feeds[FleetCluster].record(change)
    acting = Cluster(later.source, later.expectations, KEY, later.reading, acted_at=change.at)
    (first,), (again,) = map(agent.has_checked_in, (acting, later))
    assert first.text == again.text != unknown.text


@pytest.mark.parametrize(("name", "left"), [("local", False), ("c-gone", True)])
def test_ranchers_own_cluster_is_no_leftover(name, left):
    other = metadata(name=name, labels={"management.cattle.io/cluster-name": name})
    cluster = installation(("m", FleetCluster, "c-", Copy(other)), mode="rancher")
    assert bool(list(housekeeping.nothing_is_left_behind(cluster))) == left


def test_an_add_on_may_be_named_like_the_agent():
    cluster = installation()
    named = [
        BundleDeployment(metadata(name=f"fleet-agent-{e}")) for e in ("cluster1", "monitoring")
    ]
    assert list(map(cluster.holds_its_agent, named)) == [True, False]


@pytest.mark.parametrize("lagging", [status(clusterCount=0), condition("Ready", "False")])
def test_a_groups_lagging_status_fails_its_own_rule_and_not_the_import(lagging):
    cluster = installation(("m", ClusterGroup, "default/", lagging))
    assert not rules.all_links_hold()(cluster)
    assert [found.controller for found in classes.member_of_its_group(cluster)] == ["Fleet"]
