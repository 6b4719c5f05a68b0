"""Draws the table of scenes against scenarios that `prove` prints."""

from fleet_acceptance.report.verdict import Status
from fleet_sandbox.proof import Proof

NAME_WIDTH = 35
_MARKS = {Status.FAILED: "x", Status.INCONCLUSIVE: "?", Status.PASSED: "."}
_LEGEND = (
    "X names the fault   x fails too   ? could not be judged   . passes   "
    "blank: does not apply or not run"
)


def draw(proofs: list[Proof]) -> str:
    names = list(dict.fromkeys(item.name for proof in proofs for item in proof.record.scenarios))
    numbers = [str(number).rjust(len(str(len(names)))) for number in range(1, len(names) + 1)]
    lines = ["", *(f"{number}  {name}" for number, name in zip(numbers, names, strict=True))]
    lines += ["", _LEGEND, ""]
    # Each number is written downwards, so that a column is one character wide.
    lines += [_line("", list(digits)) for digits in zip(*numbers, strict=True)]
    for proof in proofs:
        lines.append(_line(proof.scene.name, [_mark(proof, name) for name in names]))
    return "\n".join(lines)


def _line(title: str, cells: list[str]) -> str:
    return f"{title:{NAME_WIDTH}}{' '.join(cells)}".rstrip()


def _mark(proof: Proof, scenario: str) -> str:
    if any(row.scenario == scenario for row in proof.catching):
        return "X"
    statuses = {row.status for row in proof.record.results if row.scenario == scenario}
    return next((mark for status, mark in _MARKS.items() if status in statuses), " ")
