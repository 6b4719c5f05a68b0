"""Finds, and on request removes, what dead runs left on a cluster."""

import contextlib
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.change import journal
from fleet_acceptance.change.sweep import DeadRun
from fleet_acceptance.cli import settings
from fleet_acceptance.files.redaction import printable
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube import clock
from fleet_acceptance.report.progress import tell
from fleet_acceptance.run import target


def main(options: dict[str, Any]) -> int:
    remove, given = options.pop("yes"), settings.load(options)
    if given.target != "live":
        raise CannotJudge(f"The settings name no kubeconfig to sweep, but --{given.target}.")
    with contextlib.closing(target.live(given.kubeconfig, given, (), ())) as source:
        pages = source.client.pages(journal.LEASES.path, labelSelector=RUN_LABEL)
        problems, dead = [], 0
        leases = [item for page in pages for item in page["items"]]
        # Newest first, because a run may have built on what an earlier one left.
        leases.sort(key=lambda lease: lease["metadata"]["creationTimestamp"], reverse=True)
        for place, lease in enumerate(leases):
            if journal.is_alive(lease, clock.now() + source.client.skew):
                tell(f"Run {lease['metadata']['labels'][RUN_LABEL]} is still going: left alone.")
                continue
            dead += 1
            try:
                run = DeadRun(source, lease, given.timeout)
                tell(printable("\n  ".join([f"Run {run.name} left:", *run.leftovers()])))
                if remove:
                    problems += (remaining := run.remove(later=leases[:place]))
                    tell("  Not all is removed." if remaining else "  Removed.")
            except CannotJudge as error:
                problems.append(str(error))
    if not (dead and remove):
        tell(
            "Nothing was changed. Add --yes to remove these."
            if dead
            else "No dead run has left anything."
        )
    for problem in problems:
        tell(problem)
    return 2 if problems else 0
