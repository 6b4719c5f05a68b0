"""capture.json: what a snapshot knows about one cluster, beside its objects."""

from pathlib import Path

import msgspec

from fleet_acceptance.files import documents
from fleet_acceptance.kube.resource import Json
from fleet_acceptance.report import migrations

FORMAT = 3
FILE = "capture.json"
# A large snapshot has its objects here, one to a line, and not in a file each.
OBJECT_LIST = "objects.jsonl"
MAX_BYTES = 256 * 2**20


class CapturedKind(msgspec.Struct):
    """The state of one feed. `changes` are (time, before, after)."""

    served: bool
    count: int
    first_read: float
    since: float
    until: float
    problem: str | None
    changes: list[tuple[float, Json | None, Json | None]]
    turns: list[tuple[float, float]] = []


class Capture(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    at: float
    detail: int
    # The kinds that the release tried to read, and those that it could read.
    followed: list[str]
    kinds: dict[str, CapturedKind]
    # The optional kinds that could not be read although the role allows it, each with the reason.
    unread: dict[str, str] = {}
    # How the run that left this evidence judged it.
    settings: Json = {}
    # What was read to explain a failure: events by namespace, the rest by plural and namespace.
    events: dict[str, list[Json]] = {}
    lists: dict[str, dict[str, list[Json]]] = {}


def read(folder: Path) -> Capture:
    text = documents.read_text(folder / FILE, MAX_BYTES)
    return documents.parse_versioned(text, Capture, FORMAT, folder / FILE, migrations.capture)


def kind_folder(api_version: str, kind: str) -> str:
    """Returns the folder in which crust-gather and snapshots keep the objects of a kind."""
    return f"{api_version.replace('/', '-')}/{kind}".lower()
