"""Programs that the suite installs into the user's cache on first use."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from fleet_acceptance import CannotJudge


def cached(name: str, what: str, install: Callable[[Path], None]) -> Path:
    """The folder `name`, filled once. An interrupted installation is started again."""
    folder = platformdirs.user_cache_path("fleet-acceptance") / name
    complete = folder / ".complete"
    if complete.exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not complete.exists():
                print(f"Installing {what} into {folder} (first use only)", file=sys.stderr)
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                install(folder)
                complete.touch()
    except Exception as error:  # The installers' errors share no base class.
        raise CannotJudge(f"Cannot install {what}: {error}") from None
    return folder


def conda_forge(name: str, what: str, *specs: str) -> Path:
    """In a child, because the installer leaves threads that can crash a process as it exits."""

    def install(folder: Path) -> None:
        folder.chmod(0o755)  # Root's real nodes run as another user, who must read the programs.
        command = [sys.executable, "-P", "-m", __name__, str(folder), *specs]
        child = subprocess.run(command, stdout=subprocess.PIPE, text=True, umask=0o022, check=False)
        if child.returncode:
            raise CannotJudge(child.stdout.strip() or f"exit code {child.returncode}")

    return cached(name, what, install)


async def _install(folder: str, *specs: str) -> None:
    import rattler  # Not built for every platform that live runs support.

    records = await rattler.solve(
        ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, folder, execute_link_scripts=False, show_progress=True)


if __name__ == "__main__":
    import asyncio

    try:
        asyncio.run(_install(*sys.argv[1:]))
    except Exception as problem:
        print(problem, flush=True)
        os._exit(1)
    os._exit(0)
