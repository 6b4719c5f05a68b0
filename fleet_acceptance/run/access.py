"""Says once what access a run was refused, and which command grants it."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from fleet_acceptance.files import redaction
from fleet_acceptance.kube.client import ApiError
from fleet_acceptance.kube.connection import RancherEndpoint
from fleet_acceptance.kube.live import LiveMirror, LiveSource
from fleet_acceptance.kube.mirror import Mirror, Source
from fleet_acceptance.report.digest import some

_USER = re.compile(r'User "(?!system:anonymous")([^"\\]+)" cannot')
_MAX_NAMESPACES = 20
_SCOPED_TOKEN = (
    "Rancher does not accept this token for workload clusters. A token with a scope works for "
    "one cluster only: make an API key with no scope, or pass --direct."
)


@dataclass(frozen=True)
class Refusal:
    # The role that grants it.
    role: str
    resource: str
    error: ApiError
    # Empty for the management cluster.
    cluster: str = ""
    # A run can pass without it.
    optional: bool = False


def refusals(source: Source) -> list[Refusal]:
    if not isinstance(source, LiveSource):
        return []
    found = list(_of(source.management, "rancher" if source.is_behind_rancher else "management"))
    for key, error in dict(source.refused_secrets).items():
        found.append(Refusal("secrets", "secrets", error, key))
    for key, mirror in source.workloads.items():
        endpoint = source.workload_client(key).endpoint
        if endpoint.is_known:  # Otherwise it is the management cluster that refused.
            role = "rancher" if isinstance(endpoint, RancherEndpoint) else "workload"
            found += _of(mirror, role, key)
    # Through Rancher, HTTP 401 from a workload cluster alone is about the token's scope.
    expired = any(refusal.error.status == 401 and not refusal.cluster for refusal in found)
    return [
        refusal
        for refusal in found
        if refusal.error.status == 403 or (refusal.role == "rancher" and not expired)
    ]


def _of(mirror: Mirror, role: str, cluster: str = "") -> Iterator[Refusal]:
    assert isinstance(mirror, LiveMirror)
    for kind, stream in mirror.streams.items():
        if error := stream.refusal:
            yield Refusal(role, kind.resource_name(), error, cluster, kind.optional)
    for resource, error in dict(mirror.refused_evidence).items():
        yield Refusal(role, resource, error, cluster, optional=True)


def describe(found: list[Refusal]) -> str:
    """Returns a few lines for each role that is missing, however many clusters lack it."""
    if all(refusal.optional for refusal in found):
        lines = ["Optional access is missing, so less is judged or explained."]
    else:
        lines = ["Access is missing."]
    by_role: dict[str, list[Refusal]] = defaultdict(list)
    for refusal in found:
        if refusal.error.status == 403:
            by_role[refusal.role].append(refusal)
        elif _SCOPED_TOKEN not in lines:
            lines.append(_SCOPED_TOKEN)
    for role, refused in by_role.items():
        lines += [*_what_is_missing(role, refused), *_how_to_grant(role, refused)]
    return redaction.printable("\n  ".join(lines))


def _what_is_missing(role: str, refused: list[Refusal]) -> Iterator[str]:
    clusters = some(sorted({refusal.cluster for refusal in refused} - {""}))
    if role == "secrets":
        yield f"On the management cluster: the kubeconfig Secrets of {clusters}"
        return
    if resources := sorted({refusal.resource for refusal in refused if not refusal.cluster}):
        yield f"On the management cluster: {', '.join(resources)}"
    if resources := sorted({refusal.resource for refusal in refused if refusal.cluster}):
        yield f"On {clusters}: {', '.join(resources)}"


def _how_to_grant(role: str, refused: list[Refusal]) -> Iterator[str]:
    users = {user for refusal in refused for user in _USER.findall(str(refusal.error))}
    if len(users) != 1:
        yield f"  The server said: {refused[0].error}"
    command = [
        "fleet-acceptance",
        "roles",
        role,
        f"--user={min(users) if len(users) == 1 else 'USER'}",
    ]
    namespaces = sorted({refusal.cluster.split("/")[0] for refusal in refused})
    if role == "secrets" and len(namespaces) <= _MAX_NAMESPACES:
        command += ["--namespace", *namespaces]
    place = "each of those clusters" if role == "workload" else "the management cluster"
    yield f"  To grant this, run as an admin of {place}:"
    yield f"  {shlex.join(command)} | kubectl apply -f -"
