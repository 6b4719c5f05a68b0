@migration
Feature: Turning CAAPF off loses nothing
  As Rancher takes over from CAAPF, each cluster gets a new name and namespace in Fleet.
  What was set up for the old ones does not follow by itself.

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
      Then the add-ons in the old namespaces are set to keep their resources

    @id:add-ons-follow @turtles-2315
    Scenario: Add-ons reach the cluster under its new name
      Then no add-on that was meant for it is stranded in the old namespaces
