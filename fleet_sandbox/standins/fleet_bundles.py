"""Fleet's targeting: a bundle gets a rendered deployment for each cluster it selects."""

import hashlib
import json
import re
from collections import defaultdict
from typing import Any

from fleet_acceptance.files import documents
from fleet_acceptance.kube.resource import Json, Resource
from fleet_sandbox import charts, kinds, objects
from fleet_sandbox.api import Api
from fleet_sandbox.world import World

BUNDLE_NAME, BUNDLE_NAMESPACE = "fleet.cattle.io/bundle-name", "fleet.cattle.io/bundle-namespace"
_DEPLOYMENT_FINALIZER = "fleet.cattle.io/bundle-deployment-finalizer"
_RANGE = re.compile(r"\s*\$\{- range (\$\w+) := ([.\w]+) \}(.*?)\s*\$\{- end ?\}", re.S)
_VALUE = re.compile(r"\$\{ ([.$][.\w]+) \}")


def reconcile(world: World) -> None:
    api, writer = world.management, world.writer("fleet")
    for source in api.all(kinds.HELM_OP):
        writer.finalizer(source, "fleet.cattle.io/helmop-finalizer", present=not source.deleting)
        if source.deleting:
            writer.delete(api.get(kinds.BUNDLE, source.namespace, source.name))
            continue
        _accept(world, source)
    existing: dict[str, list[Resource]] = defaultdict(list)
    for deployment in api.all(kinds.BUNDLE_DEPLOYMENT):
        if deployment.deleting:
            writer.finalizer(deployment, _DEPLOYMENT_FINALIZER, present=False)
            continue
        source_of = deployment.labels.get(BUNDLE_NAMESPACE), deployment.labels.get(BUNDLE_NAME)
        existing[f"{source_of[0]}/{source_of[1]}"].append(deployment)
    for bundle in api.all(kinds.BUNDLE):
        writer.finalizer(bundle, "fleet.cattle.io/bundle-finalizer", present=not bundle.deleting)
        if not bundle.deleting:
            _deploy(world, bundle, existing.pop(bundle.key, []))
    for orphans in existing.values():
        for orphan in orphans:
            writer.delete(orphan)


def _accept(world: World, source: Resource) -> None:
    """Makes the HelmOp's Bundle. A refused change leaves the HelmOp and its old Bundle Ready."""
    writer, helm = world.writer("fleet"), source.spec.get("helm", {})
    accepted: Json = {"type": "Accepted", "status": "True"}
    if helm.get("repo") == world.endpoints.chart_url and helm.get("version") != charts.VERSION:
        chart = f"{helm.get('chart')}-{helm.get('version')}"
        message = f"could not get a chart version: no chart version found for {chart}"
        accepted |= {"status": "False", "reason": "Error", "message": message}
    else:
        passed_on = ("helm", "targets", "defaultNamespace", "keepResources", "paused")
        spec = {key: source.spec[key] for key in passed_on if key in source.spec}
        labels = source.spec.get("labels", {}) | {"fleet.cattle.io/fleet-helm-name": source.name}
        bundle = {"metadata": {"labels": labels}, "spec": spec}
        writer.apply(kinds.BUNDLE, source.namespace, source.name, bundle)
    writer.status(source, {"conditions": [*objects.ready_condition(), accepted]})


def summary(deployments: list[Resource]) -> tuple[Json, str]:
    waiting = sorted(
        deployment.name
        for deployment in deployments
        if deployment.status.get("appliedDeploymentID") != deployment.spec.get("deploymentID")
        or not (deployment.status.get("ready") and deployment.status.get("nonModified"))
    )
    counts = {"desiredReady": len(deployments), "ready": len(deployments) - len(waiting)}
    return counts, f"NotReady({len(waiting)}) [Bundle {waiting[0]}]" if waiting else ""


def _deploy(world: World, bundle: Resource, existing: list[Resource]) -> None:
    writer = world.writer("fleet")
    try:
        wanted = {
            cluster.status["namespace"]: _deployment(bundle, cluster)
            for cluster in _targets(writer.api, bundle)
        }
    except KeyError as missing:  # One cluster's missing value stops the bundle for all.
        problem = f"failed to render helm values: map has no entry for key {missing}"
        writer.status(bundle, {"conditions": objects.ready_condition(problem)})
        return
    for namespace, deployment in wanted.items():
        writer.apply(kinds.BUNDLE_DEPLOYMENT, namespace, bundle.name, deployment)
    for old in existing:
        if old.namespace not in wanted:
            writer.delete(old)
    counts, problem = summary(existing)
    status = {"observedGeneration": bundle.metadata["generation"], "summary": counts}
    if resources := bundle.spec.get("resources"):
        status["resourcesSha256Sum"] = _digest(resources)
    writer.status(bundle, status | {"conditions": objects.ready_condition(problem)})


def _targets(api: Api, bundle: Resource) -> list[Resource]:
    namespaces = {bundle.namespace} | {
        namespace.name
        for mapping in api.within(kinds.MAPPING, bundle.namespace)
        if objects.selected(mapping.raw.get("bundleSelector"), bundle.labels)
        for namespace in api.all(kinds.NAMESPACE)
        if objects.selected(mapping.raw.get("namespaceSelector"), namespace.labels)
    }
    found = {}
    for namespace in namespaces:
        for target in bundle.spec.get("targets", []):
            name = target.get("clusterName")
            pool = (
                [api.get(kinds.FLEET_CLUSTER, namespace, name)]
                if name
                else api.within(kinds.FLEET_CLUSTER, namespace)
            )
            selectors = [target.get("clusterSelector", {})]
            if "clusterGroup" in target:
                group = api.get(kinds.GROUP, namespace, target["clusterGroup"])
                selectors.append(group.spec.get("selector") if group else None)
            for cluster in filter(None, pool):
                if all(objects.selected(selector, cluster.labels) for selector in selectors):
                    found[cluster.key] = cluster
    return [
        cluster
        for cluster in found.values()
        if cluster.status.get("namespace") and not cluster.deleting
    ]


def _deployment(bundle: Resource, cluster: Resource) -> Json:
    context = {"ClusterValues": cluster.spec.get("templateValues", {}), "ClusterName": cluster.name}
    values = {
        key: documents.parse_all(_render(template, context), bundle.name)[0]
        for key, template in bundle.at("spec.helm.templateValues", {}).items()
    }
    options = {"helm": {"values": bundle.at("spec.helm.values", {}) | values}}
    if version := bundle.at("spec.helm.version"):
        options["helm"]["version"] = version
    resources = bundle.spec.get("resources")
    content = f"s-{_digest(resources)}"[:63] if resources else ""
    identifier = f"{content}:{_digest([bundle.spec, values])}"
    labels = bundle.labels | {
        BUNDLE_NAME: bundle.name,
        BUNDLE_NAMESPACE: bundle.namespace,
        "fleet.cattle.io/cluster": cluster.name,
        "fleet.cattle.io/cluster-namespace": cluster.namespace,
    }
    spec: Json = {"deploymentID": identifier, "stagedDeploymentID": identifier, "options": options}
    if bundle.spec.get("paused"):
        spec["paused"] = True
    return {"metadata": {"labels": labels, "finalizers": [_DEPLOYMENT_FINALIZER]}, "spec": spec}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _render(template: str, context: Json) -> str:
    """Renders a small part of Go's templates: values, and a range over a list."""

    def look_up(path: str) -> Any:
        value: Any = context
        for step in path.lstrip(".").split("."):
            value = value[step]
        return value

    def repeat(found: re.Match[str]) -> str:
        return "".join(_render(found[3], context | {found[1]: item}) for item in look_up(found[2]))

    return _VALUE.sub(lambda found: str(look_up(found[1])), _RANGE.sub(repeat, template))
