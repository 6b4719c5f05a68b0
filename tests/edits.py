"""The recording of the real controllers with some things changed, and the words to change it in."""

import copy
import functools

from support import REAL

from fleet_acceptance.diagnosis.causes import Causes
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.mirror import Mirror, Reading
from fleet_acceptance.kube.resource import ALL
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS
from fleet_acceptance.model.cluster import Baseline, Cluster, Expectations
from fleet_acceptance.model.core import DaemonSet, Deployment, Node, Pod
from fleet_acceptance.model.fleet import (
    FleetCluster,
)
from fleet_acceptance.model.installation import Mode
from fleet_sandbox.api import merged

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


def cause_of(cluster, finding):
    return Causes(cluster).of(finding)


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


def ago(seconds):
    return clock.stamp(recorded().now() - seconds)


CRASH = {"name": "a", "restartCount": 9, "lastState": {"terminated": {"exitCode": 1}}}
LOOPING = status(conditions=[], containerStatuses=[CRASH])

NO_REGISTRATION = "m", FleetCluster, KEY, GONE
CAAPF_STOPPED = "m", Deployment, "caapf", spec(replicas=0) | status(availableReplicas=None)
AGENT_CRASHED = "w", Pod, "fleet-agent", condition("Ready", "False")
NEVER_SEEN = "m", FleetCluster, KEY, status(agent={"lastSeen": None})
NODES_DOWN = "w", Node, "cluster1", condition("Ready", "Unknown", "Kubelet stopped posting")
NO_CALICO_NODE = "w", DaemonSet, "calico-node", GONE
ELSEWHERE = Copy(metadata(namespace="elsewhere", uid="2"))
