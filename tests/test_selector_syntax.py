"""A selector in a feature chooses what the same selector chooses in kubectl."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Admin

from fleet_acceptance import CannotJudge
from fleet_acceptance.model import selector_syntax

KEYS = ["env", "n", "in", "example.com/cni"]
VALUES = ["prod", "Dev-1", "", "7", "12", "in"]
NOISE = [*"!=<>(), /-_é", " in ", " notin ", "x" * 64, "A.b/"]


def drawn_selector(draw):
    def requirement():
        key, value = draw.choice(KEYS), draw.choice(VALUES)
        values = ",".join(draw.sample(VALUES, draw.randint(1, 3))).replace(",", ",~")
        forms = [key, f"!~{key}", f"{key} in~(~{values})", f"{key} notin~({values}~)"]
        forms += [f"{key}~{sign}~{value}" for sign in ("=", "==", "!=", "<", ">")]
        return draw.choice(forms)

    text = "~,~".join(requirement() for _ in range(draw.randint(1, 2)))
    text = re.sub("~", lambda _: draw.choice(["", " "]), text)
    at = draw.randrange(len(text) + 1)
    return text if draw.random() < 0.6 else text[:at] + draw.choice(NOISE) + text[at:]


def test_it_agrees_with_a_real_api_server(healthy):
    admin, draw = Admin(healthy.kubeconfig), random.Random(1)
    objects = {
        f"selected-{number}": {key: draw.choice(VALUES) for key in draw.sample(KEYS, number % 5)}
        for number in range(20)
    }
    for name, labels in objects.items():
        metadata = {"name": name, "namespace": "kube-public", "labels": labels}
        admin.apply("configmaps", {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})

    def by_the_server(text):
        try:
            path = "/api/v1/namespaces/kube-public/configmaps"
            items = admin.client.get(path, labelSelector=text)["items"]
        except CannotJudge:
            return None
        return {item["metadata"]["name"] for item in items} & objects.keys()

    def by_the_suite(text):
        try:
            selector = selector_syntax.parse(text)
        except CannotJudge:
            return None
        return {name for name, labels in objects.items() if selector.matches(labels)}

    answers = {text: by_the_server(text) for text in (drawn_selector(draw) for _ in range(500))}
    for name in objects:
        admin.delete("v1", "configmaps", "kube-public", name)
    assert {text: by_the_suite(text) for text in answers} == answers
    assert 50 < [*answers.values()].count(None) < 300


@given(st.lists(st.sampled_from(KEYS + VALUES + NOISE)).map("".join))
def test_any_text_is_read_or_refused_by_name(text):
    try:
        assert selector_syntax.parse(text).matches({"n": "7"}) in (True, False)
    except CannotJudge as error:
        assert f"`{text}` is not a selector" in str(error)


@pytest.mark.parametrize("text", ["env", "env!=prod", "a=1,a=2", "a=b=c", "a=1,", "a in (1)"])
def test_a_list_of_labels_is_no_selector(text):
    with pytest.raises(CannotJudge, match="not a list of labels"):
        selector_syntax.parse_labels(text)
