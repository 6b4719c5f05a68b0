"""Shortens a run for people: what is new, one example of each failure, and who else has it."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from fleet_acceptance.report import timeline
from fleet_acceptance.report.verdict import Row, Status, Verdict

REHEARSAL = "This was a rehearsal against the sandbox. It cannot sign off a release."
MAX_TIMED_CLUSTERS = 3
MAX_NOTICED, MAX_DETAIL = 3, 160


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]


def headline(record: Verdict) -> str:
    waived = record.counts()[Status.WAIVED]
    return f"{record.verdict}{f', with {waived} waived' if waived else ''}"


def message_of(row: Row) -> str:
    return f"Waived: {row.waiver}\n{row.message}" if row.waiver else row.message


def distinct_failures(record: Verdict) -> list[tuple[Row, str]]:
    """Returns one row for each kind of failure, with who else has it. What is new comes first."""
    groups: dict[tuple[object, ...], list[Row]] = defaultdict(list)
    followers: dict[tuple[str, str], list[Row]] = defaultdict(list)
    bad = record.bad_rows()
    reporters = {(row.scenario, row.cluster) for row in bad}
    for row in bad:
        if not row.follows:
            groups[_likeness(row)].append(row)
        elif row.root in reporters:
            followers[row.root].append(row)
        else:  # Its cause is waived, and a waiver covers nothing that follows.
            groups[row.root].append(row)
    return [
        (first, _others(first, rest, followers.get(first.root, [])))
        for first, *rest in sorted(groups.values(), key=lambda rows: not rows[0].is_new)
    ]


def news(record: Verdict) -> dict[str, list[str]]:
    """Since the run before."""
    if not record.previous_run:
        return {}
    found: dict[str, list[str]] = {"Newly broken": [], "Still broken": [], "Mended": []}
    for row, others in distinct_failures(record):
        clusters = ", ".join(filter(None, (row.alias or row.cluster, others)))
        since = "" if row.is_new else f", since {_minute(row.since)}"
        kind = " (could not be judged)" * (row.status is Status.INCONCLUSIVE)
        found["Newly broken" if row.is_new else "Still broken"].append(
            f"{row.scenario} [{clusters}]{kind}{since}"
        )
    mended: dict[str, list[str]] = defaultdict(list)
    versions = []
    for change in record.since_previous:
        scenario, colon, cluster = change.what.rpartition(": ")
        if not colon:
            versions.append(f"{change.what} {change.before} -> {change.after}")
        elif change.after == Status.PASSED and change.before in (
            Status.FAILED,
            Status.INCONCLUSIVE,
        ):
            mended[scenario].append(cluster)
    found["Mended"] = [f"{name} [{some(clusters)}]" for name, clusters in mended.items()]
    found["New versions"] = [] if record.upgrade else versions
    return {heading: lines for heading, lines in found.items() if lines}


def upgrade(record: Verdict) -> dict[str, list[str]]:
    if not (found := record.upgrade):
        return {}
    lines = [f"{each.what} {each.before} -> {each.after}" for each in found.versions]
    rolled: dict[str, list[str]] = defaultdict(list)
    for key, how in found.agents_rolled.items():
        rolled[how].append(key)
    agents = [f"Agents rolled ({how}): {some(keys, 20)}" for how, keys in rolled.items()]
    agents = agents or [f"No agent was rolled, of {found.agents_compared} compared"]
    return {
        f"Since the baseline of {_minute(found.baseline)}": (lines or ["No version changed"])
        + agents
    }


def _minute(time: str) -> str:
    return f"{time[:16].replace('T', ' ')} UTC"


def waived(record: Verdict) -> list[str]:
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in record.results:
        if row.waiver:
            groups[row.scenario, row.waiver].append(row.alias or row.cluster)
    return [f"{name} [{some(clusters)}]: {why}" for (name, why), clusters in groups.items()]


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
    """Every CAPI cluster, under what became of it."""
    judged = {row.cluster for row in record.results if row.cluster.split()[0] != "management"}
    judged -= record.left_out.keys()
    found = {"Judged": sorted(judged)} if judged else {}
    for key, reason in record.left_out.items():
        found.setdefault(f"Left out ({reason})", []).append(key)
    return found


def link_times(record: Verdict) -> Table | None:
    """Provisioned clusters first, since an old cluster's times are the same every night."""
    aliases = {row.cluster: row.alias for row in record.results}
    shown = sorted(record.timelines, key=lambda key: not aliases.get(key))[:MAX_TIMED_CLUSTERS]
    stages = {(key, each.link): each for key in shown for each in record.timelines[key]}
    timed = (link for (_, link), e in stages.items() if (e.seconds, e.before) != (None, None))
    links = [link for link in dict.fromkeys(timed) if link != "control plane up"]

    def cell(key: str, link: str) -> str:
        stage = stages.get((key, link))
        if stage is None:
            return ""
        now = timeline.offset(stage.seconds) or {"ok": "reached"}.get(stage.state, stage.state)
        return now + (f" (was {timeline.offset(stage.before)})" if stage.before is not None else "")

    header = ["After the control plane", *(aliases.get(key) or key for key in shown)]
    rows = [[link, *(cell(key, link) for key in shown)] for link in links]
    return Table(header, rows) if rows else None


def some(names: Iterable[str], most: int = 5) -> str:
    listed = list(names)
    more = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more


def _likeness(row: Row) -> tuple[object, ...]:
    return (*((row.scenario, row.cause) if row.cause else (_reason_alone(row),)), row.is_new)


def _reason_alone(row: Row) -> str:
    """An unreachable cluster gives one reason, whichever kind was being read."""
    return row.message.replace(row.cluster, "").split(": ", 1)[-1]


def _others(first: Row, rest: list[Row], followers: list[Row]) -> str:
    names = sorted({row.cluster for row in (*rest, *followers)} - {first.cluster})
    scenarios = len({row.scenario for row in rest} - {first.scenario})
    return "; ".join(filter(None, (some(names), f"{scenarios} more scenarios" * bool(scenarios))))
