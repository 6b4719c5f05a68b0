"""What Fleet and Rancher know of a cluster."""

from behave import then, when
from behave.runner import Context

from fleet_acceptance.checks import agent, bundles, handover, registration


@when("it has been registered")
def has_been_registered(context: Context) -> None:
    context.trial.require(registration.registered)


@when("its import has finished")
def import_has_finished(context: Context) -> None:
    context.trial.require(registration.registered, agent.has_checked_in)


@then("Fleet knows it")
def is_registered(context: Context) -> None:
    context.trial.expect(registration.registered, registration.in_its_workspace)


@then("Fleet does not know it")
def is_not_registered(context: Context) -> None:
    context.trial.expect(registration.not_registered)


@then("Fleet lists it exactly once")
def is_registered_once(context: Context) -> None:
    context.trial.expect(registration.registered_once)


@then("exactly one of them is in charge of registering it")
def one_registrar(context: Context) -> None:
    context.trial.expect(registration.one_registrar)


@then("Rancher lists it as its marks say")
def listed_in_rancher(context: Context) -> None:
    context.trial.expect(registration.listed_in_rancher_as_marked)


@then("it has every bundle that targets it, and no other")
def has_its_bundles(context: Context) -> None:
    context.trial.expect(bundles.has_its_bundles)


@then("Fleet shows it as Ready")
def is_ready(context: Context) -> None:
    context.trial.expect(bundles.is_ready)


@then("its Fleet cluster has its name, owner, labels, annotations and template values")
def describes_the_cluster(context: Context) -> None:
    context.trial.expect(handover.describes_the_cluster)


@then("its Fleet cluster has the agent settings of the FleetAddonConfig")
def has_agent_settings(context: Context) -> None:
    context.trial.expect(handover.carries_the_agent_settings)


@then("CAAPF can still change them")
def can_be_updated(context: Context) -> None:
    context.trial.expect(handover.can_still_be_updated)


@then("Rancher may use its namespace as a workspace")
def can_be_a_workspace(context: Context) -> None:
    context.trial.expect(handover.namespace_can_be_a_workspace)
