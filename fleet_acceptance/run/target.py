"""Opens what a run reads: a live installation, a sandbox of its own, or an archive."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.kube import clock, kubeconfig
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.client import PATIENCE
from fleet_acceptance.kube.live import Kinds, LiveSource
from fleet_acceptance.kube.mirror import Feed, Source, changed
from fleet_acceptance.model import MANAGEMENT_KINDS, WORKLOAD_KINDS
from fleet_acceptance.model.addon_config import AddonConfig
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.core import Deployment, Namespace
from fleet_acceptance.model.rancher import RancherCluster
from fleet_acceptance.run import access

_KINDS_THAT_STATE_INTENT = (CapiCluster, Namespace, Deployment, AddonConfig)


def with_sandbox(settings: Settings, stack: ExitStack, spare_clusters: int = 0) -> Settings:
    """Starts it if the settings ask for one, and points them at it."""
    if not settings.sandbox or settings.kubeconfig:
        return settings
    from fleet_sandbox.launcher import SandboxProcess  # Slow to import.

    sandbox = SandboxProcess(
        fault=settings.fault,
        crds=settings.crds,
        spare=spare_clusters,
        real_nodes=settings.real_nodes,
    )
    stack.enter_context(sandbox)
    own = str(sandbox.baseline) if sandbox.baseline.exists() else None
    return replace(settings, kubeconfig=str(sandbox.kubeconfig), baseline=settings.baseline or own)


def open_source(settings: Settings, stack: ExitStack) -> Source:
    source: Source
    if settings.archive:
        source = _archive(Path(settings.archive), settings)
    else:
        source = live(with_sandbox(settings, stack).kubeconfig, settings)
    stack.callback(source.close)
    feeds = [source.management.feeds[kind] for kind in _KINDS_THAT_STATE_INTENT]
    if unread := await_first_read(feeds):
        raise CannotJudge(_why_unread(source, unread[0]))
    if not feeds[0].served:
        raise CannotJudge(
            "This cluster does not serve clusters.cluster.x-k8s.io, so it is not a Cluster API "
            "management cluster. Check the context."
        )
    return source


def _why_unread(source: Source, feed: Feed) -> str:
    if not access.refusals(source):
        return feed.trouble()
    await_management(source)  # So that one message names all that is missing.
    return f"{feed.trouble()}\n{access.describe(access.refusals(source))}"


def await_management(source: Source) -> None:
    await_first_read(source.management.feeds.values())


def await_first_read(feeds: Iterable[Feed]) -> list[Feed]:
    """Returns the feeds that cannot be read. Waits for a slow list, briefly for a failing one."""
    feeds = list(feeds)
    for feed in feeds:
        with changed:
            while feed.first_read is None and not _is_hopeless(feed):
                changed.wait(0.5)
    return [feed for feed in feeds if feed.first_read is None]


def _is_hopeless(feed: Feed) -> bool:
    return feed.lasting or bool(feed.problem and clock.now() > feed.troubled_since + PATIENCE)


def live(
    path: str | None,
    settings: Settings,
    management: Kinds = MANAGEMENT_KINDS,
    workload: Kinds = WORKLOAD_KINDS,
) -> LiveSource:
    overrides: dict[str, Callable[[], kubeconfig.Access]] = {
        key: partial(kubeconfig.load, given.kubeconfig or path, given.context)
        for key, given in settings.workloads.items()
        if given.kubeconfig or given.context
    }
    # --apply brings the network without which a cluster cannot connect to Rancher.
    direct = settings.direct or settings.apply
    return LiveSource(
        partial(kubeconfig.load, path, settings.context),
        management,
        workload,
        overrides,
        settings.concurrency,
        rancher_kind=None if direct else RancherCluster,
    )


def _archive(folder: Path, settings: Settings) -> ArchiveSource:
    source = ArchiveSource(folder, MANAGEMENT_KINDS, WORKLOAD_KINDS)
    source.named = {
        key: Path(own.archive) for key, own in settings.workloads.items() if own.archive
    }
    clusters = source.management.feeds[CapiCluster].lookup(("all",), source.now())
    source.name_counts = Counter(cluster.name for cluster in clusters)
    return source
