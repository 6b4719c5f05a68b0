"""A healthy installation of any size, made by copying the one cluster of a real recording."""

import base64
import copy
import json
import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import yaml

from fleet_acceptance import model
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Address
from fleet_acceptance.kube.live import Kinds
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import core

RECORDING = Path(__file__).parent.parent / "tests/data/installations/caapf"
# By the path of each collection that is served.
Objects = dict[str, list[Json]]

PODS, NODES = "/api/v1/pods", "/api/v1/nodes"
FLEET = "/apis/fleet.cattle.io/v1alpha1"
PODS_PER_NODE = 100
_STAMP = re.compile(r'((?:lastSeen|renewTime)": ")?(\d{4}-\d\d-\d\dT[\d:.]+Z)')


@dataclass(frozen=True)
class Size:
    clusters: int = 1
    # In each workload cluster, beside those of the recording.
    pods: int = 0
    # Of 1 MB each.
    bundles: int = 0
    # So many of the clusters have an agent that is not ready.
    broken: int = 0
    # Since anything changed, but for the heartbeats of what is not broken.
    days_old: int = 0


def _recorded(folder: Path, kinds: Kinds) -> Objects:
    """Returns the whole objects of these kinds."""
    objects: Objects = {}
    for kind in kinds:
        version = kind.api_versions()[0]
        files = folder.glob(f"**/{version.replace('/', '-')}/{kind.kind.lower()}/*.yaml")
        objects[Address(version, kind.plural).path] = [
            yaml.load(file.read_text(), yaml.CSafeLoader) for file in sorted(files)
        ]
    return objects | {"/api/v1/events": []}


class Installation:
    def __init__(self, size: Size) -> None:
        self.size = size
        recorded = {
            "management": _recorded(RECORDING / "management", [*model.MANAGEMENT_KINDS, core.Pod]),
            "workload": _recorded(RECORDING / "workloads", model.WORKLOAD_KINDS),
        }
        collected = json.loads((RECORDING / "management/collected.timestamp").read_text())
        age = clock.now() - (clock.parse(collected) or 0)

        def moved(found: re.Match[str]) -> str:
            shift = age if found[1] else age - size.days_old * 86400
            return (found[1] or "") + clock.stamp((clock.parse(found[2]) or 0) + shift)

        self._sample = json.loads(_STAMP.sub(moved, json.dumps(recorded)))
        # The recorded agent checked in every 20 s. These do not, so they get Fleet's default.
        for config in self._sample["management"]["/api/v1/configmaps"]:
            config["data"]["config"] = json.dumps({"agentCheckinInterval": "15m"})
        # What tells one cluster from another, beside its name.
        words = set()
        for item in filter(_is_own, chain(*self._sample["management"].values())):
            words |= {item["metadata"]["uid"], item.get("spec", {}).get("clientID")}
            if item["metadata"]["name"].startswith(_RANDOM):
                words.add(item["metadata"]["name"])
        self._words = re.compile("|".join(["cluster1", *filter(None, words)]))

    def management(self) -> Objects:
        objects: Objects = {}
        for path, items in self._sample["management"].items():
            objects[path] = [copied for item in items for copied in self._copies(item)]
        bundles = objects[f"{FLEET}/bundles"]
        bundles += [bundle(bundles[0], number) for number in range(self.size.bundles)]
        return objects

    def _copies(self, item: Json) -> list[Json]:
        """Returns a copy for each cluster, or one object that all the clusters share."""
        if _is_own(item):
            return self._for_each_cluster(item)
        metadata = item["metadata"]
        for field in metadata.keys() & {"ownerReferences", "managedFields"}:
            entries = (
                self._for_each_cluster(entry) if "cluster1" in json.dumps(entry) else [entry]
                for entry in metadata[field]
            )
            metadata[field] = list(chain(*entries))
        if item["kind"] == "ClusterGroup" and item["status"]["clusterCount"]:
            item["status"]["clusterCount"] = self.size.clusters
        return [item]

    def workload(self, number: int) -> Objects:
        objects: Objects = self._of(number, self._sample["workload"])
        if number <= self.size.broken:
            for item in objects[PODS]:
                if item["metadata"]["name"].startswith("fleet-agent"):
                    item["status"]["conditions"] = [{"type": "Ready", "status": "False"}]
        worker = objects[NODES][-1]
        for index in range(math.ceil(self.size.pods / PODS_PER_NODE)):
            node = copy.deepcopy(worker)
            node["metadata"] |= {"name": f"node-{index}", "uid": _uid(index)}
            objects[NODES].append(node)
        for daemon_set in objects["/apis/apps/v1/daemonsets"]:
            daemon_set["status"] |= dict.fromkeys(_DAEMON_COUNTS, len(objects[NODES]))
        objects[PODS] += map(pod, range(self.size.pods))
        return objects

    def _for_each_cluster(self, value: Json) -> list[Json]:
        return [self._of(number, value) for number in range(1, self.size.clusters + 1)]

    def _of(self, number: int, value: Json) -> Json:
        def word(found: re.Match[str]) -> str:
            return f"cluster{number}" if found[0] == "cluster1" else f"{found[0][:-4]}{number:04x}"

        def stopped(found: re.Match[str]) -> str:
            at = (clock.parse(found[2]) or 0) - self.size.days_old * 86400
            return found[1] + clock.stamp(at) if found[1] else found[0]

        text = self._words.sub(word, json.dumps(value))
        copied: Json = json.loads(_STAMP.sub(stopped, text) if number <= self.size.broken else text)
        return copied


_RANDOM = ("c-", "request-")
_DAEMON_COUNTS = ("desiredNumberScheduled", "numberReady")


def _is_own(item: Json) -> bool:
    """Whether each cluster has such an object of its own."""
    metadata = item["metadata"]
    names = json.dumps([metadata["name"], metadata.get("namespace"), metadata.get("labels")])
    return "cluster1" in names or metadata["name"].startswith(_RANDOM)


def _uid(seed: object) -> str:
    digits = random.Random(str(seed)).randbytes(16).hex()
    return "-".join((digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]))


def bundle(like: Json, number: int) -> Json:
    """Returns a Bundle of 1 MB: half manifests with settings of their own, half a packed file."""
    chance = random.Random(number)
    manifests = "".join(_manifests(chance, number))
    binary = base64.b64encode(chance.randbytes((2**20 - len(manifests)) * 3 // 4)).decode()
    resources = [
        {"name": "manifests.yaml", "content": manifests},
        {"name": "charts/library.tgz", "content": binary, "encoding": "base64"},
    ]
    metadata = {"name": f"app-{number}", "namespace": "apps", "uid": _uid(f"bundle{number}")}
    return like | {"metadata": metadata | {"generation": 1}, "spec": {"resources": resources}}


def _manifests(chance: random.Random, number: int) -> Iterator[str]:
    for index in range(100):
        name = f"service-{number}-{index}"
        yield (
            f"---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {name}\nspec:\n"
            f"  template:\n    spec:\n      containers:\n      - name: {name}\n"
            f"        image: registry.example.com/{name}:1.{index}.0\n        env:\n"
            f"        - name: BUILD\n          value: {chance.randbytes(12).hex()}\n"
        )
        yield from (
            f"        - name: SETTING_{setting}\n          value: choice-{setting}\n"
            for setting in range(85)
        )


def pod(number: int) -> Json:
    """Returns a Deployment's pod as an API server gives it, about 6 KB. Five share an owner."""
    app, since = f"app-{number // 5}", clock.stamp(1_750_000_000 + number)
    address = f"10.42.{16 + number // 250}.{number % 250 + 1}"
    image, digest = f"registry.example.com/team/{app}:1.4.2", random.Random(app).randbytes(32).hex()
    probe = {"httpGet": {"path": "/healthz", "port": 8080}, "periodSeconds": 10}
    mount = {"name": "kube-api-access", "mountPath": "/var/run/secrets/kubernetes.io"}
    container = {
        "name": "main",
        "image": image,
        "args": ["--port=8080", "--log-format=json"],
        "env": [{"name": f"SETTING_{n}", "value": f"{app}-value-{n}"} for n in range(6)],
        "ports": [{"name": "http", "containerPort": 8080, "protocol": "TCP"}],
        "resources": {key: {"cpu": "100m", "memory": "128Mi"} for key in ("limits", "requests")},
        "volumeMounts": [mount],
        "livenessProbe": probe,
        "readinessProbe": probe,
        "terminationMessagePath": "/dev/termination-log",
        "imagePullPolicy": "IfNotPresent",
    }
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "uid": _uid(app)}
    metadata = {
        "name": f"{app}-6d4b75cb6d-{number:05x}",
        "namespace": f"team-{number // 300}",
        "uid": _uid(f"pod{number}"),
        "creationTimestamp": since,
        "labels": {"app": app, "pod-template-hash": "6d4b75cb6d"},
        "annotations": {"cni.projectcalico.org/podIP": f"{address}/32"},
        "ownerReferences": [owner | {"controller": True, "blockOwnerDeletion": True}],
    }
    spec = {
        "containers": [container],
        "nodeName": f"node-{number // PODS_PER_NODE}",
        "volumes": [{"name": mount["name"], "projected": {"sources": [{"configMap": mount}]}}],
        "tolerations": [
            {"key": f"node.kubernetes.io/{key}", "operator": "Exists", "effect": "NoExecute"}
            for key in ("not-ready", "unreachable")
        ],
        "restartPolicy": "Always",
        "dnsPolicy": "ClusterFirst",
        "serviceAccountName": "default",
        "schedulerName": "default-scheduler",
    }
    stages = [
        "PodReadyToStartContainers",
        "Initialized",
        "Ready",
        "ContainersReady",
        "PodScheduled",
    ]
    running = {"name": "main", "ready": True, "restartCount": 0, "image": image}
    status = {
        "phase": "Running",
        "conditions": [
            {"type": stage, "status": "True", "lastProbeTime": None, "lastTransitionTime": since}
            for stage in stages
        ],
        "podIP": address,
        "podIPs": [{"ip": address}],
        "startTime": since,
        "containerStatuses": [
            running
            | {"state": {"running": {"startedAt": since}}, "lastState": {}}
            | {"imageID": f"{image}@sha256:{digest}", "containerID": f"containerd://{digest}"}
        ],
        "qosClass": "Guaranteed",
    }
    managed = [
        {"manager": manager, "operation": "Update", "time": since, "fieldsV1": _owned(part)}
        for manager, part in (
            ("kube-controller-manager", {"metadata": metadata, "spec": spec}),
            ("kubelet", {"status": status}),
        )
    ]
    return {"metadata": metadata | {"managedFields": managed}, "spec": spec, "status": status}


def _owned(value: object) -> Json:
    if isinstance(value, list):
        return {
            f'k:{{"item":{number}}}': _owned(item)
            for number, item in enumerate(value)
            if isinstance(item, dict)
        }
    if isinstance(value, dict):
        return {".": {}} | {f"f:{key}": _owned(inner) for key, inner in value.items()}
    return {}
