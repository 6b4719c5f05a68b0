"""What Kubernetes' events say of an object. Reading them is an optional permission."""

import re

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube.mirror import Mirror
from fleet_acceptance.kube.resource import Json, Resource

# How many parts the name of what it makes has beyond its own.
_MADE_BY = {("Deployment", "ReplicaSet"): 1, ("GitRepo", "Job"): 1, ("GitRepo", "Pod"): 2}
_NO_POD_NETWORK = re.compile(
    r"NetworkNotReady|FailedCreatePodSandBox: (?!.*sandbox image).*(network|cni|plugin type)",
    re.I | re.S,
)


def of(mirror: Mirror, item: Resource) -> list[Json]:
    """Also of what it makes, since a ReplicaSet or a Job is where pods fail to be created."""
    try:
        events = mirror.events(item.namespace or "default")
    except CannotJudge:
        return []

    def concerns(involved: Json) -> bool:
        kind, name = involved.get("kind", ""), involved.get("name", "")
        if depth := _MADE_BY.get((item.kind, kind)):
            return bool(name.rsplit("-", depth)[0] == item.name)
        return (kind, name) == (item.kind, item.name) and involved.get("uid", item.uid) == item.uid

    return sorted((each for each in events if concerns(each["involvedObject"])), key=time_of)


def warnings(mirror: Mirror, item: Resource) -> list[Json]:
    overcome = "FailedScheduling" if item.spec.get("nodeName") else None
    found = (each for each in of(mirror, item) if _is_a_warning(each))
    return [each for each in found if each.get("reason", "") != overcome]


def _is_a_warning(event: Json) -> bool:
    """Kubernetes files a node's lack of a pod range as Normal."""
    return event.get("type") == "Warning" or event.get("reason") == "CIDRNotAvailable"


def denies_a_network(event: Json) -> bool:
    return bool(_NO_POD_NETWORK.match(f"{event.get('reason')}: {event.get('message')}"))


def time_of(event: Json) -> str:
    latest = event.get("series", {}).get("lastObservedTime")
    return str(latest or event.get("lastTimestamp") or event.get("eventTime") or "")
