"""Writes a failure as a colleague's note: what is broken, why, where to look, and what waits."""

import shlex

from fleet_acceptance.checks.findings import Concerned, Finding
from fleet_acceptance.diagnosis.evidence import command_to_show
from fleet_acceptance.diagnosis.quotes import Quote, Rank
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.report.verdict import Stage

MAX_QUOTES = 3
_MILD = (Rank.WARNING, Rank.EVERYDAY)


def lines(cluster: str, cause: Finding, quotes: list[Quote], stages: list[Stage]) -> list[str]:
    written = [cause.text]
    if cause.because:
        written.append(labelled("Because", cause.because))
    for quote in quotes[:MAX_QUOTES]:
        label = "Because" if len(written) == 1 and quote.explains else "Also"
        if quote.rank is Rank.SILENCE:
            label = "Note"
        written += [labelled(label, quote.text), labelled("", f"({quote.source})")]
    if look := _where_to_look(cluster, cause, quotes[:MAX_QUOTES]):
        written.append(labelled("Look", look))
    if progress := _progress(cause, stages):
        written.append(labelled("Import", progress))
    return written


def labelled(label: str, text: str) -> str:
    """Returns one line of a message, below its first."""
    return f"  {label:9}{' '.join(text.split())}"


def _where_to_look(cluster: str, cause: Finding, quotes: list[Quote]) -> str:
    if leads := [quote for quote in quotes if quote.command and quote.rank not in _MILD]:
        on_workload, arguments = leads[0].on_workload, leads[0].command
    elif objects := cause.about or cause.inside:
        on_workload, arguments = not cause.about, _get(objects)
    else:
        return ""
    place = cluster if on_workload else "the management cluster"
    return f"{shlex.join(['kubectl', *arguments])} # on {place}"


def _get(objects: tuple[Concerned, ...]) -> tuple[str, ...]:
    """Returns the arguments that show the first object, or its whole kind if there are several."""
    first = objects[0]
    if not isinstance(first, Resource) or sum(type(item) is type(first) for item in objects) > 1:
        return "get", first.resource_name(), "-A"
    return command_to_show(first)


def _progress(cause: Finding, stages: list[Stage]) -> str:
    """Returns one line on how far the import got."""
    stopped = [stage for stage in stages if stage.state in ("broken", "follows")]
    if not stopped:
        is_beside_the_import = cause.link not in [stage.link for stage in stages]
        if stages and is_beside_the_import and all(stage.state == "ok" for stage in stages):
            return "all its steps are fine."
        return ""
    broken = [stage for stage in stopped if stage.state == "broken"]
    if not broken:
        return f"blocked steps: {_quoted(stopped)}."
    line = f"failed {'steps' if len(broken) > 1 else 'step'}: {_quoted(broken)}."
    if [stage.link for stage in broken] != [cause.link]:
        return line
    if fine := [stage for stage in stages[: stages.index(stopped[0])] if stage.state == "ok"]:
        line += f" Last good step: {_quoted(fine[-1:])}."
    if waiting := [stage for stage in stopped if stage.state == "follows"]:
        line += f" Blocked: {_quoted(waiting)}."
    return line


def _quoted(stages: list[Stage], most: int = 3) -> str:
    names = ", ".join(f'"{stage.link}"' for stage in stages[:most])
    return f"{names} and {len(stages) - most} more" if len(stages) > most else names
