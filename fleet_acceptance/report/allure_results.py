"""allure-results/: one result per row of the verdict, so the two cannot disagree."""

import re
import uuid
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace

import msgspec
from allure_behave.utils import scenario_labels
from allure_commons.utils import md5

from fleet_acceptance import clock
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.report.junit import problem_rows
from fleet_acceptance.verdict import Row, Scenario, Status, Verdict

Attachments = Mapping[tuple[str, str], Mapping[str, str]]

_STATUSES = {
    Status.PASSED: "passed",
    Status.FAILED: "failed",
    Status.INCONCLUSIVE: "broken",
    Status.NOT_APPLICABLE: "skipped",
}
_REPOSITORIES = {
    "turtles": "turtles",
    "caapf": "cluster-api-addon-provider-fleet",
    "fleet": "fleet",
    "rancher": "rancher",
}
_REPORT_TAG = re.compile(rf"({'|'.join(_REPOSITORIES)})-(\d+)")


def write(
    folder: Path,
    record: Verdict,
    rows: list[Row],
    attachments: Attachments,
    *,
    titled: bool = False,
) -> None:
    """With `titled` the cluster is part of each name, because the tree shows no parameters."""
    folder.mkdir(exist_ok=True)
    scenarios = {each.name: each for each in record.scenarios}
    shared: dict[str, Json] = {}
    for row in problem_rows(record) + rows:
        scenario = scenarios.get(row.scenario) or Scenario(
            row.feature, row.rule, row.scenario, [], "", [], True
        )
        if row.scenario not in shared:
            shared[row.scenario] = _of_scenario(scenario)
        files = _attach(folder, attachments.get((row.scenario, row.cluster), {}))
        result = _of_row(
            shared[row.scenario], row, scenario, files, clock.parse(record.finished) or 0
        )
        if titled:
            result["name"] += f" [{row.cluster}]"
        (folder / f"{result['uuid']}-result.json").write_bytes(msgspec.json.encode(result))
    lines = (f"{name}={_property(value)}\n" for name, value in facts(record).items())
    (folder / "environment.properties").write_text("".join(lines), encoding="utf-8")


def facts(record: Verdict) -> dict[str, str]:
    found = {
        "Verdict": str(record.verdict),
        "Target": "sandbox (a rehearsal)" if record.rehearsal else record.target,
        **record.versions,
        "Mode": record.mode,
        "Label": record.label,
        "Shard": record.shard,
        "Suite": record.suite,
        "Run": record.run,
    }
    return {name: value for name, value in found.items() if value}


def _property(value: str) -> str:
    return " ".join(value.replace("\\", "\\\\").split())


def _of_scenario(scenario: Scenario) -> Json:
    tagged = SimpleNamespace(tags=scenario.tags, feature=SimpleNamespace(tags=[]))
    labels = [(label.name, label.value) for label in scenario_labels(tagged)]
    labels += [("feature", scenario.feature), ("story", scenario.rule), ("framework", "behave")]
    labels += [
        ("parentSuite", scenario.feature),
        ("suite", scenario.rule),
        ("subSuite", scenario.name),
    ]
    full_name = f"{scenario.feature}: {scenario.name}"
    return {
        "name": scenario.name,
        "fullName": full_name,
        "testCaseId": md5(full_name),
        "titlePath": [scenario.feature, scenario.rule],
        "description": scenario.description,
        "labels": [{"name": name, "value": value} for name, value in labels],
        "links": [
            {
                "type": "issue",
                "name": f"{found[1]}#{found[2]}",
                "url": f"https://github.com/rancher/{_REPOSITORIES[found[1]]}/issues/{found[2]}",
            }
            for found in filter(None, map(_REPORT_TAG.fullmatch, scenario.tags))
        ],
    }


def _of_row(shared: Json, row: Row, scenario: Scenario, files: list[Json], ended: float) -> Json:
    status = _STATUSES[row.status]
    # Results with equal parameters count as retries, where a pass hides a failure.
    parameters: list[Json] = [
        {"name": "cluster", "value": row.cluster, "excluded": bool(row.alias)}
    ]
    if row.alias:
        parameters.append({"name": "role", "value": row.alias})
    decisive = len(scenario.steps) if row.step is None else row.step
    steps = [
        {"name": name, "status": "passed" if index < decisive else "skipped"}
        | ({"status": status, "attachments": files} if index == decisive else {})
        for index, name in enumerate(scenario.steps)
    ]
    extra = {"cluster": row.cluster, "cause": row.cause}
    return shared | {
        "uuid": str(uuid.uuid4()),
        "historyId": md5(shared["fullName"], row.alias or row.cluster),
        "status": status,
        "statusDetails": {"message": row.message} if row.message else {},
        "parameters": parameters,
        "labels": shared["labels"] + [{"name": n, "value": v} for n, v in extra.items() if v],
        "steps": steps,
        "start": int((row.started or ended) * 1000),
        "stop": int((row.finished or ended) * 1000),
    }


def _attach(folder: Path, texts: Mapping[str, str]) -> list[Json]:
    files = []
    for name, text in texts.items():
        source = f"{uuid.uuid4()}-attachment.txt"
        (folder / source).write_text(text, encoding="utf-8")
        files.append({"name": name, "source": source, "type": "text/plain"})
    return files
