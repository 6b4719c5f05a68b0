"""The run folder."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.report import allure_html, allure_results, history, junit, summary
from fleet_acceptance.verdict import Verdict

_UNFINISHED = "The run has not finished: it is still going, or it was killed."


def create(reports: Path, record: Verdict) -> None:
    """From its first moment `latest` is this run, so a killed run never shows an older pass."""
    placeholder = msgspec.structs.replace(record, problems=[_UNFINISHED], interrupted=True)
    with _writing(reports):
        _write_essentials(reports, placeholder)
        _point_latest(reports, record.run)


def write(
    reports: Path, record: Verdict, attachments: allure_results.Attachments, *, html: bool
) -> list[str]:
    """Returns lines that tell the user where the reports are."""
    folder, notes = reports / record.run, []
    with _writing(reports):
        try:
            history.compare_and_store(reports, record)
        except CannotJudge as error:
            notes.append(f"No comparison with the previous run: {error}")
        _write_essentials(reports, record)
        allure_results.write(folder / "allure-results", record, record.results, attachments)
        _point_latest(reports, record.run)
        notes.append(f"Run folder: {folder}")
        if html and record.results:
            try:
                notes.append(
                    f"Allure report: {allure_html.write(folder, record, attachments).absolute()}"
                )
            except CannotJudge as error:
                notes.append(f"No allure.html; all other reports are written. {error}")
    return notes


@contextlib.contextmanager
def _writing(reports: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotJudge(f"Cannot write the reports to {reports}: {error.strerror}.") from None


def _write_essentials(reports: Path, record: Verdict) -> None:
    folder = reports / record.run
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "verdict.json").write_bytes(
        msgspec.json.format(msgspec.json.encode(record), indent=1)
    )
    (folder / "junit.xml").write_bytes(junit.render(record))
    (folder / "summary.md").write_text(summary.render(record), encoding="utf-8")


def _point_latest(reports: Path, run: str) -> None:
    latest, link = reports / "latest", reports / f".latest-{run}"
    if (
        latest.is_dir() and not latest.is_symlink()
    ):  # An artefact store turned the link into a copy.
        latest.rename(reports / f"latest-before-{run}")
    with contextlib.suppress(OSError):  # Windows allows links only in developer mode.
        link.symlink_to(run, target_is_directory=True)
        os.replace(link, latest)
