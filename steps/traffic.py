"""Traffic between pods, and nodes that join later."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from behave import given, then, when
from behave.runner import Context

from fleet_acceptance.change import probe, selection, workers
from fleet_acceptance.checks import nodes, traffic

T = TypeVar("T")


@given("a disposable cluster whose nodes are Ready")
def cluster_with_ready_nodes(context: Context) -> None:
    """Whatever else has failed on it, since traffic needs only its nodes."""
    selection.disposable(context.judge)
    context.judge.require(traffic.nodes_run_containers, nodes.are_ready)


@given("its nodes can run a probe")
def can_run_a_probe(context: Context) -> None:
    """They are Linux nodes with a container runtime, and not the management cluster's."""
    context.judge.require(traffic.nodes_run_containers)
    _for_each(context, probe.keep_off_the_management_cluster)


@given("it has workers that can be scaled")
def has_workers(context: Context) -> None:
    _for_each(context, workers.group_to_scale)


@when("a probe sends traffic from each node")
def send_traffic(context: Context) -> None:
    context.judge.require(traffic.nodes_run_containers)
    image = context.acceptance.run.settings.probe_image
    probes = context.probes = _act(context, partial(probe.serve, image=image))
    context.judge.require(traffic.servers_are_up(probes))
    _act(context, partial(probe.send, probes=probes, image=image))


@then("pods on different nodes reach each other")
def pods_reach_each_other(context: Context) -> None:
    context.judge.check(traffic.pods_reach_each_other(context.probes))


@then("a pod on each node reaches a Service by its name")
def service_is_reached(context: Context) -> None:
    context.judge.check(traffic.service_is_reached(context.probes))


@when("a worker joins it")
def add_worker(context: Context) -> None:
    changes = context.acceptance.run.changes_or_refusal()
    context.judge.require(nodes.are_ready)
    context.new_nodes = {}
    newest_has_joined = workers.have_joined(changes, context.new_nodes)
    context.judge.check(newest_has_joined, polled=True)
    _act(context, workers.add_one)
    context.judge.check(newest_has_joined, polled=True)


@then("the new node exchanges traffic with the others")
def new_node_has_traffic(context: Context) -> None:
    context.judge.check(traffic.new_node_is_connected(context.probes, context.new_nodes))


@then("it has no more nodes than before")
def back_to_size(context: Context) -> None:
    context.judge.check(traffic.new_node_is_gone(context.new_nodes))


def _for_each(context: Context, work: Callable[..., T]) -> dict[str, T]:
    changes = context.acceptance.run.changes_or_refusal()
    return selection.for_each(context.judge, partial(work, changes))


def _act(context: Context, change: Callable[..., T]) -> dict[str, T]:
    done: dict[str, T] = {}
    context.acceptance.run.end_read_only_part()  # In case the feature lacks the tag @disruptive.
    context.judge.act(lambda _: done.update(_for_each(context, change)))
    return done
