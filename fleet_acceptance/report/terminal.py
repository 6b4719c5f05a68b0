"""What a person sees while a run goes and when it ends. The last screen says what to do."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from fleet_acceptance.checks.findings import count
from fleet_acceptance.report import behaviours, digest
from fleet_acceptance.report.digest import Group
from fleet_acceptance.report.progress import say, tell
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict

MAX_SHOWN = 10
LAST_SCREEN = 24
_WORDS = {
    Status.FAILED: "FAILED",
    Status.INCONCLUSIVE: "INCONCLUSIVE",
    Status.WAIVED: "waived",
    Status.PASSED: "ok",
}


class Narrator:
    """Lists the scenarios under their features, and only counts those with nothing new to say."""

    def __init__(self) -> None:
        self._feature = ""
        self._folded: Counter[str] = Counter()

    def show(self, scenario: Scenario, rows: list[Row]) -> None:
        if not rows:
            return
        if scenario.feature != self._feature:
            self.end_feature()
            self._feature = scenario.feature
            tell(scenario.feature)
        judged = [row for row in rows if row.status is not Status.NOT_APPLICABLE]
        worst = min((row.status for row in rows), key=lambda status: status.rank)
        bad = [row for row in rows if row.status.is_bad]
        if not judged:
            self._folded["not applicable here"] += 1
        elif bad and all(row.follows for row in bad):
            self._folded["stopped by a failure above"] += 1
        else:
            alike = [row for row in judged if row.status is worst]
            share = f"  (for {digest.some((row.cluster for row in alike), 3)})"
            tell(f"  {_WORDS[worst]:13}{scenario.name}{share if alike != judged else ''}")
            for row in [row for row in bad if row.cause and not row.follows][:1]:
                tell(f"{'':17}{digest.in_one_line(row.message)}")

    def end_feature(self) -> None:
        counts = [f"{count(number, 'scenario')} {words}" for words, number in self._folded.items()]
        if counts:
            tell(f"  {'-':13}{', '.join(counts)}")
        self._folded.clear()


def show_verdict(record: Verdict, notes: list[str]) -> None:
    """Ends with the causes, what has changed since the last run, and the verdict."""
    for part in _background(record):
        tell(f"\n{part}")
    groups, closing = digest.groups(record), _closing(record, notes)
    failures = [line for group in groups[:MAX_SHOWN] for line in ("", *_in_full(group))]
    room = LAST_SCREEN - len(closing) - sum(len(text.splitlines()) + 1 for text in record.problems)
    if len(failures) > room or len(groups) > MAX_SHOWN:
        failures += _in_short(groups, room)
    if failures:
        tell("\n".join(failures))
    for problem in record.problems:
        say(f"\n{problem}")
    tell("\n".join(closing))


def _background(record: Verdict) -> Iterator[str]:
    if groups := digest.clusters(record):
        lines = [f"{fate}: {digest.some(keys, 2 * MAX_SHOWN)}" for fate, keys in groups.items()]
        yield "\n".join(digest.capped(lines, 2 * MAX_SHOWN))
    if record.waiver_notes:
        yield "\n".join(record.waiver_notes)
    for heading, lines in digest.background(record).items():
        if lines:
            yield "\n  ".join([f"{heading}:", *digest.capped(lines, MAX_SHOWN)])


def _in_full(group: Group) -> list[str]:
    row = group.first
    heading = f'{row.status.upper()}: the scenario "{row.scenario}", for {row.cluster}'
    lines = [*digest.message_of(row).splitlines(), *group.remarks]
    return [heading, *textwrap.indent("\n".join(lines), "  ").splitlines()]


def _in_short(groups: list[Group], room: int) -> list[str]:
    """Returns a line for each cause, and one for its reason if there is room."""
    lines = []
    with_others = [group for group in groups if digest.other_causes(group.first)]
    has_room = 2 * len(groups) + len(with_others) <= room - 3
    for group in groups:
        more = f" Also for {digest.some(group.other_clusters, 2)}." if group.other_clusters else ""
        lines.append(f"  {digest.in_one_line(group.first.message)}{more}")
        if has_room and (reason := digest.reason_of(group.first)):
            lines.append(f"    Because  {reason}")
        if others := digest.other_causes(group.first):
            lines.append(f"  {digest.some(others, 1)}")
    return ["", "The causes in short:", *digest.capped(lines, max(room - 3, 3))]


def _closing(record: Verdict, notes: list[str]) -> list[str]:
    lines = [""]
    for heading, changes in digest.news(record).items():
        lines.append(f"{heading}: {digest.some(changes, 2, '; ')}")
    tally = f" ({record.tally()})" if record.results else ""
    lines.append(f"Verdict: {digest.headline(record)}{tally}")
    outcomes = (outcome for outcome in behaviours.by_behaviour(record) if outcome.status)
    lines += (f"  {outcome.title}: {outcome.word}{outcome.detail}" for outcome in outcomes)
    if record.rehearsal:
        lines.append(digest.REHEARSAL)
    return lines + notes
