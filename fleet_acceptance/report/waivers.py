"""Known failures and gaps that somebody has accepted, for a time. Runs and sign-off share them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.report import migrations
from fleet_acceptance.report.verdict import Found, Row, Scenario, Status

_NARROWING = ("cause", "cluster", "label")


class Waiver(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    reason: Annotated[str, msgspec.Meta(pattern=r"\S")]
    expires: date
    # Two keys, so that accepting a gap never accepts a failure that turns up in it later.
    failure: str = ""
    uncovered: str = ""
    cluster: str = ""
    label: str = ""
    # Words that a finding or its evidence must hold.
    cause: str = ""

    def __str__(self) -> str:
        return f"The waiver for “{self.failure or self.uncovered}”"


@dataclass(frozen=True)
class Known:
    """A waiver, and the identities of the scenarios that it names."""

    waiver: Waiver
    scenarios: frozenset[str]

    def covers(self, row: Row, finding: Found, label: str) -> bool:
        waiver = self.waiver
        return (
            bool(waiver.failure)
            and row.id in self.scenarios
            and waiver.cluster in ("", row.cluster, row.alias)
            and waiver.label in ("", label)
            and any(_plain(waiver.cause) in _plain(said) for said in finding.words)
        )


@dataclass(frozen=True)
class Applied:
    rows: list[Row]
    # How many results each covers.
    used: Counter[Waiver]
    notes: list[str]


class _File(msgspec.Struct, forbid_unknown_fields=True):
    waivers: list[Waiver]
    format: Literal["1"] = "1"


def read(path: Path, scenarios: list[Scenario]) -> list[Known]:
    content = documents.parse_mapping(documents.read_text(path), path, as_text=True)
    entries = documents.convert(content.get("waivers") or [], list, f"{path}: `waivers`")
    places = [f"{path}: waiver {number}" for number in range(1, len(entries) + 1)]
    entries = list(map(_without_blanks, entries, places))
    waivers = documents.convert(content | {"waivers": entries}, _File, path).waivers
    return [_known(waiver, scenarios, place) for waiver, place in zip(waivers, places, strict=True)]


def waive(row: Row, known: list[Known], label: str, today: date) -> Row:
    """Returns the row as waived if it was judged in full and each of its findings is covered."""
    if not (covering := _covering(row, known, label, today)):
        if naming := _naming(row, known, label):
            return replace(row, waiver_note=_why_not_covered(row, naming, label, today))
        return row
    reason = f"{covering[0].reason} (until {covering[0].expires})"
    return replace(row, status=Status.WAIVED, unwaived=row.status, waiver=reason)


def apply(rows: list[Row], known: list[Known], label: str, today: date) -> Applied:
    """Applies these waivers to a run's rows, in place of any that were applied before."""
    rows = [
        replace(row, status=row.unwaived or row.status, unwaived=None, waiver="", waiver_note="")
        if row.unwaived or row.waiver_note
        else row
        for row in rows
    ]
    used = Counter(waiver for row in rows for waiver in _covering(row, known, label, today))
    naming = {entry.waiver for row in rows for entry in _naming(row, known, label)}
    idle = [
        entry.waiver
        for entry in known
        if entry.waiver.failure and entry.waiver.label in ("", label) and entry.waiver not in naming
    ]
    notes = [f"{waiver} expired on {waiver.expires}." for waiver in idle if waiver.expires < today]
    if unneeded := [f"“{waiver.failure}”" for waiver in idle if waiver.expires >= today]:
        notes.append(f"Waivers that were not needed: {', '.join(dict.fromkeys(unneeded))}.")
    return Applied([waive(row, known, label, today) for row in rows], used, notes)


def _naming(row: Row, known: list[Known], label: str) -> list[Known]:
    """Returns the waivers, expired or not, that name a finding of this row."""
    return [
        entry for finding in row.findings for entry in known if entry.covers(row, finding, label)
    ]


def _covering(row: Row, known: list[Known], label: str, today: date) -> list[Waiver]:
    """Returns the waivers that together cover the row, or none if anything is left over."""
    if row.status is not Status.FAILED or row.unjudged:
        return []
    valid = [entry for entry in known if entry.waiver.expires >= today]
    covering = []
    for finding in row.findings:
        if not (own := [entry.waiver for entry in valid if entry.covers(row, finding, label)]):
            return []
        covering += own
    return list(dict.fromkeys(covering))


def _why_not_covered(row: Row, naming: list[Known], label: str, today: date) -> str:
    if expired := [entry.waiver.expires for entry in naming if entry.waiver.expires < today]:
        return f"Its waiver expired on {max(expired)}."
    for finding in row.findings:
        if not any(entry.covers(row, finding, label) for entry in naming):
            return f"Its waiver covers only a part of its failure. It leaves: {finding.text}"
    return (
        f"Its waiver covers only a part of its failure. Not judged: {row.unjudged or 'its rule.'}"
    )


def _plain(text: str) -> str:
    return " ".join(text.split()).casefold()


def _without_blanks(entry: object, where: str) -> object:
    """An empty key that should narrow a waiver is an error, since it would cover everything."""
    if not isinstance(entry, dict):
        return entry
    blank = [key for key, value in entry.items() if not str(value or "").strip()]
    if narrowing := [key for key in blank if key in _NARROWING]:
        raise CannotJudge(f"{where}: `{narrowing[0]}` is empty. Fill it in or leave it out.")
    return {key: value for key, value in entry.items() if key not in blank}


def _known(waiver: Waiver, scenarios: list[Scenario], where: str) -> Known:
    """Finds the scenarios by title, by identity, or by a title from before identities."""
    if bool(waiver.failure) == bool(waiver.uncovered):
        raise CannotJudge(
            f"{where} needs either `failure` (a scenario) or `uncovered` (a rule or scenario)."
        )
    if waiver.uncovered and waiver.cause:
        raise CannotJudge(f"{where}: `cause` goes with `failure`, not with `uncovered`.")
    name = waiver.failure or waiver.uncovered
    wanted = {name, name.removeprefix("@").removeprefix("id:"), migrations.identity_of(name)}

    def names(scenario: Scenario) -> set[str]:
        outline = scenario.id.partition("[")[0] if scenario.example else scenario.id
        rule = {scenario.rule, scenario.rule_id} if waiver.uncovered else set()
        return {scenario.name, scenario.id, outline, *rule}

    found = frozenset(scenario.id for scenario in scenarios if wanted & names(scenario))
    if not found:
        what = "scenario" if waiver.failure else "rule or scenario"
        raise CannotJudge(f"{where}: there is no {what} `{name}`.")
    return Known(waiver, found)
