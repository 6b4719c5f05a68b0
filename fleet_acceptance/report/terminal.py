"""What a person sees while a run goes and when it ends."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from fleet_acceptance.report import digest
from fleet_acceptance.report.progress import say, tell
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict

MAX_SHOWN = 10
_WORDS = {
    Status.FAILED: "FAILED",
    Status.INCONCLUSIVE: "INCONCLUSIVE",
    Status.WAIVED: "waived",
    Status.PASSED: "ok",
    Status.NOT_APPLICABLE: "n/a",
}


def show_scenario(scenario: Scenario, rows: list[Row]) -> None:
    """Which of several failures is the cause is only known at the end."""
    if counts := Counter(row.status for row in rows):
        worst = min(counts, key=lambda status: status.rank)
        share = f"  ({counts[worst]} of {len(rows)})" if len(counts) > 1 else ""
        tell(f"  {_WORDS[worst]:13}{scenario.name}{share}")
        for row in [row for row in rows if row.cause and not row.follows][:1]:
            tell(f"{'':17}{row.message.splitlines()[0]}")


def show_verdict(record: Verdict, notes: list[str]) -> None:
    for part in _parts(record):
        tell(f"\n{part}")
    for problem in record.problems:
        say(f"\n{problem}")
    tally = f" ({record.tally()})" if record.results else ""
    closing = [*[digest.REHEARSAL] * record.rehearsal, *notes]
    tell("\n".join([f"\nVerdict: {digest.headline(record)}{tally}", *closing]))


def _parts(record: Verdict) -> Iterator[str]:
    for heading, lines in (digest.news(record) | digest.upgrade(record)).items():
        yield _listed(heading, lines)
    failures = digest.distinct_failures(record)
    for row, others in failures[:MAX_SHOWN]:
        lines = [row.message, *[f"Likewise: {others}"] * bool(others)]
        heading = f"{row.status.upper()}: {row.scenario} [{row.cluster}]\n"
        yield heading + textwrap.indent("\n".join(lines), "  ")
    if len(failures) > MAX_SHOWN:
        yield f"And {len(failures) - MAX_SHOWN} more kinds of failure; see the reports."
    if followers := sum(bool(row.follows) for row in record.bad_rows()):
        words = "s follow" if followers > 1 else " follows"
        yield f"{followers} more result{words} from the above."
    if notices := digest.notices(record):
        yield _listed("Notices", notices)
    if waived := digest.waived(record):
        yield _listed("Waived", waived)
    if record.waiver_notes:
        yield "\n".join(record.waiver_notes)
    if record.previous_run and (table := digest.link_times(record)):
        rows = [table.header, *table.rows]
        widths = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
        yield "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    if groups := digest.clusters(record):
        lines = [f"{fate}: {digest.some(keys, 2 * MAX_SHOWN)}" for fate, keys in groups.items()]
        yield "\n".join(_capped(lines, 2 * MAX_SHOWN))


def _listed(heading: str, lines: list[str]) -> str:
    return "\n  ".join([f"{heading}:", *_capped(lines, MAX_SHOWN)])


def _capped(lines: list[str], most: int) -> list[str]:
    return [*lines[:most], *[f"and {len(lines) - most} more; see summary.md"] * (len(lines) > most)]
