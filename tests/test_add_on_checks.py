"""The checks of Fleet's sources and bundles."""

import math
import time

import pytest
from edits import (
    ELSEWHERE,
    GONE,
    KEY,
    LONG_AGO,
    Copy,
    ago,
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
    installed,
    notices,
    sources,
)
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.fleet import (
    Bundle,
    BundleDeployment,
    ClusterGroup,
    FleetCluster,
    GitRepo,
    HelmOp,
    NamespaceMapping,
)
from fleet_sandbox.api import merged


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, ""),
        (status(commit="bbb"), "from aaa"),
        (metadata(name="other"), "no bundle"),
        (metadata(generation=2), "has seen 1"),
        (status(lastPollingTriggered=LONG_AGO), "stopped polling"),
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
    found = [finding.text + finding.because for finding in sources.accepted(cluster, source)]
    assert [words in text for text in found] == ([True] if words else [])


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
    ("polling", "job", "errors"),
    [
        ("True", "Current", 0),
        ("True", "Failed", 1),
        ("False", "Current", 1),
        ("False", "Failed", 2),
    ],
)
def test_a_repository_is_stalled_until_its_poll_and_its_job_succeed(polling, job, errors):
    conditions = [
        {"type": "GitPolling", "status": polling, "message": "502"},
        {"type": "Stalled", "status": "True", "message": "no chart" if job == "Failed" else "502"},
    ]
    source = metadata(name="apps", namespace="classes") | status(
        conditions=conditions, gitJobStatus=job
    )
    labels = metadata(labels={"fleet.cattle.io/repo-name": "apps"})
    found = sources.accepted(
        installation(("m", Bundle, "calico", labels)), GitRepo.read(source, "v1")
    )
    assert len({finding.subject for finding in found}) == errors


def by_labels(**labels):
    return {"clusterSelector": {"matchLabels": labels}}


def aimed_at(*targets):
    return "m", Bundle, "calico", spec(targets=list(targets))


OWNER = "Fleet cluster default/cluster1"
SELECTS_GOLD = {"matchLabels": {"tier": "gold"}}


@pytest.mark.parametrize(
    ("edit", "because"),
    [
        (aimed_at(by_labels(cni="calico", a="b")), f"selects a=b, and {OWNER} has no label a"),
        (
            aimed_at({"clusterName": "x"}, by_labels(a="b", c="d"), by_labels(cni="cilium")),
            f"nearest target selects cni=cilium, and {OWNER} has cni=calico",
        ),
        (aimed_at({"clusterName": "x"}), f"names the cluster x, and not {OWNER}"),
        (aimed_at({"clusterGroup": "x"}), "ClusterGroup default/x, which does not exist"),
        (
            aimed_at({"clusterGroup": "edge"}),
            f"default/edge, which selects tier=gold, and {OWNER} has no label tier",
        ),
        (
            aimed_at({"clusterName": "cluster1", "doNotDeploy": True}, by_labels()),
            "its target for the cluster cluster1 has doNotDeploy",
        ),
        (aimed_at(), "it has no targets"),
        (
            ("m", NamespaceMapping, "default", {"bundleSelector": SELECTS_GOLD}),
            "classes/default selects tier=gold, and the bundle has no label tier",
        ),
        (
            ("m", NamespaceMapping, "default", {"namespaceSelector": SELECTS_GOLD}),
            "classes/default selects tier=gold, and that namespace has no label tier",
        ),
    ],
)
def test_the_one_thing_that_keeps_an_add_on_away_is_named(edit, because):
    cluster = installation(
        ("m", ClusterGroup, "default/", spec(selector=None)),
        ("m", ClusterGroup, "default/", Copy(metadata(name="edge") | spec(selector=SELECTS_GOLD))),
        edit,
    )
    source = cluster.management.get(Bundle, "classes/calico-cni")
    assert sources.stranded(cluster, source).because.endswith(because)


def without(label):
    terms = [{"key": label, "operator": "DoesNotExist"}]
    return {"clusterSelector": {"matchLabels": {"csi": "vsphere"}, "matchExpressions": terms}}


@pytest.mark.parametrize("namespace", ["fleet-default", "default"])
@pytest.mark.parametrize(
    ("targets", "fails"),
    [
        ([by_labels(csi="vsphere")], True),
        ([by_labels(csi="other")], False),
        ([without("unused")], True),
        ([without("only-in-fleet")], False),
        ([by_labels(zone="a") | {"doNotDeploy": True}, by_labels(csi="vsphere")], False),
    ],
)
def test_a_label_that_was_not_copied_fails_and_an_exclusion_does_not(namespace, targets, fails):
    bundle = metadata(name="csi", namespace=namespace) | spec(targets=targets)
    labels = {
        "fleet.cattle.io/cluster": "peer",
        "fleet.cattle.io/bundle-name": "csi",
        "fleet.cattle.io/bundle-namespace": namespace,
    }
    cluster = installation(
        ("m", CapiCluster, KEY, metadata(labels={"csi": "vsphere"})),
        ("m", FleetCluster, "fleet-default/", metadata(labels={"only-in-fleet": "", "zone": "a"})),
        ("m", Bundle, "fleet-agent-c-", Copy(bundle)),
        ("m", BundleDeployment, "fleet-agent-c-", Copy(metadata(namespace="peer", labels=labels))),
        mode="rancher",
    )
    assert bool(list(sources.none_passes_it_by(cluster))) == fails


def test_a_stale_count_is_reported_beside_an_unready_add_on():
    names = [{"name": "calico-cni"}, {"name": "ingress"}]
    summary = status(summary={"ready": 1, "desiredReady": 3, "nonReadyResources": names})
    cluster = installation(
        ("m", FleetCluster, KEY, merged(summary, condition("Ready", "False"))),
        ("m", BundleDeployment, "calico", status(ready=False)),
    )
    unready, stale = bundles.is_ready(cluster)
    assert [unready] == bundles.has_its_bundles(cluster)
    assert stale.text.endswith("stale: it still counts Bundle ingress, which no longer exists.")


def test_two_problems_of_one_add_on_are_two_findings():
    cluster = installation(
        ("m", Bundle, "calico", condition("Ready", "False", "targeting error")),
        ("m", BundleDeployment, "calico", status(ready=False)),
    )
    shared, own = (finding.identity(KEY) for finding in bundles.has_its_bundles(cluster))
    assert (shared[0], own[0]) == (MANAGEMENT, KEY)


def test_a_refused_helmop_without_a_bundle_is_one_problem():
    cluster = installation(
        ("m", HelmOp, "calico", condition("Accepted", "False", "no such chart")),
        ("m", Bundle, "calico", GONE),
    )
    (refusal,) = sources.all_accepted(cluster)
    assert bundles.has_its_bundles(cluster) == [refusal]


def test_the_first_few_deployments_follow_a_change_and_the_moment():
    cluster = installation(("m", BundleDeployment, "calico", {}))
    feed, key = cluster.source.management.feeds[BundleDeployment], ("bundle", "classes/calico-cni")
    before = time.time()
    (deployment,) = feed.few(key, before)
    feed.put(deployment, deleted=True)
    assert [feed.few(key, at) for at in (math.inf, before - 1, math.inf)] == [[], [deployment], []]


@pytest.mark.parametrize(
    ("edits", "kinds"),
    [
        ([], []),
        ([("m", BundleDeployment, "calico", GONE)], ["reach no cluster"]),
        ([aimed_at({"clusterGroup": "edg"}, by_labels())], ["name a group that does not exist"]),
        (
            [
                aimed_at({"clusterGroup": "edge"}),
                ("m", ClusterGroup, "default/", Copy(metadata(name="edge"))),
            ],
            [],
        ),
    ],
)
def test_an_add_on_that_misses_its_aim_is_a_notice(edits, kinds):
    cluster = installation(*edits)
    whole = Cluster(cluster.source, cluster.expectations, MANAGEMENT, cluster.reading)
    found = [notice.kind for notice in notices.of(whole) if notice.subject == "classes/calico-cni"]
    assert found == [f"Add-ons that {kind}" for kind in kinds]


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


def test_a_pause_does_not_excuse_a_broken_add_on():
    paused = "m", BundleDeployment, "calico", spec(paused=True, stagedDeploymentID="next")
    assert list(installed.all_are_there(installation(paused))) == []
    assert list(installed.all_are_there(installation(paused, ("w", Deployment, "tigera", GONE))))


def test_what_only_looks_like_a_fault():
    summary = condition("Ready", "False", "NotReady(1) [Cluster default/other: pod is down]")
    assert list(bundles.has_its_bundles(installation(("m", Bundle, "calico", summary)))) == []
    foreign = Copy(ELSEWHERE | pod_template(containers=[{"name": "a", "image": "elastic-agent"}]))
    assert (
        list(agent.is_the_only_one(installation(("w", Deployment, "fleet-agent", foreign)))) == []
    )
