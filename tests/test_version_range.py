"""The versions and ranges that a scenario can require of an add-on."""

import pytest

from fleet_acceptance import CannotJudge
from fleet_acceptance.model import version_range


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("3.29.1", "v3.29.1", "3.29.10"),
        ("v3.29.1", "3.29.1", "3.29.1-rc.1"),
        ("3.29", "3.29.7", "3.30.0"),
        ("3.29.x", "3.29.0", "3.2.9"),
        (">=3.9, <4", "3.10.0", "4.0.0"),
        (">= 3.9 < 4", "3.9.0", "3.8.99"),
        ("~1.2.3", "1.2.9", "1.3.0"),
        ("^0.0.1", "0.0.1", "0.0.2"),
        ("1.x || 3.x", "3.1.0", "2.0.0"),
        (">=1.0.0", "106.0.0+up0.12.0", "2.0.0-rc.1"),
        ("106.0.0+up0.12.0", "106.0.0+up0.12.0", "106.0.0+up0.11.0"),
    ],
)
def test_a_range_holds_what_helms_would(text, inside, outside):
    wanted = version_range.parse(text)
    assert (wanted.holds(inside), wanted.holds(outside)) == (True, False)


@pytest.mark.parametrize("text", [" ", ",", "latest", ">=1 ||", "=>1.0", "1.2.3.4", ">=1 or 2"])
def test_what_is_no_range_is_refused(text):
    with pytest.raises(CannotJudge, match="is not a version or range"):
        version_range.parse(text)
