"""The folder that `example` writes is enough for a nightly run on the management cluster."""

import base64
import json
import os
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import yaml
from support import Admin, Audit, cli, finish, start

from fleet_acceptance.kube.client import Address, ApiError

NAMESPACE = "fleet-acceptance"
# A pod finds its token and authority in a fixed place, which a test cannot write to.
IN_A_POD = """import os, sys
from kubernetes.config import incluster_config as pod
pod.SERVICE_TOKEN_FILENAME, pod.SERVICE_CERT_FILENAME = map(os.path.abspath, ("token", "ca.crt"))
from fleet_acceptance.cli.main import main
sys.exit(main())"""


@pytest.fixture
def ours(tmp_path):
    assert cli("example", tmp_path / "stories").code == 0
    return tmp_path / "stories"


def objects(folder, *names):
    return [item for name in names for item in yaml.safe_load_all((folder / name).read_text())]


def pod_spec(ours):
    (job,) = (item for item in objects(ours, "cronjob.yaml") if item["kind"] == "CronJob")
    return job["spec"]["jobTemplate"]["spec"]["template"]["spec"]


def under(root, command):
    """Returns the command with the container's folders moved below `root`."""
    return [f"{root}{word}" if word.startswith("/") else word for word in command]


def install(sandbox, ours):
    for item in objects(ours, "roles/management.yaml", "roles/secrets.yaml", "cronjob.yaml"):
        plural, metadata = f"{item['kind'].lower()}s", item["metadata"]
        place = (item["apiVersion"], plural, metadata.get("namespace", ""), metadata["name"])
        options = {"fieldManager": "test", "fieldValidation": "Strict"}
        form = "application/apply-patch+yaml"
        Admin(sandbox.kubeconfig).client.write("PATCH", Address(*place), item, form, **options)


def admit(sandbox, spec):
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "trial"}, "spec": spec}
    address, options = Address("v1", "pods", NAMESPACE), {"fieldValidation": "Strict"}
    sandbox.admin.client.write("POST", address, pod, "application/json", dryRun="All", **options)


def test_the_job_is_admitted_and_passes_under_its_own_account(stage, ours, tmp_path):
    sandbox, spec = stage(), pod_spec(ours)
    install(sandbox, ours)
    admit(sandbox, spec)
    admit(sandbox, objects(ours, "reader.yaml")[0]["spec"])
    with pytest.raises(ApiError, match='violates PodSecurity "restricted'):
        admit(sandbox, spec | {"securityContext": {}})

    account = Address("v1", "serviceaccounts", NAMESPACE, spec["serviceAccountName"])
    issued = sandbox.admin.client.write("POST", account, {}, "application/json", "/token")
    cluster = yaml.safe_load(sandbox.kubeconfig.read_text())["clusters"][0]["cluster"]
    (tmp_path / "token").write_text(issued["status"]["token"])
    (tmp_path / "ca.crt").write_bytes(base64.b64decode(cluster["certificate-authority-data"]))
    server, audit = urlsplit(cluster["server"]), Audit(sandbox)
    variables = {
        "KUBERNETES_SERVICE_HOST": server.hostname,
        "KUBERNETES_SERVICE_PORT": str(server.port),
        "FLEET_ACCEPTANCE_HOLD": "1s",
    }
    arguments = under(tmp_path, spec["containers"][0]["args"])
    process = start(
        *arguments, command=[sys.executable, "-c", IN_A_POD], env=variables, cwd=tmp_path
    )
    outcome = finish(process, tmp_path / "reports")
    assert outcome.code == 0 and "is missing" not in outcome.output, outcome
    assert outcome.verdict["own_features"]
    assert outcome.rows("Nodes are Ready", status="passed")
    assert (outcome.folder / "allure.html").exists()
    assert list((tmp_path / "reports/history").glob("*.json"))
    assert not audit.writes()


def test_the_job_removes_old_runs_and_keeps_the_history(ours, tmp_path):
    kept, old = ["history", "20270104-021700-aaaaaa"], "20260101-021700-bbbbbb"
    for name in (*kept, old):
        (tmp_path / "reports" / name).mkdir(parents=True)
    for name in ("history", old):
        os.utime(tmp_path / "reports" / name, (0, 0))
    subprocess.run(under(tmp_path, pod_spec(ours)["initContainers"][0]["command"]), check=True)
    assert sorted(os.listdir(tmp_path / "reports")) == sorted(kept)


def test_the_image_has_the_jobs_user_and_command_and_prepares_allure(ours):
    recipe, spec = (ours / "Dockerfile").read_text(), pod_spec(ours)
    assert f"USER {spec['securityContext']['runAsUser']}:" in recipe
    assert json.loads(re.search(r"^CMD (.*)", recipe, re.M)[1]) == spec["containers"][0]["args"]
    outcome = cli(re.search(r"&& fleet-acceptance (\w+)", recipe)[1])
    assert outcome.code == 0, outcome
    assert os.path.exists(outcome.output.split("Allure: ")[1].strip() + "/node_modules/allure")
