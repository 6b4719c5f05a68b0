"""Flattens a snapshot, which holds just what the checks can read, so that two can be compared."""

import re

import yaml

# What differs between any two installations.
_CHANCE = {
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}": "UID",
    r"\d{4}-\d\d-\d\dT[\d:.]+Z": "TIME",
    r"(?<=hidden-)\w{12}|(?<=cluster1-)[0-9a-f]{12}|(?<=request-)\w+|(?<=\bc-)\w+": "RANDOM",
    r"(?<=cluster1-worker-)\d+": "PID",
}
# Kept in a snapshot as context for people. No check's result depends on them.
_UNREAD = re.compile(
    r"\.metadata\.generation|\.status\.observedGeneration"
    r"|\.labels\.(objectset|app\.kubernetes\.io/managed-by)"
    r"|\.labels\.fleet\.cattle\.io/(managed|registration-token|content-name)"
    r"| (Bundle|Namespace|Deployment|ConfigMap) .*\.annotations\.objectset"
    r"|\.conditions\.(?!Ready\.status|Available\.status|ControlPlane)"
)
# Written by Kubernetes' own controllers and the node stand-in in both snapshots.
_SAME_AUTHOR = ("Pod", "Node")


def facts(snapshot):
    found = {}
    for path in sorted(snapshot.rglob("*.yaml")):
        text = path.read_text()
        for pattern, word in _CHANCE.items():
            text = re.sub(pattern, word, text)
        item = yaml.safe_load(text)
        if item.get("kind", "Pod") not in _SAME_AUTHOR:
            side = path.relative_to(snapshot).parts[0]
            name = f"{item['metadata'].get('namespace', '')}/{item['metadata']['name']}"
            found |= _flatten(f"{side} {item['apiVersion']} {item['kind']} {name} ", item)
    # The real schema fills in FirstMatch, and the checks take an absent mode for that.
    return {k: v for k, v in found.items() if not _UNREAD.search(k) and v != "FirstMatch"}


def _flatten(path, value):
    if path.endswith(("olerations", "finalizers")):  # Their order is decided by races.
        value = sorted(value, key=str)
    if isinstance(value, list):
        value = {
            each.get("type", n) if isinstance(each, dict) else n: each
            for n, each in enumerate(value)
        }
    if not isinstance(value, dict) or not value:
        return {path: value}
    return {
        k: v for key, inner in value.items() for k, v in _flatten(f"{path}.{key}", inner).items()
    }
