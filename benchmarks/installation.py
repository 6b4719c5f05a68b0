"""A healthy installation of any size, made by copying the objects of a sandbox's one cluster."""

import base64
import copy
import json
import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fleet_acceptance import model
from fleet_acceptance.kube import clock, kubeconfig
from fleet_acceptance.kube.client import Address, Client
from fleet_acceptance.kube.live import Kinds, LiveSource
from fleet_acceptance.kube.resource import Json

# By the path of each collection that is served.
Objects = dict[str, list[Json]]

PODS, NODES = "/api/v1/pods", "/api/v1/nodes"
FLEET = "/apis/fleet.cattle.io/v1alpha1"
PODS_PER_NODE = 100
_STAMP = re.compile(r'((?:lastSeen|renewTime)": ")?(\d{4}-\d\d-\d\dT[\d:.]+Z)')


@dataclass(frozen=True)
class Size:
    clusters: int = 1
    # In each workload cluster, beside those of the sandbox.
    pods: int = 0
    # Of 1 MB each.
    bundles: int = 0
    # So many of the clusters have an agent that is not ready.
    broken: int = 0
    # Since anything but a heartbeat changed.
    days_old: int = 0


def capture(config: Path, to: Path) -> None:
    """Whole objects, as the sandbox's API servers give them."""

    def objects(client: Client, kinds: Kinds) -> Objects:
        addresses = (Address(v, kind.plural) for kind in kinds for v in kind.api_versions())
        return {each.path: found["items"] for each in addresses if (found := client.find(each))}

    source = LiveSource(partial(kubeconfig.load, str(config)), (), (), {}, 1)
    sample = {
        "at": clock.now(),
        "management": objects(source.client, model.MANAGEMENT_KINDS),
        "workload": objects(source.workload_client("default/cluster1"), model.WORKLOAD_KINDS),
    }
    to.write_text(json.dumps(sample))


class Installation:
    def __init__(self, sample: Path, size: Size) -> None:
        text, self.size = sample.read_text(), size
        age = clock.now() - json.loads(text)["at"]

        def moved(found: re.Match[str]) -> str:
            shift = age if found[1] else age - size.days_old * 86400
            return (found[1] or "") + clock.stamp((clock.parse(found[2]) or 0) + shift)

        self._sample = json.loads(_STAMP.sub(moved, text))
        own = [e for items in self._sample["management"].values() for e in items if _is_own(e)]
        # What tells one cluster from another, beside its name.
        words = {each["metadata"]["uid"] for each in own}
        words |= {each["spec"]["clientID"] for each in own if "clientID" in each.get("spec", {})}
        words |= {e["metadata"]["name"] for e in own if e["metadata"]["name"].startswith(_RANDOM)}
        self._words = re.compile("|".join(["cluster1", *words]))

    def management(self) -> Objects:
        numbers = range(1, self.size.clusters + 1)
        objects: Objects = {
            path: [
                copied
                for item in items
                for copied in ([self._of(n, item) for n in numbers] if _is_own(item) else [item])
            ]
            for path, items in self._sample["management"].items()
        }
        for group in objects[f"{FLEET}/clustergroups"]:
            if owners := group["status"]["clusterCount"] and group["metadata"]["ownerReferences"]:
                group["status"]["clusterCount"] = len(numbers)
                owners[:] = [self._of(number, owners[0]) for number in numbers]
        bundles = objects[f"{FLEET}/bundles"]
        bundles += [_bundle(bundles[0], number) for number in range(self.size.bundles)]
        return objects | {PODS: [], "/api/v1/events": []}

    def workload(self, number: int) -> Objects:
        objects: Objects = self._of(number, self._sample["workload"])
        if number <= self.size.broken:
            for each in objects[PODS]:
                if each["metadata"]["name"].startswith("fleet-agent"):
                    each["status"]["conditions"] = [{"type": "Ready", "status": "False"}]
        worker = objects[NODES][-1]
        for index in range(math.ceil(self.size.pods / PODS_PER_NODE)):
            node = copy.deepcopy(worker)
            node["metadata"] |= {"name": f"node-{index}", "uid": _uid(index)}
            objects[NODES].append(node)
        for each in objects["/apis/apps/v1/daemonsets"]:
            each["status"] |= dict.fromkeys(_DAEMON_COUNTS, len(objects[NODES]))
        objects[PODS] += map(pod, range(self.size.pods))
        return objects | {"/api/v1/events": []}

    def _of(self, number: int, value: Json) -> Json:
        def word(found: re.Match[str]) -> str:
            return f"cluster{number}" if found[0] == "cluster1" else f"{found[0][:-4]}{number:04x}"

        copied: Json = json.loads(self._words.sub(word, json.dumps(value)))
        return copied


_RANDOM = ("c-", "request-")
_DAEMON_COUNTS = ("desiredNumberScheduled", "numberReady")


def _is_own(item: Json) -> bool:
    return item.get("kind") != "ClusterGroup" and "cluster1" in json.dumps(item)


def _uid(seed: object) -> str:
    digits = random.Random(str(seed)).randbytes(16).hex()
    return "-".join((digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]))


def _bundle(like: Json, number: int) -> Json:
    """Half is manifests with settings of its own, and half a packed binary file."""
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
            f"        - name: SETTING_{each}\n          value: choice-{each}\n"
            for each in range(85)
        )


def pod(number: int) -> Json:
    """As a Deployment's pod reads from an API server, at about 6 KB. Five share an owner."""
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
            {"type": each, "status": "True", "lastProbeTime": None, "lastTransitionTime": since}
            for each in stages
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
        return {f'k:{{"item":{n}}}': _owned(e) for n, e in enumerate(value) if isinstance(e, dict)}
    if isinstance(value, dict):
        return {".": {}} | {f"f:{key}": _owned(inner) for key, inner in value.items()}
    return {}
