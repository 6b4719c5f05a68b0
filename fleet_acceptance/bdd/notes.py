"""Collects what a user's step hands to `allure.attach` and `allure.step`."""

import contextlib
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import allure_commons

from fleet_acceptance import clock, redaction
from fleet_acceptance.report.steps import Attachment, StepResult
from fleet_acceptance.verdict import Status

_PEM = re.compile(r"-----BEGIN [A-Z ]+-----[^-]*(-----END [A-Z ]+-----)?")


@dataclass
class Notes:
    title: str = ""
    started: float = field(default_factory=clock.now)
    attachments: list[Attachment] = field(default_factory=list)
    inner: list[tuple[str, StepResult]] = field(default_factory=list)

    def added_to(self, result: StepResult) -> StepResult:
        attachments = (*result.attachments, *self.attachments)
        return replace(result, attachments=attachments, inner=(*result.inner, *self.inner))


class _Listener:
    """A plugin of allure_commons, which is how every Allure integration hears of them."""

    def __init__(self, notes: Notes) -> None:
        self._open = [notes]

    @allure_commons.hookimpl
    def start_step(self, title: str) -> None:
        self._open.append(Notes(redaction.scrub(title)))

    @allure_commons.hookimpl
    def stop_step(self, exc_val: BaseException | None) -> None:
        notes = self._open.pop()
        status = Status.FAILED if isinstance(exc_val, AssertionError) else Status.INCONCLUSIVE
        result = StepResult(status if exc_val else Status.PASSED, notes.started, clock.now())
        self._open[-1].inner.append((notes.title, notes.added_to(result)))

    @allure_commons.hookimpl
    def attach_data(self, body: Any, name: Any, attachment_type: Any, extension: Any) -> None:
        media_type = getattr(attachment_type, "mime_type", attachment_type) or "text/plain"
        extension = getattr(attachment_type, "extension", extension) or "txt"
        if not isinstance(body, bytes) or media_type.startswith("text/") or "json" in media_type:
            text = body.decode(errors="replace") if isinstance(body, bytes) else str(body)
            body = _scrubbed(text)
        attachment = Attachment(redaction.scrub(name or "attachment"), body, media_type, extension)
        self._open[-1].attachments.append(attachment)

    @allure_commons.hookimpl
    def attach_file(self, source: Any, name: Any, attachment_type: Any, extension: Any) -> None:
        path = Path(source)
        extension = extension or path.suffix.lstrip(".")
        kind = attachment_type or mimetypes.guess_type(path)[0]
        self.attach_data(path.read_bytes(), name or path.name, kind, extension)


def _scrubbed(text: str) -> str:
    """Line by line, because a message is cut short and a file must not be."""
    return "\n".join(map(redaction.scrub, _PEM.sub(redaction.HIDDEN, text).split("\n")))


@contextlib.contextmanager
def taken() -> Iterator[Notes]:
    notes = Notes()
    listener = _Listener(notes)
    allure_commons.plugin_manager.register(listener)
    try:
        yield notes
    finally:
        allure_commons.plugin_manager.unregister(listener)
