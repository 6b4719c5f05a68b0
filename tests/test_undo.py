"""Whatever a run sets, its journal's entry puts back."""

import copy

from hypothesis import given
from hypothesis import strategies as st

from fleet_acceptance.change import undo
from fleet_sandbox.api import merged

names = st.sampled_from("abc")
variables = st.dictionaries(names, names).map(
    lambda found: [{"name": name, "value": value} for name, value in found.items()]
)
VARIABLES = ("spec", "cluster", "agentEnvVars")


def patched(item, values):
    return merged(copy.deepcopy(item), undo.patch_for(item, values))


@given(st.dictionaries(names, names), variables, st.dictionaries(names, names), variables)
def test_a_change_and_its_undoing(labels, entries, new_labels, new_entries):
    item = {
        "metadata": {"resourceVersion": "1", "labels": labels},
        "spec": {"cluster": {"hostNetwork": True} | ({"agentEnvVars": entries} if entries else {})},
    }
    values = {("metadata", "labels", key): value for key, value in new_labels.items()}
    values |= {(*VARIABLES, each["name"]): each for each in new_entries}
    changed = patched(item, values)
    assert {path: undo.value_at(changed, path) for path in values} == values
    assert patched(changed, {path: undo.value_at(item, path) for path in values}) == item
