"""Known failures and gaps that somebody has accepted, for a time. Runs and sign-off share them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from fleet_acceptance import documents, first_titles
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.verdict import Row, Scenario, Status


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

    def covers(self, row: Row, label: str) -> bool:
        waiver = self.waiver
        words = " ".join(waiver.cause.split()).casefold()
        # One result may hold several faults, and a new one must not hide beside the known one.
        faults = row.faults or [f"{row.cause}: {row.message}"]
        return (
            bool(waiver.failure)
            and row.id in self.scenarios
            and row.status is Status.FAILED
            and waiver.cluster in ("", row.cluster, row.alias)
            and waiver.label in ("", label)
            and all(words in " ".join(each.split()).casefold() for each in faults)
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
        {key: value for key, value in each.items() if value is not None}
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
    covering = {
        (row.scenario, row.cluster): [each.waiver for each in valid if each.covers(row, label)]
        for row in rows
        if row.status is Status.FAILED
    }
    used: Counter[Waiver] = Counter()
    result = []
    for row in rows:
        follows = covering.get(row.root, []) if row.follows and not row.faults else []
        if waivers := covering.get((row.scenario, row.cluster)) or follows:
            used.update(waivers)
            why = f"{waivers[0].reason} (until {waivers[0].expires})"
            row = replace(row, status=Status.WAIVED, unwaived=row.status, waiver=why)
        result.append(row)
    return Applied(result, used, _notes(rows, known, used, label, today))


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
            why = "" if each.scenarios & judged else ": its scenario was not judged"
            notes.append(f"{waiver} was not needed{why}.")
    return notes


def _known(waiver: Waiver, scenarios: list[Scenario], where: str) -> Known:
    """By title, by identity, or by a title from before identities."""
    if bool(waiver.failure) == bool(waiver.uncovered):
        raise CannotJudge(
            f"{where} needs either `failure` (a scenario) or `uncovered` (a rule or scenario)."
        )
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
