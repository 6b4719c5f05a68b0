"""What is kept of the parts that many kinds share. The rest never enters a run."""

import json

import msgspec

from fleet_acceptance.files import redaction
from fleet_acceptance.kube.projection import Shape, project
from fleet_acceptance.kube.resource import Json

BIND_VARIABLES = {
    "FLEET_AGENT_METRICS_BIND_ADDRESS": ":8080",
    "FLEET_AGENT_PROBE_BIND_ADDRESS": ":8081",
}
_FINGERPRINT = "fleet-acceptance/fingerprint"
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_READABLE_ANNOTATIONS = {
    "imported",
    "provisioning.cattle.io/externally-managed",
    "field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace",
    "fleet.cattle.io/cluster",
    "fleet.cattle.io/cluster-namespace",
    "objectset.rio.cattle.io/id",
}


def fields(names: str) -> dict[str, Shape]:
    return dict.fromkeys(names.split(), True)


def message(text: str) -> str:
    """Hides by position only. Quote it through `Resource.message_of` or `redaction.scrub`."""
    return redaction.mask(text)


def environment(variables: list[Json]) -> list[Json]:
    def trimmed(variable: Json) -> Json:
        name, value = variable["name"], variable.get("value") or ""
        redaction.remember(value, name)
        return {
            "name": name,
            "value": value if name in BIND_VARIABLES else redaction.fingerprint(value),
        }

    return [trimmed(variable) for variable in variables]


def withheld(values: object) -> Json:
    redaction.remember(values, "values")
    return {}


def comparable(values: object) -> Json:
    """Withheld, but for a fingerprint."""
    if isinstance(values, dict) and values.keys() == {_FINGERPRINT}:
        return {_FINGERPRINT: redaction.fingerprint(values[_FINGERPRINT])}
    withheld(values)
    # Go reads every number as a float.
    text = json.dumps(json.loads(msgspec.json.encode(values), parse_int=float), sort_keys=True)
    return {_FINGERPRINT: redaction.fingerprint(text)} if values else {}


def comparable_variables(variables: list[Json]) -> list[Json]:
    redaction.remember(variables, "variables")
    return [{"name": item["name"], "value": comparable(item.get("value"))} for item in variables]


def _known_annotations(annotations: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in annotations.items() if key in _READABLE_ANNOTATIONS}


def _comparable_annotations(annotations: dict[str, str]) -> dict[str, str]:
    return {
        key: value if key in _READABLE_ANNOTATIONS else redaction.fingerprint(value)
        for key, value in annotations.items()
        if key != _LAST_APPLIED
    }


_OWNED: Shape = {
    "manager": True,
    "fieldsV1": {"f:metadata": fields("f:labels"), "f:spec": fields("f:agentTolerations")},
}


def field_owners(entries: list[Json]) -> list[Json]:
    """Who has set the labels and the agent's tolerations."""
    kept = (project(entry, _OWNED) for entry in entries)
    return [entry for entry in kept if any(entry.get("fieldsV1", {}).values())] + last_edit(entries)


def last_edit(entries: list[Json]) -> list[Json]:
    """The only trace of when a spec or a label was written. Reports of status do not count."""
    edits = (entry for entry in entries if "f:status" not in (entry.get("fieldsV1") or {}))
    time = max((edit.get("time") or "" for edit in edits), default="")
    return [{"time": time}] if time else []


METADATA: dict[str, Shape] = fields(
    "name namespace uid labels finalizers generation creationTimestamp deletionTimestamp"
) | {
    "annotations": _known_annotations,
    "ownerReferences": fields("apiVersion kind name uid"),
    "managedFields": ({"time": True, "fieldsV1": {"f:status": {}}}, last_edit),
}
METADATA_TO_COMPARE: dict[str, Shape] = METADATA | {"annotations": _comparable_annotations}
CONDITIONS: Shape = fields("type status reason lastTransitionTime lastUpdateTime") | {
    "message": message
}
