@cni @workload
Feature: The network plugin arrives through Fleet
  A new cluster has no pod network. Fleet's agent has to start without one,
  and then install the plugin (CNI) that everything else is waiting for.

  @id:agent-bootstrap @caapf
  Rule: The agent can work before the cluster has a network

    @id:agent-needs-no-network @critical @caapf-74
    Scenario: The agent can start on nodes that have no network yet
      Given a cluster that is marked for import
      And CAAPF is in use
      And it is meant to get its CNI from Fleet
      And nothing else gives its nodes a network
      Then the agent can start on a node that has no network

  @id:agent-ports @caapf
  Rule: An agent on the host network gets the ports that it needs
    On the host network, the agent shares its ports with everything else on the node.
    GKE, for one, holds port 8080.

    @id:bind-addresses @critical @turtles-2173
    Scenario: The agent listens where it is told to
      Given a cluster that is marked for import
      And CAAPF puts agents on the host network
      And its agent can be told where to listen
      Then the agent uses the configured bind addresses
      And the agent has checked in since it started

    @id:ports-freed @fleet-4432
    Scenario: An old agent frees its ports before a new one starts
      Otherwise the new agent finds its ports taken, and an upgrade of Fleet hangs.

      Given a cluster that is marked for import
      And CAAPF puts agents on the host network
      Then the agent is set to stop before its successor starts

  @id:cni-delivery
  Rule: Fleet delivers a working network
    The rules on nodes, pods and DNS also apply where Fleet does not bring the plugin.

    @id:cni-installed @critical @caapf-407
    Scenario: The CNI is installed by Fleet and runs on every node
      Given a cluster that is marked for import
      And it is meant to get its CNI from Fleet
      Then Fleet has installed the CNI
      And the CNI runs on every node

    @id:calico-pool
    Scenario: Calico hands out addresses from the cluster's own pod range
      This applies no matter who installed Calico.

      Given a cluster that is marked for import
      And it is meant to get its addresses from Calico
      Then Calico's address pools lie in the cluster's pod CIDR

    @id:nodes-ready @critical
    Scenario: Nodes are Ready and pods have addresses
      No two pods may have the same address from the pod CIDR.

      Given a cluster that is marked for import
      Then all its nodes are Ready
      And its pods have addresses
      And the addresses are from its pod CIDR, unless its network plugin has a range of its own

    @id:network-runs
    Scenario: The network's own services keep running
      The nodes still look Ready after the plugin, kube-proxy or the DNS server has crashed.

      Given a cluster that is marked for import
      Then its network plugin runs on every node, whoever brought it
      And kube-proxy runs on every node, if the cluster has it
      And its DNS server runs
