"""Finds the places in a message where a value stands, in one pass from left to right."""

import re
from collections.abc import Callable, Iterator

from fleet_acceptance.files.redaction import patches, urls
from fleet_acceptance.files.redaction.words import HIDDEN, LOCATING, NUMBERED, SECRET, Span

# A message may sit in a quoted field of another, so a quote may follow any number of backslashes.
_QUOTE = r"""\\{0,15}["'`]"""
_AFTER_AN_ESCAPE = r"(?<=\\[nrt])"
_SHAPES = (
    r"-----BEGIN [A-Z ]{1,40}-----(?s:.*?)(?:-----END [A-Z ]{1,40}-----|\Z)",
    r"(?<=(?i:bearer) )(?![a-z]+\b(?![-.]\w))[\w.~+/=:-]{8,}",
    r"(?<=\bBasic )(?![a-z]+\b)[\w+/=]{8,}",
    rf"(?:(?<![\w-])|{_AFTER_AN_ESCAPE})eyJ[\w-]{{8,}}+\.[\w.-]+",
    r"(?:token|kubeconfig)-[\w-]{1,63}:\w{20,}",  # Rancher's API tokens
    # Rancher's registration tokens
    r"(?:(?<=/v3/import/)|(?<=v3\\/import\\/)|(?<=(?i:v3%2Fimport%2F)))[\w.-]+",
    # kubeadm's bootstrap tokens
    rf"(?:(?<![\w.-])|{_AFTER_AN_ESCAPE})[a-z0-9]{{6}}\.[a-z0-9]{{16}}(?![\w-]|\.\w)",
    r"K10[0-9a-f]{64}::[\w:.-]+",  # RKE2's join tokens
    rf"(?:\b|{_AFTER_AN_ESCAPE})(?:gh[opsu]_|github_pat_|glpat-|xox[abp]-|AKIA)[\w-]{{16,}}",
    r"(?<![\w+/])(?=[\w+/]{0,80}[A-Z])[A-Za-z0-9+/]{48,}=*",
    r"(?<![A-Za-z0-9])(?<!\b[cs]-)(?<!sha256:)[a-z0-9]{48,}",  # Not Fleet's names, nor digests.
    r"(?<=\.\.\.\|).+?(?=\|\.\.\.|$)",  # What Go's JSON parser quotes around an error.
    r"(?<=can't iterate over ).+|(?<=non-table value \()[^)]+",
    r"(?<![\w:-])[\w-]{1,64}:[^\s@]{1,128}(?=@tcp\()",
    r"""(?<=['"])[^'"\n]{1,256}+(?<! )(?=['"] (?:does not match pat|is not (?:a )?valid))""",
)
_BEFORE_QUOTED_VALUE = (
    r"(?<!supported )values|value|got|given|but found|input|literal|near|unexpected|pars(?:e|ing)"
    r"|convert(?:ing)?|cast|decod(?:e|ing)|unmarshal(?: [!\w]{1,20})?"
    r"|(?:invalid|illegal|malformed|bad)(?: \w{1,20}){0,2}"
    # Go names a request by its method, and Helm names the object.
    rf"|patch(?! {_QUOTE}(?:https?://|[a-z0-9.-]{{1,253}}{_QUOTE} with kind ))"
    r"|data|body|content|manifest|password|passphrase|token|of type \w{1,20}"
)
_PLACES = re.compile(
    "|".join(
        (
            r"(?P<kept>\[hidden]|\b(?:taint|Status|ErrorResponse) \{(?!\\*\")"
            r"|(?<=': handler )[a-z-]{1,64}: )",
            rf"(?P<shape>{'|'.join(_SHAPES)})",
            r"""(?P<url>://(?:[^\s"<>`\\]|\\u00)+)""",
            rf"(?P<header>(?i:authorization)(?:{_QUOTE})?[:=] ?\[?(?:{_QUOTE})?"
            r"(?i:bearer|basic|token|digest|negotiate|apikey) )",
            r"(?P<body>\{|\bmap\[)",
            r"(?P<rejected>\b(?:Invalid|Unsupported|Duplicate) value: )",
            rf"(?P<flag>(?<![\w-])--[\w-]{{1,64}}=|(?<![\w-])--(?:[\w-]{{0,40}}{SECRET}"
            r"|set[\w-]{0,10}|from-literal|header|user|env) (?!-)|(?<= )(?<!logs )-[pu] ?(?=\S))",
            rf"(?P<assigned>(?i:{SECRET})(?:{_QUOTE})?[ \t]?[=:][ \t]?)",
            rf"(?P<command>\b(?i:command|cmd|args|argv|exec|hook|running)(?:{_QUOTE})?[:=]? ?\(?"
            rf"(?=\[|(?<=[ :=]){_QUOTE}))",
            rf"(?P<quoted>\b(?i:{_BEFORE_QUOTED_VALUE})(?::? |=)(?={_QUOTE}))",
        )
    )
)
_OPENING_QUOTE = re.compile(_QUOTE)
_ANY_QUOTE = re.compile(r"""(?<!\\)(\\*+)(["'`])""")
_BRACKET_OR_QUOTE = re.compile(r'[\[\]{}]|(?<!\\)\\*+"')
_BARE_VALUE = re.compile(r"""(?!\{|map\[)(?:[^\s"\\]|\\(?![\\"n]))*[^\s"\\,;:]""")
_TYPED_BODY = re.compile(r"[&*\[\]\w.]{0,80}(?:\{|map\[)")
_PROGRAM = re.compile(r"""[\\"']*[\w./-]*[\\"']*""")
_HARMLESS_VALUE = re.compile(r"|true|false|null|string|integer|number|boolean|object|array")
# After `token: ` or `secret=`, this is the rest of a sentence or the name of a Secret.
_PROSE = re.compile(r"[A-Za-z][a-z]{0,15}(?: [a-z\\\"]|: )|x509: |Unauthorized|Forbidden|EOF")
_OBJECT_NAME = re.compile(r"[a-z0-9-]+/[a-z0-9.-]+")

_MAX_REASON = 500

# What to hide, if anything, and where to go on reading.
_Found = tuple[Span | None, int]


def spans(text: str, reduced: Callable[[str], str]) -> Iterator[Span]:
    """Yields the places to hide. `reduced` returns what may stay of a body in braces."""
    position = 0
    while found := _PLACES.search(text, position):
        if found[0] == "{":
            position = _end_of_body(text, found.start())
            if (body := text[found.start() : position]) != "{}":
                is_a_patch = text.endswith(" modified ", 0, found.start())
                kept = patches.reduced(body) if is_a_patch else reduced(body)
                yield Span(found.start(), position, kept)
        elif found.lastgroup == "url":
            start = found.start() + len("://")
            position = urls.end_of(text, start, found.end())
            yield from urls.spans(text, start, position)
        else:
            span, position = _RULES[str(found.lastgroup)](text, found)
            if span:
                yield span
            if span and found.lastgroup == "rejected":
                yield from _repeats(text, span)


def _repeats(text: str, rejected: Span) -> Iterator[Span]:
    """Yields the places where the reason after a rejected value quotes it again."""
    value = text[rejected.start : rejected.end]
    reason = text[rejected.end : rejected.end + len(value) + _MAX_REASON]
    for found in re.finditer(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", reason):
        if len(value) > 3 or reason[found.start() - 1] in "\"'`":
            yield Span(rejected.end + found.start(), rejected.end + found.end())


def _end_of_string(text: str, start: int, quote: str) -> tuple[int, int]:
    """Returns where a quoted string's content ends, and where its closing `quote` ends."""
    escapes = len(quote) - 1
    for found in _ANY_QUOTE.finditer(text, start):
        if found[2] != quote[-1]:
            continue
        if len(found[1]) < escapes:  # The string around this one ends: it was cut short.
            return found.start(), found.start()
        if (len(found[1]) - escapes) % (2 * escapes + 2) == 0:
            return found.end() - len(quote), found.end()
    return len(text), len(text)


def _end_of_body(text: str, start: int) -> int:
    depth, position = 0, start
    while found := _BRACKET_OR_QUOTE.search(text, position):
        position = found.end()
        if found[0].endswith('"'):
            _, position = _end_of_string(text, position, found[0])
        else:
            depth += 1 if found[0] in "[{" else -1
            if depth == 0:
                return position
    return len(text)


def _value(text: str, start: int, keep: Callable[[str], object] = lambda _: False) -> _Found:
    """Finds the quoted or bare value at `start`, and hides it unless `keep` accepts it."""
    if quote := _OPENING_QUOTE.match(text, start):
        start = quote.end()
        end, after = _end_of_string(text, start, quote[0])
    elif not _TYPED_BODY.match(text, start) and (bare := _BARE_VALUE.match(text, start)):
        end = after = bare.end()
    else:
        return None, start
    value = text[start:end]
    if value.startswith(HIDDEN) and not value.removeprefix(HIDDEN).strip(")]}'."):
        return None, after
    if _HARMLESS_VALUE.fullmatch(value) or keep(value):
        return None, after
    return Span(start, end), after


def _rejected(text: str, found: re.Match[str]) -> _Found:
    if text.startswith("[", found.end()) and not _TYPED_BODY.match(text, found.end()):
        end = _end_of_body(text, found.end())
        return Span(found.end(), end), end
    return _value(text, found.end(), NUMBERED.fullmatch)


def _named(text: str, found: re.Match[str]) -> _Found:
    """Hides the value after a flag or a word, unless that says which object is meant."""
    if LOCATING.search(found[0].rstrip(":= ")):
        return None, found.end()
    return _value(text, found.end(), NUMBERED.fullmatch)


def _assigned(text: str, found: re.Match[str]) -> _Found:
    if found[0].endswith(": ") and _PROSE.match(text, found.end()):
        return None, found.end()
    names_a_secret = found[0].lower().startswith("secret")
    return _value(text, found.end(), lambda value: names_a_secret and _OBJECT_NAME.fullmatch(value))


def _command(text: str, found: re.Match[str]) -> _Found:
    """Hides a command's arguments, and keeps the program's name."""
    if quote := _OPENING_QUOTE.match(text, found.end()):
        start = quote.end()
        end, after = _end_of_string(text, start, quote[0])
    else:
        start, after = found.end() + 1, _end_of_body(text, found.end())
        end = after - text.endswith("]", start, after)
    program = _PROGRAM.match(text, start, end)
    if program and not found[0].lower().startswith("arg"):
        start = program.end()
    if text[start:end].strip() in ("", HIDDEN, "hidden"):
        return None, after
    return Span(start, end, f" {HIDDEN}" if text[start] in " ," else HIDDEN), after


def _go_map(text: str, found: re.Match[str]) -> _Found:
    end = _end_of_body(text, found.start())
    return Span(found.start(), end, "map[...]"), end


_RULES: dict[str, Callable[[str, re.Match[str]], _Found]] = {
    "kept": lambda _, found: (None, found.end()),
    "shape": lambda _, found: (Span(*found.span()), found.end()),
    "header": lambda text, found: _value(text, found.end()),
    "body": _go_map,
    "rejected": _rejected,
    "flag": _named,
    "assigned": _assigned,
    "command": _command,
    "quoted": _named,
}
