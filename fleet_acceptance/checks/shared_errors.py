"""What a finding's evidence shows, in words that fit any other finding of the same fault."""

import re

from fleet_acceptance.checks.clues import Clue
from fleet_acceptance.checks.findings import Cause, Finding
from fleet_acceptance.model.core import Pod

_CUT_OFF = "an agent that runs, logs errors and is out of touch"
_PROXY = "the agent's proxy"
_OF_THE_AGENT = (Cause.AGENT_SETTINGS, Cause.AGENT_SILENT, Cause.AGENT_DOWN)
_THROUGH_A_PROXY = re.compile(r"proxyconnect|variable (https?|no)_proxy\b", re.I)
# Fewer would take any two "context deadline exceeded" for one.
_LEAST_WORDS = 5
# The time of day, a connection's own port, a temporary name, and the scheduler's closing formula.
_INCIDENTAL = re.compile(r"(?<=current time )\S+|\S+->|-\d{6,}|(no new claims|preemption:).*")
# The kubelet's words for any pod that is unwell.
_GENERIC = re.compile(r"probe (failed|errored)|back-off restarting", re.I)
# A system call's error means little without the address before it.
_CALLS = ("connect", "read", "write")


def of(finding: Finding, clues: list[Clue]) -> tuple[str, ...]:
    """From its own words, events and logs."""
    said = [each for each in clues if not each.is_background]
    lines = [*finding.text.splitlines(), *(each.quote for each in said)]
    found = [f"the error `{each}`" for each in dict.fromkeys(map(innermost_error, lines)) if each]
    if finding.cause in _OF_THE_AGENT and any(map(_THROUGH_A_PROXY.search, lines)):
        found.append(_PROXY)
    return (*found, *[_CUT_OFF] * _is_cut_off(finding, said))


def innermost_error(text: str) -> str:
    """Each layer that passes an error on puts its own words and a colon before it."""
    layers = _INCIDENTAL.sub("...", " ".join(text.split())).rstrip(".,;] ").split(": ")
    tails = (layers[-count:] for count in range(2, len(layers) + 1))
    errors = (": ".join(each) for each in tails if each[0] not in _CALLS)
    error = next((each for each in errors if len(each.split()) >= _LEAST_WORDS), "")
    return "" if _GENERIC.search(text) else error


def _is_cut_off(finding: Finding, said: list[Clue]) -> bool:
    """Fleet's agent and Rancher's each have their own words for one broken path."""
    pods = [each for each in finding.inside if isinstance(each, Pod)]
    silent = finding.cause in (Cause.AGENT_SILENT, Cause.DISCONNECTED)
    complains = any(each.on_workload and each.command[:1] == ("logs",) for each in said)
    return silent and complains and bool(pods) and all(each.ready for each in pods)
