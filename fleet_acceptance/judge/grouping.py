"""Groups failures by cause. One row reports each cause, and the other rows point at that one."""

import re
from collections import defaultdict

from msgspec.structs import replace

from fleet_acceptance.checks.findings import Identity
from fleet_acceptance.diagnosis.failures import Cause, Failure
from fleet_acceptance.diagnosis.message import labelled
from fleet_acceptance.report.verdict import Found, Row, Status

MAX_CAUSES_IN_FULL, MAX_LISTED = 2, 10


def by_cause(failed: list[tuple[Row, list[Failure]]]) -> list[Row]:
    """Returns the rows with their messages. The first row to find a cause itself reports it."""
    met = [(row, failure) for row, failures in failed for failure in failures]
    reporters: dict[Identity, Row] = {}
    # Several rules can see one problem, each from its own side.
    sides: dict[Identity, dict[str, None]] = defaultdict(dict)
    for row, failure in sorted(met, key=lambda pair: (pair[1].blocks, not pair[1].is_the_cause)):
        reporters.setdefault(failure.cause.identity, row)
        sides[failure.identity][failure.text] = None
    rows = []
    for row, failures in failed:
        causes = {failure.cause.identity: failure.cause for failure in reversed(failures)}
        own = [causes[identity] for identity in reversed(causes) if reporters[identity] is row]
        own.sort(key=lambda cause: cause.link.position)
        if own:
            rows.append(_reporting(row, own, failures, list(sides[own[0].identity])))
        else:
            rows.append(_following(row, failures, reporters[failures[0].cause.identity]))
    return rows


def _reporting(row: Row, causes: list[Cause], failures: list[Failure], sides: list[str]) -> Row:
    """Gives the row the whole message of one cause for each link, and a line for the rest."""
    by_link: dict[str, Cause] = {}
    for cause in causes:
        by_link.setdefault(cause.link, cause)
    in_full = list(by_link.values())[:MAX_CAUSES_IN_FULL]
    further = [cause.text for cause in causes if cause not in in_full]
    # A count or an age that has gone up since is nothing new.
    told = _without_numbers(causes[0].text)
    further += [text for text in sides if _without_numbers(text) != told][:1]
    lines = [*(cause.message for cause in in_full), *_other_findings(in_full, further, failures)]
    return replace(
        row,
        cause=causes[0].link.if_broken,
        message="\n".join(lines),
        findings=_stored(causes, failures),
    )


def _following(row: Row, failures: list[Failure], reporter: Row) -> Row:
    cause, status = failures[0].cause, row.status
    where = "" if reporter.cluster == row.cluster else f" for {reporter.cluster}"
    if all(failure.blocks for failure in failures):
        status, lines = Status.INCONCLUSIVE, [f"Could not start: {cause.text}"]
    else:
        lines = [f"Same cause as another failure: {cause.text}"]
    lines += [labelled("Because", quote) for quote in cause.evidence[:1]]
    if status is Status.FAILED:
        lines += _other_findings([cause], [], failures)
    return replace(
        row,
        status=status,
        cause=cause.link.if_broken,
        follows=reporter.scenario,
        follows_cluster=reporter.cluster,
        message="\n".join([*lines, labelled("See", f'"{reporter.scenario}"{where}')]),
        findings=_stored([], failures),
    )


def _other_findings(told: list[Cause], further: list[str], failures: list[Failure]) -> list[str]:
    """Returns a line for each finding that the told causes do not state already."""
    identities = {cause.identity for cause in told}
    labels = dict.fromkeys(further, "And")
    for failure in failures:
        follows = failure.cause.identity in identities and not failure.is_the_cause
        labels.setdefault(failure.text, "So" if follows else "And")
    for cause in told:
        for said in (cause.text, *cause.evidence):
            labels.pop(said, None)
    lines = [labelled(label, text) for text, label in labels.items()]
    if len(lines) > MAX_LISTED:
        lines[MAX_LISTED:] = [labelled("And", f"{len(lines) - MAX_LISTED} more in verdict.json.")]
    return lines


def _without_numbers(text: str) -> str:
    return re.sub(r"[\d.]+", "", text)


def _stored(causes: list[Cause], failures: list[Failure]) -> list[Found]:
    """Returns all that a waiver must cover: the causes that a row reports, and its own findings."""
    found = {(cause.identity, cause.text): cause.evidence for cause in causes}
    reported = set(found)
    for failure in failures:
        evidence = failure.cause.evidence if failure.is_the_cause else ()
        found.setdefault((failure.identity, failure.text), evidence)
    return [
        Found(*identity, text, list(evidence), is_reported=(identity, text) in reported)
        for (identity, text), evidence in found.items()
    ]
