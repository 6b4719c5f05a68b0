"""How the installation is set up, and whether its controllers work."""

from behave import given, step
from behave.runner import Context

from fleet_acceptance.checks import controllers, preconditions


@given("CAAPF is in use")
def caapf_in_use(context: Context) -> None:
    context.judge.require(preconditions.uses_caapf)


@given("CAAPF is set to group clusters by class")
def groups_classes(context: Context) -> None:
    context.judge.require(preconditions.uses_caapf, preconditions.groups_classes)


@given("CAAPF keeps Fleet up to date")
def keeps_in_sync(context: Context) -> None:
    context.judge.require(preconditions.uses_caapf, preconditions.kept_in_sync)


@given("CAAPF is set to delete its objects along with their cluster")
def sets_owners(context: Context) -> None:
    context.judge.require(preconditions.uses_caapf, preconditions.owned_by_its_cluster)


@given("CAAPF puts agents on the host network")
def host_network(context: Context) -> None:
    context.judge.require(preconditions.uses_caapf, preconditions.on_host_network)


@given("Turtles is installed")
def turtles_installed(context: Context) -> None:
    context.judge.require(preconditions.under_turtles)


@given("Turtles is meant to import it")
def imported_by_turtles(context: Context) -> None:
    context.judge.require(preconditions.imported_by_turtles)


@given("Rancher registers clusters, not CAAPF")
def rancher_mode(context: Context) -> None:
    context.judge.require(preconditions.without_caapf)


@step("each controller is installed once")
def installed_once(context: Context) -> None:
    context.judge.check(controllers.installed_once)


@step("each controller is available")
def available(context: Context) -> None:
    context.judge.check(controllers.available)


@step("each controller keeps renewing its lease")
def renew_their_leases(context: Context) -> None:
    context.judge.check(controllers.renew_their_leases)
