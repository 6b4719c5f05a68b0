"""Finds the steps and hooks that belong to a feature: the built-in ones, and the user's own."""

import functools
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path

from behave import model
from behave.matchers import Matcher
from behave.runner import the_step_registry

from fleet_acceptance import CannotJudge
from fleet_acceptance.run import suite


def homes(locations: Iterable[str]) -> list[Path]:
    """Returns the folders with steps or hooks that lie inside or beside a features folder."""
    found: list[Path] = []
    for location in locations:
        file, _, line = location.rpartition(":")
        path = Path(file if line.isdecimal() and file else location).resolve()
        if not path.exists():
            raise CannotJudge(f"There is no feature file or folder {location}.")
        start = path if path.is_dir() else path.parent
        upwards = [start, *start.parents]
        top = next((depth for depth, folder in enumerate(upwards) if folder.name == "features"), 0)
        for folder in (*upwards[: top + 2], start / "features"):
            if (folder / "steps").is_dir() or (folder / "environment.py").is_file():
                found.append(folder)
    return list(dict.fromkeys(found))


def step_folders(found_homes: list[Path]) -> list[Path]:
    """Returns the built-in steps' folder, then the user's. A second checkout brings its own."""
    folders = [home / "steps" for home in found_homes if (home / "steps").is_dir()]
    built_in = next(filter(_holds_the_built_in_steps, folders), suite.STEPS)
    return [built_in, *(folder for folder in folders if not _holds_the_built_in_steps(folder))]


def built_in_features(features: list[model.Feature]) -> Path:
    """Returns the folder of the features that belong to the built-in steps in use."""
    steps = step_folders(homes(feature.filename for feature in features))[0]
    return (steps.parent / "features").resolve()


def step_definitions() -> list[Matcher]:
    """Returns every step that has been loaded."""
    return [step for steps in the_step_registry.steps.values() for step in steps]


def is_built_in_step(step_function: Callable[..., object]) -> bool:
    return _is_a_built_in_file(inspect.unwrap(step_function).__code__.co_filename)


def example_of(scenario: model.Scenario) -> dict[str, str]:
    """Returns the row under `Examples:` from which a scenario was made, if there is one."""
    for examples in getattr(scenario.parent, "examples", ()):
        for row in examples.table or ():
            if row.line == scenario.line:
                return dict(row.items())
    return {}


def own_digest(features: list[model.Feature]) -> str:
    """Returns a digest of the user's features and steps, or an empty string if there are none."""
    files = sorted({Path(feature.filename).resolve() for feature in features})
    own = [file for file in files if not file.is_relative_to(suite.FEATURES.resolve())]
    folders = step_folders(homes(map(str, own)))[1:]
    steps = [file for folder in folders for file in sorted(folder.glob("*.py"))]
    return suite.digest([*own, *steps]) if own else ""


@functools.cache
def _is_a_built_in_file(filename: str) -> bool:
    file = Path(filename).absolute()
    return (suite.STEPS / file.name).exists() and _holds_the_built_in_steps(file.parent)


@functools.cache
def _holds_the_built_in_steps(folder: Path) -> bool:
    return all((folder / file.name).exists() for file in suite.STEPS.glob("*.py"))
