"""Holds a run's results against what it was asked to judge."""

from collections.abc import Iterator

from fleet_acceptance.checks import notices
from fleet_acceptance.judge.judging import Judging
from fleet_acceptance.model.cluster import MANAGEMENT
from fleet_acceptance.report.digest import some
from fleet_acceptance.report.verdict import Row, Status


def gaps(judging: Judging, rows: list[Row], shard: str) -> Iterator[str]:
    """Yields what keeps a run from passing although no result is bad."""
    scope = judging.scope
    answered = [row for row in rows if row.status is not Status.NOT_APPLICABLE]
    meant = {key for key, role in judging.aliases.items() if role.startswith("provisioned")}
    if not scope.marked:
        where = f" in shard {shard}" if shard else ""
        text = f"No cluster{where} is marked for import, so no import was judged."
        for kind, subject, detail in notices.why_unmarked(judging.peek(MANAGEMENT))[:1]:
            text += f"\n  {kind}: {subject}" + (f" ({detail})" if detail else "")
        yield text
    elif ignored := sorted(meant & set(scope.unmarked)):
        yield f"The provisioned cluster {ignored[0]} is not marked for import."
    elif judging.only is not None:
        done = {row.key for row in answered}
        # A scenario that has found its clusters this time has no result for `management`.
        done |= {(row.id, MANAGEMENT) for row in answered} - {row.key for row in rows}
        if absent := {cluster for _, cluster in judging.only - done}:
            yield (
                f"Not everything could be judged again for {some(sorted(absent))}: it is gone, or "
                "what failed no longer applies or was not selected."
            )
    elif not answered:
        yield "No selected scenario applies to these clusters, so nothing was judged."
    elif idle := (judging.expectations.named & set(scope.all)) - {r.cluster for r in answered}:
        yield f"No selected scenario applies to {some(sorted(idle))}, so it was not judged."


def left_out(judging: Judging, rows: list[Row]) -> dict[str, str]:
    answered = {row.cluster for row in rows if row.status is not Status.NOT_APPLICABLE}
    unmarked = set(judging.scope.unmarked)
    reason = "no selected scenario applies"
    return dict(judging.scope.left_out) | {
        key: f"not marked for import, and {reason}" if key in unmarked else reason
        for key in judging.scope.all
        if key not in answered
    }
