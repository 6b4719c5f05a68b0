"""Finds the files and lines that behave would leave out."""

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from behave import model
from behave.parser import Parser, State

from fleet_acceptance.files import documents

# A folder that holds one of these is a virtual environment or a run's report.
_NOT_FEATURES = {"pyvenv.cfg", "verdict.json"}
# What editors, git and patch add to the name of a file's copy.
_BACKUP_MARKS = re.compile(r"^#|(#|~|\.~\d+~|\.(orig|bak|rej|save))$")
_START_LENGTH = 4096
_HEADINGS = ("background", "scenario", "scenario_outline", "examples")


def mistakes(locations: list[str], features: list[model.Feature]) -> Iterator[str]:
    """Yields the mistakes in the files and folders that the user named."""
    paths = [feature.filename for feature in features]
    for location in map(str, locations):
        file, _, line = location.rpartition(":")
        if file and line.isdecimal():
            if int(line) > len(Path(file).read_bytes().splitlines()):
                yield f"{file} has no line {line}"  # Behave would run the last scenario.
        elif os.path.isdir(location):
            yield from _in_folder(location, paths)
        elif location.endswith(".feature"):
            paths.append(location)
    for path in dict.fromkeys(map(os.path.relpath, paths)):
        yield from _in_file(path)


def _in_file(path: str) -> list[str]:
    """Returns the mistakes that behave's parser passes over."""
    parser = _WatchfulParser()
    if parser.parse(documents.read_text(Path(path)), path) is None:
        return [f"{path}: the file has no `Feature:`."]
    if parser.state is State.MULTILINE_TEXT:
        quotes = parser.multiline_terminator
        parser.note(f"this {quotes} is never closed.", parser.multiline_start)
    if parser.tags:
        parser.note("a tag belongs on the line above its scenario.", parser.tags[0].line)
    return parser.mistakes


def _in_folder(top: str, paths: list[str]) -> Iterator[str]:
    """Yields the features that would not be run, and adds the others to `paths`."""
    unreadable: list[OSError] = []
    for folder, subfolders, names in os.walk(top, onerror=unreadable.append, followlinks=True):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        if _NOT_FEATURES.intersection(names):
            subfolders.clear()
        for name in sorted(name for name in names if not name.startswith(".")):
            path = os.path.relpath(os.path.join(folder, name))
            original = _BACKUP_MARKS.sub("", name)
            is_a_backup = original != name and original in names
            if name.endswith(".feature"):
                paths.append(path)
            elif not is_a_backup and _looks_like_a_feature(Path(path)):
                yield f"{path}: only files named *.feature are run. Rename it, or move it away."
    for error in unreadable:
        yield f"{error.filename}: the folder cannot be read: {error.strerror}."


def _looks_like_a_feature(path: Path) -> bool:
    if difflib.get_close_matches(path.suffix.lower(), [".feature"], cutoff=0.8):
        return True
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        start = file.read(_START_LENGTH).decode("ascii", "ignore").replace("\0", "")
    lines = [line for line in map(str.strip, start.splitlines()) if re.match("[^#@]", line)]
    return "".join(lines).startswith("Feature:") and "Scenario" in start


class _WatchfulParser(Parser):  # type: ignore[misc]
    """Behave's parser, which also notes each line of which it would drop something."""

    def __init__(self) -> None:
        super().__init__()
        self.mistakes: list[str] = []
        self._commented_heading = 0

    def note(self, mistake: str, line: int = 0) -> None:
        self.mistakes.append(f"{self.filename}:{line or self.line}: {mistake}")

    def action(self, line: str) -> None:
        text, was_in_text = line.strip(), self.state is State.MULTILINE_TEXT
        if was_in_text:
            quotes = self.multiline_terminator
            if text.startswith(quotes) and text != quotes:
                self.note(f"the words after {quotes} are dropped.")
        elif text.startswith("#"):
            if any(self._is_heading(kind, text.lstrip("# \t")) for kind in _HEADINGS):
                self._commented_heading = self.line
        else:
            self._check_what_follows_a_step(text)
        statement = self.statement
        super().action(line)
        if not (was_in_text or text.startswith("#")):
            continues = self.statement is statement and self.state in (State.STEPS, State.TABLE)
            if self._commented_heading and continues and (self.table or statement.steps[1:]):
                mistake = "this heading is a comment, so the lines below it join the part above."
                self.note(mistake, self._commented_heading)
            self._commented_heading = 0

    def _is_heading(self, kind: str, text: str) -> bool:
        return self.match_keyword(kind, text) not in (None, "Example")  # A common word in comments.

    def _check_what_follows_a_step(self, text: str) -> None:
        if self.state not in (State.STEPS, State.TABLE) or not self.statement.steps:
            return
        if text.startswith("|") and not text.endswith("|"):
            self.note("a table's row must end with `|`.")
        if text.startswith(('"""', "'''")) and self.statement.steps[-1].text is not None:
            self.note("a step can have only one doc string.")
