"""Brings what earlier releases stored into today's formats.

Each function takes the plain JSON of an earlier format and changes it in place. This module knows
none of today's types, so every layer may use it.
"""

import hashlib
import re
from datetime import datetime
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


def identity_of(title: str) -> str:
    """Returns the id of the rule or scenario that had this title, or else the title."""
    return _OLD_TITLES.get(title, title)


def verdict(record: Json) -> None:
    """Migrates verdict.json. Formats 1 and 2 had a failure's findings only as prose."""
    if record["format"] == 1:  # It had no ids.
        for scenario in record["scenarios"]:
            scenario["id"] = identity_of(scenario["name"])
            scenario["rule_id"] = identity_of(scenario["rule"])
        for row in record["results"]:
            row["id"] = identity_of(row["scenario"])
    steps = {scenario["id"]: scenario["steps"] for scenario in record["scenarios"]}
    for row in record["results"]:
        if "failed" in (row["status"], row.get("unwaived")):
            row["findings"] = _findings(row)
            row["unjudged"] = _unjudged(row, steps.get(row["id"], []))


def history(latest: Json) -> None:
    """Migrates history/*.json. Format 1 went by titles, and did not say when a failure began."""
    started = datetime.strptime(latest["run"][:15], "%Y%m%d-%H%M%S").isoformat() + "Z"
    statuses = {identity_of(title): found for title, found in latest["statuses"].items()}
    latest["statuses"] = statuses
    latest["since"] = {key: dict.fromkeys(found, started) for key, found in statuses.items()}


def allure_history(night: Json) -> bool:
    """Migrates a line of history/*.jsonl, which has no format. Returns whether it was old.

    Allure follows a scenario by its full name. That was "FEATURE: TITLE", and is now the id.
    """
    results, case_ids = {}, {}
    for history_id, result in night["testResults"].items():
        title = result.get("fullName", "").partition(": ")[2]
        if identity := _OLD_TITLES.get(title):
            case_id, _, parameters = history_id.partition(".")
            case_ids[case_id] = _md5(_md5(identity))  # We hash the name, and Allure does so again.
            result |= {"fullName": identity, "historyId": f"{case_ids[case_id]}.{parameters}"}
        results[result["historyId"]] = result
    night["testResults"] = results
    night["knownTestCaseIds"] = [case_ids.get(old, old) for old in night["knownTestCaseIds"]]
    return bool(case_ids)


def capture(index: Json) -> None:
    """Migrates a snapshot's capture.json from format 1 or 2."""
    detail = index.setdefault("detail", 1)
    if "clusters.cluster.x-k8s.io" not in index["kinds"]:
        index["followed"] = _OLD_WORKLOAD_KINDS
    elif detail == 1:
        index["followed"] = _OLD_MANAGEMENT_KINDS
    else:
        index["followed"] = [*_OLD_MANAGEMENT_KINDS, *_MANAGEMENT_KINDS_SINCE_DETAIL_2]
    index["lists"] = {
        name: index.pop(name, {}) for name in ("pods", "networkpolicies", "capiproviders")
    }


def lease(content: Json) -> None:
    """Migrates a run's Lease. Format 1 listed merge patches and JSON patches."""
    awaited = iter(content.pop("awaited", []))
    undo = []
    for address, patch in content.get("undo", []):
        if isinstance(patch, dict):
            ((section, fields),) = patch["metadata"].items()
            for name, value in fields.items():
                after = next(awaited, None) if name == "imported" else None
                path = ["metadata", section, name]
                undo.append({"address": address, "path": path, "value": value, "after": after})
            continue
        for test, step in zip(patch[::2], patch[1::2], strict=True):
            parents = [part for part in test["path"].split("/")[1:] if not part.isdecimal()]
            for made in test["value"] if isinstance(test["value"], list) else [test["value"]]:
                path, value = [*parents, made["name"]], step.get("value")
                undo.append({"address": address, "path": path, "value": value, "if_still": made})
    content["undo"] = undo


def _findings(row: Json) -> list[Json]:
    """Returns a finding for each statement of a failed row, and for each item of a list."""
    own_words = row.get("message", "").partition("\nSame cause as")[0]
    own_words = own_words.partition("\nAlso failing with")[0]
    statements = _UNINDENTED.split(own_words)
    evidence = [text for text in statements if text.startswith(_EVIDENCE)]
    faults = [fault for fault in row.get("faults", []) if not fault.startswith(_NOT_JUDGED)]
    if faults and (row.get("joined") or not row.get("follows")):
        statements = faults
    else:  # A follower's first fault is the cause that another row reports.
        statements = [text for text in statements if text not in evidence] + faults[1:]
    texts = []
    for statement in statements:
        heading, *items = statement.split("\n  ")
        texts += [f"{heading} {item}" for item in items] or [heading]
    # Evidence for one of several findings must not let a waiver cover the others.
    shared = {
        "cluster": row["cluster"],
        "link": "",
        "evidence": evidence if len(texts) == 1 else [],
    }
    return [shared | {"subject": text, "text": text} for text in texts]


def _unjudged(row: Json, steps: list[str]) -> str:
    """Returns what a failed row left unjudged, if anything."""
    reached = (row.get("step") or 0) + 1
    if not any(step.startswith("Then ") for step in steps[:reached]):
        return "It could not start."
    if not row.get("faults") and reached < len(steps):
        return "The first release stopped at the step that failed."
    text = "\n".join([*row.get("faults", []), row.get("message", "")])
    if _CUT_SHORT.search(text):
        return "Not all that was found is on record."
    gaps = (fault for fault in row.get("faults", []) if fault.startswith(_NOT_JUDGED))
    return str(next(gaps, "")).removeprefix(_NOT_JUDGED)


def _md5(text: str) -> str:
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()


_NOT_JUDGED = "Not judged after it: "
_EVIDENCE = ("Evidence:", "Likely cause:", "Look:", "Look (")
_UNINDENTED = re.compile(r"\n(?! )")
_CUT_SHORT = re.compile(r"^ *[Aa]nd \d+ more\.?$", re.MULTILINE)

_OLD_MANAGEMENT_KINDS = [
    "bundledeployments.fleet.cattle.io",
    "bundlenamespacemappings.fleet.cattle.io",
    "bundles.fleet.cattle.io",
    "clusterclasses.cluster.x-k8s.io",
    "clustergroups.fleet.cattle.io",
    "clusterregistrations.fleet.cattle.io",
    "clusterresourcesetbindings.addons.cluster.x-k8s.io",
    "clusters.cluster.x-k8s.io",
    "clusters.fleet.cattle.io",
    "clusters.management.cattle.io",
    "configmaps",
    "deployments.apps",
    "fleetaddonconfigs.addons.cluster.x-k8s.io",
    "helmapps.fleet.cattle.io",
    "helmops.fleet.cattle.io",
    "namespaces",
]
_MANAGEMENT_KINDS_SINCE_DETAIL_2 = ["gitrepos.fleet.cattle.io", "leases.coordination.k8s.io"]
_OLD_WORKLOAD_KINDS = [
    "configmaps",
    "daemonsets.apps",
    "deployments.apps",
    "installations.operator.tigera.io",
    "ippools.crd.projectcalico.org",
    "leases.coordination.k8s.io",
    "nodes",
    "pods",
    "statefulsets.apps",
    "tigerastatuses.operator.tigera.io",
]

# The titles of earlier releases. Stored runs and users' waivers name rules and scenarios by them.
_OLD_TITLES = {
    "The agent can work before the cluster has a network": "agent-bootstrap",
    "The agent can start on nodes that have no network yet": "agent-needs-no-network",
    "An agent on the host network gets the ports that it needs": "agent-ports",
    "The agent listens where it is told to": "bind-addresses",
    "An old agent frees its ports before a new one starts": "ports-freed",
    "Fleet delivers a working network": "cni-delivery",
    "The CNI is installed by Fleet and runs on every node": "cni-installed",
    "Calico hands out addresses from the cluster's own pod range": "calico-pool",
    "Nodes are Ready and pods have addresses": "nodes-ready",
    "A deleted cluster goes away completely": "gone-is-gone",
    "Nothing is left of clusters and classes that are gone": "no-leftovers",
    "No deletion is stuck": "no-stuck-deletion",
    "A cluster will be cleaned up when its time comes": "finalizers",
    "An idle cluster causes no work": "idle",
    "A cluster's objects come to rest": "objects-rest",
    "The agent is left to run": "agent-rests",
    "Registration requests do not pile up": "no-pile-up",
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
    "A cluster can still be deleted without CAAPF": "deletable-without-caapf",
    "No cluster waits for a CAAPF that is gone": "no-caapf-finalizer",
    "A cluster keeps its add-ons without CAAPF": "add-ons-without-caapf",
    "Add-ons reach the cluster under its new name": "add-ons-follow",
    "What the old agent installed stays installed": "resources-kept",
    "Fleet knows each cluster once": "once-in-fleet",
    "An imported cluster is listed once across all workspaces": "listed-once",
    "Rancher and CAAPF agree on who registers a cluster": "one-registrar",
    "Rancher lists the clusters that are marked for it, once each": "once-in-rancher",
    "Rancher lists a cluster once if it is marked, and otherwise not at all": "rancher-listing",
    "Each cluster runs one working agent": "one-working-agent",
    "One agent runs on the cluster, and it serves the cluster's registration": "one-agent",
    "The agent is at work": "agent-at-work",
    "What a source asks for is what the cluster has": "asked-is-had",
    "Fleet has taken the latest change of each source": "sources-accepted",
    "A pause holds back updates, and not the add-on itself": "paused-arrived",
    "An add-on that reaches the cluster's neighbours reaches it too": "none-passes-by",
    "An add-on that asks for the cluster's labels or class reaches it": "none-passes-by",
    "What Fleet reports as installed is on the cluster": "really-installed",
    "The workloads of its add-ons exist and run": "add-ons-there",
    "The network's own services keep running": "network-runs",
    "The controllers that import clusters are at work": "controllers",
    "Each controller is installed once and is available": "controllers-installed",
    "No controller has silently stopped": "controllers-lead",
    "What Turtles imports arrives in both Rancher and Fleet": "rancher-import",
    "The import into Rancher finishes": "rancher-connected",
    "An imported cluster has somebody to register it in Fleet": "has-a-registrar",
    "A cluster that Rancher shows as connected runs Rancher's agent": "connected-is-connected",
    "Rancher's agent runs on the cluster": "rancher-agent-runs",
    "Pods reach each other and their Services": "traffic-flows",
    "Pods reach each other across nodes, and a Service by its name": "pod-traffic",
    "A node that joins later gets its network with no helping hand": "late-nodes",
    "A new worker gets its network, and can be taken away again": "late-node",
    "No cluster drops out of Rancher or Fleet": "nobody-drops-out",
    "Rancher keeps the cluster": "still-in-rancher",
    "Fleet keeps the cluster": "still-in-fleet",
    "A cluster keeps what was installed on it": "add-ons-survive",
    "No add-on is lost": "add-ons-kept",
    "The CNI is not reinstalled": "cni-kept",
}
