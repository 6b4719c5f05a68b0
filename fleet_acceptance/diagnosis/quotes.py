"""A line of evidence, and how much it explains."""

import re
from dataclasses import dataclass
from enum import IntEnum

from fleet_acceptance.model.core import Pod

# These say that something is wrong, and never why: Fleet's sum of what is not ready, Kubernetes'
# and Rancher's words for anything unwell, a write that lost a race, how every agent starts, and
# the bare heading of an error or a panic.
SAYS_NOTHING = re.compile(
    r"^(\w+\(\d+\) \[\w+ [^\]:]+(: )?\](; )?)+$|^Error: \w+$|^Back-off restarting"
    r"|^\S+: it is \w+ and not ready$|^Deployment does not have minimum|object has been modified"
    r"|^Waiting for API to be available|^Cluster agent is not connected|Cannot find \S+ secret, run"
    r"|: Unhandled Error$|^panic: \(\S+\) 0x\w+$"
)
_VARYING = re.compile(r"[\w-]*\d[\w-]*")


class Rank(IntEnum):
    """The nearer a line is to where the work is done, the more it explains."""

    POD_ERROR = 0
    POD_STATE = 1
    CONTROLLER_ERROR = 2
    CONDITION = 3
    EVENT = 4
    # A condition such as Ready, which sums up the others.
    SUMMARY = 5
    SURROUNDINGS = 6
    # A log line below the level of an error. It is never given as the reason.
    WARNING = 7
    # A harmless event, a controller's old error, or a line that a healthy peer has too.
    EVERYDAY = 8
    # The controller in charge has said nothing.
    SILENCE = 9


@dataclass(frozen=True)
class Quote:
    rank: Rank
    text: str
    source: str
    # The arguments of a kubectl command that shows more.
    command: tuple[str, ...] = ()
    at: float = 0
    on_workload: bool = False
    # The pod that logged it.
    pod: Pod | None = None

    @property
    def explains(self) -> bool:
        return self.rank < Rank.WARNING


def kind_of(text: str) -> str:
    """Returns the end of a line without its numbers. Each layer puts words before an error."""
    return _VARYING.sub("", text)[-60:]
