"""What CAAPF copies to a Fleet cluster from the CAPI cluster and the FleetAddonConfig."""

from collections.abc import Iterator

from fleet_acceptance.checks.findings import Cause, Finding, Findings, differences, listing
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.addon_config import BOOTSTRAP_TAINTS
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Namespace, tolerates
from fleet_acceptance.model.fleet import CAAPF_MANAGER, FleetCluster
from fleet_acceptance.model.rancher import WORKSPACE_ANNOTATION


def describes_the_cluster(cluster: Cluster) -> Findings:
    capi, registration, config = cluster.capi, cluster.registration, cluster.installation.config
    problems = list(_identity_problems(cluster))
    if config.keeps_in_sync:
        problems += differences("label", capi.labels | capi.class_labels, registration.labels)
        problems += differences("annotation", capi.annotations, registration.annotations)
        removed = registration.labels_set_by_caapf - {*capi.labels, *capi.class_labels}
        problems += (
            f"label {key} was removed from the CAPI cluster, but stays" for key in sorted(removed)
        )
        problems += _template_problems(capi, registration)
    else:
        problems += differences("label", capi.class_labels, registration.labels)
    if problems:
        yield Finding(
            Cause.HANDOVER,
            listing(f"Fleet cluster {registration} does not match its CAPI cluster", problems),
            (registration, capi),
            "CAAPF's updates fail, as when another writer owns one of the fields (HTTP 409)",
        )


def carries_the_agent_settings(cluster: Cluster) -> Findings:
    registration, config = cluster.registration, cluster.installation.config
    wanted = {
        "agentNamespace": config.agent_namespace,
        "hostNetwork": str(bool(config.cluster.get("hostNetwork"))),
    }
    seen = {
        "agentNamespace": registration.spec.get("agentNamespace", ""),
        "hostNetwork": str(bool(registration.spec.get("hostNetwork"))),
    }
    problems = [
        *differences("setting", wanted, seen),
        *differences("variable", config.agent_variables, registration.agent_variables),
        *(
            f"variable {name} is no longer configured"
            for name in sorted(registration.agent_variables.keys() - config.agent_variables.keys())
        ),
        *_toleration_problems(
            config.cluster.get("agentTolerations"), registration.spec.get("agentTolerations", [])
        ),
    ]
    if problems:
        heading = f"Fleet cluster {registration} does not match the FleetAddonConfig"
        yield Finding(Cause.AGENT_SETTINGS, listing(heading, problems), (registration, config))


def can_still_be_updated(cluster: Cluster) -> Findings:
    """Fleet sometimes stores the tolerations sorted. From then on CAAPF's order conflicts."""
    registration = cluster.registration
    wanted = cluster.installation.config.cluster.get("agentTolerations", BOOTSTRAP_TAINTS)
    seen, owners = registration.spec.get("agentTolerations", []), registration.toleration_owners
    reordered = [each.get("key") for each in seen] != [each.get("key") for each in wanted]
    if reordered and owners and CAAPF_MANAGER not in owners:
        yield Finding(
            Cause.HANDOVER,
            f"{', '.join(sorted(owners))} has rewritten the agent tolerations of {registration} "
            "and "
            "owns them now, so every update by CAAPF fails with a conflict (HTTP 409).",
            (registration,),
            "Fleet sorted them. Try listing agentTolerations by key in the FleetAddonConfig",
        )


def namespace_can_be_a_workspace(cluster: Cluster) -> Findings:
    namespace = cluster.management.get(Namespace, cluster.capi.namespace)
    if not namespace or namespace.annotations.get(WORKSPACE_ANNOTATION) != "true":
        yield Finding(
            Cause.WORKSPACE,
            f"Namespace {cluster.capi.namespace} lacks the annotation {WORKSPACE_ANNOTATION}=true, "
            f"so Rancher may refuse it as a workspace and hide {cluster.key} from its Fleet pages.",
            (namespace or Namespace,),
        )


def _identity_problems(cluster: Cluster) -> Iterator[str]:
    capi, registration, config = cluster.capi, cluster.registration, cluster.installation.config
    key = f"{capi.namespace}/{config.fleet_name(capi.name)}"
    if registration.key != key:
        yield f"it should be called {key}"
    if config.sets_owners and capi.uid not in registration.capi_owners:
        yield "the CAPI cluster does not own it, so it would outlive the cluster"
    secret = f"{capi.key}-kubeconfig"
    if not config.cluster.get("agentInitiated") and registration.secret_key != secret:
        yield f"its kubeconfig Secret is {registration.secret_key or 'not set'}, expected {secret}"


def _template_problems(capi: CapiCluster, registration: FleetCluster) -> Iterator[str]:
    if not {"controlPlaneRef", "infrastructureRef"} <= capi.spec.keys():
        return  # CAAPF hands over all three objects or none.
    values = registration.spec.get("templateValues", {})
    if missing := sorted({"Cluster", "ControlPlane", "InfrastructureCluster"} - values.keys()):
        yield f"its template values lack {', '.join(missing)}"
    if "Cluster" not in values:
        return
    for path in ("metadata.name", "spec.clusterNetwork.pods.cidrBlocks", "spec.topology.version"):
        copied = registration.at(f"spec.templateValues.Cluster.{path}")
        if (copied or None) != (capi.at(path) or None):
            yield f"its template values have {path} = {copied}, expected {capi.at(path)}"


def _toleration_problems(configured: list[Json] | None, seen: list[Json]) -> Iterator[str]:
    if configured is None:
        missing = [taint for taint in BOOTSTRAP_TAINTS if not tolerates(seen, taint)]
    else:
        present = [_without_blanks(each) for each in seen]
        missing = [each for each in configured if _without_blanks(each) not in present]
    return (f"the toleration for {each.get('key', 'every taint')} is missing" for each in missing)


def _without_blanks(toleration: Json) -> Json:
    return {key: value for key, value in toleration.items() if value not in (None, "")}
