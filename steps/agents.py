"""Fleet's agent on a workload cluster."""

from behave import then, when
from behave.runner import Context

from fleet_acceptance.checks import agent, host_network, registration


@when("its agent has been installed")
def has_been_installed(context: Context) -> None:
    context.trial.require(registration.registered, agent.is_installed)


@when("its agent is running")
def has_started(context: Context) -> None:
    context.trial.require(registration.registered, agent.is_installed, agent.is_running)


@then("its agent has checked in recently")
def checked_in_recently(context: Context) -> None:
    context.trial.expect(agent.checked_in_recently)


@then("it has exactly one Fleet agent across all namespaces")
def is_the_only_one(context: Context) -> None:
    context.trial.expect(agent.is_the_only_one)


@then("that agent serves its registration")
def serves_the_registration(context: Context) -> None:
    context.trial.expect(agent.serves_the_registration)


@then("once the agent has checked in, it stays that way")
def stays_once_checked_in(context: Context) -> None:
    # Until then Fleet may replace the agent as part of the import.
    context.trial.require(agent.has_checked_in)
    context.trial.hold()


@then("the agent is running")
def is_running(context: Context) -> None:
    context.trial.expect(agent.is_running)


@then("the agent has checked in since it started")
def checked_in_since_it_started(context: Context) -> None:
    context.trial.expect(agent.checked_in_since_it_started)


@then("the agent uses the host network and tolerates nodes that are not ready")
def starts_without_a_network(context: Context) -> None:
    context.trial.expect(host_network.starts_without_a_network)


@then("the agent uses the configured bind addresses")
def uses_the_addresses(context: Context) -> None:
    context.trial.expect(host_network.uses_the_configured_addresses)


@then("the agent is set to stop before its successor starts")
def is_recreated(context: Context) -> None:
    context.trial.expect(host_network.stops_before_its_successor_starts)


@then("it is imported once, with one working agent")
def imported_with_one_agent(context: Context) -> None:
    context.trial.expect(registration.registered_once, *agent.ONE_WORKING_AGENT)
