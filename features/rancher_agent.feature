@rancher-agent @workload
Feature: Rancher keeps its connection to an imported cluster
  Rancher reaches a cluster through an agent of its own, which is not Fleet's.

  @id:connected-is-connected
  Rule: A cluster that Turtles imports runs Rancher's agent

    @id:rancher-agent-runs
    Scenario: Rancher's agent runs on the cluster
      Given a cluster that is marked for import
      And Turtles is meant to import it
      Then Rancher's agent runs on it
