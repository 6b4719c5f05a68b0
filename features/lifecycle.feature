@disruptive
Feature: Clusters come, change and go
  Many regressions show only when something changes. These scenarios make the change,
  and only on clusters that the run created or was told are disposable.

  Rule: A new cluster needs no helping hand

    @critical @new-cluster @cni @caapf @workload
    Scenario: A new cluster goes from no network to imported and working
      Given a cluster that this run created
      And it is meant to get its CNI from Fleet
      Then its nodes had no network until Fleet delivered one
      And it is imported once, with one working agent
      And all its nodes are Ready
      And its pods have addresses in its pod CIDR

  @caapf
  Rule: CAAPF keeps Fleet in step with Cluster API

    @delete-all @import-all @workload
    Scenario: Deleted Fleet objects come back
      Given a disposable cluster that is imported
      And CAAPF owns what it creates
      When its Fleet cluster, groups and mapping are deleted
      Then they come back as new objects
      And it is imported once, with one working agent
      And it has every bundle that targets it, and no other

    @labels @import-all @caapf-430
    Scenario: A new or changed label reaches Fleet
      Given a disposable cluster that is imported
      And CAAPF keeps Fleet up to date
      When it is labelled "added"
      Then Fleet shows it labelled "added"
      When it is labelled "changed"
      Then Fleet shows it labelled "changed"

  @caapf @cni @workload
  Rule: An agent on the host network survives being replaced

    @redeploy @fleet-4432
    Scenario: A redeployed agent takes over
      Given a disposable cluster that is imported
      And CAAPF puts agents on the host network
      When its agent is redeployed
      Then a new agent has replaced the old one
      And it is imported once, with one working agent

    @bind-addresses @turtles-2173
    Scenario: The agent follows its bind addresses, there and back
      Given a disposable cluster that is imported
      And the agent settings of all clusters may be changed
      When the agents' bind addresses are changed
      Then a new agent listens on them and checks in
      When the change is undone
      Then a new agent listens on them and checks in

  Rule: Removal from Rancher lasts until it is undone

    @removal @uniqueness @turtles-589 @turtles-1587
    Scenario: A removed cluster stays out, and comes back once when asked
      Given a disposable cluster that is imported
      And Turtles has imported it into Rancher
      When it is removed from Rancher
      Then Rancher no longer lists it
      And it stays that way
      When it is imported again
      Then Rancher and Fleet each list it exactly once
      And it stays that way

  Rule: Deleting a cluster removes what was its own, and only that

    @deletion @housekeeping @caapf-366 @turtles-1572 @fleet-3237
    Scenario: A deleted cluster leaves nothing behind and takes nothing from its siblings
      Given a disposable cluster that can be spared
      When it is deleted
      Then no finalizer holds it up
      And nothing that was made for it is left
      And its siblings keep the group and mapping that they shared
