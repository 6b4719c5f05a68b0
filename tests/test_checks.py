"""The checks, on the recording of the real controllers with one thing changed. No server runs."""

import copy
import functools

import pytest
from support import REAL

from fleet_acceptance import clock
from fleet_acceptance.checks import (
    agent,
    bundles,
    chain,
    classes,
    cni,
    controllers,
    handover,
    host_network,
    housekeeping,
    installed,
    migration,
    nodes,
    rancher,
    registration,
    roots,
    sources,
    stated,
    upgrade,
)
from fleet_acceptance.checks.findings import Cause
from fleet_acceptance.judge import age
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.mirror import Mirror, Reading
from fleet_acceptance.kube.resource import ALL
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS
from fleet_acceptance.model.calico import IpPool
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Baseline, Cluster, Expectations, NotApplicable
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
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.rancher import RancherCluster
from fleet_acceptance.sandbox.api import merged

KEY, LONG_AGO = "default/cluster1", "2020-01-01T00:00:00Z"
GONE = None


@functools.cache
def recorded(mode="caapf"):
    source = ArchiveSource(REAL / mode, MANAGEMENT_KINDS, WORKLOAD_KINDS)
    source.workload(KEY)
    return source


def installation(*edits, mode="caapf"):
    """An edit is a side, a kind, a part of a name, and a merge patch, GONE, or copy(patch)."""
    source = copy.copy(recorded(mode))
    source.management = Mirror(source.management.feeds.values())
    source.workloads = {KEY: Mirror(source.workload(KEY).feeds.values())}
    for side, kind, name, change in edits:
        feed = (source.management if side == "m" else source.workload(KEY)).feeds[kind]
        items = feed.lookup(ALL, source.now())
        chosen = [each for each in items if name in each.key]
        assert chosen, f"the recording has no {kind.kind} {name}"
        kept = [each for each in items if each not in chosen or isinstance(change, Copy)]
        made = [] if change is GONE else [merged(copy.deepcopy(e.raw), change) for e in chosen]
        fresh = type(feed)(kind, feed.place)
        fresh.replace([*kept, *map(kind, made)])
        fresh.first_read = fresh.since = fresh.until = source.now()
        (source.management if side == "m" else source.workload(KEY)).feeds[kind] = fresh
    wanted = Expectations(Mode(mode), waits=False, baseline=Baseline(recorded(), Mode.CAAPF))
    return Cluster(source, wanted, KEY, Reading(source.now()))


class Copy(dict):
    """The changed object joins the original."""


def metadata(**fields):
    return {"metadata": fields}


def spec(**fields):
    return {"spec": fields}


def status(**fields):
    return {"status": fields}


def condition(name, state, message=""):
    return status(conditions=[{"type": name, "status": state, "message": message}])


def pod_template(**fields):
    return spec(template={"spec": fields})


NO_REGISTRATION = "m", FleetCluster, KEY, GONE
CAAPF_STOPPED = "m", Deployment, "caapf", spec(replicas=0) | status(availableReplicas=None)
AGENT_CRASHED = "w", Pod, "fleet-agent", condition("Ready", "False")
NEVER_SEEN = "m", FleetCluster, KEY, status(agent={"lastSeen": None})
NODES_DOWN = "w", Node, "cluster1", condition("Ready", "Unknown", "Kubelet stopped posting")
NO_CALICO_NODE = "w", DaemonSet, "calico-node", GONE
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
    (sources.all_accepted, ("m", HelmOp, "calico", spec(helm={"version": "8.0.0"})), "8.0.0"),
    (installed.all_are_there, ("w", Deployment, "tigera-operator", GONE), "is not there"),
    (cni.is_running, NO_CALICO_NODE, "calico"),
    (
        cni.pools_lie_in_the_pod_cidr,
        ("w", IpPool, "", spec(cidr="10.0.0.0/8")),
        "10.0.0.0/8",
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
def test_a_check_passes_until_its_subject_is_changed(check, edit, words):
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
