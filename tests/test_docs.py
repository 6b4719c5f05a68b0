"""Holds the manual to the product: its sample output, links, tables and Gherkin."""

import re
import shlex
from types import SimpleNamespace

import pytest
from support import ROOT, cli

from fleet_acceptance.cli import settings
from fleet_acceptance.diagnosis.links import TABLE
from fleet_acceptance.model.installation import Mode

README, REFERENCE = ROOT / "README.md", ROOT / "docs/reference.md"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# What differs from run to run.
VOLATILE = {
    r"\d{4}-\d\d-\d\dT[\d:]+Z": "TIME",
    r"fleet-agent-\w+-\w+": "POD",
    r"(?m)^Run folder: .*": "Run folder",
}


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def block(page, language):
    return re.search(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())[1]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def section(page, heading):
    return page.read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]


def rows(text):
    """Returns the cells of the rows of a table, without its header."""
    lines = [line for line in text.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]


def masked(text):
    for pattern, mask in VOLATILE.items():
        text = re.sub(pattern, mask, text)
    return text


def test_the_readme_shows_what_its_command_prints(tmp_path):
    command, gap, *shown = block(README, "console").splitlines()
    assert gap == "..."
    quick = {"FLEET_ACCEPTANCE_TIMEOUT": "3s", "FLEET_ACCEPTANCE_NO_HTML": "yes"}
    outcome = cli(*shlex.split(command)[2:], env=quick, cwd=tmp_path)
    assert outcome.code == 1, outcome
    # The fault can be older than so short a timeout, which adds this line.
    printed = [line for line in outcome.output.splitlines() if not line.startswith("    Since ")]
    assert masked("\n".join(printed[-len(shown) :])) == masked("\n".join(shown))


def test_the_readme_quotes_a_built_in_scenario():
    def unindented(text):
        return re.sub(r"(?m)^ +", "", text)

    features = "".join(path.read_text() for path in ROOT.glob("features/*.feature"))
    assert unindented(block(README, "gherkin")) + "\n" in unindented(features)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_leads_to_every_page():
    names = [f"docs/{page.name}" for page in ROOT.glob("docs/*.md")]
    assert [name for name in names if f"]({name})" not in README.read_text()] == []


def test_the_reference_has_each_link_of_the_import_and_what_it_needs():
    registration = SimpleNamespace(spec={"hostNetwork": True})
    usual = SimpleNamespace(mode=Mode.CAAPF, registration=registration)
    documented = rows(section(REFERENCE, "The links of the import"))
    assert [(link, needs) for link, _, needs in documented] == [
        (link, ", ".join(row.needs(usual))) for link, row in TABLE.items()
    ]


def test_the_reference_names_every_setting():
    text = section(REFERENCE, "Options and settings")
    named = {*re.findall(r"`--([a-z-]+)`", text), *re.findall(r"(?m)^(\w+):", text)}
    # Features are given as paths, and the other two are no settings.
    keys = set(settings.Settings.__struct_encode_fields__) - {"features"}
    assert named - {"settings", "dry-run"} == keys
