"""A workload cluster's network plugin, nodes and pods."""

from behave import given, register_type, step, then
from behave.runner import Context

from fleet_acceptance.checks import (
    cni,
    nodes,
    plugins,
    preconditions,
    services,
    stated,
)

register_type(Cidrs=stated.parse_cidrs)


@given("it is meant to get its CNI from Fleet")
def cni_from_fleet(context: Context) -> None:
    context.judge.require(preconditions.control_plane_is_up, cni.comes_from_fleet)


@given("nothing else gives its nodes a network")
def no_other_network(context: Context) -> None:
    """Does not apply where a provider's plugin runs, and Fleet's only adds policy."""
    context.judge.require(cni.nothing_else_gives_a_network)


@given("it is meant to get its addresses from Calico")
def addresses_from_calico(context: Context) -> None:
    """Applies whoever installed Calico."""
    context.judge.require(preconditions.control_plane_is_up, cni.calico_hands_out_addresses)


@step("Fleet has installed the CNI")
def delivered_by_fleet(context: Context) -> None:
    context.judge.check(cni.delivered_by_fleet)


@step("the CNI runs on every node")
def cni_is_running(context: Context) -> None:
    context.judge.check(cni.is_running)


@step("Calico's address pools lie in the cluster's pod CIDR")
def pools_lie_in_the_pod_cidr(context: Context) -> None:
    context.judge.check(cni.calico_hands_out_addresses, cni.pools_lie_in_the_pod_cidr)


@step("all its nodes are Ready")
def nodes_are_ready(context: Context) -> None:
    context.judge.check(nodes.are_ready)


@step("its network plugin runs on every node, whoever brought it")
def plugins_run(context: Context) -> None:
    context.judge.check(plugins.plugins_run)


@step("kube-proxy runs on every node, if the cluster has it")
def proxy_runs(context: Context) -> None:
    context.judge.check(services.proxy_runs)


@step("its DNS server runs")
def dns_runs(context: Context) -> None:
    context.judge.check(services.dns_runs)


@step("its pods have addresses")
def pods_have_addresses(context: Context) -> None:
    context.judge.check(nodes.pods_have_addresses)


@step("the addresses are from its pod CIDR, unless its network plugin has a range of its own")
def addresses_lie_in_the_pod_cidr(context: Context) -> None:
    context.judge.check(cni.takes_addresses_from_the_pod_cidr, nodes.addresses_lie_in_the_pod_cidr)


@step('its pod network is "{cidrs:Cidrs}"')
def pod_network_is(context: Context, cidrs: list[str]) -> None:
    """The cluster declares these ranges, if any, and its pods have addresses in them.

    Example: Then its pod network is "10.42.0.0/16"
    """
    context.judge.check(stated.pod_network_is(cidrs))


@then("its nodes had no network until Fleet delivered one")
def no_network_at_first(context: Context) -> None:
    context.judge.check(
        cni.delivered_by_fleet,
        cni.is_running,
        cni.no_network_before_the_plugin,
    )
