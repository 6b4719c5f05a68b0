"""What CAAPF copies to a Fleet cluster from the CAPI cluster and the FleetAddonConfig."""

from collections.abc import Iterator

from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import (
    UNOWNED,
    Cause,
    Finding,
    Findings,
    count,
    differences,
    in_turn,
    listing,
    where_it_applies,
)
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.addon_config import BOOTSTRAP_TAINTS
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAAPF
from fleet_acceptance.model.core import Namespace, tolerates
from fleet_acceptance.model.fleet import CAAPF_MANAGER, FleetCluster
from fleet_acceptance.model.rancher import WORKSPACE_ANNOTATION


def has_its_name(cluster: Cluster) -> Findings:
    capi, registration = cluster.capi, cluster.registration
    key = f"{capi.namespace}/{cluster.installation.config.fleet_name(capi.name)}"
    return _mismatch(cluster, [f"it should be called {key}"] * (registration.key != key), key)


def belongs_to_the_cluster(cluster: Cluster) -> Findings:
    preconditions.owned_by_its_cluster(cluster)
    unowned = cluster.capi.uid not in cluster.registration.capi_owners
    problem = "the CAPI cluster does not own it, so it would outlive the cluster"
    flaws = () if cluster.registration.owners else (UNOWNED,)
    return _mismatch(cluster, [problem] * unowned, f"owned by {cluster.key}", *flaws)


def has_its_kubeconfig(cluster: Cluster) -> Findings:
    if cluster.installation.config.cluster.get("agentInitiated"):
        raise NotApplicable("The agent registers itself, so Fleet needs no kubeconfig.")
    wanted, seen = f"{cluster.key}-kubeconfig", cluster.registration.secret_key
    problem = f"its kubeconfig Secret is {seen or 'not set'}, expected {wanted}"
    return _mismatch(cluster, [problem] * (seen != wanted), wanted)


def has_its_labels(cluster: Cluster) -> Findings:
    capi, registration = cluster.capi, cluster.registration
    in_sync = cluster.installation.config.keeps_in_sync
    wanted = (capi.labels if in_sync else {}) | capi.class_labels
    removed = sorted(registration.labels_set_by_caapf - wanted.keys()) if in_sync else []
    problems = [
        *differences("label", wanted, registration.labels),
        *(f"label {key} was removed from the CAPI cluster, but stays" for key in removed),
    ]
    return _mismatch(cluster, problems, count(len(wanted), "label"))


def has_its_annotations(cluster: Cluster) -> Findings:
    preconditions.kept_in_sync(cluster)
    wanted = cluster.capi.annotations
    problems = differences("annotation", wanted, cluster.registration.annotations)
    return _mismatch(cluster, list(problems), count(len(wanted), "annotation"))


def has_its_template_values(cluster: Cluster) -> Findings:
    preconditions.kept_in_sync(cluster)
    if not {"controlPlaneRef", "infrastructureRef"} <= cluster.capi.spec.keys():
        raise NotApplicable(
            "CAAPF hands over no values without a control plane and infrastructure."
        )
    problems = list(_template_problems(cluster.capi, cluster.registration))
    return _mismatch(cluster, problems, f"pod CIDR {', '.join(cluster.capi.pod_cidrs) or 'none'}")


# What targets and templates go by.
describes_the_cluster = in_turn(has_its_labels, where_it_applies(has_its_template_values))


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
        yield Finding(
            Cause.AGENT_SETTINGS, listing(heading, problems), (registration, config), (), CAAPF
        )
    else:
        cluster.saw(", ".join(f"{name} {value}" for name, value in wanted.items()))


def can_still_be_updated(cluster: Cluster) -> Findings:
    """Fleet sometimes stores the tolerations sorted. From then on CAAPF's order conflicts."""
    registration = cluster.registration
    wanted = cluster.installation.config.cluster.get("agentTolerations", BOOTSTRAP_TAINTS)
    seen, owners = registration.spec.get("agentTolerations", []), registration.toleration_owners
    reordered = [each.get("key") for each in seen] != [each.get("key") for each in wanted]
    if reordered and owners and CAAPF_MANAGER not in owners:
        yield Finding(
            Cause.CONFLICT,
            f"{', '.join(sorted(owners))} has rewritten the agent tolerations of {registration} in "
            "another order and owns them now. CAAPF does not force its updates, so they conflict.",
            (registration,),
            controller=CAAPF,
        )
    else:
        cluster.saw(f"the tolerations are owned by {', '.join(sorted(owners)) or 'nobody'}")


def namespace_can_be_a_workspace(cluster: Cluster) -> Findings:
    namespace = cluster.management.get(Namespace, cluster.capi.namespace)
    if not namespace or namespace.annotations.get(WORKSPACE_ANNOTATION) != "true":
        yield Finding(
            Cause.WORKSPACE,
            f"Namespace {cluster.capi.namespace} lacks the annotation {WORKSPACE_ANNOTATION}=true, "
            f"so Rancher may refuse it as a workspace and hide {cluster.key} from its Fleet pages.",
            (namespace or Namespace,),
            controller=CAAPF,
        )
    else:
        cluster.saw(f"{namespace} has {WORKSPACE_ANNOTATION}")


def _mismatch(cluster: Cluster, problems: list[str], seen: str, *flaws: str) -> Findings:
    cluster.saw(seen)
    if problems:
        heading = f"Fleet cluster {cluster.registration} does not match its CAPI cluster"
        about = (cluster.registration, cluster.capi)
        yield Finding(
            Cause.HANDOVER, listing(heading, problems), about, controller=CAAPF, flaws=flaws
        )


def _template_problems(capi: CapiCluster, registration: FleetCluster) -> Iterator[str]:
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
