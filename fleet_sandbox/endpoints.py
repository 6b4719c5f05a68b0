"""One HTTPS server on loopback: the nodes' log endpoint, and the chart repository."""

import base64
import secrets
import ssl
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from fleet_sandbox import charts
from fleet_sandbox.credentials import Credentials
from fleet_sandbox.processes import LOOPBACK

CHART_USER = "sandbox"


class Endpoints(ThreadingHTTPServer):
    """Logs need the API server's client certificate, and charts a password."""

    def __init__(self, credentials: Credentials, read_log: Callable[[str, str], bytes]) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=credentials.authority)
        context.load_cert_chain(credentials.certificate, credentials.key)
        context.verify_mode = ssl.CERT_OPTIONAL
        self.socket = context.wrap_socket(
            self.socket, server_side=True, do_handshake_on_connect=False
        )
        self.read_log = read_log
        self.files = charts.repository()
        self.password = secrets.token_hex(16)
        self.chart_url = f"https://{LOOPBACK}:{self.server_port}/charts"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: object, client_address: object) -> None:
        """A caller that fails the handshake is not the sandbox's problem."""


class _Handler(BaseHTTPRequestHandler):
    server: Endpoints
    timeout = 10

    def do_GET(self) -> None:
        login = base64.b64encode(f"{CHART_USER}:{self.server.password}".encode()).decode()
        has_password = secrets.compare_digest(
            self.headers.get("Authorization", ""), f"Basic {login}"
        )
        match urlsplit(self.path).path.split("/")[1:]:
            case ["containerLogs", namespace, pod, _] if self.connection.getpeercert():
                self._answer(self.server.read_log(namespace, pod))
            case ["charts", name] if has_password and name in self.server.files:
                self._answer(self.server.files[name])
            case _:
                self.send_error(HTTPStatus.UNAUTHORIZED)

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _answer(self, content: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)
