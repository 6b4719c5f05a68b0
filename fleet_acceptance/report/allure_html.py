"""allure.html, made by Allure's own generator and kept from loading anything remote."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import msgspec
from filelock import FileLock

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import redaction, toolchain
from fleet_acceptance.report import allure_results, behaviours, history
from fleet_acceptance.report.digest import headline, some
from fleet_acceptance.report.steps import StepResults
from fleet_acceptance.report.verdict import Row, Verdict

ALLURE = "3.18.0"
MIN_NODE = (20, 19)
# A browser needs the whole file in memory. Past this, like results share an entry.
MAX_ENTRIES = 1000
MAX_FAILURES_PER_SCENARIO = 50
_TIMEOUT = 600
_ANALYTICS = re.compile(
    r'<script async src="https://www\.googletagmanager[^>]*></script>\s*<script>.*?</script>', re.S
)
_OFFLINE_POLICY = (
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src data: blob: 'unsafe-inline' 'unsafe-eval'\">"
)
_ALLURES_WORDS = "Below, Broken means inconclusive. Skipped means not applicable, or waived."
_BANNER_STYLE = (
    "display:flex;flex-wrap:wrap;justify-content:center;gap:4px 32px;padding:12px;"
    "font:16px sans-serif;background:#1f2937;color:#fff"
)


def install() -> tuple[Path, Path]:
    """Returns Node.js and the generator's folder, and installs them if they are missing."""
    node = _node()
    generator = toolchain.cached(
        f"allure-{ALLURE}", "the Allure generator", lambda to: _install(node, to)
    )
    return node, generator


def write(folder: Path, record: Verdict, steps: StepResults) -> Path:
    node, generator = install()
    trend = history.path(folder.parent, record, ".jsonl").absolute()
    trend.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, FileLock(f"{trend}.lock"):
        work = Path(scratch)
        history.migrate_allure_trend(trend)
        rows = _folded(record.results) if len(record.results) > MAX_ENTRIES else record.results
        allure_results.write(work / "results", record, rows, steps, for_page=True)
        (work / "allurerc.json").write_text(json.dumps(_configuration(record, trend)))
        script = generator / "node_modules/allure/cli.js"
        _run(
            node, [str(node), str(script), "generate", "results", "--config", "allurerc.json"], work
        )
        page = (work / "out/index.html").read_text(encoding="utf-8")
    offline = _ANALYTICS.sub("", page).replace("<head>", f"<head>{_OFFLINE_POLICY}", 1)
    with_banner = offline.replace("<body>", f"<body>{_banner(record)}", 1)
    (folder / "allure.html").write_text(with_banner, encoding="utf-8")
    return folder / "allure.html"


def _banner(record: Verdict) -> str:
    """Returns the verdicts for the top of the page. Allure scrolls its own heading out of sight."""
    verdicts = [("This run", headline(record), "")]
    verdicts += ((item.title, item.word, item.detail) for item in behaviours.by_behaviour(record))
    parts = [
        f'<span>{name}: <b style="font-weight:700">{word}</b>'
        f'<span style="font-size:13px;color:#cbd5e1">{html.escape(detail)}</span></span>'
        for name, word, detail in verdicts
    ]
    if record.rehearsal:
        parts.append("<span>(a rehearsal on the sandbox)</span>")
    parts.append(f"<small>{_ALLURES_WORDS}</small>")
    return f'<header style="{_BANNER_STYLE}">{"".join(parts)}</header>'


def _configuration(record: Verdict, trend: Path) -> dict[str, object]:
    causes = sorted({row.cause for row in record.results if row.cause})
    rules: list[dict[str, object]] = [
        {"name": cause, "matchers": {"labels": {"cause": f"^{re.escape(cause)}$"}}}
        for cause in causes
    ]
    rules.append({"name": "Could not be judged", "matchers": {"statuses": ["broken"]}})
    title = "fleet-acceptance (sandbox rehearsal)" if record.rehearsal else "fleet-acceptance"
    return {
        "name": f"{title}: {headline(record)}",
        "output": "out",
        "historyPath": str(trend),
        "historyLimit": 60,
        "appendHistory": not (record.interrupted or record.rerun_of),
        "categories": {"rules": [rule | {"groupByMessage": False} for rule in rules]},
        "plugins": {
            "awesome": {
                "options": {
                    "singleFile": True,
                    "reportLanguage": "en",
                    "groupBy": ["parentSuite", "suite"],
                    # By name, the group of causes comes first.
                    "defaultSortBy": "name,asc",
                }
            }
        },
    }


def _folded(rows: list[Row]) -> list[Row]:
    groups: dict[tuple[str, str, bool], list[Row]] = defaultdict(list)
    for row in rows:
        groups[row.scenario, row.status, bool(row.follows)].append(row)
    kept = []
    for members in groups.values():
        first = members[0]
        own = MAX_FAILURES_PER_SCENARIO if first.status.is_bad and not first.follows else 0
        kept += members[:own]
        if len(rest := members[own:]) == 1:
            kept += rest
        elif rest:
            names = some([row.cluster for row in rest], 50)
            kept.append(
                msgspec.structs.replace(
                    rest[0],
                    cluster=f"{len(rest)} clusters",
                    alias=f"all that {'follow' if first.follows else f'are {first.status}'}",
                    message=f"{rest[0].message}\nClusters: {names}"
                    if first.status.is_bad
                    else rest[0].message,
                )
            )
    return kept


def _node() -> Path:
    if (found := shutil.which("node")) and shutil.which("npm"):
        version = re.findall(r"\d+", _run(Path(found), [found, "--version"], Path.cwd()))
        if tuple(map(int, version)) >= MIN_NODE:
            return Path(found)
    prefix = toolchain.conda_forge("nodejs-24", "Node.js for the Allure generator", "nodejs 24.*")
    return prefix / "node.exe" if os.name == "nt" else prefix / "bin/node"


def _install(node: Path, folder: Path) -> None:
    for name in ("package.json", "package-lock.json"):
        shutil.copy(Path(__file__).parent / "generator" / name, folder)
    npm = shutil.which("npm", path=_search_path(node)) or "npm"
    options = [
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--fetch-retries=0",
        "--fetch-timeout=30000",
    ]
    _run(node, [npm, "ci", *options], folder)


def _search_path(node: Path) -> str:
    return f"{node.parent}{os.pathsep}{os.environ.get('PATH', '')}"


def _run(node: Path, command: list[str], folder: Path) -> str:
    variables = {
        name: value for name, value in os.environ.items() if not name.startswith("ALLURE_")
    }
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env=variables | {"PATH": _search_path(node)},
            capture_output=True,
            text=True,
            timeout=_TIMEOUT,
            check=True,
        ).stdout
    except subprocess.CalledProcessError as error:
        detail = " ".join(error.stderr.split())[:300]
        raise CannotJudge(f"{Path(command[0]).name} failed: {redaction.scrub(detail)}") from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CannotJudge(f"{Path(command[0]).name} cannot be run: {error}") from None
