"""Changes to disposable clusters, and how the system must answer them."""

from behave import given, then, when
from behave.runner import Context

from fleet_acceptance.change import disruptions
from fleet_acceptance.checks import agent, host_network, preconditions, recovery, registration
from fleet_acceptance.judge import selection


@given("a cluster that this run created")
def created_cluster(context: Context) -> None:
    selection.created(context.trial)


@given("a disposable cluster that is imported")
def disposable_cluster(context: Context) -> None:
    selection.disposable(context.trial)
    context.trial.require(registration.registered, agent.has_checked_in)


@given("a disposable cluster that can be spared")
def expendable_cluster(context: Context) -> None:
    selection.disposable(context.trial)
    context.trial.require(preconditions.owned_by_its_cluster, registration.registered)
    selection.expendable(context.trial)
    context.trial.require(registration.registered, agent.has_checked_in)


@given("the agent settings of all clusters may be changed")
def all_disposable(context: Context) -> None:
    context.trial.require(
        preconditions.uses_caapf, preconditions.kept_in_sync, preconditions.on_host_network
    )
    selection.all_disposable(context.trial)
    context.trial.require(*agent.ONE_WORKING_AGENT)


@given("Turtles has imported it into Rancher")
def listed_in_rancher(context: Context) -> None:
    context.trial.require(
        preconditions.imported_by_turtles, registration.listed_in_rancher_as_marked
    )


@when("its Fleet cluster, groups and mapping are deleted")
def delete_fleet_objects(context: Context) -> None:
    context.trial.require(*agent.ONE_WORKING_AGENT)
    context.deleted = {}
    context.trial.act(disruptions.delete_fleet_objects, context.deleted)


@then("they come back as new objects")
def came_back(context: Context) -> None:
    context.trial.expect(recovery.came_back_new(context.deleted))


@when('it is labelled "{value}"')
def set_label(context: Context, value: str) -> None:
    context.trial.act(disruptions.set_probe_label, value)


@then('Fleet shows it labelled "{value}"')
def label_reached_fleet(context: Context, value: str) -> None:
    context.trial.expect(recovery.label_reached_fleet(disruptions.PROBE_LABEL, value))


@when("its agent is redeployed")
def redeploy_agent(context: Context) -> None:
    context.trial.require(*agent.ONE_WORKING_AGENT)
    context.trial.act(disruptions.restart_agents)


@then("a new agent has replaced the old one")
def agent_was_replaced(context: Context) -> None:
    context.trial.expect(recovery.agent_was_replaced)


@when("the agents' bind addresses are changed")
def move_addresses(context: Context) -> None:
    context.trial.act(disruptions.move_bind_addresses)


@when("the change is undone")
@when("it is imported again")
def undo(context: Context) -> None:
    context.trial.act(disruptions.undo)


@then("a new agent listens on them and checks in")
def agent_moved(context: Context) -> None:
    context.trial.expect(
        recovery.agent_was_replaced,
        agent.is_installed,
        host_network.uses_the_configured_addresses,
        *agent.ONE_WORKING_AGENT,
    )


@when("it is removed from Rancher")
def remove_from_rancher(context: Context) -> None:
    context.trial.act(disruptions.remove_from_rancher)


@then("Rancher no longer lists it")
def out_of_rancher(context: Context) -> None:
    context.trial.expect(recovery.out_of_rancher)


@then("Rancher and Fleet each list it exactly once")
def back_in_rancher(context: Context) -> None:
    context.trial.expect(
        recovery.back_in_rancher, registration.one_registrar, registration.registered_once
    )


@when("it is deleted")
def delete_cluster(context: Context) -> None:
    context.trial.act(disruptions.delete_clusters)


@then("no finalizer holds it up")
def deletion_finished(context: Context) -> None:
    context.trial.expect(recovery.deletion_finished)


@then("nothing that was made for it is left")
def left_nothing(context: Context) -> None:
    context.trial.expect(recovery.left_nothing)


@then("its siblings keep the group and mapping that they shared")
def siblings_kept(context: Context) -> None:
    context.trial.expect(recovery.siblings_kept_what_they_shared)
