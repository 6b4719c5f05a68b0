"""summary.md, for a CI job's summary page."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from fleet_acceptance.report import behaviours, digest, timeline
from fleet_acceptance.report.verdict import Status, Verdict

MAX_SHOWN = 25
MAX_TIMED_CLUSTERS = 3


def render(record: Verdict) -> str:
    return "\n\n".join(filter(None, _parts(record))) + "\n"


def plain(text: str) -> str:
    """Returns Markdown that shows as this text."""
    return re.sub(r"([\\`*_\[\]|~!@$])", r"\\\1", html.escape(" ".join(text.split()), quote=False))


def _parts(record: Verdict) -> Iterator[str]:
    yield f"# fleet-acceptance: {digest.headline(record)}"
    if record.rehearsal:
        yield f"> {digest.REHEARSAL}"
    outcomes = [outcome for outcome in behaviours.by_behaviour(record) if outcome.status]
    yield "\n".join(f"- {item.title}: **{item.word}**{item.detail}" for item in outcomes)
    for heading, lines in digest.news(record).items():
        yield _listed(heading, lines)
    yield from map(_block, record.problems)
    yield from _failures(record)
    for heading, lines in digest.background(record).items():
        yield _listed(heading, lines)
    yield _listed("Waivers to look at", record.waiver_notes)
    yield "## This run"
    facts = {"Run": record.run, "Label": record.label, "Target": record.target, "Mode": record.mode}
    facts |= {"Shard": record.shard, **record.versions}
    yield " · ".join(f"{name} {plain(value)}" for name, value in facts.items() if value)
    yield record.tally()
    for fate, keys in digest.clusters(record).items():
        yield f"- {plain(fate)}: {plain(', '.join(keys))}"
    yield _by_feature(record)
    yield _link_times(record)


def _failures(record: Verdict) -> Iterator[str]:
    groups = digest.groups(record)
    for group in groups[:MAX_SHOWN]:
        row = group.first
        scenario = f"the scenario “{plain(row.scenario)}”, for {plain(row.cluster)}"
        yield f"## {row.status.capitalize()}: {scenario}"
        yield _block("\n".join([digest.message_of(row), *group.remarks]))
        if stages := record.timelines.get(row.cluster):
            title = f"<summary>The import of {html.escape(row.cluster)}, step by step</summary>"
            yield f"<details>{title}{_block(timeline.text(stages))}</details>"
    if len(groups) > MAX_SHOWN:
        yield f"And {len(groups) - MAX_SHOWN} more; see the Allure report."


def _listed(heading: str, lines: list[str]) -> str:
    items = [f"- {plain(line)}" for line in digest.capped(lines, MAX_SHOWN)]
    return "\n".join([f"**{heading}**\n", *items]) if lines else ""


def _block(text: str) -> str:
    return "<pre>" + html.escape(text, quote=False) + "</pre>"


def _by_feature(record: Verdict) -> str:
    counts = Counter((row.feature, row.status) for row in record.results)
    statuses = [
        status for status in Status if status is not Status.WAIVED or record.counts()[status]
    ]
    rows = [
        [feature, *(str(counts[feature, status]) for status in statuses)]
        for feature in dict.fromkeys(row.feature for row in record.results)
    ]
    return _table(["Feature", *statuses], rows)


def _link_times(record: Verdict) -> str:
    """Returns a table of when a few clusters reached each link. New clusters come first."""
    provisioned = {row.cluster for row in record.results if row.alias}
    shown = sorted(record.timelines, key=lambda key: key not in provisioned)[:MAX_TIMED_CLUSTERS]
    stages = {(key, stage.link): stage for key in shown for stage in record.timelines[key]}
    timed = (stage for stage in stages.values() if (stage.seconds, stage.before) != (None, None))
    links = dict.fromkeys(stage.link for stage in timed if stage.link != timeline.START)

    def cell(key: str, link: str) -> str:
        if not (stage := stages.get((key, link))):
            return ""
        now = timeline.offset(stage.seconds) or timeline.WORDS[stage.state]
        before = timeline.offset(stage.before)
        return f"{now} (last run: {before})" if before else now

    rows = [[link, *(cell(key, link) for key in shown)] for link in links]
    return _table(["Time after the control plane was up", *shown], rows)


def _table(header: list[str], rows: list[list[str]]) -> str:
    ruler = ["---", *["--:"] * (len(header) - 1)]
    lines = (f"| {' | '.join(map(plain, cells))} |" for cells in (header, ruler, *rows))
    return "\n".join(lines) if rows else ""
