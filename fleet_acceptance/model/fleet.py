"""Fleet's kinds."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import durationpy
import msgspec

from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.projection import Shape, project
from fleet_acceptance.kube.resource import IndexKey, Json, Resource
from fleet_acceptance.model import capi, partitions, plugins, shapes
from fleet_acceptance.model.core import AGENT, Lease
from fleet_acceptance.model.shapes import CONDITIONS, METADATA, METADATA_TO_COMPARE, fields

PREFIX = "fleet.cattle.io/"
DISPLAY_NAME_LABEL = "management.cattle.io/cluster-display-name"
REPOSITORY_LABEL = f"{PREFIX}repo-name"
NAMESPACE_NAME_LABEL = "kubernetes.io/metadata.name"
CAAPF_MANAGER = "addon-provider-fleet"
DEFAULT_CHECK_IN_INTERVAL = 15 * 60.0

_HELM: Shape = {
    "chart": plugins.chart_name,
    "repo": plugins.repository,
    "version": True,
    "values": shapes.comparable,
    "templateValues": shapes.comparable,
}
_APPLYING = ("Deployed", "Installed")
_EXACT_VERSION = re.compile(r"v?(\d+\.\d+\.\d+(-[\w.-]+)?)(\+.*)?")
_SELECTION = fields("clusterName clusterSelector clusterGroup clusterGroupSelector")
_TARGET: Shape = _SELECTION | {"doNotDeploy": True, "helm": _HELM}
_OPTIONS: Shape = {
    "helm": {"values": shapes.withheld, "templateValues": shapes.withheld, "version": str}
}
_TEMPLATE_VALUES: Shape = {
    "Cluster": {"metadata": fields("name uid"), "spec": capi.CLUSTER_SPEC},
    "ControlPlane": {},
    "InfrastructureCluster": {},
}


def _client_id(value: str) -> str:
    redaction.remember(value, "clientID")
    return redaction.fingerprint(value)


def _content_id(digest: str) -> str:
    """Fleet cuts the digest of a bundle's resources to make an id of it."""
    return redaction.fingerprint(digest.removeprefix("s-")[:61])


def _deployment_id(value: str) -> str:
    content, colon, options = value.partition(":")
    return _content_id(content) + colon + redaction.fingerprint(options)


def _template_values(values: Json) -> Json:
    for name, value in values.items():
        is_object = isinstance(value, dict) and "metadata" in value  # Its status is prose.
        redaction.remember(value.get("spec") if is_object else value, name)
    try:
        trimmed: Json = project(values, _TEMPLATE_VALUES)
    except (msgspec.ValidationError, KeyError):  # These are a user's own values, and not CAAPF's.
        return {}
    return trimmed


def _seconds(duration: Any) -> float:
    try:
        return float(durationpy.from_str(duration).total_seconds())
    except (ValueError, TypeError):
        return 0


class FleetResource(Resource):
    group, versions = "fleet.cattle.io", ("v1alpha1",)

    @classmethod
    def is_group_implied(cls, others: Mapping[str, list[Resource]]) -> bool:
        return any(("of-fleet-cluster",) in item.all_keys for item in others["namespaces"])

    @cached_property
    def ready(self) -> bool:
        return self.is_true("Ready")

    @property
    def shard(self) -> str:
        return self.labels.get(f"{PREFIX}shard-ref", "")

    def index_keys(self) -> Iterable[IndexKey]:
        if self.shard:
            yield ("sharded",)

    @property
    def complaint(self) -> str:
        """The message of the first failing condition that has one."""
        for condition in self.at("status.conditions", []):
            if condition["status"] == "False" and condition.get("message"):
                return self.message_of(condition["type"])
        return ""


class FleetCluster(FleetResource):
    kind, plural, never_empty = "Cluster", "clusters", True
    keep = {
        "metadata": METADATA_TO_COMPARE | {"managedFields": shapes.field_owners},
        "spec": fields(
            "kubeConfigSecret kubeConfigSecretNamespace agentNamespace agentTolerations "
            "hostNetwork paused"
        )
        | {
            "clientID": _client_id,
            "agentEnvVars": shapes.environment,
            "templateValues": _template_values,
        },
        "status": fields("namespace")
        | {
            "agent": fields("lastSeen namespace"),
            "summary": fields("ready desiredReady") | {"nonReadyResources": fields("name")},
            "conditions": CONDITIONS,
        },
    }

    @classmethod
    def is_implied(cls, others: Mapping[str, list[Resource]]) -> bool:
        return any(others[kind.resource_name()] for kind in (BundleDeployment, RegistrationRequest))

    def index_keys(self) -> Iterable[IndexKey]:
        yield from super().index_keys()
        for uid in self.capi_owners or filter(None, [self.template_cluster_uid]):
            yield ("capi-uid", uid)
        if client_id := self.spec.get("clientID"):
            yield ("client", client_id)
        if self.secret_key:
            yield ("secret", self.secret_key)
        if self.rancher_name:
            yield ("rancher", self.rancher_name)
        if name := self.labels.get(capi.CLASS_NAME_LABEL):
            yield ("class", self.namespace, f"{self.labels.get(capi.CLASS_NAMESPACE_LABEL)}/{name}")

    @cached_property
    def capi_owners(self) -> dict[str, Json]:
        return {
            uid: owner
            for uid, owner in self.owners.items()
            if owner["kind"] == "Cluster" and owner["apiVersion"].startswith(f"{capi.GROUP}/")
        }

    @property
    def template_cluster_uid(self) -> str | None:
        uid: str | None = self.at("spec.templateValues.Cluster.metadata.uid")
        return uid

    @property
    def secret_key(self) -> str | None:
        name = self.spec.get("kubeConfigSecret")
        namespace = self.spec.get("kubeConfigSecretNamespace") or self.namespace
        return f"{namespace}/{name}" if name else None

    @property
    def rancher_name(self) -> str | None:
        return self.labels.get("management.cattle.io/cluster-name")

    @property
    def registrar(self) -> str:
        return "Rancher" if self.rancher_name and not self.capi_owners else "CAAPF"

    @property
    def labels_set_by_caapf(self) -> set[str]:
        """The labels that CAAPF has copied. Users may add others."""
        return self.labels.keys() & {
            key.removeprefix("f:")
            for entry in self.metadata.get("managedFields", [])
            if entry.get("manager") == CAAPF_MANAGER
            for key in entry["fieldsV1"].get("f:metadata", {}).get("f:labels", {})
        }

    @property
    def toleration_owners(self) -> set[str]:
        entries = self.metadata.get("managedFields", [])
        return {entry["manager"] for entry in entries if entry.get("fieldsV1", {}).get("f:spec")}

    @property
    def last_seen(self) -> float | None:
        return clock.parse(self.at("status.agent.lastSeen"))

    @property
    def agent_variables(self) -> dict[str, str]:
        return {item["name"]: item["value"] for item in self.spec.get("agentEnvVars", [])}


class ClusterGroup(FleetResource):
    kind, plural = "ClusterGroup", "clustergroups"
    keep = {
        "metadata": METADATA,
        "spec": fields("selector"),
        "status": fields("clusterCount nonReadyClusterCount") | {"conditions": CONDITIONS},
    }

    @property
    def class_key(self) -> str | None:
        """Set on the groups that CAAPF makes."""
        name = self.labels.get(capi.CLASS_NAME_LABEL)
        namespace = self.labels.get(capi.CLASS_NAMESPACE_LABEL)
        named_by_caapf = name and namespace and self.name in (name, f"{name}.{namespace}")
        return f"{namespace}/{name}" if named_by_caapf else None


class NamespaceMapping(FleetResource):
    kind, plural = "BundleNamespaceMapping", "bundlenamespacemappings"
    keep = {"metadata": METADATA} | fields("bundleSelector namespaceSelector")

    def index_keys(self) -> Iterable[IndexKey]:
        yield ("serves", self.only_namespace or "")

    @property
    def only_namespace(self) -> str | None:
        name: str | None = self.at("namespaceSelector.matchLabels", {}).get(NAMESPACE_NAME_LABEL)
        return name


class Delivery(FleetResource):
    """Something that Fleet is to deliver to the clusters that it targets."""

    keep = {
        "metadata": METADATA,
        "spec": fields(
            "paused targetCustomizationMode keepResources defaultNamespace namespace labels "
            "pollingInterval disablePolling revision"
        )
        | {
            "targets": _TARGET,
            "targetRestrictions": _TARGET,
            "rolloutStrategy": ({"partitions": _SELECTION}, dict),
            "helm": _HELM,
            "valuesHash": redaction.fingerprint,
            "resources": plugins.in_resources,
        },
        "status": fields("observedGeneration commit lastPollingTriggered gitJobStatus")
        | dict.fromkeys(("unavailablePartitions", "maxUnavailablePartitions"), int)
        | {"partitions": partitions.SHAPE}
        | {"resourcesSha256Sum": _content_id, "conditions": CONDITIONS},
    }

    def index_keys(self) -> Iterable[IndexKey]:
        yield from super().index_keys()
        yield from (
            ("called", name) for name in (self.name, self.labels.get(REPOSITORY_LABEL)) if name
        )
        if repository := self.labels.get(REPOSITORY_LABEL):
            yield ("repository", f"{self.namespace}/{repository}")
        # One bundle per agent makes a scan of the namespace quadratic in a large fleet.
        for target in self.targets:
            yield ("aimed", self.namespace, target.get("clusterName") or "")
            if not target.get("clusterName"):
                yield ("aimed by labels",)

    @property
    def targets(self) -> list[Json]:
        return self.spec.get("targets") or [{"clusterGroup": "default"}]

    @property
    def restrictions(self) -> list[Json]:
        return self.spec.get("targetRestrictions") or []

    @property
    def customisations(self) -> int:
        """How many of the first targets only customise. One for each restriction follows them."""
        return max(len(self.targets) - len(self.restrictions), 0) if self.restrictions else 0

    @property
    def bundle_labels(self) -> dict[str, str]:
        """The labels that a mapping's selector sees."""
        return self.labels

    @property
    def chart(self) -> str:
        return str(self.at("spec.helm.chart") or self.at("spec.helm.repo", "").rpartition("/")[2])

    @property
    def exact_version(self) -> str | None:
        """None for a range such as ^1.2, which Fleet resolves."""
        found = _EXACT_VERSION.fullmatch(str(self.at("spec.helm.version", "")))
        return found[1] if found else None

    @property
    def held_plugins(self) -> list[str]:
        held = (resource["content"] for resource in self.spec.get("resources", []))
        return list(filter(None, [*held, plugins.of_chart(self.chart)]))

    @property
    def has_recovered(self) -> bool:
        """Whether a condition Stalled is only left over from an error that is past."""
        return False

    @property
    def errors(self) -> dict[str, str]:
        """The messages of failing conditions, by type. The bundle from before stays Ready."""
        found: dict[str, str] = {}
        for name, bad in (("Accepted", "False"), ("GitPolling", "False"), ("Stalled", "True")):
            message = self.message_of(name) or bad
            is_past = name == "Stalled" and self.has_recovered
            is_bad = self.condition(name).get("status") == bad and not is_past
            if is_bad and message not in found.values():
                found[name] = message
        return found

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Bundle(Delivery):
    kind, plural, never_empty = "Bundle", "bundles", True
    page_size = 25

    @classmethod
    def is_implied(cls, others: Mapping[str, list[Resource]]) -> bool:
        return bool(others[BundleDeployment.resource_name()]) or BundleDeployment.is_implied(others)

    @property
    def targets(self) -> list[Json]:
        return self.spec.get("targets") or []

    @property
    def has_an_error(self) -> bool:
        """A message such as NotReady(1) [...] is no error: it only sums up unready clusters."""
        message = self.condition("Ready").get("message", "")
        return bool(message and not self.ready and not re.search(r"\w\(\d+\)( \[|$)", message))

    @property
    def stops_at_a_partition(self) -> bool:
        """Fleet then leaves the deployments of the later ones as they are, Ready included."""
        allowed = self.at("status.maxUnavailablePartitions", 0)
        return bool(self.at("status.unavailablePartitions", 0) > allowed)

    def is_ahead_of(self, deployment: "BundleDeployment") -> bool:
        """Compares resources and chart versions, and not values, which may differ by cluster."""
        content = deployment.spec.get("stagedDeploymentID", "").rpartition(":")[0]
        version = deployment.at("spec.stagedOptions.helm.version")
        asked = {part.get("helm", {}).get("version") for part in (self.spec, *self.targets)}
        return bool(
            (content and self.status.get("resourcesSha256Sum") not in (None, "", content))
            or (version and version not in asked)
        )

    @property
    def agent_of(self) -> str | None:
        """The Fleet cluster whose agent this bundle holds. Long names are cut, targets are not."""
        name = self.targets[0].get("clusterName") if len(self.targets) == 1 else None
        is_agent = name and self.name.startswith(f"{AGENT}-{name}"[:56])
        return f"{self.namespace}/{name}" if is_agent else None


class HelmOp(Delivery):
    kind, plural = "HelmOp", "helmops"

    @property
    def has_recovered(self) -> bool:
        """Only a poll clears Stalled, and Fleet does not poll for an exact version without a v."""
        pinned = self.exact_version and self.at("spec.helm.version")[0] != "v"
        is_polled = _seconds(self.spec.get("pollingInterval")) and not pinned
        return self.is_true("Accepted") and not is_polled

    @property
    def bundle_labels(self) -> dict[str, str]:
        return {**self.spec.get("labels", {}), f"{PREFIX}fleet-helm-name": self.name}


class HelmApp(HelmOp):
    kind, plural = "HelmApp", "helmapps"


class GitRepo(Delivery):
    kind, plural, optional = "GitRepo", "gitrepos", True

    @property
    def bundle_labels(self) -> dict[str, str]:
        return self.labels | {REPOSITORY_LABEL: self.name}

    @property
    def has_recovered(self) -> bool:
        """A failed poll or a failed job sets Stalled, and only the next job clears it."""
        return self.is_true("GitPolling") and self.status.get("gitJobStatus") == "Current"

    @property
    def next_poll(self) -> float | None:
        last = clock.parse(self.status.get("lastPollingTriggered"))
        if not last or self.spec.get("disablePolling") or self.spec.get("revision"):
            return None
        return last + _seconds(self.spec.get("pollingInterval"))


class BundleDeployment(FleetResource):
    kind, plural, never_empty = "BundleDeployment", "bundledeployments", True
    keep = {
        "metadata": METADATA,
        "spec": fields("paused offSchedule")
        | dict.fromkeys(("options", "stagedOptions"), _OPTIONS)
        | dict.fromkeys(("deploymentID", "stagedDeploymentID"), _deployment_id),
        "status": fields("ready nonModified")
        | {"resources": fields("apiVersion kind namespace name")}
        | {"appliedDeploymentID": _deployment_id, "conditions": CONDITIONS},
    }

    @classmethod
    def is_implied(cls, others: Mapping[str, list[Resource]]) -> bool:
        clusters = others[FleetCluster.resource_name()]
        return any(cluster.at("status.summary.desiredReady") for cluster in clusters)

    def index_keys(self) -> Iterable[IndexKey]:
        yield ("bundle", self.bundle_key)
        if self.cluster_key and not self.deleting:
            yield ("in", self.bundle_key, self.cluster_key.partition("/")[0])
        if self.state not in ("ready", "modified"):
            yield ("behind", self.bundle_key, self.cluster_key or "")
        if self.uses_the_allowance:
            yield ("holding", self.bundle_key)

    @property
    def bundle_key(self) -> str:
        namespace = self.labels.get(f"{PREFIX}bundle-namespace", "")
        return f"{namespace}/{self.labels.get(f'{PREFIX}bundle-name', '')}"

    @property
    def cluster_key(self) -> str | None:
        name = self.labels.get(PREFIX + "cluster")
        return f"{self.labels.get(PREFIX + 'cluster-namespace')}/{name}" if name else None

    @property
    def off_schedule(self) -> bool:
        return bool(self.spec.get("offSchedule"))

    @property
    def held_back(self) -> bool:
        return bool(self.spec.get("paused")) or self.off_schedule

    @property
    def was_applied(self) -> bool:
        return bool(self.status.get("appliedDeploymentID"))

    @property
    def only_awaits_an_update(self) -> bool:
        """Whether it lacks the latest change, and all is well with what it has."""
        failed = any(self.condition(name).get("status") == "False" for name in _APPLYING)
        works = self.was_applied and self.status.get("ready") and self.status.get("nonModified")
        return bool(self.state != "ready" and works and not failed)

    @property
    def uses_the_allowance(self) -> bool:
        """Whether its rollout counts it as unavailable."""
        return self.state in ("not applied", "not ready")

    @property
    def state(self) -> str:
        if self.status.get("appliedDeploymentID") != self.spec.get("deploymentID"):
            return "not applied"
        if not self.status.get("ready"):
            # For an error that no retry would mend, the agent counts the change as applied.
            refused = self.condition("Installed").get("status") == "False"
            return "not applied" if refused else "not ready"
        if self.spec.get("deploymentID") != self.spec.get("stagedDeploymentID"):
            return "out of date"
        return "ready" if self.status.get("nonModified") else "modified"


class RegistrationRequest(FleetResource):
    kind, plural = "ClusterRegistration", "clusterregistrations"
    keep = {"metadata": METADATA, "status": fields("clusterName granted")}

    def index_keys(self) -> Iterable[IndexKey]:
        yield ("cluster", self.cluster_key or "")
        # Fleet names the owner before it grants the request.
        for owner in self.owners.values():
            yield ("cluster", f"{self.namespace}/{owner['name']}")

    @property
    def cluster_key(self) -> str | None:
        name = self.status.get("clusterName")
        return f"{self.namespace}/{name}" if name else None


def _json_setting(name: str, conceal: bool) -> Shape:
    def trimmed(text: str) -> str:
        try:
            value = json.loads(text).get(name) or ""
        except (ValueError, AttributeError):
            value = ""
        return json.dumps({name: redaction.fingerprint(value) if conceal else value})

    return {"metadata": METADATA, "data": {"config": trimmed}}


class _JsonConfig(Resource):
    kind, plural = "ConfigMap", "configmaps"

    def setting(self, name: str) -> Any:
        return json.loads(self.at("data.config", "{}")).get(name)


class ControllerConfig(_JsonConfig):
    only_named = "fleet-controller"
    keep = _json_setting("agentCheckinInterval", conceal=False)

    @property
    def check_in_interval(self) -> float:
        return _seconds(self.setting("agentCheckinInterval")) or DEFAULT_CHECK_IN_INTERVAL


class AgentConfig(_JsonConfig):
    only_named, never_empty = AGENT, True
    keep = _json_setting("clientID", conceal=True)


class AgentLease(Lease):
    only_named = AGENT
