"""Known failures and uncovered rules that somebody has accepted, for a time."""

from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from fleet_acceptance import documents
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.verdict import Row, Scenario


class Waiver(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    reason: Annotated[str, msgspec.Meta(pattern=r"\S")]
    expires: date
    # Two keys, so that accepting a gap never accepts a failure that turns up in it later.
    failure: str = ""
    uncovered: str = ""
    cluster: str = ""
    label: str = ""

    def covers(self, row: Row, label: str) -> bool:
        return (
            self.failure == row.scenario
            and self.cluster in ("", row.cluster, row.alias)
            and self.label in ("", label)
        )


class _File(msgspec.Struct, forbid_unknown_fields=True):
    waivers: list[Waiver]
    format: Literal["1"] = "1"


def read(path: Path, scenarios: list[Scenario]) -> list[Waiver]:
    content = documents.parse_mapping(documents.read_text(path), path, as_text=True)
    waivers = documents.convert(
        content | {"waivers": content.get("waivers") or []}, _File, path
    ).waivers
    for number, waiver in enumerate(waivers, 1):
        where = f"{path}: waiver {number}"
        if bool(waiver.failure) == bool(waiver.uncovered):
            raise CannotJudge(
                f"{where} needs either `failure` (a scenario) or `uncovered` (a rule)."
            )
        if waiver.failure and waiver.failure not in {each.name for each in scenarios}:
            raise CannotJudge(f"{where}: there is no scenario `{waiver.failure}`.")
        if waiver.uncovered and waiver.uncovered not in {each.rule for each in scenarios}:
            raise CannotJudge(f"{where}: there is no rule `{waiver.uncovered}`.")
    return waivers
