@add-ons
Feature: A cluster has the add-ons that were asked for
  Fleet stays Ready with yesterday's add-ons when it refuses today's,
  and its status is only what the agent last reported.

  @id:asked-is-had
  Rule: What a source asks for is what the cluster has

    @id:sources-accepted
    Scenario: Fleet has taken the latest change of each source
      Given a cluster that is marked for import
      Then Fleet has accepted every HelmOp and GitRepo that targets it

    @id:paused-arrived
    Scenario: A pause holds back updates, and not the add-on itself
      Given a cluster that is marked for import
      Then no pause has kept an add-on from ever arriving

    @id:none-passes-by @turtles-2315
    Scenario: An add-on that reaches the cluster's neighbours reaches it too
      Without CAAPF, a cluster's labels and class do not follow it into Fleet by themselves.

      Given a cluster that is marked for import
      And Rancher registers clusters, not CAAPF
      Then no add-on that is meant for it reaches only its neighbours

  @id:really-installed @workload
  Rule: What Fleet reports as installed is on the cluster

    @id:add-ons-there
    Scenario: The workloads of its add-ons exist and run
      Given a cluster that is marked for import
      Then what Fleet reports as ready is on the cluster
