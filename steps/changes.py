"""Changes to disposable clusters, and how the system must answer them."""

from collections.abc import Callable
from functools import partial

from behave import given, register_type, then, when
from behave.runner import Context

from fleet_acceptance.change import disruptions, selection, workers
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.checks import agent, host_network, preconditions, recovery
from fleet_acceptance.checks.findings import Check
from fleet_acceptance.diagnosis import rules
from fleet_acceptance.model import selector_syntax
from fleet_acceptance.run.run import Run

register_type(Labels=selector_syntax.parse_labels)


@given("a cluster that this run created")
def created_cluster(context: Context) -> None:
    """With --provision, once its workers have joined."""
    reason = "This run did not create the cluster. Enable this with --provision FILE."
    selection.among(context.judge, context.judge.judging.scope.created, reason)
    selection.spare_those_that_failed(context.judge)
    context.judge.check(workers.have_joined(context.acceptance.run.changes, {}), polled=True)


@given("a disposable cluster")
def disposable_cluster(context: Context) -> None:
    """One that --disposable names or the run created, with no failure so far but waived ones."""
    selection.disposable(context.judge)
    selection.spare_those_that_failed(context.judge)


@given("a sibling beside it, if the run was given one")
def sibling(context: Context) -> None:
    """Builds the second cluster that --sibling describes, and waits until both are healthy."""
    judge, provisioner = context.judge, context.acceptance.run.provisioner
    judge.require(preconditions.owned_by_its_cluster, _is_healthy(context))
    context.siblings = {}
    if provisioner and provisioner.siblings:
        judge.act(lambda _: provisioner.add_siblings())
        context.siblings = provisioner.siblings
        judge.judge_through(context.siblings)
        judge.require(_is_healthy(context))
        judge.judge_through({})


@given("the agent settings of all clusters may be changed")
def all_disposable(context: Context) -> None:
    context.judge.require(
        preconditions.uses_caapf, preconditions.kept_in_sync, preconditions.on_host_network
    )
    selection.for_each(context.judge, partial(disruptions.may_move_agents, _changes(context)))


@when("its Fleet cluster, groups and mapping are deleted")
def delete_fleet_objects(context: Context) -> None:
    context.deleted = {}
    _act(context, disruptions.delete_fleet_objects, context.deleted)


@then("they come back as new objects")
def came_back(context: Context) -> None:
    context.judge.check(recovery.came_back_new(context.deleted))


@when('it is labelled "{labels:Labels}"')
def set_labels(context: Context, labels: dict[str, str]) -> None:
    """Labels the CAPI cluster, until the scenario ends. The cluster must be disposable.

    Example: When it is labelled "ring=canary"
    """
    _act(context, disruptions.set_labels, labels)


@when('its label "{name}" is removed')
def remove_label(context: Context, name: str) -> None:
    """Takes a label off the CAPI cluster, until the scenario ends.

    Example: When its label "ring" is removed
    """
    _act(context, disruptions.set_labels, {name: None})


@when("this Fleet manifest is applied:")
def apply_manifest(context: Context) -> None:
    """Creates the objects of the doc string, until the scenario ends.

    They may reach only disposable clusters. ${CLUSTER_NAME} and ${NAMESPACE} are those of the
    cluster in Fleet, and an object with no namespace goes to that one.
    """
    _act(context, disruptions.apply_manifest, context.text or "")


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
@when("the worker is taken away")
@when("Rancher has cleaned up, and the cluster is imported again")
def undo(context: Context) -> None:
    _act(context, lambda changes, _: changes.put_back())


@then("a new agent listens on them")
def agent_moved(context: Context) -> None:
    context.judge.check(
        recovery.agent_was_replaced,
        host_network.uses_the_configured_addresses,
        *agent.AT_WORK,
    )


@when("it is removed from Rancher")
def remove_from_rancher(context: Context) -> None:
    selection.for_each(context.judge, partial(disruptions.keep_a_way_in, _changes(context)))
    _act(context, disruptions.remove_from_rancher)


@then("Rancher no longer lists it")
def out_of_rancher(context: Context) -> None:
    context.judge.check(recovery.out_of_rancher)


@then("Rancher lists it exactly once")
def back_in_rancher(context: Context) -> None:
    context.judge.check(recovery.back_in_rancher)


@when("it is deleted")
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


@then("its sibling stays imported and healthy")
def sibling_is_healthy(context: Context) -> None:
    context.judge.judge_through(context.siblings)
    context.judge.check(recovery.has_a_sibling(context.siblings), _is_healthy(context))


def _is_healthy(context: Context) -> Check:
    return rules.all_links_hold(context.judge.judging.results.waived())


def _changes(context: Context) -> Changes:
    run: Run = context.acceptance.run
    return run.changes_or_refusal()


def _act(context: Context, disruption: Callable[..., None], *arguments: object) -> None:
    context.acceptance.run.end_read_only_part()  # In case the feature lacks the tag @disruptive.
    context.judge.act(lambda clusters: disruption(_changes(context), clusters, *arguments))
