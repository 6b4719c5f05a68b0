"""Getting in: through Rancher, with the least roles, and one message when access is missing."""

import re
import shlex
import sys

import pytest
import yaml
from proxy import Proxy, connection_to
from support import ROOT, Admin, cli, eventually

from fleet_acceptance.cli.settings import Settings
from fleet_acceptance.kube.client import ApiError
from fleet_acceptance.model.rancher import RancherCluster
from fleet_acceptance.run import roles, target

LOCAL, RECORDS = "/k8s/clusters/local", ("management.cattle.io/v3", "clusters")
OWNER = "cluster-api.cattle.io/capi-cluster-owner"
QUICK = ("--hold", "0s", "--timeout", "1s")
NETWORK = ("--tags", "@id:network-runs", *QUICK)


def workload_config(sandbox, name="cluster1"):
    return sandbox.folder / f"workloads/default/{name}.kubeconfig"


def records(sandbox):
    """Returns the name in Rancher of each CAPI cluster."""
    items = Admin(sandbox.kubeconfig).client.get("/apis/management.cattle.io/v3/clusters")["items"]
    named = {
        item["metadata"].get("labels", {}).get(OWNER): item["metadata"]["name"] for item in items
    }
    return {owner: name for owner, name in named.items() if owner}


def apply(config, text):
    for item in yaml.safe_load_all(text):
        Admin(config).apply(f"{item['kind'].lower()}s", item)


def as_account(config, name, folder):
    """Returns a kubeconfig for a new service account with no role."""
    metadata = {"name": name, "namespace": "default"}
    apply(
        config, yaml.safe_dump({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata})
    )
    content = yaml.safe_load(config.read_text())
    content["users"][0]["user"] = {"token": Admin(config).token_for(name)}
    path = folder / f"{name}-on-{config.stem}"
    path.write_text(yaml.safe_dump(content))
    return path


def granted_by(outcome):
    """Runs the one command that the run proposed, and returns the manifests."""
    (command,) = re.findall(r"fleet-acceptance (roles .*) \| kubectl apply -f -", outcome.output)
    return cli(*shlex.split(command)).output


@pytest.fixture
def rancher_before(tmp_path):
    proxies = []

    def started(sandbox):
        proxies.append(proxy := Proxy(sandbox.kubeconfig, tmp_path / "rancher.yaml", LOCAL))
        for owner, name in records(sandbox).items():
            proxy.upstreams[f"/k8s/clusters/{name}"] = connection_to(
                workload_config(sandbox, owner)
            )
        return proxy

    yield started
    for proxy in proxies:
        proxy.__exit__()


def test_one_rancher_credential_reaches_every_cluster(stage, rancher_before, run, tmp_path):
    sandbox = stage("healthy-sibling")
    rancher, calls = rancher_before(sandbox), tmp_path / "calls"
    code = f"open({str(calls)!r}, 'a').write('x'); print('{{\"status\": {{\"token\": \"t-1\"}}}}')"
    rancher.authenticate({"exec": {"command": sys.executable, "args": ["-c", code]}})
    config = yaml.safe_load(rancher.kubeconfig.read_text())
    config["clusters"].insert(0, {"name": "node", "cluster": {"server": f"{rancher.url}/a/node/x"}})
    config["contexts"].insert(0, {"name": "node", "context": {"cluster": "node", "user": "p"}})
    rancher.kubeconfig.write_text(yaml.safe_dump(config | {"current-context": "node"}))
    Admin(workload_config(sandbox)).delete("apps/v1", "deployments", "kube-system", "coredns")
    outcome = run("--kubeconfig", rancher.kubeconfig, "--context", "p", *NETWORK)
    statuses = {row["cluster"]: row["status"] for row in outcome.rows()}
    assert statuses.pop("default/cluster1") == "failed", outcome
    assert list(statuses.values()) == ["passed"], outcome
    assert rancher.asked == {(prefix, "Bearer t-1") for prefix in rancher.upstreams}
    assert not any("secrets" in resource for resource, *_ in list(rancher.seen))
    assert calls.read_text() == "x"


@pytest.mark.parametrize("way", ["--direct", "workloads"])
def test_what_the_user_says_wins_over_rancher(healthy, rancher_before, run, tmp_path, way):
    rancher, settings = rancher_before(healthy), tmp_path / "settings.yaml"
    own = {"default/cluster1": {"kubeconfig": str(workload_config(healthy))}}
    settings.write_text(yaml.safe_dump({"workloads": own}))
    options = [way] if way == "--direct" else ["--settings", settings]
    outcome = run("--kubeconfig", rancher.kubeconfig, *options, *NETWORK)
    assert outcome.code == 0, outcome
    assert {prefix for prefix, _ in rancher.asked} == {LOCAL}


@pytest.fixture
def source_through(rancher_before):
    sources = []

    def opened(sandbox):
        rancher = rancher_before(sandbox)
        sources.append(target.live(str(rancher.kubeconfig), Settings(), (), ()))
        return rancher, sources[-1]

    yield opened
    for source in sources:
        source.close()


def record(name, owner):
    labels = {OWNER: owner, f"{OWNER}-ns": "default"}
    return RancherCluster({"metadata": {"name": name, "labels": labels}})


@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        ([], "default/other is not in Rancher. Pass --direct"),
        (["c-a", "c-b"], "default/other is in Rancher as c-a and c-b"),
        *(
            ([name], "not that of a workload cluster")
            for name in ("local", "local-2", "..", "c-a/../local", "c-a?x", "c-a#", "c%2f", "c-a\n")
        ),
    ],
)
def test_only_one_plain_name_in_rancher_is_followed(healthy, source_through, names, complaint):
    rancher, source = source_through(healthy)
    feed = source.management.feeds[RancherCluster]
    eventually(lambda: feed.first_read)
    for name in names:
        feed.put(record(name, "other"))
    with pytest.raises(Exception, match=complaint):
        source.workload_client("default/other").get("/version", patience=0)
    assert "/version" not in {resource for resource, *_ in list(rancher.seen)}


def test_a_cluster_that_is_imported_again_is_followed(healthy, source_through):
    rancher, source = source_through(healthy)
    client, feed = (
        source.workload_client("default/cluster1"),
        source.management.feeds[RancherCluster],
    )
    first = client.server
    feed.put(record("c-new", "cluster1"))
    assert client.server == first
    feed.put(record(records(healthy)["cluster1"], "cluster1"), deleted=True)
    assert client.server == f"{rancher.url}/k8s/clusters/c-new"


def test_a_redirect_is_not_followed_and_ranchers_words_are_kept(healthy, source_through, tmp_path):
    rancher, source = source_through(healthy)
    client = source.workload_client("default/cluster1")
    with Proxy(healthy.kubeconfig, tmp_path / "elsewhere") as elsewhere:
        answers = {
            "redirects are not followed": lambda r: r.answer(307, Location=elsewhere.url),
            "cluster agent disconnected": lambda r: r.answer(500, b"cluster agent disconnected"),
            "not provisioned": lambda r: r.answer(503, b'{"Message": "cluster not provisioned"}'),
        }
        for words, answer in answers.items():
            rancher.fault = lambda request, answer=answer: (
                request.prefix != LOCAL and answer(request)
            )
            with pytest.raises(ApiError, match=words):
                client.get("/version", patience=0)
    assert not elsewhere.seen


def test_a_token_for_the_management_cluster_alone_is_named(healthy, rancher_before, run):
    rancher = rancher_before(healthy)
    rancher.fault = lambda request: request.prefix != LOCAL and request.answer(401)
    outcome = run("--kubeconfig", rancher.kubeconfig, "--tags", "@cni", *QUICK)
    assert outcome.code == 2, outcome
    assert outcome.output.count("make an API key with no scope") == 1


def rules_of(text):
    return {
        (*rule["apiGroups"], resource, verb, *rule.get("resourceNames", []))
        for item in yaml.safe_load_all(text)
        for rule in item.get("rules", [])
        for resource in rule["resources"]
        for verb in rule["verbs"]
    }


def test_a_rancher_user_is_told_of_one_role_for_all_clusters(stage, rancher_before, run, tmp_path):
    sandbox = stage("healthy-sibling")
    rancher = rancher_before(sandbox)
    for owner, name in records(sandbox).items():
        config = as_account(workload_config(sandbox, owner), "in-rancher", tmp_path)
        rancher.upstreams[f"/k8s/clusters/{name}"] = connection_to(config)
    outcome = run("--kubeconfig", rancher.kubeconfig, *QUICK)
    assert outcome.code == 2, outcome
    manifests = granted_by(outcome)
    template, role, binding = yaml.safe_load_all(manifests)
    assert binding["userName"] == "system:serviceaccount:default:in-rancher"
    assert binding["globalRoleName"] == role["metadata"]["name"]
    assert role["inheritedClusterRoles"] == [template["metadata"]["name"]]
    assert rules_of(yaml.safe_dump(template)) == rules_of(roles.as_yaml("workload"))
    assert rules_of(yaml.safe_dump(role)) > rules_of(roles.as_yaml("management"))


def test_each_proposed_command_grants_what_was_missing(stage, run, tmp_path):
    sandbox = stage("healthy-sibling")
    options = ("--kubeconfig", as_account(sandbox.kubeconfig, "newcomer", tmp_path), *QUICK)
    for missing in ("bundles.fleet.cattle.io, ", "the kubeconfig Secrets of default/cluster1, "):
        outcome = run(*options)
        assert outcome.code == 2, outcome
        assert outcome.output.count(missing) == 1, outcome
        assert (outcome.folder / "summary.md").read_text().count("kubectl apply") == 1
        apply(sandbox.kubeconfig, granted_by(outcome))
    own = as_account(workload_config(sandbox), "newcomer", tmp_path)
    settings = tmp_path / "settings.yaml"
    settings.write_text(
        yaml.safe_dump({"workloads": {"default/cluster1": {"kubeconfig": str(own)}}})
    )
    outcome = run(*options, "--settings", settings)
    assert outcome.code == 2 and "On default/cluster1: " in outcome.output, outcome
    apply(workload_config(sandbox), granted_by(outcome))
    outcome = run(*options, "--settings", settings)
    assert outcome.code == 0 and "is missing" not in outcome.output, outcome


def test_the_role_of_an_earlier_release_still_passes(stage, run, tmp_path):
    sandbox = stage()
    apply(sandbox.kubeconfig, (ROOT / "tests/data/rbac-0.2.0.yaml").read_text())
    config = as_account(sandbox.kubeconfig, "fleet-acceptance", tmp_path)
    outcome = run("--kubeconfig", config, "--hold", "1s")
    assert outcome.code == 0, outcome


def test_the_role_in_the_docs_holds_both_roles_of_the_management_cluster():
    printed = rules_of(roles.as_yaml("management")) | rules_of(roles.as_yaml("secrets"))
    documented = rules_of((ROOT / "docs/rbac.yaml").read_text())
    assert not {rule for rule in printed - documented if rule[:3] not in documented}


@pytest.mark.parametrize("user", ["a b; rm x", "x\nkind: Secret", "yes", "é'$(x)"])
def test_a_users_name_stays_text(user):
    _, binding = yaml.safe_load_all(roles.as_yaml("management", user))
    assert binding["subjects"][0]["name"] == user
