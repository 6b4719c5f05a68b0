"""The `snapshot` command."""

from contextlib import ExitStack
from pathlib import Path

from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.judge import target
from fleet_acceptance.kube import snapshot
from fleet_acceptance.kube.mirror import Reading, View
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.core import AGENT, Pod
from fleet_acceptance.settings import Settings


def capture(settings: Settings, out: Path) -> int:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise CannotJudge(
            f"{out} is not empty, and old files would be judged as part of the snapshot."
        )
    with ExitStack() as stack:
        source = target.open_source(settings, stack)
        for cluster in target.installation_now(source).view.all(CapiCluster):
            if cluster.initialized and not (cluster.deleting or cluster.made_by_rancher):
                source.workload(cluster.key)
        mirrors = [source.management, *source.workloads.values()]
        unread = target.await_first_read(feed for each in mirrors for feed in each.feeds.values())
        for mirror in source.workloads.values():
            view = View(mirror, Reading(source.now(), explain=True))
            for pod in view.find(Pod, "agent") if mirror.feeds[Pod].first_read else []:
                view.log(pod, AGENT)
        snapshot.write(source, out, {})
    for trouble in {feed.place: feed.trouble() for feed in unread}.values():
        print(trouble)
    print(f"{'Incomplete snapshot' if unread else 'Snapshot'}: {out}")
    return 2 if unread else 0
