"""The checks of Fleet's sources and bundles."""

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
    sources,
)
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.fleet import (
    Bundle,
    BundleDeployment,
    ClusterGroup,
    GitRepo,
    HelmOp,
)
from fleet_sandbox.api import merged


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
