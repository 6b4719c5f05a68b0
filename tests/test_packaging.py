import shutil
import subprocess
import sys

import pytest
from support import RECORDING, ROOT, finish, start

from fleet_acceptance.run import suite


def call(*command, cwd=None):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, capture_output=True)


@pytest.mark.parametrize("form", ["wheel", "git"])
def test_it_installs_and_runs_outside_the_checkout(tmp_path, form):
    source = shutil.copytree(
        ROOT,
        tmp_path / "source",
        ignore=shutil.ignore_patterns(".*", "reports", "tests", "__pycache__"),
    )
    pip = [sys.executable, "-m", "pip"]
    if form == "wheel":
        call(*pip, "wheel", "--no-deps", "-w", tmp_path, source)
        package = next(tmp_path.glob("*.whl"))
    else:
        identity = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ]
        for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
            call("git", *command, cwd=source)
        package = f"git+{source.as_uri()}"
    call(*pip, "install", "--no-deps", "--target", tmp_path / "site", package)
    shutil.rmtree(source)
    options = {"env": {"PYTHONPATH": str(tmp_path / "site")}, "cwd": tmp_path}
    where = finish(
        start(
            "-c",
            "from fleet_acceptance.run import suite; print(suite.ROOT)",
            command=[sys.executable],
            **options,
        )
    )
    assert where.output.startswith(str(tmp_path / "site"))
    command = [tmp_path / "site/bin/fleet-acceptance"]
    outcome = finish(
        start("run", "--archive", RECORDING, command=command, **options), tmp_path / "reports"
    )
    assert outcome.code == 0, outcome
    assert outcome.verdict["suite"] == suite.revision()
    assert (outcome.folder / "allure.html").exists()
    assert (
        finish(
            start("signoff", outcome.folder, "--out", "page.html", command=command, **options)
        ).code
        == 1
    )
