"""What the previous run of the same kind found, so that a run can say what changed."""

import hashlib
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fleet_acceptance.files import documents
from fleet_acceptance.report import first_titles
from fleet_acceptance.report.verdict import MAX_BYTES, Difference, Row, Status, Verdict

FORMAT = 2


class _Latest(msgspec.Struct):
    format: int
    run: str
    versions: dict[str, str]
    # By the scenario's identity, then by cluster.
    statuses: dict[str, dict[str, str]]
    since: dict[str, dict[str, str]] = {}
    # By cluster, then by link: seconds after the control plane came up.
    links: dict[str, dict[str, float]] = {}


def path(reports: Path, record: Verdict, suffix: str) -> Path:
    """Runs share a history if they have the same label and shard, and both rehearse or neither."""
    lane = hashlib.sha256(f"{record.label}\n{record.shard}".encode()).hexdigest()[:12]
    kind = "sandbox" if record.rehearsal else record.target
    return reports / "history" / f"{kind}-{lane}{suffix}"


def compare(reports: Path, record: Verdict) -> tuple[Verdict, bytes | None]:
    """The record with what has changed, and the history to store with it."""
    if not record.results or record.interrupted or record.rerun_of:
        return record, None
    previous = _read(path(reports, record, ".json"), record)
    rows = [_dated(row, previous, record.started) for row in record.results]
    aliases = {row.cluster: row.alias or row.cluster for row in rows}
    timelines = {
        key: [
            replace(e, before=previous.links.get(aliases.get(key, key), {}).get(e.link))
            for e in stages
        ]
        for key, stages in record.timelines.items()
    }
    latest = _Latest(FORMAT, record.run, record.versions, {}, {}, {})
    for row in rows:
        latest.statuses.setdefault(row.id, {})[row.key[1]] = row.unwaived or row.status
        latest.since.setdefault(row.id, {}).update({row.key[1]: row.since} if row.since else {})
    for key, stages in timelines.items():
        latest.links[aliases.get(key, key)] = {
            e.link: e.seconds for e in stages if e.seconds is not None
        }
    changes = _differences("", previous.versions, latest.versions)
    for identity, title in {row.id: row.scenario for row in rows}.items():
        before, now = previous.statuses.get(identity, {}), latest.statuses[identity]
        if record.clusters:  # The clusters that it was not given are as they were.
            others = {key: each for key, each in before.items() if key not in now}
            began = previous.since.get(identity, {})
            now |= others
            latest.since[identity] |= {key: began[key] for key in others.keys() & began.keys()}
        changes += _differences(f"{title}: ", before, now)
    latest.statuses = previous.statuses | latest.statuses
    latest.since = previous.since | latest.since
    latest.links = (previous.links if record.clusters else {}) | latest.links
    compared = replace(
        record,
        results=rows,
        timelines=timelines,
        previous_run=previous.run,
        since_previous=changes if previous.run else [],
    )
    return compared, msgspec.json.encode(latest)


def _read(file: Path, record: Verdict) -> _Latest:
    if not file.exists():
        return _Latest(FORMAT, "", {}, {})
    stored = documents.parse_versioned(documents.read_text(file, MAX_BYTES), _Latest, FORMAT, file)
    # Format 1 went by titles, as does a scenario until it is given an identity.
    by_title = {each.name: each.id for each in record.scenarios}

    def identified(by_scenario: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
        return {by_title.get(k) or first_titles.identity(k): v for k, v in by_scenario.items()}

    return replace(stored, statuses=identified(stored.statuses), since=identified(stored.since))


def _dated(row: Row, previous: _Latest, now: str) -> Row:
    status, (identity, cluster) = row.unwaived or row.status, row.key
    before = previous.statuses.get(identity, {}).get(cluster)
    since = previous.since.get(identity, {}).get(cluster) or _start_of(previous.run)
    if not status.is_bad:
        return row
    # What could not be judged yesterday, and fails today, is news.
    is_new = before not in (Status.FAILED, status)
    return replace(row, since=now if is_new else since, is_new=is_new and bool(previous.run))


def _start_of(run: str) -> str:
    """Format 1 knows only that it failed then."""
    try:
        return datetime.strptime(run[:15], "%Y%m%d-%H%M%S").isoformat() + "Z"
    except ValueError:
        return run


def _differences(prefix: str, before: dict[str, str], after: dict[str, str]) -> list[Difference]:
    return [
        Difference(prefix + key, before.get(key, "absent"), after.get(key, "absent"))
        for key in sorted(before | after)
        if before.get(key) != after.get(key)
    ]
