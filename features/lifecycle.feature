@disruptive @workload
Feature: Clusters come, change and go
  Many regressions show only when something changes. These scenarios make the change,
  and only on clusters that the run created or was told are disposable.
  Each ends with the cluster imported and healthy: every step of its import has succeeded,
  from the controllers to the Ready nodes.

  @id:unattended
  Rule: A new cluster needs no manual step

    @id:new-cluster @critical @new-cluster @cni @caapf
    Scenario: A new cluster goes from no network to imported and working
      Given a cluster that this run created
      And CAAPF is in use
      And it is meant to get its CNI from Fleet
      Then its nodes had no network until Fleet delivered one
      And it is imported and healthy

  @id:in-step @caapf
  Rule: CAAPF keeps Fleet in sync with Cluster API

    @id:delete-all @delete-all @import-all
    Scenario: Deleted Fleet objects come back
      CAAPF notices such a deletion only if it is set to tie its objects to their cluster.

      Given a disposable cluster
      And CAAPF is set to delete its objects along with their cluster
      And it is imported and healthy
      When its Fleet cluster, groups and mapping are deleted
      Then they come back as new objects
      And it is imported and healthy

    @id:labels @labels @import-all @caapf-430
    Scenario: A new or changed label reaches Fleet
      The test label has x-k8s.io in its name, so Turtles does not copy it to Rancher.

      Given a disposable cluster
      And CAAPF keeps Fleet up to date
      And it is imported and healthy
      When it is labelled "fleet-acceptance/probe.x-k8s.io=added"
      Then Fleet shows it labelled "fleet-acceptance/probe.x-k8s.io=added"
      When it is labelled "fleet-acceptance/probe.x-k8s.io=changed"
      Then Fleet shows it labelled "fleet-acceptance/probe.x-k8s.io=changed"
      When the change is undone
      Then it is imported and healthy

  @id:agent-replacement @caapf @cni
  Rule: An agent on the host network survives being replaced

    @id:redeploy @redeploy @fleet-4432
    Scenario: A redeployed agent takes over
      Given a disposable cluster
      And CAAPF puts agents on the host network
      And it is imported and healthy
      When its agent is redeployed
      Then a new agent has replaced the old one
      And it is imported and healthy

    @id:move-ports @bind-addresses @turtles-2173
    Scenario: The agent moves to new bind addresses, and back to the old ones
      Given a disposable cluster
      And the agent settings of all clusters may be changed
      And its agent can be told where to listen
      And it is imported and healthy
      When the agents' bind addresses are changed
      Then a new agent listens on them
      When the change is undone
      Then a new agent listens on them
      And it is imported and healthy

  @id:removal-lasts
  Rule: Removal from Rancher lasts until it is undone
    A minute after the removal, Rancher deletes the namespace of Fleet's agent.
    So the suite waits for that, imports the cluster again, and has Fleet redeploy the agent.

    @id:removal @removal @uniqueness @turtles-589 @turtles-1587
    Scenario: A removed cluster stays out, and a new import lists it once
      Given a disposable cluster
      And Turtles is meant to import it
      And it is imported and healthy
      When it is removed from Rancher
      Then Rancher no longer lists it
      And it stays that way
      When Rancher has cleaned up, and the cluster is imported again
      Then Rancher lists it exactly once
      And it is imported and healthy
      And it stays that way

  @id:deletion-is-exact
  Rule: Deleting a cluster removes what was its own, and only that

    @id:deletion @deletion @housekeeping @caapf-366 @turtles-1572 @fleet-3237
    Scenario: A deleted cluster leaves nothing behind and takes nothing from its siblings
      A sibling is another cluster of the same class and namespace.
      Siblings share a ClusterGroup and a BundleNamespaceMapping in Fleet.

      Given a cluster that this run created
      And a sibling beside it, if the run was given one
      When it is deleted
      Then no finalizer holds it up
      And nothing that was made for it is left
      And its siblings keep the group and mapping that they shared
      And its sibling stays imported and healthy
