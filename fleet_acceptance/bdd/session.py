"""What the scenarios of one run share: the source, the scope and the deadlines."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import msgspec

from fleet_acceptance import documents, suite
from fleet_acceptance.bdd.plan import Plan
from fleet_acceptance.change.changes import Changes
from fleet_acceptance.change.provisioning import Provisioner
from fleet_acceptance.change.templates import Templates
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.judge import scope, target
from fleet_acceptance.judge.causes import Entry
from fleet_acceptance.kube import snapshot
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.cluster import MANAGEMENT, Expectations
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.settings import Settings
from fleet_acceptance.verdict import Verdict


class Judged(msgspec.Struct):
    """How a run judged, kept with its evidence so that a replay does the same."""

    mode: Mode | None = None
    hold: float = 0
    named: list[str] = []
    shard: str | None = None
    cni: dict[str, str] = {}
    aliases: dict[str, str] = {}


class Session:
    def __init__(
        self,
        settings: Settings,
        record: Verdict,
        only: set[tuple[str, str]] | None,
        stack: ExitStack,
    ) -> None:
        self.settings = settings
        self._record = record
        self.only = only
        self._stack = stack
        self._deadlines: dict[str, float] = {}
        self.provisioner: Provisioner | None = None
        self.keep_created = False
        # The first failure of each cluster that is broken before anything disrupts it.
        self.broken: dict[str, Entry] = {}

    def open(self, plan: Plan) -> None:
        # Before connecting, so that a bad template costs nothing.
        templates = self._templates(self.settings.provision) if self.settings.provision else None
        spare = 2 if plan.disrupts else 1
        self.source = target.open_source(self.settings, self._stack, spare_clusters=spare)
        self._set_expectations()
        scope.check_names(target.installation_now(self.source), self.settings)
        self._choose_scope([])
        if isinstance(self.source, LiveSource):
            self._allow_changes(self.source, templates or self._example())
        self._describe_in_record()
        self._start = self.source.now()
        for key in self.scope.marked if plan.reads_workloads else []:
            self.source.workload(key)  # Watched from now, so that all share one hold.

    def wants(self, scenario: str, key: str) -> bool:
        if key == MANAGEMENT and not self.scope.includes_management:
            return False
        return self.only is None or (scenario, self.aliases.get(key, key)) in self.only

    def lost_every_cluster(self) -> bool:
        view = target.installation_now(self.source).view
        clusters = [view.get(CapiCluster, key) for key in self.scope.marked]
        return bool(clusters) and all(each is None or each.deleting for each in clusters)

    def deadline(self, key: str) -> float:
        return self._deadlines.get(key, self._start + self.settings.timeout)

    def renew_deadline(self, keys: Iterable[str], seconds: float | None = None) -> None:
        until = self.source.now() + (self.settings.timeout if seconds is None else seconds)
        self._deadlines |= {key: max(until, self.deadline(key)) for key in keys}

    def write_evidence(self, folder: Path) -> None:
        wanted = self.expectations
        judged = Judged(
            wanted.mode,
            wanted.hold,
            sorted(wanted.named),
            self.settings.shard,
            wanted.cni,
            self.aliases,
        )
        snapshot.write(self.source, folder, msgspec.to_builtins(judged) if wanted.waits else {})

    def _templates(self, files: Iterable[str]) -> Templates:
        return Templates([Path(each) for each in files], self._record.run, self.settings.variables)

    def _example(self) -> Templates | None:
        settings = self.settings
        if not settings.sandbox or settings.cluster or settings.shard:
            return None
        # Without CAAPF, Fleet cannot deliver the first network.
        names = ["class", "cluster", *["cni"] * (self.expectations.mode is Mode.CAAPF)]
        return self._templates(str(suite.ROOT / f"examples/{name}.yaml") for name in names)

    def _set_expectations(self) -> None:
        """The settings come first, and then how the run that left this evidence judged."""
        settings = self.settings
        stored = self.source.settings if isinstance(self.source, ArchiveSource) else {}
        earlier = documents.convert(stored, Judged, "The archive's capture.json")
        self.settings = msgspec.structs.replace(settings, shard=settings.shard or earlier.shard)
        self.aliases = earlier.aliases
        named = {*settings.cluster, *settings.disposable} if settings.cluster else earlier.named
        self.expectations = Expectations(
            mode=self._choose_mode(earlier),
            hold=earlier.hold if settings.hold is None else settings.hold,
            named=frozenset(named) - {"all"},
            cni=earlier.cni
            | {key: each.cni for key, each in settings.workloads.items() if each.cni},
            waits=bool(stored) or not self.source.frozen,
        )

    def _choose_mode(self, earlier: Judged) -> Mode:
        installation, record = target.installation_now(self.source), self._record
        record.rehearsal = record.rehearsal or installation.is_sandbox
        record.versions, record.installation = installation.versions(), installation.uid
        detected, reason = installation.detect_mode()
        mode = Mode(self.settings.mode) if self.settings.mode else earlier.mode or detected
        if mode is None:
            raise CannotJudge(f"Cannot tell who registers clusters: {reason}. Pass --mode.")
        self.mode_is_contradicted = detected not in (None, mode)
        record.mode = mode
        print(f"Mode: {mode} ({'as given' if self.settings.mode else reason})", flush=True)
        return mode

    def _choose_scope(self, created: list[str]) -> None:
        installation, wanted = target.installation_now(self.source), self.expectations
        mode = (installation.detect_mode()[0] if self.mode_is_contradicted else None) or wanted.mode
        self.scope = scope.choose(installation, mode, self.settings, wanted.named, created)

    def _allow_changes(self, source: LiveSource, templates: Templates | None) -> None:
        timeout = self.settings.timeout
        self.changes = Changes(source, self._record.run, self.expectations, self.scope, timeout)
        self._stack.callback(self._clean_up)
        if templates or self.scope.disposable:  # The guard must see who else would be affected.
            target.await_first_read(source.management.feeds.values())
        if templates and not self.mode_is_contradicted:
            self._provision(templates)

    def _provision(self, templates: Templates) -> None:
        self.provisioner = Provisioner(self.changes, templates)
        created = self.provisioner.provision()
        if self.settings.provision:
            named = {*self.settings.cluster, *created, *set(self.settings.disposable) - {"all"}}
            self.expectations = replace(self.expectations, named=frozenset(named))
        self._choose_scope(created)
        self.changes.guard.scope = self.scope
        self.aliases = {key: f"provisioned cluster {n}" for n, key in enumerate(created, 1)}

    def _describe_in_record(self) -> None:
        record, found = self._record, self.scope
        record.hold, record.shard = self.expectations.hold, self.settings.shard or ""
        record.clusters = sorted(self.expectations.named)
        where = f" in shard {record.shard}" if record.shard else ""
        if not found.marked and not found.unmarked:
            raise CannotJudge(f"There is no CAPI cluster{where}, so there is nothing to judge.")
        if not found.marked:
            record.problems.append(
                f"No cluster{where} is marked for import, so no import was judged."
            )
        elif ignored := sorted(set(found.created) - set(found.marked)):
            record.problems.append(
                f"The provisioned cluster {ignored[0]} is not marked for import."
            )
        print(
            f"Clusters: {len(found.marked)} marked for import, {len(found.unmarked)} not",
            flush=True,
        )

    def _clean_up(self) -> None:
        self._record.problems += self.changes.close(keep=self.keep_created)
