"""One state of the sandbox, broken or healthy, and what the suite must say about it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from fleet_sandbox.api import Write
from fleet_sandbox.world import Tamper, World

Action = Callable[[World], object]


@dataclass(frozen=True)
class Scene:
    name: str
    summary: str
    # A pattern that the first failure's message must match. Empty for a healthy scene.
    says: str = ""
    # A pattern for what follows from the fault. Any failure may match it.
    also_says: str = ""
    # The run must give exactly one failure.
    one_failure: bool = False
    # For a fault that shows only under change: the tag of the scenario that makes the change.
    provoked_by: str = ""
    # The example stories are run too.
    stories: bool = False
    # A snapshot is taken before the strike, for runs to use as their baseline.
    baseline: bool = False
    # The timeout that the scene is made for, in seconds.
    timeout: int = 0
    # The fields of `Setup` that differ from the default.
    setup: dict[str, Any] = field(default_factory=dict)
    # Each may change or drop a stand-in's write. So the stand-ins themselves hold no fault.
    tampering: tuple[Tamper, ...] = ()
    # `prepare` runs first, `strike` once the sandbox has settled, and `tick` again and again.
    prepare: Action | None = None
    strike: Action | None = None
    tick: Action | None = None
    # The strike also waits until this is true. A slow real node can look like a settled sandbox.
    strike_when: Action | None = None

    @property
    def needs_real_nodes(self) -> bool:
        return bool(self.setup.get("real_nodes"))

    def tamper(self, world: World, write: Write) -> Write | None:
        """Returns the write as this scene changes it, or None if the scene drops it."""
        for tamper in self.tampering:
            changed = tamper(world, write)
            if changed is None:
                return None
            write = changed
        return write
