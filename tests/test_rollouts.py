"""A rollout that stops at a partition, which leaves the later ones Ready."""

import pytest
from edits import LOOPING, Copy, ago, installation, metadata, spec, status

from fleet_acceptance.checks import bundles, plugins, roots
from fleet_acceptance.checks.findings import Cause
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.projection import project
from fleet_acceptance.model.core import DaemonSet, Pod
from fleet_acceptance.model.fleet import Bundle, BundleDeployment
from fleet_acceptance.sandbox.api import merged

EARLY, LATE, BORN = 9000, 600, 20000
NEW_ID = spec(stagedDeploymentID="new", deploymentID="new")
PAUSED = spec(stagedDeploymentID="new", paused=True)
NEW_VERSION = spec(helm={"version": "2.0"})
OLD_VERSION = spec(stagedOptions={"helm": {"version": "1.0"}})


def times(edited, created=BORN):
    return metadata(creationTimestamp=ago(created), managedFields=[{"time": ago(edited)}])


def stored(kind, *changes):
    """As read from a cluster, and then from its snapshot."""
    whole = {}
    for change in changes:
        whole = merged(whole, change)
    return project(project(whole, kind.keep), kind.keep)


def rollout(*changes, order=("canary", "cluster1"), canary=None, allowed=0):
    named = {"nonReadyResources": [{"name": "default/canary"}]}
    blocked = (
        {"unavailable": 1, "summary": named} if canary is None else {"summary": named | canary}
    )
    partitions = [blocked if each == "canary" else {"maxUnavailable": 1} for each in order]
    stopped = status(
        unavailablePartitions=1, maxUnavailablePartitions=allowed, partitions=partitions
    )
    strategy = spec(rolloutStrategy={"partitions": [{"clusterName": each} for each in order]})
    return "m", Bundle, "calico", stored(Bundle, times(LATE), stopped, strategy, *changes)


def own(*changes):
    return "m", BundleDeployment, "cluster1-", stored(BundleDeployment, times(EARLY), *changes)


def peer(name, *changes):
    place = metadata(namespace=name, labels={"fleet.cattle.io/cluster": name})
    change = stored(BundleDeployment, times(LATE), place, *changes)
    return "m", BundleDeployment, OWN_KEY, Copy(change)


OWN_KEY = installation().deployments_by_bundle["classes/calico-cni"].key
CANARY = peer("canary", NEW_ID)


def said(*edits):
    return "".join(each.text for each in bundles.has_its_bundles(installation(*edits)))


@pytest.mark.parametrize(
    ("staged", "version", "allowed", "held"),
    [("a", "1.0", 0, False), ("b", "1.0", 0, True), ("a", "0.9", 0, True), ("b", "0.9", 1, False)],
)
def test_resources_and_versions_are_compared(staged, version, allowed, held):
    asked = spec(helm={"version": "1.0"}) | status(resourcesSha256Sum="a" * 64)
    ids = dict.fromkeys(("deploymentID", "stagedDeploymentID"), f"s-{staged * 61}:options")
    has = spec(stagedOptions={"helm": {"version": version}}, **ids)
    mine = own(has, status(appliedDeploymentID=ids["deploymentID"]))
    canary = peer("canary", status(appliedDeploymentID="old"))
    assert (
        "default/canary: not applied" in said(rollout(asked, allowed=allowed), mine, canary)
    ) == held


def test_values_are_held_if_the_bundle_and_the_canary_were_edited_later():
    assert "default/canary: not applied" in said(rollout(), own(), CANARY)


def test_a_paused_canary_is_named():
    text = said(rollout(canary={"outOfSync": 1}), own(), peer("canary", PAUSED))
    assert "default/canary: paused, out of date" in text


def test_an_unready_cluster_in_a_later_partition_neither_hides_it_nor_is_blamed():
    later = [peer(f"a-later-{n}", times(EARLY), status(ready=False)) for n in range(6)]
    text = said(rollout(), own(), *later, CANARY)
    assert "default/canary" in text
    assert "a-later" not in text


@pytest.mark.parametrize(
    "edits",
    [
        pytest.param([own(times(LATE)), CANARY], id="all were relabelled"),
        pytest.param([own(), peer("canary", NEW_ID, times(LATE, LATE))], id="the canary is new"),
        pytest.param([own(), peer("canary", NEW_ID, times(EARLY))], id="an unrelated edit"),
    ],
)
def test_other_options_without_a_telling_order_are_inconclusive(edits):
    with pytest.raises(Unseen, match=r"Cannot tell.*default/canary"):
        said(rollout(), *edits)


@pytest.mark.parametrize(
    "edits",
    [
        pytest.param([rollout(order=("cluster1", "canary")), own(), CANARY], id="it comes first"),
        pytest.param([rollout(order=("canary",)), own(), CANARY], id="there is one partition"),
        pytest.param([rollout(), own(times(5, 5)), CANARY], id="it is newer than the bundle"),
        pytest.param([rollout(), own(), peer("canary", status(ready=False))], id="same options"),
    ],
)
def test_a_cluster_that_has_the_latest_passes(edits):
    assert not said(*edits)


def test_a_held_update_does_not_explain_a_crash():
    cluster = installation(
        rollout(NEW_VERSION),
        own(OLD_VERSION),
        CANARY,
        ("w", DaemonSet, "calico-node", status(numberReady=1)),
        ("w", Pod, "calico-node", LOOPING),
    )
    assert [each.cause for each in bundles.has_its_bundles(cluster)] == [Cause.ROLLOUT_HELD]
    (finding,) = plugins.plugins_run(cluster)
    assert roots.root_of(cluster, finding).cause is Cause.CNI_DOWN
