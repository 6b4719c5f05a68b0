"""Shortens a run for people: what is new, one example of each failure, and who else has it."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from fleet_acceptance.checks.findings import count
from fleet_acceptance.report.verdict import Row, Status, Verdict

REHEARSAL = "This was a rehearsal against the sandbox. It cannot sign off a release."
_BAD = (Status.FAILED, Status.INCONCLUSIVE)
MAX_NOTICED, MAX_DETAIL = 3, 160


@dataclass(frozen=True)
class Group:
    """Rows that failed in the same way, and the rows that only follow from them."""

    rows: list[Row]
    followers: list[Row]

    @property
    def first(self) -> Row:
        return self.rows[0]

    @property
    def other_clusters(self) -> list[str]:
        names = {row.cluster for row in (*self.rows, *self.followers)}
        return sorted(names - {self.first.cluster})

    @property
    def remarks(self) -> list[str]:
        """Returns a line on who else has this failure, if anyone does."""
        scenarios = {row.id for row in (*self.rows, *self.followers)} - {self.first.id}
        others = [some(self.other_clusters)] if self.other_clusters else []
        if scenarios:
            others.append(count(len(scenarios), "more scenario"))
        return [f"  Affects  {' and '.join(others)} too."] if others else []


def headline(record: Verdict) -> str:
    waived = record.counts()[Status.WAIVED]
    return f"{record.verdict}, with {waived} waived" if waived else record.verdict


def message_of(row: Row) -> str:
    """Returns the row's message, with what its waiver has to say."""
    if row.waiver:
        return f"Waived: {row.waiver}\n{row.message}"
    return f"{row.message}\n  Waiver   {row.waiver_note}" if row.waiver_note else row.message


def in_one_line(message: str, reporter: Row | None = None) -> str:
    """Returns the first line, with the reason and the other causes that `reporter` gives."""
    line = message.partition("\n")[0]
    if reporter and (reason := reason_of(reporter)):
        line += f" Because: {reason}"
    if reporter and (others := other_causes(reporter)):
        line += f" And: {some(others, 1)}"
    return line


def other_causes(row: Row) -> list[str]:
    """Returns the causes that a row reports beside its first."""
    return [finding.text for finding in row.findings[1:] if finding.is_reported]


def reason_of(row: Row) -> str:
    """Returns the best evidence for the cause that this row reports, if there is any."""
    return next((quote for finding in row.findings[:1] for quote in finding.evidence), "")


def groups(record: Verdict) -> list[Group]:
    """Returns one group for each kind of failure. What is new comes first."""
    found: dict[object, Group] = {}
    by_reporter: dict[tuple[str, str], Group] = {}
    for row in record.bad_rows():
        if not row.follows:
            group = found.setdefault(_likeness(row), Group([], []))
            by_reporter[row.scenario, row.cluster] = group
            group.rows.append(row)
        elif row.root in by_reporter:
            by_reporter[row.root].followers.append(row)
        else:  # Its cause is waived, and a waiver covers nothing that follows.
            found.setdefault((row.follows, row.cause), Group([], [])).rows.append(row)
    return sorted(found.values(), key=lambda group: not group.first.is_new)


def news(record: Verdict) -> dict[str, list[str]]:
    """Returns what has changed since the run before, and what has not, by heading."""
    if not record.previous_run:
        return {}
    new, old = [], []
    for group in groups(record):
        row = group.first
        line = f"{row.scenario} [{some([row.cluster, *group.other_clusters], 3)}]"
        if row.status is Status.INCONCLUSIVE:
            line += " could not be judged"
        if row.is_new:
            new.append(line)
        else:
            old.append(f"{line}, since {_minute(row.since)}")
    names = {row.alias or row.cluster: row.cluster for row in record.results}
    mended: dict[str, list[str]] = defaultdict(list)
    versions = []
    for change in record.since_previous:
        scenario, colon, cluster = change.what.rpartition(": ")
        if not colon:
            versions.append(str(change))
        elif change.after == Status.PASSED and change.before in _BAD:
            mended[scenario].append(names.get(cluster, cluster))
    found = {
        "New since the last run": new,
        "As in the last run": old,
        "Mended": [f"{name} [{some(clusters)}]" for name, clusters in mended.items()],
        "New versions": [] if record.upgrade else versions,
    }
    return {heading: lines for heading, lines in found.items() if lines}


def upgrade(record: Verdict) -> dict[str, list[str]]:
    if not (found := record.upgrade):
        return {}
    lines = [str(change) for change in found.versions] or ["No version changed"]
    rolled: dict[str, list[str]] = defaultdict(list)
    for key, how in found.agents_rolled.items():
        rolled[how].append(key)
    agents = [f"Agents rolled ({how}): {some(keys, 20)}" for how, keys in rolled.items()]
    agents = agents or [f"No agent was rolled, of {found.agents_compared} compared"]
    return {f"Since the baseline of {_minute(found.baseline)}": lines + agents}


def _minute(time: str) -> str:
    return f"{time[:16].replace('T', ' ')} UTC"


def background(record: Verdict) -> dict[str, list[str]]:
    """Returns, by heading, what is worth knowing and is no failure."""
    waived: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in record.results:
        if row.waiver:
            waived[row.scenario, row.waiver].append(row.cluster)
    lines = [f"{name} [{some(clusters)}]: {why}" for (name, why), clusters in waived.items()]
    return upgrade(record) | {
        "Notices (these do not change the verdict)": notices(record),
        "Waived": lines,
    }


def notices(record: Verdict) -> list[str]:
    """Returns one line for each kind of notice, with a count and the first few names."""
    groups: dict[str, list[str]] = defaultdict(list)
    for notice in record.notices:
        detail = textwrap.shorten(notice.detail, MAX_DETAIL, placeholder=" ...")
        groups[notice.kind].append(f"{notice.subject} ({detail})" if detail else notice.subject)
    return [
        f"{kind} ({len(names)}): {some(names, MAX_NOTICED)}" if any(names) else kind
        for kind, names in groups.items()
    ]


def clusters(record: Verdict) -> dict[str, list[str]]:
    """Returns every CAPI cluster, under what became of it."""
    judged = {row.cluster for row in record.results if row.cluster.split()[0] != "management"}
    judged -= record.left_out.keys()
    found = {"Clusters judged": sorted(judged)} if judged else {}
    for key, reason in record.left_out.items():
        found.setdefault(f"Left out ({reason})", []).append(key)
    return found


def some(names: Iterable[str], most: int = 5, separator: str = ", ") -> str:
    listed = list(names)
    more = f" and {len(listed) - most} more" if len(listed) > most else ""
    return separator.join(listed[:most]) + more


def capped(lines: list[str], most: int) -> list[str]:
    if len(lines) <= most:
        return lines
    return [*lines[:most], f"and {len(lines) - most} more; see verdict.json"]


def _likeness(row: Row) -> tuple[object, ...]:
    """Returns what rows that failed in the same way have in common."""
    if row.cause:
        return row.scenario, row.cause, row.is_new
    # An unreachable cluster gives one reason, whichever kind was being read.
    return row.message.replace(row.cluster, "").split(": ", 1)[-1], row.is_new
