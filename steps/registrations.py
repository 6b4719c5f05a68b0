"""What Fleet and Rancher know of a cluster."""

from behave import register_type, step
from behave.runner import Context

from fleet_acceptance.bdd.tables import with_table
from fleet_acceptance.checks import handover, rancher, registration, stated
from fleet_acceptance.model import selector_syntax

register_type(Labels=selector_syntax.parse_labels)


@step("it has been registered")
def has_been_registered(context: Context) -> None:
    context.judge.check(registration.registered)


@step("Fleet knows it")
def is_registered(context: Context) -> None:
    context.judge.check(
        registration.registered, registration.in_its_workspace, registration.has_its_namespace
    )


@step("Fleet does not know it")
def is_not_registered(context: Context) -> None:
    context.judge.check(registration.not_registered)


@step("Fleet lists it exactly once")
def is_registered_once(context: Context) -> None:
    context.judge.check(registration.registered_once)


@step('Fleet shows it labelled "{labels:Labels}"')
def has_labels(context: Context, labels: dict[str, str]) -> None:
    """Its Fleet cluster has all these labels.

    Example: Then Fleet shows it labelled "env=prod,cni=calico"
    """
    context.judge.check(stated.has_fleet_labels(labels))


@step("either Rancher or CAAPF is set to register it in Fleet, and not both")
def one_registrar(context: Context) -> None:
    context.judge.check(registration.one_registrar)


@step("Rancher or CAAPF is set to register it")
def has_a_registrar(context: Context) -> None:
    context.judge.check(rancher.somebody_registers_it)


@step("Rancher lists it once or never, as the first matching row says:")
@with_table("removed from Rancher", "its import label", "its namespace's import label", "listed")
def listed_in_rancher(context: Context, rows: list[dict[str, str]]) -> None:
    context.judge.check(rancher.listed_by(rows))


@step("Rancher is connected to it")
def connected(context: Context) -> None:
    context.judge.check(rancher.connected)


@step("Rancher's agent runs on it")
def rancher_agent_runs(context: Context) -> None:
    context.judge.check(rancher.agent_runs)


@step("its Fleet cluster is named after it")
def has_its_name(context: Context) -> None:
    context.judge.check(handover.has_its_name)


@step("its Fleet cluster belongs to it")
def belongs_to_the_cluster(context: Context) -> None:
    context.judge.check(handover.belongs_to_the_cluster)


@step("its Fleet cluster has its kubeconfig")
def has_its_kubeconfig(context: Context) -> None:
    context.judge.check(handover.has_its_kubeconfig)


@step("its Fleet cluster has its labels")
def has_its_labels(context: Context) -> None:
    context.judge.check(handover.has_its_labels)


@step("its Fleet cluster has its annotations")
def has_its_annotations(context: Context) -> None:
    context.judge.check(handover.has_its_annotations)


@step("its Fleet cluster has its template values")
def has_its_template_values(context: Context) -> None:
    context.judge.check(handover.has_its_template_values)


@step("its Fleet cluster has the agent settings of the FleetAddonConfig")
def carries_the_agent_settings(context: Context) -> None:
    context.judge.check(handover.carries_the_agent_settings)


@step("CAAPF can still update those settings")
def can_be_updated(context: Context) -> None:
    context.judge.check(handover.can_still_be_updated)


@step("Rancher may use its namespace as a workspace")
def can_be_a_workspace(context: Context) -> None:
    context.judge.check(handover.namespace_can_be_a_workspace)
