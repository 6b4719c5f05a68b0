"""A rollout that stops at a partition, which leaves the later ones Ready."""

import re

import pytest
from edits import LOOPING, Copy, ago, cause_of, installation, metadata, pod_template, spec, status
from hypothesis import given
from hypothesis import strategies as st

from fleet_acceptance.checks import bundles, plugins
from fleet_acceptance.checks.findings import all_of
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.projection import project
from fleet_acceptance.model.core import DaemonSet, Deployment, Pod
from fleet_acceptance.model.fleet import Bundle, BundleDeployment
from fleet_acceptance.model.links import Link
from fleet_sandbox.api import merged

EARLY, LATE, BORN = 9000, 600, 20000
NEW_ID = spec(stagedDeploymentID="new", deploymentID="new")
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


def partition(*names, allows=0, unavailable=0, **counts):
    """Of two clusters. Fleet leaves out what is zero."""
    summary = {"desiredReady": 2, "ready": max(2 - len(names), 0)} | counts
    summary["nonReadyResources"] = [{"name": f"default/{name}"} for name in names]
    whole = {"name": "p", "maxUnavailable": allows, "unavailable": unavailable, "summary": summary}
    return {key: value for key, value in whole.items() if value}


BLOCKED, FINE = partition("canary", unavailable=1), partition(allows=1)
WAITING = partition("cluster1", allows=1)
FLEET_0_16 = "m", Deployment, "fleet-controller", pod_template(containers=[{"image": "f:v0.16.1"}])


def rollout(*changes, parts=(BLOCKED, FINE), order=("canary", "cluster1"), allowed=0):
    stopped = status(
        unavailablePartitions=1, maxUnavailablePartitions=allowed, partitions=list(parts)
    )
    strategy = spec(rolloutStrategy={"partitions": [{"clusterName": name} for name in order]})
    return "m", Bundle, "calico", stored(Bundle, times(LATE), stopped, strategy, *changes)


def own(*changes):
    return "m", BundleDeployment, OWN_KEY, stored(BundleDeployment, times(EARLY), *changes)


def peer(name, *changes):
    place = metadata(namespace=name, labels={"fleet.cattle.io/cluster": name})
    change = stored(BundleDeployment, times(LATE), place, *changes)
    return "m", BundleDeployment, OWN_KEY, Copy(change)


OWN_KEY = installation().deployments_by_bundle["classes/calico-cni"].key
CANARY = peer("canary", NEW_ID)


def said(*edits):
    check = all_of(bundles.has_its_bundles, bundles.leave_no_doubt)
    return "".join(finding.text + finding.because for finding in check(installation(*edits)))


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


def test_values_are_held_if_fleet_names_the_cluster_as_waiting():
    same = peer("canary", times(EARLY), status(ready=False))
    assert "default/canary" in said(rollout(parts=(BLOCKED, WAITING)), own(times(LATE)), same)


@pytest.mark.parametrize(("field", "word"), [("paused", "paused"), ("offSchedule", "schedule")])
def test_a_canary_that_is_held_back_is_named(field, word):
    canary = peer("canary", spec(stagedDeploymentID="new", **{field: True}))
    text = said(rollout(parts=(partition("canary"), FINE)), own(), canary)
    assert f"{word}, out of date" in text


@pytest.mark.parametrize(
    ("parts", "other"),
    [
        ((BLOCKED, partition("a", "cluster1", unavailable=1)), status(ready=False)),
        ((partition("a", "canary", unavailable=1, modified=1), FINE), status(nonModified=False)),
        (
            (partition("a", "canary", allows=1, unavailable=1), FINE),
            spec(stagedDeploymentID="new"),
        ),
    ],
    ids=["in a later partition", "drifted", "waits for its turn"],
)
def test_only_who_holds_it_is_named(parts, other):
    text = said(rollout(parts=parts), own(), peer("a", times(EARLY), other), CANARY)
    assert "default/canary" in text
    assert "default/a" not in text


def test_a_partition_that_allows_nothing_is_named_and_not_a_later_cluster():
    first = rollout(parts=(partition("cluster1"), BLOCKED), order=("cluster1", "canary"))
    text = said(first, own(spec(stagedDeploymentID="new")), CANARY)
    assert text.endswith("stands at its partition p, which allows 0 unavailable clusters.")


def test_of_many_peers_the_first_by_name_are_listed():
    peers = [peer(f"c{number}", NEW_ID) for number in (7, 3, 0, 5, 1, 6, 2, 4)]
    text = said(own(spec(stagedDeploymentID="new")), *peers)
    assert re.findall(r"default/c(\d)", text) == [*"012"]


def test_a_cluster_in_no_partition_gets_no_change():
    moving = rollout(NEW_VERSION, status(unavailablePartitions=0), parts=[FINE], order=["canary"])
    assert said(moving, own(OLD_VERSION)).startswith("No partition of the rollout")


TWO_TARGETS = spec(targets=[{"clusterName": "canary"}, {"clusterSelector": {}}])


@pytest.mark.parametrize(
    "edits",
    [
        [rollout(), own(times(LATE)), CANARY],
        [rollout(), own(), peer("canary", NEW_ID, times(LATE, LATE))],
        [rollout(), own(), peer("canary", NEW_ID, times(EARLY))],
        [rollout(parts=[], order=[]), own(), CANARY],
        [rollout(TWO_TARGETS), own(), CANARY],
        [rollout(TWO_TARGETS), own(), peer("canary", status(ready=False))],
        [rollout(parts=[BLOCKED], order=["canary"]), own(), CANARY, FLEET_0_16],
        [rollout(parts=(BLOCKED, partition(*"abcdefghij"))), own(times(LATE)), CANARY, FLEET_0_16],
    ],
    ids=[
        "all were relabelled",
        "the canary is new",
        "an unrelated edit",
        "the partitions are not known",
        "the change may be the canary's alone",
        "the change may be the cluster's alone",
        "it is in no partition",
        "the names are cut",
    ],
)
def test_where_nothing_tells_it_is_inconclusive(edits):
    with pytest.raises(Unseen, match="Cannot tell"):
        said(*edits)


@pytest.mark.parametrize(
    "edits",
    [
        [rollout(parts=(FINE, BLOCKED), order=("cluster1", "canary")), own(), CANARY],
        [rollout(parts=[BLOCKED], order=[]), own(), CANARY],
        [rollout(), own(times(5, 5)), CANARY],
        [rollout(), own(), peer("canary", status(ready=False))],
        [rollout(TWO_TARGETS), own(), CANARY, FLEET_0_16],
        [rollout(parts=(FINE, BLOCKED, FINE), order=[]), own(), CANARY, FLEET_0_16],
    ],
    ids=[
        "it comes first",
        "there is one partition",
        "it is newer than the bundle",
        "all get the same",
        "Fleet would name it",
        "in any of its own partitions",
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
    assert [finding.link for finding in bundles.has_its_bundles(cluster)] == [Link.OFFERED]
    (finding,) = plugins.plugins_run(cluster)
    assert cause_of(cluster, finding).link is Link.PLUGIN


@st.composite
def canary_rollouts(draw):
    """What Fleet leaves once new values have gone as far as they can, and who lacks them."""
    order = draw(st.permutations(["a", "b", "cluster1"]))
    offline = draw(st.sets(st.sampled_from("ab")))
    allowed, tells, relabelled, templated = (draw(st.booleans()) for _ in range(4))
    edits, parts, stopped, behind = [FLEET_0_16] if tells else [], [], 0, set()
    for name in order:
        if stopped > allowed:
            behind.add(name)
        has = f"{'old' if name in behind else 'new'}{name * templated}"
        change = [
            times(EARLY if name in behind and not relabelled else LATE),
            spec(deploymentID=has, stagedDeploymentID=has),
            status(appliedDeploymentID="older" if name in offline else has),
        ]
        edits.append(own(*change) if name == "cluster1" else peer(name, *change))
        named = [name] * (name in offline or (tells and name in behind))
        parts.append(partition(*named, unavailable=int(name in offline)))
        stopped += name in offline and name not in behind
    counted = status(unavailablePartitions=stopped)
    bundle = rollout(counted, parts=parts, order=order, allowed=int(allowed))
    return [bundle, *edits], "cluster1" in behind


@given(canary_rollouts())
def test_a_cluster_passes_exactly_if_the_rollout_has_reached_it(case):
    edits, is_behind = case
    try:
        passes = not said(*edits)
    except Unseen:
        passes = False
    assert passes != is_behind
