"""Mistakes in a team's features and steps that behave would pass. Each is refused by name."""

import json
import shutil
import sys

import pytest
from support import COMMAND, REAL, ROOT, cli, finish, start

ARCHIVE = REAL / "caapf"
ONE = 'Given the cluster "default/cluster1"'
GOOD = f"{ONE}\nThen Fleet knows it"
STEPS = """
from behave import then
from fleet_acceptance import check

@then('a note says "{words}"')
def note(context, words):
    assert words

@then("a check returns {value}")
@check
def check_returns(cluster, value):
    return eval(value)

@then("a plain step returns {value}")
def plain_returns(context, value):
    return eval(value)
"""
NOTE = f'{ONE}\nThen a note says "x"'
OUTLINE = f'Scenario Outline: S\n{ONE}\nThen a note says "<a>"'
ROWS = "Examples:\n| a |\n| 1 |"
TABLE = f"Scenario: S\n{ONE}\nThen its add-ons are:"


@pytest.fixture
def ours(tmp_path):
    (tmp_path / "ours/steps").mkdir(parents=True)
    (tmp_path / "ours/steps/mine.py").write_text(STEPS)
    (tmp_path / "ours/good.feature").write_text(f"Feature: Good\nScenario: Good\n{NOTE}\n")
    return tmp_path / "ours"


@pytest.fixture
def judge(run, ours):
    def judged(scenarios=None, *arguments, **options):
        if scenarios is not None:
            (ours / "my.feature").write_text(f"Feature: Ours\n{scenarios}\n")
        return run("ours", "--archive", ARCHIVE, *arguments, cwd=ours.parent, **options)

    return judged


# Each is a file of its own in one folder, so that one run reports several.
STRUCTURE = [
    (f'{OUTLINE}\nAnd a note says "<b>"\n{ROWS}', "placeholder <b> has no column"),
    (f'{OUTLINE}\nAnd a note says "< a >"\n{ROWS}', "placeholder < a > has no column"),
    (f"{OUTLINE}\n| x |\n| <b> |\n{ROWS}", "placeholder <b> has no column"),
    (f'{OUTLINE}\n"""\n<b>\n"""\n{ROWS}', "placeholder <b> has no column"),
    (f"{OUTLINE.replace(': S', ': S <b>')}\n{ROWS}", "placeholder <b> has no column"),
    (f"@env-<b>\n{OUTLINE}\n{ROWS}", "placeholder <b> has no column"),
    (f'Scenario: S\n{ONE}\nThen a note says "<a>"', "placeholder <a> has no column"),
    (f"{OUTLINE}\nExamples:\n| a | state |\n| 1 | absent |", "nothing uses the column `state`"),
    (f"{OUTLINE}\nExamples:\n| a | a |\n| 1 | 2 |", "two columns called `a`"),
    (f"{OUTLINE}\n{ROWS}\nExamples:\n| a |", "has no rows"),
    (f"{OUTLINE}\n{ROWS}\n| 12", "must end with `|`"),
    (f"{OUTLINE}\n{ROWS}\n# Examples:\n| a |\n| 2 |", "this heading is a comment"),
    (f'Scenario: S\n{NOTE}\n"""\ntext\nScenario: Lost\n{GOOD}', '""" is never closed'),
    (f'Scenario: S\n{NOTE}\n"""\nScenario: Lost\n{NOTE}\n"""', 'Is a closing """ missing'),
    (f'Scenario: S\n{NOTE}\n"""\na\n""" And Fleet knows it', "are dropped"),
    (f'Scenario: S\n{NOTE}\n"""\na\n"""\n"""\nb\n"""', "only one doc string"),
    (f"Scenario: S\n{GOOD}\n# Scenario: Joined\n{GOOD}", "this heading is a comment"),
    (f"Background:\n{GOOD}\nScenario: It is monitored", "needs a Then of its own"),
    (f"Scenario: S\nGiven: any cluster\n{GOOD}", "Is a keyword misspelt"),
    (f"Scenario: S\n- Given any cluster\n{GOOD}", "Is a keyword misspelt"),
    (f"Scenario: S\nany cluster\n{GOOD}", "Is a keyword misspelt"),
    (f"Scenario: S\n{GOOD}\n@disruptive", "a tag belongs on the line above"),
    (f"Scenario: S @disruptive\n{GOOD}", "read as a part of the title"),
    (f"@a, @b\nScenario: S\n{GOOD}", "read as one tag"),
    (f"@disruptve\nScenario: S\n{GOOD}", "Did you mean @disruptive"),
]
OF_STEPS = [
    (f"{TABLE}\n| add-on | state | verison |\n| a | ready | 9 |", "`verison` is unknown"),
    (f"{TABLE}\n| add-on |\n| a |", "`state` is missing"),
    (f"{TABLE}\n| add-on | state |", "has no rows"),
    (f"{TABLE}\n| add-on | state |\n| a | redy |", "ready, absent or retired"),
    (f"{TABLE}\n| add-on | state |\n| | retired |", "needs an add-on"),
    (f"{TABLE}\n| add-on | state |\n| Calico | retired |", "No add-on can be called"),
    (f'Scenario: S\n{ONE}\nThen the retired add-on "a " is absent from it', "No add-on can be"),
    (f"{TABLE}\n| add-on | state | version |\n| a | absent | 1 |", "cannot have a version"),
    (f"{TABLE}\n| add-on | state | version |\n| a | ready | new |", "is not a version"),
    (f'Scenario: S\n{ONE}\nThen the add-on "a" is ready on it at version "b"', "is not a version"),
    (f'Scenario: S\nGiven a cluster labelled "a in b"\n{GOOD}', "is not a selector"),
    (f'Scenario: S\n{ONE}\nThen Fleet shows it labelled "a!=b"', "is not a list of labels"),
    (f'Scenario: S\n{ONE}\nThen its pod network is "wide"', "is not a pod network"),
    (f'Scenario: S\n{ONE}\nThen the link "in fleet" of its import took at most 1m', "these links"),
    (f'Scenario: S\n{ONE}\nThen the link "in Fleet" of its import took at most long', "The time"),
    (f"Scenario: S\n{GOOD}\n| a |\n| 1 |", "takes no table"),
    (f"Scenario: S\n{ONE}\nThen a check returns None\n| a |", "needs a parameter `context`"),
    (f'Scenario: S\n{ONE}\nThen the add-on "a" and "b" is absent from it', "read as one value"),
]


@pytest.mark.parametrize("cases", [STRUCTURE[:12], STRUCTURE[12:], OF_STEPS])
def test_gherkin_that_is_not_read_as_it_was_meant(judge, ours, cases):
    for number, (scenarios, _) in enumerate(cases):
        (ours / f"{number}.feature").write_text(f"Feature: F{number}\n{scenarios}\n")
    outcome = judge()
    assert outcome.code == 2, outcome
    for number, (_, words) in enumerate(cases):
        lines = [line for line in outcome.output.splitlines() if f"/{number}.feature:" in line]
        assert words in "".join(lines), (number, outcome)


def test_what_only_looks_like_a_mistake_is_run(judge, ours):
    for backup in ("good.feature~", "good.feature.orig", "#good.feature#"):
        shutil.copy(ours / "good.feature", ours / backup)
    (ours / "._good.feature").write_bytes(b"\x00\x05\x16\x07\xff")
    (ours / "README.md").write_text("# Ours\nOne file for each Feature: see Scenario.\n")
    outcome = judge(
        f"# Scenario: Retired\n#  {ONE}\n\n# Scenario: about the next one\n"
        f"Scenario: Mail goes to @oncall\n  Nothing is lost, and it stays that way.\n{NOTE}\n"
        '"""\nimage: <none>\n"""\n# Example: a comment\nAnd a note says ">=1.0, <2.0"\n'
        f'Scenario Outline: <why>\n{NOTE}\n"""\n<b><a></b>\n"""\n'
        "Examples:\n| a | why |\n| <none> | A note |"
    )
    assert (outcome.code, len(outcome.rows())) == (0, 3), outcome


def test_a_feature_in_a_file_that_behave_would_skip(judge, ours):
    names = ["Prod.Feature", "prod.features", "prod.feature.txt", "prod", "prod.gherkin"]
    names += ["good.feature.new", "good.feature2"]
    for name in names:
        (ours / name).write_text(f"\ufeff@a\nFeature: Prod\nScenario: Prod\n{GOOD}\n")
    (ours / "empty.feature").write_text("# Feature: Prod\n")
    outcome = judge()
    assert outcome.code == 2
    assert all(f"ours/{name}: only files named *.feature" in outcome.output for name in names)
    assert "empty.feature: the file has no `Feature:`" in outcome.output


def test_a_step_that_returns_anything_but_true_is_inconclusive(judge):
    values = "\n".join(f"| {value} |" for value in ("[]", "0", "''", "['broken']", "False", "True"))
    examples = f"Examples:\n| a |\n{values}"
    outcome = judge(
        "\n".join(
            f"Scenario Outline: {kind}\n{ONE}\nThen a {kind} returns <a>\n{examples}"
            for kind in ("check", "plain step")
        )
    )
    rows = outcome.rows(feature="Ours")
    assert [row["status"] for row in rows] == [*["inconclusive"] * 5, "passed"] * 2
    assert all("Use `assert`" in row["message"] for row in rows if row["status"] != "passed")


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ('@then("odd")\ndef odd(context):\n    assert (False, "why")', "assertion is always true"),
        ('@then("Fleet {verb} it")\ndef mine(context, verb):\n    pass', "replace the built-in"),
    ],
)
def test_a_step_that_cannot_fail(judge, ours, step, words):
    (ours / "steps/more.py").write_text(f"from behave import then\n{step}\n")
    outcome = judge(f"Scenario: S\n{GOOD}")
    assert (outcome.code, words in outcome.output) == (2, True), outcome


def test_python_that_skips_assertions(judge):
    outcome = judge(env={"PYTHONOPTIMIZE": "1"}, command=COMMAND)
    assert (outcome.code, "PYTHONOPTIMIZE" in outcome.output) == (2, True), outcome


def test_a_built_in_scenario_keeps_its_identity(judge):
    built_in = next(row for row in judge().verdict["scenarios"] if row["id"] == "registered")
    scenarios = f"Scenario: {built_in['name']}\n{NOTE}\nScenario: registered\n{NOTE}"
    identities = [
        {(row["id"], row["scenario"]) for row in judge(scenarios, *flags).rows(feature="Ours")}
        for flags in ([], ["--built-in"])
    ]
    titles = {f"{built_in['name']} (Ours)", "registered (Ours)"}
    assert identities == [{(title, title) for title in titles}] * 2
    refused = judge(f"@id:registered\nScenario: Mine\n{NOTE}")
    assert (refused.code, "@id:registered is also the id of" in refused.output) == (2, True)


def test_an_unchanged_copy_of_a_built_in_feature_is_that_feature(judge, ours):
    shutil.copy(ROOT / "features/uniqueness.feature", ours)
    outcome = judge()
    assert outcome.code == 0, outcome
    assert json.dumps(outcome.verdict["scenarios"]).count('"id": "listed-once"') == 1


def test_a_dry_run_needs_no_cluster_and_leaves_no_report(ours):
    fine = cli("run", "ours", "--dry-run", cwd=ours.parent)
    assert (fine.code, "good.feature:2: Good" in fine.output) == (0, True), fine
    (ours / "my.feature").write_text(f"Feature: F\nScenario: S\n{ONE}\nThen Fleet nows it")
    wrong = cli("run", "ours", "--dry-run", cwd=ours.parent)
    assert (wrong.code, "Did you mean `Fleet knows it`" in wrong.output) == (2, True), wrong
    assert cli("run", "--dry-run", "--nonsense", cwd=ours.parent).code == 2
    assert list(ours.parent.iterdir()) == [ours]


def test_only_the_command_line_can_ask_for_a_dry_run(judge):
    assert judge(env={"FLEET_ACCEPTANCE_DRY_RUN": "true"}).code == 2


def test_a_misspelt_tag_under_plain_behave(tmp_path):
    options = [f"-Darchive={ARCHIVE}", "-Dno-html", f"-Dreports={tmp_path}"]
    behave = [sys.executable, "-m", "behave"]
    process = start("--tags", "not @wip and not @workloads", *options, command=behave, cwd=ROOT)
    outcome = finish(process)
    assert (outcome.code, "has the tag @workloads." in outcome.output) == (2, True), outcome
