"""Finds what may be a credential in a URL: the login, the query, and tokens in the path."""

import re
from collections.abc import Iterator

from fleet_acceptance.files.redaction.words import SECRET, Span

_HOST = re.compile(r"(?:\[[\da-fA-F:.]+]|[\w.-]*)(?::\d+)?")
# The names in a Kubernetes API's path are those of objects, however random they look.
_API_PATH = re.compile(
    r"(?:/k8s/clusters/[a-z0-9-]+)?"
    r"(?:/(?:api/v1/(?:namespaces|nodes)|apis/[a-z0-9.-]+/v\d\w*)(?:/(?!proxy)[a-z0-9.-]+){0,4})?"
    r"(?=/|$)"
)
# A word that can be spoken (calico, rke2, k8s), a short number, or a version (v3, v1beta2).
_WORD = re.compile(
    r"(?![a-zA-Z]*[b-df-hj-np-tv-xz]{5})[A-Za-z][a-z]{0,15}(?:\d{1,2}s?)?"
    r"|v?\d{0,4}(?:(?:alpha|beta)\d)?"
)
_MAX_WORDS = 10
_NAMES_A_CREDENTIAL = re.compile(rf"{SECRET}s?(?![a-z])", re.I)
_COMES_BEFORE_A_TOKEN = re.compile(r"import|keys?|auth|sig|(?:web)?hooks?|proxy", re.I)


def end_of(text: str, start: int, end: int) -> int:
    """Returns where a URL ends, without the punctuation of the sentence around it."""
    url = text[start:end].rstrip("'),.:;")
    if url.count("]") > url.count("["):
        url = url.removesuffix("]")
    return start + len(url)


def spans(text: str, start: int, end: int) -> Iterator[Span]:
    """Yields the parts to hide of the URL that lies from `start`, after its `://`, to `end`."""
    host_end = _end_of_match(_HOST, text, start, end)
    login_end = text.rfind("@", start, end)
    if login_end >= 0 and not text.startswith(("/", "?"), host_end):
        yield Span(start, login_end)
        host_end = _end_of_match(_HOST, text, login_end + 1, end)
    path_end = host_end + len(text[host_end:end].partition("?")[0])
    position, previous = _end_of_match(_API_PATH, text, host_end, path_end), ""
    for segment in text[position:path_end].split("/"):
        if not _is_plain(segment) or _COMES_BEFORE_A_TOKEN.fullmatch(previous):
            yield Span(position, end)  # The rest goes too, because a token may hold a `/`.
            return
        position, previous = position + len(segment) + 1, segment
    if path_end < end:
        yield Span(path_end + 1, end)


def _is_plain(segment: str) -> bool:
    """Tells whether a part of a path is made of words and versions, none about a credential."""
    words = re.split(r"[-_.:+]", segment)
    return (
        len(words) <= _MAX_WORDS
        and all(map(_WORD.fullmatch, words))
        and not _NAMES_A_CREDENTIAL.search(segment)
    )


def _end_of_match(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = pattern.match(text, start, end)
    return found.end() if found else start
