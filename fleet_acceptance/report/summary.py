"""summary.md, for a CI job's summary page."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from fleet_acceptance.report import digest
from fleet_acceptance.report.verdict import Status, Verdict

MAX_SHOWN = 25


def render(record: Verdict) -> str:
    return "\n\n".join(filter(None, _parts(record))) + "\n"


def plain(text: str) -> str:
    """Markdown that shows as this text."""
    return re.sub(r"([\\`*_\[\]|~!@$])", r"\\\1", html.escape(" ".join(text.split()), quote=False))


def _parts(record: Verdict) -> Iterator[str]:
    yield f"# fleet-acceptance: {digest.headline(record)}"
    yield f"> {digest.REHEARSAL}" * record.rehearsal
    for heading, lines in (digest.news(record) | digest.upgrade(record)).items():
        yield _listed(heading, lines)
    yield record.tally()
    facts = {"Run": record.run, "Label": record.label, "Target": record.target, "Mode": record.mode}
    facts |= {"Shard": record.shard, **record.versions}
    yield " · ".join(f"{name} {plain(value)}" for name, value in facts.items() if value)
    yield from map(_block, record.problems)
    failures = digest.distinct_failures(record)
    for row, others in failures[:MAX_SHOWN]:
        yield f"## {row.status.capitalize()}: {plain(row.scenario)}"
        yield plain(", ".join(filter(None, (row.cluster, others))))
        yield _block(row.message)
    if len(failures) > MAX_SHOWN:
        yield f"And {len(failures) - MAX_SHOWN} more; see the Allure report."
    yield _listed("Notices", digest.notices(record))
    yield _listed("Waived", digest.waived(record))
    yield _listed("Waivers to look at", record.waiver_notes)
    if table := digest.link_times(record):
        yield "## Import times"
        yield _table(table)
    if groups := digest.clusters(record):
        yield "## Clusters"
        yield "\n".join(f"- {plain(fate)}: {plain(', '.join(k))}" for fate, k in groups.items())
    if record.results:
        yield "## Features"
        yield _table(_by_feature(record))


def _listed(heading: str, lines: list[str]) -> str:
    shown = [*lines[:MAX_SHOWN], *[f"and {len(lines) - MAX_SHOWN} more"] * (len(lines) > MAX_SHOWN)]
    return "\n".join([f"**{heading}**\n", *(f"- {plain(line)}" for line in shown)]) if lines else ""


def _block(text: str) -> str:
    return "<pre>" + html.escape(text, quote=False) + "</pre>"


def _by_feature(record: Verdict) -> digest.Table:
    counts = Counter((row.feature, row.status) for row in record.results)
    statuses = [each for each in Status if each is not Status.WAIVED or record.counts()[each]]
    rows = [
        [feature, *(str(counts[feature, status]) for status in statuses)]
        for feature in dict.fromkeys(row.feature for row in record.results)
    ]
    return digest.Table(["Feature", *statuses], rows)


def _table(table: digest.Table) -> str:
    header, *rows = ([*map(plain, cells)] for cells in (table.header, *table.rows))
    ruler = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ruler, *rows))
