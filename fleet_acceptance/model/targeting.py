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
        restrictions = delivery.spec.get("targetRestrictions") or []
        if restrictions and not any(map(self.fits, restrictions)):
            return False
        # A GitRepo's customisations come first, and then one target for each restriction.
        split = max(len(delivery.targets) - len(restrictions), 0) if restrictions else 0
        customisations = list(filter(self.fits, delivery.targets[:split]))
        own = list(filter(self.fits, delivery.targets[split:]))
        if delivery.spec.get("targetCustomizationMode") != "AllMatches":
            customisations = customisations[:1]
        return bool(own) and not any(each.get("doNotDeploy") for each in (own[0], *customisations))

    def fits(self, target: Json) -> bool:
        name, group = target.get("clusterName"), target.get("clusterGroup")
        by_labels, by_group = target.get("clusterSelector"), target.get("clusterGroupSelector")
        if not (name or group) and by_labels is None and by_group is None:
            return False
        return (
            (not name or name in self.names)
            and (by_labels is None or selectors.matches(by_labels, self.labels))
            and any(
                (not group or group == each)
                and (by_group is None or selectors.matches(by_group, labels))
                for each, labels in (self.groups or {"": {}}).items()
            )
        )


def as_registered(installation: Installation, cluster: FleetCluster) -> Recipient:
    return _recipient(installation, cluster.namespace, cluster.name, cluster.labels)


def as_intended(installation: Installation, cluster: CapiCluster) -> Recipient:
    """As Fleet would see it if CAAPF had done all its work, whether or not it has."""
    name = installation.config.fleet_name(cluster.name)
    labels = cluster.labels | cluster.class_labels
    recipient = _recipient(installation, cluster.namespace, name, labels)
    for key in (cluster.class_key, cluster.shared_group_key):
        if key and key.startswith(f"{cluster.namespace}/"):
            recipient.groups.setdefault(key.split("/")[1], cluster.class_labels)
    if cluster.explicit_class_namespace and installation.config.shares_classes:
        recipient.sources.append((cluster.explicit_class_namespace, {}))
    return recipient


def with_all_its_labels(
    installation: Installation, cluster: FleetCluster, capi: CapiCluster
) -> Recipient:
    """Where it is registered, if it also had those of its CAPI cluster."""
    return _recipient(installation, cluster.namespace, cluster.name, capi.labels | cluster.labels)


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


def obstacle(
    installation: Installation, cluster: FleetCluster, delivery: Delivery
) -> tuple[str, list[NamespaceMapping]]:
    """What keeps a delivery from a cluster that it does not reach, and the mappings to blame."""
    recipient = as_registered(installation, cluster)
    if not recipient.is_targeted(delivery):
        aims = " or ".join(map(_describe, delivery.targets)) or "nothing"
        labels = selectors.describe({"matchLabels": cluster.labels}) if cluster.labels else "none"
        groups = dict.fromkeys(each.get("clusterGroup") for each in delivery.targets)
        missed = (each for each in groups if each and each not in recipient.groups)
        about = "".join(f"; {_group(installation, cluster.namespace, each)}" for each in missed)
        return f"it targets {aims}{about}; the labels of {cluster} are {labels}", []
    mappings = installation.view.within(NamespaceMapping, delivery.namespace)
    home = installation.labels_of(cluster.namespace)
    if serving := [m for m in mappings if selectors.matches(m.raw.get("namespaceSelector"), home)]:
        wanted = selectors.describe(serving[0].raw.get("bundleSelector"))
        seen = selectors.describe({"matchLabels": delivery.bundle_labels})
        where = ", from the HelmOp's spec.labels" * isinstance(delivery, HelmOp)
        return (
            f"BundleNamespaceMapping {serving[0]} selects bundles with {wanted}, and its bundle "
            f"has {seen if delivery.bundle_labels else 'no labels'}{where}"
        ), serving
    others = "".join(
        f"; {each} selects namespaces with {selectors.describe(each.raw.get('namespaceSelector'))}"
        for each in mappings[:3]
    )
    return (
        f"no BundleNamespaceMapping in {delivery.namespace} leads to {cluster.namespace}{others}"
    ), mappings


def _group(installation: Installation, namespace: str, name: str) -> str:
    if group := installation.view.get(ClusterGroup, f"{namespace}/{name}"):
        return f"ClusterGroup {group} selects {selectors.describe(group.spec.get('selector'))}"
    return f"there is no ClusterGroup {namespace}/{name}"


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
    return " and ".join(parts) + " (doNotDeploy)" * bool(target.get("doNotDeploy"))


def _recipient(
    installation: Installation, namespace: str, name: str, labels: dict[str, str]
) -> Recipient:
    view, namespace_labels = installation.view, installation.labels_of(namespace)
    groups = {
        group.name: group.labels
        for group in view.within(ClusterGroup, namespace)
        if selectors.matches(group.spec.get("selector"), labels)
    }
    mapped = [
        (mapping.namespace, mapping.raw.get("bundleSelector"))
        for key in (namespace, "")
        for mapping in view.find(NamespaceMapping, "serves", key)
        if selectors.matches(mapping.raw.get("namespaceSelector"), namespace_labels)
    ]
    return Recipient(name, labels, groups, [(namespace, {}), *mapped])
