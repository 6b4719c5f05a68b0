"""Takes a snapshot of an installation."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli import settings
from fleet_acceptance.kube import snapshot
from fleet_acceptance.kube.mirror import Mirror, Reading, View
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.core import AGENT, Pod
from fleet_acceptance.model.installation import Installation
from fleet_acceptance.run import target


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
        unread = target.await_first_read(feed for each in mirrors for feed in each.feeds.values())
        with ThreadPoolExecutor(given.concurrency) as threads:
            list(threads.map(partial(_read_logs, source.now()), source.workloads.values()))
        snapshot.write(source, out, {})
    troubles = {feed.place: feed.trouble() for feed in unread if not feed.kind.optional}
    print(
        *troubles.values(), f"{'Incomplete snapshot' if troubles else 'Snapshot'}: {out}", sep="\n"
    )
    return 2 if troubles else 0


def _read_logs(now: float, mirror: Mirror) -> None:
    view = View(mirror, Reading(now, explain=True))
    for pod in view.find(Pod, "agent") if (mirror.feeds[Pod].first_read or now) < now else []:
        view.log(pod, AGENT)
