"""A client reaches what kubectl reaches, and never changes servers."""

import base64
import contextlib
import select
import shutil
import socket
import socketserver
import ssl
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
import yaml
from kubernetes.config import incluster_config
from support import eventually

from fleet_acceptance import CannotJudge, model
from fleet_acceptance.kube import kubeconfig
from fleet_acceptance.kube.archive import ArchiveSource
from fleet_acceptance.kube.client import Client
from fleet_acceptance.kube.live import LiveSource
from fleet_acceptance.kube.resource import Resource
from fleet_acceptance.kube.stream import Stream, StreamPool
from fleet_sandbox import schemas

ROOT_CA = trustme.CA()
CLUSTER_CA = ROOT_CA.create_child_ca()


def encoded(content):
    return base64.b64encode(content).decode()


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.tokens.append(self.headers["Authorization"])
        self.send_response(401 if self.headers["Authorization"] == "Bearer t-0" else 200)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


class Socks(socketserver.BaseRequestHandler):
    """Notes the name that it is asked for, and connects to the test's own server."""

    def handle(self):
        near = self.request
        near.recv(64)
        near.sendall(b"\x05\x00")
        self.server.asked.append(near.recv(512)[5:-2])
        near.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(self.server.target) as far, contextlib.suppress(OSError):
            while data := (source := select.select([near, far], [], [])[0][0]).recv(65536):
                (far if source is near else near).sendall(data)


@contextlib.contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        yield server
        server.shutdown()


@pytest.fixture
def server():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    CLUSTER_CA.issue_cert("127.0.0.1", "api.invalid").configure_cert(tls)
    made = ThreadingHTTPServer(("127.0.0.1", 0), Answer)
    made.socket = tls.wrap_socket(made.socket, server_side=True)
    made.url, made.tokens, made.body = f"https://127.0.0.1:{made.server_port}", [], b"{}"
    with serving(made):
        yield made


def config(url, token="t-1", name="a", user=None, **cluster):
    authority = {"certificate-authority-data": encoded(CLUSTER_CA.cert_pem.bytes())}
    return {
        "current-context": name,
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
        "clusters": [{"name": name, "cluster": {"server": url} | authority | cluster}],
        "users": [{"name": name, "user": user or {"token": token}}],
    }


@pytest.fixture
def client_for(tmp_path):
    def saved(content):
        (tmp_path / "config").write_text(yaml.safe_dump(content))
        return Client(partial(kubeconfig.load, str(tmp_path / "config")))

    return saved


def test_an_intermediate_authority_is_enough_and_a_stranger_is_not(server, client_for):
    assert client_for(config(server.url)).get("/version") == {}
    stranger = {"certificate-authority-data": encoded(ROOT_CA.create_child_ca().cert_pem.bytes())}
    with pytest.raises(CannotJudge, match="certificate verify failed"):
        client_for(config(server.url, **stranger)).get("/version", patience=0)


def test_a_socks_proxy_resolves_the_name(server, client_for, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    with serving(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks)) as proxy:
        proxy.asked, proxy.target, proxy.daemon_threads = [], server.server_address, True
        through = {"proxy-url": f"socks5://127.0.0.1:{proxy.server_address[1]}"}
        assert client_for(config("https://api.invalid", **through)).get("/version") == {}
    assert proxy.asked == [b"api.invalid"]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"certificate-authority-data": "LS0tL"}, "cluster `a`: `certificate-authority-data` is"),
        ({"certificate-authority-data": "aGk="}, "`certificate-authority` holds no PEM"),
        ({"user": {"client-key-data": "REDACTED!"}}, "user `a`: `client-key-data` is not base64"),
        ({"user": {"client-certificate-data": "aGk="}}, "not a matching PEM pair"),
        ({"proxy-url": "ftp://127.0.0.1"}, "unsupported scheme"),
    ],
)
def test_a_bad_field_is_named_with_its_file(server, client_for, tmp_path, changes, complaint):
    with pytest.raises(CannotJudge, match=f"{tmp_path}/config.*{complaint}"):
        client_for(config(server.url, **changes)).connection()


def test_a_renewal_ignores_a_switch_of_context(server, client_for):
    client = client_for(config(server.url, "t-0"))
    assert client.server == server.url
    own, other = config(server.url, "t-1"), config(f"{server.url}/other", "t-2", "b")
    client_for(other | {key: other[key] + own[key] for key in ("contexts", "clusters", "users")})
    client.get("/version")
    assert (client.server, server.tokens) == (server.url, ["Bearer t-0", "Bearer t-1"])


def test_a_renewal_refuses_another_server(server, client_for):
    client = client_for(config(server.url, "t-0"))
    client.connection()
    client_for(config(f"{server.url}/other"))
    with pytest.raises(CannotJudge, match="now names the server"):
        client.get("/version")
    assert server.tokens == ["Bearer t-0"]


def test_a_workloads_secret_cannot_move_the_run(server, client_for, tmp_path):
    def publish(content):
        value = encoded(yaml.safe_dump(content).encode())
        server.body = f'{{"data": {{"value": "{value}"}}}}'.encode()

    client_for(config(server.url))
    source = LiveSource(partial(kubeconfig.load, str(tmp_path / "config")), [], [], {}, 1)
    publish(config(server.url, "t-0"))
    workload = source.workload_client("default/a")
    workload.connection()
    publish(config(f"{server.url}/other"))
    with pytest.raises(CannotJudge, match="Secret default/a-kubeconfig now names the server"):
        workload.get("/version")


def test_a_pod_uses_its_service_account_and_its_rotated_token(server, tmp_path, monkeypatch):
    CLUSTER_CA.cert_pem.write_to_path(tmp_path / "ca.crt")
    (tmp_path / "token").write_text("t-0")
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(tmp_path / "token"))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", str(tmp_path / "ca.crt"))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(server.server_port))
    client = Client(kubeconfig.load)
    client.connection()
    (tmp_path / "token").write_text("t-1")
    client.get("/version")
    assert server.tokens == ["Bearer t-0", "Bearer t-1"]


def test_a_surprise_in_a_watch_thread_is_the_feeds_problem(server, client_for):
    class Surprising(Resource):
        kind, plural = "Node", "nodes"
        keep = staticmethod(lambda raw: 1 / 0)

    server.body = b'{"metadata": {}, "items": [{}]}'
    pool = StreamPool(1)
    feed = pool.add(Stream(Surprising, client_for(config(server.url)), "it"))
    eventually(lambda: feed.problem, 10)
    pool.close()
    assert feed.lasting and "ZeroDivisionError" in feed.trouble()


def test_what_macos_adds_to_a_folder_is_ignored(archive, tmp_path):
    def sizes():
        source = ArchiveSource(archive, model.MANAGEMENT_KINDS, model.WORKLOAD_KINDS)
        mirrors = (source.management, source.workload("default/cluster1"))
        return [len(f.lookup(("all",), source.at)) for m in mirrors for f in m.feeds.values()]

    clean = sizes()
    (tmp_path / "crds.yaml").write_text("kind: CustomResourceDefinition")
    shutil.copytree(archive / "workloads", archive / "__MACOSX/workloads")
    for path in list(tmp_path.rglob("*")):
        path.with_name(f"._{path.name}").write_bytes(b"\x00\x05\x16\x07\xff")
    assert sizes() == clean
    assert len(schemas.read(tmp_path)) == 1
