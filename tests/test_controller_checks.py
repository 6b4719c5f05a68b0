"""The checks of the management cluster's controllers."""

import pytest
from edits import (
    GONE,
    KEY,
    LONG_AGO,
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
    bundles,
    control_plane,
    controllers,
)
from fleet_acceptance.kube.mirror import Feed
from fleet_acceptance.model import controller_parts
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.controllers import ControllerLease
from fleet_acceptance.model.core import Deployment, Node, Pod
from fleet_acceptance.model.fleet import (
    Bundle,
    HelmOp,
)
from fleet_acceptance.model.links import Link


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


@pytest.mark.parametrize(("label", "cause"), [("a", Link.CONTROLLERS), ("b", Link.OFFERED)])
def test_a_shard_explains_only_what_is_labelled_for_it(label, cause):
    labelled = "m", HelmOp, "calico", metadata(labels={"fleet.cattle.io/shard-ref": label})
    cluster = installation(SHARD_DOWN, labelled, ("m", Bundle, "calico", GONE))
    (finding,) = bundles.has_its_bundles(cluster)
    assert cause_of(cluster, finding).link is cause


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


def test_a_control_plane_is_lost_only_if_it_cannot_be_read():
    cluster = installation(("m", CapiCluster, KEY, condition("ControlPlaneAvailable", "False")))
    assert list(control_plane.is_not_lost(cluster)) == []
    cluster.workload.mirror.feeds[Node] = Feed(Node, "it")
    assert [each.link for each in control_plane.is_not_lost(cluster)] == [Link.CONTROL_PLANE]
