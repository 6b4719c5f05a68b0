@uniqueness
Feature: One registration and one agent per cluster
  A cluster that Fleet knows twice gets every application twice,
  from two agents that undo each other's work.

  @id:once-in-fleet
  Rule: Fleet knows each cluster once

    @id:listed-once @critical @turtles-622
    Scenario: An imported cluster is listed once across all workspaces
      Given a cluster that is marked for import
      Then Fleet lists it exactly once
      And it stays that way

    @id:one-registrar @turtles-1880 @turtles-2176
    Scenario: Rancher and CAAPF agree on who registers a cluster
      Given a cluster that is marked for import
      Then either Rancher or CAAPF is set to register it in Fleet, and not both

  @id:once-in-rancher
  Rule: Rancher lists the clusters that are marked for it, once each

    @id:rancher-listing @turtles-589
    Scenario: Rancher lists a cluster once if it is marked, and otherwise not at all
      Given any cluster
      And Turtles is installed
      Then Rancher lists it once or never, as the first matching row says:
        | removed from Rancher | its import label | its namespace's import label | listed |
        | yes                  | any              | any                          | never  |
        | no                   | true             | any                          | once   |
        | no                   | false            | any                          | never  |
        | no                   | none             | true                         | once   |
        | no                   | none             | any                          | never  |
      And it stays that way

  @id:one-working-agent @workload
  Rule: Each cluster runs one working agent

    @id:one-agent @critical @turtles-622 @turtles-1247
    Scenario: One agent runs on the cluster, and it serves the cluster's registration
      Given a cluster that is marked for import
      Then it has exactly one Fleet agent across all namespaces
      And that agent serves its registration
      And once the agent has checked in, it stays that way

    @id:agent-at-work @fleet-3501
    Scenario: The agent is at work
      Given a cluster that is marked for import
      Then its agent is running
      And the agent has checked in since it started
