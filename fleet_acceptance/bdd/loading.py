"""Finds the steps and hooks that belong to a feature: the built-in ones, and the user's own."""

import functools
from collections.abc import Iterable
from pathlib import Path

from behave import model
from behave.matchers import Matcher
from behave.runner import the_step_registry

from fleet_acceptance import CannotJudge
from fleet_acceptance.run import suite


def homes(locations: Iterable[str]) -> list[Path]:
    """For each path, the folders inside and beside its features folder that have steps or hooks."""
    found: list[Path] = []
    for location in locations:
        file, _, line = location.rpartition(":")
        path = Path(file if line.isdecimal() and file else location).resolve()
        if not path.exists():
            raise CannotJudge(f"There is no feature file or folder {location}.")
        start = path if path.is_dir() else path.parent
        upwards = [start, *start.parents]
        top = next((n for n, each in enumerate(upwards) if each.name == "features"), 0)
        candidates = [*upwards[: top + 2], start / "features"]
        found += [
            e for e in candidates if (e / "steps").is_dir() or (e / "environment.py").is_file()
        ]
    return list(dict.fromkeys(found))


def step_folders(found: list[Path]) -> list[Path]:
    """A copy of the built-in steps, as in a second checkout, takes their place."""
    own = [each / "steps" for each in found if (each / "steps").is_dir()]
    built_in = [each for each in own if _holds_the_built_in_steps(each)][:1] or [suite.STEPS]
    return [*built_in, *(each for each in own if not _holds_the_built_in_steps(each))]


def step_definitions() -> list[Matcher]:
    """Returns every step that has been loaded."""
    return [step for steps in the_step_registry.steps.values() for step in steps]


def is_built_in(step_file: Path) -> bool:
    folder = step_file.absolute().parent
    return (suite.STEPS / step_file.name).exists() and _holds_the_built_in_steps(folder)


def own_digest(features: list[model.Feature]) -> str:
    files = sorted({Path(each.filename).resolve() for each in features})
    own = [each for each in files if not each.is_relative_to(suite.FEATURES.resolve())]
    steps = (sorted(each.glob("*.py")) for each in step_folders(homes(map(str, own)))[1:])
    return suite.digest([*own, *(path for paths in steps for path in paths)]) if own else ""


@functools.cache
def _holds_the_built_in_steps(folder: Path) -> bool:
    return all((folder / each.name).exists() for each in suite.STEPS.glob("*.py"))
