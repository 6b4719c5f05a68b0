"""Values leave a message, and the words that explain it stay."""

import base64
import gzip
import html
import json
import pprint
import random
import re
from string import ascii_letters, digits, hexdigits, punctuation
from urllib.parse import quote_plus

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from fleet_acceptance.files import redaction
from fleet_acceptance.files.redaction import scrub, secret_values, withheld
from fleet_acceptance.kube import diagnostics
from fleet_acceptance.model.capi import CapiCluster
from fleet_acceptance.model.fleet import Bundle, BundleDeployment, FleetCluster

# `@@` is where the value stands, and the second text must survive.
PLACES = [
    ("login with password=@@ was refused", "was refused"),
    ('x "apiKey": "@@", y', "apiKey"),
    ("AWS_SECRET_ACCESS_KEY=@@ is unset", "is unset"),
    ("Authorization: Bearer @@@@@@ expired", "expired"),
    ("Authorization: bearer @@ expired", "expired"),
    ("authorization: token @@ expired", "expired"),
    ("GET %2Fv3%2Fimport%2F@@_c-abcde.yaml gave 502", "gave 502"),
    ('spec.p: Invalid value: "@@": spec.p in body must be of type byte: "@@"', "of type byte"),
    ('spec.p: Invalid value: "@@": "@@" is too easy', "is too easy"),
    ("pull https://me:@@@charts.example.com:8443/x: 401", "charts.example.com:8443"),
    ("pull https://me:a/@@@charts.example.com/x: 401", "charts.example.com"),
    ('Get "https://r.example.com/v3/import/@@_c-1.yaml": connection refused', "r.example.com"),
    ('Get "https://[::1]:9/version?sig=@@": connection refused', "[::1]:9/version"),
    ('Patch "https://me:@@@r.example.com/x?t=@@": EOF', "r.example.com"),
    ("POST https://hooks.example.com/services/T0A1/B0B2/@@: 404", "hooks.example.com/services/"),
    ("GET https://dl.example.com/@@/team/charts/index.yaml: 403", "dl.example.com"),
    ("GET https://c.example.com/charts/calico-1.2.tgz?X-Sig=@@: 403", "/charts/calico-1.2.tgz?"),
    ("GET https://c.example.com/charts/calico#@@: 403", "c.example.com/charts/"),
    ('cannot apply patch "@@": no such field', "no such field"),
    ("GET /v3/import/@@_c-abcde.yaml gave 502", "gave 502"),
    ('Secret "db" is invalid: data.a: Invalid value: "@@": too short', '"db" is invalid'),
    ('spec.x: Invalid value: "a\\"{ @@\\\\": must be a number', "must be a number"),
    ("spec.x: Invalid value: @@: must be even", "must be even"),
    ('spec.x: Invalid value: ["a","@@"]: too many', "too many"),
    ('Invalid value: map[string]interface {}{"a":"@@"}: is immutable', "is immutable"),
    ('Unsupported value: "@@": supported values: "Always", "Never"', '"Always", "Never"'),
    ('secret.v1 a/b modified {"data":{"k":"} @@"}}; pod a/c missing', "pod a/c missing"),
    ('a/b modified {"spec":{"replicas":"@@"},"data":{"@@":"x"}}', "a/b modified"),
    ('patch [{"op":"add","path":"/data/k","value":"@@"}] was refused', "was refused"),
    ('a/b modified {"data":{"k":"@@', "a/b modified"),
    ("values map[db:map[dsn:@@] b:[1 2]] have no schema", "have no schema"),
    ("cannot unmarshal !!str `@@` into int", "into int"),
    ('error calling atoi: strconv.Atoi: parsing "@@": invalid syntax', "invalid syntax"),
    ('time: invalid duration "@@" in chart calico', "in chart calico"),
    ("at '/db/dsn': '@@' does not match pattern '^x'", "/db/dsn"),
    ("at <.Values.a>: range can't iterate over @@", "<.Values.a>"),
    ('found in #10 byte of ...|a":"@@|..., bigger context ...|@@|...', "bigger context"),
    ("kubeadm join 10.0.0.1:6443 --token @@ --v=5 failed", "10.0.0.1:6443"),
    ("helm install --set db.dsn=@@ --namespace=web failed", "--namespace=web"),
    ('Exec lifecycle hook ([/bin/sh -c login @@]) for Container "a" failed', 'Container "a"'),
    ('command "mysql db @@" timed out', "mysql"),
    ('args: ["@@"] were refused', "were refused"),
]
EXPLANATIONS = [
    'cannot patch "web" with kind Deployment: field is immutable',
    "tls: failed to verify certificate: x509: certificate signed by unknown authority",
    "dial tcp 127.0.0.1:9: connect: connection refused",
    "no chart version found for tigera-operator-9.9.9",
    'spec.version: Invalid value: "v9.9.9": no such version',
    'pods "fleet-agent-58bd-" is forbidden: violates PodSecurity "restricted:latest": '
    'container "fleet-agent" must set securityContext.capabilities.drop=["ALL"]',
    'namespaces "cluster-default-cluster1-dc6bc105fa6c" not found',
    "listen tcp :8080: bind: address already in use",
    'executing "values" at <.ClusterValues.Cluster>: map has no entry for key "Cluster"',
    'Api(Status { code: 409, message: "Apply failed with 1 conflict: conflict with kubectl" })',
    "1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }",
    "handler cluster-group-token: failed to delete default/import-token-cluster1",
    'cannot get secret: secrets "cluster1-kubeconfig" not found',
    'Back-off pulling image "registry.example.com:5000/calico/node:v3.29.1"',
    'exec: "fleetagent": executable file not found in $PATH',
    "https://rancher.example.com/k8s/clusters/c-m-1 is unreachable",
    'Get "https://rancher.example.com/v3/settings/cacerts": x509: unknown authority',
    "failed to fetch https://docs.tigera.io/calico/charts/tigera-operator-v3.29.1.tgz : 404",
    "oci://charts.example.com/example/charts/rke2-cilium:1.16.0-rc.1: not found",
    "cannot clone https://github.com/Example/k8s-fleet_examples.git: repository not found",
    "dial wss://rancher.example.com/v3/connect/register: bad handshake",
    'Get "https://10.0.0.1/apis/apps/v1/namespaces/a/deployments/web-x7k2q": EOF',
    "OutOfSync(1) [Cluster default/cluster1]; WaitApplied(1) [Cluster default/edge-7]",
]
WRAPPERS = {
    "plain": lambda text: text,
    "klog": lambda text: f'E0101 05:00:28.2 1 a.go:4] "Failed" err={json.dumps(text)} name="a"',
    "json": lambda text: json.dumps({"level": "error", "spec": {"a": {}}, "error": text}),
    "zap": lambda text: f"05:00:28Z\tERROR\tFailed\t{json.dumps({'o': {'a': 1}, 'error': text})}",
}


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    for name in ("_values", "_lengths_by_first_token", "_names", "_texts_seen"):
        monkeypatch.setattr(withheld, name, type(getattr(withheld, name))())
    monkeypatch.setattr(secret_values, "_forms_by_start", {})
    monkeypatch.setattr(secret_values, "_entries_read", set())
    redaction._scrubbed.cache_clear()
    withheld._remember_scalar.cache_clear()
    withheld._remember_line.cache_clear()


def unescaped(text):
    return text.replace("\\", "")


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
@pytest.mark.parametrize(("form", "kept"), PLACES)
def test_a_value_never_seen_is_hidden_by_its_position(form, kept, wrap):
    scrubbed = scrub(wrap(form.replace("@@", "q7z")))
    assert "q7z" not in scrubbed
    assert kept in unescaped(scrubbed)


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
@pytest.mark.parametrize("text", EXPLANATIONS)
def test_an_explanation_survives_even_values_that_resemble_it(text, wrap):
    values = ["Cluster", "unknown", "connection", "9.9.9", "127.0.0.1", "cluster1", "error", 8080]
    redaction.remember({"any": values, "image": "calico/node", "site": "edge-7"})
    redaction.remember_text(
        "# Read me\nnode(s)\n---\nkind: CustomResourceDefinition\na: PodSecurity"
    )
    redaction.remember("1", "WORKER_COUNT", own=True)
    for name in ("cluster1", "edge-7"):
        FleetCluster({"metadata": {"name": name}})
    assert text in unescaped(scrub(wrap(text)))


def test_a_bootstrap_token_is_hidden_in_prose():
    assert scrub("cannot refresh abcdef.0123456789abcdef.") == "cannot refresh [hidden]."


@pytest.mark.parametrize("path", ["v3/import/{}.yaml", "token/{}", "a/my-secret-{}", "hooks/{}"])
def test_even_a_word_is_hidden_where_a_path_holds_a_token(path):
    assert "banana" not in scrub(f"GET https://example.com/{path.format('banana')} failed")


@pytest.mark.parametrize(
    "alphabet", [ascii_letters + digits + "/+", "bcdfghjklmnpq2456789", hexdigits]
)
def test_a_random_token_is_hidden_anywhere_in_a_path(alphabet):
    draw = random.Random(1)
    for _ in range(500):
        token = "".join(draw.choices(alphabet, k=draw.randint(16, 40)))
        assert token[4:] not in scrub(f"GET https://example.com/charts/{token}/index.yaml")


def test_a_dropped_value_is_hidden_in_a_path_that_stays():
    redaction.remember({"password": "correct-horse"})
    assert scrub("https://example.com/correct-horse/a") == "https://example.com/[hidden]"


def read_secret(**values):
    data = {key: base64.b64encode(value.encode()).decode() for key, value in values.items()}
    redaction.remember_secret({"metadata": {"namespace": "default"}, "data": data})
    return data


@given(st.text(ascii_letters + digits + punctuation + " \né", min_size=8).map("q{}z".format))
def test_a_secrets_value_is_hidden_in_every_form(value):
    encoded = read_secret(note=value)["note"]
    forms = [value, encoded, html.escape(value), quote_plus(value), json.dumps(value)[1:-1]]
    for form in (*forms, repr(value)[1:-1], repr(value.encode())[2:-1]):
        assert redaction.without_known_values(f"X{form}X") == "X[hidden]X"


@pytest.mark.parametrize("encode", [base64.b64encode, base64.urlsafe_b64encode])
@given(st.text("ab", max_size=6), st.text(ascii_letters + "?~", min_size=12).map("q{}z".format))
def test_a_secrets_value_is_hidden_inside_longer_base64(encode, user, value):
    read_secret(note=value)
    header = encode(f"{user}:{value}\n".encode()).decode()
    shown = redaction.without_known_values(header).replace("[hidden]", "").rstrip("=")
    assert len(shown) <= len(encode(f"{user}:\n".encode())) + 2


@pytest.mark.parametrize("write", [yaml.safe_dump, pprint.pformat])
@given(st.lists(st.text("qzø", min_size=2, max_size=30), min_size=4, max_size=30).map(" ".join))
def test_a_secrets_value_is_hidden_when_it_is_folded(write, value):
    read_secret(note=value)
    assert not re.search("q|z|ø|F8", redaction.without_known_values(write({"note": value})))


def test_each_line_of_a_dropped_value_is_hidden():
    redaction.remember("first-Line-19\nsecond-Line-27\n", "files")
    assert scrub("cannot parse second-Line-27") == "cannot parse [hidden]"


def test_a_secrets_short_values_and_entries_are_hidden_and_names_stay():
    read_secret(user="admin", pin="471", namespace="default", file="a: b\npassword: Tiger-9\n")
    said = scrub("admin of default/cluster1 is no administrator, with 471 or Tiger-9")
    assert said == "[hidden] of default/cluster1 is no administrator, with [hidden] or [hidden]"


def packed(text):
    content = base64.b64encode(gzip.compress(text.encode())).decode()
    return {"resources": [{"encoding": "base64+gz", "content": content}]}


@pytest.mark.parametrize("value", ["Dropped-1", "dropped-value", "p@ss w0rd\\", "Long-" * 90 + "9"])
@pytest.mark.parametrize(
    ("kind", "spec"),
    [
        (Bundle, lambda v: {"helm": {"values": {"a": [{"dsn": v}]}}}),
        (Bundle, lambda v: {"targets": [{"helm": {"values": {"dsn": v}}}]}),
        (Bundle, lambda v: packed(f"kind: Secret\nstringData:\n  dsn: '{v}'\n")),
        (BundleDeployment, lambda v: {"options": {"helm": {"values": {"dsn": v}}}}),
        (CapiCluster, lambda v: {"topology": {"variables": [{"name": "a", "value": {"b": v}}]}}),
        (FleetCluster, lambda v: {"templateValues": {"ControlPlane": {"spec": {"files": [v]}}}}),
    ],
)
def test_a_dropped_value_is_hidden_in_prose(kind, spec, value):
    text = f"error: {value} was refused"
    status = {"conditions": [{"type": "Ready", "status": "False", "message": text}]}
    earlier = Bundle.read({"metadata": {"name": "a"}, "status": status}, "v1")
    holder = kind.read({"metadata": {"name": "b"}, "spec": spec(value)}, "v1")
    assert json.dumps(value) not in json.dumps(holder.raw)
    assert {
        earlier.message_of("Ready"),
        redaction.for_output(earlier.raw)["status"]["conditions"][0]["message"],
        diagnostics.trimmed_events([{"message": text}])[0]["message"],
        *diagnostics.troubled_lines(text),
        json.loads(scrub(json.dumps({"msg": text})))["msg"],
    } == {"error: [hidden] was refused"}


def test_a_template_password_is_hidden_however_short():
    redaction.remember("abc", "VSPHERE_PASSWORD", own=True)
    assert scrub("denied: abc is weak, unlike abcd") == "denied: [hidden] is weak, unlike abcd"


def test_a_long_log_record_keeps_its_time_level_message_and_cause():
    record = {
        "object": {"data": {"k": "q7z " * 9000}},
        "dsn": "q7z",
        "Bundle": {"name": "a", "namespace": "b"},
        "level": "error",
        "ts": "2027-01-01T04:55:13Z",
        "msg": "Reconciler error",
        "error": "registering: " + "and then, " * 900 + "unknown authority",
    }
    [line] = diagnostics.troubled_lines(f"all is well\n{json.dumps(record)}\n")
    kept = json.loads(line)
    error = kept.pop("error")
    assert error.startswith("registering") and error.endswith("unknown authority")
    assert kept == {key: record[key] for key in ("level", "ts", "msg", "Bundle")}


PIECES = [
    *(word for form, _ in PLACES for word in form.split()),
    *"\"'`\\{}[]:=, \n\x00",
    *("[hidden]", '{"msg":"', '"}', "word " * 300, "Invalid value: ", "Dropped-1", "command "),
]


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["", " "]))
def test_scrubbing_twice_changes_nothing(pieces, gap):
    redaction.remember("Dropped-1")
    once = scrub(gap.join(pieces))
    assert scrub(once) == once
    assert len(once) <= redaction.MAX_TEXT


def test_a_token_after_an_escaped_line_break_is_hidden():
    assert "0123456789" not in scrub(r'msg="its output:\nabcdef.0123456789abcdef\n"')


def test_the_fields_of_a_modified_object_are_named():
    patch = '{"spec":{"replicas":1,"template":{"spec":{"containers":[]}}},"data":{"key":"x"}}'
    assert scrub(f"a/b modified {patch}") == (
        "a/b modified in spec.replicas, spec.template.spec.containers, data {...}"
    )
