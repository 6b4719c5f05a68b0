"""What a run is going to judge, and in which order."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from behave import model
from behave.configuration import Configuration
from behave.parser import parse_file
from behave.tag_expression import make_tag_expression
from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import lint
from fleet_acceptance.report import first_titles, verdict
from fleet_acceptance.run import suite

_ID = "id:"
_FIRST = ("import-all", "uniqueness", "cni")


class Plan:
    def __init__(
        self,
        features: list[model.Feature],
        config: Configuration,
        tags: Sequence[str] = (),
        only: set[str] | None = None,
    ) -> None:
        """Sorts `features`, and marks what is not selected as skipped."""
        lint.refuse(lint.of_structure(features, config.paths))
        features.sort(key=_place)
        scenarios = [each for feature in features for each in feature.walk_scenarios()]
        # Sign-off must know what a run of only some files left out.
        others = [each for f in _others(features) for each in f.walk_scenarios()]
        _select_by_tags(scenarios, others, tags)
        self._described = _distinct(scenarios)
        for scenario in scenarios:
            described = self._described[id(scenario)]
            if only is not None and described.id not in only:
                scenario.mark_skipped()
            selected = bool(scenario.should_run(config))
            self._described[id(scenario)] = replace(described, selected=selected)
        self.selected = [each for each in scenarios if self.of(each).selected]
        lint.refuse(lint.of_steps(self.selected))
        if not self.selected:
            raise CannotJudge("The selection matches no scenario, so nothing would be judged.")
        self.scenarios = list(self._described.values())
        taken = {key for each in self.scenarios for key in (each.id, each.name)}
        self.scenarios += [e for e in map(_describe, others) if not taken & {e.id, e.name}]

    def of(self, scenario: model.Scenario) -> verdict.Scenario:
        return self._described[id(scenario)]


def _others(features: list[model.Feature]) -> Iterator[model.Feature]:
    read = {Path(each.filename).resolve() for each in features}
    for path in sorted(suite.FEATURES.resolve().rglob("*.feature")):
        if path not in read:
            yield parse_file(str(path))


def _place(feature: model.Feature) -> tuple[bool, bool, list[bool]]:
    """Read-only scenarios come before anything disturbs the installation, and deletion last."""
    deletes = any("deletion" in each.effective_tags for each in feature.walk_scenarios())
    return "disruptive" in feature.tags, deletes, [tag not in feature.tags for tag in _FIRST]


def _select_by_tags(
    scenarios: list[model.Scenario], others: list[model.Scenario], texts: Sequence[str]
) -> None:
    known = {tag for each in (*scenarios, *others) for tag in each.effective_tags}
    for text in texts:
        named = set(re.findall(r"\w[\w.:=*-]*", text)) - {"and", "or", "not"}
        if unknown := sorted(tag for tag in named - known if "*" not in tag):
            raise CannotJudge(f"No scenario has the tag @{', @'.join(unknown)}.")
        try:
            expression = make_tag_expression(text)
        except Exception:  # Each of behave's two dialects has errors of its own.
            raise CannotJudge(
                f"`{text}` is not a tag expression such as '@cni and not @x'."
            ) from None
        for scenario in scenarios:
            if not expression.check(scenario.effective_tags):
                scenario.mark_skipped()


def _distinct(scenarios: list[model.Scenario]) -> dict[int, verdict.Scenario]:
    """Allure takes namesakes for retries, where a pass hides a failure."""
    described = {id(each): _describe(each) for each in scenarios}
    titles = Counter(each.name for each in described.values())
    for scenario in scenarios:
        if titles[scenario.name] > 1 and not _is_built_in(scenario):
            plain = described[id(scenario)]
            name = f"{plain.name} ({plain.feature})"
            identity = plain.id if _tagged_id(scenario.tags) else name
            described[id(scenario)] = replace(plain, name=name, id=identity)
    names = Counter(each.name for each in described.values())
    identities = Counter(each.id for each in described.values())
    lint.refuse(
        [f"two scenarios are called `{name}`" for name, count in names.items() if count > 1]
        or [f"two scenarios have the tag @id:{e}" for e, count in identities.items() if count > 1]
    )
    return described


def _is_built_in(scenario: model.Scenario) -> bool:
    return Path(scenario.filename).resolve().is_relative_to(suite.FEATURES.resolve())


def _tagged_id(tags: Iterable[str]) -> str:
    return next((str(tag).removeprefix(_ID) for tag in tags if tag.startswith(_ID)), "")


def _describe(scenario: model.Scenario) -> verdict.Scenario:
    rule = scenario.parent
    while not isinstance(rule, model.Rule | model.Feature):
        rule = rule.parent
    parts = (scenario.feature, rule if isinstance(rule, model.Rule) else None, scenario)
    steps, example = list(scenario.all_steps), _example(scenario)
    identity = _tagged_id(scenario.tags)
    if identity and example:
        identity += f"[{','.join(example.values())}]"
    return verdict.Scenario(
        feature=scenario.feature.name,
        rule=rule.name,
        name=scenario.name,
        tags=sorted(str(tag) for tag in scenario.effective_tags if not tag.startswith(_ID)),
        description="\n\n".join(" ".join(p.description) for p in parts if p and p.description),
        steps=[f"{step.keyword} {step.name}" for step in steps],
        selected=False,
        id=identity or first_titles.identity(scenario.name),
        rule_id=_tagged_id(rule.tags) or first_titles.identity(rule.name),
        tables={n: _as_csv(step.table) for n, step in enumerate(steps) if step.table},
        texts={n: str(step.text) for n, step in enumerate(steps) if step.text},
        example=example,
    )


def _example(scenario: model.Scenario) -> dict[str, str]:
    examples = getattr(scenario.parent, "examples", ())
    rows = (row for each in examples for row in each.table or () if row.line == scenario.line)
    return next((dict(row.items()) for row in rows), {})


def _as_csv(table: model.Table) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([table.headings, *(row.cells for row in table)])
    return text.getvalue()
