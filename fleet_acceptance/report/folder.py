"""Writes the run folder. It never says "passed" of a run that then exits otherwise."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fleet_acceptance import CannotJudge
from fleet_acceptance.report import allure_results, history, junit, summary
from fleet_acceptance.report.steps import StepResults
from fleet_acceptance.report.verdict import Verdict

_UNFINISHED = "The run has not finished: it is still going, or it was killed."


def relink_latest(reports: Path) -> None:
    """Makes `latest` a link again, after an artefact store has turned it into a copy."""
    latest = reports / "latest"
    if latest.is_dir() and not latest.is_symlink():
        with _writing(reports):
            name = f"latest-before-{os.urandom(3).hex()}"
            latest.rename(reports / name)
            _point_latest(reports, name)


def create(reports: Path, record: Verdict) -> None:
    """Points `latest` at this run from its start, so a killed run never shows an older pass."""
    with _writing(reports):
        _commit(_essentials(reports, replace(record, interrupted=True).with_problems(_UNFINISHED)))
        _point_latest(reports, record.run)


def write_early(reports: Path, record: Verdict, steps: StepResults) -> None:
    """Writes the results so far, for a run that may be killed during its clean-up."""
    with _writing(reports):
        _commit(_essentials(reports, record))
        _write_allure_results(reports, record, steps)


def write(
    reports: Path, record: Verdict, steps: StepResults, *, html: bool
) -> tuple[Verdict, list[str]]:
    """Returns the record as it was stored, and lines that tell the user where the reports are."""
    folder, notes, latest = reports / record.run, [], None
    try:
        record, latest = history.compare(reports, record)
    except (CannotJudge, OSError) as error:
        notes.append(f"No comparison with the previous run: {error}")
    try:
        with _writing(reports):
            relink_latest(reports)
            _write_allure_results(reports, record, steps)
            _point_latest(reports, record.run)
            stored = {history.path(reports, record, ".json"): latest} if latest else {}
            _commit(stored | _essentials(reports, record))
    except CannotJudge as error:
        record = record.with_problems(str(error))
        with contextlib.suppress(OSError):
            shutil.rmtree(folder / "allure-results", ignore_errors=True)  # Half of them mislead.
            _commit(_essentials(reports, record))
        return record, []
    notes.append(f"Run folder: {folder}")
    if html and record.results:
        from fleet_acceptance.report import allure_html  # Slow to import.

        try:
            notes.append(f"Allure report: {allure_html.write(folder, record, steps).absolute()}")
        except (CannotJudge, OSError) as error:
            (folder / "allure.html").unlink(missing_ok=True)
            notes.append(f"No allure.html; all other reports are written. {error}")
    return record, notes


@contextlib.contextmanager
def _writing(reports: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotJudge(f"Cannot write the reports to {reports}: {error.strerror}.") from None


def _write_allure_results(reports: Path, record: Verdict, steps: StepResults) -> None:
    folder = reports / record.run / "allure-results"
    shutil.rmtree(folder, ignore_errors=True)
    allure_results.write(folder, record, record.results, steps)


def _essentials(reports: Path, record: Verdict) -> dict[Path, bytes]:
    folder = reports / record.run
    return {
        folder / "junit.xml": junit.render(record),
        folder / "summary.md": summary.render(record).encode(),
        folder / "verdict.json": msgspec.json.format(msgspec.json.encode(record), indent=1),
    }


def _commit(files: dict[Path, bytes]) -> None:
    """Writes all files before it replaces any, so that they still agree if the disk is full."""
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}") for path in files}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[path])
        for path, draft in drafts.items():
            os.replace(draft, path)
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def _point_latest(reports: Path, run: str) -> None:
    link = reports / f".latest-{run}"
    with contextlib.suppress(OSError):  # Windows allows links only in developer mode.
        link.symlink_to(run, target_is_directory=True)
        os.replace(link, reports / "latest")
