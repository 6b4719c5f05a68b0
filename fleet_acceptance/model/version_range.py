"""A chart's version or a range of versions, as a scenario states it: `3.29.1` or `>=3.28, <4`."""

from collections.abc import Callable
from dataclasses import dataclass

from fleet_acceptance import CannotJudge

_MAX_LENGTH = 200


@dataclass(frozen=True)
class VersionRange:
    text: str
    test: Callable[[str], object]

    def holds(self, version: str) -> bool:
        """Tells whether an exact version lies in the range."""
        # Semantic versions ignore what follows a `+`, where Rancher's charts name upstream's.
        if "+" in self.text and is_exact(self.text):
            return version.removeprefix("v") == self.text.removeprefix("v")
        return bool(self.test(version))


def parse(text: str) -> VersionRange:
    """Returns the range, or raises an error that shows how to write one."""
    import nodesemver  # Slow to import, and few runs need it.

    text = text.strip()
    words = text.replace(",", " ")  # Helm allows a comma between two limits.
    try:
        if len(text) <= _MAX_LENGTH and all(map(str.strip, words.split("||"))):
            return VersionRange(text, nodesemver.make_range(words, loose=False).test)
    except ValueError:
        pass
    raise CannotJudge(f"`{text}` is not a version or range such as 3.29.1, 3.29.x or >=3.28, <4.")


def is_exact(version: str) -> bool:
    """Tells whether `version` is one version, and not a range or a word."""
    import nodesemver

    return nodesemver.parse(version, loose=False) is not None
