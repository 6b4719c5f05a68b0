"""Pieces of objects that several stand-ins need."""

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json, Resource

# A cluster with this annotation exists on the management side only.
MANAGEMENT_ONLY = "sandbox/management-only"
AUTO_IMPORT = "cluster-api.cattle.io/rancher-auto-import"
CLASS_NAME = "clusterclass-name.fleet.addons.cluster.x-k8s.io"
CLASS_NAMESPACE = "clusterclass-namespace.fleet.addons.cluster.x-k8s.io"
EXTERNAL = "provisioning.cattle.io/externally-managed"
OWNER_NAME = "cluster-api.cattle.io/capi-cluster-owner"
OWNER_NAMESPACE = "cluster-api.cattle.io/capi-cluster-owner-ns"
CAAPF_FINALIZER = "fleet.addons.cluster.x-k8s.io"


def owned_by(*owners: Resource) -> Json:
    return {
        "ownerReferences": [
            {
                "apiVersion": owner.raw["apiVersion"],
                "kind": owner.kind,
                "name": owner.name,
                "uid": owner.uid,
            }
            for owner in owners
        ]
    }


def selected(selector: Json | None, labels: dict[str, str]) -> bool:
    if selector is None:
        return False
    for expression in selector.get("matchExpressions") or []:
        key, operator = expression["key"], expression["operator"]
        hit = labels.get(key) in expression["values"] if operator.endswith("In") else key in labels
        if hit == ("Not" in operator):
            return False
    return bool((selector.get("matchLabels") or {}).items() <= labels.items())


def pods_of(labels: dict[str, str], image: str, **pod_spec: object) -> Json:
    """Returns the part of a spec that Deployments, StatefulSets and DaemonSets share."""
    container = {"name": next(iter(labels.values())), "image": image}
    return {
        "selector": {"matchLabels": labels},
        "template": {
            "metadata": {"labels": labels},
            "spec": {"containers": [container], **pod_spec},
        },
    }


def network_daemons(name: str, cni_folder: str = "/etc/cni/net.d") -> Json:
    """Returns the spec of a network plugin's DaemonSet, which writes to the node's CNI folder."""
    spec = pods_of({"k8s-app": name}, name, hostNetwork=True, tolerations=[{"operator": "Exists"}])
    pod = spec["template"]["spec"]
    pod["volumes"] = [{"name": "cni", "hostPath": {"path": cni_folder}}]
    pod["containers"][0]["volumeMounts"] = [{"name": "cni", "mountPath": "/cni"}]
    return spec


def container_status(name: str, image: str, state: Json, restarts: int = 0) -> Json:
    status = {"ready": "running" in state, "restartCount": restarts, "state": state}
    return {"name": name, "image": image, "imageID": ""} | status


def lease(holder: str, seconds: int, acquired: str | None = None) -> Json:
    """Returns a Lease that has just been renewed."""
    renewed = clock.stamp(clock.now(), "microseconds")
    times = {"acquireTime": acquired or renewed, "renewTime": renewed}
    return {"spec": {"holderIdentity": holder, "leaseDurationSeconds": seconds} | times}


def ready_condition(problem: str = "") -> list[Json]:
    if problem:
        return [{"type": "Ready", "status": "False", "message": problem}]
    return [{"type": "Ready", "status": "True"}]


def now() -> str:
    return clock.stamp(clock.now())
