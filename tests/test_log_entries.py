"""The gist of log lines, as real controllers wrote them."""

import pytest

from fleet_acceptance.kube import log_entries

CAAPF = (
    "2027-01-04T14:04:24.852530Z ERROR reconciling object:reconcile:patch: "
    "controller::controllers::controller: error="
)
CONFLICT = 'Patch error: ApiError: Apply failed with 1 conflict: conflict with "kubectl-edit"'
DUMP = (
    ': Conflict (Status { status: Some(Failure), code: 409, message: "Apply failed with 1 '
    'conflict: conflict with \\"kubectl-edit\\"", reason: "Conflict" })'
)
FIELDS = ' object.ref=Cluster.v1beta2.cluster.x-k8s.io/cluster1.default name="cluster1"'


@pytest.mark.parametrize("end", [DUMP + FIELDS, FIELDS, ""])
def test_an_error_of_caapf_is_quoted_without_its_wrapping(end):
    entry = log_entries.read(CAAPF + CONFLICT + end, 0)
    assert (entry.text, entry.is_mild) == (CONFLICT, False)
