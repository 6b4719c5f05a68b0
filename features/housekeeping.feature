@housekeeping
Feature: The management cluster stays tidy
  Leftovers, stuck deletions and endless rewrites break nothing on the first day.
  They slow the management cluster down until something does break.

  @id:gone-is-gone
  Rule: A deleted cluster goes away completely

    @id:no-leftovers @fleet-3237 @fleet-3588 @fleet-1807
    Scenario: Nothing is left of clusters and classes that are gone
      Given the management cluster as a whole
      Then no Fleet or Rancher object belongs to a cluster or class that is gone

    @id:no-stuck-deletion @caapf-366 @turtles-1572
    Scenario: No deletion is stuck
      Given the management cluster as a whole
      Then no finalizer of CAAPF, Turtles or Fleet is holding up a deletion

    @id:finalizers
    Scenario: A cluster will be cleaned up when its time comes
      Given a cluster that is marked for import
      Then it has the finalizers that make CAAPF and Turtles clean up after it

  @id:idle
  Rule: An idle cluster causes no work

    @id:objects-rest @caapf-313 @caapf-84 @rancher-52711
    Scenario: An idle cluster's objects stop changing
      Given a cluster that is marked for import
      And the run watches it for a while
      Then its objects are not rewritten over and over

    @id:agent-rests @workload @rancher-52771
    Scenario: The agent does not keep restarting
      Given a cluster that is marked for import
      And the run watches it for a while
      Then the agent is not restarted over and over

    @id:no-pile-up @fleet-1656
    Scenario: Registration requests do not pile up
      The agent sends a request each time it registers, and Fleet should remove the old ones.

      Given a cluster that is marked for import
      Then Fleet keeps only its latest registration requests
