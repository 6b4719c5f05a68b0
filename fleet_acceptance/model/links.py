"""The names of the links. diagnosis/links.py has the table that says what each one needs."""

from enum import StrEnum
from typing import Self

from fleet_acceptance.kube.mirror import Unseen


class Link(StrEnum):
    """Each link has a name, and words for its failure. Reports list failures in this order."""

    if_broken: str

    def __new__(cls, name: str, if_broken: str = "") -> Self:
        link = str.__new__(cls, name)
        link._value_ = name
        link.if_broken = if_broken
        return link

    @property
    def position(self) -> int:
        return list(Link).index(self)

    # The import.
    CONTROLLERS = "controllers at work", "A controller is not at work"
    CONTROL_PLANE = "control plane up", "The control plane is no longer available"
    IN_RANCHER = "in Rancher", "Rancher does not list the cluster correctly"
    IN_FLEET = "in Fleet", "The cluster is not registered in Fleet correctly"
    DESCRIBED = "described to Fleet", "Fleet's description of the cluster is wrong"
    NODES_UP = "nodes up", "A node is down or takes no pods"
    PROXY = "kube-proxy running", "kube-proxy is not running"
    AGENT_INSTALLED = "agent installed", "The agent is not installed properly"
    AGENT_RUNNING = "agent running", "The agent is not running"
    AGENT_REGISTERED = "agent registered", "The agent has not registered"
    CHECKED_IN = "checked in", "The agent has not checked in"
    OFFERED = "add-ons offered", "Fleet fails to offer the add-ons as asked"
    APPLIED = "add-ons applied", "The agent has not applied an add-on"
    PLUGIN = "network plugin running", "The network plugin is not running"
    ADD_ONS = "add-ons delivered", "An add-on is not ready"
    NODES = "nodes Ready", "Nodes or pods have no network"
    DNS = "DNS running", "The cluster's DNS is not running"
    CONNECTED = "Rancher connected", "Rancher is not connected to the cluster"

    # What the rules ask for beyond the import. These need no other link, so they are not in the
    # table, and their findings are always their own cause.
    LEFT_ALONE = "left alone", "Imported although not marked"
    TRAFFIC = "traffic flows", "Traffic does not get through"
    RESTORED = "restored", "Not restored after a change"
    KEPT = "kept in the upgrade", "Lost in the upgrade"
    TIDY = "tidy", "Something is left behind or stuck"
    AT_REST = "at rest", "Objects never stop changing"
    AS_STATED = "as stated", "Not as the scenario states"


class Missing(Unseen):
    """A check asked for something that this link should have made, so it must wait for the link."""

    def __init__(self, link: Link, message: str) -> None:
        super().__init__(message)
        self.link = link
