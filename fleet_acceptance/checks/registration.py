"""Whether Rancher and Fleet know a cluster, and how many times."""

from fleet_acceptance.checks import preconditions
from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.addon_config import OPT_OUT_LABEL
from fleet_acceptance.model.case import Case
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.fleet import FleetCluster
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.rancher import EXTERNALLY_MANAGED, RancherCluster


def mode_is_as_expected(case: Case) -> Findings:
    detected, reason = case.installation.detect_mode()
    if detected not in (None, case.mode):
        turtles = case.installation.turtles
        yield Finding(
            Cause.WRONG_MODE,
            f"Expected mode {case.mode}, but the installation is in mode {detected}: {reason}.",
            (turtles or Deployment,),
            final=True,
        )


def registered(case: Case) -> Findings:
    if case.expected_registration:
        return
    preconditions.control_plane_is_up(case)
    registrar = "CAAPF" if case.mode is Mode.CAAPF else "Rancher"
    text = f"{case.key} is marked for import, but {registrar} has not registered it in Fleet"
    others = _rows(case.registrations)
    yield Finding(
        Cause.NOT_REGISTERED,
        listing(f"{text}. Fleet has only", others) if others else f"{text}.",
        (FleetCluster, case.cluster, *case.registrations, *case.rancher_clusters),
        _why_unregistered(case),
    )


def registered_once(case: Case) -> Findings:
    if len(case.registrations) <= 1:
        yield from registered(case)
        return
    heading = f"{case.key} is registered in Fleet {len(case.registrations)} times, expected once"
    yield Finding(
        Cause.DUPLICATE,
        listing(heading, _rows(case.registrations)),
        (*case.registrations, *case.rancher_clusters),
        _why_twice(case),
    )


def not_registered(case: Case) -> Findings:
    if not case.registrations:
        return
    config, hint = case.installation.config, "it was marked earlier, and stayed when the mark went"
    if config.opts_out(case.cluster.labels):
        hint = f"CAAPF takes every cluster of a selected namespace, despite {OPT_OUT_LABEL}"
    elif case.mode is Mode.CAAPF and not config.exists:
        hint = "there is no FleetAddonConfig, so CAAPF takes every cluster"
    yield Finding(
        Cause.UNWANTED,
        listing(
            f"{case.key} is not marked for import, but Fleet has it", _rows(case.registrations)
        ),
        (*case.registrations, case.cluster),
        hint,
    )


def listed_in_rancher_as_marked(case: Case) -> Findings:
    cluster, records = case.cluster, case.rancher_clusters
    names = ", ".join(each.name for each in records)
    if not case.installation.turtles_should_import(cluster):
        if records:
            why = "was removed from" if cluster.removed_from_rancher else "is not marked for"
            text = f"{cluster} {why} Rancher, yet Rancher lists it as {names}."
            yield Finding(Cause.RANCHER_LISTING, text, (*records, cluster))
    elif len(records) > 1:
        text = f"Rancher lists {cluster} {len(records)} times, expected once: {names}."
        yield Finding(Cause.RANCHER_LISTING, text, tuple(records))
    elif not records and not cluster.available:
        raise Unseen(f"Turtles waits for the control plane of {cluster}, which is not available.")
    elif not records:
        yield Finding(
            Cause.RANCHER_LISTING,
            f"{cluster} is marked for import, but Rancher does not list it.",
            (RancherCluster, cluster),
            "Turtles' import controller is down or failing",
        )


def one_registrar(case: Case) -> Findings:
    if case.mode is Mode.CAAPF:
        yield from _caapf_runs(case)
    for record in case.rancher_clusters:
        if problem := _handover_problem(case, record):
            yield Finding(Cause.NO_REGISTRAR, f"{problem}.", (record,))


def in_its_workspace(case: Case) -> Findings:
    """For CAAPF's clusters the name and namespace are judged with the rest of the handover."""
    registration = case.registration
    for record in case.rancher_clusters:
        if registration.rancher_name == record.name and registration.namespace != record.workspace:
            yield Finding(
                Cause.HANDOVER,
                f"Rancher has {case.key} in workspace {record.workspace or 'none'}, but Fleet has "
                f"it as {registration}, where that workspace's add-ons do not reach.",
                (registration, record),
            )


def _caapf_runs(case: Case) -> Findings:
    caapf = case.installation.controller("CAAPF")
    if not (caapf and caapf.status.get("availableReplicas")):
        state = "has no available replica" if caapf else "is not installed"
        text = f"CAAPF is meant to register {case.key}, but its controller {state}."
        yield Finding(Cause.NO_REGISTRAR, text, (caapf or Deployment,))


def _handover_problem(case: Case, record: RancherCluster) -> str:
    subject = f"Rancher's cluster {record.name}"
    if case.mode is Mode.RANCHER:
        if record.leaves_fleet_alone:
            return f"{subject} has the annotation {EXTERNALLY_MANAGED}, but CAAPF is not in use"
    elif not record.leaves_fleet_alone:
        return f"{subject} lacks the annotation {EXTERNALLY_MANAGED}"
    elif record.workspace:
        return f"{subject} was put in workspace {record.workspace} before CAAPF took over"
    return ""


def _why_unregistered(case: Case) -> str:
    if not case.management.serves(FleetCluster):
        return "Fleet is not installed"
    if case.mode is Mode.RANCHER:
        problems = (_handover_problem(case, each) for each in case.rancher_clusters)
        return next(filter(None, problems), "Rancher's own agent has not connected")
    if any(_caapf_runs(case)):
        return "CAAPF is not running"
    if not case.cluster.available:
        return "CAAPF waits for every control-plane replica, though the first one is up"
    return "CAAPF has not processed the cluster; its log should say why"


def _why_twice(case: Case) -> str:
    if len(case.rancher_clusters) > 1:
        return "Turtles imported the cluster into Rancher more than once"
    if case.mode is Mode.RANCHER and any(each.registrar == "CAAPF" for each in case.registrations):
        return "CAAPF still runs, or its Fleet cluster was not removed when it was turned off"
    problems = (_handover_problem(case, each) for each in case.rancher_clusters)
    return next(filter(None, problems), "the naming or workspace changed and the old one stayed")


def _rows(registrations: list[FleetCluster]) -> list[str]:
    width = max((len(each.key) for each in registrations), default=0)
    return [
        f"{each.key:{width}}   by {each.registrar}{', being deleted' if each.deleting else ''}"
        for each in registrations
    ]
