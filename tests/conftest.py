import itertools
import os
import shutil

import pytest
from hypothesis import settings
from support import RECORDING, Admin, finish, start

from fleet_sandbox.launcher import SandboxProcess

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "live: starts a sandbox, or uses the shared one")
    config.addinivalue_line("markers", "slow: takes over half a minute, so it starts first")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Puts slow tests first, marks live ones, and keeps a module's fixture on one worker."""
    items.sort(key=lambda item: not item.get_closest_marker("slow"))
    for item in items:
        if "shared_sandbox" in item.fixturenames or "real" in item.fixturenames:
            item.add_marker(pytest.mark.live)
        fixtures = item._fixtureinfo.name2fixturedefs.values()
        if any(definitions[-1].scope == "module" for definitions in fixtures):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(autouse=True)
def no_real_cluster(monkeypatch, tmp_path):
    """No test may reach whatever the developer's own kubeconfig points at."""
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "absent"))
    for name in os.environ:
        if name.startswith(("FLEET_ACCEPTANCE_", "KUBERNETES_")) or name.endswith(
            ("NAMESPACE", "CLUSTER_NAME")
        ):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def shared_sandbox():
    with SandboxProcess() as process:
        process.scene = "healthy"
        yield process


@pytest.fixture
def healthy(shared_sandbox):
    """For tests that change nothing."""
    if shared_sandbox.scene != "healthy":
        shared_sandbox.stage("healthy")
        shared_sandbox.scene = "healthy"
    return shared_sandbox


@pytest.fixture
def stage(shared_sandbox):
    def staged(name="healthy"):
        if shared_sandbox.scene != name:
            shared_sandbox.stage(name)
        shared_sandbox.scene = None
        shared_sandbox.admin = Admin(shared_sandbox.kubeconfig)
        return shared_sandbox

    return staged


@pytest.fixture
def launch(tmp_path):
    started, numbers = [], itertools.count()

    def launched(*arguments, html=False, reports=None, **options):
        reports = reports or tmp_path / f"reports-{next(numbers)}"
        flags = ["--reports", reports, *([] if html else ["--no-html"])]
        process = start("run", *flags, *arguments, **options)
        process.outcome = lambda: finish(process, reports)
        started.append(process)
        return process

    yield launched
    for process in started:
        process.kill()


@pytest.fixture
def run(launch):
    return lambda *arguments, **options: launch(*arguments, **options).outcome()


@pytest.fixture
def archive(tmp_path):
    return shutil.copytree(RECORDING, tmp_path / "archive")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        assert not os.environ.get("CI"), "CI must have a browser"
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    opened = browser.new_page(viewport={"width": 1280, "height": 720})
    opened.remote = []
    opened.route(
        "http*://**", lambda route: (opened.remote.append(route.request.url), route.abort())
    )
    yield opened
    opened.close()
