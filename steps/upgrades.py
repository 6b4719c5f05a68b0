"""The present, held against a baseline."""

from behave import given, step
from behave.runner import Context

from fleet_acceptance.checks import upgrade
from fleet_acceptance.judge import selection


@given("a cluster that was there before the upgrade")
def earlier_cluster(context: Context) -> None:
    """With --baseline."""
    selection.of_the_baseline(context.judge)


@given("Rancher listed it before the upgrade")
def was_in_rancher(context: Context) -> None:
    context.judge.require(upgrade.was_in_rancher)


@given("Fleet knew it before the upgrade")
def was_in_fleet(context: Context) -> None:
    context.judge.require(upgrade.was_in_fleet)


@given("it had a CNI before the upgrade")
def had_a_cni(context: Context) -> None:
    context.judge.require(upgrade.had_a_cni)


@step("Rancher still has the same record of it")
def still_in_rancher(context: Context) -> None:
    context.judge.check(upgrade.still_exists, upgrade.still_in_rancher)


@step("Fleet still knows it")
def still_in_fleet(context: Context) -> None:
    context.judge.check(upgrade.still_exists, upgrade.still_in_fleet)


@step("it was not registered anew, unless the mode has changed")
def same_registration(context: Context) -> None:
    context.judge.check(upgrade.still_exists, upgrade.same_registration)


@step("it has every add-on that it had")
def add_ons_kept(context: Context) -> None:
    context.judge.check(upgrade.still_exists, upgrade.add_ons_kept)


@step("that CNI has never been removed")
def cni_kept(context: Context) -> None:
    context.judge.check(upgrade.still_exists, upgrade.cni_kept)
