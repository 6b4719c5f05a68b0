"""Adapts allure-behave's own formatter, for users who pass it to plain behave."""

from pathlib import Path
from typing import Any

import allure_commons
from allure_behave.formatter import AllureFormatter
from allure_commons.logger import AllureFileLogger
from behave.runner import ModelRunner

from fleet_acceptance.bdd import attachments
from fleet_acceptance.files import redaction


def adapt(runner: ModelRunner) -> None:
    """Makes the formatter redact what it writes, and see the scenarios of a Rule."""
    for formatter in runner.formatters:
        if isinstance(formatter, AllureFormatter):
            allure_commons.plugin_manager.unregister(formatter.file_logger)
            formatter.file_logger = _RedactingLogger(formatter.stream_opener.name)
            allure_commons.plugin_manager.register(formatter.file_logger)
            for feature in runner.features:
                for rule in feature.rules:
                    formatter._wrap_scenario(rule.scenarios)


class _RedactingLogger(AllureFileLogger):  # type: ignore[misc]
    def _report_item(self, item: Any) -> None:
        super()._report_item(_redacted(item))

    @allure_commons.hookimpl
    def report_attached_file(self, source: Any, file_name: str) -> None:
        self.report_attached_data(Path(source).read_bytes(), file_name)

    @allure_commons.hookimpl
    def report_attached_data(self, body: Any, file_name: str) -> None:
        media_type = attachments.media_type_of(file_name)
        super().report_attached_data(attachments.redacted(body, media_type), file_name)


def _redacted(value: Any) -> Any:
    """Hides known values in every text of one of Allure's records."""
    if isinstance(value, str):
        return redaction.without_known_values(value)
    if isinstance(value, list):
        return [_redacted(inner) for inner in value]
    for field in getattr(value, "__attrs_attrs__", ()):
        setattr(value, field.name, _redacted(getattr(value, field.name)))
    return value
