"""Known failures and gaps that somebody has accepted, for a time. Runs and sign-off share them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents
from fleet_acceptance.report import first_titles
from fleet_acceptance.report.verdict import ALSO_FAILING, UNJUDGED, Row, Scenario, Status


class Waiver(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    reason: Annotated[str, msgspec.Meta(pattern=r"\S")]
    expires: date
    # Two keys, so that accepting a gap never accepts a failure that turns up in it later.
    failure: str = ""
    uncovered: str = ""
    cluster: str = ""
    label: str = ""
    # Words that the failure's cause or message must hold.
    cause: str = ""

    def __str__(self) -> str:
        return f"The waiver for “{self.failure or self.uncovered}”"


@dataclass(frozen=True)
class Known:
    """A waiver, and the identities of the scenarios that it names."""

    waiver: Waiver
    scenarios: frozenset[str]

    def covers(self, row: Row, fault: str, label: str) -> bool:
        waiver = self.waiver
        return (
            bool(waiver.failure)
            and row.id in self.scenarios
            and row.status is Status.FAILED
            and waiver.cluster in ("", row.cluster, row.alias)
            and waiver.label in ("", label)
            and _speaks_of(waiver.cause, fault, row)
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
    entries = [
        {key: value for key, value in each.items() if value not in (None, "")}
        if isinstance(each, dict)
        else each
        for each in documents.convert(content.get("waivers") or [], list, f"{path}: `waivers`")
    ]
    waivers = documents.convert(content | {"waivers": entries}, _File, path).waivers
    return [_known(each, scenarios, f"{path}: waiver {n}") for n, each in enumerate(waivers, 1)]


def apply(rows: list[Row], known: list[Known], label: str, today: date) -> Applied:
    """A waiver covers a failure and what follows from it. Waivers from before are set aside."""
    rows = [
        replace(e, status=e.unwaived, unwaived=None, waiver="") if e.unwaived else e for e in rows
    ]
    valid = [each for each in known if each.waiver.expires >= today]
    by_place = {(row.scenario, row.cluster): row for row in rows}
    # Format 1 has no faults, and only says which row a result follows from.
    faults = [
        row.faults
        or [f"{root.cause}: {root.message}"] * (row.status is Status.FAILED or bool(row.follows))
        for row in rows
        for root in [by_place.get(row.root, row)]
    ]

    def naming(row: Row, fault: str) -> list[Waiver]:
        return [each.waiver for each in valid if each.covers(row, fault, label)]

    reported: dict[str, list[Waiver]] = defaultdict(list)
    for row, own in zip(rows, faults, strict=True):
        root = by_place.get(row.root, row)
        # One that only shares an error with another is a fault of its own, to be accepted as such.
        if own and not (row.follows and root.faults[:1] == row.faults[:1]):
            reported[own[0]] += naming(row, own[0])
            reported[own[0]] += naming(root, own[0]) if own[0] in root.faults[1:] else []
    used: Counter[Waiver] = Counter()
    result = []
    for row, own in zip(rows, faults, strict=True):
        # One result may hold several faults, and a new one must not hide beside the known one.
        covering = [
            naming(row, fault) or (reported.get(fault, []) if number or row.follows else [])
            for number, fault in enumerate(own)
        ]
        if covering and all(covering):
            used.update(waivers := list(dict.fromkeys(chain(*covering))))
            why = f"{waivers[0].reason} (until {waivers[0].expires})"
            row = replace(row, status=Status.WAIVED, unwaived=row.status, waiver=why)
        result.append(row)
    return Applied(result, used, _notes(rows, known, used, label, today))


def _speaks_of(words: str, fault: str, row: Row) -> bool:
    """Words from one item of a list must be in all, or they would cover the others too."""

    def holds(text: str) -> bool:
        return " ".join(words.split()).casefold() in " ".join(text.split()).casefold()

    heading, *items = fault.split("\n  ") if row.faults else [fault]
    if holds(heading) or any(map(holds, items)):
        return holds(heading) or all(map(holds, items))
    return len(row.faults) <= 1 and holds(row.message.partition(f"\n{ALSO_FAILING}")[0])


def _notes(
    rows: list[Row], known: list[Known], used: Counter[Waiver], label: str, today: date
) -> list[str]:
    judged = {row.id for row in rows if row.was_judged}
    notes = []
    for each in known:
        waiver = each.waiver
        if not waiver.failure or waiver.label not in ("", label):
            continue
        if waiver.expires < today:
            notes.append(f"{waiver} expired on {waiver.expires}.")
        elif waiver not in used:
            state = "was not needed"
            if any(each.covers(row, fault, label) for row in rows for fault in row.faults):
                rest = (e for row in rows if row.id in each.scenarios for e in row.faults[1:])
                gap = next((f". {e.rstrip('.')}" for e in rest if e.startswith(UNJUDGED)), "")
                state = f"covers only a part of its failure{gap}"
            elif not each.scenarios & judged:
                state += ": its scenario was not judged"
            notes.append(f"{waiver} {state}.")
    return notes


def _known(waiver: Waiver, scenarios: list[Scenario], where: str) -> Known:
    """By title, by identity, or by a title from before identities."""
    if bool(waiver.failure) == bool(waiver.uncovered):
        raise CannotJudge(
            f"{where} needs either `failure` (a scenario) or `uncovered` (a rule or scenario)."
        )
    if waiver.uncovered and waiver.cause:
        raise CannotJudge(f"{where}: `cause` goes with `failure`, not with `uncovered`.")
    name = waiver.failure or waiver.uncovered
    wanted = {name, name.removeprefix("@").removeprefix("id:"), first_titles.identity(name)}

    def names(each: Scenario) -> set[str]:
        outline = each.id.partition("[")[0] if each.example else each.id
        return {each.name, each.id, outline, *[each.rule, each.rule_id] * bool(waiver.uncovered)}

    found = frozenset(each.id for each in scenarios if wanted & names(each))
    if not found:
        what = "scenario" if waiver.failure else "rule or scenario"
        raise CannotJudge(f"{where}: there is no {what} `{name}`.")
    return Known(waiver, found)
