"""The text of `fleet-acceptance steps`: each step once, by subject, with an example."""

import inspect
import re
import textwrap
from collections import defaultdict
from pathlib import Path

from behave import model
from behave.matchers import Matcher

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import loading

_KEYWORDS = ("Given", "When", "Then")
_EXAMPLE = re.compile(r"^Example:\s+(Given|When|Then) ", re.M)


def text(features: list[model.Feature], words: list[str]) -> str:
    """Returns the loaded steps that mention all `words`. Examples come from `features`."""
    scenarios = [scenario for feature in features for scenario in feature.walk_scenarios()]
    uses = [step for scenario in scenarios for step in scenario.all_steps]
    by_subject: dict[str, list[str]] = defaultdict(list)
    definitions = {definition.pattern: definition for definition in loading.step_definitions()}
    for definition in sorted(definitions.values(), key=_place):
        entry = _entry(definition, uses)
        subject = _subject(definition)
        if all(_simplified(word) in _simplified(f"{subject} {entry}") for word in words):
            by_subject[subject].append(entry)
    if not by_subject:
        raise CannotJudge(f"No step mentions `{' '.join(words)}`, and no folder has that name.")
    return "\n\n".join(
        "\n".join([subject, *sorted(entries, key=lambda entry: _KEYWORDS.index(entry.split()[0]))])
        for subject, entries in by_subject.items()
    )


def _simplified(words: str) -> str:
    """Lets `addon` find `Add-ons`."""
    return words.lower().replace("-", "")


def _place(definition: Matcher) -> tuple[bool, bool, str, int]:
    """Sorts the steps that choose clusters first, and the user's own last."""
    code = inspect.unwrap(definition.func).__code__
    is_own, file = not loading.is_built_in_step(definition.func), Path(code.co_filename)
    return is_own, file.stem != "clusters", str(file), code.co_firstlineno


def _subject(definition: Matcher) -> str:
    function = inspect.unwrap(definition.func)
    if loading.is_built_in_step(function):
        return str(function.__globals__["__doc__"]).splitlines()[0]
    return f"Your steps in {Path(function.__code__.co_filename).name}."


def _entry(definition: Matcher, uses: list[model.Step]) -> str:
    notes = inspect.getdoc(definition.func) or ""
    use = next((step for step in uses if definition.match(step.name)), None)
    if example := _EXAMPLE.search(notes):
        keyword = example[1]
    else:
        keyword = use.step_type.title() if use else definition.step_type.title()
        if use and use.name != definition.pattern:
            notes += f"\nExample: {keyword} {use.name}"
    # The names of types, as in {labels:Selector}, mean nothing to a feature's writer.
    pattern = re.sub(r"(\{\w+):[A-Z]\w+}", r"\1}", definition.pattern)
    lines = [f"  {keyword if keyword in _KEYWORDS else 'Then'} {pattern}"]
    lines += filter(None, textwrap.indent(notes, " " * 6).splitlines())
    return "\n".join(lines)
