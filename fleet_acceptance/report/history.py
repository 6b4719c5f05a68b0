"""What the previous run of the same kind found, so that a run can say what changed."""

import hashlib
import os
from pathlib import Path

import msgspec

from fleet_acceptance import documents
from fleet_acceptance.verdict import MAX_BYTES, Difference, Verdict

FORMAT = 1


class _Latest(msgspec.Struct):
    format: int
    run: str
    versions: dict[str, str]
    # By scenario, then by cluster.
    statuses: dict[str, dict[str, str]]


def path(reports: Path, record: Verdict, suffix: str) -> Path:
    """Runs share a history if they have the same label and shard, and both rehearse or neither."""
    lane = hashlib.sha256(f"{record.label}\n{record.shard}".encode()).hexdigest()[:12]
    kind = "sandbox" if record.rehearsal else record.target
    (reports / "history").mkdir(parents=True, exist_ok=True)
    return reports / "history" / f"{kind}-{lane}{suffix}"


def compare_and_store(reports: Path, record: Verdict) -> None:
    if not record.results or record.interrupted or record.rerun_of:
        return
    file = path(reports, record, ".json")
    latest = _Latest(FORMAT, record.run, record.versions, {})
    for row in record.results:
        latest.statuses.setdefault(row.scenario, {})[row.alias or row.cluster] = row.status
    if file.exists():
        previous = documents.parse_versioned(
            documents.read_text(file, MAX_BYTES), _Latest, FORMAT, file
        )
        record.previous_run = previous.run
        record.since_previous = _differences("", previous.versions, latest.versions)
        for scenario, statuses in latest.statuses.items():
            before = previous.statuses.get(scenario, {})
            record.since_previous += _differences(f"{scenario}: ", before, statuses)
        latest.statuses = previous.statuses | latest.statuses
    draft = file.with_suffix(f".{record.run}")
    draft.write_bytes(msgspec.json.encode(latest))
    os.replace(draft, file)


def _differences(prefix: str, before: dict[str, str], after: dict[str, str]) -> list[Difference]:
    return [
        Difference(prefix + key, before.get(key, "absent"), after.get(key, "absent"))
        for key in sorted(before | after)
        if before.get(key) != after.get(key)
    ]
