"""Which clusters a scenario is about, and what is expected of them over time."""

from behave import given, register_type, step, then
from behave.runner import Context

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks import preconditions
from fleet_acceptance.diagnosis import rules
from fleet_acceptance.judge import selection
from fleet_acceptance.kube import clock
from fleet_acceptance.model import selector_syntax
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.model.links import Link
from fleet_acceptance.report.verdict import Status


def _timed_link(name: str) -> Link:
    if name not in rules.TIMED:
        raise CannotJudge(f"`{name}` is not one of these links: {', '.join(rules.TIMED)}.")
    return Link(name)


register_type(
    Selector=selector_syntax.parse,
    TimedLink=_timed_link,
    Seconds=lambda text: clock.duration(text, "The time"),
)


@given('the cluster "{name}"')
def named_cluster(context: Context, name: str) -> None:
    """NAMESPACE/NAME, or the name alone if no other cluster has it.

    Example: Given the cluster "default/cluster1"
    """
    selection.named(context.judge, name)


@given('a cluster labelled "{selector:Selector}"')
def labelled_cluster(context: Context, selector: selector_syntax.Selector) -> None:
    """Each CAPI cluster that the selector matches, as with `kubectl -l`.

    Example: Given a cluster labelled "cni in (calico, cilium), env!=prod"
    """
    selection.labelled(context.judge, selector)


@given('a cluster of class "{name}"')
def cluster_of_class(context: Context, name: str) -> None:
    """Each cluster of the ClusterClass NAME or NAMESPACE/NAME.

    Example: Given a cluster of class "classes/standard"
    """
    selection.of_class(context.judge, name)


@given("a cluster that is marked for import")
def marked_cluster(context: Context) -> None:
    context.judge.choose(context.judge.judging.scope.in_any_run(marked=True))


@given("a cluster that is not marked for import")
def unmarked_cluster(context: Context) -> None:
    if_none = Status.NOT_APPLICABLE, "Every cluster is marked."
    scope = context.judge.judging.scope
    context.judge.choose(scope.in_any_run(marked=False), if_none)
    if new := set(scope.created) & set(scope.unmarked):
        # No controller would take such a cluster before that, so the hold counts from there.
        is_up = preconditions.control_plane_is_up
        context.judge.require(lambda cluster: is_up(cluster) if cluster.key in new else [])


@given("any cluster")
def any_cluster(context: Context) -> None:
    scope = context.judge.judging.scope
    context.judge.choose([*scope.all, *scope.elsewhere])


@given("the management cluster")
def management_cluster(context: Context) -> None:
    context.judge.choose([MANAGEMENT])


@given("the management cluster as a whole")
def whole_installation(context: Context) -> None:
    """Does not apply to a run of only some clusters."""
    context.judge.choose([MANAGEMENT])
    context.judge.require(preconditions.whole_installation)


@given("the run watches it for a while")
def watched(context: Context) -> None:
    context.judge.require(preconditions.watched_over_time)


@step("its control plane is up")
def control_plane_is_up(context: Context) -> None:
    context.judge.check(preconditions.control_plane_is_up)


@step("it is imported and healthy")
def is_healthy(context: Context) -> None:
    """Every link of its import holds, but for findings that this run has waived."""
    context.judge.check(rules.all_links_hold(context.judge.judging.results.waived()))


@then('the link "{link:TimedLink}" of its import took at most {time:Seconds}')
def link_was_quick(context: Context, link: Link, time: float) -> None:
    """From the link before it. The links are: in Rancher, in Fleet, agent installed,
    agent running, agent registered, checked in, add-ons delivered, nodes Ready, Rancher connected.

    Example: Then the link "in Fleet" of its import took at most 2m
    """
    context.judge.check(rules.took_at_most(link, time))


@then("it stays that way")
def stays(context: Context) -> None:
    """What the Thens since the last When expect is watched for the time of --hold."""
    context.judge.hold()
