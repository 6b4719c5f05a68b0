"""Turns a kubeconfig's entries into a connection pool, with no key left on disk."""

import copy
import ipaddress
import re
import ssl
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

import urllib3
from kubernetes.client.configuration import Configuration
from kubernetes.client.rest import RESTClientObject
from kubernetes.config.config_exception import ConfigException
from kubernetes.config.kube_config import KubeConfigLoader

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import redaction
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.kubeconfig import Access

RANCHERS_OWN_CLUSTER = "/k8s/clusters/local"
# Rancher takes every path that begins as its own cluster's does for that cluster.
_RANCHER_NAME = re.compile(r"(?!local)[a-z0-9]([a-z0-9-]*[a-z0-9])?")
# A credential that replaced a refused one is kept this long, however many requests are refused.
_RENEWAL_PAUSE = 5.0
# The loader shares its temporary key files between callers.
_loading = threading.Lock()
_this_thread = threading.local()


@dataclass(frozen=True)
class Connection:
    server: str
    pool: urllib3.PoolManager
    headers: dict[str, str] = field(repr=False)
    expires: float | None
    compresses: bool

    def pool_of_this_thread(self) -> urllib3.PoolManager:
        """Returns a pool that keeps one socket for this thread, to the server it asked last."""
        if getattr(_this_thread, "shared_pool", None) is not self.pool:
            self.pool.clear()
            own = copy.copy(self.pool)
            own.pools = urllib3.PoolManager().pools
            _this_thread.shared_pool, _this_thread.pool = self.pool, own
        pool: urllib3.PoolManager = _this_thread.pool
        return pool


class Endpoint:
    """One server. After the first connection, only the credential is ever read again."""

    def __init__(self, access: Callable[[], Access]) -> None:
        self.skew = 0.0
        self._access = access
        self._bound: Access | None = None
        self._connection: Connection | None = None
        self._failure: tuple[float, CannotJudge] | None = None
        self._rejected_at = 0.0
        self._lock = threading.Lock()

    @property
    def is_known(self) -> bool:
        return self._bound is not None

    @property
    def server(self) -> str:
        return self._bound.server if self._bound else self.connection().server

    def connection(self) -> Connection:
        with self._lock:
            current = self._connection
            if current and (current.expires is None or clock.now() < current.expires):
                return current
            if self._failure and clock.now() < self._failure[0] + 1:
                raise self._failure[1]  # One attempt answers for every waiting thread.
            try:
                access = self._renewed(self._bound) if self._bound else self._access()
                self._connection = connect(access)
            except CannotJudge as error:
                self._failure = clock.now(), error
                raise
            self._bound = self._bound or access
            return self._connection

    def reject(self, refused: Connection) -> None:
        """Makes the next request fetch a new credential."""
        current, now = self._connection, clock.now()
        if current and current.pool is refused.pool and now > self._rejected_at + _RENEWAL_PAUSE:
            self._connection, self._rejected_at = None, now

    def _renewed(self, bound: Access) -> Access:
        fresh = (bound.renew or self._access)()
        if fresh.server != bound.server:
            raise CannotJudge(
                redaction.scrub(
                    f"{fresh.origin} now names the server {fresh.server}, but this run began "
                    f"with {bound.server}. A run never changes servers: start it again."
                )
            )
        return replace(fresh, cluster=bound.cluster)


class RancherEndpoint:
    """A cluster behind Rancher. It uses the credential and the sockets of Rancher's own cluster.

    `find_name` gets the name that was used last, and returns the one to use now.
    """

    def __init__(
        self, rancher: "Endpoint | RancherEndpoint", find_name: Callable[[str], str]
    ) -> None:
        self.skew = 0.0
        self._rancher = rancher
        self._find_name = find_name
        self._name = ""

    @property
    def is_known(self) -> bool:
        return bool(self._name)

    @property
    def server(self) -> str:
        name = self._find_name(self._name)
        if not _RANCHER_NAME.fullmatch(name):
            raise CannotJudge(f"its name in Rancher, {name!r}, is not that of a workload cluster.")
        self._name = name
        return f"{self._rancher.server.rpartition('/')[0]}/{name}"

    def connection(self) -> Connection:
        return replace(self._rancher.connection(), server=self.server)

    def reject(self, refused: Connection) -> None:
        self._rancher.reject(refused)


def connect(access: Access) -> Connection:
    config = {
        "current-context": "it",
        "contexts": [{"name": "it", "context": {"cluster": "it", "user": "it"}}],
        "clusters": [{"name": "it", "cluster": access.cluster}],
        "users": [{"name": "it", "user": access.user}],
    }
    settings = Configuration()
    try:
        with _loading, tempfile.TemporaryDirectory() as folder:
            KubeConfigLoader(config, temp_file_path=folder).load_and_set(settings)
            tls = _tls_context(settings, access.origin)
        _choose_proxy(settings, access)
        settings.ssl_ca_cert = settings.cert_file = settings.key_file = None
        settings.connection_pool_maxsize = 32
        pool = RESTClientObject(settings).pool_manager
    except (ConfigException, OSError, ValueError, TypeError) as error:
        raise CannotJudge(f"{access.origin} cannot be used: {redaction.scrub(error)}") from None
    pool.connection_pool_kw["ssl_context"] = tls
    compresses = not access.cluster.get("disable-compression")
    return Connection(settings.host, pool, _headers(settings, access), access.expires, compresses)


def _choose_proxy(settings: Configuration, access: Access) -> None:
    """Chooses the proxy that kubectl would use."""
    host = urllib3.util.parse_url(settings.host).host or ""
    if "proxy-url" in access.cluster:
        settings.no_proxy = None
    elif _is_loopback(host):
        settings.proxy = None
    if not settings.proxy:
        return
    proxy = urllib3.util.parse_url(settings.proxy)
    if proxy.scheme == "socks5":  # The proxy resolves the name, which may mean nothing here.
        settings.proxy = proxy._replace(scheme="socks5h").url
    elif proxy.auth and proxy.scheme in ("http", "https"):
        settings.proxy_headers = urllib3.make_headers(proxy_basic_auth=unquote(proxy.auth))


def _tls_context(settings: Configuration, origin: str) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.ssl_ca_cert)
    except ssl.SSLError:
        raise CannotJudge(f"{origin}: `certificate-authority` holds no PEM certificate.") from None
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # Many cluster CAs lack a key identifier.
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # The CA need not be a root.
    if not settings.verify_ssl:
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
    if settings.cert_file:
        try:
            context.load_cert_chain(settings.cert_file, settings.key_file, password="")
        except ssl.SSLError:
            raise CannotJudge(
                f"{origin}: `client-certificate` and `client-key` are not a matching PEM pair."
            ) from None
    return context


def _headers(settings: Configuration, access: Access) -> dict[str, str]:
    headers = {"User-Agent": "fleet-acceptance"}
    if token := settings.api_key.get("BearerToken", "").strip():
        if not (token.isascii() and token.isprintable()):
            raise CannotJudge("The kubeconfig's token holds a line break or other stray character.")
        headers["Authorization"] = token
        redaction.remember(token.partition(" ")[2], own=True)  # It may come from a file.
    if "as-groups" in access.user:
        raise CannotJudge("The kubeconfig's `as-groups` is not supported.")
    if "as" in access.user:
        headers["Impersonate-User"] = access.user["as"]
    return headers


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
