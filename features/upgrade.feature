@upgrade
Feature: An upgrade loses nothing
  What an upgrade takes away leaves no trace: a cluster with fewer add-ons is just as Ready.
  These rules hold the present against a baseline, which was taken before the upgrade.

  Background:
    Given a cluster that was there before the upgrade

  @id:nobody-drops-out
  Rule: No cluster drops out of Rancher or Fleet

    @id:still-in-rancher @critical
    Scenario: Rancher keeps the cluster
      Access rights and projects hang on Rancher's record, and a new record has none of them.

      Given Rancher listed it then
      Then Rancher still has the same record of it

    @id:still-in-fleet @critical
    Scenario: Fleet keeps the cluster
      Given Fleet knew it then
      Then Fleet still knows it
      And it was not registered anew, unless the mode has changed

  @id:add-ons-survive
  Rule: A cluster keeps what was installed on it

    @id:add-ons-kept @critical
    Scenario: No add-on is lost
      Given Fleet knew it then
      Then it has every add-on that it had

    @id:cni-kept @cni @workload
    Scenario: The CNI is not reinstalled
      Removing a network plugin, however briefly, cuts off the cluster's pods.

      Given it had a CNI then
      Then that CNI has never been removed
