"""Runs the command in a fork of a process that has already imported the product.

That saves the imports, which cost more than most runs. Each run is still a process of its own, with
its own exit code, signals, environment, folder and output.
"""

import atexit
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fleet_acceptance
from fleet_acceptance.cli.main import main

_PACKAGE = Path(fleet_acceptance.__file__).parent
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "pytest",  # Every fork loads the main script again, which imports it.
        *(
            f"fleet_acceptance.{folder}.{path.stem}"
            for folder in ("cli", "change", "checks", "judge")
            for path in sorted((_PACKAGE / folder).glob("[a-z]*.py"))
        ),
    ]
)


class Forked:
    """Has the parts of `subprocess.Popen` that the tests use. Errors go to `stdout` too."""

    def __init__(self, arguments, env, cwd):
        reading, writing = _FORKS.Pipe(duplex=False)
        self._process = _FORKS.Process(
            target=_run, args=(arguments, env, cwd or os.getcwd(), writing), daemon=True
        )
        with reading, writing:
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()), encoding="utf-8")
        self.args, self.pid = arguments, self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def communicate(self, timeout=None):
        reader = ThreadPoolExecutor(1)
        try:
            output = reader.submit(self.stdout.read).result(timeout)
        finally:
            reader.shutdown(wait=False)
        self.stdout.close()
        self.wait(timeout)
        return output, None

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()


def _run(arguments, env, cwd, output):
    """Gives the fork what a new `python -m fleet_acceptance` would have, and runs the command."""
    with output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", buffering=1, closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", buffering=1, closefd=False)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    tempfile.tempdir = None
    os.chdir(cwd)
    sys.path.insert(0, os.getcwd())
    sys.argv = ["fleet-acceptance", *arguments]
    try:
        sys.exit(main())
    finally:
        atexit._run_exitfuncs()  # multiprocessing skips them.
