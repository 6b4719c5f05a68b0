"""Small stand-ins for the controllers. Each reads all objects, and writes what is missing."""

from fleet_sandbox.standins import agent, caapf, calico, capi, fleet, nodes, rancher, turtles

ON_MANAGEMENT = (
    ("capi", capi.reconcile),
    ("turtles", turtles.reconcile),
    ("rancher", rancher.reconcile),
    ("caapf", caapf.reconcile),
    ("fleet", fleet.reconcile),
    ("agent", agent.answer_for_absent_clusters),
)
ON_WORKLOADS = (
    ("rancher", rancher.clean_up),
    ("nodes", nodes.reconcile),
    ("nodes", calico.reconcile),
    ("agent", agent.reconcile),
)
