"""allure-results/: one result per row of the verdict, so the two cannot disagree."""

import json
import re
import uuid
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace

from allure_behave.utils import scenario_labels
from allure_commons import model2 as allure
from allure_commons.logger import AllureFileLogger
from allure_commons.types import LabelType, LinkType
from allure_commons.utils import md5

from fleet_acceptance.kube import clock
from fleet_acceptance.report import behaviours, digest, timeline
from fleet_acceptance.report.junit import problem_rows
from fleet_acceptance.report.steps import Attachment, StepResult, StepResults
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict

_STATUSES = {
    Status.PASSED: allure.Status.PASSED,
    Status.FAILED: allure.Status.FAILED,
    Status.INCONCLUSIVE: allure.Status.BROKEN,
    Status.WAIVED: allure.Status.SKIPPED,
    Status.NOT_APPLICABLE: allure.Status.SKIPPED,
}
_REPOSITORIES = {
    "turtles": "turtles",
    "caapf": "cluster-api-addon-provider-fleet",
    "fleet": "fleet",
    "rancher": "rancher",
}
_MAX_WITH_OWN_FILES = 1000
CAUSES = "(Start here) Causes"
_REPORT_TAG = re.compile(rf"({'|'.join(_REPOSITORIES)})-(\d+)")


def write(
    folder: Path, record: Verdict, rows: list[Row], steps: StepResults, *, for_page: bool = False
) -> None:
    """With `for_page`, the results are named and grouped for the tree of allure.html."""
    writer = _Writer(folder, record)
    causes = [group.first for group in digest.groups(record)] if for_page else []
    leading = set(map(id, causes))
    writer.features_with_causes = {row.feature for row in causes}
    for row in problem_rows(record) + rows:
        if for_page or len(rows) <= _MAX_WITH_OWN_FILES:
            writer.files.clear()  # Allure 3 shows a shared file for only one of its results.
        # The tree shows no parameters, so the name must say which cluster it is.
        name = f"{row.scenario} [{row.cluster}]" if for_page else row.scenario
        if for_page and row.waiver:
            name += " (waived)"
        is_a_cause = id(row) in leading or (for_page and row.id not in writer.scenarios)
        if is_a_cause:
            name = digest.in_one_line(row.message, row)
        writer.write(row, steps.get((row.id, row.cluster), {}), name, is_a_cause=is_a_cause)
    lines = (_property(name, value) for name, value in _facts(record).items())
    (folder / "environment.properties").write_text("".join(lines), encoding="utf-8")


def _facts(record: Verdict) -> dict[str, str]:
    found = {
        "Verdict": digest.headline(record),
        **{outcome.title: outcome.word for outcome in behaviours.by_behaviour(record)},
        "Target": "sandbox (a rehearsal)" if record.rehearsal else record.target,
        **{f"Notice-{number}": line for number, line in enumerate(digest.notices(record), 1)},
        **record.versions,
        "Mode": record.mode,
        "Upgrade": "; ".join(line for lines in digest.upgrade(record).values() for line in lines),
        "Label": record.label,
        "Shard": record.shard,
        "Suite": record.suite,
        "Run": record.run,
    }
    return {name: value for name, value in found.items() if value}


class _Writer:
    def __init__(self, folder: Path, record: Verdict) -> None:
        self._folder, self._logger = folder, AllureFileLogger(folder)
        self.scenarios = {scenario.id: scenario for scenario in record.scenarios}
        # A cause stands in its own group, so its feature would look better than it is.
        self.features_with_causes: set[str] = set()
        self._ended = clock.parse(record.finished) or 0
        self._labels: dict[str, list[allure.Label]] = {}
        # Many results share a table, a timeline or a fault's objects.
        self.files: dict[Attachment, allure.Attachment] = {}
        self._timelines = {
            key: Attachment("Import timeline", timeline.text(stages))
            for key, stages in record.timelines.items()
        }

    def write(
        self, row: Row, results: Mapping[int, StepResult], name: str, *, is_a_cause: bool
    ) -> None:
        scenario = self.scenarios.get(row.id) or Scenario(
            row.feature, row.rule, row.scenario, [], "", [], True, row.id
        )
        if row.id not in self._labels:
            self._labels[row.id] = _labels(scenario)
        extra = {"cluster": row.cluster, "cause": row.cause, LabelType.TAG: row.waiver and "waived"}
        suites = {LabelType.PARENT_SUITE: CAUSES} if is_a_cause else _suites(scenario)
        if not is_a_cause and scenario.feature in self.features_with_causes:
            suites[LabelType.PARENT_SUITE] += " (did not pass: its failure is shown under Causes)"
        labels = self._labels[row.id] + _filled(suites | extra)
        # Results with equal parameters count as retries, where a pass hides a failure.
        parameters = [allure.Parameter("cluster", row.cluster, excluded=bool(row.alias))]
        values = {"role": row.alias} if row.alias else {}
        parameters += (allure.Parameter(*pair) for pair in (values | scenario.example).items())
        message = digest.message_of(row)
        timed = None if row.status is Status.NOT_APPLICABLE else self._timelines.get(row.cluster)
        result = allure.TestResult(
            uuid=str(uuid.uuid4()),
            name=name,
            fullName=scenario.id,
            testCaseId=md5(scenario.id),
            historyId=md5(scenario.id, row.alias or row.cluster),
            titlePath=[scenario.feature, scenario.rule],
            description=scenario.description,
            labels=labels,
            links=_links(scenario),
            status=_STATUSES[row.status],
            statusDetails=allure.StatusDetails(message=message) if message else None,
            parameters=parameters,
            steps=[self._own_step(scenario, n, results.get(n)) for n in range(len(scenario.steps))],
            attachments=self._attach(*filter(None, [timed])),
            start=int((row.started or self._ended) * 1000),
            stop=int((row.finished or self._ended) * 1000),
        )
        # `report_result` gives the same text in ten times as long, which is a minute for a fleet.
        text = json.dumps(result, default=_without_blanks, ensure_ascii=False)
        (self._folder / result.file_pattern.format(prefix=result.uuid)).write_bytes(text.encode())

    def _own_step(self, scenario: Scenario, index: int, result: StepResult | None) -> object:
        step = self._step(scenario.steps[index], result)
        if table := scenario.tables.get(index):
            step.attachments += self._attach(Attachment("Table", table, "text/csv", "csv"))
        if text := scenario.texts.get(index):
            step.attachments += self._attach(Attachment("Text", text))
        return step

    def _step(self, name: str, result: StepResult | None) -> allure.TestStepResult:
        if result is None:
            return allure.TestStepResult(name=name, status=allure.Status.SKIPPED)
        word = {Status.PASSED: "saw", Status.NOT_APPLICABLE: "not shown"}.get(result.status)
        return allure.TestStepResult(
            name=name,
            status=_STATUSES[result.status],
            parameters=[allure.Parameter(word, result.note)] if word and result.note else [],
            attachments=self._attach(*result.attachments),
            steps=[self._step(*inner) for inner in result.inner],
            start=int(result.started * 1000),
            stop=int(result.finished * 1000),
        )

    def _attach(self, *attachments: Attachment) -> list[allure.Attachment]:
        for item in (item for item in attachments if item not in self.files):
            extension = re.sub(r"\W", "", item.extension)
            source = allure.ATTACHMENT_PATTERN.format(prefix=uuid.uuid4(), ext=extension)
            self._logger.report_attached_data(item.content, source)
            self.files[item] = allure.Attachment(item.name, source, item.media_type)
        return [self.files[item] for item in attachments]


def _without_blanks(item: object) -> dict[str, object]:
    return {name: value for name, value in vars(item).items() if value or value is False}


def _property(name: str, value: str) -> str:
    """Returns a line of a Java properties file."""
    return name.replace(" ", "\\ ") + "=" + " ".join(value.replace("\\", "\\\\").split()) + "\n"


def _labels(scenario: Scenario) -> list[allure.Label]:
    tagged = SimpleNamespace(tags=scenario.tags, feature=SimpleNamespace(tags=[]))
    own = {
        LabelType.FEATURE: scenario.feature,
        LabelType.STORY: scenario.rule,
        LabelType.FRAMEWORK: "behave",
    }
    return [*scenario_labels(tagged), *_filled(own)]


def _suites(scenario: Scenario) -> dict[str, str]:
    return {
        LabelType.PARENT_SUITE: scenario.feature,
        LabelType.SUITE: "" if scenario.rule == scenario.feature else scenario.rule,
        LabelType.SUB_SUITE: scenario.name,
    }


def _filled(labels: Mapping[str, str]) -> list[allure.Label]:
    return [allure.Label(name, value) for name, value in labels.items() if value]


def _links(scenario: Scenario) -> list[allure.Link]:
    return [
        allure.Link(
            LinkType.ISSUE,
            f"https://github.com/rancher/{_REPOSITORIES[found[1]]}/issues/{found[2]}",
            f"{found[1]}#{found[2]}",
        )
        for found in filter(None, map(_REPORT_TAG.fullmatch, scenario.tags))
    ]
