"""The values of a Secret that a user's step has read reach no report and no terminal."""

import base64
import sys

import pytest
from support import Admin, all_text, finish, start

# Plain words, which nothing but having read the Secret can tell from prose.
VALUES = {"listed": "purple <monkey> dishwasher", "fetched": "correct horse & staple"}
STEPS = """
import base64, gzip, html, json, logging, sys
import allure
from behave import then
from kubernetes import client, watch
from fleet_acceptance import CannotJudge, check

def read(cluster, how):
    if how == "listed":
        (secret,) = cluster.workload.list("v1", "Secret", "kube-public")
        return secret["data"]
    api = client.CoreV1Api(cluster.management.api_client())
    return api.read_namespaced_secret("fetched", "kube-public").data

def spill(data):
    plain = base64.b64decode(data["note"]).decode()
    kinds = allure.attachment_type
    allure.attach(json.dumps(data), "Its data", kinds.JSON)
    allure.attach(json.dumps({plain: 1}), "As a key", kinds.JSON)
    allure.attach(f"The Secret:\\n{data}\\n{plain}", f"Titled {plain}")
    allure.attach(f"<td>{html.escape(plain)}</td><td>{data['note']}</td>", "Page", kinds.HTML)
    allure.attach(gzip.compress(plain.encode(), 0), "Packed", "application/gzip", "gz")
    with allure.step(f"Logging in as {plain}"):
        print("printed", plain)
        print("warned", data, file=sys.stderr)
        logging.error("logged %s", plain)
    return plain

@then("a check spills the {how} Secret")
@check
def check_spills(cluster, how):
    raise AssertionError(f"it said {spill(read(cluster, how))}")

@then("a plain step spills the {how} Secret")
def plain_spills(context, how):
    context.plain = spill(read(context.clusters[0], how))
    raise CannotJudge(f"it gave up on {context.plain}")

@then("Secrets are watched")
@check
def watched(cluster):
    api = client.CoreV1Api(cluster.management.api_client())
    print(list(watch.Watch().stream(api.list_namespaced_secret, "kube-public", timeout_seconds=1)))
"""
HOOKS = """
def after_scenario(context, scenario):
    if "plain" in context:
        print("hooked", context.plain)
        raise ValueError(context.plain)
"""
FEATURE = """Feature: Spills
Background:
  Given the cluster "default/cluster1"
Scenario: A check
  Then a check spills the listed Secret
Scenario: A watch
  Then Secrets are watched
Scenario: A plain step
  Then a plain step spills the fetched Secret
"""


def encoded(value):
    return base64.b64encode(value.encode()).decode()


@pytest.fixture
def sandbox(healthy, tmp_path):
    management = Admin(healthy.kubeconfig)
    stored = management.get("v1", "secrets", "default", "cluster1-kubeconfig")["data"]["value"]
    (tmp_path / "workload.yaml").write_bytes(base64.b64decode(stored))
    admins = {"listed": Admin(tmp_path / "workload.yaml"), "fetched": management}
    for name, admin in admins.items():
        metadata = {"name": name, "namespace": "kube-public"}
        secret = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata}
        admin.apply("secrets", secret | {"data": {"note": encoded(VALUES[name])}})
    yield healthy
    for name, admin in admins.items():
        admin.delete("v1", "secrets", "kube-public", name)


@pytest.mark.parametrize("runner", ["command", "behave"])
def test_no_value_gets_out(sandbox, tmp_path, runner):
    (tmp_path / "ours/steps").mkdir(parents=True)
    (tmp_path / "ours/steps/mine.py").write_text(STEPS)
    (tmp_path / "ours/environment.py").write_text(HOOKS)
    (tmp_path / "ours/my.feature").write_text(FEATURE)
    options = [f"kubeconfig={sandbox.kubeconfig}", "timeout=1s", "hold=0s", "no-html"]
    if runner == "command":
        process = start("run", "ours", *(f"--{option}" for option in options), cwd=tmp_path)
    else:
        process = start(
            *("ours", "--runner=fleet_acceptance.bdd.runner:Runner"),
            *("--junit", "--junit-directory=reports/behave"),
            *(
                "-f",
                "allure_behave.formatter:AllureFormatter",
                "-o",
                "reports/stock",
                "-f",
                "plain",
            ),
            *(f"-D{option}" for option in options),
            command=[sys.executable, "-m", "behave"],
            cwd=tmp_path,
        )
    outcome = finish(process, tmp_path / "reports")
    written = all_text(tmp_path / "reports") + outcome.output
    for kept in ("it said", "Titled", "Logging in as", "printed", "logged", "hooked"):
        assert f"{kept} [hidden]" in written, outcome
    assert "<td>[hidden]</td><td>[hidden]</td>" in written
    assert "cannot watch Secrets" in written
    for value in VALUES.values():
        assert value.split()[0] not in written
        assert encoded(value)[:12] not in written
