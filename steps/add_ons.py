"""The add-ons that Fleet delivers."""

from behave import register_type, step
from behave.runner import Context

from fleet_acceptance.bdd.tables import with_table
from fleet_acceptance.checks import (
    bundles,
    installed,
    named_add_ons,
    pauses,
    sources,
    webhooks,
)
from fleet_acceptance.checks.findings import Check, all_of
from fleet_acceptance.model import version_range

register_type(AddOn=named_add_ons.parse_name, VersionRange=version_range.parse)


@step('the add-on "{name}" is ready on it')
def is_ready_on_it(context: Context, name: str) -> None:
    """The name of a Bundle, HelmOp or GitRepo, with or without its namespace.

    Example: Then the add-on "calico-cni" is ready on it
    """
    context.judge.check(named_add_ons.is_ready(name))


@step('the add-on "{name}" is ready on it at version "{version:VersionRange}"')
def is_ready_at(context: Context, name: str, version: version_range.VersionRange) -> None:
    """The version of the chart that Fleet has applied to the cluster, or a range.

    Example: Then the add-on "calico-cni" is ready on it at version ">=3.28, <4"
    """
    context.judge.check(named_add_ons.is_ready_at(name, version))


@step('the add-on "{name}" is absent from it')
def is_absent_from_it(context: Context, name: str) -> None:
    """The add-on must exist somewhere in Fleet, so that a misspelt name cannot pass.

    Example: Then the add-on "kindnet-cni" is absent from it
    """
    context.judge.check(named_add_ons.is_absent(name))


@step('the retired add-on "{name:AddOn}" is absent from it')
def is_retired(context: Context, name: str) -> None:
    """For an add-on that may no longer exist anywhere.

    Example: Then the retired add-on "flannel" is absent from it
    """
    context.judge.check(named_add_ons.is_retired(name))


@step("its add-ons are:")
@with_table("add-on", "state", optional=("version",), read_row=named_add_ons.is_as_the_row_says)
def are_as_the_table_says(context: Context, rows: list[Check]) -> None:
    """The state is ready, absent or retired. The column `version` may be left out.

    Example: Then its add-ons are:
      | add-on      | state  | version |
      | calico-cni  | ready  | 3.29.x  |
      | kindnet-cni | absent |         |
    """
    context.judge.check(all_of(*rows))


@step("it has every bundle that targets it")
def has_its_bundles(context: Context) -> None:
    context.judge.check(bundles.has_its_bundles, bundles.leave_no_doubt)


@step("it has no other bundle")
def has_no_other(context: Context) -> None:
    context.judge.check(bundles.has_no_other)


@step("exactly one bundle keeps its agent up to date")
def one_holds_its_agent(context: Context) -> None:
    context.judge.check(bundles.one_holds_its_agent)


@step("Fleet shows it as Ready")
def is_ready(context: Context) -> None:
    context.judge.check(bundles.is_ready)


@step("Fleet has accepted every HelmOp and GitRepo that targets it")
def all_accepted(context: Context) -> None:
    context.judge.check(sources.all_accepted)


@step("every paused add-on has been installed on it at least once")
def no_pause_keeps_one_away(context: Context) -> None:
    context.judge.check(pauses.none_keeps_an_add_on_away)


@step("it gets every add-on that other clusters get for the same labels or class")
def none_passes_it_by(context: Context) -> None:
    context.judge.check(sources.none_passes_it_by)


@step("what Fleet reports as ready is on the cluster")
def all_are_there(context: Context) -> None:
    context.judge.check(installed.all_are_there)


@step("every webhook that can refuse an add-on on it has a working server")
def webhooks_have_servers(context: Context) -> None:
    context.judge.check(webhooks.let_add_ons_in)
