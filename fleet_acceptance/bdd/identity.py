"""Describes each scenario for the verdict, under a title and an id that no other one has.

History, waivers and Allure know a scenario by these. If two shared one, a pass of the first would
hide a failure of the second.
"""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from behave import model
from msgspec.structs import replace

from fleet_acceptance.bdd import lint, loading
from fleet_acceptance.report import verdict

_ID = "id:"


def describe(
    read: list[model.Scenario], unread: list[model.Scenario], built_in: Path
) -> dict[int, verdict.Scenario]:
    """Returns the descriptions by `id(scenario)`. `unread` are the other built-in scenarios."""
    described = {id(scenario): _describe(scenario) for scenario in (*read, *unread)}
    scenarios = [*read]
    read_contents = {_content(described[id(scenario)]) for scenario in read}
    for scenario in unread:
        if _content(described[id(scenario)]) in read_contents:
            del described[id(scenario)]  # An unchanged copy of it was read, and stands for it.
        else:
            scenarios.append(scenario)
    titles = Counter(name for plain in described.values() for name in {plain.name, plain.id})
    for scenario in scenarios:
        plain, has_id = described[id(scenario)], bool(_tagged_id(scenario))
        is_built_in = has_id and Path(scenario.filename).resolve().is_relative_to(built_in)
        if titles[plain.name] > 1 and not is_built_in:
            name = f"{plain.name} ({plain.feature})"
            described[id(scenario)] = replace(plain, name=name, id=plain.id if has_id else name)
    lint.refuse(_clashes(scenarios, described))
    return described


def _content(scenario: verdict.Scenario) -> tuple[str, ...]:
    return scenario.id, *scenario.steps, *scenario.tables.values(), *scenario.texts.values()


def _clashes(
    scenarios: list[model.Scenario], described: dict[int, verdict.Scenario]
) -> Iterator[str]:
    by_name: dict[str, model.Scenario] = {}
    by_id: dict[str, model.Scenario] = {}
    for scenario in scenarios:
        name, identity = described[id(scenario)].name, described[id(scenario)].id
        if (first := by_name.setdefault(name, scenario)) is not scenario:
            yield f"{first.location}: two scenarios are called `{name}`. See {scenario.location}."
        elif (first := by_id.setdefault(identity, scenario)) is not scenario:
            yield f"{first.location}: @id:{identity} is also the id of {scenario.location}."


def _tagged_id(part: model.Feature | model.Rule | model.Scenario) -> str:
    return next((str(tag).removeprefix(_ID) for tag in part.tags if tag.startswith(_ID)), "")


def _describe(scenario: model.Scenario) -> verdict.Scenario:
    rule = scenario.parent
    while not isinstance(rule, model.Rule | model.Feature):
        rule = rule.parent
    parts = dict.fromkeys(" ".join(part.description) for part in (scenario.feature, rule, scenario))
    steps, example = list(scenario.all_steps), loading.example_of(scenario)
    identity = _tagged_id(scenario)
    if identity and example:
        identity += f"[{','.join(example.values())}]"
    return verdict.Scenario(
        feature=scenario.feature.name,
        rule=rule.name,
        name=scenario.name,
        tags=sorted(str(tag) for tag in scenario.effective_tags if not tag.startswith(_ID)),
        description="\n\n".join(filter(None, parts)),
        steps=[f"{step.keyword} {step.name}" for step in steps],
        selected=False,
        id=identity or scenario.name,
        rule_id=_tagged_id(rule) or rule.name,
        tables={index: _as_csv(step.table) for index, step in enumerate(steps) if step.table},
        texts={index: str(step.text) for index, step in enumerate(steps) if step.text},
        example=example,
    )


def _as_csv(table: model.Table) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([table.headings, *(row.cells for row in table)])
    return text.getvalue()
