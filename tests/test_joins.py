"""Properties of the mirror, the selectors and the joins between kinds."""

import base64
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Feed, Mirror, Reading, View
from fleet_acceptance.model import MANAGEMENT_KINDS, identity, selectors, targeting
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.core import Namespace
from fleet_acceptance.model.fleet import Bundle, ClusterGroup, FleetCluster
from fleet_acceptance.model.installation import Installation
from fleet_acceptance.model.rancher import RancherCluster
from fleet_sandbox.objects import selected

letters = st.sampled_from("abc")
label_sets = st.dictionaries(letters, letters)
expressions = st.fixed_dictionaries(
    {
        "key": letters,
        "operator": st.sampled_from(["In", "NotIn"]),
        "values": st.lists(letters, min_size=1),
    }
) | st.fixed_dictionaries({"key": letters, "operator": st.sampled_from(["Exists", "DoesNotExist"])})
label_selectors = st.fixed_dictionaries(
    {}, optional={"matchLabels": label_sets, "matchExpressions": st.lists(expressions, max_size=2)}
)


def make(kind, namespace, name, spec=None, **metadata):
    raw = {"metadata": {"name": name, "namespace": namespace} | metadata, "spec": spec or {}}
    return kind.read(raw, kind.api_versions()[0])


def view_of(*objects):
    feeds = [Feed(kind, "test") for kind in MANAGEMENT_KINDS]
    for feed in feeds:
        feed.replace(each for each in objects if type(each) is feed.kind)
    return View(Mirror(feeds), Reading(clock.now()))


@given(st.none() | label_selectors, label_sets)
def test_the_model_and_the_sandbox_agree_on_selectors(selector, labels):
    assert selectors.matches(selector, labels) == selected(selector, labels)


@given(st.lists(st.tuples(letters, letters, st.booleans()), max_size=25))
def test_every_past_moment_reads_as_it_was(steps):
    feed, state, past = Feed(FleetCluster, "test"), {}, []
    feed.replace([])
    for name, secret, deleted in steps:
        item = make(FleetCluster, "n", name, {"kubeConfigSecret": secret})
        feed.put(item, deleted=deleted)
        state = {k: v for k, v in state.items() if k != name} | ({} if deleted else {name: secret})
        past.append((clock.now(), state))
    for moment, expected in past:
        for secret in "abc":
            found = {each.name for each in feed.lookup(("secret", f"n/{secret}"), moment)}
            assert found == {name for name, used in expected.items() if used == secret}


@given(
    st.dictionaries(
        st.tuples(letters, letters),
        st.sets(st.sampled_from(["owned", "secret", "rancher", "leftover"])),
    )
)
def test_each_cluster_finds_its_own_registrations_and_no_namesakes(world):
    objects, expected = [], {}
    for (namespace, name), ways in world.items():
        uid, secret = f"{namespace}{name}", {"kubeConfigSecret": f"{name}-kubeconfig"}
        owner = {"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "name": name}
        marks = {
            "cluster-api.cattle.io/capi-cluster-owner": name,
            "cluster-api.cattle.io/capi-cluster-owner-ns": namespace,
        }
        by_rancher = {
            "management.cattle.io/cluster-name": f"c-{uid}",
            "management.cattle.io/cluster-display-name": name,
        }
        made = {
            "owned": make(
                FleetCluster, namespace, f"x-{name}", secret, ownerReferences=[owner | {"uid": uid}]
            ),
            "secret": make(
                FleetCluster, "other", uid, secret | {"kubeConfigSecretNamespace": namespace}
            ),
            "rancher": make(FleetCluster, "fleet-default", f"c-{uid}", labels=by_rancher),
            "leftover": make(
                FleetCluster, namespace, name, secret, ownerReferences=[owner | {"uid": "old"}]
            ),
        }
        cluster = make(CapiCluster, namespace, name, uid=uid)
        objects += [
            cluster,
            make(RancherCluster, "", f"c-{uid}", labels=marks),
            *(made[way] for way in ways),
        ]
        expected[cluster] = sorted(made[way].key for way in ways - {"leftover"})
    view = view_of(*objects)
    for cluster, keys in expected.items():
        assert [each.key for each in identity.registrations(view, cluster, cluster.name)] == keys


@given(
    label_sets,
    label_selectors,
    st.fixed_dictionaries(
        {},
        optional={
            "clusterName": letters,
            "clusterGroup": letters,
            "clusterSelector": label_selectors,
        },
    ),
    letters,
)
def test_a_target_needs_all_its_criteria_and_at_least_one(
    labels, group_selector, target, namespace
):
    cluster = make(FleetCluster, "a", "a", labels=labels)
    bundle = make(Bundle, namespace, "bundle", {"targets": [target]})
    group = make(ClusterGroup, "a", "a", {"selector": group_selector})
    installation = Installation(view_of(cluster, bundle, group, make(Namespace, "", "a")))
    expected = (
        bool(target)
        and namespace == target.get("clusterName", "a") == target.get("clusterGroup", "a") == "a"
        and selected(target.get("clusterSelector", {}), labels)
        and ("clusterGroup" not in target or selected(group_selector, labels))
    )
    recipient = targeting.as_registered(installation, cluster)
    assert targeting.aimed_at(installation, recipient, Bundle) == [bundle] * expected


@pytest.mark.parametrize(("mode", "deployed"), [("FirstMatch", True), ("AllMatches", False)])
def test_do_not_deploy_follows_the_customisation_mode(mode, deployed):
    everyone = {"clusterSelector": {}}
    targets = [{"clusterName": "a"}, everyone | {"doNotDeploy": True}, everyone]
    spec = {"targets": targets, "targetRestrictions": [everyone], "targetCustomizationMode": mode}
    recipient = targeting.as_registered(Installation(view_of()), make(FleetCluster, "a", "a"))
    assert recipient.receives(make(Bundle, "a", "bundle", spec)) == deployed


def test_a_compressed_cni_bundle_is_recognised():
    content = base64.b64encode(gzip.compress(b"kind: DaemonSet\nmetadata:\n  name: calico-node\n"))
    resources = [{"encoding": "base64+gz", "content": content.decode()}]
    assert make(Bundle, "a", "a", {"resources": resources}).held_plugins == ["calico"]
