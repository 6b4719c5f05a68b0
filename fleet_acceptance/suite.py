"""Where the features, steps and examples are, and which revision of them this is."""

import hashlib
from pathlib import Path

VERSION = "0.1.0"

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def revision() -> str:
    """The version and a digest of all that judges, the same from a checkout and from its wheel."""
    digest = hashlib.sha256()
    folders = (
        ROOT / "features",
        ROOT / "steps",
        _PACKAGE / "checks",
        _PACKAGE / "model",
        _PACKAGE / "judge",
    )
    for folder in folders:
        for path in sorted([*folder.rglob("*.feature"), *folder.glob("*.py")]):
            digest.update(path.read_bytes())
    return f"{VERSION}+{digest.hexdigest()[:12]}"
