"""Keeps withheld values out of what a user's steps and hooks print or log."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from fleet_acceptance.files import redaction


class _FilteredStream:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(redaction.without_known_values(text))
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextlib.contextmanager
def filtered() -> Iterator[None]:
    """Filters standard output, standard error and log records while the block runs."""
    make_record = logging.getLogRecordFactory()

    def make_filtered_record(*arguments: Any, **values: Any) -> logging.LogRecord:
        record = make_record(*arguments, **values)
        record.msg, record.args = redaction.without_known_values(record.getMessage()), ()
        if record.exc_info:
            trace = logging.Formatter().formatException(record.exc_info)
            record.exc_text = redaction.without_known_values(trace)
        return record

    logging.setLogRecordFactory(make_filtered_record)
    try:
        with (
            contextlib.redirect_stdout(_FilteredStream(sys.stdout)),
            contextlib.redirect_stderr(_FilteredStream(sys.stderr)),
        ):
            yield
    finally:
        logging.setLogRecordFactory(make_record)
