"""What Cluster API's providers say of a cluster or Machine that they have not built."""

import re

from fleet_acceptance.files import redaction
from fleet_acceptance.kube import log_entries
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.model import controller_parts, events
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import PROVIDER_LABEL, Provider


def failed_to_install(cluster: Cluster, reason: str) -> list[str]:
    """Returns a line for each provider that Turtles cannot install, if `reason` names its kinds."""
    listed = cluster.management.mirror.listed(Provider, "") if cluster.installation.turtles else []
    return [
        f"{provider.title} has the condition {step} false: {provider.message_of(step)}"
        for provider in sorted(listed, key=str)
        if re.search(rf"\b(?i:{re.escape(provider.provider_name)})[A-Z]", reason)
        for step in ("PreflightCheckPassed", "ProviderInstalled")
        if provider.message_of(step) and provider.condition(step).get("status") == "False"
    ]


def with_their_warning(cluster: Cluster, item: Resource, reason: str) -> str:
    """Adds why its infrastructure is not ready. Cluster API may say only "0 of 2 completed"."""
    reference = item.spec.get("infrastructureRef")
    if not (reference and reason.startswith("InfrastructureReady")):
        return reason
    provided = events.Unread(reference | {"namespace": item.namespace})
    warnings = events.warnings(cluster.management.mirror, provided)
    said = warnings[-1].get("message", "") if warnings else _last_logged_error(cluster, provided)
    said = redaction.scrub(said)
    return reason if said in reason else f"{reason}. Last warning of {provided.title}: {said}"


def _last_logged_error(cluster: Cluster, provided: Resource) -> str:
    """Returns what an infrastructure provider has lately logged as an error of this object."""
    view = cluster.management
    providers = [
        provider
        for provider in controller_parts.other_providers(cluster)
        if provider.labels[PROVIDER_LABEL].startswith("infrastructure")
    ]
    kind, namespace, name = map(re.escape, (provided.kind, provided.namespace, provided.name))
    # klog's text, and JSON.
    subject = re.compile(
        rf'\b{kind}(="{namespace}/{name}"|":\{{"name":"{name}","namespace":"{namespace}")'
    )
    entries = [
        log_entries.read(line, pod.created or 0)
        for pod in controller_parts.pods(cluster, providers)
        for container in pod.spec["containers"]
        for line in view.mirror.log(pod.namespace, pod.name, container["name"])
        if subject.search(line)
    ]
    recent = [entry for entry in entries if (entry.at or 0) > view.now - log_entries.STALE]
    return next((entry.text for entry in reversed(recent) if not entry.is_mild), "")
