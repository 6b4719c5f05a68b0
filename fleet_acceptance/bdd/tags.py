"""Selects scenarios by tag, from this suite's `--tags` and from behave's own."""

import difflib
import re
from collections.abc import Callable, Sequence

from behave import model
from behave.configuration import Configuration
from behave.tag_expression import make_tag_expression

from fleet_acceptance import CannotJudge


def selector(
    texts: Sequence[str], config: Configuration, scenarios: list[model.Scenario]
) -> Callable[[set[str]], bool]:
    """Returns a function that tells whether a scenario with the given tags is selected."""
    known = {tag for scenario in scenarios for tag in scenario.effective_tags}
    unknown = _tags_in(" ".join(texts)) - known
    # With plain behave, people exclude tags such as @wip that nothing has. Only a typo is refused.
    for tag in _tags_in(str(config.tags or "")) - known:
        if difflib.get_close_matches(tag, known, cutoff=0.85):
            unknown.add(tag)
    if unknown:
        raise CannotJudge(f"No scenario has the tag @{', @'.join(sorted(unknown))}.")
    expressions = [config.tag_expression]
    for text in texts:
        try:
            expressions.append(make_tag_expression(text))
        except Exception:  # Each of behave's two dialects has errors of its own.
            example = "'@cni and not @x'"
            raise CannotJudge(f"`{text}` is not a tag expression such as {example}.") from None
    return lambda tags: all(expression.check(tags) for expression in expressions)


def _tags_in(text: str) -> set[str]:
    words = set(re.findall(r"\w[\w.:=*-]*", text)) - {"and", "or", "not"}
    return {word for word in words if "*" not in word}
