@stories @turtles-622
Feature: The cluster that was listed twice
  Rancher and CAAPF each registered the same cluster, and each installed an agent.
  See it happen with --fault double-registration.

  Scenario: cluster1 is in Fleet once, with one agent
    Given the cluster "default/cluster1"
    Then Fleet lists it exactly once
    And it has exactly one Fleet agent across all namespaces
    And it stays that way
