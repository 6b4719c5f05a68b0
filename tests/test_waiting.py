"""A wait ends however busy the cluster is, and never on a look that came before its proof."""

from functools import partial
from types import SimpleNamespace

import pytest

from fleet_acceptance.checks.findings import Finding
from fleet_acceptance.judge import waiting
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.mirror import Feed, Mirror
from fleet_acceptance.model.cluster import Cluster, Expectations
from fleet_acceptance.model.core import Namespace
from fleet_acceptance.model.installation import Mode
from fleet_acceptance.report.verdict import Status


def settle_while_busy(is_broken):
    """Returns the status, when a change and a proof arrive during every look."""
    feed = Feed(Namespace, "it")
    feed.replace([])
    source = SimpleNamespace(management=Mirror([feed]), workloads={}, frozen=False, now=clock.now)

    def check(cluster):
        seen = len(cluster.management.all(Namespace))
        assert seen < 10, "the wait does not end"
        feed.put(Namespace({"metadata": {"name": f"namespace-{seen}"}}))
        feed.until = feed.updated = clock.now()
        return [Finding(None, "it", "It is broken.")] if is_broken(seen) else []

    cluster_at, deadline = partial(Cluster, source, Expectations(Mode.CAAPF), "a/b"), clock.now()
    return waiting.settle(source, {"a/b": cluster_at}, check, lambda *_: deadline)["a/b"].status


@pytest.mark.parametrize(
    ("is_broken", "status"),
    [
        (lambda changes: False, Status.PASSED),
        (lambda changes: True, Status.FAILED),
        (lambda changes: changes > 0, Status.FAILED),
        (lambda changes: changes == 0, Status.PASSED),
        (lambda changes: changes % 2, Status.FAILED),
    ],
    ids=["healthy", "broken", "broke in the first look", "mended in the first look", "flickers"],
)
def test_a_busy_cluster_gets_a_result(is_broken, status):
    assert settle_while_busy(is_broken) is status
