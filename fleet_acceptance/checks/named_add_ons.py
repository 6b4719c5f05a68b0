"""Checks of an add-on that a scenario names: that it is ready, at a version, or absent."""

import re
from collections.abc import Mapping

from fleet_acceptance import CannotJudge
from fleet_acceptance.checks import bundles, installed, sources
from fleet_acceptance.checks.findings import Check, Finding, Findings, all_of, needs_detail
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model import targeting, version_range
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.fleet import REPOSITORY_LABEL, Bundle, Delivery, HelmOp
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.version_range import VersionRange


def parse_name(text: str) -> str:
    """Refuses a name that no object can have, since such an add-on is absent everywhere."""
    if not re.fullmatch(r"([a-z0-9-]+/)?[a-z0-9.-]+", text):
        raise CannotJudge(
            f"No add-on can be called {text!r}. A name has lower-case letters, digits, - and ."
        )
    return text


def is_ready(name: str) -> Check:
    def check(cluster: Cluster) -> Findings:
        if not (aimed := _aimed_at(cluster, name)):
            yield _not_aimed(cluster, name)
        for source in aimed:
            yield from _is_ready(cluster, source)

    return check


def is_ready_at(name: str, wanted: VersionRange) -> Check:
    """Returns a check of the version that this cluster got, which its source may not ask for."""

    def has_the_version(cluster: Cluster) -> Findings:
        needs_detail(cluster, "the versions of charts")
        judged = False
        for source in _aimed_at(cluster, name):
            deployment = bundles.deployment_of(cluster, source)
            version = deployment.at("spec.options.helm.version") if deployment else None
            # Fleet ignores the version that is given for a chart in the Git repository itself.
            is_in_git = REPOSITORY_LABEL in source.labels and not source.at("spec.helm.repo")
            if not (deployment and version) or is_in_git:
                continue
            if deployment.state == "not applied":
                raise Unseen(f"{cluster.key} has not applied version {version} of {source} yet.")
            if not version_range.is_exact(version):
                problem = f"{source} asks for `{version}`, and Fleet does not record what it chose."
                raise Unseen(problem, lasting=True)
            judged = True
            if wanted.holds(version):
                cluster.saw(f"{source} is at version {version}")
            else:
                text = f"{source} is at version {version} on {cluster.key}, expected {wanted.text}."
                yield Finding(Link.AS_STATED, f"the version of {source.key}", text, (deployment,))
        if not judged:
            problem = f"Fleet records no chart version for the add-on {name} on {cluster.key}."
            raise Unseen(problem, lasting=True)

    return all_of(is_ready(name), has_the_version)


def is_absent(name: str) -> Check:
    """Returns a check that also needs the add-on to exist. A misspelt name is absent everywhere."""

    def exists(cluster: Cluster) -> list[Finding]:
        if not _namesakes(cluster, name):
            raise Unseen(
                f"There is no add-on {name}, so its absence shows nothing. Check the spelling. "
                f'If it is gone on purpose, write: the retired add-on "{name}" is absent from it',
                lasting=not cluster.acted_at,  # A step may have just made it.
            )
        return []

    return all_of(is_retired(name), exists)


def is_retired(name: str) -> Check:
    def check(cluster: Cluster) -> Findings:
        aimed = {
            source.key: targeting.route(cluster.installation, cluster.registration, source)
            for source in _aimed_at(cluster, name)
        }
        deployed = {
            deployment.bundle_key
            for deployment in cluster.deployments
            if _is_called(deployment.bundle_key, deployment.labels, name)
        }
        if not (aimed or deployed):
            cluster.saw(f"{name} is not on it")
        for key in sorted(deployed.union(aimed)):
            text = f"The add-on {key} reaches {cluster.key}, and should not."
            because = aimed.get(key, "it no longer targets the cluster, but is still deployed")
            about = (Bundle, cluster.registration)
            yield Finding(Link.AS_STATED, f"the add-on {key}", text, about, because=because)

    return check


def is_as_the_row_says(row: Mapping[str, str]) -> Check:
    """Returns the check for a table's row, with the columns `add-on`, `state` and `version`."""
    states = {"ready": is_ready, "absent": is_absent, "retired": is_retired}
    state, version = row["state"], row["version"]
    if not row["add-on"] or state not in states:
        raise CannotJudge("Each row needs an add-on, and a state: ready, absent or retired.")
    name = parse_name(row["add-on"])
    if version and state != "ready":
        raise CannotJudge(f"The add-on {name} is to be {state}, so it cannot have a version.")
    return is_ready_at(name, version_range.parse(version)) if version else states[state](name)


def _is_called(key: str, labels: Mapping[str, str], name: str) -> bool:
    """Tells whether `name` is a bundle's own or its GitRepo's, with or without the namespace."""
    namespace, own = key.split("/")
    return name.removeprefix(f"{namespace}/") in (own, labels.get(REPOSITORY_LABEL))


def _aimed_at(cluster: Cluster, name: str) -> list[Delivery]:
    aimed = bundles.aimed(cluster)
    return [source for source in aimed if _is_called(source.key, source.labels, name)]


def _namesakes(cluster: Cluster, name: str) -> list[Delivery]:
    """Returns the Bundles and HelmOps of that name, whichever clusters they target."""
    view = cluster.management
    bare = name.rpartition("/")[2]
    found: list[Delivery] = [*view.find(Bundle, "called", bare), *view.find(HelmOp, "called", bare)]
    return sorted((item for item in found if _is_called(item.key, item.labels, name)), key=str)


def _not_aimed(cluster: Cluster, name: str) -> Finding:
    if others := _namesakes(cluster, name):
        return sources.stranded(cluster, others[0])
    text = f"There is no add-on {name}: no Bundle or HelmOp has that name, or is from that GitRepo."
    return Finding(Link.AS_STATED, f"the add-on {name}", text, (Bundle,))


def _is_ready(cluster: Cluster, source: Delivery) -> list[Finding]:
    found = list(bundles.delivered(cluster, source))
    for origin in sources.origins(cluster, source):
        found += [finding for finding in sources.accepted(cluster, origin) if finding not in found]
    deployment = bundles.deployment_of(cluster, source)
    if found or deployment is None:
        return found
    if deployment.state != "ready":
        text = f"{source} is paused, and {deployment.state} on {cluster.key}."
        return [Finding(Link.AS_STATED, f"update of {source.key}", text, (deployment,))]
    cluster.saw(f"{source} is ready")
    reachable = cluster.expectations.may_read_workloads
    return list(installed.is_there(cluster, deployment)) if reachable else []
