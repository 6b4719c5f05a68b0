"""The errors behind a finding. Two broken things that share one have one fault behind them."""

import re
from collections.abc import Iterable

from fleet_acceptance.checks.clues import Clue
from fleet_acceptance.checks.findings import Finding

# Fewer would take any two "context deadline exceeded" or "connect: connection refused" for one.
_LEAST_WORDS = 5
_NOW = re.compile(r"current time \S+ ")
# The kubelet's words for any pod that is unwell.
_GENERIC = re.compile(r"probe (failed|errored)|back-off restarting", re.I)
# Seen from inside a cluster, this tells of its way out more than of the address.
_NO_WAY_OUT = re.compile(r"dial tcp \S+: (i/o timeout|connect: network is unreachable)")


def of(finding: Finding, clues: Iterable[Clue]) -> tuple[str, ...]:
    """Those in its own words, in events and in logs."""
    said = [each for each in clues if not each.is_a_status]
    errors = [
        *map(innermost_error, (*finding.text.splitlines(), *(each.quote for each in said))),
        *(why for each in said if each.on_workload for why in _NO_WAY_OUT.findall(each.quote)),
    ]
    return tuple(dict.fromkeys(filter(None, errors)))


def innermost_error(text: str) -> str:
    """Each layer that passes an error on puts its own words and a colon before it."""
    layers = _NOW.sub("it ", " ".join(text.split())).rstrip(".,;] ").split(": ")
    tails = (": ".join(layers[-count:]) for count in range(2, len(layers) + 1))
    error = next((each for each in tails if len(each.split()) >= _LEAST_WORDS), "")
    return "" if _GENERIC.search(text) else error
