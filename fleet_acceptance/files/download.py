"""What users point at as an archive: a folder, a run's folder, or a zip or tar file of one."""

import io
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents

MAX_ENTRIES = 500_000
MAX_BYTES = 8 * 2**30
MAX_DEPTH = 32
_PACKED = re.compile(r"\.(zip|7z|rar|tgz|txz|tbz2?|tar(\.(gz|xz|bz2|zst))?)$", re.IGNORECASE)
# Also what compresses one file, and what a download adds, such as `.tar.gz.part` or `.zip.1`.
PACKING_ENDING = re.compile(r"\.(zip|7z|rar|tar|t?(gz|xz|bz2?|zst))(\.\w+)*$", re.IGNORECASE)
# How Turtles names the two archives of a spec: <cluster>-bootstrap-<spec> and the like.
SPEC_HALF = re.compile(r".+-(bootstrap|workload)-.+")
_READ_LATER = (".yaml", ".json", ".jsonl", ".log", ".timestamp")
_OBJECT_FOLDERS = ("cluster", "namespaces")


class _Entry(NamedTuple):
    name: str
    size: int
    is_folder: bool
    is_link: bool
    open: Callable[[], IO[bytes] | None]


def opened(path: Path, stack: ExitStack) -> Path:
    """Returns the folder to read. What was unpacked is removed with the `stack`."""
    if not path.exists():
        raise CannotJudge(f"The archive {path} does not exist.")
    if path.is_file():
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fleet-acceptance-")))
        _unpack(path, folder)
        path = folder
    return _own_output_in(path) or path


def is_archive(folder: Path) -> bool:
    """Whether the folder holds one cluster, from crust-gather or from a snapshot."""
    return not folder.is_symlink() and (folder / "version.yaml").is_file()


def is_snapshot(folder: Path) -> bool:
    return (folder / "management/capture.json").is_file()


def is_packed(name: str) -> bool:
    """Whether a file of that name may hold archives."""
    ending = PACKING_ENDING if SPEC_HALF.fullmatch(name) else _PACKED
    return bool(ending.search(name))


def walk(folder: Path, depth: int = 0) -> Iterator[Path]:
    """Yields all that lies in the folder, but for the objects of clusters. Follows no link."""
    if depth > MAX_DEPTH:
        raise CannotJudge(f"{folder} is past the limit of {MAX_DEPTH} folders deep.")
    skipped = _OBJECT_FOLDERS if is_archive(folder) else ()
    for child in documents.files_in(folder, "*"):
        if child.name not in skipped:
            yield child
            if child.is_dir() and not child.is_symlink():
                yield from walk(child, depth + 1)


def containers_in(file: Path) -> list[PurePosixPath]:
    """Lists the folders and the packed files in a packed file, but for the objects of clusters."""
    found: set[PurePosixPath] = set()
    skipped: set[PurePosixPath] = set()
    with _entries_of(file) as entries:
        for entry in entries:
            path = PurePosixPath(entry.name)
            if not any(part.startswith(("._", "__MACOSX")) for part in path.parts):
                found.update(path.parents)
                if entry.is_folder or is_packed(path.name):
                    found.add(path)
                if path.name == "version.yaml":
                    skipped.update(map(path.with_name, _OBJECT_FOLDERS))
    return sorted(path for path in found if skipped.isdisjoint([path, *path.parents]))


def _own_output_in(folder: Path) -> Path | None:
    """Finds a run's evidence or a snapshot, also inside the folders that packing adds around it."""
    if (folder / "verdict.json").is_file():
        if not (folder / "evidence").is_dir():
            raise CannotJudge(f"The run in {folder} left no evidence.")
        return folder / "evidence"
    if is_snapshot(folder):
        return folder
    children = documents.files_in(folder, "*")
    if len(children) == 1 and children[0].is_dir() and not children[0].is_symlink():
        return _own_output_in(children[0])
    return None


def _unpack(file: Path, folder: Path) -> None:
    with _entries_of(file) as entries:
        for entry in entries:
            path = folder / entry.name
            is_needed = entry.name.endswith(_READ_LATER) or is_packed(path.name)
            if entry.is_link and (is_needed or SPEC_HALF.fullmatch(path.name)):
                raise ValueError(f"{entry.name!r} is a link, and links are not followed.")
            # Empty folders too, since each may stand for a spec that could not be gathered.
            (path if entry.is_folder else path.parent).mkdir(parents=True, exist_ok=True)
            if is_needed and not entry.is_folder and (content := entry.open()):
                with content, path.open("wb") as out:
                    shutil.copyfileobj(content, out)


@contextmanager
def _entries_of(file: Path) -> Iterator[Iterator[_Entry]]:
    try:
        if tarfile.is_tarfile(file):
            with tarfile.open(file) as tar:
                yield _within_limits(_of_tar(tar), file)
        elif zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as packed:  # Its index lets it be refused at once.
                yield iter(list(_within_limits(_of_zip(packed), file)))
        else:
            raise CannotJudge(f"{file} is not a folder, or a whole zip or tar.gz file.")
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CannotJudge(f"Cannot unpack {file}, which is damaged or locked: {error}") from None
    except (OSError, ValueError) as error:
        raise CannotJudge(f"Cannot unpack {file}: {error}") from None


def _of_tar(tar: tarfile.TarFile) -> Iterator[_Entry]:
    for member in tar:
        is_link = member.issym() or member.islnk()
        yield _Entry(
            member.name, member.size, member.isdir(), is_link, partial(tar.extractfile, member)
        )
    if isinstance(tar.fileobj, io.BufferedReader):  # Only a compressed one notices a cut itself.
        tar.fileobj.seek(tar.offset)
        if tar.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError("it ends early")


def _of_zip(packed: zipfile.ZipFile) -> Iterator[_Entry]:
    for member in packed.infolist():
        is_link = member.external_attr >> 28 == 0o12
        is_folder = member.filename.endswith(("/", "\\"))
        yield _Entry(
            member.filename, member.file_size, is_folder, is_link, partial(packed.open, member)
        )


def _within_limits(entries: Iterator[_Entry], file: Path) -> Iterator[_Entry]:
    total = 0
    for number, entry in enumerate(entries, 1):
        total += entry.size
        path = PurePosixPath(entry.name.replace("\\", "/"))
        if number > MAX_ENTRIES or total > MAX_BYTES or len(path.parts) > MAX_DEPTH:
            raise CannotJudge(
                f"{file} is past the limit of {MAX_ENTRIES:,} entries, {MAX_BYTES // 2**30} GiB "
                f"unpacked, or {MAX_DEPTH} folders deep."
            )
        if path.is_absolute() or ".." in path.parts or ":" in "".join(path.parts[:1]):
            raise CannotJudge(f"{file} holds {entry.name!r}, which would land outside its folder.")
        yield entry._replace(name=str(path))
