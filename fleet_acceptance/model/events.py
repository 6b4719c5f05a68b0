"""What Kubernetes' events say of an object. Reading them is an optional permission."""

import re
from itertools import takewhile

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube.mirror import Mirror
from fleet_acceptance.kube.resource import Json, Resource

# For an owner and a kind that it makes: how many "-suffixes" are added to the owner's name.
_MADE_BY = {("Deployment", "ReplicaSet"): 1, ("GitRepo", "Job"): 1, ("GitRepo", "Pod"): 2}
# A node's lack of a pod range is filed as Normal, and every kubelet warns of its disk as it starts.
_MISFILED = {"CIDRNotAvailable": "Warning", "InvalidDiskCapacity": "Normal"}
_NO_POD_NETWORK = re.compile(
    r"NetworkNotReady|FailedCreatePodSandBox: (?!.*sandbox image).*(network|cni|plugin type)",
    re.I | re.S,
)


class Unread(Resource):
    """An object of any kind, of which only the name is known. That is enough to find its events."""

    def __init__(self, claim: Json) -> None:
        super().__init__({"metadata": claim})
        self.kind = claim.get("kind", "")  # type: ignore[misc]


def of(mirror: Mirror, item: Resource) -> list[Json]:
    """Returns its events, oldest first, with those of the ReplicaSets or Jobs that it makes."""
    try:
        events = mirror.events(item.namespace or "default")
    except CannotJudge:
        return []

    def concerns(involved: Json) -> bool:
        kind, name = involved.get("kind", ""), involved.get("name", "")
        if depth := _MADE_BY.get((item.kind, kind)):
            return bool(name.rsplit("-", depth)[0] == item.name)
        is_an_earlier_one = item.uid and involved.get("uid", item.uid) != item.uid
        return (kind, name) == (item.kind, item.name) and not is_an_earlier_one

    return sorted((event for event in events if concerns(event["involvedObject"])), key=time_of)


def warnings(mirror: Mirror, item: Resource) -> list[Json]:
    overcome = "FailedScheduling" if item.spec.get("nodeName") else None
    found = filter(_is_a_warning, of(mirror, item))
    return [event for event in found if event.get("reason", "") != overcome]


def _is_a_warning(event: Json) -> bool:
    return _MISFILED.get(event.get("reason", ""), event.get("type")) == "Warning"


def denies_a_network(event: Json) -> bool:
    return bool(_NO_POD_NETWORK.match(f"{event.get('reason')}: {event.get('message')}"))


def got_a_network(mirror: Mirror, pod: Resource) -> bool:
    """Its image is pulled only once it has a network, and its address is reported after that."""
    since_refused = takewhile(lambda event: not denies_a_network(event), reversed(of(mirror, pod)))
    return any(event.get("reason") in ("Pulling", "Pulled") for event in since_refused)


def time_of(event: Json) -> str:
    latest = event.get("series", {}).get("lastObservedTime")
    return str(latest or event.get("lastTimestamp") or event.get("eventTime") or "")
