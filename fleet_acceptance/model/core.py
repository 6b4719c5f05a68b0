"""Kubernetes' own kinds."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.projection import Shape
from fleet_acceptance.kube.resource import IndexKey, Json, Resource
from fleet_acceptance.model import selectors, shapes
from fleet_acceptance.model.shapes import CONDITIONS, METADATA, fields

AGENT = "fleet-agent"
_PROXIES = ("HTTPS_PROXY", "HTTP_PROXY")
# With these, a controller acts on only some of the clusters.
_NARROWING_FLAG = re.compile(r"(?<![\w-])--?(watch-filter|namespace)[= ](\w[\w.-]*)")


def _known_flags(arguments: list[str]) -> list[str]:
    line = " ".join(map(str, arguments))
    return [
        *(f"--feature-gates={gate}" for gate in re.findall(r"use-caapf=\w+", line)),
        *(f"--{name}={value}" for name, value in _NARROWING_FLAG.findall(line)),
    ]


def _bind_variables(variables: list[Json]) -> list[Json]:
    for variable in variables:
        redaction.remember(variable.get("value") or "", variable["name"])
    return shapes.environment([kept for kept in variables if kept["name"] in shapes.BIND_VARIABLES])


def _pod_variables(variables: list[Json]) -> list[Json]:
    """Also keeps that a proxy is set, but not its URL, which may hold a login."""
    proxies = [
        {"name": variable["name"], "valueFrom": {}}
        for variable in variables
        if variable["name"].upper() in _PROXIES
        and (variable.get("value") or "valueFrom" in variable)
    ]
    return _bind_variables(variables) + proxies


def _host_volumes(volumes: list[Json]) -> list[Json]:
    return [volume for volume in volumes if "hostPath" in volume]


def _claimed_volumes(volumes: list[Json]) -> list[Json]:
    return [volume for volume in volumes if "persistentVolumeClaim" in volume]


def _program(command: list[str]) -> list[str]:
    """Returns the name of the program alone, since its arguments may hold secrets."""
    return [str(word).strip().partition(" ")[0].rpartition("/")[2] for word in command[:1]]


_CONTAINER: dict[str, Shape] = fields("name image") | {"args": _known_flags, "env": _bind_variables}
_POD_SPEC: dict[str, Shape] = fields("hostNetwork tolerations nodeName") | {
    "nodeSelector": dict,
    "containers": _CONTAINER,
}
_RUNNING_SPEC: Shape = _POD_SPEC | {
    "containers": _CONTAINER | {"env": _pod_variables},
    "volumes": ({"persistentVolumeClaim": fields("claimName")}, _claimed_volumes),
}
# What follows is not kept of pods, since a cluster may have tens of thousands.
_TEMPLATE_SPEC: Shape = _POD_SPEC | {"containers": _CONTAINER | {"command": _program}}
_MOUNTS: dict[str, Shape] = {"volumeMounts": (fields("name mountPath subPath readOnly"), list)}
_DAEMON_SPEC: dict[str, Shape] = _POD_SPEC | {
    "containers": _CONTAINER | _MOUNTS,
    "initContainers": (_MOUNTS, list),
    "volumes": ({"name": True, "hostPath": fields("path")}, _host_volumes),
}
_ENDING: Shape = fields("reason exitCode startedAt finishedAt") | {"message": shapes.message}
_CONTAINER_STATUS: Shape = fields("name ready restartCount") | {
    "state": {"running": fields("startedAt"), "waiting": _ENDING, "terminated": _ENDING},
    "lastState": {"terminated": _ENDING},
}
_RESTARTS_OF_A_LOOP, _SHORT_LIFE = 3, 180
_REMOVAL_TAINTS = ("ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted")
_VIRTUAL_TYPES = ("virtual-kubelet", "virtual-node", "fargate")
_VIRTUAL_TAINT = "virtual-kubelet.io/provider"
_STOPPED_TAINTS = ("node.cloudprovider.kubernetes.io/shutdown", "node.kubernetes.io/out-of-service")
# Whoever sets such a taint removes it when the node is fit for pods.
_START_UP_TAINT = re.compile(
    r"(uninitialized|unregistered|not-ready)$|^(startup-taint|ignore-taint|readiness)\."
)
# Distributions move this directory, but keep the end of its name.
_CNI_CONFIG = re.compile(r"(/net\.d|/etc/cni|/cni/conf(\.d)?|/cni-network|cni/netconf)$")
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

    def has_taint(self, *keys: str) -> bool:
        return any(taint["key"] in keys for taint in self.taints)

    @property
    def is_leaving(self) -> bool:
        return self.deleting or self.has_taint(*_REMOVAL_TAINTS)

    @property
    def is_virtual(self) -> bool:
        types = (value for key, value in self.labels.items() if key.endswith("type"))
        return any(value in _VIRTUAL_TYPES for value in types) or self.has_taint(_VIRTUAL_TAINT)

    @property
    def is_stopped(self) -> bool:
        """Whether its cloud or an administrator has declared its machine switched off."""
        return self.has_taint(*_STOPPED_TAINTS) and not self.is_true("Ready")

    @property
    def counts(self) -> bool:
        """Whether it is a machine that is meant to run pods."""
        return not (self.deleting or self.is_virtual or self.is_stopped)

    @property
    def is_linux(self) -> bool:
        return self.labels.get("kubernetes.io/os", "linux") == "linux"

    @property
    def needs_a_plugin(self) -> bool:
        """False where the machine's own image may hold the plugin: Windows and EKS Auto Mode."""
        return self.is_linux and self.labels.get("eks.amazonaws.com/compute-type") != "auto"

    @property
    def start_up_taints(self) -> list[str]:
        barring = (taint for taint in self.taints if taint.get("effect") != "PreferNoSchedule")
        return [taint["key"] for taint in barring if _START_UP_TAINT.search(taint["key"])]

    @property
    def is_down(self) -> bool:
        """Whether it is not Ready for a reason that no network plugin would mend."""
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
        "spec": _RUNNING_SPEC,
        "status": fields("phase podIP podIPs")
        | {
            "conditions": CONDITIONS,
            "containerStatuses": _CONTAINER_STATUS,
            "initContainerStatuses": _CONTAINER_STATUS,
        },
    }

    def __init__(self, raw: Json) -> None:
        """Works out what is asked of every pod, so that most pods can stay packed."""
        super().__init__(raw)
        spec, status = self.spec, self.status
        self.alive = not self.deleting and status.get("phase") not in ("Succeeded", "Failed")
        self.ready = self.is_true("Ready")
        self.node: str = spec.get("nodeName", "")
        self.on_host_network = bool(spec.get("hostNetwork"))
        listed = [address["ip"] for address in status.get("podIPs") or []]
        self.addresses: list[str] = listed or list(filter(None, [status.get("podIP")]))
        self._is_terminating = self.deleting
        self._has_failed = status.get("phase") == "Failed"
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
        if self._has_failed:
            yield ("failed",)

    @property
    def containers(self) -> list[Json]:
        return [
            *self.at("status.initContainerStatuses", []),
            *self.at("status.containerStatuses", []),
        ]

    @property
    def awaited_init_containers(self) -> list[str]:
        """The names of those that still run, while the others cannot start."""
        is_pending = self.status.get("phase") == "Pending"
        statuses = self.at("status.initContainerStatuses", []) if is_pending else []
        return [item["name"] for item in statuses if _running_since(item) and not item.get("ready")]

    @property
    def awaited_claims(self) -> list[str]:
        """The names of its volume claims, if the scheduler says that a volume holds it up."""
        if self.node or "volume" not in self.message_of("PodScheduled").lower():
            return []
        volumes = self.spec.get("volumes") or []
        return [volume["persistentVolumeClaim"]["claimName"] for volume in volumes]

    @property
    def proxy_variables(self) -> list[str]:
        """The names of those that are set, with the one for HTTPS first."""
        variables = (item for spec in self.spec["containers"] for item in spec.get("env") or [])
        names = (item["name"] for item in variables if item["name"].upper() in _PROXIES)
        return sorted(names, key=str.upper)

    def is_failing(self, now: float) -> bool:
        return not self.ready or self.is_about_to_crash(now)

    @property
    def unready_since(self) -> float | None:
        """None if it was ready during its last attempt, since a crash loop resets that time."""
        since = None if self.ready else self.changed_at("Ready")
        attempts = (status.get("lastState", {}).get("terminated", {}) for status in self.containers)
        starts = filter(None, (clock.parse(attempt.get("startedAt")) for attempt in attempts))
        return since if since and all(start >= since for start in starts) else None

    def is_about_to_crash(self, now: float) -> bool:
        """Whether it is in a crash loop, and has not yet outlived its last attempt."""
        return any(now - started < 2 * life + 30 for started, life in self._loops())

    def _loops(self) -> Iterator[tuple[float, float]]:
        """Yields the start and the last lifetime of each container that keeps crashing early."""
        for container in self.containers:
            last = container.get("lastState", {}).get("terminated")
            if last and container.get("restartCount", 0) >= _RESTARTS_OF_A_LOOP:
                began = clock.parse(last.get("startedAt")) or 0
                ended = clock.parse(last.get("finishedAt")) or 0
                if ended - began < _SHORT_LIFE:
                    yield _running_since(container) or 0, max(ended - began, 1)

    def ran_out_of_memory(self, container: str, now: float) -> bool:
        """Whether that ended the container's last run, and no later run has lasted."""
        for status in self.containers:
            state = status.get("state", {})
            ending = state.get("terminated") or status.get("lastState", {}).get("terminated", {})
            if status["name"] == container and ending.get("reason") == "OOMKilled":
                return "running" not in state or self.is_about_to_crash(now)
        return False

    @property
    def started(self) -> float | None:
        """When its main container last started, if that is running."""
        statuses = self.at("status.containerStatuses", [])
        main = [status for status in statuses if status["name"] == AGENT] or statuses
        return _running_since(main[0]) if main else None

    def start_of(self, container: str) -> float | None:
        named = (status for status in self.containers if status["name"] == container)
        return next(map(_running_since, named), None)

    @property
    def trouble(self) -> str:
        if self._is_terminating:
            return f"it is terminating, and was due to go at {self.metadata['deletionTimestamp']}"
        for name in self.awaited_init_containers:
            return f"its init container {name} has not finished"
        for container in self.containers:
            waiting = container.get("state", {}).get("waiting", {})
            if reason := waiting.get("reason"):
                text = f"container {container['name']} is in {reason}"
                if restarts := container.get("restartCount"):
                    text += f" after {restarts} restarts"
                if last := container.get("lastState", {}).get("terminated"):
                    text += f", last ended by {last.get('reason')} with code {last.get('exitCode')}"
                # In a crash loop, the kubelet's message only repeats the pod's name.
                of_kubelet = "" if reason == "CrashLoopBackOff" else waiting.get("message")
                said = (last or {}).get("message") or of_kubelet
                return f"{text}: {redaction.scrub(said)}" if said else text
            ending = container.get("state", {}).get("terminated", {})
            if code := ending.get("exitCode"):
                reason = ending.get("reason")
                return f"container {container['name']} was ended by {reason} with code {code}"
        for container in self.containers if self.ready else ():
            if last := container.get("lastState", {}).get("terminated"):
                return (
                    f"container {container['name']} has restarted {container.get('restartCount')} "
                    f"times, last ended by {last.get('reason')} with code {last.get('exitCode')}"
                )
        if self.condition("PodScheduled").get("status") == "False":
            return f"it cannot be scheduled: {self.message_of('PodScheduled')}"
        return f"it is {self.status.get('phase', 'Pending')} and not ready"


def _controller_shape(pod_spec: Shape) -> Shape:
    counts = "availableReplicas readyReplicas numberReady desiredNumberScheduled"
    return {
        "metadata": METADATA,
        "spec": fields("replicas selector")
        | {"strategy": fields("type"), "template": {"spec": pod_spec}},
        "status": fields(f"observedGeneration {counts}") | {"conditions": CONDITIONS},
    }


class PodController(Resource):
    group = "apps"
    keep = _controller_shape(_TEMPLATE_SPEC)

    def index_keys(self) -> Iterable[IndexKey]:
        yield ("name", self.name)
        yield ("image", self.image[0])
        if "cluster.x-k8s.io/provider" in self.labels:
            yield ("provider",)
        # From Fleet 0.12 on, only the pods carry the label.
        if AGENT in (self.name, self.at("spec.selector.matchLabels.app")):
            yield ("agent",)

    @property
    def pod_spec(self) -> Json:
        spec: Json = self.at("spec.template.spec", {})
        return spec

    def flag(self, name: str) -> str:
        """Returns the last value of one of the few flags that are kept."""
        values = [
            argument.rpartition("=")[2]
            for container in self.pod_spec.get("containers") or []
            for argument in container.get("args", [])
            if argument.startswith(f"--{name}=")
        ]
        return values[-1] if values else ""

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
        """Whether its rollout has stalled. Its old pods may still be ready."""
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
    keep = _controller_shape(_DAEMON_SPEC)

    @cached_property
    def writes_cni_config(self) -> bool | None:
        """None if it shows no host volume at all, as in a snapshot of an earlier release."""
        if not self.pod_spec.get("volumes"):
            return None
        mounts = list(self._writable_mounts())
        if any(_CNI_CONFIG.search(path) for _, *paths in mounts for path in paths):
            return True
        # Many programs mount / or /etc. A plugin that writes through them also has a CNI volume.
        return any(host in ("", "/etc") for _, host, _ in mounts) and any(
            ("cni" in name or "/cni" in host) and not host.startswith("/var/log")
            for name, host, _ in mounts
        )

    def _writable_mounts(self) -> Iterator[tuple[str, str, str]]:
        """Yields each volume's name, its path on the host, and its path in the container."""
        spec = self.pod_spec
        roots = {volume["name"]: volume["hostPath"].get("path", "") for volume in spec["volumes"]}
        for container in (*spec.get("initContainers", []), *spec.get("containers", [])):
            for mount in container.get("volumeMounts", []):
                if mount["name"] in roots and not mount.get("readOnly"):
                    host = f"{roots[mount['name']]}/{mount.get('subPath', '')}"
                    yield mount["name"], _plain_path(host), _plain_path(mount.get("mountPath", ""))


def _plain_path(path: str) -> str:
    """Returns a Linux or Windows path with single forward slashes, and none at the end."""
    return re.sub(r"[\\/]+", "/", path).rstrip("/").lower()


def unmet_selector(pod_spec: Json, nodes: Iterable[Node]) -> str:
    """Returns the pod's node selector, if none of these nodes has those labels."""
    selector = {"matchLabels": pod_spec.get("nodeSelector")}
    met = any(selectors.matches(selector, node.labels) for node in nodes)
    return "" if met or not pod_spec.get("nodeSelector") else selectors.describe(selector)


def tolerates(tolerations: list[Json], taint: Json) -> bool:
    return any(
        rule.get("effect") in (None, "", taint["effect"])
        and rule.get("key") in (None, "", taint["key"])
        and (rule.get("operator") == "Exists" or rule.get("value", "") == taint.get("value", ""))
        for rule in tolerations
    )
