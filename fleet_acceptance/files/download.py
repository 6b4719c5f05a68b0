"""What users point at as an archive: a folder, a run's folder, or a zip or tar file of one."""

import io
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from fleet_acceptance import CannotJudge

MAX_ENTRIES = 500_000
MAX_BYTES = 8 * 2**30
MAX_DEPTH = 32
_READ_LATER = (".yaml", ".json", ".jsonl", ".log", ".timestamp")

# Half of a spec, as Turtles names it, where that is no plain folder.
ODD_HALF = re.compile(r"[^/.]+-(bootstrap|workload)-[^/.]+(\.zip|\.tar|\.tgz|\.tar\.gz)?$")

# A name, a size, and how to open it if it is a regular file.
_Entry = tuple[str, int, Callable[[], IO[bytes] | None] | None]


def opened(path: Path, stack: ExitStack) -> Path:
    """The folder to read. What was unpacked is removed with the `stack`."""
    if not path.exists():
        raise CannotJudge(f"The archive {path} does not exist.")
    if path.is_file():
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fleet-acceptance-")))
        _unpack(path, folder)
        path = folder
    return path / "evidence" if (path / "verdict.json").is_file() else path


def _unpack(file: Path, folder: Path) -> None:
    try:
        if tarfile.is_tarfile(file):
            with tarfile.open(file) as tar:
                _write(_within_limits(_of_tar(tar), file), folder)
        elif zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as packed:  # Its index lets it be refused at once.
                _write(iter(list(_within_limits(_of_zip(packed), file))), folder)
        else:
            raise CannotJudge(f"{file} is not a folder, or a whole zip or tar.gz file.")
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CannotJudge(f"Cannot unpack {file}, which is damaged or locked: {error}") from None
    except (OSError, ValueError) as error:
        raise CannotJudge(f"Cannot unpack {file}: {error}") from None


def _of_tar(tar: tarfile.TarFile) -> Iterator[_Entry]:
    for each in tar:
        if each.issym() or each.islnk():
            _refuse_link(each.name)
        yield each.name, each.size, partial(tar.extractfile, each) if each.isreg() else None
    if isinstance(tar.fileobj, io.BufferedReader):  # Only a compressed one notices a cut itself.
        tar.fileobj.seek(tar.offset)
        if tar.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError("it ends early")


def _of_zip(packed: zipfile.ZipFile) -> Iterator[_Entry]:
    for each in packed.infolist():
        if each.external_attr >> 28 == 0o12:
            _refuse_link(each.filename)
        yield each.filename, each.file_size, None if each.is_dir() else partial(packed.open, each)


def _refuse_link(name: str) -> None:
    """To skip one that would be read is to judge an installation without that object."""
    if name.endswith(_READ_LATER) or ODD_HALF.search(name):
        raise ValueError(f"{name!r} is a link, and links are not followed.")


def _within_limits(entries: Iterator[_Entry], file: Path) -> Iterator[_Entry]:
    total = 0
    for number, (name, size, reader) in enumerate(entries, 1):
        total += size
        path = PurePosixPath(name.replace("\\", "/"))
        if number > MAX_ENTRIES or total > MAX_BYTES or len(path.parts) > MAX_DEPTH:
            raise CannotJudge(
                f"{file} is past the limit of {MAX_ENTRIES:,} entries, {MAX_BYTES // 2**30} GiB "
                f"unpacked, or {MAX_DEPTH} folders deep."
            )
        if path.is_absolute() or ".." in path.parts or ":" in "".join(path.parts[:1]):
            raise CannotJudge(f"{file} holds {name!r}, which would land outside its folder.")
        yield str(path), size, reader


def _write(entries: Iterator[_Entry], folder: Path) -> None:
    for name, _, reader in entries:
        if reader and (half := ODD_HALF.search(name)) and half[2]:
            raise ValueError(f"{name!r} is itself packed. Unpack both into one folder.")
        if reader and name.endswith(_READ_LATER) and (content := reader()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with content, (folder / name).open("wb") as out:
                shutil.copyfileobj(content, out)
