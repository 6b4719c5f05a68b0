"""Changes to disposable clusters, and how the system must answer them."""

from collections.abc import Callable

from behave import given, then, when
from behave.runner import Context

from fleet_acceptance.change import disruptions, selection
from fleet_acceptance.checks import (
    agent,
    host_network,
    preconditions,
    recovery,
    stated,
)
from fleet_acceptance.diagnosis import rules


@given("a cluster that this run created")
def created_cluster(context: Context) -> None:
    """With --provision."""
    selection.created(context.judge)


@given("a disposable cluster")
def disposable_cluster(context: Context) -> None:
    """One that --disposable names or the run created, with no failure so far but waived ones."""
    selection.disposable(context.judge)


@given("a second one beside it, which can be spared")
def spare_cluster(context: Context) -> None:
    healthy = rules.all_links_hold(context.judge.judging.results.waived())
    context.judge.require(preconditions.owned_by_its_cluster, healthy)
    selection.spare(context.judge, context.acceptance.run.provisioner)
    context.judge.require(preconditions.will_be_marked, healthy)


@given("the agent settings of all clusters may be changed")
def all_disposable(context: Context) -> None:
    context.judge.require(
        preconditions.uses_caapf, preconditions.kept_in_sync, preconditions.on_host_network
    )
    selection.all_disposable(context.judge)


@when("its Fleet cluster, groups and mapping are deleted")
def delete_fleet_objects(context: Context) -> None:
    context.deleted = {}
    _act(context, disruptions.delete_fleet_objects, context.deleted)


@then("they come back as new objects")
def came_back(context: Context) -> None:
    context.judge.check(recovery.came_back_new(context.deleted))


@when('it gets a label that says "{value}"')
def set_label(context: Context, value: str) -> None:
    _act(context, disruptions.set_probe_label, value)


@then('Fleet\'s copy of that label says "{value}"')
def label_reached_fleet(context: Context, value: str) -> None:
    context.judge.check(stated.has_fleet_labels({disruptions.PROBE_LABEL: value}))


@when("its agent is redeployed")
def redeploy_agent(context: Context) -> None:
    _act(context, disruptions.restart_agents)


@then("a new agent has replaced the old one")
def agent_was_replaced(context: Context) -> None:
    context.judge.check(recovery.agent_was_replaced)


@when("the agents' bind addresses are changed")
def move_addresses(context: Context) -> None:
    _act(context, disruptions.move_bind_addresses)


@when("the change is undone")
@when("Rancher has cleaned up, and the cluster is imported again")
def undo(context: Context) -> None:
    _act(context, disruptions.put_back)


@then("a new agent listens on them")
def agent_moved(context: Context) -> None:
    context.judge.check(
        recovery.agent_was_replaced,
        host_network.uses_the_configured_addresses,
        *agent.AT_WORK,
    )


@when("it is removed from Rancher")
def remove_from_rancher(context: Context) -> None:
    _act(context, disruptions.remove_from_rancher)


@then("Rancher no longer lists it")
def out_of_rancher(context: Context) -> None:
    context.judge.check(recovery.out_of_rancher)


@then("Rancher lists it exactly once")
def back_in_rancher(context: Context) -> None:
    context.judge.check(recovery.back_in_rancher)


@when("the spare one is deleted")
def delete_cluster(context: Context) -> None:
    _act(context, disruptions.delete_clusters)


@then("no finalizer holds it up")
def deletion_finished(context: Context) -> None:
    context.judge.check(recovery.deletion_finished)


@then("nothing that was made for it is left")
def left_nothing(context: Context) -> None:
    context.judge.check(recovery.left_nothing)


@then("its siblings keep the group and mapping that they shared")
def siblings_kept(context: Context) -> None:
    context.judge.check(recovery.siblings_kept_what_they_shared)


@then("the cluster that remains is imported and healthy")
def remaining_one_is_whole(context: Context) -> None:
    context.judge.judge_through({})
    healthy = rules.all_links_hold(context.judge.judging.results.waived())
    context.judge.check(recovery.one_remains, healthy)


def _act(context: Context, disruption: Callable[..., None], *arguments: object) -> None:
    changes = context.acceptance.run.changes_or_refusal()
    context.judge.act(lambda clusters: disruption(changes, clusters, *arguments))
