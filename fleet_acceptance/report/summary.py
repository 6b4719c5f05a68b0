"""summary.md, for a CI job's summary page."""

import html
import re
from collections import Counter

from fleet_acceptance.report.digest import REHEARSAL, distinct_failures
from fleet_acceptance.verdict import Status, Verdict

MAX_SHOWN = 25


def render(record: Verdict) -> str:
    facts = {"Run": record.run, "Label": record.label, "Target": record.target, "Mode": record.mode}
    facts |= {"Shard": record.shard, **record.versions}
    parts = [
        f"# fleet-acceptance: {record.verdict}",
        f"> {REHEARSAL}" if record.rehearsal else "",
        record.tally(),
        " · ".join(f"{name} {plain(value)}" for name, value in facts.items() if value),
        *map(_block, record.problems),
    ]
    failures = distinct_failures(record)
    for row, others in failures[:MAX_SHOWN]:
        parts += [
            f"## {row.status.capitalize()}: {plain(row.scenario)}",
            plain(", ".join(filter(None, (row.cluster, others)))),
            _block(row.message),
        ]
    if len(failures) > MAX_SHOWN:
        parts.append(f"And {len(failures) - MAX_SHOWN} more; see the Allure report.")
    return "\n\n".join(filter(None, [*parts, _table(record)])) + "\n"


def plain(text: str) -> str:
    """Markdown that shows as this text."""
    return re.sub(r"([\\`*_\[\]|~!@$])", r"\\\1", html.escape(" ".join(text.split()), quote=False))


def _block(text: str) -> str:
    return "<pre>" + html.escape(text, quote=False) + "</pre>"


def _table(record: Verdict) -> str:
    counts = Counter((row.feature, row.status) for row in record.results)
    rows = [
        [plain(feature), *(str(counts[feature, status]) for status in Status)]
        for feature in dict.fromkeys(row.feature for row in record.results)
    ]
    header = [["Feature", *Status], ["---", *("--:" for _ in Status)]]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [*header, *rows]) if rows else ""
