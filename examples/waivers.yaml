# Bugs of CAAPF 0.14 and Fleet 0.16, as docs/compatibility.md lists them. Each waiver is narrowed
# to its bug's cause, so that another fault in the same scenario still turns the run red.
format: 1
waivers:
  - failure: A deleted cluster leaves nothing behind and takes nothing from its siblings
    cause: removed BundleNamespaceMapping
    reason: CAAPF drops the shared mapping for a moment when one of its clusters is deleted.
    expires: 2027-06-30

  - failure: An unmarked cluster is not registered
    cause: despite cluster-api.cattle.io/disable-fleet-auto-import
    reason: CAAPF ignores the opt-out label in a marked namespace.
    expires: 2027-06-30

  - failure: The Fleet cluster carries the configured agent settings
    cause: has rewritten the agent tolerations
    reason: Fleet sometimes takes over the tolerations, and CAAPF's updates then conflict.
    expires: 2027-06-30

  - failure: Deleted Fleet objects come back
    cause: Fleet has no namespace for the cluster
    reason: A Fleet cluster that is made again at once can stay without its namespace.
    expires: 2027-06-30

  - failure: Its agent has checked in recently
    cause: Fleet has no namespace for the cluster
    reason: The same bug, as the next night sees it.
    expires: 2027-06-30

  - failure: A removed cluster stays out, and comes back once when asked
    cause: "RBAC: role.rbac.authorization.k8s.io"
    reason: Fleet can lose the Role with which a redeployed agent fetches its secret.
    expires: 2027-06-30
