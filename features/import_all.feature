@import-all
Feature: Every marked cluster reaches Fleet
  A cluster that Fleet does not know, or cannot reach, gets none of its add-ons.
  Fleet also shows a cluster as Ready when it has sent it nothing, so these rules ask for more.
  A cluster is usually marked by the label cluster-api.cattle.io/rancher-auto-import=true,
  on the cluster or on its namespace.

  @id:unmarked
  Rule: A cluster that is not marked stays out of Fleet
    Fleet can install anything on a cluster that it manages, so its owner has to ask for that.

    # This scenario comes first, because a cluster that the run builds is marked right after it.
    @id:unmarked-stays-out @turtles-605
    Scenario: An unmarked cluster is not registered
      Given a cluster that is not marked for import
      Then Fleet does not know it
      And it stays that way

  @id:controllers
  Rule: The controllers that import clusters are at work
    Imported clusters keep running without them, so a stopped controller can go unnoticed
    until the next cluster is needed.

    @id:controllers-installed @turtles-1206
    Scenario: Each controller is installed once and is available
      Given the management cluster
      Then each controller is installed once
      And each controller is available

    @id:controllers-lead
    Scenario: No controller has silently stopped
      Given the management cluster
      Then each controller keeps renewing its lease

  @id:marked-is-managed
  Rule: A cluster that is marked for import is managed by Fleet

    @id:registered @critical @turtles-2156 @turtles-1402 @caapf-232
    Scenario: A marked cluster is registered in Fleet
      Given a cluster that is marked for import
      Then Fleet knows it

    @id:checked-in @critical @rancher-47514 @fleet-3830
    Scenario: Its agent has checked in recently
      Given a cluster that is marked for import
      Then its agent has checked in recently

    @id:bundles @critical @fleet-2943 @fleet-3830 @fleet-914 @rancher-40709
    Scenario: It has the bundles that are meant for it
      Given a cluster that is marked for import
      Then it has every bundle that targets it
      And it has no other bundle
      And exactly one bundle keeps its agent up to date
      And Fleet shows it as Ready

  @id:rancher-import
  Rule: What Turtles imports arrives in both Rancher and Fleet

    @id:rancher-connected @critical
    Scenario: The import into Rancher finishes
      Given any cluster
      And Turtles is meant to import it
      Then Rancher is connected to it

    @id:has-a-registrar
    Scenario: An imported cluster has a controller that registers it in Fleet
      Turtles and CAAPF read the import label in different ways, so both can skip a cluster.

      Given any cluster
      And Turtles is meant to import it
      Then Rancher or CAAPF is set to register it

  @id:classes @caapf
  Rule: Add-ons can be aimed at all clusters of a class
    CAAPF makes a Fleet group for each class. If the group selects no cluster,
    it still shows as Ready, and the add-ons that are aimed at it go nowhere.

    @id:class-group
    Scenario: Every ClusterClass has its cluster group
      Given the management cluster
      And CAAPF is set to group clusters by class
      Then each class has a group that selects and counts its clusters

    @id:group-member
    Scenario: A cluster is a member of its class's group
      Given a cluster that is marked for import
      And CAAPF is in use
      And it is made from a class
      Then a group in its own namespace selects and counts it

    @id:class-mapping
    Scenario: A class from another namespace brings its add-ons along
      Given a cluster that is marked for import
      And CAAPF is in use
      And its class is shared from another namespace
      Then the class's bundles are mapped to its namespace, and to no other

  @id:handover @caapf
  Rule: CAAPF hands Fleet what it needs to know
    Add-ons choose clusters by label and take their values from the cluster's description.

    @id:description @caapf-430
    Scenario: The Fleet cluster describes the CAPI cluster
      Given a cluster that is marked for import
      And CAAPF is in use
      Then its Fleet cluster is named after it
      And its Fleet cluster belongs to it
      And its Fleet cluster has its kubeconfig
      And its Fleet cluster has its labels
      And its Fleet cluster has its annotations
      And its Fleet cluster has its template values

    @id:agent-settings @caapf-430
    Scenario: The Fleet cluster carries the configured agent settings
      Given a cluster that is marked for import
      And CAAPF keeps Fleet up to date
      Then its Fleet cluster has the agent settings of the FleetAddonConfig
      And CAAPF can still update those settings

    @id:workspace @turtles-1329
    Scenario: The cluster's namespace can become a Fleet workspace
      Otherwise the cluster is missing from the Fleet pages in Rancher.

      Given a cluster that is marked for import
      And CAAPF is in use
      Then Rancher may use its namespace as a workspace
