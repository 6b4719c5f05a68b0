"""A pause or a schedule excuses an update that waits, and nothing else."""

from installations import condition, management, spec, status, together

from table.parts import (
    HEALTHY,
    Row,
    add_on,
    count_bundles,
    fleet_cluster,
    remove_deployment,
)

_STAGED = spec(stagedDeploymentID="s-next")
_NEXT = spec(deploymentID="s-next", stagedDeploymentID="s-next")
_ELSEWHERE = spec(targets=[{"clusterName": "another"}])


def _greeting(*changes):
    return management.patch("BundleDeployment", "*/greeting", *changes)


def _counts(ready):
    return fleet_cluster(status(summary={"ready": ready}), condition("Ready", "False"))


def _paused(*changes, ready=2):
    """Adds a paused add-on, as the third of the cluster's bundles."""
    return together(
        add_on("classes/greeting", spec(paused=True)),
        _greeting(spec(paused=True), *changes),
        _counts(ready),
    )


ROWS = [
    Row("healthy-paused-staged-update", HEALTHY, _paused(_STAGED)),
    Row(
        "healthy-update-awaits-its-schedule",
        HEALTHY,
        add_on("classes/greeting"),
        _greeting(_NEXT, spec(offSchedule=True)),
        _counts(2),
    ),
    Row(
        "healthy-removal-awaits-its-schedule",
        HEALTHY,
        add_on("classes/greeting", _ELSEWHERE),
        _greeting(spec(offSchedule=True)),
    ),
    Row("paused-and-none-ready", r"reports 0 of 3 bundles ready", _paused(_STAGED, ready=0)),
    Row("paused-and-not-ready", r"greeting is not ready", _paused(_STAGED, status(ready=False))),
    Row(
        "paused-and-modified", r"greeting is modified", _paused(_STAGED, status(nonModified=False))
    ),
    Row(
        "paused-after-a-failed-update",
        r"(?s)greeting is not applied.*no such CRD",
        _paused(_NEXT, condition("Deployed", "False", "no such CRD")),
    ),
    Row(
        "paused-with-an-error",
        r"(?s)cannot process Bundle classes/greeting.*targeting error",
        _paused(_STAGED),
        management.patch("Bundle", "*/greeting", condition("Ready", "False", "targeting error")),
    ),
    Row(
        "paused-and-surplus",
        r"(?s)greeting is still deployed.*names the cluster another",
        add_on("classes/greeting", spec(paused=True), _ELSEWHERE),
        _greeting(spec(paused=True)),
    ),
    Row(
        "paused-and-without-a-deployment",
        r"greeting has never been applied",
        add_on("classes/greeting", spec(paused=True)),
        management.remove("BundleDeployment", "*/greeting"),
        count_bundles(-1),
    ),
    Row(
        # Neither the bundle nor the cluster is paused any more.
        "pause-never-lifted",
        r"greeting is out of date",
        add_on("classes/greeting"),
        _greeting(spec(paused=True), _STAGED),
        _counts(2),
    ),
    Row(
        "paused-and-its-workload-gone",
        r"tigera-operator is not there",
        fleet_cluster(spec(paused=True)),
        management.patch("BundleDeployment", "*", spec(paused=True)),
        remove_deployment("tigera-operator/tigera-operator"),
    ),
]
