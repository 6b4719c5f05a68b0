"""What the move from CAAPF to Rancher-managed Fleet can lose."""

from fleet_acceptance.checks import bundles
from fleet_acceptance.checks.findings import Cause, Finding, Findings, listing
from fleet_acceptance.model import targeting
from fleet_acceptance.model.capi import CAAPF_FINALIZER
from fleet_acceptance.model.case import Case
from fleet_acceptance.model.fleet import Bundle, BundleDeployment, Delivery, HelmApp, HelmOp


def no_caapf_finalizer(case: Case) -> Findings:
    if CAAPF_FINALIZER in case.cluster.finalizers:
        yield Finding(
            Cause.FINALIZER,
            f"CAAPF is not in use, but {case.key} still has its finalizer {CAAPF_FINALIZER}, "
            "so deleting the cluster would never finish.",
            (case.cluster,),
        )


def add_ons_still_arrive(case: Case) -> Findings:
    delivered = {key.split("/")[1] for key in bundles.deployments(case)}
    if lost := [each for each in _left_in_old_namespaces(case) if each.name not in delivered]:
        heading = f"Add-ons meant for {case.key} do not reach it as {case.registration}"
        yield Finding(
            Cause.STRANDED,
            listing(heading, map(str, lost)),
            (*lost, case.registration),
            f"they were not moved to {case.registration.namespace}, or select on what CAAPF added",
        )


def add_ons_stay_installed(case: Case) -> Findings:
    if unkept := [e for e in _left_in_old_namespaces(case) if not e.spec.get("keepResources")]:
        heading = f"The new agent of {case.key} uninstalls these, because they lack keepResources"
        yield Finding(Cause.STRANDED, listing(heading, map(str, unkept)), tuple(unkept))


def _left_in_old_namespaces(case: Case) -> list[Delivery]:
    """Sources that CAAPF would have led to the cluster, and that now reach no cluster at all."""
    recipient = targeting.as_intended(case.installation, case.cluster)
    aimed = targeting.aimed_at(case.installation, recipient, Bundle, HelmOp, HelmApp)
    return [
        source
        for source in {each.key: each for each in aimed}.values()
        if not (isinstance(source, Bundle) and source.agent_of)
        and not case.management.find(BundleDeployment, "bundle", source.key)
    ]
