from pathlib import Path

import pytest
import yaml
from hypothesis import assume, given
from hypothesis import strategies as st
from support import EXAMPLES, UPSTREAM, Admin, cli, eventually, needs_upstream

from fleet_acceptance import CannotJudge
from fleet_acceptance.change.templates import Templates, substitute
from fleet_acceptance.kube.client import Address, ApiError
from fleet_sandbox import schemas

VARIABLES = {
    "KUBERNETES_VERSION": "v1.34.0",
    "CONTROL_PLANE_MACHINE_COUNT": "3",
    "WORKER_MACHINE_COUNT": "2",
}


@pytest.mark.parametrize(
    ("text", "rendered"),
    [
        ("${A} ${ A } ${A:=x}", "a a a"),
        ("${B:=x} ${B=x} ${B:-x} ${EMPTY:=x} [${EMPTY}] [${B:=}]", "x x x x [] []"),
        ('${B:=["10.0.0.0/8"]} ${B:={k: v}} ${B:=${A}-1}', '["10.0.0.0/8"] {k: v} a-1'),
        ("${DOLLAR}", "${A}"),
        ("$${A} $$(id) $$$$ $$${A} $$$${A} $$$", "${A} $(id) $$ $a $${A} $$"),
        ("$${UNSET} $${A%.*} $${#A} $${ A } $${B:-${A}}", "${UNSET} ${A%.*} ${#A} ${A} ${B:-a}"),
        ("${B:=$$x} ${B:=$${A}}", "$$x $a"),
        *(
            (text, text)
            for text in (
                "$A $(A) $1 5$",
                "${ .ClusterName } ${.ClusterName} ${ $cidr } ${- end} ${ end }",
                '${- range $c := .ClusterValues.x } ${ get .ClusterLabels "env" }',
                "${if .ClusterName}a${else}b${end} ${ quote .ClusterName }",
            )
        ),
    ],
)
def test_placeholders(text, rendered):
    missing = set()
    assert substitute(text, {"A": "a", "EMPTY": "", "DOLLAR": "${A}"}, missing) == rendered
    assert not missing


@given(st.text(alphabet="$ {}.-:=aA\n"), st.text(), st.text(alphabet="$ {}.-:=aA\n"))
def test_only_the_placeholder_changes(before, value, after):
    assume("${" not in before + after and "$$" not in before + after)
    assert (
        substitute(f"{before} ${{V}} {after}", {"V": value}, set()) == f"{before} {value} {after}"
    )


def render(tmp_path, *texts):
    files = [tmp_path / f"{number}.yaml" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_bytes(text.encode())
    return Templates(files, "run-abc", {}).objects


CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: x\ndata:\n  a: "


def test_all_missing_variables_are_named_at_once(tmp_path):
    with pytest.raises(CannotJudge, match="need these variables: NO_A, NO_B, NO_C"):
        render(tmp_path, CONFIG_MAP + "${NO_B}${NO_A}", CONFIG_MAP + "${NO_C}")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CONFIG_MAP + "${A:=x", "no closing brace"),
        (CONFIG_MAP + "${NAMESPACE/-/_}", "line 6.*string function"),
        (CONFIG_MAP + "${A:=" * 50 + "}" * 50, "nested deeper"),
        ("kind: ConfigMap\nmetadata: {name: x}", "object 1.*apiVersion"),
        ("kind: List\nitems: 5", "Expected `array`"),
        (CONFIG_MAP + "!Hunter2Hunter2 x", "for the tag; quote the value.$"),
        *(
            (CONFIG_MAP + f"!!{tag} x", "line 6: not valid YAML")
            for tag in ("bool", "int", "float", "null", "binary", "map", "seq", "set", "merge")
        ),
        (CONFIG_MAP + ".inf", "no such number"),
        (CONFIG_MAP + "{{ .name }}", "a key must be text"),
        ("# nothing", "holds no object"),
    ],
)
def test_bad_templates(tmp_path, text, complaint):
    with pytest.raises(CannotJudge, match=complaint):
        render(tmp_path, text)


def test_a_windows_file_and_awkward_scalars(tmp_path):
    text = CONFIG_MAP + "|\n    two\n    lines\n  b: 2026-01-01\n  c: 22:22\n  d: =\n---\n"
    clean = render(tmp_path, text)
    assert clean[0]["data"] == {"a": "two\nlines\n", "b": "2026-01-01", "c": "22:22", "d": "="}
    assert render(tmp_path, "\ufeff" + text.replace("\n", "\r\n")) == clean


def test_only_what_is_looked_up_beside_the_class_goes_there(tmp_path):
    def item(version, kind, name, spec="{}"):
        return f"apiVersion: {version}\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {spec}\n"

    topology = "{topology: {classRef: {name: class, namespace: '${TOPOLOGY_NAMESPACE}'}}}"
    objects = render(
        tmp_path,
        item("cluster.x-k8s.io/v1beta2", "ClusterClass", "class"),
        item("infrastructure.cluster.x-k8s.io/v1beta2", "DockerClusterTemplate", "template"),
        item("fleet.cattle.io/v1alpha1", "HelmOp", "cni", "{helmSecretName: login}"),
        item("v1", "Secret", "login"),
        item("v1", "ConfigMap", "load-balancer"),
        item("addons.cluster.x-k8s.io/v1beta2", "ClusterResourceSet", "set"),
        item("cluster.x-k8s.io/v1beta2", "Cluster", "cluster", topology),
    )
    homes = [each["metadata"]["namespace"] for each in objects]
    assert homes == ["acceptance-abc-class"] * 4 + ["acceptance-abc"] * 3


def test_the_users_own_names_win():
    outcome = cli("render", *EXAMPLES, env={"CLUSTER_NAME": "mine", "TOPOLOGY_NAMESPACE": "theirs"})
    cluster = next(each for each in yaml.safe_load_all(outcome.output) if each["kind"] == "Cluster")
    assert cluster["metadata"]["name"] == "mine"
    assert cluster["spec"]["topology"]["classRef"]["namespace"] == "theirs"


@needs_upstream
def test_upstreams_manifests_without_placeholders_pass_through():
    files = [each for each in (UPSTREAM / "manifests").iterdir() if "cluster.yaml" not in each.name]
    assert len(files) == 5
    for file in files:
        originals = list(filter(None, yaml.safe_load_all(file.read_text())))
        for original, rendered in zip(originals, Templates([file], "x", {}).objects, strict=True):
            if "namespace" not in original["metadata"]:
                rendered["metadata"].pop("namespace", None)
            assert rendered == original


@needs_upstream
def test_upstreams_cluster_templates():
    (capi,) = Templates([UPSTREAM / "manifests/capi-cluster.yaml"], "x", VARIABLES).objects
    assert capi["spec"]["clusterNetwork"]["pods"]["cidrBlocks"] == ["192.168.0.0/16"]
    assert capi["spec"]["topology"]["controlPlane"]["replicas"] == 3
    assert capi["spec"]["topology"]["variables"][3]["value"]["enabled"] is True
    files = [UPSTREAM / f"manifests/turtles-{name}.yaml" for name in ("cluster", "calico")]
    cluster, calico = Templates(files, "x", VARIABLES).objects
    assert calico["metadata"]["namespace"] == cluster["spec"]["topology"]["classRef"]["namespace"]


def test_there_is_a_second_cluster_only_from_variables_that_the_user_gives():
    files = list(map(Path, EXAMPLES))
    assert Templates(files, "x", {}).of_siblings == []
    (second,) = Templates(files, "x", {}, sibling=["EXAMPLE_POD_CIDR=10.1.0.0/16"]).of_siblings
    assert second["metadata"]["name"] == "acceptance-x-b"
    assert second["spec"]["clusterNetwork"]["pods"]["cidrBlocks"] == ["10.1.0.0/16"]


@pytest.mark.parametrize(
    ("assignment", "complaint"),
    [
        ("EXAMPLE_POD_CIRD=10.1.0.0/16", "one of the templates' variables: .*EXAMPLE_POD_CIDR"),
        ("EXAMPLE_POD_CIDR=", "takes NAME=VALUE"),
        ("second", "takes NAME=VALUE"),
        ("CLUSTER_NAME=acceptance-x", "whose name comes from a variable"),
        ("SHARED=other", "changes ConfigMap acceptance-x/shared, which both clusters would share"),
    ],
)
def test_a_slip_in_the_variables_of_the_second_cluster_is_refused(tmp_path, assignment, complaint):
    shared = "{apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: {a: '${SHARED:=}'}}"
    (tmp_path / "shared.yaml").write_text(shared)
    with pytest.raises(CannotJudge, match=complaint):
        Templates([*map(Path, EXAMPLES), tmp_path / "shared.yaml"], "x", {}, sibling=[assignment])


@needs_upstream
def test_the_examples_pass_the_real_schemas(healthy):
    """On a workload cluster's API server, where no stand-in acts on them."""
    admin = Admin(healthy.folder / "workloads/default/cluster1.kubeconfig")
    objects = Templates(list(map(Path, EXAMPLES)), "x", {}).objects
    # Upstream's files have no schemas for the providers' templates.
    objects = [item for item in objects if not item["kind"].endswith("Template")]
    real = schemas.read(UPSTREAM / "crds")
    wanted = {(item["apiVersion"].partition("/")[0], item["kind"]) for item in objects}
    real = [crd for crd in real if (crd["spec"]["group"], crd["spec"]["names"]["kind"]) in wanted]
    assert len(real) == len(objects) == 3
    schemas.install(admin.client, real)

    def create(item):
        plural = eventually(lambda: admin.client.discover(item["apiVersion"], kind=item["kind"]))
        collection = Address(item["apiVersion"], plural["name"], "default")
        item = item | {"metadata": item["metadata"] | {"namespace": "default"}}
        options = {"dryRun": "All", "fieldValidation": "Strict"}
        return admin.client.write("POST", collection, item, "application/json", **options)

    try:
        assert [create(item)["kind"] for item in objects] == [item["kind"] for item in objects]
        (cluster_class,) = (item for item in objects if item["kind"] == "ClusterClass")
        with pytest.raises(ApiError, match="Required value"):
            create(cluster_class | {"spec": {}})
    finally:
        for crd in real:
            admin.delete(
                crd["apiVersion"], "customresourcedefinitions", "", crd["metadata"]["name"]
            )
