"""Whether each controller that the import needs is installed once and is at work."""

import re
from collections import defaultdict

from fleet_acceptance.checks import webhooks
from fleet_acceptance.checks.findings import (
    Check,
    Concerned,
    Finding,
    Findings,
    all_of,
    count,
    listing,
    needs_detail,
    to_explain,
    where_it_applies,
)
from fleet_acceptance.kube import clock
from fleet_acceptance.model import controller_parts
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Cluster, NotApplicable
from fleet_acceptance.model.controllers import (
    CAAPF,
    CAPI,
    DEPLOYMENTS,
    FLEET,
    PROVIDER_LABEL,
    RANCHER,
    TURTLES,
    ControllerLease,
    Provider,
    deployments_of,
    program_of,
)
from fleet_acceptance.model.core import Deployment
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.model.links import Link
from fleet_acceptance.model.rancher import RancherCluster

_PROVIDER_TYPES = ("infrastructure", "control-plane", "bootstrap", "addon", "ipam", "runtime")
_DOCKER_HOST_NAME = re.compile(r"[0-9a-f]{12}")


def installed_once(cluster: Cluster, *only: str) -> Findings:
    for product in _products(cluster, only):
        if controller := cluster.installation.controller(product):
            cluster.saw(f"{product} {controller.version} in {controller.namespace}")
            yield from _at_most_once(product, deployments_of(cluster.management, product))
        elif need := _why_needed(cluster, product):
            yield _not_installed(cluster, product, need)
    if FLEET in _products(cluster, only):
        yield from _missing_shards(cluster)
    # One provider may bring several programs, and copies may share the clusters by a filter.
    alike: dict[object, list[Deployment]] = defaultdict(list)
    for provider in _providers(cluster, only):
        if provider.wanted:
            alike[_role(provider), program_of(provider)].append(provider)
    for copies in alike.values():
        rivals = [copy for copy in copies if sum(_overlap(copy, other) for other in copies) > 1]
        yield from _at_most_once(_role(copies[0]), rivals)
    yield from _missing_providers(cluster, _providers(cluster, only))


def available(cluster: Cluster, *only: str) -> Findings:
    roles = {provider: _role(provider) for provider in _providers(cluster, only)}
    for product in _products(cluster, only):
        roles |= dict.fromkeys(controller_parts.parts(cluster, product), _controller_of(product))
    down = set()
    for deployment, role in roles.items():
        if state := controller_parts.why_down(cluster, deployment):
            down.add(deployment.key)
            text = f"{role}, Deployment {deployment}, {state}."
            since = controller_parts.down_since(deployment)
            yield _finding(deployment.key, text, (deployment,), since)
        else:
            replicas = deployment.status["availableReplicas"]
            cluster.saw(f"{deployment.name}: {count(replicas, 'replica')}")
    if not only:
        yield from (found for found in webhooks.are_served(cluster) if found.subject not in down)


def renew_their_leases(cluster: Cluster, *only: str) -> Findings:
    needs_detail(cluster, "the controllers' leases")
    if not cluster.management.may_read(ControllerLease):
        raise NotApplicable("This run cannot read the Leases of the management cluster.")
    held = [
        (_controller_of(product), key, leases)
        for product in _products(cluster, only)
        for key, leases in controller_parts.leases(cluster, product).items()
    ]
    for provider in _providers(cluster, only):
        leases = controller_parts.leases_of_provider(cluster, provider)
        held.append((_role(provider), provider.key, leases))
    if not any(leases for _, _, leases in held):
        raise NotApplicable("No controller holds a lease here.")
    for role, key, leases in held:
        yield from _renews(cluster, role, key, leases)


def at_work(*only: str) -> Check:
    """Returns a check of these products, or of every controller that the import needs."""
    return all_of(
        lambda cluster: installed_once(cluster, *only),
        lambda cluster: available(cluster, *only),
        where_it_applies(lambda cluster: renew_their_leases(cluster, *only)),
    )


def in_charge_of(cluster: Cluster, finding: Finding) -> Findings:
    """Yields what is wrong with the controller that should have acted on this finding."""
    if finding.controller:
        for problem in at_work(finding.controller)(cluster):
            if controller_parts.acts_on(problem.subject, finding.about):
                yield problem
        yield from webhooks.in_the_way_of(cluster, finding)


def caapf_left_running(cluster: Cluster) -> str:
    """Returns a sentence if CAAPF runs where Rancher is to register the clusters."""
    caapf = cluster.installation.controller(CAAPF)
    mode, reason = cluster.installation.detect_mode()
    if not (caapf and caapf.status.get("availableReplicas") and mode is Mode.RANCHER):
        return ""
    return f"CAAPF still runs, as Deployment {caapf}, although {reason}."


def _products(cluster: Cluster, only: tuple[str, ...]) -> list[str]:
    products = only or DEPLOYMENTS
    return [product for product in products if product != CAAPF or cluster.mode is Mode.CAAPF]


def _providers(cluster: Cluster, only: tuple[str, ...]) -> list[Deployment]:
    return [] if only else controller_parts.other_providers(cluster)


def _controller_of(product: str) -> str:
    return f"{product}' controller" if product.endswith("s") else f"{product}'s controller"


def _role(provider: Deployment) -> str:
    return f"Cluster API's provider {provider.labels[PROVIDER_LABEL]}"


def _overlap(one: Deployment, other: Deployment) -> bool:
    """Returns whether both may act on one cluster. Without a flag, a provider takes them all."""
    values = ({one.flag(name), other.flag(name)} - {""} for name in ("watch-filter", "namespace"))
    return all(len(found) < 2 for found in values)


def _at_most_once(name: str, deployments: list[Deployment]) -> Findings:
    running = [copy for copy in deployments if copy.wanted and not copy.deleting]
    if len(running) > 1:
        heading = f"{name} is installed {len(running)} times, expected once"
        text = listing(heading, (f"Deployment {copy}, version {copy.version}" for copy in running))
        yield _finding(f"copies of {name}", text, tuple(running))


def _missing_shards(cluster: Cluster) -> Findings:
    for key, objects in sorted(controller_parts.objects_without_their_shard(cluster).items()):
        first = min(objects, key=lambda item: item.title)
        text = (
            f"Fleet's shard {first.shard} is not installed, although {first.title} is labelled "
            f"for it: there is no Deployment {key}."
        )
        yield _finding(key, text, (Deployment,))


def _missing_providers(cluster: Cluster, providers: list[Deployment]) -> Findings:
    """A label does not say which kinds a provider serves, so any one of the right type will do."""
    labels = [provider.labels[PROVIDER_LABEL] for provider in providers]
    if not labels or not all(label.startswith(_PROVIDER_TYPES) for label in labels):
        return
    for provider_type in ("infrastructure", "control-plane", "bootstrap"):
        if not any(label.startswith(provider_type) for label in labels):
            clusters = sorted(cluster.management.all(CapiCluster), key=str)
            for capi in [capi for capi in clusters if capi.needs_provider(provider_type)][:1]:
                text = (
                    f"Cluster API has no {provider_type} provider, although {capi} needs one for "
                    f"its {capi.needs_provider(provider_type)}."
                )
                yield _finding(f"the {provider_type} provider", text, (Deployment,))


def _why_needed(cluster: Cluster, product: str) -> str:
    """Returns what shows that the installation needs this product, if anything does."""
    installation = cluster.installation
    if product == TURTLES:
        return installation.trace_of_turtles
    if product == RANCHER:
        is_in_use = installation.uses_turtles and cluster.management.serves(RancherCluster)
        return "Turtles imports into it" if is_in_use and not _runs_in_docker(cluster) else ""
    if product == CAAPF:
        mode, reason = installation.detect_mode()
        return reason if mode is Mode.CAAPF else "the run was told that it is in use"
    return {CAPI: "there are CAPI clusters", FLEET: "the clusters are meant for it"}[product]


def _runs_in_docker(cluster: Cluster) -> bool:
    """Rancher's single container holds the whole cluster, and has no Deployment in it."""
    view = cluster.management
    if not view.may_read(ControllerLease):
        return False
    leases = view.find(ControllerLease, "held-by", RANCHER)
    return any(_DOCKER_HOST_NAME.fullmatch(lease.holder) for lease in leases)


def _not_installed(cluster: Cluster, product: str, need: str) -> Finding:
    def sources() -> list[Provider]:
        listed = cluster.management.mirror.listed(Provider, "")
        return [provider for provider in listed if provider.product == product]

    text = (
        f"{product} is not installed, although {need}: no Deployment runs it "
        f"(its usual name is {DEPLOYMENTS[product]})."
    )
    explaining = to_explain(cluster, sources) if cluster.installation.turtles else ()
    return _finding(product, text, (*explaining, Deployment))


def _renews(cluster: Cluster, role: str, key: str, leases: list[ControllerLease]) -> Findings:
    """The finding has its Deployment's subject, since a stopped one is the same problem."""
    view, slack = cluster.management, cluster.expectations.lease_slack
    if stale := [lease for lease in leases if view.now > lease.expires + slack]:
        last = max(stale, key=lambda lease: lease.renewed)
        text = (
            f"{role} {key} is not at work: nobody renews its lease {last}, which is "
            f"{clock.span(view.now - last.renewed)} old."
        )
        yield _finding(key, text, (*stale, view.get(Deployment, key) or Deployment), last.renewed)
    elif leases:
        cluster.saw(f"{key}: {count(len(leases), 'lease')} renewed")


def _finding(
    subject: str, text: str, about: tuple[Concerned, ...], since: float | None = None
) -> Finding:
    return Finding(Link.CONTROLLERS, subject, text, about, since=since, cluster=MANAGEMENT)
