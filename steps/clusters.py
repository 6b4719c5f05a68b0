"""Which clusters a scenario is about, and what is expected of them over time."""

from behave import given, then, when
from behave.runner import Context

from fleet_acceptance.checks import preconditions
from fleet_acceptance.model.cluster import MANAGEMENT


@given("a cluster that is marked for import")
def marked_cluster(context: Context) -> None:
    context.trial.about(context.trial.session.scope.marked)


@given("a cluster that is not marked for import")
def unmarked_cluster(context: Context) -> None:
    context.trial.about(context.trial.session.scope.unmarked, "Every cluster is marked.")


@given("any cluster")
def any_cluster(context: Context) -> None:
    scope = context.trial.session.scope
    context.trial.about(scope.marked + scope.unmarked)


@given("the management cluster")
def management_cluster(context: Context) -> None:
    context.trial.about([MANAGEMENT])


@given("the management cluster as a whole")
def whole_installation(context: Context) -> None:
    context.trial.about([MANAGEMENT])
    context.trial.require(preconditions.whole_installation)


@given("the run watches it for a while")
def watched(context: Context) -> None:
    context.trial.require(preconditions.watched_over_time)


@when("its control plane is up")
def control_plane_is_up(context: Context) -> None:
    context.trial.require(preconditions.control_plane_is_up)


@then("it stays that way")
def stays(context: Context) -> None:
    context.trial.hold()
