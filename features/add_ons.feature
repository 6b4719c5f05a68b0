@add-ons
Feature: No add-on is silently missing or out of date
  If Fleet refuses a change to an add-on, it keeps the old version and still shows Ready.
  Ready is also only what the agent last reported, so these rules look at the cluster too.
  An add-on that Fleet itself shows as failing belongs to "Every marked cluster reaches Fleet".

  @id:asked-is-had
  Rule: The cluster has what its HelmOps and GitRepos ask for

    @id:sources-accepted
    Scenario: Fleet has taken the latest change of each source
      Given a cluster that is marked for import
      Then Fleet has accepted every HelmOp and GitRepo that targets it

    @id:paused-arrived
    Scenario: A paused add-on has been installed at least once
      An add-on that was paused before its first installation never arrives.

      Given a cluster that is marked for import
      Then every paused add-on has been installed on it at least once

    @id:none-passes-by @turtles-2315
    Scenario: A cluster gets every add-on that matches its labels or class
      Without CAAPF, nobody copies a cluster's labels and class to Fleet.
      A new cluster can then miss an add-on that the older clusters have.

      Given a cluster that is marked for import
      And Rancher registers clusters, not CAAPF
      Then it gets every add-on that other clusters get for the same labels or class

  @id:really-installed @workload
  Rule: What Fleet reports as installed is on the cluster

    @id:add-ons-there
    Scenario: The workloads of its add-ons exist and run
      Given a cluster that is marked for import
      Then what Fleet reports as ready is on the cluster

    @id:webhooks-served
    Scenario: No dead webhook keeps add-ons out
      A webhook is a program that the cluster asks before it accepts a change.
      While such a program is down, the cluster can refuse every new or changed add-on.

      Given a cluster that is marked for import
      Then every webhook that can refuse an add-on on it has a working server
