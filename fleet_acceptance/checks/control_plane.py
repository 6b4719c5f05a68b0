"""Whether a control plane that once worked still does."""

import contextlib

from fleet_acceptance.checks.findings import Finding, Findings
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Node
from fleet_acceptance.model.links import Link


def is_not_lost(cluster: Cluster) -> Findings:
    """A new one is unavailable until it has a network, and one that answers can be asked more."""
    capi, registration = cluster.capi, cluster.expected_registration
    names = ("ControlPlaneAvailable", "ControlPlaneReady")
    lost = any(capi.condition(name).get("status") == "False" for name in names)
    if not (lost and registration and registration.last_seen):
        return
    with contextlib.suppress(Unseen):
        cluster.workload.all(Node)
        return
    text = f"The control plane of {capi} has worked, and Cluster API now reports it unavailable."
    yield Finding(Link.CONTROL_PLANE, "the control plane", text, (capi,))
