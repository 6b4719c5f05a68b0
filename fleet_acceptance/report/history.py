"""What the previous run of the same kind found, so that a run can say what changed."""

import contextlib
import hashlib
import json
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.report import migrations
from fleet_acceptance.report.verdict import MAX_BYTES, Difference, Row, Status, Verdict, differences

FORMAT = 2


class _Latest(msgspec.Struct):
    format: int
    run: str
    versions: dict[str, str]
    # By the scenario's id, then by cluster.
    statuses: dict[str, dict[str, str]]
    since: dict[str, dict[str, str]] = {}
    # By cluster, then by link: seconds after the control plane came up.
    links: dict[str, dict[str, float]] = {}
    # The time of the baseline that the run was compared with.
    baseline: str = ""


def path(reports: Path, record: Verdict, suffix: str) -> Path:
    """Runs share a history if they have the same label, shard and kind of target."""
    digest = hashlib.sha256(f"{record.label}\n{record.shard}".encode()).hexdigest()[:12]
    kind = "sandbox" if record.rehearsal else record.target
    return reports / "history" / f"{kind}-{digest}{suffix}"


def compare(reports: Path, record: Verdict) -> tuple[Verdict, bytes | None]:
    """Returns the record with what has changed, and the history to store with it."""
    if not record.results or record.interrupted or record.rerun_of:
        return record, None
    previous = _read(path(reports, record, ".json"), record)
    aliases = {row.cluster: row.alias or row.cluster for row in record.results}
    timelines = {}
    for key, stages in record.timelines.items():
        before = previous.links.get(aliases.get(key, key), {})
        timelines[key] = [replace(stage, before=before.get(stage.link)) for stage in stages]
    rows = [_dated(row, previous, record.started) for row in record.results]
    record = replace(record, results=rows, timelines=timelines, previous_run=previous.run)
    latest = _updated(previous, record, aliases)
    if previous.run:
        record = replace(record, since_previous=_changes(previous, latest, rows))
    return record, msgspec.json.encode(latest)


def migrate_allure_trend(file: Path) -> None:
    """Rewrites Allure's own history, if an earlier release wrote some of it."""
    with contextlib.suppress(FileNotFoundError):
        lines = file.read_bytes().splitlines()
        try:
            nights = [json.loads(line) for line in lines if line.strip()]
            migrated = [migrations.allure_history(night) for night in nights]
        except (KeyError, TypeError, AttributeError, ValueError):
            raise CannotJudge(f"{file} is damaged. Delete it to start the trend anew.") from None
        if any(migrated):
            draft = file.with_suffix(".draft")
            draft.write_bytes(b"".join(msgspec.json.encode(night) + b"\n" for night in nights))
            draft.replace(file)


def _read(file: Path, record: Verdict) -> _Latest:
    if not file.exists():
        return _Latest(FORMAT, "", {}, {})
    text = documents.read_text(file, MAX_BYTES)
    stored = documents.parse_versioned(text, _Latest, FORMAT, file, migrations.history)
    # A user's scenario goes by its title until it is given an id.
    ids = {scenario.name: scenario.id for scenario in record.scenarios}
    return replace(
        stored,
        statuses={ids.get(key, key): found for key, found in stored.statuses.items()},
        since={ids.get(key, key): found for key, found in stored.since.items()},
    )


def _updated(previous: _Latest, record: Verdict, aliases: dict[str, str]) -> _Latest:
    """Returns the history after this run. What the run was not asked to judge stays as it was."""
    statuses, since = dict(previous.statuses), dict(previous.since)
    for scenario in {row.id for row in record.results}:
        statuses[scenario] = dict(statuses.get(scenario, {})) if record.clusters else {}
        since[scenario] = dict(since.get(scenario, {})) if record.clusters else {}
    for row in record.results:
        scenario, cluster = row.key
        statuses[scenario][cluster] = row.unwaived or row.status
        since[scenario].pop(cluster, None)
        if row.since:
            since[scenario][cluster] = row.since
    links = dict(previous.links) if record.clusters else {}
    for key, stages in record.timelines.items():
        links[aliases.get(key, key)] = {
            stage.link: stage.seconds for stage in stages if stage.seconds is not None
        }
    baseline = record.upgrade.baseline if record.upgrade else ""
    return _Latest(FORMAT, record.run, record.versions, statuses, since, links, baseline)


def _changes(previous: _Latest, latest: _Latest, rows: list[Row]) -> list[Difference]:
    changes = sorted(differences(previous.versions, latest.versions))
    for scenario, row in {row.id: row for row in rows}.items():
        before, now = previous.statuses.get(scenario, {}), latest.statuses[scenario]
        found = sorted(differences(before, now, prefix=f"{row.scenario}: "))
        if "upgrade" in row.tags and previous.baseline not in ("", latest.baseline):
            # A later baseline no longer has what was lost. That does not mend the loss.
            found = [change for change in found if change.after != Status.PASSED]
        changes += found
    return changes


def _dated(row: Row, previous: _Latest, now: str) -> Row:
    """Says of a row that did not pass since when that is so."""
    status, (scenario, cluster) = row.unwaived or row.status, row.key
    if not status.is_bad:
        return row
    # What could not be judged yesterday, and fails today, is news.
    if previous.statuses.get(scenario, {}).get(cluster) not in (Status.FAILED, status):
        return replace(row, since=now, is_new=bool(previous.run))
    return replace(row, since=previous.since.get(scenario, {}).get(cluster, now))
