"""What stays behind after deletions, rewrites and the move from CAAPF."""

from behave import given, then
from behave.runner import Context

from fleet_acceptance.checks import housekeeping, migration, steadiness


@then("no Fleet or Rancher object belongs to a cluster or class that is gone")
def nothing_left(context: Context) -> None:
    context.judge.check(housekeeping.nothing_is_left_behind)


@then("no finalizer of CAAPF, Turtles or Fleet is holding up a deletion")
def nothing_stuck(context: Context) -> None:
    context.judge.check(housekeeping.no_deletion_is_stuck)


@then("it has the finalizers that make CAAPF and Turtles clean up after it")
def has_finalizers(context: Context) -> None:
    context.judge.check(housekeeping.will_be_cleaned_up)


@then("its objects are not rewritten over and over")
def comes_to_rest(context: Context) -> None:
    context.judge.check(steadiness.comes_to_rest)


@then("the agent is not restarted over and over")
def agent_comes_to_rest(context: Context) -> None:
    context.judge.check(steadiness.agent_is_left_running)


@then("Fleet keeps only its latest registration requests")
def no_pile_up(context: Context) -> None:
    context.judge.check(housekeeping.requests_do_not_pile_up)


@given("Rancher has taken over from CAAPF")
def caapf_was_there(context: Context) -> None:
    context.judge.require(migration.caapf_was_there)


@then("it does not carry CAAPF's finalizer")
def no_caapf_finalizer(context: Context) -> None:
    context.judge.check(migration.no_caapf_finalizer)


@then("every add-on that reached it under CAAPF still reaches it")
def add_ons_arrive(context: Context) -> None:
    context.judge.check(migration.add_ons_still_arrive)


@then("the add-ons in the old namespaces are set to keep their resources")
def add_ons_stay(context: Context) -> None:
    context.judge.check(migration.add_ons_stay_installed)
