"""The installation as it was before an upgrade, and what has changed since."""

import contextlib
from contextlib import ExitStack
from pathlib import Path

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.files import download
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Source, Unseen
from fleet_acceptance.model.cluster import Baseline, Cluster, NotApplicable
from fleet_acceptance.model.installation import Installation, Mode
from fleet_acceptance.report.verdict import Upgrade, differences
from fleet_acceptance.run import evidence, target


def read(path: Path, present: Source, mode: Mode, stack: ExitStack) -> Baseline:
    """Opens the baseline. `mode` is taken for its own if it does not show one."""
    try:
        source = target.open_source(Settings(archive=str(download.opened(path, stack))), stack)
    except CannotJudge as error:
        raise CannotJudge(f"Cannot use the baseline: {error}") from None
    then, now = Installation.of(source), Installation.of(present)
    if not then.uid or then.uid != now.uid:
        raise CannotJudge(
            f"The baseline {path} is of another installation: its namespace kube-system has the "
            f"uid {then.uid or 'unknown'}, and this one's has {now.uid or 'unknown'}."
        )
    if present.frozen and then.view.now > now.view.now:
        raise CannotJudge(
            f"The baseline {path} was taken at {clock.stamp(then.view.now)}, after what it is to "
            "be compared with. Are --baseline and --archive swapped?"
        )
    return Baseline(source, then.detect_mode()[0] or evidence.judged_as(source).mode or mode)


def changes(judging: Judging) -> Upgrade | None:
    """Returns the versions that changed since the baseline, and the agents that were replaced."""
    baseline, wanted = judging.expectations.baseline, judging.expectations
    if baseline is None:
        return None
    then, now = Installation.of(baseline.source), Installation.of(judging.source)
    before = then.versions() | {"Mode": baseline.mode}
    after = now.versions() | {"Mode": wanted.mode}
    rolled = {}
    for key in judging.scope.marked:
        with contextlib.suppress(Unseen, NotApplicable):
            rolled[key] = _how_rolled(judging.peek(key))
    replaced = {key: how for key, how in rolled.items() if how}
    return Upgrade(clock.stamp(then.view.now), differences(before, after), replaced, len(rolled))


def _how_rolled(cluster: Cluster) -> str:
    """Returns what shows that the agent was replaced, or "" if it was not."""
    then = cluster.in_baseline
    try:
        if {pod.uid for pod in then.agent_pods} == {pod.uid for pod in cluster.agent_pods}:
            return ""
    except Unseen:
        changed = _agent_release(then) != _agent_release(cluster)
        return "Fleet has changed its agent's deployment" if changed else ""
    old, new = then.agent.version, cluster.agent.version
    return "new pod" if old == new else f"{old} -> {new}"


def _agent_release(cluster: Cluster) -> list[tuple[str, int | None]]:
    """Identifies the agent's deployment without fingerprints, which differ from run to run."""
    agents = filter(cluster.holds_its_agent, cluster.deployments)
    return [(agent.uid, agent.metadata.get("generation")) for agent in agents]
