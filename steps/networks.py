"""A workload cluster's network plugin, nodes and pods."""

from behave import given, then, when
from behave.runner import Context

from fleet_acceptance.checks import cni_intent, network, preconditions, registration


@given("it is meant to get its CNI from Fleet")
def cni_from_fleet(context: Context) -> None:
    context.trial.require(
        preconditions.uses_caapf, preconditions.control_plane_is_up, cni_intent.comes_from_fleet
    )


@given("it is meant to get Calico from Fleet")
def calico_from_fleet(context: Context) -> None:
    cni_from_fleet(context)
    context.trial.require(cni_intent.is_calico)


@when("its CNI is running")
def cni_has_started(context: Context) -> None:
    context.trial.require(network.plugin_is_running)


@then("Fleet has installed the CNI")
def delivered_by_fleet(context: Context) -> None:
    context.trial.expect(network.delivered_by_fleet)


@then("the CNI runs on every node")
def cni_is_running(context: Context) -> None:
    context.trial.expect(network.plugin_is_running)


@then("Calico's address pool is the cluster's pod CIDR")
def pool_is_the_pod_cidr(context: Context) -> None:
    context.trial.expect(network.pool_is_the_pod_cidr)


@then("all its nodes are Ready")
def nodes_are_ready(context: Context) -> None:
    context.trial.expect(network.nodes_are_ready)


@then("its pods have addresses in its pod CIDR")
def pods_have_addresses(context: Context) -> None:
    context.trial.expect(network.pods_have_addresses)


@then("its nodes had no network until Fleet delivered one")
def no_network_at_first(context: Context) -> None:
    context.trial.expect(
        registration.registered,
        network.delivered_by_fleet,
        network.plugin_is_running,
        network.no_network_before_the_plugin,
    )
