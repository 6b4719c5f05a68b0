@import-all
Feature: Every marked cluster reaches Fleet
  A cluster that Fleet does not know, or cannot reach, gets none of its add-ons.
  Fleet calls a cluster with nothing to do "Ready", so these rules ask for more.

  Rule: A cluster that is marked for import is managed by Fleet

    @critical @turtles-2156 @turtles-1402 @caapf-232
    Scenario: A marked cluster is registered in Fleet
      Given a cluster that is marked for import
      When its control plane is up
      Then Fleet knows it

    @critical @rancher-47514 @fleet-3830
    Scenario: Its agent has checked in recently
      Given a cluster that is marked for import
      When it has been registered
      Then its agent has checked in recently

    @critical @fleet-2943 @fleet-3830 @fleet-914 @rancher-40709
    Scenario: It has the bundles that are meant for it
      Given a cluster that is marked for import
      When its import has finished
      Then it has every bundle that targets it, and no other
      And Fleet shows it as Ready

  Rule: A cluster that is not marked stays out of Fleet
    Fleet can install anything on a cluster that it manages, so its owner has to ask for that.

    @turtles-605
    Scenario: An unmarked cluster is not registered
      Given a cluster that is not marked for import
      Then Fleet does not know it
      And it stays that way

  @caapf
  Rule: Add-ons can be aimed at all clusters of a class
    A group that selects nothing is Ready too, and its add-ons go nowhere.

    Scenario: Every ClusterClass has its cluster group
      Given the management cluster
      And CAAPF is set to group clusters by class
      Then each class has a group that selects and counts its clusters

    Scenario: A cluster is a member of its class's group
      Given a cluster that is marked for import
      And CAAPF is in use
      And it is made from a class
      When it has been registered
      Then a group in its own namespace selects and counts it

    Scenario: A class from another namespace brings its add-ons along
      Given a cluster that is marked for import
      And CAAPF is in use
      And its class is shared from another namespace
      When it has been registered
      Then the class's bundles are mapped to its namespace, and to no other

  @caapf
  Rule: CAAPF hands Fleet what it needs to know
    Add-ons choose clusters by label and take their values from the cluster's description.

    @caapf-430
    Scenario: The Fleet cluster describes the CAPI cluster
      Given a cluster that is marked for import
      And CAAPF is in use
      When it has been registered
      Then its Fleet cluster has its name, owner, labels, annotations and template values

    @caapf-430
    Scenario: The Fleet cluster carries the configured agent settings
      Given a cluster that is marked for import
      And CAAPF keeps Fleet up to date
      When it has been registered
      Then its Fleet cluster has the agent settings of the FleetAddonConfig
      And CAAPF can still change them

    @turtles-1329
    Scenario: The cluster's namespace can become a Fleet workspace
      Given a cluster that is marked for import
      And CAAPF is in use
      When it has been registered
      Then Rancher may use its namespace as a workspace
