# Bugs of CAAPF and Fleet, as docs/compatibility.md lists them. Each waiver is narrowed to the words
# of its bug, so that any other finding of the same scenario still turns the run red.
# The bugs that leave a cluster without a working agent have no waiver: the cluster needs mending.
format: 1
waivers:
  - failure: A deleted cluster leaves nothing behind and takes nothing from its siblings
    cause: removed BundleNamespaceMapping
    reason: CAAPF 0.14 drops the shared mapping for a moment when one of its clusters is deleted.
    expires: 2027-06-30

  - failure: An unmarked cluster is not registered
    cause: despite cluster-api.cattle.io/disable-fleet-auto-import
    reason: CAAPF 0.14 ignores the opt-out label in a marked namespace.
    expires: 2027-06-30

  - failure: The Fleet cluster carries the configured agent settings
    cause: has rewritten the agent tolerations
    reason: Fleet 0.16 sometimes takes over the tolerations, and CAAPF's updates then conflict.
    expires: 2027-06-30

  # Later releases of Fleet use Recreate, so this covers only the versions that have the bug.
  - failure: An old agent frees its ports before a new one starts
    cause: of Fleet v0.13.
    reason: Fleet 0.13, which Rancher 2.12 ships, replaces a host-network agent by rolling update.
    expires: 2027-06-30
