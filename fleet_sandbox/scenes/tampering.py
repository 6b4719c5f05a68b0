"""Ways for a scene to drop or change what a stand-in writes."""

from collections.abc import Callable
from dataclasses import replace

from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json
from fleet_sandbox import kinds
from fleet_sandbox.api import Write, merged
from fleet_sandbox.world import Tamper, World

# Tells whether to tamper with this write.
When = Callable[[World, Write], object]


def always(world: World, write: Write) -> bool:
    return True


def once_struck(world: World, write: Write) -> bool:
    return world.struck_at is not None


def for_the_first(seconds: float) -> When:
    """Is true until the sandbox has been open to users for so long, so that a run has to wait."""

    def test(world: World, write: Write) -> bool:
        early = world.opened_at is None or clock.now() < world.opened_at + seconds
        if early:
            world.wake_in(0.5, busy=False)
        return early

    return test


def drop(actor: str, kind: kinds.Kind | None = None, verb: str = "", when: When = always) -> Tamper:
    """Drops the actor's writes. Without a kind or a verb, it drops those of any."""

    def tamper(world: World, write: Write) -> Write | None:
        matches = write.actor == actor and kind in (None, write.kind) and verb in ("", write.verb)
        return None if matches and when(world, write) else write

    return tamper


def edit(
    actor: str,
    kind: kinds.Kind,
    change: Json | Callable[[Json], Json],
    verb: str = "apply",
    when: When = always,
) -> Tamper:
    """Changes the actor's writes. `change` is a merge patch, or makes one from the write's body."""

    def tamper(world: World, write: Write) -> Write:
        if (write.actor, write.kind, write.verb) != (actor, kind, verb) or not when(world, write):
            return write
        patch = change(write.body) if callable(change) else change
        return replace(write, body=merged(write.body, patch))

    return tamper


def leave_the_copy_alone(world: World, write: Write) -> Write | None:
    """Keeps the stand-ins away from an object named "copy", which the scene makes and deletes."""
    return None if "copy" in write.name and write.actor != "scene" else write
