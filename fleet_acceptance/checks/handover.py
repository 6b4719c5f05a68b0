"""What CAAPF copies to a Fleet cluster from the CAPI cluster and the FleetAddonConfig."""

from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import Finding, Findings, count, differences
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model.addon_config import BOOTSTRAP_TAINTS
from fleet_acceptance.model.cluster import Cluster, NotApplicable
from fleet_acceptance.model.controllers import CAAPF
from fleet_acceptance.model.core import Namespace, tolerates
from fleet_acceptance.model.fleet import CAAPF_MANAGER
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import WORKSPACE_ANNOTATION

_TEMPLATE_VALUES = {"Cluster", "ControlPlane", "InfrastructureCluster"}
_COMPARED_VALUES = ("metadata.name", "spec.clusterNetwork.pods.cidrBlocks", "spec.topology.version")


def has_its_name(cluster: Cluster) -> Findings:
    capi = cluster.capi
    key = f"{capi.namespace}/{cluster.installation.config.fleet_name(capi.name)}"
    cluster.saw(key)
    if cluster.registration.key != key:
        yield _mismatch(cluster, "its name", f"it should be called {key}")


def belongs_to_the_cluster(cluster: Cluster) -> Findings:
    preconditions.owned_by_its_cluster(cluster)
    cluster.saw(f"owned by {cluster.key}")
    if cluster.capi.uid not in cluster.registration.capi_owners:
        problem = "the CAPI cluster does not own it, so it would outlive the cluster"
        yield _mismatch(cluster, "its owner", problem)


def has_its_kubeconfig(cluster: Cluster) -> Findings:
    if cluster.installation.config.cluster.get("agentInitiated"):
        raise NotApplicable("The agent registers itself, so Fleet needs no kubeconfig.")
    wanted, seen = f"{cluster.key}-kubeconfig", cluster.registration.secret_key
    cluster.saw(wanted)
    if seen != wanted:
        problem = f"its kubeconfig Secret is {seen or 'not set'}, expected {wanted}"
        yield _mismatch(cluster, "its kubeconfig", problem)


def has_its_labels(cluster: Cluster) -> Findings:
    capi, registration = cluster.capi, cluster.registration
    in_sync = cluster.installation.config.keeps_in_sync
    wanted = (capi.labels if in_sync else {}) | capi.class_labels
    cluster.saw(count(len(wanted), "label"))
    for subject, problem in differences("label", wanted, registration.labels).items():
        yield _mismatch(cluster, subject, problem)
    if in_sync:
        for key in sorted(registration.labels_set_by_caapf - wanted.keys()):
            problem = f"label {key} was removed from the CAPI cluster, but stays"
            yield _mismatch(cluster, f"label {key}", problem)


def has_its_annotations(cluster: Cluster) -> Findings:
    preconditions.kept_in_sync(cluster)
    wanted, seen = cluster.capi.annotations, cluster.registration.annotations
    cluster.saw(count(len(wanted), "annotation"))
    for subject, problem in differences("annotation", wanted, seen).items():
        yield _mismatch(cluster, subject, problem)


def has_its_template_values(cluster: Cluster) -> Findings:
    preconditions.kept_in_sync(cluster)
    capi, registration = cluster.capi, cluster.registration
    if not {"controlPlaneRef", "infrastructureRef"} <= capi.spec.keys():
        raise NotApplicable(
            "CAAPF hands over no values without a control plane and infrastructure."
        )
    cluster.saw(f"pod CIDR {', '.join(capi.pod_cidrs) or 'none'}")
    values = registration.spec.get("templateValues", {})
    if missing := sorted(_TEMPLATE_VALUES - values.keys()):
        problem = f"its template values lack {', '.join(missing)}"
        yield _mismatch(cluster, "its template values", problem)
    if "Cluster" not in values:
        return
    for path in _COMPARED_VALUES:
        copied = registration.at(f"spec.templateValues.Cluster.{path}")
        if (copied or None) != (capi.at(path) or None):
            problem = f"its template values have {path} = {copied}, expected {capi.at(path)}"
            yield _mismatch(cluster, f"the template value {path}", problem)
    current, copies = _inputs(capi.spec), _inputs(values["Cluster"].get("spec", {}))
    for name in sorted(current.keys() | copies.keys()):
        if copies.get(name) != current.get(name):
            problem = f"its template values are out of date for {name}"
            yield _mismatch(cluster, f"the template value {name}", problem)


def _inputs(spec: Json) -> Json:
    """Returns the address and the variables of a CAPI cluster, where they have a value."""
    found = {"spec.controlPlaneEndpoint": spec.get("controlPlaneEndpoint", {}).get("host")}
    for variable in spec.get("topology", {}).get("variables", []):
        found[f"the variable {variable['name']}"] = variable["value"]
    return {name: value for name, value in found.items() if value}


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
    cluster.saw(", ".join(f"{name} {value}" for name, value in wanted.items()))
    problems = differences("setting", wanted, seen)
    problems |= differences("variable", config.agent_variables, registration.agent_variables)
    for name in sorted(registration.agent_variables.keys() - config.agent_variables.keys()):
        problems[f"variable {name}"] = f"variable {name} is no longer configured"
    tolerations = registration.spec.get("agentTolerations", [])
    for toleration in _missing_tolerations(config.cluster.get("agentTolerations"), tolerations):
        subject = f"the toleration for {toleration.get('key', 'every taint')}"
        problems[subject] = f"{subject} is missing"
    for subject, problem in problems.items():
        text = f"Fleet cluster {registration} does not match the FleetAddonConfig: {problem}."
        yield Finding(Link.DESCRIBED, subject, text, (registration, config), controller=CAAPF)


def can_still_be_updated(cluster: Cluster) -> Findings:
    """Fleet sometimes stores the tolerations sorted. From then on CAAPF's order conflicts."""
    registration = cluster.registration
    wanted = cluster.installation.config.cluster.get("agentTolerations", BOOTSTRAP_TAINTS)
    seen, owners = registration.spec.get("agentTolerations", []), registration.toleration_owners
    cluster.saw(f"the tolerations are owned by {', '.join(sorted(owners)) or 'nobody'}")
    if _keys(seen) != _keys(wanted) and owners and CAAPF_MANAGER not in owners:
        yield Finding(
            Link.DESCRIBED,
            "the owner of its tolerations",
            f"{', '.join(sorted(owners))} has rewritten the agent tolerations of {registration} in "
            "another order and owns them now. CAAPF does not force its updates, so they conflict.",
            (registration,),
            controller=CAAPF,
        )


def namespace_can_be_a_workspace(cluster: Cluster) -> Findings:
    """CAAPF annotates the namespace when it registers the cluster there."""
    name = cluster.registration.namespace
    namespace = cluster.management.get(Namespace, name)
    if namespace and namespace.annotations.get(WORKSPACE_ANNOTATION) == "true":
        cluster.saw(f"{namespace} has {WORKSPACE_ANNOTATION}")
        return
    yield Finding(
        Link.DESCRIBED,
        f"Namespace {name}",
        f"Namespace {name} lacks the annotation {WORKSPACE_ANNOTATION}=true, "
        f"so Rancher may refuse it as a workspace and hide {cluster.key} from its Fleet pages.",
        (namespace or Namespace,),
        controller=CAAPF,
    )


def _mismatch(cluster: Cluster, subject: str, problem: str) -> Finding:
    text = f"Fleet cluster {cluster.registration} does not match its CAPI cluster: {problem}."
    about = (cluster.registration, cluster.capi)
    return Finding(Link.DESCRIBED, subject, text, about, controller=CAAPF)


def _keys(tolerations: list[Json]) -> list[str | None]:
    return [toleration.get("key") for toleration in tolerations]


def _missing_tolerations(configured: list[Json] | None, seen: list[Json]) -> list[Json]:
    if configured is None:
        return [taint for taint in BOOTSTRAP_TAINTS if not tolerates(seen, taint)]
    present = [_without_blanks(toleration) for toleration in seen]
    return [toleration for toleration in configured if _without_blanks(toleration) not in present]


def _without_blanks(toleration: Json) -> Json:
    return {key: value for key, value in toleration.items() if value not in (None, "")}
