"""Where the features, steps and examples are, and which revision of them this is."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

VERSION = "0.2.0"

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
FEATURES, STEPS = ROOT / "features", ROOT / "steps"


def revision() -> str:
    """The version and a digest of all that judges, the same from a checkout and from its wheel."""
    folders = (FEATURES, STEPS, *(_PACKAGE / name for name in ("checks", "model", "judge")))
    files = (sorted([*each.rglob("*.feature"), *each.glob("*.py")]) for each in folders)
    return f"{VERSION}+{digest(path for paths in files for path in paths)}"


def digest(files: Iterable[Path]) -> str:
    """Line ends are left out, because git changes them on Windows."""
    contents = (path.read_bytes().replace(b"\r\n", b"\n") for path in files)
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]
