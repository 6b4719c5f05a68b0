"""Settings, kubeconfigs and YAML as people type and save them."""

import json
import os
import sys

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from fleet_acceptance import CannotJudge
from fleet_acceptance.cli import settings
from fleet_acceptance.files import documents
from fleet_acceptance.kube import kubeconfig

SETTINGS = """\
# Nightly
timeout: 1h 30m
hold: 0
keep_on_failure: true
cluster: default/a, default/b
provision: [templates/cluster.yaml]
variables:
  VERSION: 1.30
workloads:
  default/a:
    kubeconfig: a.yaml
"""


def load(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "s.yaml").write_bytes(text.encode(encoding))
    return settings.load({"settings": str(tmp_path / "s.yaml")} | options)


def test_settings_are_read_as_typed(tmp_path):
    loaded = load(tmp_path, SETTINGS)
    assert (loaded.timeout, loaded.hold, loaded.keep_on_failure) == (5400, 0, True)
    assert loaded.cluster == ("default/a", "default/b")
    assert loaded.variables == {"VERSION": "1.30"}
    assert loaded.provision == (str(tmp_path / "templates/cluster.yaml"),)
    assert loaded.workloads["default/a"].kubeconfig == str(tmp_path / "a.yaml")
    assert load(tmp_path, "---\n" + SETTINGS.replace("\n", "\r\n"), "utf-8-sig") == loaded


def test_flags_beat_the_environment_which_beats_the_file(tmp_path, monkeypatch):
    monkeypatch.setenv("FLEET_ACCEPTANCE_HOLD", "2s")
    monkeypatch.setenv("FLEET_ACCEPTANCE_TIMEOUT", "2s")
    loaded = load(
        tmp_path, "timeout: 1s\nhold: 1s\nlabel: aws\nkubeconfig: x", timeout="3s", sandbox="true"
    )
    assert (loaded.timeout, loaded.hold, loaded.label, loaded.target) == (3, 2, "aws", "sandbox")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("timout: 5s", "unknown setting `timout`. Did you mean `timeout`"),
        ("workloads: {default/a: {kubeconfg: x}}", "unknown key `kubeconfg`"),
        ("hold: 5s\nhold: 6s", "line 2: the key `hold` appears twice"),
        ("hold: -5s", "not a duration"),
        ("timeout: nan", "not a duration"),
        ("timeout: 999999999h999999999h", "timeout"),
        ("shard: 0/4", "I from 1 to N"),
        ("cluster: one", "NAMESPACE/NAME"),
        ("mode: fleet", "mode"),
        ("sandbox: true\narchive: x", "Choose one target"),
        ("fault: x", "only apply to --sandbox"),
        ("reports: ~nouser/x", "no home folder"),
        ("tags: @cni", "quote"),
        ("apply: [cni.yaml]", "that --provision creates"),
        ("- a list", "keys and values"),
        ("label: a\n\tcontext: b", "line 2"),
        ("a: " + "[" * 100_000, "nested deeper than the limit"),
        ("a: &a [*a]", "expands past the limit"),
        (
            "a0: &a0 [x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "expands past",
        ),
        ("#" * (documents.MAX_BYTES + 1), "larger than the limit of 8 MiB"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_settings_name_their_cause(tmp_path, text, complaint):
    with pytest.raises(CannotJudge, match=complaint):
        load(tmp_path, text)


def test_settings_as_people_write_yaml(tmp_path):
    text = "no-html: yes\nshard: null\nworkloads:\n  a/a: &w {cni: other}\n  a/b:\n    <<: *w\n"
    loaded = load(tmp_path, text)
    assert (loaded.no_html, loaded.shard, loaded.workloads["a/b"].cni) == (True, None, "other")


@pytest.mark.parametrize("line", ["kubeconfig:", "context: ", "cluster:", "cluster: []"])
def test_a_blank_that_a_template_left_never_widens_a_run(tmp_path, line):
    with pytest.raises(CannotJudge, match="is empty"):
        load(tmp_path, f"{line}\ndisposable: all\n")


def test_no_layer_drops_anothers_tags(tmp_path, monkeypatch):
    monkeypatch.setenv("FLEET_ACCEPTANCE_TAGS", "not @b")
    loaded = load(tmp_path, "tags: not @a", tags=["not @c", "@d"])
    assert loaded.tags == ("not @a", "not @b", "not @c", "@d")


@pytest.mark.parametrize("permission", ["disposable: all", "provision: [c.yaml]"])
@pytest.mark.parametrize("other", [{"kubeconfig": "prod.yaml"}, {"context": "prod"}])
def test_permission_stays_with_the_installation_that_it_was_given_for(tmp_path, permission, other):
    text = f"kubeconfig: staging.yaml\n{permission}"
    assert load(tmp_path, text, kubeconfig=str(tmp_path / "staging.yaml"))
    with pytest.raises(CannotJudge, match="for another installation"):
        load(tmp_path, text, **other)


@pytest.mark.parametrize("name", ["KUBECONFIG", "CLUSTER", "CONTEXT", "TAGS", "BASELINE"])
def test_an_empty_variable_never_widens_a_run(monkeypatch, name):
    monkeypatch.setenv(f"FLEET_ACCEPTANCE_{name}", "")
    with pytest.raises(CannotJudge, match="is empty"):
        settings.load({})


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(CannotJudge, match="Save it as UTF-8"):
        load(tmp_path, SETTINGS, "utf-16")


words = st.text(st.characters(min_codepoint=32, max_codepoint=0x2FF), max_size=12)
values = st.recursive(
    st.booleans() | st.integers(-(2**63), 2**63) | words,
    lambda inner: st.lists(inner) | st.dictionaries(words, inner),
    max_leaves=15,
)


@given(st.dictionaries(words, values, min_size=1))
def test_what_is_written_reads_back(document):
    assert documents.parse_mapping(documents.dump(document), "x") == document


@given(st.text(alphabet="ab:-[]{}&*!|>'\"#%?, \n\t0\x00", max_size=30))
def test_any_text_is_read_or_refused_with_a_message(text):
    try:
        assert isinstance(documents.parse_all(text, "file"), list)
    except CannotJudge as error:
        assert str(error).startswith("file")


def config(name, user, **cluster):
    return {
        "current-context": name,
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
        "clusters": [{"name": name, "cluster": {"server": f"https://{name}.invalid"} | cluster}],
        "users": [{"name": name, "user": user}],
    }


def saved(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(yaml.safe_dump(content).replace("\n", "\r\n").encode("utf-8-sig"))
    return str(path)


def test_several_kubeconfigs_merge_as_in_kubectl(tmp_path, monkeypatch):
    first = saved(tmp_path / "a/config", config("a", {"token": "token-a"}))
    second = saved(tmp_path / "b/config", config("b", {"tokenFile": "token"}))
    (tmp_path / "empty").touch()
    monkeypatch.setenv(
        "KUBECONFIG",
        os.pathsep.join([str(tmp_path / "gone"), str(tmp_path / "empty"), first, second]),
    )
    assert kubeconfig.load().cluster["server"] == "https://a.invalid"
    assert kubeconfig.load(context="b").user == {"tokenFile": str(tmp_path / "b/token")}


def test_a_missing_user_is_not_anonymous(tmp_path):
    with pytest.raises(CannotJudge, match="no user named `a`"):
        kubeconfig.load(saved(tmp_path / "config", config("a", {}) | {"users": []}))


def plugin(code):
    return {"exec": {"command": sys.executable, "args": ["-c", code], "apiVersion": "v1"}}


def test_an_exec_plugin_supplies_the_token_and_its_expiry(tmp_path):
    status = {"status": {"token": "made", "expirationTimestamp": "2033-05-18T03:33:20Z"}}
    access = kubeconfig.load(
        saved(tmp_path / "config", config("a", plugin(f"print({json.dumps(status)!r})")))
    )
    assert (access.user, access.expires) == ({"token": "made"}, 2e9)


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("raise SystemExit('log in first')", "exited with 1: log in first"),
        ("print(1)", "no credential"),
        ("import time; time.sleep(99)", "no answer"),
    ],
)
def test_a_failing_exec_plugin_is_not_anonymous(tmp_path, monkeypatch, code, complaint):
    monkeypatch.setattr(kubeconfig, "PLUGIN_TIMEOUT", 0.5 if "sleep" in code else 60)
    with pytest.raises(CannotJudge, match=complaint):
        kubeconfig.load(saved(tmp_path / "config", config("a", plugin(code))))


@pytest.mark.parametrize(
    ("user", "cluster"),
    [
        (plugin("pass"), {}),
        ({"auth-provider": {"name": "gcp"}}, {}),
        ({"tokenFile": "token"}, {}),
        ({"client-key": "key"}, {}),
        ({"client-certificate": "certificate"}, {}),
        ({}, {"certificate-authority": "authority"}),
    ],
)
def test_a_clusters_secret_may_not_run_or_read_anything(user, cluster):
    with pytest.raises(CannotJudge, match=f"uses `{next(iter(user | cluster))}`"):
        kubeconfig.load_untrusted(yaml.safe_dump(config("a", user, **cluster)), "Secret")
