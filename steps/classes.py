"""ClusterClasses, their groups and their mappings."""

from behave import given, step
from behave.runner import Context

from fleet_acceptance.checks import classes, preconditions, stated


@given("it is made from a class")
def has_class(context: Context) -> None:
    context.judge.require(preconditions.has_class)


@given("its class is shared from another namespace")
def shares_a_class(context: Context) -> None:
    context.judge.require(preconditions.shares_a_class)


@step('it is a member of the group "{name}"')
def is_member_of(context: Context, name: str) -> None:
    """A ClusterGroup in the namespace of its Fleet cluster.

    Example: Then it is a member of the group "standard.classes"
    """
    context.judge.check(stated.is_member_of(name))


@step("each class has a group that selects and counts its clusters")
def classes_have_groups(context: Context) -> None:
    context.judge.check(preconditions.groups_classes, classes.every_class_has_its_group)


@step("a group in its own namespace selects and counts it")
def is_member(context: Context) -> None:
    context.judge.check(preconditions.has_class, classes.member_of_its_group)


@step("the class's bundles are mapped to its namespace, and to no other")
def is_mapped(context: Context) -> None:
    context.judge.check(preconditions.shares_a_class, classes.class_bundles_are_mapped)
