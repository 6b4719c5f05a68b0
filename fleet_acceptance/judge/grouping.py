"""Groups failures by cause. One row reports each cause, and the other rows point at that one."""

from msgspec.structs import replace

from fleet_acceptance.checks.findings import Identity
from fleet_acceptance.diagnosis.failures import Cause, Failure
from fleet_acceptance.report.verdict import Found, Row, Status

MAX_CAUSES_IN_FULL, MAX_LISTED = 2, 10


def by_cause(failed: list[tuple[Row, list[Failure]]]) -> list[Row]:
    """Returns the rows with their messages. The first row to find a cause itself reports it."""
    met = [(row, failure) for row, failures in failed for failure in failures]
    reporters: dict[Identity, Row] = {}
    for row, failure in sorted(met, key=lambda pair: (pair[1].blocks, not pair[1].is_the_cause)):
        reporters.setdefault(failure.cause.identity, row)
    return [_written(row, failures, reporters) for row, failures in failed]


def _written(row: Row, failures: list[Failure], reporters: dict[Identity, Row]) -> Row:
    met = {failure.cause.identity: failure.cause for failure in failures}
    reported = (cause for identity, cause in met.items() if reporters[identity] is row)
    causes = sorted(reported, key=lambda cause: cause.link.position)
    row = replace(row, findings=_findings(causes, failures))
    if causes:
        return replace(row, cause=causes[0].link.if_broken, message=_report(causes, failures))
    cause = failures[0].cause
    reporter = reporters[cause.identity]
    where = "" if reporter.cluster == row.cluster else f" for {reporter.cluster}"
    pointer = f'  See      "{reporter.scenario}"{where}'
    if all(failure.blocks for failure in failures):
        row = replace(row, status=Status.INCONCLUSIVE)
        lines = [f"Could not start: {cause.text}", pointer]
    else:
        own = _capped(_own_findings([cause], failures))
        lines = [f"Same cause as another failure: {cause.text}", *own, pointer]
    return replace(
        row,
        cause=cause.link.if_broken,
        follows=reporter.scenario,
        follows_cluster=reporter.cluster,
        message="\n".join(lines),
    )


def _report(causes: list[Cause], failures: list[Failure]) -> str:
    """Returns the whole message of one cause for each link, and a line for everything else."""
    by_link: dict[str, Cause] = {}
    for cause in causes:
        by_link.setdefault(cause.link, cause)
    in_full = list(by_link.values())[:MAX_CAUSES_IN_FULL]
    rest = [f"  And      {cause.text}" for cause in causes if cause not in in_full]
    lines = [*rest, *_own_findings(causes, failures)]
    return "\n".join([*(cause.message for cause in in_full), *_capped(lines)])


def _own_findings(told: list[Cause], failures: list[Failure]) -> list[str]:
    """Returns a line for each finding that the told causes do not state already."""
    texts, identities = {cause.text for cause in told}, {cause.identity for cause in told}
    lines = []
    for failure in failures:
        follows = failure.cause.identity in identities and not failure.is_the_cause
        if failure.text not in texts:
            lines.append(f"  {'So' if follows else 'And':9}{failure.text}")
    return list(dict.fromkeys(lines))


def _capped(lines: list[str]) -> list[str]:
    if len(lines) <= MAX_LISTED:
        return lines
    return [*lines[:MAX_LISTED], f"  And      {len(lines) - MAX_LISTED} more; see verdict.json."]


def _findings(causes: list[Cause], failures: list[Failure]) -> list[Found]:
    """Returns all that a waiver must cover: the causes that a row reports, and its own findings."""
    found = {(cause.identity, cause.text): cause.evidence for cause in causes}
    for failure in failures:
        evidence = failure.cause.evidence if failure.is_the_cause else ()
        found.setdefault((failure.identity, failure.text), evidence)
    return [
        Found(cluster, link, subject, text, list(evidence))
        for ((cluster, link, subject), text), evidence in found.items()
    ]
