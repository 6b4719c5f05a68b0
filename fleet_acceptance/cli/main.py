"""The command line. Only the chosen command's module is imported, for a quick start."""

import argparse
import atexit
import gc
import importlib
import io
import signal
import sys
from pathlib import Path
from typing import Any, NoReturn

from fleet_acceptance import CannotJudge
from fleet_acceptance.report.progress import say
from fleet_acceptance.run import suite
from fleet_sandbox.setup import MODES, STAND_INS

_SWITCH: dict[str, Any] = {"action": "store_true", "default": None}
_SEVERAL: dict[str, Any] = {"action": "extend", "nargs": "+"}


class _UsageError(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _UsageError(f"{self.prog}: {message}. See --help.")


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Nearly all that a command builds stays to its end, so looking for garbage is mostly in vain.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Each of hundreds of reading threads wakes this often while it waits for the interpreter.
    sys.setswitchinterval(0.05)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    for number in (signal.SIGINT, signal.SIGTERM):  # A shell's background jobs ignore SIGINT.
        signal.signal(number, signal.default_int_handler)
    try:
        options = _parse(arguments)
        code: int = _command(options.pop("command")).main(options)
    except _UsageError as error:
        if arguments[:1] == ["run"] and "--dry-run" not in arguments:
            return int(_command("run").refuse(arguments, str(error)))
        say(str(error))
    except CannotJudge as error:
        say(str(error))
    except OSError as error:
        say(f"{error.filename or 'Error'}: {error.strerror}")
    except KeyboardInterrupt:
        pass
    else:
        return code
    return 2


def _command(name: str) -> Any:
    return importlib.import_module(f"fleet_acceptance.cli.{name}")


def _parse(arguments: list[str]) -> dict[str, Any]:
    parser = _Parser(
        prog="fleet-acceptance",
        description="Does every Cluster API cluster reach Fleet, once, with a working network?",
        epilog="Exit codes: 0 passed, 1 failed, 2 inconclusive.",
    )
    parser.add_argument("--version", action="version", version=suite.VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (summary, add_options) in _COMMANDS.items():
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(command=name)
        add_options(added)
        if arguments[:1] == [name]:  # So that paths may stand on both sides of an option.
            return vars(added.parse_intermixed_args(arguments[1:]))
    return vars(parser.parse_args(arguments))


def _connection(parser: Any) -> None:
    parser.add_argument("--kubeconfig", metavar="FILE", help="by default what kubectl would use")
    parser.add_argument("--context", metavar="NAME")
    parser.add_argument(
        "--direct", **_SWITCH, help="reach workload clusters by their Secrets, not through Rancher"
    )
    parser.add_argument(
        "--settings", metavar="FILE", action="append", help="a YAML file of these options and more"
    )


def _run(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "features",
        metavar="PATH",
        nargs="*",
        help="your own features, instead of the built-in ones",
    )
    target = parser.add_argument_group("target")
    _connection(target)
    target.add_argument("--sandbox", **_SWITCH, help="start a sandbox, judge it and stop it")
    target.add_argument("--fault", metavar="NAME", help="break the sandbox; see `prove --list`")
    target.add_argument("--crds", metavar="DIR", help="real schemas for the sandbox")
    target.add_argument("--real-nodes", **_SWITCH, help="real kubelets in the sandbox")
    target.add_argument(
        "--archive", metavar="DIR", help="a snapshot, evidence or crust-gather; or a zip or tar.gz"
    )
    target.add_argument("--baseline", metavar="DIR", help="an archive from before an upgrade")
    scope = parser.add_argument_group("scope")
    scope.add_argument("--built-in", **_SWITCH, help="run the built-in features too, beside PATH")
    scope.add_argument("--dry-run", **_SWITCH, help="only check the features; needs no cluster")
    scope.add_argument("--cluster", metavar="NS/NAME", **_SEVERAL)
    scope.add_argument(
        "--tags", metavar="EXPR", action="append", help="such as 'not @cni'; several must all hold"
    )
    scope.add_argument(
        "--shard", metavar="I/N", help="judge the I-th of N stable shares of the clusters"
    )
    scope.add_argument("--rerun", metavar="RUN_DIR", help="only what did not pass in that run")
    scope.add_argument(
        "--mode", metavar="caapf|rancher", help="who should register clusters; detected if absent"
    )
    change = parser.add_argument_group("change (without these a run is read-only)")
    change.add_argument(
        "--provision", metavar="FILE", **_SEVERAL, help="templates to apply, judge and remove"
    )
    change.add_argument(
        "--apply", metavar="FILE", **_SEVERAL, help="manifests for each new cluster, such as a CNI"
    )
    change.add_argument(
        "--sibling", metavar="NAME=VALUE", **_SEVERAL, help="variables of a second new cluster"
    )
    change.add_argument(
        "--disposable", metavar="NS/NAME|all", **_SEVERAL, help="clusters to disrupt, never delete"
    )
    change.add_argument(
        "--keep-on-failure", **_SWITCH, help="keep what was provisioned unless the run passes"
    )
    change.add_argument("--probe-image", metavar="IMAGE", help="a busybox for the @traffic probe")
    time = parser.add_argument_group("time")
    time.add_argument("--timeout", metavar="500s", help="to converge")
    time.add_argument("--hold", metavar="30s", help="to stay so")
    time.add_argument("--concurrency", metavar="96", help="workload clusters read at once")
    output = parser.add_argument_group("output")
    output.add_argument("--waivers", metavar="FILE", help="known failures, which stay green")
    output.add_argument("--reports", metavar="DIR", help="default: reports")
    output.add_argument(
        "--label", metavar="TEXT", help="names the run in history and sign-off, such as a provider"
    )
    output.add_argument("--no-html", **_SWITCH, help="skip allure.html")


def _steps(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", metavar="WORD|PATH", nargs="*", help="a word to search for, or your own features"
    )


def _example(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)


def _roles(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("role", choices=("management", "secrets", "workload", "rancher"))
    parser.add_argument("--user", metavar="NAME", help="as `kubectl auth whoami` prints it")
    parser.add_argument(
        "--namespace", metavar="NAME", **_SEVERAL, default=[], help="bind `secrets` only there"
    )


def _sandbox(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dir", required=True, type=Path, help="DIR/kubeconfig appears when it has settled"
    )
    parser.add_argument("--mode", choices=MODES, default="caapf")
    parser.add_argument("--fault", metavar="NAME", help="see `prove --list`")
    parser.add_argument("--crds", metavar="DIR", type=Path, help="real schemas to install")
    parser.add_argument("--real-nodes", action="store_true", help="real kubelets for cluster1")
    parser.add_argument(
        "--clusters", metavar="N", type=int, default=1, help="the first two get API servers"
    )
    parser.add_argument(
        "--without", choices=STAND_INS, **_SEVERAL, default=[], help="leave a stand-in out"
    )


def _snapshot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", required=True, type=Path)
    _connection(parser)


def _render(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--settings", metavar="FILE", action="append")


def _sweep(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help="remove it")
    parser.add_argument("--timeout", metavar="500s", help="to wait for each stage of the removal")
    _connection(parser)


def _prove(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("faults", metavar="FAULT", nargs="*")
    parser.add_argument("--list", action="store_true", help="name the faults")


def _signoff(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", metavar="RUN_DIR", nargs="+", type=Path)
    parser.add_argument("--out", metavar="FILE", required=True, type=Path)
    parser.add_argument("--waivers", metavar="FILE", type=Path)
    parser.add_argument("--release", metavar="NAME", default="", help="for the page's title")
    parser.add_argument(
        "--require", metavar="LABEL", **_SEVERAL, default=[], help="columns that must be there"
    )
    parser.add_argument("--max-age", metavar="14d", default="14d", help="of each run")


_COMMANDS = {
    "run": ("judge an installation and write reports", _run),
    "steps": ("list the steps that features can use", _steps),
    "example": ("write stories, settings, waivers, roles and a CronJob to DIR", _example),
    "roles": ("print a role that a read-only run needs, for kubectl apply", _roles),
    "prepare": ("install what allure.html needs, for runs with no network", lambda parser: None),
    "sandbox": ("run a sandbox in the foreground, until Ctrl-C", _sandbox),
    "snapshot": ("take a snapshot, for `run --archive` or `--baseline`", _snapshot),
    "render": ("print the YAML that --provision would apply", _render),
    "sweep": ("list what dead runs left behind", _sweep),
    "prove": ("show that every fault is caught and every Then can fail", _prove),
    "signoff": ("write the page that approves a release, or does not", _signoff),
}
