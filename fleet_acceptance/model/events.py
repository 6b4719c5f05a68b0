"""What Kubernetes' events say of an object. Reading them is an optional permission."""

import re

from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.kube.mirror import Mirror
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model.core import Deployment

_NO_POD_NETWORK = re.compile(
    r"NetworkNotReady|FailedCreatePodSandBox: .*(network|cni)", re.I | re.S
)


def of(mirror: Mirror, item: Resource) -> list[Json]:
    """Also of what a Deployment makes, since a ReplicaSet is where pods fail to be created."""
    try:
        events = mirror.events(item.namespace or "default")
    except CannotJudge:
        return []

    def concerns(involved: Json) -> bool:
        kind, name = involved.get("kind"), involved.get("name", "")
        if kind == "ReplicaSet" and isinstance(item, Deployment):
            return bool(name.rpartition("-")[0] == item.name)
        return (kind, name) == (item.kind, item.name) and involved.get("uid", item.uid) == item.uid

    return sorted((each for each in events if concerns(each["involvedObject"])), key=time_of)


def warnings(mirror: Mirror, item: Resource) -> list[Json]:
    overcome = "FailedScheduling" if item.spec.get("nodeName") else None
    found = (each for each in of(mirror, item) if each.get("type") == "Warning")
    return [each for each in found if each.get("reason", "") != overcome]


def denies_a_network(event: Json) -> bool:
    return bool(_NO_POD_NETWORK.match(f"{event.get('reason')}: {event.get('message')}"))


def time_of(event: Json) -> str:
    latest = event.get("series", {}).get("lastObservedTime")
    return str(latest or event.get("lastTimestamp") or event.get("eventTime") or "")
