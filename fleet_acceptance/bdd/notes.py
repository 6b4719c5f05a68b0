"""Collects what a user's step hands to `allure.attach` and `allure.step`."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import allure_commons

from fleet_acceptance.bdd import attachments
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.report.steps import Attachment, StepResult
from fleet_acceptance.report.verdict import Status


@dataclass
class Notes:
    title: str = ""
    started: float = field(default_factory=clock.now)
    attachments: list[Attachment] = field(default_factory=list)
    inner: list[tuple[str, StepResult]] = field(default_factory=list)

    def added_to(self, result: StepResult) -> StepResult:
        attached = (*result.attachments, *self.attachments)
        return replace(result, attachments=attached, inner=(*result.inner, *self.inner))


# The notes of each open block and `allure.step`, the innermost last.
_open: list[Notes] = []


class _Listener:
    """A plugin of allure_commons, which calls it for each `allure.attach` and `allure.step`."""

    @allure_commons.hookimpl
    def start_step(self, title: str) -> None:
        _open.append(Notes(redaction.scrub(title)))

    @allure_commons.hookimpl
    def stop_step(self, exc_val: BaseException | None) -> None:
        notes = _open.pop()
        status = Status.FAILED if isinstance(exc_val, AssertionError) else Status.INCONCLUSIVE
        result = StepResult(status if exc_val else Status.PASSED, notes.started, clock.now())
        _open[-1].inner.append((notes.title, notes.added_to(result)))

    @allure_commons.hookimpl
    def attach_data(self, body: Any, name: Any, attachment_type: Any, extension: Any) -> None:
        media_type = getattr(attachment_type, "mime_type", attachment_type) or "text/plain"
        extension = getattr(attachment_type, "extension", extension) or "txt"
        body = attachments.redacted(body, media_type)
        attachment = Attachment(redaction.scrub(name or "attachment"), body, media_type, extension)
        _open[-1].attachments.append(attachment)

    @allure_commons.hookimpl
    def attach_file(self, source: Any, name: Any, attachment_type: Any, extension: Any) -> None:
        path = Path(source)
        extension = extension or path.suffix.lstrip(".")
        kind = attachment_type or attachments.media_type_of(f"{path.name}.{extension}")
        self.attach_data(path.read_bytes(), name or path.name, kind, extension)


_LISTENER = _Listener()


@contextlib.contextmanager
def taken() -> Iterator[Notes]:
    """Collects the notes made in the block. Where blocks are nested, the innermost gets them."""
    if not (depth := len(_open)):
        allure_commons.plugin_manager.register(_LISTENER)
    _open.append(Notes())
    try:
        yield _open[depth]
    finally:
        del _open[depth:]
        if not depth:
            allure_commons.plugin_manager.unregister(_LISTENER)
