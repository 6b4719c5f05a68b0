"""Whether Fleet knows a cluster, and how many times."""

from fleet_acceptance.checks import controllers, preconditions
from fleet_acceptance.checks.findings import Concerned, Finding, Findings, listing
from fleet_acceptance.model.addon_config import OPT_OUT_LABEL
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster
from fleet_acceptance.model.controllers import CAAPF, FLEET, TURTLES
from fleet_acceptance.model.core import Deployment, Namespace
from fleet_acceptance.model.fleet import PREFIX, FleetCluster
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import EXTERNALLY_MANAGED, RancherCluster

# No registration, two of them, and a quarrel over who makes it are sides of one problem.
REGISTRATION = "its registration"
_LEFT_TO_ANOTHER = f"{PREFIX}cluster-management"


def mode_is_as_expected(cluster: Cluster) -> Findings:
    detected, reason = cluster.installation.detect_mode()
    if detected not in (None, cluster.mode):
        yield Finding(
            Link.CONTROLLERS,
            "the mode",
            f"Expected mode {cluster.mode}, but the installation is in mode {detected}: {reason}.",
            (cluster.installation.turtles or Deployment,),
            cluster=MANAGEMENT,
            final=True,
        )


def registered(cluster: Cluster) -> Findings:
    if cluster.expected_registration:
        cluster.saw(f"{cluster.registration}, by {cluster.registrar}")
        return
    preconditions.control_plane_is_up(cluster)
    is_marked = cluster.installation.is_marked(cluster.capi, cluster.mode)
    mark = "is marked for import, but" if is_marked else "is not marked for import, and"
    text = f"{cluster.key} {mark} {cluster.registrar} has not registered it in Fleet."
    if cluster.registrations:
        text += " " + listing("Fleet has only", _described(cluster.registrations))
    if not cluster.capi.available:
        text += " Its control plane is initialized, but not yet available."
    about: tuple[Concerned, ...] = (FleetCluster, cluster.capi, *cluster.registrations)
    registrar, because = cluster.registrar, _obstacle(cluster)
    yield Finding(Link.IN_FLEET, REGISTRATION, text, about, controller=registrar, because=because)


def registered_once(cluster: Cluster) -> Findings:
    if len(found := cluster.registrations) <= 1:
        yield from registered(cluster)
        return
    heading = f"{cluster.key} is registered in Fleet {len(found)} times, expected once"
    reasons = [controllers.caapf_left_running(cluster), *_handover_problems(cluster)]
    yield Finding(
        Link.IN_FLEET,
        REGISTRATION,
        listing(heading, _described(found)),
        (*found, *cluster.rancher_clusters),
        because=" ".join(filter(None, reasons)),
    )


def not_registered(cluster: Cluster) -> Findings:
    installation, capi = cluster.installation, cluster.capi
    heading = f"{cluster.key} is not marked for import, but Fleet has it"
    because = ""
    if installation.config.opts_out(capi.labels):
        heading += f" despite {OPT_OUT_LABEL}"
    elif cluster.mode is Mode.CAAPF and not installation.config.exists:
        because = "There is no FleetAddonConfig, and without one CAAPF takes every cluster."
    elif installation.turtles and installation.turtles_should_import(capi):
        because = "Turtles imports it, but CAAPF's FleetAddonConfig does not select it."
    if not cluster.registrations:
        cluster.saw("no Fleet cluster")
        return
    text = listing(heading, _described(cluster.registrations))
    about = (*cluster.registrations, capi)
    yield Finding(Link.LEFT_ALONE, REGISTRATION, text, about, because=because)


def one_registrar(cluster: Cluster) -> Findings:
    yield from controllers.at_work(CAAPF)(cluster)
    cluster.seen[:] = [cluster.registrar]
    for record in cluster.rancher_clusters:
        if problem := _handover_problem(cluster, record):
            yield Finding(Link.IN_FLEET, REGISTRATION, problem, (record,), controller=TURTLES)


def in_its_workspace(cluster: Cluster) -> Findings:
    """For CAAPF's clusters, handover.py judges the name and the namespace."""
    registration = cluster.registration
    for record in cluster.rancher_clusters:
        if registration.rancher_name == record.name and registration.namespace != record.workspace:
            yield Finding(
                Link.DESCRIBED,
                "its workspace",
                f"Rancher has {cluster.key} in workspace {record.workspace or 'none'}, but Fleet "
                f"has it as {registration}, where that workspace's add-ons do not reach.",
                (registration, record),
                controller=cluster.registrar,
            )


def has_its_namespace(cluster: Cluster) -> Findings:
    """Fleet keeps the agent's account and the cluster's deployments in a namespace of their own."""
    registration = cluster.registration
    name = registration.status.get("namespace")
    namespace = cluster.management.get(Namespace, name or "")
    if namespace and not namespace.deleting:
        return
    text = f"Fleet has no namespace for the cluster {registration}"
    because = ""
    if name:
        text += f": {name} {'is being deleted' if namespace else 'does not exist'}"
    elif manager := registration.labels.get(_LEFT_TO_ANOTHER):
        because = f"It has the label {_LEFT_TO_ANOTHER}={manager}, for which Fleet skips it."
    about = (namespace or Namespace, registration)
    yield Finding(Link.IN_FLEET, "its namespace", f"{text}.", about, (), FLEET, because=because)


def _obstacle(cluster: Cluster) -> str:
    """Returns what is seen to keep the cluster from being registered, if anything."""
    if not cluster.management.serves(FleetCluster):
        return f"The management cluster does not serve {FleetCluster.resource_name()}."
    if cluster.mode is not Mode.RANCHER:
        return ""
    without_workspace = [
        f"Rancher's cluster {record.name} has no fleetWorkspaceName, and gets no Fleet cluster "
        "without one. Rancher fills it in from its setting fleet-default-workspace-name."
        for record in cluster.rancher_clusters
        if not record.workspace
    ]
    return " ".join(_handover_problems(cluster) or without_workspace)


def _handover_problems(cluster: Cluster) -> list[str]:
    problems = (_handover_problem(cluster, record) for record in cluster.rancher_clusters)
    return [problem for problem in problems if problem]


def _handover_problem(cluster: Cluster, record: RancherCluster) -> str:
    subject = f"Rancher's cluster {record.name}"
    if cluster.mode is Mode.RANCHER:
        if record.leaves_fleet_alone:
            return f"{subject} has the annotation {EXTERNALLY_MANAGED}, but CAAPF is not in use."
    elif not record.leaves_fleet_alone:
        if (value := record.annotations.get(EXTERNALLY_MANAGED)) is not None:
            return f'{subject} has the annotation {EXTERNALLY_MANAGED} set to "{value}".'
        return f"{subject} lacks the annotation {EXTERNALLY_MANAGED}."
    elif record.workspace:
        return f"{subject} is in workspace {record.workspace}, although CAAPF is in charge."
    return ""


def _described(registrations: list[FleetCluster]) -> list[str]:
    return [
        f"{registration} by {registration.registrar}"
        + (", being deleted" if registration.deleting else "")
        for registration in registrations
    ]
