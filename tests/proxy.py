"""A loopback proxy in front of API servers, which misbehaves on request."""

import contextlib
import json
import socket
import struct
import threading
import time
from collections import Counter
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import urllib3
import yaml

from fleet_acceptance.kube import kubeconfig
from fleet_acceptance.kube.client import Client


def connection_to(config):
    return Client(partial(kubeconfig.load, str(config))).connection()


class Proxy(ThreadingHTTPServer):
    """Serves each of `upstreams` under its path. It begins with one, under `prefix`.

    `fault` gets each request and returns true if it has answered it.
    """

    request_queue_size = 128

    def __init__(self, config, path, prefix="/behind/a/proxy"):
        super().__init__(("127.0.0.1", 0), Request)
        self.url, self.prefix = f"http://127.0.0.1:{self.server_port}", prefix
        self.upstreams = {prefix: connection_to(config)}
        self.fault = lambda request: False
        self.page_size = None
        self.frozen = self.cut = False
        self.swallowed, self.asked = b"", set()
        self.seen, self.injected = Counter(), 0
        self.kubeconfig = path
        self.authenticate({"token": "proxy-token"})
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def authenticate(self, user):
        cluster = {"server": self.url + self.prefix}
        config = {
            "current-context": "p",
            "contexts": [{"name": "p", "context": {"cluster": "p", "user": "p"}}],
            "clusters": [{"name": "p", "cluster": cluster}],
            "users": [{"name": "p", "user": user}],
        }
        self.kubeconfig.write_text(yaml.safe_dump(config))

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """The suite hangs up on watches all the time."""


class Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        url = urlsplit(self.path)
        parts = url.path.split("/")
        self.prefix, self.resource = "/".join(parts[:4]), "/" + "/".join(parts[4:])
        self.query = dict(parse_qsl(url.query))
        self.is_watch = "watch" in self.query
        key = self.resource, self.is_watch, "continue" in self.query
        self.server.seen[key] += 1
        self.server.asked.add((self.prefix, self.headers["Authorization"]))
        self.number = self.server.seen[key]
        if self.server.fault(self):
            self.server.injected += 1
        else:
            self.forward()

    def forward(self):
        proxy = self.server
        if proxy.page_size and "limit" in self.query:
            self.query["limit"] = proxy.page_size
        if not (upstream := proxy.upstreams.get(self.prefix)):
            self.answer(404)
            return
        url = f"{upstream.server}{self.resource}?{urlencode(self.query)}"
        answer = upstream.pool.request("GET", url, headers=upstream.headers, preload_content=False)
        with contextlib.closing(answer), contextlib.suppress(urllib3.exceptions.HTTPError):
            self.begin(answer.status)
            deaf = False
            for chunk in answer.stream():
                deaf = deaf or (proxy.frozen and self.is_watch)
                if deaf:
                    proxy.swallowed += chunk
                else:
                    self.chunk(chunk)
            if proxy.cut:
                self.reset()
            elif deaf or (proxy.frozen and self.is_watch):
                time.sleep(30)
            else:
                self.chunk(b"")

    def begin(self, status, **headers):
        self.send_response(status)
        for name, value in (headers | {"Transfer-Encoding": "chunked"}).items():
            self.send_header(name, value)
        self.end_headers()

    def chunk(self, content):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(content), content))

    def answer(self, status, body=None, **headers):
        self.begin(status, **headers)
        if body != b"":
            self.chunk(body or json.dumps({"message": "injected"}).encode())
        self.chunk(b"")
        return True

    def gone(self):
        event = {"type": "ERROR", "object": {"code": 410, "message": "too old resource version"}}
        return self.answer(200, json.dumps(event).encode() + b"\n")

    def reset(self):
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.connection.close()
        self.close_connection = True
        return True

    def stall(self):
        self.begin(200)
        self.server.injected += 1
        time.sleep(30)
        return True

    def log_message(self, *_):
        pass
