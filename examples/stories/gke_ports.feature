@stories @turtles-2173
Feature: Calico on nodes that hold port 8080
  GKE's nodes use the port on which Fleet's agent serves its metrics. An agent that cannot open it
  delivers nothing, not even the network. See it happen with --fault host-port-taken.

  Background:
    Given a cluster labelled "cni=calico"

  Scenario: The agent keeps out of the way
    Then its agent listens on ports 18080 and 18081
    And its agent has the same version as Fleet

  Scenario: Calico arrives, and nothing competes with it
    Then the add-on "calico-cni" is ready on it at version "0.0.1"
    And the add-on "kindnet-cni" is absent from it

  Scenario: Every node has the cluster's own pod network
    Then its pod network is "10.42.0.0/16"
    And it has at least 2 nodes
