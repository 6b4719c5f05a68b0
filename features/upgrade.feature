@upgrade
Feature: An upgrade loses nothing
  A cluster that has lost an add-on in an upgrade still shows as Ready.
  So these rules compare the installation with a snapshot from before the upgrade, the baseline.

  Background:
    Given a cluster that was there before the upgrade

  @id:nobody-drops-out
  Rule: No cluster drops out of Rancher or Fleet

    @id:still-in-rancher @critical
    Scenario: Rancher keeps the cluster
      Access rights and projects belong to Rancher's record of it. A new record has none of them.

      Given Rancher listed it before the upgrade
      Then Rancher still has the same record of it

    @id:still-in-fleet @critical
    Scenario: Fleet keeps the cluster
      Given Fleet knew it before the upgrade
      Then Fleet still knows it
      And it was not registered anew, unless the mode has changed

  @id:add-ons-survive
  Rule: A cluster keeps what was installed on it

    @id:add-ons-kept @critical
    Scenario: No add-on is lost
      Given Fleet knew it before the upgrade
      Then it has every add-on that it had

    @id:cni-kept @cni @workload
    Scenario: The CNI is not reinstalled
      Removing a network plugin, however briefly, cuts off the cluster's pods.

      Given it had a CNI before the upgrade
      Then that CNI has never been removed
