"""Takes a snapshot of an installation."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli import settings
from fleet_acceptance.kube import snapshot
from fleet_acceptance.kube.mirror import Mirror
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.core import AGENT, Pod
from fleet_acceptance.model.installation import Installation
from fleet_acceptance.run import access, target


def main(options: dict[str, Any]) -> int:
    out = options.pop("out")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise CannotJudge(
            f"{out} is not empty, and old files would be judged as part of the snapshot."
        )
    with ExitStack() as stack:
        given = settings.load(options)
        source = target.open_source(given, stack)
        for cluster in Installation.of(source).view.all(CapiCluster):
            if cluster.initialized and not (cluster.deleting or cluster.made_by_rancher):
                source.workload(cluster.key)
        mirrors = [source.management, *source.workloads.values()]
        unread = target.await_first_read(
            feed for mirror in mirrors for feed in mirror.feeds.values()
        )
        with ThreadPoolExecutor(given.concurrency) as threads:
            list(threads.map(partial(_read_agent_logs, source.now()), source.workloads.values()))
        snapshot.write(source, out, {})
        refused = access.refusals(source)
    unread = [feed for feed in unread if not (feed.kind.optional and feed.is_left_out)]
    for trouble in {feed.place: feed.trouble() for feed in unread}.values():
        print(trouble)
    if refused:
        print(access.describe(refused))
    print(f"{'Incomplete snapshot' if unread else 'Snapshot'}: {out}")
    return 2 if unread else 0


def _read_agent_logs(now: float, mirror: Mirror) -> None:
    """A run fetches logs only on demand. The mirror keeps these for the snapshot."""
    for pod in mirror.feeds[Pod].lookup(("agent",), now):
        mirror.log(pod.namespace, pod.name, AGENT)
