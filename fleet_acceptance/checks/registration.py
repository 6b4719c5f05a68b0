"""Whether Rancher and Fleet know a cluster, and how many times."""

from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.addon_config import OPT_OUT_LABEL
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.rancher import EXTERNALLY_MANAGED, RancherCluster


def mode_is_as_expected(cluster: Cluster) -> Findings:
    detected, reason = cluster.installation.detect_mode()
    if detected not in (None, cluster.mode):
        turtles = cluster.installation.turtles
        yield Finding(
            Cause.WRONG_MODE,
            f"Expected mode {cluster.mode}, but the installation is in mode {detected}: {reason}.",
            (turtles or Deployment,),
            final=True,
        )


def registered(cluster: Cluster) -> Findings:
    if cluster.expected_registration:
        return
    preconditions.control_plane_is_up(cluster)
    registrar = "CAAPF" if cluster.mode is Mode.CAAPF else "Rancher"
    text = f"{cluster.key} is marked for import, but {registrar} has not registered it in Fleet"
    others = _rows(cluster.registrations)
    yield Finding(
        Cause.NOT_REGISTERED,
        listing(f"{text}. Fleet has only", others) if others else f"{text}.",
        (FleetCluster, cluster.capi, *cluster.registrations, *cluster.rancher_clusters),
        _why_unregistered(cluster),
    )


def registered_once(cluster: Cluster) -> Findings:
    if len(cluster.registrations) <= 1:
        yield from registered(cluster)
        return
    heading = (
        f"{cluster.key} is registered in Fleet {len(cluster.registrations)} times, expected once"
    )
    yield Finding(
        Cause.DUPLICATE,
        listing(heading, _rows(cluster.registrations)),
        (*cluster.registrations, *cluster.rancher_clusters),
        _why_twice(cluster),
    )


def not_registered(cluster: Cluster) -> Findings:
    if not cluster.registrations:
        return
    config, hint = (
        cluster.installation.config,
        "it was marked earlier, and stayed when the mark went",
    )
    if config.opts_out(cluster.capi.labels):
        hint = f"CAAPF takes every cluster of a selected namespace, despite {OPT_OUT_LABEL}"
    elif cluster.mode is Mode.CAAPF and not config.exists:
        hint = "there is no FleetAddonConfig, so CAAPF takes every cluster"
    yield Finding(
        Cause.UNWANTED,
        listing(
            f"{cluster.key} is not marked for import, but Fleet has it",
            _rows(cluster.registrations),
        ),
        (*cluster.registrations, cluster.capi),
        hint,
    )


def listed_in_rancher_as_marked(cluster: Cluster) -> Findings:
    capi, records = cluster.capi, cluster.rancher_clusters
    names = ", ".join(each.name for each in records)
    if not cluster.installation.turtles_should_import(capi):
        if records:
            why = "was removed from" if capi.removed_from_rancher else "is not marked for"
            text = f"{capi} {why} Rancher, yet Rancher lists it as {names}."
            yield Finding(Cause.RANCHER_LISTING, text, (*records, capi))
    elif len(records) > 1:
        text = f"Rancher lists {capi} {len(records)} times, expected once: {names}."
        yield Finding(Cause.RANCHER_LISTING, text, tuple(records))
    elif not records and not capi.available:
        raise Unseen(f"Turtles waits for the control plane of {capi}, which is not available.")
    elif not records:
        yield Finding(
            Cause.RANCHER_LISTING,
            f"{capi} is marked for import, but Rancher does not list it.",
            (RancherCluster, capi),
            "Turtles' import controller is down or failing",
        )


def one_registrar(cluster: Cluster) -> Findings:
    if cluster.mode is Mode.CAAPF:
        yield from _caapf_runs(cluster)
    for record in cluster.rancher_clusters:
        if problem := _handover_problem(cluster, record):
            yield Finding(Cause.NO_REGISTRAR, f"{problem}.", (record,))


def in_its_workspace(cluster: Cluster) -> Findings:
    """For CAAPF's clusters the name and namespace are judged with the rest of the handover."""
    registration = cluster.registration
    for record in cluster.rancher_clusters:
        if registration.rancher_name == record.name and registration.namespace != record.workspace:
            yield Finding(
                Cause.HANDOVER,
                f"Rancher has {cluster.key} in workspace {record.workspace or 'none'}, but Fleet has "
                f"it as {registration}, where that workspace's add-ons do not reach.",
                (registration, record),
            )


def _caapf_runs(cluster: Cluster) -> Findings:
    caapf = cluster.installation.controller("CAAPF")
    if not (caapf and caapf.status.get("availableReplicas")):
        state = "has no available replica" if caapf else "is not installed"
        text = f"CAAPF is meant to register {cluster.key}, but its controller {state}."
        yield Finding(Cause.NO_REGISTRAR, text, (caapf or Deployment,))


def _handover_problem(cluster: Cluster, record: RancherCluster) -> str:
    subject = f"Rancher's cluster {record.name}"
    if cluster.mode is Mode.RANCHER:
        if record.leaves_fleet_alone:
            return f"{subject} has the annotation {EXTERNALLY_MANAGED}, but CAAPF is not in use"
    elif not record.leaves_fleet_alone:
        return f"{subject} lacks the annotation {EXTERNALLY_MANAGED}"
    elif record.workspace:
        return f"{subject} was put in workspace {record.workspace} before CAAPF took over"
    return ""


def _why_unregistered(cluster: Cluster) -> str:
    if not cluster.management.serves(FleetCluster):
        return "Fleet is not installed"
    if cluster.mode is Mode.RANCHER:
        problems = (_handover_problem(cluster, each) for each in cluster.rancher_clusters)
        return next(filter(None, problems), "Rancher's own agent has not connected")
    if any(_caapf_runs(cluster)):
        return "CAAPF is not running"
    if not cluster.capi.available:
        return "CAAPF waits for every control-plane replica, though the first one is up"
    return "CAAPF has not processed the cluster; its log should say why"


def _why_twice(cluster: Cluster) -> str:
    if len(cluster.rancher_clusters) > 1:
        return "Turtles imported the cluster into Rancher more than once"
    if cluster.mode is Mode.RANCHER and any(
        each.registrar == "CAAPF" for each in cluster.registrations
    ):
        return "CAAPF still runs, or its Fleet cluster was not removed when it was turned off"
    problems = (_handover_problem(cluster, each) for each in cluster.rancher_clusters)
    return next(filter(None, problems), "the naming or workspace changed and the old one stayed")


def _rows(registrations: list[FleetCluster]) -> list[str]:
    width = max((len(each.key) for each in registrations), default=0)
    return [
        f"{each.key:{width}}   by {each.registrar}{', being deleted' if each.deleting else ''}"
        for each in registrations
    ]
