"""ClusterClasses, their groups and their mappings."""

from behave import given, then
from behave.runner import Context

from fleet_acceptance.checks import classes, preconditions


@given("it is made from a class")
def has_class(context: Context) -> None:
    context.trial.require(preconditions.has_class)


@given("its class is shared from another namespace")
def shares_a_class(context: Context) -> None:
    context.trial.require(preconditions.shares_a_class)


@then("each class has a group that selects and counts its clusters")
def classes_have_groups(context: Context) -> None:
    context.trial.expect(classes.every_class_has_its_group)


@then("a group in its own namespace selects and counts it")
def is_member(context: Context) -> None:
    context.trial.expect(classes.member_of_its_group)


@then("the class's bundles are mapped to its namespace, and to no other")
def is_mapped(context: Context) -> None:
    context.trial.expect(classes.class_bundles_are_mapped)
