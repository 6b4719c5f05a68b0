"""junit.xml. Whatever keeps a run from passing shows as a failure or an error."""

from collections import Counter, defaultdict
from xml.etree.ElementTree import Element, SubElement, tostring

from fleet_acceptance.report.digest import in_one_line, message_of
from fleet_acceptance.report.verdict import Row, Status, Verdict

_ELEMENTS = {
    Status.FAILED: "failure",
    Status.INCONCLUSIVE: "error",
    Status.WAIVED: "skipped",
    Status.NOT_APPLICABLE: "skipped",
}


def problem_rows(record: Verdict) -> list[Row]:
    """Returns the problems outside any scenario, as a result that report formats can show."""
    if not record.problems:
        return []
    name = "The run is carried out in full"
    message = "\n".join(record.problems)
    return [Row("The run", name, name, [], "management", Status.INCONCLUSIVE, message, id=name)]


def render(record: Verdict) -> bytes:
    rows = problem_rows(record) + record.results
    by_place = {(row.scenario, row.cluster): row for row in rows}
    by_feature: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_feature[row.feature].append(row)
    name = "fleet-acceptance (sandbox rehearsal)" if record.rehearsal else "fleet-acceptance"
    root = Element("testsuites", _counts(rows), name=name)
    for feature, members in by_feature.items():
        suite = SubElement(
            root, "testsuite", _counts(members), name=feature, timestamp=record.started
        )
        for row in members:
            case = SubElement(
                suite,
                "testcase",
                classname=f"{row.feature}.{row.rule}",
                name=f"{row.scenario} [{row.alias or row.cluster}]",
                time=f"{max(row.finished - row.started, 0):.3f}",
            )
            if tag := _ELEMENTS.get(row.status):
                text = message_of(row)
                # Many CI pages show only this line, so it names the cause and its reason.
                reporter = by_place.get(row.root, row) if row.status.is_bad else None
                SubElement(case, tag, message=in_one_line(text, reporter)).text = text
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _counts(rows: list[Row]) -> dict[str, str]:
    tags = Counter(_ELEMENTS.get(row.status) for row in rows)
    counts = {"failures": tags["failure"], "errors": tags["error"], "skipped": tags["skipped"]}
    return {name: str(count) for name, count in {"tests": len(rows), **counts}.items()}
