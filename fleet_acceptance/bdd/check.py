"""`check`, which makes a step of a function that asserts something about one cluster."""

import functools
import inspect
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from behave.runner import Context

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import notes, output
from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.files import redaction
from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.model.cluster import Cluster
from fleet_acceptance.model.links import Link


def check(function: Callable[..., object]) -> Callable[..., None]:
    """Runs `function(cluster, ...)` for each cluster, until it holds or the time is up.

    An AssertionError fails, and any other exception is inconclusive. A parameter called `context`
    gets behave's context, with the step's table and text.
    """
    wants_context = "context" in inspect.signature(function).parameters

    @functools.wraps(function)
    def step(context: Context, *arguments: Any, **values: Any) -> None:
        latest: dict[str, notes.Notes] = {}
        values |= {"context": context} if wants_context else {}
        listener, asker = context.acceptance, context.judge.asker

        def attempt(cluster: Cluster) -> list[Finding]:
            # The run's last look comes when behave, and its filter, may have ended.
            with output.filtered(), notes.taken() as latest[cluster.key]:
                try:
                    public = listener.public(cluster.key, asker)
                    require_assertion(function(public, *arguments, **values))
                except AssertionError as error:
                    return [failure_of(error, cluster.key)]
                except Unseen:
                    raise
                except Exception as error:
                    raise Unseen(describe(error), lasting=_is_a_bug(error)) from None
            return []

        context.judge.check(
            attempt,
            polled=True,
            stands_alone=not (wants_context or listener.has_users_hooks),
            annotate=lambda key, result: latest.get(key, notes.Notes()).added_to(result),
        )

    step.judges = True  # type: ignore[attr-defined]
    return step


def require_assertion(returned: object) -> None:
    """Refuses a step that returns its answer, because behave would pass it whatever that is."""
    # `context.execute_steps` returns True, and many steps hand that on.
    if returned is not None and returned is not True:
        what = "False" if returned is False else f"a value ({type(returned).__name__})"
        raise CannotJudge(
            f"The step returned {what}. Use `assert` to say what must hold, and return nothing."
        )


def failure_of(error: BaseException, about: str) -> Finding:
    """Returns the finding of a failed assertion. Its file and line tell two steps apart."""
    said = redaction.scrub(error) or f"`{_last_own_frame(error).line}` does not hold."
    return Finding(
        Link.AS_STATED, f"{about}, {_place(error)}", f"{said}\n({about}, {_place(error)})"
    )


def describe(error: BaseException) -> str:
    """Returns why a step that raised `error` is inconclusive."""
    if isinstance(error, CannotJudge | Unseen):
        return redaction.without_known_values(str(error))
    return f"The step raised {type(error).__name__} ({_place(error)}): {redaction.scrub(error)}"


def _is_a_bug(error: Exception) -> bool:
    """Tells whether waiting is useless. A missing key or a refused request may still mend."""
    passing = getattr(error, "passing", False)
    return isinstance(error, NameError | ImportError | SyntaxError | CannotJudge) and not passing


def _last_own_frame(error: BaseException) -> traceback.FrameSummary:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if "site-packages" not in frame.filename]
    return (own or frames)[-1]


def _place(error: BaseException) -> str:
    frame = _last_own_frame(error)
    return f"{Path(frame.filename).name}:{frame.lineno}"
