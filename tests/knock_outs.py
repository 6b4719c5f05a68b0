"""Knocks one workload out of a recording in memory, and judges it with the shipped features."""

import copy
import functools
from collections import defaultdict
from dataclasses import dataclass
from types import SimpleNamespace

from behave.step_registry import registry

from fleet_acceptance.bdd import runner
from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.judge import scope
from fleet_acceptance.judge.judging import Deadlines, Judging
from fleet_acceptance.judge.results import Results
from fleet_acceptance.judge.scenario import ScenarioJudge
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.mirror import Feed
from fleet_acceptance.kube.resource import ALL
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS
from fleet_acceptance.model.cluster import MANAGEMENT, Expectations
from fleet_acceptance.model.core import DaemonSet, Lease, Pod, PodController, StatefulSet
from fleet_acceptance.model.installation import Installation
from fleet_sandbox.api import merged

CRASH, SCALE, DELETE = WAYS = "crash", "scale to zero", "delete"
# Which Deployment renews which lease, by a part of the lease's name. The first that fits applies.
_HOLDERS = {
    "cattle-controllers": "rancher",
    "fleet-gitops": "gitjob",
    "fleet-helmops": "helmops",
    "fleet-agentmanagement": "fleet-controller",
    "fleet-cleanup": "fleet-controller",
    "fleet-controller": "fleet-controller",
    "fleet-agent": "fleet-agent",
    "rancher-turtles": "rancher-turtles-controller-manager",
    "election-capi": "capi-controller-manager",
    "elect-capa": "capa-controller-manager",
}


@dataclass(frozen=True)
class Target:
    cluster: str
    name: str
    # None for static pods.
    owner: PodController | None
    pods: tuple[Pod, ...]

    @property
    def ways(self):
        return WAYS if self.owner else (CRASH, DELETE)


class Recording:
    def __init__(self, folder):
        kinds = (*MANAGEMENT_KINDS, DaemonSet, StatefulSet)
        self.source = ArchiveSource(folder, kinds, WORKLOAD_KINDS)
        for key in _judging(self.source).scope.marked:
            self.source.workload(key)
        self._earlier = clock.stamp(self.source.now() - 600)

    def targets(self):
        """Yields what runs pods on any of its clusters."""
        for cluster, mirror in {
            MANAGEMENT: self.source.management,
            **self.source.workloads,
        }.items():
            owners = self._objects(mirror, PodController)
            for owner in sorted(owners, key=str):
                pods = tuple(filter(owner.selects, self._pods(mirror, owner.namespace)))
                if owner.wanted:
                    yield Target(cluster, owner.key, owner, pods)
            static = defaultdict(list)
            for pod in self._pods(mirror, "kube-system"):
                if pod.name.endswith(f"-{pod.node}") and not any(o.selects(pod) for o in owners):
                    static[pod.key.removesuffix(f"-{pod.node}")].append(pod)
            for name, pods in static.items():
                yield Target(cluster, name, None, tuple(pods))

    def without(self, target, way):
        """Returns the source as Kubernetes leaves it ten minutes later, if nothing else acts."""
        source = copy.copy(self.source)
        if target.cluster == MANAGEMENT:
            mirror = source.management = copy.copy(source.management)
        else:
            mirror = copy.copy(source.workloads[target.cluster])
            source.workloads = source.workloads | {target.cluster: mirror}
        changes = {pod: self._crashing(pod) if way == CRASH else None for pod in target.pods}
        if target.owner:
            changes[target.owner] = None if way == DELETE else self._idle(target.owner, way)
        for lease in filter(functools.partial(_holds, target), self._objects(mirror, Lease)):
            changes[lease] = {"spec": {"renewTime": self._earlier, "leaseDurationSeconds": 45}}
        self._change(mirror, changes)
        return source

    def _objects(self, mirror, base):
        feeds = (feed for kind, feed in mirror.feeds.items() if issubclass(kind, base))
        return [item for feed in feeds for item in feed.lookup(ALL, self.source.now())]

    def _pods(self, mirror, namespace):
        return self._objects(mirror, Pod) if Pod in mirror.feeds else mirror.listed(Pod, namespace)

    def _crashing(self, pod):
        state = {
            "ready": False,
            "restartCount": 7,
            "state": {"waiting": {"reason": "CrashLoopBackOff"}},
            "lastState": {"terminated": {"reason": "Error", "exitCode": 1}},
        }
        containers = [old | state for old in pod.at("status.containerStatuses", [])]
        return {"status": {"containerStatuses": containers, "conditions": self._false("Ready")}}

    def _idle(self, owner, way):
        if isinstance(owner, DaemonSet):
            if way == CRASH:
                return {"status": {"numberReady": 0}}
            nowhere = {"template": {"spec": {"nodeSelector": {"switched": "off"}}}}
            return {"spec": nowhere, "status": {"numberReady": 0, "desiredNumberScheduled": 0}}
        none = {"readyReplicas": None, "availableReplicas": None}
        if way == CRASH:
            return {"status": none | {"conditions": self._false("Available")}}
        return {"spec": {"replicas": 0}, "status": none}

    def _false(self, condition):
        return [{"type": condition, "status": "False", "lastTransitionTime": self._earlier}]

    def _change(self, mirror, changes):
        """Each change is a merge patch, or None to delete. The recording's own feeds stay whole."""

        def changed(items):
            left = (item for item in items if changes.get(item, True))
            return [
                type(item)(merged(item.raw, changes[item])) if item in changes else item
                for item in left
            ]

        mirror.feeds = dict(mirror.feeds)
        for kind in {type(item) for item in changes} & mirror.feeds.keys():
            feed = Feed(kind, mirror.feeds[kind].place)
            feed.replace(changed(mirror.feeds[kind].lookup(ALL, self.source.now())))
            feed.first_read = feed.since = feed.until = self.source.now()
            mirror.feeds[kind] = feed
        pods = {namespace: changed(old) for namespace, old in mirror.lists_read["pods"].items()}
        mirror.lists_read = copy.copy(mirror.lists_read)
        mirror.lists_read["pods"] = pods


def _holds(target, lease):
    namespace, name = target.name.split("/")
    holder = next((holder for part, holder in _HOLDERS.items() if part in lease.name), "")
    return holder == name and lease.namespace in (namespace, "kube-system")


def bad_rows(source):
    """Yields the failed and inconclusive rows of the read-only scenarios."""
    judging = _judging(source)
    for scenario, steps in _scenarios():
        judge = ScenarioJudge(judging, scenario)
        for index, (step, match) in enumerate(steps):
            judge.sheet.begin_step(index, is_rule=step.step_type == "then")
            if step.step_type == "given" or judge.sheet.open or judge.sheet.just_failed:
                context = SimpleNamespace(judge=judge, table=step.table, text=step.text)
                match.func(context, **{value.name: value.value for value in match.arguments})
        judge.sheet.finish()
        yield from (row for row in judging.results.rows(scenario) if row.status.is_bad)


def _judging(source):
    installation = Installation.of(source)
    mode, reason = installation.detect_mode()
    assert mode, reason
    chosen = scope.choose(installation, mode, Settings(), frozenset())
    expectations, deadlines = Expectations(mode, waits=False), Deadlines(source, 0, 0)
    return Judging(source, expectations, chosen, deadlines, Results({}), {}, None, False)


@functools.cache
def _scenarios():
    """Returns each read-only scenario, with its steps and their definitions."""
    plan = runner.plan_only(Settings(tags=["not @disruptive"]))
    return [
        (plan.of(scenario), [(step, registry.find_match(step)) for step in scenario.all_steps])
        for scenario in plan.selected
    ]
