"""When a problem is old enough not to be waited for."""

from dataclasses import replace

import pytest
from edits import (
    KEY,
    NO_REGISTRATION,
    ago,
    condition,
    installation,
    metadata,
    recorded,
    spec,
    status,
)

from fleet_acceptance.checks import (
    bundles,
    registration,
    services,
)
from fleet_acceptance.judge import age
from fleet_acceptance.kube import clock
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.controllers import ControllerLease
from fleet_acceptance.model.core import Deployment, Node, Pod
from fleet_acceptance.model.fleet import (
    AgentLease,
    BundleDeployment,
    FleetCluster,
)


def dated(findings):
    return [replace(finding, since=1) for finding in findings]


def test_old_timestamps_alone_do_not_make_a_problem_old():
    cluster = installation(NO_REGISTRATION)
    findings = list(registration.registered(cluster))
    assert age.unchanged_since(cluster, findings) == cluster.reading.at
    assert age.unchanged_since(cluster, dated(findings)) < cluster.reading.at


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
    assert (age.unchanged_since(cluster, dated(findings)) > cluster.reading.at) == counts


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
    assert (age.unchanged_since(cluster, dated(findings)) > cluster.reading.at) == counts
