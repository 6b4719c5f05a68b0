"""What a person sees while a run goes and when it ends."""

import sys
import textwrap
from collections import Counter

from fleet_acceptance.report.digest import REHEARSAL, distinct_failures
from fleet_acceptance.verdict import Row, Scenario, Status, Verdict

MAX_SHOWN = 10


def show_scenario(scenario: Scenario, rows: list[Row]) -> None:
    if not rows:
        return
    counts = Counter(row.status for row in rows)
    worst = min(counts, key=lambda status: status.rank)
    # Which of several failures is the cause is only known at the end.
    word = {Status.PASSED: "ok", Status.NOT_APPLICABLE: "n/a"}.get(worst, "NOT OK")
    share = f"  ({counts[worst]} of {len(rows)})" if len(counts) > 1 else ""
    print(f"  {word:7}{scenario.name}{share}", flush=True)


def show_verdict(record: Verdict, notes: list[str]) -> None:
    failures = distinct_failures(record)
    for row, others in failures[:MAX_SHOWN]:
        print(f"\n{row.status.upper()}: {row.scenario} [{row.cluster}]")
        print(textwrap.indent(row.message, "  "))
        if others:
            print(f"  Likewise: {others}")
    if len(failures) > MAX_SHOWN:
        print(f"\nAnd {len(failures) - MAX_SHOWN} more kinds of failure; see the reports.")
    if followers := sum(bool(row.follows) for row in record.results):
        print(f"\n{followers} more results follow from the above.")
    sys.stdout.flush()
    for problem in record.problems:
        print(f"\n{problem}", file=sys.stderr, flush=True)
    tally = f" ({record.tally()})" if record.results else ""
    print(f"\nVerdict: {record.verdict}{tally}")
    print(*([REHEARSAL] if record.rehearsal else []), *notes, sep="\n")
