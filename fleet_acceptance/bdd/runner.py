"""The behave runner behind both `fleet-acceptance run` and plain `behave`."""

import os
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from behave import model, parser, runner
from behave.configuration import Configuration
from behave.exception import InvalidFilenameError
from behave.model_type import FileLocation
from behave.parser import ParserError
from behave.runner import Context
from behave.runner_util import exec_file, load_step_modules
from behave.step_registry import AmbiguousStep

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import check, hooks, loading, output
from fleet_acceptance.bdd.listener import Listener
from fleet_acceptance.bdd.plan import Plan
from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.files import documents, redaction
from fleet_acceptance.report.progress import say
from fleet_acceptance.run import spec_runs, suite
from fleet_acceptance.run.run import Run

_OWN_HOOKS = ("before_scenario", "before_step", "after_step", "after_scenario")


class Runner(runner.Runner):  # type: ignore[misc]
    def __init__(
        self, config: Configuration, run: Run | None = None, *, narrate: bool = False
    ) -> None:
        super().__init__(config)
        self._run = run
        self._narrate = narrate
        self.has_users_hooks = False

    def run(self) -> bool:
        """Runs for plain `behave`, and exits, because behave knows only exit codes 0 and 1."""
        if self.config.dry_run:
            raise SystemExit(self._preview())
        raise SystemExit(_carry_out(Run(hooks.options_of(self.config)), self.config))

    def run_features(self) -> None:
        parser.parse_file = _parse_file
        try:
            with output.filtered():
                super().run()
        except ParserError as error:
            raise CannotJudge(str(error)) from None
        except InvalidFilenameError as error:
            raise CannotJudge(f"Features are files named *.feature: {error}") from None

    def setup_paths(self) -> None:
        config = self.config
        config.paths = config.paths or ["features" if os.path.isdir("features") else "."]
        listed = [path for path in config.paths if not path.startswith("@")]
        if listed != config.paths:  # `@FILE` names a file that lists features.
            listed += [str(location.filename) for location in self.feature_locations()]
        self._homes = loading.homes(listed)
        self.base_dir = config.base_dir = str(next(iter(self._homes), Path.cwd()))
        for folder in (*self._homes, Path.cwd()):
            self.path_manager.add(str(folder))

    def feature_locations(self) -> list[FileLocation]:
        """Leaves out the `._x.feature` that macOS writes and the `.#x.feature` of Emacs."""
        found = super().feature_locations()
        return [place for place in found if not Path(place.filename).name.startswith(("._", ".#"))]

    def load_hooks(self, filename: str | None = None) -> None:
        """Loads each environment.py. This suite's hooks run first before, and last after."""
        found: list[dict[str, Any]] = [{name: getattr(hooks, name) for name in _OWN_HOOKS}]
        for path in (home / "environment.py" for home in self._homes):
            if path.is_file():
                found.append({})
                with _loading():
                    exec_file(str(path), found[-1])
        for name in {name for names in found for name in names}:
            if name.startswith(("before_", "after_")):
                chain = list(dict.fromkeys(names[name] for names in found if names.get(name)))
                self.has_users_hooks |= chain not in ([], [getattr(hooks, name, None)])
                self.hooks[name] = _in_turn(chain if name.startswith("before_") else chain[::-1])

    def load_step_definitions(self, extra_step_paths: object = None) -> None:
        with _loading():
            load_step_modules([str(folder) for folder in loading.step_folders(self._homes)])

    def run_model(self, features: object = None) -> bool:
        if self._run is None:
            if not self.config.steps_catalog:
                Plan(self.features, self.config)
            return bool(super().run_model())
        listener = Listener(self._run, self, narrate=self._narrate)
        self.context.acceptance = listener
        super().run_model()
        listener.after_all()
        return False

    def _preview(self) -> int:
        """Lists steps or scenarios, and leaves the reports alone."""
        try:
            self.run_features()
        except CannotJudge as error:
            say(str(error))
            return 2
        if self.config.defaults.get("dry_run") or self.config.defaults.get("steps_catalog"):
            say("A configuration file asks for a dry run, so nothing was judged.")
            return 2
        return 0


def judge(options: Mapping[str, Any]) -> int:
    """Carries out `fleet-acceptance run`, and returns its exit code."""
    return _carry_out(Run(options), None)


def _carry_out(run: Run, behaves_own: Configuration | None) -> int:
    def play(part: Run) -> None:
        config = behaves_own or _configuration(_paths(part.settings))
        Runner(config, part, narrate=not behaves_own).run_features()

    def play_all() -> None:
        for part in spec_runs.parts(run):
            part.attempt(partial(play, part))

    if run.attempt(run.start):
        run.attempt(play_all)
    return run.finish()


def read_features(paths: list[str]) -> list[model.Feature]:
    """Returns the features at `paths`, with their steps loaded and nothing run."""
    reader = _Reader(_configuration(paths))
    reader.run_features()
    return list(reader.features)


def plan_only(settings: Settings) -> Plan:
    """Returns the plan of a run with these settings, or raises what is wrong with its features."""
    paths = _paths(settings)
    return Plan(read_features(paths), _configuration(paths), settings.tags)


class _Reader(Runner):
    def run_model(self, features: object = None) -> bool:
        return False


def _paths(settings: Settings) -> list[str]:
    if settings.built_in or not settings.features:
        return [str(suite.FEATURES), *settings.features]
    return [*settings.features]


def _configuration(paths: list[str]) -> Configuration:
    """Returns behave's configuration, which no behave.ini or BEHAVE_STAGE of the user's changes."""
    config = Configuration(["--no-summary", "--no-capture", "--no-logcapture"], load_config=False)
    config.paths, config.format = paths, []
    return config


def _parse_file(filename: str, language: str | None = None) -> model.Feature:
    """Parses a file. Behave's own reader fails on the byte-order mark of Windows editors."""
    return parser.parse_feature(documents.read_text(Path(filename)), language, filename)


def _in_turn(functions: list[Callable[..., None]]) -> Callable[..., None]:
    """Returns one hook that calls these in order."""

    def hook(context: Context, *arguments: object) -> None:
        with output.filtered():
            try:
                for function in functions:
                    function(context, *arguments)
            except Exception as error:  # Behave prints the error, and puts it in its reports.
                if redaction.without_known_values(str(error)) == str(error):
                    raise
                raise CannotJudge(check.describe(error)) from None

    return hook


@contextmanager
def _loading() -> Iterator[None]:
    """Turns an error in a user's Python file into a message with its file and line."""
    try:
        with warnings.catch_warnings():
            # `assert (holds, "why")` asserts a tuple, and can never fail.
            warnings.filterwarnings("error", "assertion is always true", SyntaxWarning)
            yield
    except AmbiguousStep as error:
        raise CannotJudge(f"Two steps have the same words: {error}") from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if "site-packages" not in frame.filename][-1]
        where = "" if isinstance(error, SyntaxError) else f" {last.filename}:{last.lineno}:"
        problem = f"{type(error).__name__}: {redaction.scrub(error)}"
        raise CannotJudge(f"Cannot load the steps and hooks:{where} {problem}") from None
