@migration
Feature: Turning CAAPF off loses nothing
  As Rancher takes over from CAAPF, each cluster gets a new name and namespace in Fleet.
  Add-ons that were aimed at the old name or namespace do not follow by themselves.

  Background:
    Given a cluster that is marked for import
    And Rancher has taken over from CAAPF

  @id:deletable-without-caapf
  Rule: A cluster can still be deleted without CAAPF

    @id:no-caapf-finalizer @turtles-2303
    Scenario: No cluster waits for a CAAPF that is gone
      Then it does not carry CAAPF's finalizer

  @id:add-ons-without-caapf
  Rule: A cluster keeps its add-ons without CAAPF

    @id:resources-kept @turtles-2464
    Scenario: What the old agent installed stays installed
      The new agent uninstalls every add-on that no longer reaches the cluster, unless told not to.

      Then the add-ons in the old namespaces are set to keep their resources

    @id:add-ons-follow @turtles-2315
    Scenario: Add-ons reach the cluster under its new name
      Then every add-on that reached it under CAAPF still reaches it
