"""Opens an installation for a run: connects, fixes what is expected and allowed, provisions."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from fleet_acceptance import CannotJudge
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.change.permission import Permission
from fleet_acceptance.change.provisioning import Provisioner
from fleet_acceptance.change.templates import Templates
from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.judge import scope
from fleet_acceptance.judge.judging import Deadlines, Judging
from fleet_acceptance.judge.results import Results
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.mirror import Source
from fleet_acceptance.model.cluster import Baseline, Expectations
from fleet_acceptance.model.installation import Installation, Mode
from fleet_acceptance.report.progress import tell
from fleet_acceptance.report.verdict import Scenario
from fleet_acceptance.run import baseline, evidence, nightly, suite, target

# If this scenario comes first, a provisioned cluster is marked for import only after it.
_NEEDS_AN_UNMARKED_CLUSTER = "unmarked-stays-out"


@dataclass(frozen=True)
class Connected:
    source: Source
    settings: Settings
    expectations: Expectations
    aliases: dict[str, str]
    templates: Templates | None

    @property
    def installation(self) -> Installation:
        return Installation.of(self.source)

    @property
    def real_mode(self) -> Mode:
        return self.installation.detect_mode()[0] or self.expectations.mode


def connect(
    settings: Settings,
    run: str,
    plan: list[Scenario],
    stack: ExitStack,
    note_problem: Callable[[str], None],
    *,
    may_read_workloads: bool,
) -> Connected:
    # Before connecting, so that a bad template costs nothing.
    templates = None
    if files := [*map(Path, settings.provision)]:
        inside = [*map(Path, settings.apply)]
        templates = Templates(files, run, settings.variables, inside, settings.sibling)
    steps = (step for scenario in plan for step in scenario.steps)
    needs_a_new_cluster = any("a cluster that this run created" in step for step in steps)
    with_examples = needs_a_new_cluster and not (templates or settings.cluster or settings.shard)
    spare = 0
    if templates or with_examples:
        spare = 2 if any(scenario.id == "deletion" for scenario in plan) else 1
    settings = target.with_sandbox(settings, stack, spare)
    source = target.open_source(settings, stack)
    # The settings come first, and then how the run that left this evidence judged.
    earlier = evidence.judged_as(source)
    settings = msgspec.structs.replace(settings, shard=settings.shard or earlier.shard)
    installation = Installation.of(source)
    named = {*settings.cluster, *settings.disposable} if settings.cluster else earlier.named
    mode = _mode(installation, settings, earlier.mode)
    is_one_moment = source.frozen and (earlier.mode is None or earlier.single_moment)
    hold = earlier.hold if settings.hold is None else settings.hold
    if is_one_moment or (source.frozen and not earlier.hold):
        hold = 0  # Nobody watched it, whatever the settings ask of a live run.
    expectations = Expectations(
        mode=mode,
        baseline=_baseline(settings, source, mode, stack, note_problem),
        hold=hold,
        named=frozenset(named) - {"all"},
        cni=earlier.cni | {key: own.cni for key, own in settings.workloads.items() if own.cni},
        waits=not is_one_moment,
        may_read_workloads=may_read_workloads,
    )
    scope.check_names(installation, settings)
    if settings.sandbox and with_examples:
        # Without CAAPF, Fleet cannot deliver the first network.
        names = ["class", "cluster", "cni"] if mode is Mode.CAAPF else ["class", "cluster"]
        files = [suite.ROOT / f"examples/{name}.yaml" for name in names]
        templates = Templates(files, run, settings.variables, sibling=["CLUSTER_NAME=sibling"])
    return Connected(source, settings, expectations, earlier.aliases, templates)


def allow_changes(connected: Connected, run: str) -> Changes | None:
    source, settings, wanted = connected.source, connected.settings, connected.expectations
    if not isinstance(source, LiveSource):
        return None
    given = scope.choose(connected.installation, connected.real_mode, settings, wanted.named)
    permission = Permission(
        source.client.server,
        run,
        provisions=connected.templates is not None,
        disposable=frozenset(given.disposable.values()),
        everything=given.everything_disposable,
    )
    if not permission.is_read_only:  # The guard must see who else would be affected.
        target.await_management(source)
    return Changes(source, wanted, permission, settings.timeout)


def provision(
    connected: Connected, changes: Changes | None, plan: list[Scenario]
) -> Provisioner | None:
    if not (changes and connected.templates and connected.real_mode is changes.expectations.mode):
        return None
    provisioner = Provisioner(changes, connected.templates)
    provisioner.provision(unmarked=plan[0].id == _NEEDS_AN_UNMARKED_CLUSTER)
    return provisioner


def start_judging(
    connected: Connected,
    provisioner: Provisioner | None,
    plan: list[Scenario],
    only: frozenset[tuple[str, str]] | None,
) -> Judging:
    source, settings, wanted = connected.source, connected.settings, connected.expectations
    created = provisioner.created if provisioner else ()
    aliases = connected.aliases | {
        key: f"provisioned cluster {number}" for number, key in enumerate(created, 1)
    }
    if settings.provision:
        named = {*settings.cluster, *created, *settings.disposable} - {"all"}
        wanted = replace(wanted, named=frozenset(named))
    found = scope.choose(
        connected.installation, connected.real_mode, settings, wanted.named, created
    )
    if not found.all:
        where = f" in shard {settings.shard}" if settings.shard else ""
        reasons = "".join(f" {key}: {why}." for key, why in list(found.left_out.items())[:5])
        raise CannotJudge(
            f"No CAPI cluster{where} is for this run, so there is nothing to judge.{reasons}"
        )
    if not (provisioner and provisioner.is_unmarked):
        tell(f"Clusters: {len(found.marked)} marked for import, {len(found.unmarked)} not")
    if any("workload" in item.tags and "disruptive" not in item.tags for item in plan):
        if len(found.marked) > settings.concurrency:
            target.await_management(source)  # Or its long lists would queue behind theirs.
        for key in found.marked:
            source.workload(key)  # Watched from now, so that all share one hold.
    deadlines = Deadlines(source, settings.timeout, wanted.hold)
    contradicted = connected.real_mode is not wanted.mode
    return Judging(source, wanted, found, deadlines, Results(aliases), aliases, only, contradicted)


def _baseline(
    settings: Settings,
    source: Source,
    mode: Mode,
    stack: ExitStack,
    note_problem: Callable[[str], None],
) -> Baseline | None:
    if not nightly.is_asked_for(settings):
        path = Path(settings.baseline) if settings.baseline else evidence.stored_baseline(source)
        return baseline.read(path, source, mode, stack) if path else None
    try:
        return nightly.read(settings, source, mode, stack)
    except CannotJudge as error:
        note_problem(str(error))  # The run goes on, so that the next one has a baseline.
        return None


def _mode(installation: Installation, settings: Settings, earlier: Mode | None) -> Mode:
    detected, reason = installation.detect_mode()
    mode = Mode(settings.mode) if settings.mode else earlier or detected
    if mode is None:
        raise CannotJudge(f"Cannot tell who registers clusters: {reason}. Pass --mode.")
    tell(f"Mode: {mode} ({'as given' if settings.mode else reason})")
    return mode
