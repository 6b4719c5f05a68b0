"""Where the features, steps and examples are, and which revision of them this is."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

VERSION = "0.3.0"

_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package; a checkout has them beside it.
_BUNDLED = _PACKAGE / "bundled"
ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent
FEATURES, STEPS = ROOT / "features", ROOT / "steps"


def revision() -> str:
    """The version and a digest of all that judges, the same from a checkout and from its wheel."""
    # All the package's code counts, so that no move of a file can take it out of the digest.
    code = [path for path in _PACKAGE.rglob("*.py") if not path.is_relative_to(_BUNDLED)]
    files = [*sorted(FEATURES.rglob("*.feature")), *sorted(STEPS.glob("*.py")), *sorted(code)]
    return f"{VERSION}+{digest(files)}"


def digest(files: Iterable[Path]) -> str:
    """Line ends are left out, because git changes them on Windows."""
    contents = (path.read_bytes().replace(b"\r\n", b"\n") for path in files)
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]
