"""The command line. Each command imports its own code, so that a short run starts quickly."""

import argparse
import io
import signal
import sys
from pathlib import Path
from typing import Any, NoReturn

from fleet_acceptance import settings, suite
from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.sandbox.setup import MODES, STAND_INS

Options = dict[str, Any]


class _UsageError(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _UsageError(f"{self.prog}: {message}. See --help.")


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    for number in (signal.SIGINT, signal.SIGTERM):  # A shell's background jobs ignore SIGINT.
        signal.signal(number, signal.default_int_handler)
    try:
        options = vars(_parser().parse_args(arguments))
        code: int = options.pop("command")(options)
    except _UsageError as error:
        return _refuse(sys.argv[1:] if arguments is None else arguments, str(error))
    except CannotJudge as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(f"{error.filename or 'Error'}: {error.strerror}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 2
    return code


def _refuse(arguments: list[str], message: str) -> int:
    """Even a `run` with a misspelt flag leaves reports."""
    if arguments[:1] != ["run"]:
        print(message, file=sys.stderr)
        return 2
    from fleet_acceptance.bdd.proceedings import Proceedings

    lenient = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--reports", "--settings"):
        lenient.add_argument(flag, nargs="?")
    return Proceedings(vars(lenient.parse_known_args(arguments)[0]), narrate=False).refuse(message)


def _run(options: Options) -> int:
    from fleet_acceptance.bdd import runner

    return runner.run(options)


def _sandbox(options: Options) -> int:
    from fleet_acceptance.sandbox import faults, server
    from fleet_acceptance.sandbox.setup import Setup

    if not 0 <= options["clusters"] <= 5000:
        raise CannotJudge("--clusters must be between 0 and 5000.")
    setup = Setup(options["mode"], options["clusters"], tuple(options["without"]))
    return server.serve(
        options["dir"], setup, options["crds"], faults.named(options["fault"] or faults.NONE)
    )


def _snapshot(options: Options) -> int:
    from fleet_acceptance.commands.snapshot import capture

    out = options.pop("out")
    return capture(settings.load(options), out)


def _render(options: Options) -> int:
    from fleet_acceptance import documents
    from fleet_acceptance.change.templates import Templates

    files = options.pop("files")
    objects = Templates(files, "000000", settings.load(options).variables).objects
    print(
        "# A run adds its label, and creates these namespaces if absent: "
        f"{', '.join(Templates.namespaces(objects))}"
    )
    print(documents.dump(*objects), end="")
    return 0


def _sweep(options: Options) -> int:
    from fleet_acceptance.change.sweep import sweep

    remove = options.pop("yes")
    return sweep(settings.load(options), remove=remove)


def _prove(options: Options) -> int:
    from fleet_acceptance.commands import prove

    return prove.list_faults() if options["list"] else prove.prove(options["faults"])


def _signoff(options: Options) -> int:
    from fleet_acceptance.report.signoff import page

    return page.sign_off(options["runs"], options["waivers"], options["out"])


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="fleet-acceptance",
        description="Does every Cluster API cluster reach Fleet, once, with a working network?",
        epilog="Exit codes: 0 passed, 1 failed, 2 inconclusive.",
    )
    parser.add_argument("--version", action="version", version=suite.VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(function: Any, summary: str) -> argparse.ArgumentParser:
        name = function.__name__.lstrip("_")
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(command=function)
        return added

    _run_options(command(_run, "judge an installation and write reports"))

    sandbox = command(_sandbox, "run a sandbox in the foreground, until Ctrl-C")
    sandbox.add_argument(
        "--dir", required=True, type=Path, help="DIR/kubeconfig appears when it has settled"
    )
    sandbox.add_argument("--mode", choices=MODES, default="caapf")
    sandbox.add_argument("--fault", metavar="NAME", help="see `prove --list`")
    sandbox.add_argument("--crds", metavar="DIR", type=Path, help="real schemas to install")
    sandbox.add_argument(
        "--clusters", metavar="N", type=int, default=1, help="the first two get API servers"
    )
    sandbox.add_argument(
        "--without",
        choices=STAND_INS,
        action="extend",
        nargs="+",
        default=[],
        help="leave a stand-in out",
    )

    snapshot = command(_snapshot, "capture an installation for `run --archive`")
    snapshot.add_argument("--out", metavar="DIR", required=True, type=Path)
    _connection_options(snapshot)

    render = command(_render, "print the YAML that --provision would apply")
    render.add_argument("files", metavar="FILE", nargs="+", type=Path)
    render.add_argument("--settings", metavar="FILE")

    sweep = command(_sweep, "list what dead runs left behind")
    sweep.add_argument("--yes", action="store_true", help="remove it")
    sweep.add_argument("--timeout", metavar="500s", help="to wait for each stage of the removal")
    _connection_options(sweep)

    prove = command(_prove, "show that every fault is caught and every scenario can fail")
    prove.add_argument("faults", metavar="FAULT", nargs="*")
    prove.add_argument("--list", action="store_true", help="name the faults")

    signoff = command(_signoff, "write the page that approves a release, or does not")
    signoff.add_argument("runs", metavar="RUN_DIR", nargs="+", type=Path)
    signoff.add_argument("--out", metavar="FILE", required=True, type=Path)
    signoff.add_argument("--waivers", metavar="FILE", type=Path)
    return parser


def _connection_options(parser: Any) -> None:
    parser.add_argument("--kubeconfig", metavar="FILE", help="by default what kubectl would use")
    parser.add_argument("--context", metavar="NAME")
    parser.add_argument("--settings", metavar="FILE", help="a YAML file of these options and more")


def _run_options(parser: argparse.ArgumentParser) -> None:
    switch: Options = {"action": "store_true", "default": None}
    several: Options = {"action": "extend", "nargs": "+"}
    target = parser.add_argument_group("target")
    _connection_options(target)
    target.add_argument("--sandbox", **switch, help="start a sandbox, judge it and stop it")
    target.add_argument("--fault", metavar="NAME", help="break the sandbox; see `prove --list`")
    target.add_argument("--crds", metavar="DIR", help="real schemas for the sandbox")
    target.add_argument(
        "--archive", metavar="DIR", help="a snapshot, evidence or crust-gather archives"
    )
    scope = parser.add_argument_group("scope")
    scope.add_argument("--cluster", metavar="NS/NAME", **several)
    scope.add_argument("--tags", metavar="EXPR", help="such as '@cni and not @disruptive'")
    scope.add_argument(
        "--shard", metavar="I/N", help="judge the I-th of N stable shares of the clusters"
    )
    scope.add_argument("--rerun", metavar="RUN_DIR", help="only what did not pass in that run")
    scope.add_argument(
        "--mode", metavar="caapf|rancher", help="who should register clusters; detected if absent"
    )
    change = parser.add_argument_group("change (without these a run is read-only)")
    change.add_argument(
        "--provision", metavar="FILE", **several, help="templates to apply, judge and remove"
    )
    change.add_argument(
        "--disposable", metavar="NS/NAME|all", **several, help="clusters to disrupt and DELETE"
    )
    change.add_argument(
        "--keep-on-failure", **switch, help="keep what was provisioned unless the run passes"
    )
    time = parser.add_argument_group("time")
    time.add_argument("--timeout", metavar="500s", help="to converge")
    time.add_argument("--hold", metavar="30s", help="to stay so")
    time.add_argument("--concurrency", metavar="16", help="workload clusters read at once")
    output = parser.add_argument_group("output")
    output.add_argument("--reports", metavar="DIR", help="default: reports")
    output.add_argument(
        "--label", metavar="TEXT", help="names the run in history and sign-off, such as a provider"
    )
    output.add_argument("--no-html", **switch, help="skip allure.html")
