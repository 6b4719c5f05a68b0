"""Whether runs approve a release. It goes by their results, not by the verdicts that they claim."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from fleet_acceptance.report.digest import some
from fleet_acceptance.report.signoff.waivers import Waiver
from fleet_acceptance.settings import parse_shard
from fleet_acceptance.verdict import Row, Status, Verdict

WAIVED = "waived"
# Worst first. A cell of the matrix shows the worst that it holds.
STATES = (Status.FAILED, Status.INCONCLUSIVE, WAIVED, Status.PASSED, Status.NOT_APPLICABLE)
# The management cluster's Kubernetes may differ between providers; the products may not.
_MAY_DIFFER = {"Kubernetes"}


@dataclass
class Column:
    """One run, or the shards of one."""

    runs: list[Verdict]
    cells: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def title(self) -> str:
        return self.runs[0].label or self.runs[0].run

    @property
    def missing_shards(self) -> list[int]:
        shards = [parse_shard(run.shard or "1/1") for run in self.runs]
        return sorted(set(range(1, shards[0][1] + 1)) - {index for index, _ in shards})


class Decision:
    def __init__(self, runs: list[Verdict], waivers: list[Waiver], today: date) -> None:
        self.runs = runs
        self.scenarios = list({each.name: each for run in runs for each in run.scenarios}.values())
        self.rules = {each.rule: each.feature for each in self.scenarios}
        self.expired = [each for each in waivers if each.expires < today]
        self._valid = [each for each in waivers if each.expires >= today]
        self.waived: Counter[Waiver] = Counter()
        self.open_rows: list[tuple[Column, Row]] = []
        self.columns = _columns(runs)
        for column in self.columns:
            for run in column.runs:
                self._enter(column, run)
        judged = {
            row.scenario
            for run in runs
            for row in run.results
            if row.status in (Status.PASSED, Status.FAILED)
        }
        self.never_judged = [each for each in self.scenarios if each.name not in judged]
        self.uncovered = self._uncovered_rules(judged)
        self.objections = [*self._unfit_runs(), *self._version_conflicts(), *self._open_results()]

    @property
    def approved(self) -> bool:
        return not self.objections

    @property
    def versions(self) -> dict[str, list[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        for run in self.runs:
            for product, version in run.versions.items():
                found[product].add(version)
        return {product: sorted(versions) for product, versions in found.items()}

    def _enter(self, column: Column, run: Verdict) -> None:
        accepted = {
            (row.scenario, row.cluster): waiver
            for row in run.results
            if row.status is Status.FAILED
            for waiver in self._valid
            if waiver.covers(row, run.label)
        }
        for row in run.results:
            waiver = accepted.get((row.scenario, row.cluster))
            if (
                row.status is Status.INCONCLUSIVE
            ):  # It could not start because of the waived failure.
                waiver = accepted.get((row.follows, row.cluster))
            column.cells[row.rule][WAIVED if waiver else row.status] += 1
            if waiver:
                self.waived[waiver] += 1
            elif row.status.is_bad:
                self.open_rows.append((column, row))

    def _uncovered_rules(self, judged: set[str]) -> dict[str, Waiver | None]:
        """Judged nowhere, or with a scenario that was left out."""
        # Not applying in one mode is no excuse for being left out in the other.
        tried = judged | set.intersection(
            *(
                {row.scenario for run in self.runs if run.mode == mode for row in run.results}
                for mode in {run.mode for run in self.runs}
            )
        )
        uncovered: dict[str, Waiver | None] = {}
        for rule in self.rules:
            names = {each.name for each in self.scenarios if each.rule == rule}
            if not names & judged or names - tried:
                uncovered[rule] = next(
                    (each for each in self._valid if each.uncovered == rule), None
                )
        self.waived.update(filter(None, uncovered.values()))
        return uncovered

    def _unfit_runs(self) -> Iterator[str]:
        def named(condition: str, *runs: Verdict) -> Iterator[str]:
            if runs:
                yield f"{condition}: {some([run.run for run in runs], 3)}."

        runs = self.runs
        yield from named(
            "A sandbox is a rehearsal and cannot approve",
            *(r for r in runs if r.rehearsal or r.target == "sandbox"),
        )
        yield from named(
            "Interrupted or unfinished", *(r for r in runs if r.interrupted or not r.finished)
        )
        yield from named("A rerun covers only what failed before", *(r for r in runs if r.rerun_of))
        yield from named(
            "Nothing passed or failed",
            *(
                r
                for r in runs
                if not r.problems and not r.counts().keys() & {Status.PASSED, Status.FAILED}
            ),
        )
        yield from named(
            "The verdict does not match the results",
            *(r for r in runs if r.verdict is not r.decide()),
        )
        for run in runs:
            if run.problems and not run.interrupted:
                yield f"Run {run.run} is incomplete: {run.problems[0].splitlines()[0]}"
        for column in self.columns:
            if missing := column.missing_shards:
                yield (
                    f"{column.title} lacks shard {some([str(each) for each in missing])} of "
                    f"{parse_shard(column.runs[0].shard)[1]}."
                )

    def _version_conflicts(self) -> Iterator[str]:
        for product, versions in self.versions.items():
            if len(versions) > 1 and product not in _MAY_DIFFER:
                yield f"The runs judged different versions of {product}: {', '.join(versions)}."

    def _open_results(self) -> Iterator[str]:
        for status, words in (
            (Status.FAILED, "failed"),
            (Status.INCONCLUSIVE, "could not be judged"),
        ):
            rows = [row for _, row in self.open_rows if row.status is status]
            roots = list(dict.fromkeys(row.scenario for row in rows if not row.follows))
            if rows:
                detail = f": {_quoted(roots)}" if roots else ", in consequence of other failures"
                yield f"{len(rows)} {'result' if len(rows) == 1 else 'results'} {words}{detail}."
        if open_rules := [rule for rule, waiver in self.uncovered.items() if waiver is None]:
            yield f"Not covered by any run: {_quoted(open_rules)}."


def _quoted(names: list[str]) -> str:
    return some([f"“{name}”" for name in names], 3)


def _columns(runs: list[Verdict]) -> list[Column]:
    grouped: dict[object, list[Verdict]] = defaultdict(list)
    for run in runs:
        count = run.shard.partition("/")[2]
        grouped[
            (run.label, run.installation, run.mode, run.tags, tuple(run.clusters), count)
            if run.shard
            else run.run
        ].append(run)
    return [Column(members) for members in grouped.values()]
