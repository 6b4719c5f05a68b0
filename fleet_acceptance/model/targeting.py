"""Which of Fleet's bundles and sources aim at a cluster."""

from dataclasses import dataclass
from typing import TypeVar

from fleet_acceptance.kube.resource import Json
from fleet_acceptance.model import selectors
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.fleet import (
    DISPLAY_NAME_LABEL,
    ClusterGroup,
    Delivery,
    FleetCluster,
    HelmOp,
    NamespaceMapping,
)
from fleet_acceptance.model.installation import Installation

D = TypeVar("D", bound=Delivery)


@dataclass(frozen=True)
class Recipient:
    """A cluster as targets see it. `sources` pairs a namespace with a selector for its bundles."""

    name: str
    labels: dict[str, str]
    groups: dict[str, dict[str, str]]
    sources: list[tuple[str, Json | None]]

    @property
    def names(self) -> set[str]:
        return {self.name, self.labels.get(DISPLAY_NAME_LABEL, self.name)}

    def receives(self, delivery: Delivery) -> bool:
        return any(
            namespace == delivery.namespace and selectors.matches(selector, delivery.bundle_labels)
            for namespace, selector in self.sources
        ) and self.is_targeted(delivery)

    def is_targeted(self, delivery: Delivery) -> bool:
        own = delivery.targets[delivery.customisations :]
        fits = any(map(self.fits, own)) and any(map(self.fits, delivery.restrictions or own))
        return fits and not self.veto(delivery)

    def veto(self, delivery: Delivery) -> Json | None:
        """Returns the target that turns the cluster away with doNotDeploy, if one does."""
        split = delivery.customisations
        deciding = list(filter(self.fits, delivery.targets[:split]))
        if delivery.spec.get("targetCustomizationMode") != "AllMatches":
            deciding = deciding[:1]
        deciding += list(filter(self.fits, delivery.targets[split:]))[:1]
        return next((target for target in deciding if target.get("doNotDeploy")), None)

    def fits(self, target: Json) -> bool:
        name, group = target.get("clusterName"), target.get("clusterGroup")
        by_labels, by_group = target.get("clusterSelector"), target.get("clusterGroupSelector")
        if not (name or group) and by_labels is None and by_group is None:
            return False
        return (
            (not name or name in self.names)
            and (by_labels is None or selectors.matches(by_labels, self.labels))
            and any(
                (not group or group == member_of)
                and (by_group is None or selectors.matches(by_group, labels))
                for member_of, labels in (self.groups or {"": {}}).items()
            )
        )


def as_registered(
    installation: Installation, cluster: FleetCluster, labelled_like: CapiCluster | None = None
) -> Recipient:
    """With `labelled_like`, it has the labels of that CAPI cluster too."""
    labels = _all_labels(labelled_like, cluster) if labelled_like else cluster.labels
    return _recipient(installation, cluster.namespace, cluster.name, labels)


def as_intended(
    installation: Installation, cluster: CapiCluster, registration: FleetCluster | None
) -> Recipient:
    """Returns the cluster as Fleet would see it if CAAPF had done all its work."""
    name = installation.config.fleet_name(cluster.name)
    labels = _all_labels(cluster, registration) | cluster.class_labels
    recipient = _recipient(installation, cluster.namespace, name, labels)
    for key in (cluster.class_key, cluster.shared_group_key):
        if key and key.startswith(f"{cluster.namespace}/"):
            recipient.groups.setdefault(key.split("/")[1], cluster.class_labels)
    if cluster.explicit_class_namespace and installation.config.shares_classes:
        recipient.sources.append((cluster.explicit_class_namespace, {}))
    return recipient


def _all_labels(capi: CapiCluster, registration: FleetCluster | None) -> dict[str, str]:
    """Rancher and users label the Fleet cluster too, and a target may leave it out by that."""
    if registration is None:
        return capi.labels
    own = registration.labels.keys() - registration.labels_set_by_caapf
    return capi.labels | {key: registration.labels[key] for key in own}


def aimed_at(installation: Installation, recipient: Recipient, *kinds: type[D]) -> list[D]:
    candidates = {
        str(delivery): delivery
        for kind in kinds
        if installation.view.may_read(kind)
        for namespace, _ in recipient.sources
        for name in ("", *recipient.names)
        for delivery in installation.view.find(kind, "aimed", namespace, name)
    }
    return [
        delivery
        for _, delivery in sorted(candidates.items())
        if not delivery.deleting and recipient.receives(delivery)
    ]


def route(installation: Installation, cluster: FleetCluster, delivery: Delivery) -> str:
    """Returns the target that brings a delivery to a cluster that it reaches."""
    recipient = as_registered(installation, cluster)
    target = next(filter(recipient.fits, delivery.targets[delivery.customisations :]))
    return f"it targets {_describe(target)}"


def obstacle(
    installation: Installation, cluster: FleetCluster, delivery: Delivery
) -> tuple[str, list[NamespaceMapping]]:
    """Returns what keeps a delivery from a cluster, and the mappings that decide it."""
    recipient = as_registered(installation, cluster)
    if veto := recipient.veto(delivery):
        return f"its target for {_describe(veto)} has doNotDeploy", []
    if not recipient.is_targeted(delivery):
        return _nearest_target(installation, cluster, delivery), []
    mappings = installation.view.few(NamespaceMapping, "namespace", delivery.namespace)
    home = installation.labels_of(cluster.namespace)
    for mapping in _mappings_to(installation, cluster.namespace):
        if mapping.namespace == delivery.namespace:
            owner = "the HelmOp's spec.labels" if isinstance(delivery, HelmOp) else "the bundle"
            why = selectors.mismatch(
                mapping.raw.get("bundleSelector"), delivery.bundle_labels, owner
            )
            return f"BundleNamespaceMapping {mapping} {why}", [mapping]
    text = f"no BundleNamespaceMapping in {delivery.namespace} leads to {cluster.namespace}"
    if mappings:
        # CAAPF names a mapping after the namespace that it serves.
        named = installation.view.get(NamespaceMapping, f"{delivery.namespace}/{cluster.namespace}")
        mappings = [named or mappings[0]]
        why = selectors.mismatch(mappings[0].raw.get("namespaceSelector"), home, "that namespace")
        text += f": {mappings[0]} {why}"
    return text, mappings


def _nearest_target(installation: Installation, cluster: FleetCluster, delivery: Delivery) -> str:
    """Returns why one target misses the cluster. It prefers one that names no other cluster."""
    recipient = as_registered(installation, cluster)
    targets = delivery.targets[delivery.customisations :]
    if any(map(recipient.fits, targets)):
        targets = delivery.restrictions
    if not targets:
        return "it has no targets"

    def distance(target: Json) -> tuple[bool, int]:
        unmet = selectors.unmet(target.get("clusterSelector") or {}, cluster.labels)
        return (target.get("clusterName") or cluster.name) not in recipient.names, len(unmet)

    target = min(targets, key=distance)
    name, group = target.get("clusterName"), target.get("clusterGroup")
    owner = f"Fleet cluster {cluster}"
    if name and name not in recipient.names:
        why = f"names the cluster {name}, and not {owner}"
    elif by_label := selectors.mismatch(target.get("clusterSelector") or {}, cluster.labels, owner):
        why = by_label
    elif group and group not in recipient.groups:
        key = f"{cluster.namespace}/{group}"
        found = installation.view.get(ClusterGroup, key)
        state = (
            selectors.mismatch(found.spec.get("selector"), cluster.labels, owner) if found else ""
        )
        why = f"is ClusterGroup {key}, which {state or 'does not exist'}"
    else:
        why = f"is {_describe(target)}, and {owner} is not among them"
    return f"its target {why}" if len(targets) == 1 else f"its nearest target {why}"


def _describe(target: Json) -> str:
    words = {
        "clusterName": "the cluster",
        "clusterGroup": "the group",
        "clusterSelector": "clusters with",
        "clusterGroupSelector": "groups with",
    }
    parts = (
        f"{word} {value if isinstance(value, str) else selectors.describe(value)}"
        for key, word in words.items()
        if (value := target.get(key)) is not None
    )
    return " and ".join(parts) or "no clusters"


def _recipient(
    installation: Installation, namespace: str, name: str, labels: dict[str, str]
) -> Recipient:
    groups = {
        group.name: group.labels
        for group in installation.view.within(ClusterGroup, namespace)
        if selectors.matches(group.spec.get("selector"), labels)
    }
    return Recipient(name, labels, groups, sources_of(installation, namespace))


def sources_of(installation: Installation, namespace: str) -> list[tuple[str, Json | None]]:
    """Returns the namespaces whose bundles can reach this one, each with a selector for them."""
    mappings = _mappings_to(installation, namespace)
    mapped = ((mapping.namespace, mapping.raw.get("bundleSelector")) for mapping in mappings)
    return [(namespace, {}), *mapped]


def _mappings_to(installation: Installation, namespace: str) -> list[NamespaceMapping]:
    labels = installation.labels_of(namespace)
    return [
        mapping
        for key in (namespace, "")
        for mapping in installation.view.find(NamespaceMapping, "serves", key)
        if selectors.matches(mapping.raw.get("namespaceSelector"), labels)
    ]
