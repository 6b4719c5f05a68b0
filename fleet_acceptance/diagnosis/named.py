"""The objects on a workload cluster that Fleet's complaint about an add-on names."""

import re

from fleet_acceptance.kube.mirror import View
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model.core import Pod
from fleet_acceptance.model.events import Unread
from fleet_acceptance.model.fleet import BundleDeployment


def objects(deployment: BundleDeployment) -> list[Resource]:
    claims = deployment.at("status.resources", [])
    return [Unread(claim) for claim in claims if _is_named(claim, deployment.complaint)]


def failed_pods(view: View, deployment: BundleDeployment) -> list[Pod]:
    """Returns the ended pods of what it names, such as a Helm hook's Job, newest first."""
    pods = {
        pod
        for pod in view.find(Pod, "failed")
        for owner in pod.owners.values()
        if _is_named(owner | {"namespace": pod.namespace}, deployment.complaint)
    }
    # Helm gives no namespace, so Jobs of one name in two namespaces cannot be told apart.
    if len({pod.namespace for pod in pods}) > 1:
        return []
    return sorted(pods, key=lambda pod: (pod.created or 0, pod.key), reverse=True)


def _is_named(reference: Json, complaint: str) -> bool:
    """Fleet writes "service.v1 ingress/traefik", and Helm writes "job migrate"."""
    kind, home, name = (re.escape(reference.get(key, "")) for key in ("kind", "namespace", "name"))
    return bool(re.search(rf"\b{kind}(\.\S+)? ({home}/)?{name}(?![\w/-])", complaint, re.I))
