"""The verdict on each behaviour and feature."""

import pytest

from fleet_acceptance.report import behaviours
from fleet_acceptance.report.verdict import Row, Scenario, Status, Verdict


def row(name, tag, status, cluster="ns/a", **fields):
    return Row(f"About {tag}", "Rule", name, [tag], cluster, Status(status), id=name, **fields)


def record(*rows, **fields):
    scenarios = [Scenario(r.feature, r.rule, r.scenario, r.tags, "", [], True, r.id) for r in rows]
    return Verdict(run="r", suite="s", started="", scenarios=scenarios, results=[*rows], **fields)


@pytest.mark.parametrize(
    ("statuses", "word"),
    [
        (["passed", "not-applicable"], "passed"),
        (["passed", "waived"], "passed with waivers"),
        (["waived", "inconclusive"], "inconclusive"),
        (["passed", "inconclusive", "failed"], "failed"),
        (["not-applicable"], "does not apply"),
    ],
)
def test_the_worst_result_of_any_run_decides(statuses, word):
    runs = [record(row("a", "cni", status)) for status in statuses]
    assert [found.word for found in behaviours.by_behaviour(*runs)] == ["not run", "not run", word]
    assert [(f.title, f.word) for f in behaviours.by_feature(*runs)] == [("About cni", word)]


def test_nothing_passes_in_a_run_with_a_problem():
    run = record(row("a", "cni", "passed"), problems=["A spec has no archive."])
    assert behaviours.by_feature(run)[0].word == "inconclusive"


def test_followers_and_an_unreadable_cluster_count_as_one_cause_each():
    cause = row("registered", "import-all", "failed")
    followers = [row(name, "cni", "failed", follows="registered") for name in "ab"]
    unread = [row(name, "cni", "inconclusive", "ns/b") for name in "ab"]
    cni = behaviours.by_behaviour(record(*unread, *followers, cause))[2]
    assert cni.causes == [cause, unread[0]]


def test_a_failure_that_follows_from_a_waived_one_still_shows():
    follower = row("a", "cni", "failed", follows="registered")
    run = record(row("registered", "import-all", "waived"), follower)
    assert behaviours.by_behaviour(run)[2].causes == [follower]


def test_a_verdict_says_what_failed_or_how_much_was_judged():
    run = record(
        row("a", "import-all", "passed"),
        row("b", "uniqueness", "failed", cause="The agent is not running"),
        row("c", "cni", "passed"),
        row("d", "cni", "not-applicable"),
    )
    assert [outcome.detail for outcome in behaviours.by_behaviour(run)] == [
        "",
        " (cause: The agent is not running)",
        " (this run could judge 1 of its 2 scenarios)",
    ]
