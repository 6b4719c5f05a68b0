"""Finds the scenarios, steps, values and tags that are not read as their writer meant."""

import difflib
import re
from collections.abc import Iterator

from behave import i18n, model
from behave.model_core import TagAndStatusStatement

from fleet_acceptance.bdd import loading

_HEADINGS = ("scenario", "scenario_outline", "background", "rule", "examples")
_KEYWORDS = ("given", "when", "then", "and", "but")
_PLACEHOLDER = re.compile(r"<( ?)[^\W\d][\w ./-]*(?<! )\1>")
_JOINED_TAGS = re.compile(r"^[\w-]+@|,@|,$")
_TAGS_WITH_AN_EFFECT = {"disruptive", "workload"}


def mistakes(features: list[model.Feature]) -> Iterator[str]:
    """Yields the mistakes in all scenarios, whether or not they are selected."""
    parts = [part for feature in features for part in _parts_of(feature)]
    known_tags = _TAGS_WITH_AN_EFFECT.union(*(part.tags for part in parts))
    for part in parts:
        for mistake in (*_in_contents(part), *_in_tags(part, known_tags)):
            yield f"{part.location}: {mistake}"
    for feature in features:
        yield from _lost_lines(feature)


def _parts_of(feature: model.Feature) -> list[TagAndStatusStatement]:
    return [feature, *feature.walk_scenarios(with_outlines=True, with_rules=True)]


def _lost_lines(feature: model.Feature) -> Iterator[str]:
    """Yields the steps and headings that behave read as a description or a doc string."""
    words = i18n.languages[feature.language or "en"]
    headings = [word for kind in _HEADINGS for word in words[kind] if word != "Example"]
    scenario_headings = {*words["scenario"], *words["scenario_outline"]} & {*headings}
    keywords = [word.strip().lower() for kind in _KEYWORDS for word in words[kind]]
    backgrounds = [part.background for part in (feature, *feature.rules) if part.background]
    for part in (*_parts_of(feature), *backgrounds):
        for line in part.description:
            heading, colon, _ = line.partition(":")
            is_heading = colon and difflib.get_close_matches(heading.title(), headings, cutoff=0.8)
            if is_heading or _is_defined(line) or _is_a_step(line, keywords):
                yield f"{part.location}: `{line}` is read as a description. Is a keyword misspelt?"
        for step in getattr(part, "steps", ()):
            for line in (step.text or "").splitlines():
                heading, colon, _ = line.strip().partition(":")
                if (colon and heading in scenario_headings) or _is_a_step(line, keywords):
                    yield (
                        f"{step.location}: `{line.strip()}` is inside this step's doc string. "
                        'Is a closing """ missing?'
                    )


def _is_a_step(line: str, keywords: list[str]) -> bool:
    """Tells whether a line is a known step after something like a keyword."""
    found = re.match(r"[\W\d]*(\w+)\W*\s(.+)", line)
    return bool(
        found and difflib.get_close_matches(found[1].lower(), keywords) and _is_defined(found[2])
    )


def _is_defined(text: str) -> bool:
    return any(definition.match(text) for definition in loading.step_definitions())


def _in_contents(part: TagAndStatusStatement) -> Iterator[str]:
    if isinstance(part, model.ScenarioOutline):
        yield from _in_examples(part)
    elif isinstance(part, model.Scenario):
        if not any(step.step_type == "then" for step in part.steps):
            yield "a scenario needs a Then of its own."
        if "disruptive" in part.effective_tags and "disruptive" not in part.feature.tags:
            yield "@disruptive belongs above the `Feature:` of a file of its own, which runs last."
        for step in part.all_steps:
            yield from _repeated_columns(step.table)
        yield from _unfilled_placeholders(part)
    elif not part.walk_scenarios():
        yield "it has no scenario."


def _in_examples(outline: model.ScenarioOutline) -> Iterator[str]:
    if not (outline.examples and all(part.table and part.table.rows for part in outline.examples)):
        yield "the outline has no examples, or one of its `Examples:` has no rows."
        return
    texts = [outline.name, *(text for step in outline.all_steps for text in _texts_of(step))]
    for examples in outline.examples:
        yield from _repeated_columns(examples.table)
        tags = " ".join([*outline.tags, *examples.tags])
        placeholders = [f"<{heading}>" for heading in examples.table.headings]
        for found in _PLACEHOLDER.finditer(tags):
            if found[0] not in placeholders:
                yield f"the placeholder {found[0]} has no column under `Examples:`."
        for placeholder in placeholders:
            if not any(placeholder in text for text in (*texts, tags, examples.name)):
                yield (
                    f"nothing uses the column `{placeholder[1:-1]}`. "
                    f"Write {placeholder} in a step or, if it is only a note, in the title."
                )


def _unfilled_placeholders(scenario: model.Scenario) -> Iterator[str]:
    values = " ".join(loading.example_of(scenario).values())
    texts = [text for step in scenario.all_steps for text in _texts_of(step)]
    if isinstance(scenario.parent, model.ScenarioOutline):
        texts.append(scenario.name)
    else:  # Outside an outline, a doc string may well hold `<none>` or markup.
        texts = [text for text in texts if not isinstance(text, model.Text)]
    for text in texts:
        for found in _PLACEHOLDER.finditer(text):
            is_markup = f"</{found[0][1:]}" in text
            if not (is_markup or found[0] in values):
                yield f"the placeholder {found[0]} has no column under `Examples:`."


def _texts_of(step: model.Step) -> list[str]:
    texts = [step.name, step.text or ""]
    if step.table is not None:
        texts += [*step.table.headings, *(cell for row in step.table for cell in row)]
    return texts


def _repeated_columns(table: model.Table | None) -> Iterator[str]:
    headings = [] if table is None else table.headings
    for heading in headings:
        if heading and headings.count(heading) > 1:
            yield f"a table has two columns called `{heading}`."


def _in_tags(part: TagAndStatusStatement, known_tags: set[str]) -> Iterator[str]:
    for tag in re.findall(r"(?<!\S)@(\S+)", part.name):
        if tag in known_tags or tag.startswith("id:"):
            yield f"@{tag} is read as a part of the title. A tag belongs on the line above."
    for tag in part.tags:
        if _JOINED_TAGS.search(tag):
            yield f"`@{tag}` is read as one tag. Put only a space between two tags."
        elif tag != "disruptive" and difflib.get_close_matches(tag.lower(), ["disruptive"], 1, 0.9):
            yield f"@{tag} has no effect. Did you mean @disruptive?"
