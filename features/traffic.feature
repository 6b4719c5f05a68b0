@disruptive @workload @traffic
Feature: The network carries traffic
  Nodes and pods can look Ready even when no traffic gets from one node to another.
  Only a packet shows that a network works, so these scenarios run a probe of small pods.

  @id:traffic-flows
  Rule: Pods reach each other and their Services

    @id:pod-traffic @critical @pod-traffic
    Scenario: Pods reach each other across nodes, and a Service by its name
      Given a disposable cluster whose nodes are Ready
      And its nodes can run a probe
      When a probe sends traffic from each node
      Then pods on different nodes reach each other
      And a pod on each node reaches a Service by its name

  @id:late-nodes
  Rule: A node that joins later gets its network with no manual step

    @id:late-node @late-node
    Scenario: A new worker gets its network, and can be taken away again
      Given a disposable cluster whose nodes are Ready
      And its nodes can run a probe
      And it has workers that can be scaled
      When a worker joins it
      Then all its nodes are Ready
      When a probe sends traffic from each node
      Then the new node exchanges traffic with the others
      When the worker is taken away
      Then it has no more nodes than before
