"""How the name of a field, flag or variable tells what it holds."""

import re
from typing import NamedTuple

HIDDEN = "[hidden]"
SECRET = (
    r"(?:pass(?:w(?:or)?d|phrase)|(?<![a-z])(?:pass|pw|pin)|pwd|secret|token|credentials?"
    r"|(?:api|access|private|secret|certificate|license|encryption)[-_]?key)"
    r"(?:[-_]?(?:b64|base64|data|value|hash|id))?"
)
# What says where a thing is or which one it is. An explanation needs these.
LOCATING = re.compile(
    r"(?:name|namespace|kind|group|class|ref|uid|controller|cluster|bundle|deployment|pod|node|chart"
    r"|container|image|repo(?:sitory)?|registry|tag|version|host|server|endpoint|addr(?:ess)?|url"
    r"|port|cidr|resource|field|type|level|gate|selector|(?:existing|pull)[-_]?secret)s?$",
    re.I,
)
# A version, an address or a range of addresses.
NUMBERED = re.compile(r"v?\d+(?:\.\d+)+(?:[-+][a-z]+[\d.a-z]{0,8})?(?:[:/]\d+)?|:\d+")


class Span(NamedTuple):
    start: int
    end: int
    replacement: str = HIDDEN
