"""The add-ons that Fleet delivers."""

from behave import step
from behave.runner import Context

from fleet_acceptance.bdd.tables import rows_of
from fleet_acceptance.checks import bundles, installed, pauses, sources, stated


@step('the add-on "{name}" is ready on it')
def is_ready_on_it(context: Context, name: str) -> None:
    """The name of a Bundle, HelmOp or GitRepo, with or without its namespace."""
    context.judge.check(stated.add_on_is_ready(name))


@step('the add-on "{name}" is absent from it')
def is_absent_from_it(context: Context, name: str) -> None:
    context.judge.check(stated.add_on_is_absent(name))


@step('the retired add-on "{name}" is absent from it')
def is_retired(context: Context, name: str) -> None:
    """For an add-on that may no longer exist anywhere."""
    context.judge.check(stated.retired_add_on_is_absent(name))


@step("its add-ons are:")
def are_as_the_table_says(context: Context) -> None:
    """A table with the columns `add-on` and `state`, which is ready, absent or retired."""
    context.judge.check(stated.add_ons_are(rows_of(context)))


@step("it has every bundle that targets it")
def has_its_bundles(context: Context) -> None:
    context.judge.check(bundles.has_its_bundles, bundles.leave_no_doubt)


@step("it has no other bundle")
def has_no_other(context: Context) -> None:
    context.judge.check(bundles.has_no_other)


@step("one bundle holds its agent")
def one_holds_its_agent(context: Context) -> None:
    context.judge.check(bundles.one_holds_its_agent)


@step("Fleet shows it as Ready")
def is_ready(context: Context) -> None:
    context.judge.check(bundles.is_ready)


@step("Fleet has accepted every HelmOp and GitRepo that targets it")
def all_accepted(context: Context) -> None:
    context.judge.check(sources.all_accepted)


@step("no pause has kept an add-on from ever arriving")
def no_pause_keeps_one_away(context: Context) -> None:
    context.judge.check(pauses.none_keeps_an_add_on_away)


@step("no add-on that is meant for it reaches only its neighbours")
def none_passes_it_by(context: Context) -> None:
    context.judge.check(sources.none_passes_it_by)


@step("what Fleet reports as ready is on the cluster")
def all_are_there(context: Context) -> None:
    context.judge.check(installed.all_are_there)
