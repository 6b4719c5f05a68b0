"""Flattens a snapshot, which holds just what the checks can read, so that two can be compared."""

import re

import yaml

# What differs between any two installations.
_CHANCE = {
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}": "UID",
    r"\d{4}-\d\d-\d\dT[\d:.]+Z": "TIME",
    r"(?<=hidden-)\w{12}|(?<=-)[0-9a-f]{12}\b|(?<=request-)\w+|(?<=\bc-)\w+": "RANDOM",
    r"(?<=holderIdentity: ).*": "HOST",
}
_LEFT_OUT = re.compile(
    # Context for people. No check's result depends on it.
    r"\.metadata\.generation|\.status\.(observedGeneration|release)|ptions\.helm|\.env$"
    r"|\.labels\.(objectset|app\.kubernetes\.io/managed-by)|\.annotations($|\.rancher\.io/)"
    r"|\.labels\.fleet\.cattle\.io/(managed|registration-token|content-name)"
    r"| (Bundle|Namespace|Deployment|ConfigMap) .*\.annotations\.objectset"
    r"|\.annotations\.objectset\.rio\.cattle\.io/(applied|owner-)"
    r"|\.conditions\.(?!Ready\.status|Available\.status|ControlPlane)"
    # Entries that keep only a time: how many there are is chance.
    r"|\.managedFields(\.\d+\.time)?$"
    # Who owns the labels is read only of CAAPF's Fleet clusters.
    r"| Cluster fleet-default/.*\.managedFields"
    # How the recording was set up.
    r"| Machine | Bundle classes/kindnet-cni "
    r"|FleetAddonConfig .*agentTolerations|/fleet-controller \.data| Lease kube-system/"
    # The recording's network plugins were stand-ins too, and had no CNI folder yet.
    r"| DaemonSet .*\.(volumes|volumeMounts)"
    # Of Rancher's server, which the recording lacks or imitates.
    r"|Namespace /(c-RANDOM|cattle-global-data|cattle-local-user-passwords|fleet-local) "
    r"|/cattle-cluster-agent .*\.containers"
    # On real nodes the stand-in agent's image brings its own command.
    r"|/fleet-agent .*\.command"
    # A known difference: see docs/compatibility.md.
    r"|^management .* Lease .*leaseDurationSeconds"
)
# The real schema fills in the first, which is what absence means. The server sets the second.
_LEFT_OUT_VALUES = ("FirstMatch", "controller.cattle.io/cluster-agent-controller-cleanup")
# Written by Kubernetes' own controllers and the node stand-in in both snapshots.
_SAME_AUTHOR = ("Pod", "Node")
_CLAIMS_THAT_ARE_READ = ("Deployment", "StatefulSet", "DaemonSet", "Installation")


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
    return {k: v for k, v in found.items() if not _LEFT_OUT.search(k) and v not in _LEFT_OUT_VALUES}


def _flatten(path, value):
    if path.endswith(("olerations", "finalizers")):  # Their order is decided by races.
        value = sorted(value, key=str)
    if path.endswith(".status.resources"):
        value = [each for each in value if each["kind"] in _CLAIMS_THAT_ARE_READ]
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
