"""A step of one's own."""

from behave import then

from fleet_acceptance import check


@then("it has at least {count:d} nodes")
@check
def enough_nodes(cluster, count):
    nodes = cluster.workload.list("v1", "Node")
    assert len(nodes) >= count, f"{cluster.name} has only {len(nodes)} nodes"
