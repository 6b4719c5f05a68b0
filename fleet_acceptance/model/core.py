"""Kubernetes' own kinds."""

import re
from collections.abc import Iterable, Iterator

from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.projection import Shape
from fleet_acceptance.kube.resource import IndexKey, Json, Resource
from fleet_acceptance.model import selectors, shapes
from fleet_acceptance.model.shapes import CONDITIONS, METADATA, fields

AGENT = "fleet-agent"


def _known_flags(arguments: list[str]) -> list[str]:
    line = " ".join(map(str, arguments))
    return [
        *(f"--feature-gates={gate}" for gate in re.findall(r"use-caapf=\w+", line)),
        *(f"--watch-filter={value}" for value in re.findall(r"-watch-filter[= ](\w[\w.-]*)", line)),
    ]


def _bind_variables(variables: list[Json]) -> list[Json]:
    for each in variables:
        redaction.remember(each.get("value") or "", each["name"])
    return shapes.environment([e for e in variables if e["name"] in shapes.BIND_VARIABLES])


_POD_SPEC: Shape = fields("hostNetwork tolerations nodeName") | {
    "nodeSelector": dict,
    "containers": fields("name image") | {"args": _known_flags, "env": _bind_variables},
}
_ENDING: Shape = fields("reason exitCode startedAt finishedAt") | {"message": shapes.message}
_CONTAINER_STATUS: Shape = fields("name ready restartCount") | {
    "state": {"running": fields("startedAt"), "waiting": _ENDING, "terminated": _ENDING},
    "lastState": {"terminated": _ENDING},
}
_RESTARTS_OF_A_LOOP, _SHORT_LIFE = 3, 180
_REMOVAL_TAINTS = ("ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted")
_WITHOUT_A_PLUGIN = (
    ("kubernetes.io/os", "windows"),
    ("type", "virtual-kubelet"),
    ("eks.amazonaws.com/compute-type", "fargate"),
    ("eks.amazonaws.com/compute-type", "auto"),
)
_ARCHITECTURE = re.compile(r"-(amd64|arm64|arm|ppc64le|s390x)$")
_CLOSING_TAINT = re.compile(r"node\.kubernetes\.io/(unschedulable|\w+-pressure)")
_NO_NETWORK_PLUGIN = re.compile(r"network|cni|route", re.I)


def _running_since(container: Json) -> float | None:
    return clock.parse(container.get("state", {}).get("running", {}).get("startedAt"))


class Namespace(Resource):
    kind, plural, never_empty = "Namespace", "namespaces", True
    keep = {"metadata": METADATA, "status": ({"conditions": CONDITIONS}, dict)}

    def index_keys(self) -> Iterable[IndexKey]:
        if self.fleet_cluster:
            yield ("of-fleet-cluster",)

    @property
    def fleet_cluster(self) -> str | None:
        """Set on the namespace in which Fleet keeps one cluster's deployments."""
        name = self.annotations.get("fleet.cattle.io/cluster")
        namespace = self.annotations.get("fleet.cattle.io/cluster-namespace")
        return f"{namespace}/{name}" if name and namespace else None


class Node(Resource):
    kind, plural, never_empty = "Node", "nodes", True
    keep = {
        "metadata": METADATA,
        "spec": fields("taints"),
        "status": {"conditions": CONDITIONS, "nodeInfo": fields("containerRuntimeVersion")},
    }

    @property
    def taints(self) -> list[Json]:
        return self.spec.get("taints") or []

    @property
    def is_leaving(self) -> bool:
        return self.deleting or any(each["key"] in _REMOVAL_TAINTS for each in self.taints)

    @property
    def is_cordoned(self) -> bool:
        return any(each["key"] == "node.kubernetes.io/unschedulable" for each in self.taints)

    @property
    def closing_taints(self) -> list[Json]:
        """Those of a node that is cordoned, or short of disk, memory or process ids."""
        return [each for each in self.taints if _CLOSING_TAINT.fullmatch(each["key"])]

    @property
    def needs_a_plugin(self) -> bool:
        return self.labels.items().isdisjoint(_WITHOUT_A_PLUGIN)

    @property
    def is_down(self) -> bool:
        """Not Ready for a reason of its own, which no network plugin would mend."""
        ready = self.condition("Ready")
        return ready.get("status") == "Unknown" or (
            ready.get("status") == "False"
            and bool(ready.get("message"))
            and not _NO_NETWORK_PLUGIN.search(ready["message"])
        )


class Lease(Resource):
    kind, plural, group = "Lease", "leases", "coordination.k8s.io"
    keep = {
        "metadata": METADATA,
        "spec": fields("holderIdentity leaseDurationSeconds acquireTime renewTime"),
    }

    @property
    def renewed(self) -> float:
        return clock.parse(self.spec.get("renewTime")) or self.created or 0

    @property
    def expires(self) -> float:
        return self.renewed + float(self.spec.get("leaseDurationSeconds", 30))


class Pod(Resource):
    kind, plural, never_empty = "Pod", "pods", True
    keep = {
        "metadata": METADATA,
        "spec": _POD_SPEC,
        "status": fields("phase podIP podIPs")
        | {
            "conditions": CONDITIONS,
            "containerStatuses": _CONTAINER_STATUS,
            "initContainerStatuses": _CONTAINER_STATUS,
        },
    }

    def __init__(self, raw: Json) -> None:
        """Whatever is asked of every pod is worked out here, so that most stay packed."""
        super().__init__(raw)
        spec, status = self.spec, self.status
        self.alive = not self.deleting and status.get("phase") not in ("Succeeded", "Failed")
        self.ready = self.is_true("Ready")
        self.node: str = spec.get("nodeName", "")
        self.on_host_network = bool(spec.get("hostNetwork"))
        listed = [each["ip"] for each in status.get("podIPs") or []]
        self.addresses: list[str] = listed or list(filter(None, [status.get("podIP")]))
        self._is_terminating = self.deleting
        self.loops = any(self._loops())
        self._is_agent = self.labels.get("app") == AGENT
        self.pack()

    def index_keys(self) -> Iterable[IndexKey]:
        if self._is_agent:
            yield ("agent",)
        if self.alive and not self.ready:
            yield ("unready", self.namespace)
        if self.alive and self.ready and self.loops:
            yield ("looping", self.namespace)
        if self._is_terminating:
            yield ("terminating", self.namespace)

    @property
    def containers(self) -> list[Json]:
        return [
            *self.at("status.initContainerStatuses", []),
            *self.at("status.containerStatuses", []),
        ]

    def is_failing(self, now: float) -> bool:
        return not self.ready or self.is_about_to_crash(now)

    def is_about_to_crash(self, now: float) -> bool:
        """It loops, and has not yet outlived its last attempt."""
        return any(now - started < 2 * life + 30 for started, life in self._loops())

    def _loops(self) -> Iterator[tuple[float, float]]:
        """For each container that keeps crashing early: its start, and its last life's length."""
        for container in self.containers:
            last = container.get("lastState", {}).get("terminated")
            if last and container.get("restartCount", 0) >= _RESTARTS_OF_A_LOOP:
                began, ended = (clock.parse(last.get(e)) or 0 for e in ("startedAt", "finishedAt"))
                if ended - began < _SHORT_LIFE:
                    yield _running_since(container) or 0, max(ended - began, 1)

    @property
    def started(self) -> float | None:
        """When its main container last started, if that is running."""
        statuses = self.at("status.containerStatuses", [])
        main = [each for each in statuses if each["name"] == AGENT] or statuses
        return _running_since(main[0]) if main else None

    @property
    def has_a_reason(self) -> bool:
        """Whether a kubelet or the scheduler has said anything about it."""
        return bool(self.containers or self.condition("PodScheduled"))

    @property
    def trouble(self) -> str:
        if self._is_terminating:
            return f"it is terminating, and was due to go at {self.metadata['deletionTimestamp']}"
        for container in self.containers:
            waiting = container.get("state", {}).get("waiting", {})
            if reason := waiting.get("reason"):
                text = f"container {container['name']} is in {reason}"
                if restarts := container.get("restartCount"):
                    text += f" after {restarts} restarts"
                if last := container.get("lastState", {}).get("terminated"):
                    text += f", last ended by {last.get('reason')} with code {last.get('exitCode')}"
                said = (last or {}).get("message") or waiting.get("message")
                return f"{text}: {redaction.scrub(said)}" if said else text
        for container in self.containers if self.ready else ():
            if last := container.get("lastState", {}).get("terminated"):
                return (
                    f"container {container['name']} has restarted {container.get('restartCount')} "
                    f"times, last ended by {last.get('reason')} with code {last.get('exitCode')}"
                )
        if self.condition("PodScheduled").get("status") == "False":
            return f"it cannot be scheduled: {self.message_of('PodScheduled')}"
        return f"it is {self.status.get('phase', 'Pending')} and not ready"


class PodController(Resource):
    group = "apps"
    keep = {
        "metadata": METADATA,
        "spec": fields("replicas selector")
        | {"strategy": fields("type"), "template": {"spec": _POD_SPEC}},
        "status": fields(
            "observedGeneration availableReplicas readyReplicas numberReady desiredNumberScheduled"
        )
        | {"conditions": CONDITIONS},
    }

    def index_keys(self) -> Iterable[IndexKey]:
        yield from {("name", self.name), ("name", _ARCHITECTURE.sub("", self.name))}
        yield ("image", self.image[0])
        # From Fleet 0.12 on, only the pods carry the label.
        if AGENT in (self.name, self.at("spec.selector.matchLabels.app")):
            yield ("agent",)

    @property
    def pod_spec(self) -> Json:
        spec: Json = self.at("spec.template.spec", {})
        return spec

    def flag(self, name: str) -> str:
        """Its last value, of the few flags that are kept."""
        given = (e for each in self.pod_spec.get("containers") or [] for e in each.get("args", []))
        return ["", *(e.rpartition("=")[2] for e in given if e.startswith(f"--{name}="))][-1]

    @property
    def image(self) -> tuple[str, str]:
        """The name and version of its first container's image."""
        image: str = (self.pod_spec.get("containers") or [{}])[0].get("image", "")
        tagged, _, digest = image.rpartition("/")[2].partition("@")
        name, _, tag = tagged.partition(":")
        return name, tag or digest or "latest"

    @property
    def version(self) -> str:
        return self.image[1]

    @property
    def release(self) -> tuple[int, ...] | None:
        found = re.match(r"v?(\d+)\.(\d+)\.(\d+)", self.version)
        return tuple(map(int, found.groups())) if found else None

    @property
    def wanted(self) -> int:
        return int(self.status.get("desiredNumberScheduled") or self.spec.get("replicas") or 0)

    @property
    def ready(self) -> int:
        return int(self.status.get("numberReady") or self.status.get("readyReplicas") or 0)

    @property
    def why_idle(self) -> str:
        if self.ready:
            return "has only pods that keep crashing"
        return "has no ready pod" if self.wanted else "is scaled to zero"

    @property
    def is_stuck(self) -> bool:
        """In a rollout, while its old pods may still be ready."""
        return bool(self.wanted and self.condition("Progressing").get("status") == "False")

    def selects(self, pod: Pod) -> bool:
        return pod.namespace == self.namespace and selectors.matches(
            self.spec.get("selector"), pod.labels
        )


class Deployment(PodController):
    kind, plural, never_empty = "Deployment", "deployments", True


class StatefulSet(PodController):
    kind, plural = "StatefulSet", "statefulsets"


class DaemonSet(PodController):
    kind, plural = "DaemonSet", "daemonsets"


def unmet_selector(pod_spec: Json, nodes: Iterable[Node]) -> str:
    """Its node selector, if none of these nodes has those labels."""
    selector = {"matchLabels": pod_spec.get("nodeSelector")}
    met = any(selectors.matches(selector, node.labels) for node in nodes)
    return "" if met or not pod_spec.get("nodeSelector") else selectors.describe(selector)


def tolerates(tolerations: list[Json], taint: Json) -> bool:
    return any(
        each.get("effect") in (None, "", taint["effect"])
        and each.get("key") in (None, "", taint["key"])
        and (each.get("operator") == "Exists" or each.get("value", "") == taint.get("value", ""))
        for each in tolerations
    )
