"""Whether Fleet knows a cluster, and how many times."""

from fleet_acceptance.checks import controllers, preconditions
from fleet_acceptance.checks.findings import (
    STILL_RUNS,
    UNSELECTED,
    Cause,
    Finding,
    Findings,
    listing,
)
from fleet_acceptance.model.addon_config import OPT_OUT_LABEL
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.controllers import CAAPF, FLEET, TURTLES
from fleet_acceptance.model.core import Deployment, Namespace
from fleet_acceptance.model.fleet import PREFIX, FleetCluster
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.rancher import EXTERNALLY_MANAGED, RancherCluster

_LEFT_TO_ANOTHER = f"{PREFIX}cluster-management"


def mode_is_as_expected(cluster: Cluster) -> Findings:
    detected, reason = cluster.installation.detect_mode()
    if detected not in (None, cluster.mode):
        yield Finding(
            Cause.WRONG_MODE,
            f"Expected mode {cluster.mode}, but the installation is in mode {detected}: {reason}.",
            (cluster.installation.turtles or Deployment,),
            final=True,
        )


def registered(cluster: Cluster) -> Findings:
    if cluster.expected_registration:
        cluster.saw(f"{cluster.registration}, by {cluster.registrar}")
        return
    preconditions.control_plane_is_up(cluster)
    lines = [
        f"{cluster.key} is marked for import, but {cluster.registrar} has not registered it in "
        "Fleet."
    ]
    if cluster.registrations:
        lines.append(listing("Fleet has only", _rows(cluster.registrations)))
    if not cluster.management.serves(FleetCluster):
        lines.append(f"The management cluster does not serve {FleetCluster.resource_name()}.")
    if not cluster.capi.available:
        lines.append("Its control plane is initialized, but not yet available.")
    if cluster.mode is Mode.RANCHER:
        lines += _handover_problems(cluster) or [
            f"Rancher's cluster {each.name} has no fleetWorkspaceName, and gets no Fleet cluster "
            "without one. Rancher fills it in from its setting fleet-default-workspace-name."
            for each in cluster.rancher_clusters
            if not each.workspace
        ]
    yield Finding(
        Cause.NOT_REGISTERED,
        "\n".join(lines),
        (FleetCluster, cluster.capi, *cluster.registrations),
        controller=cluster.registrar,
    )


def not_registered_twice(cluster: Cluster) -> Findings:
    if len(found := cluster.registrations) > 1:
        heading = f"{cluster.key} is registered in Fleet {len(found)} times, expected once"
        running = controllers.caapf_left_running(cluster)
        lines = listing(heading, _rows(found)), running, *_handover_problems(cluster)
        about, flaws = (*found, *cluster.rancher_clusters), (STILL_RUNS,) * bool(running)
        yield Finding(Cause.DUPLICATE, "\n".join(filter(None, lines)), about, flaws=flaws)


def registered_once(cluster: Cluster) -> list[Finding]:
    return list(not_registered_twice(cluster)) or list(registered(cluster))


def not_registered(cluster: Cluster) -> Findings:
    if not cluster.registrations:
        cluster.saw("no Fleet cluster")
        return
    config = cluster.installation.config
    heading = f"{cluster.key} is not marked for import, but Fleet has it"
    if config.opts_out(cluster.capi.labels):
        heading += f" despite {OPT_OUT_LABEL}"
    text = listing(heading, _rows(cluster.registrations))
    if cluster.mode is Mode.CAAPF and not config.exists:
        text += "\nThere is no FleetAddonConfig, and without one CAAPF takes every cluster."
    flaws: tuple[str, ...] = ()
    if cluster.mode is Mode.CAAPF and _is_only_turtles_to_import(cluster):
        text += "\nTurtles imports it, but CAAPF's FleetAddonConfig does not select it."
        flaws = (UNSELECTED,)
    yield Finding(Cause.UNWANTED, text, (*cluster.registrations, cluster.capi), flaws=flaws)


def _is_only_turtles_to_import(cluster: Cluster) -> bool:
    installation, capi = cluster.installation, cluster.capi
    imported = installation.turtles and installation.turtles_should_import(capi)
    return bool(imported) and not installation.config.opts_out(capi.labels)


def one_registrar(cluster: Cluster) -> Findings:
    yield from controllers.at_work(CAAPF)(cluster)
    cluster.seen[:] = [cluster.registrar]
    for record in cluster.rancher_clusters:
        if problem := _handover_problem(cluster, record):
            yield Finding(Cause.NO_REGISTRAR, problem, (record,), controller=TURTLES)


def in_its_workspace(cluster: Cluster) -> Findings:
    """For CAAPF's clusters the name and namespace are judged with the rest of the handover."""
    registration = cluster.registration
    for record in cluster.rancher_clusters:
        if registration.rancher_name == record.name and registration.namespace != record.workspace:
            yield Finding(
                Cause.HANDOVER,
                f"Rancher has {cluster.key} in workspace {record.workspace or 'none'}, but Fleet "
                f"has it as {registration}, where that workspace's add-ons do not reach.",
                (registration, record),
                controller=cluster.registrar,
            )


def has_its_namespace(cluster: Cluster) -> Findings:
    """Fleet keeps the agent's account and the cluster's deployments there."""
    registration = cluster.registration
    name = registration.status.get("namespace")
    namespace = cluster.management.get(Namespace, name or "")
    if not name:
        text = f"Fleet has not given {registration} a namespace for its agent and deployments."
        if manager := registration.labels.get(_LEFT_TO_ANOTHER):
            text += f" It has the label {_LEFT_TO_ANOTHER}={manager}, for which Fleet skips it."
    elif namespace is None or namespace.deleting:
        state = "is being deleted" if namespace else "does not exist"
        text = f"Fleet's namespace for the cluster {registration}, {name}, {state}."
    else:
        return
    yield Finding(Cause.FLEET_NAMESPACE, text, (namespace or Namespace, registration), (), FLEET)


def _handover_problems(cluster: Cluster) -> list[str]:
    return list(filter(None, (_handover_problem(cluster, e) for e in cluster.rancher_clusters)))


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


def _rows(registrations: list[FleetCluster]) -> list[str]:
    width = max((len(each.key) for each in registrations), default=0)
    return [
        f"{each.key:{width}}   by {each.registrar}{', being deleted' if each.deleting else ''}"
        for each in registrations
    ]
