"""The roles that a read-only run needs, made from the kinds that it reads."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

import yaml

from fleet_acceptance import CannotJudge
from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS

PURPOSES = {
    "management": "Apply to the management cluster. It reads, and cannot read Secrets.",
    "secrets": "Apply to the management cluster, for the @workload scenarios. It gets the Secrets\n"
    "# CLUSTER-kubeconfig, which hold admin rights, so bind it only in the clusters' namespaces.",
    "workload": "Apply to each workload cluster that has a kubeconfig of your own in the settings.",
    "rancher": "Apply to the management cluster, for a kubeconfig that Rancher issued.\n"
    "# Rancher then lets the user read that cluster and every workload cluster.",
}
_RBAC, _RANCHER = "rbac.authorization.k8s.io", "management.cattle.io"
_FOLLOW = ["list", "watch"]


def _rule(group: str, resources: list[str], verbs: list[str]) -> Json:
    return {"apiGroups": [group], "resources": resources, "verbs": list(verbs)}


def _rules_for(kinds: Iterable[type[Resource]]) -> list[Json]:
    """Returns the rules to follow these kinds, and to read the evidence of a failure."""
    plurals: dict[tuple[str, str], list[str]] = defaultdict(list)
    for kind in kinds:
        plurals[kind.group, kind.only_named].append(kind.plural)
    rules = []
    for (group, name), resources in plurals.items():
        rules.append(_rule(group, resources, _FOLLOW))
        if name:
            rules[-1]["resourceNames"] = [name]
    return [
        *rules,
        _rule("", ["events", "pods"], ["list"]),
        _rule("", ["pods/log"], ["get"]),
        _rule("networking.k8s.io", ["networkpolicies"], ["list"]),
    ]


def _management_rules() -> list[Json]:
    providers = _rule("turtles-capi.cattle.io", ["capiproviders"], ["list"])
    return [*_rules_for(MANAGEMENT_KINDS), providers]


def _workload_rules() -> list[Json]:
    watched = [kind for kind in WORKLOAD_KINDS if not kind.rarely_changes]
    listed = [kind for kind in WORKLOAD_KINDS if kind.rarely_changes]
    return [*_rules_for(watched), *(_rule(kind.group, [kind.plural], ["list"]) for kind in listed)]


def as_yaml(role: str, user: str | None = None, namespaces: Sequence[str] = ()) -> str:
    """Returns the manifests of one of `PURPOSES`, with its bindings if there is a `user`."""
    if user is not None and not user.strip():
        raise CannotJudge("--user was given, but is empty. Fill it in or leave it out.")
    if namespaces and not (role == "secrets" and user and all(namespaces)):
        raise CannotJudge("--namespace takes names, and goes only with `secrets` and --user.")
    objects = _in_rancher(user) if role == "rancher" else _in_kubernetes(role, user, namespaces)
    text = yaml.safe_dump_all(objects, sort_keys=False, default_flow_style=None, width=100)
    return f"# {PURPOSES[role]}\n{text}"


def _in_kubernetes(role: str, user: str | None, namespaces: Sequence[str]) -> list[Json]:
    name, version = f"fleet-acceptance-{role}", f"{_RBAC}/v1"
    rules = {
        "management": _management_rules(),
        "secrets": [_rule("", ["secrets"], ["get"])],
        "workload": _workload_rules(),
    }
    objects = [_object(version, "ClusterRole", name, rules=rules[role])]
    if not user:
        return objects
    for namespace in namespaces or [""]:
        binding = _object(
            version,
            "RoleBinding" if namespace else "ClusterRoleBinding",
            _binding_name(name, user),
            roleRef={"apiGroup": _RBAC, "kind": "ClusterRole", "name": name},
            subjects=[{"apiGroup": _RBAC, "kind": "User", "name": user}],
        )
        if namespace:
            binding["metadata"]["namespace"] = namespace
        objects.append(binding)
    return objects


def _in_rancher(user: str | None) -> list[Json]:
    name, inherited, version = "fleet-acceptance", "fleet-acceptance-workload", f"{_RANCHER}/v3"
    workload = _workload_rules()
    # Rancher's proxy lets a user through to the clusters that they may get.
    management = [*_management_rules(), _rule(_RANCHER, ["clusters"], ["get"])]
    objects = [
        _object(version, "RoleTemplate", inherited, displayName=inherited, context="cluster")
        | {"rules": workload},
        _object(version, "GlobalRole", name, displayName=name, inheritedClusterRoles=[inherited])
        | {"rules": management},
    ]
    if user:
        binding = _binding_name(name, user)
        objects.append(
            _object(version, "GlobalRoleBinding", binding, globalRoleName=name, userName=user)
        )
    return objects


def _object(api_version: str, kind: str, name: str, **fields: object) -> Json:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def _binding_name(role: str, user: str) -> str:
    """Returns a name for this user alone, so that a second user does not replace the first."""
    return f"{role}-{hashlib.sha256(user.encode(errors='replace')).hexdigest()[:8]}"
