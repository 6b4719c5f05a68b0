"""Serves an installation on loopback as Kubernetes would: TLS, paging, selectors, gzip, watches.

Only Leases change: each that is held is renewed every few seconds. A resourceVersion is a time.
"""

import asyncio
import base64
import contextlib
import gzip
import json
import resource
import ssl
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import msgspec
import trustme
from aiohttp import web

from benchmarks.installation import Installation, Objects, Size
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.resource import Json

RENEWAL = 5
GZIP_FROM = 128 * 1024
_KINDS = {"namespaces": "Namespace", "nodes": "Node", "pods": "Pod"}


@dataclass(frozen=True)
class Stored:
    metadata: Json
    text: bytes
    is_renewed: bool

    def at(self, version: int) -> bytes:
        if not self.is_renewed:
            return self.text
        item, renewed = json.loads(self.text), version - version % RENEWAL
        item["metadata"]["resourceVersion"] = str(renewed)
        item["spec"]["renewTime"] = clock.stamp(renewed, "microseconds")
        return msgspec.json.encode(item)

    def matches(self, query: Mapping[str, str]) -> bool:
        """Knows only the two forms of selector that the suite sends."""
        named, label = query.get("fieldSelector"), query.get("labelSelector")
        return named in (None, f"metadata.name={self.metadata['name']}") and (
            label is None or label in self.metadata.get("labels", {})
        )


def _stored(objects: Objects) -> dict[str, list[Stored]]:
    return {
        path: [
            Stored(item["metadata"], msgspec.json.encode(item), _is_held(item)) for item in items
        ]
        for path, items in objects.items()
    }


def _is_held(item: Json) -> bool:
    """Whether it is a Lease that its holder still renews."""
    renewed = clock.parse(item.get("spec", {}).get("renewTime"))
    return bool(renewed and renewed > time.time() - 3600)


class Server:
    def __init__(self, installation: Installation, delay: float) -> None:
        self.port, self.authority = 0, trustme.CA()
        self._delay = delay
        self._known: weakref.WeakSet[object] = weakref.WeakSet()
        self._clusters = {"local": _stored(installation.management())} | {
            f"cluster{number}": _stored(installation.workload(number))
            for number in range(1, installation.size.clusters + 1)
        }

    def kubeconfig(self, name: str) -> bytes:
        cluster = {
            "server": f"https://127.0.0.1:{self.port}/direct/to/{name}",
            "certificate-authority-data": _base64(self.authority.cert_pem.bytes()),
        }
        config = {
            "current-context": name,
            "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
            "clusters": [{"name": name, "cluster": cluster}],
            "users": [{"name": name, "user": {"token": f"token-of-{name}"}}],
        }
        return json.dumps(config).encode()

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        _, _, _, name, rest = request.path.split("/", 4)
        path, parts = f"/{rest}", rest.split("/")
        if name != "local":  # A new connection costs two more round trips, for TCP and TLS.
            trips = 1 if request.task in self._known else 3
            self._known.add(request.task)
            await asyncio.sleep(self._delay * trips)
        if path == "/version":
            return web.json_response({"major": "1", "minor": "34", "gitVersion": "v1.34.3"})
        if path == "/api/v1":
            kinds = [{"name": plural, "kind": kind} for plural, kind in _KINDS.items()]
            return web.json_response({"resources": kinds})
        if parts[-2:-1] == ["secrets"]:
            value = _base64(self.kubeconfig(parts[-1].removesuffix("-kubeconfig")))
            return web.json_response({"data": {"value": value}})
        if parts[-1] == "log":
            return web.Response(text="level=info msg=started\n")
        namespace = None
        if parts[-3:-2] == ["namespaces"]:
            path, namespace = "/".join(["", *parts[:-3], parts[-1]]), parts[-2]
        if (items := self._clusters[name].get(path)) is None:
            return web.json_response({"kind": "Status", "message": "not found"}, status=404)
        if namespace or request.query.keys() & {"fieldSelector", "labelSelector"}:
            items = [item for item in items if namespace in (None, item.metadata.get("namespace"))]
            items = [item for item in items if item.matches(request.query)]
        return await _watch(request, items) if "watch" in request.query else _page(request, items)


def _page(request: web.BaseRequest, items: list[Stored]) -> web.Response:
    version, start = map(int, request.query.get("continue", f"{int(time.time())}:0").split(":"))
    end = start + int(request.query.get("limit", len(items)))
    metadata = {"resourceVersion": str(version)}
    metadata |= {"continue": f"{version}:{end}"} if end < len(items) else {}
    listed = [msgspec.Raw(item.at(version)) for item in items[start:end]]
    body, headers = msgspec.json.encode({"metadata": metadata, "items": listed}), {}
    if len(body) > GZIP_FROM and "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers = gzip.compress(body, 1), {"Content-Encoding": "gzip"}
    return web.Response(body=body, headers=headers, content_type="application/json")


async def _watch(request: web.BaseRequest, items: list[Stored]) -> web.StreamResponse:
    end = time.time() + int(request.query["timeoutSeconds"])
    leases = any(item.is_renewed for item in items)
    response = web.StreamResponse(headers={"Content-Type": "application/json"})
    try:
        await response.prepare(request)
        first = (int(request.query["resourceVersion"]) // RENEWAL + 1) * RENEWAL
        for version in range(first, int(end) + 1, RENEWAL) if leases else ():
            await asyncio.sleep(version - time.time())
            for item in items:
                await response.write(b'{"type":"MODIFIED","object":%s}\n' % item.at(version))
        await asyncio.sleep(end - time.time())
    except ConnectionError:
        pass
    return response


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


async def serve(size: Size, delay: float, kubeconfig: Path) -> None:
    server = Server(Installation(size), delay)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.authority.issue_cert("127.0.0.1").configure_cert(tls)
    listener = await asyncio.get_running_loop().create_server(
        web.Server(server.answer, access_log=None), "127.0.0.1", 0, ssl=tls, backlog=4096
    )
    server.port = listener.sockets[0].getsockname()[1]
    kubeconfig.with_suffix(".new").write_bytes(server.kubeconfig("local"))
    kubeconfig.with_suffix(".new").rename(kubeconfig)
    await asyncio.to_thread(sys.stdin.read)  # It ends with whatever started it.


@contextlib.contextmanager
def running(size: Size, delay: float) -> Iterator[Path]:
    """Starts a server and yields its kubeconfig. Each workload cluster is `delay` seconds away."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "kubeconfig")
        arguments = map(str, (json.dumps(asdict(size)), delay, config))
        # Linux shares the CPU between sessions, so the suite's many threads cannot starve it.
        process = subprocess.Popen(
            [sys.executable, "-m", "benchmarks.server", *arguments],
            cwd=Path(__file__).parent.parent,
            stdin=subprocess.PIPE,
            start_new_session=True,
        )
        try:
            while not config.exists():
                assert process.poll() is None, "the server did not start"
                time.sleep(0.1)
            yield config
        finally:
            process.terminate()
            process.communicate()


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    size, delay, kubeconfig = sys.argv[1:]
    asyncio.run(serve(Size(**json.loads(size)), float(delay), Path(kubeconfig)))
