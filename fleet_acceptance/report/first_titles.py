"""The titles by which format 1 knew rules and scenarios. Stored runs and waivers still use them."""

_BY_FEATURE = {
    "The network plugin arrives through Fleet": {
        "The agent can work before the cluster has a network": "agent-bootstrap",
        "The agent can start on nodes that have no network yet": "agent-needs-no-network",
        "An agent on the host network gets the ports that it needs": "agent-ports",
        "The agent listens where it is told to": "bind-addresses",
        "An old agent frees its ports before a new one starts": "ports-freed",
        "Fleet delivers a working network": "cni-delivery",
        "The CNI is installed by Fleet and runs on every node": "cni-installed",
        "Calico hands out addresses from the cluster's own pod range": "calico-pool",
        "Nodes are Ready and pods have addresses": "nodes-ready",
    },
    "The management cluster stays tidy": {
        "A deleted cluster goes away completely": "gone-is-gone",
        "Nothing is left of clusters and classes that are gone": "no-leftovers",
        "No deletion is stuck": "no-stuck-deletion",
        "A cluster will be cleaned up when its time comes": "finalizers",
        "An idle cluster causes no work": "idle",
        "A cluster's objects come to rest": "objects-rest",
        "The agent is left to run": "agent-rests",
        "Registration requests do not pile up": "no-pile-up",
    },
    "Every marked cluster reaches Fleet": {
        "A cluster that is marked for import is managed by Fleet": "marked-is-managed",
        "A marked cluster is registered in Fleet": "registered",
        "Its agent has checked in recently": "checked-in",
        "It has the bundles that are meant for it": "bundles",
        "A cluster that is not marked stays out of Fleet": "unmarked",
        "An unmarked cluster is not registered": "unmarked-stays-out",
        "Add-ons can be aimed at all clusters of a class": "classes",
        "Every ClusterClass has its cluster group": "class-group",
        "A cluster is a member of its class's group": "group-member",
        "A class from another namespace brings its add-ons along": "class-mapping",
        "CAAPF hands Fleet what it needs to know": "handover",
        "The Fleet cluster describes the CAPI cluster": "description",
        "The Fleet cluster carries the configured agent settings": "agent-settings",
        "The cluster's namespace can become a Fleet workspace": "workspace",
    },
    "Clusters come, change and go": {
        "A new cluster needs no helping hand": "unattended",
        "A new cluster goes from no network to imported and working": "new-cluster",
        "CAAPF keeps Fleet in step with Cluster API": "in-step",
        "Deleted Fleet objects come back": "delete-all",
        "A new or changed label reaches Fleet": "labels",
        "An agent on the host network survives being replaced": "agent-replacement",
        "A redeployed agent takes over": "redeploy",
        "The agent follows its bind addresses, there and back": "move-ports",
        "Removal from Rancher lasts until it is undone": "removal-lasts",
        "A removed cluster stays out, and comes back once when asked": "removal",
        "Deleting a cluster removes what was its own, and only that": "deletion-is-exact",
        "A deleted cluster leaves nothing behind and takes nothing from its siblings": "deletion",
    },
    "Turning CAAPF off loses nothing": {
        "A cluster can still be deleted without CAAPF": "deletable-without-caapf",
        "No cluster waits for a CAAPF that is gone": "no-caapf-finalizer",
        "A cluster keeps its add-ons without CAAPF": "add-ons-without-caapf",
        "Add-ons reach the cluster under its new name": "add-ons-follow",
        "What the old agent installed stays installed": "resources-kept",
    },
    "One registration and one agent per cluster": {
        "Fleet knows each cluster once": "once-in-fleet",
        "An imported cluster is listed once across all workspaces": "listed-once",
        "Rancher and CAAPF agree on who registers a cluster": "one-registrar",
        "Rancher lists the clusters that are marked for it, once each": "once-in-rancher",
        "Rancher lists a cluster once if it is marked, and otherwise not at all": "rancher-listing",
        "Each cluster runs one working agent": "one-working-agent",
        "One agent runs on the cluster, and it serves the cluster's registration": "one-agent",
        "The agent is at work": "agent-at-work",
    },
}
_IDENTITIES = {title: id for titles in _BY_FEATURE.values() for title, id in titles.items()}
_FULL_NAMES = {
    id: f"{feature}: {title}"
    for feature, titles in _BY_FEATURE.items()
    for title, id in titles.items()
}


def identity(title: str) -> str:
    return _IDENTITIES.get(title, title)


def full_name(identity: str) -> str:
    """Allure's history goes by it."""
    return _FULL_NAMES.get(identity, identity)
