"""Fleet's agent on a workload cluster."""

from behave import given, step, then
from behave.runner import Context

from fleet_acceptance.checks import agent, host_network, stated
from fleet_acceptance.checks.findings import all_of


@step("its agent has been installed")
def has_been_installed(context: Context) -> None:
    context.judge.check(agent.is_installed)


@step("its agent is running")
def is_running(context: Context) -> None:
    context.judge.check(agent.is_running)


@step("its agent has checked in")
def has_checked_in(context: Context) -> None:
    context.judge.check(agent.has_checked_in)


@step("its agent has checked in recently")
def checked_in_recently(context: Context) -> None:
    context.judge.check(agent.checked_in_recently)


@step("the agent has checked in since it started")
def checked_in_since_it_started(context: Context) -> None:
    context.judge.check(agent.checked_in_since_it_started)


@step("its agent has the same version as Fleet")
def has_fleets_version(context: Context) -> None:
    """By the tags of their images."""
    context.judge.check(all_of(stated.agent_has_fleets_version, agent.is_running))


@step("it has exactly one Fleet agent across all namespaces")
def is_the_only_one(context: Context) -> None:
    context.judge.check(agent.is_the_only_one)


@step("that agent serves its registration")
def serves_the_registration(context: Context) -> None:
    context.judge.check(agent.serves_the_registration)


@then("once the agent has checked in, it stays that way")
def stays_once_checked_in(context: Context) -> None:
    # Until then Fleet may replace the agent as part of the import.
    if context.judge.judging.expectations.hold:
        context.judge.require(agent.has_checked_in)
    context.judge.hold()


@step("the agent can start on a node that has no network")
def starts_without_a_network(context: Context) -> None:
    """It is on the host network, and tolerates the taints of new nodes."""
    context.judge.check(host_network.starts_without_a_network)


@given("its agent can be told where to listen")
def can_be_moved(context: Context) -> None:
    """Fleet's agent can from 0.13 on."""
    context.judge.require(host_network.can_be_moved)


@step("the agent uses the configured bind addresses")
def uses_the_addresses(context: Context) -> None:
    context.judge.check(host_network.uses_the_configured_addresses)


@step("its agent listens on ports {metrics:d} and {probes:d}")
def listens_on(context: Context, metrics: int, probes: int) -> None:
    """Example: Then its agent listens on ports 18080 and 18081"""
    context.judge.check(stated.agent_listens_on(metrics, probes))


@step("the agent is set to stop before its successor starts")
def is_recreated(context: Context) -> None:
    context.judge.check(host_network.stops_before_its_successor_starts)
