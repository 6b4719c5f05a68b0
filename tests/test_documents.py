"""A scalar means what the program that the file was written for takes it to mean."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents

# Each as sigs.k8s.io/yaml 1.6.0 converts it to JSON.
AS_KUBECTL = {
    "0o644": 420, "0644": 420, "0X1f": 31, "-0b11": -3, "1_000": 1000, "089": 89, "+1": 1,
    "1e3": 1000, "1.0": 1, "1.30": 1.3, ".5": 0.5, "1e-1": 0.1, "1e999": "1e999", "0x": "0x",
    "y": True, "N": False, "On": True, "yEs": "yEs", "~": None, "=": "=", "22:22": "22:22",
    "2026-01-01": "2026-01-01", "1.2.3": "1.2.3", "!!str 1": "1", "!!int '1'": 1,
    "!!binary aGk=": "hi", "{1: a, y: b}": {"1": "a", "true": "b"},
}  # fmt: skip


@pytest.mark.parametrize("text", AS_KUBECTL)
def test_scalars_mean_what_they_mean_to_kubectl(text):
    assert repr(documents.parse_mapping(f"a: {text}", "x")["a"]) == repr(AS_KUBECTL[text])


lookalikes = st.sampled_from([*AS_KUBECTL, "<<", ".inf"]) | st.text("01789_.eEoxb+-yn", max_size=5)
numbers = st.integers(-(2**63), 2**63) | st.floats(allow_nan=False, allow_infinity=False)


@given(st.dictionaries(lookalikes, lookalikes | numbers | st.booleans() | st.none(), min_size=1))
def test_every_reader_agrees_on_what_is_written(tmp_path_factory, document):
    path = tmp_path_factory.getbasetemp() / "object.yaml"
    path.write_text(documents.dump(document))
    assert documents.read_mapping(path) == documents.read_stored(path) == document
    assert yaml.safe_load(path.read_text()) == document
    path.write_text(yaml.safe_dump(document))  # As in snapshots of the first release.
    assert documents.read_stored(path) == document


def test_crust_gathers_bare_words_stay_text(tmp_path):
    (tmp_path / "a.yaml").write_text("a: [yes, on, y, 1_000, 22:22, true, 5, 0.5, null]")
    expected = ["yes", "on", "y", "1_000", "22:22", True, 5, 0.5, None]
    assert documents.read_stored(tmp_path / "a.yaml") == {"a": expected}


def test_text_as_typed_still_has_merges_and_nulls():
    text = "a: &a {v: 1.30, w: yes}\nb: {w: no, <<: *a}\nc: [null, ~, 'null', '']\nd:\n"
    assert documents.parse_mapping(text, "x", as_text=True) == {
        "a": {"v": "1.30", "w": "yes"},
        "b": {"v": "1.30", "w": "no"},
        "c": [None, None, "null", ""],
        "d": "",
    }


@pytest.mark.parametrize("text", ["# é\ntags: @cni", "\ntags: [@cni]", "tags:\n- @cni"])
def test_an_unquoted_tag_gets_a_hint(text):
    with pytest.raises(CannotJudge, match=r"line 2.*starts with @ needs quotes"):
        documents.parse_mapping(text, "x", as_text=True)
