@cni @caapf @workload
Feature: The network plugin arrives through Fleet
  A new cluster has no pod network. Fleet's agent has to start without one,
  and then install the plugin (CNI) that everything else is waiting for.

  Rule: The agent can work before the cluster has a network

    @critical @caapf-74
    Scenario: The agent can start on nodes that have no network yet
      Given a cluster that is marked for import
      And it is meant to get its CNI from Fleet
      When its agent has been installed
      Then the agent uses the host network and tolerates nodes that are not ready

  Rule: An agent on the host network gets the ports that it needs
    It shares them with everything else on the node. GKE, for one, holds port 8080.

    @critical @turtles-2173
    Scenario: The agent listens where it is told to
      Given a cluster that is marked for import
      And CAAPF puts agents on the host network
      When its agent is running
      Then the agent uses the configured bind addresses
      And the agent has checked in since it started

    @fleet-4432
    Scenario: An old agent frees its ports before a new one starts
      Given a cluster that is marked for import
      And CAAPF puts agents on the host network
      When its agent has been installed
      Then the agent is set to stop before its successor starts

  Rule: Fleet delivers a working network

    @critical @caapf-407
    Scenario: The CNI is installed by Fleet and runs on every node
      Given a cluster that is marked for import
      And it is meant to get its CNI from Fleet
      When its import has finished
      Then Fleet has installed the CNI
      And the CNI runs on every node

    Scenario: Calico hands out addresses from the cluster's own pod range
      Given a cluster that is marked for import
      And it is meant to get Calico from Fleet
      When its CNI is running
      Then Calico's address pool is the cluster's pod CIDR

    @critical
    Scenario: Nodes are Ready and pods have addresses
      Given a cluster that is marked for import
      And it is meant to get its CNI from Fleet
      When its CNI is running
      Then all its nodes are Ready
      And its pods have addresses in its pod CIDR
