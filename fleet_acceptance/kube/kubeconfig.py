"""Finds the server and credentials that kubectl would use."""

import base64
import json
import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from kubernetes.client.configuration import Configuration
from kubernetes.config import incluster_config
from kubernetes.config.config_exception import ConfigException
from kubernetes.config.kube_config import ConfigNode, KubeConfigMerger

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents, redaction
from fleet_acceptance.kube import clock

PLUGIN_TIMEOUT = 60
_SECTIONS = ("clusters", "contexts", "users")
_BASE64_KEYS = ("certificate-authority-data", "client-certificate-data", "client-key-data")
_FILE_KEYS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")
_INERT_KEYS = {
    "server", "certificate-authority-data", "insecure-skip-tls-verify", "tls-server-name",
    "proxy-url", "disable-compression", "extensions",
    "token", "client-certificate-data", "client-key-data", "username", "password",
}  # fmt: skip


@dataclass(frozen=True)
class Access:
    """The `cluster` and `user` entries of one context."""

    cluster: dict[str, Any]
    user: dict[str, Any] = field(repr=False)
    origin: str
    context: str | None = None
    expires: float | None = None
    # Reads the same context from the same place again.
    renew: "Callable[[], Access] | None" = None

    @property
    def server(self) -> str:
        return str(self.cluster["server"]).rstrip("/")


def load(kubeconfig: str | None = None, context: str | None = None) -> Access:
    """Reads the user's own files, which may name other files and exec plugins."""
    paths = [Path(kubeconfig).expanduser()] if kubeconfig else _default_paths()
    return _from_files(paths, context) if paths else _in_cluster()


def _from_files(paths: list[Path], context: str | None) -> Access:
    configs = [(documents.read_mapping(path), path) for path in paths]
    access = _select(configs, context, ", ".join(map(str, paths)))
    renew = partial(_from_files, [path.absolute() for path in paths], access.context)
    return replace(_run_plugin(access) if "exec" in access.user else access, renew=renew)


def load_untrusted(text: str, origin: str, context: str | None = None) -> Access:
    """Reads a cluster's Secret, which must not make this machine run or read anything."""
    access = _select([(documents.parse_mapping(text, origin), Path())], context, origin)
    if refused := sorted({*access.cluster, *access.user} - _INERT_KEYS):
        raise CannotJudge(
            f"{origin} uses `{'`, `'.join(refused)}`, which is refused in a kubeconfig that comes "
            "from a cluster. Name a kubeconfig of your own under `workloads` in the settings."
        )
    return access


def _default_paths() -> list[Path]:
    listed = os.environ.get("KUBECONFIG") or "~/.kube/config"
    paths = (Path(name).expanduser() for name in listed.split(os.pathsep) if name)
    return [path for path in paths if path.exists()]


def _in_cluster() -> Access:
    token, settings = incluster_config.SERVICE_TOKEN_FILENAME, Configuration()
    try:
        incluster_config.load_incluster_config(settings, try_refresh_token=False)
    except (ConfigException, OSError):
        raise CannotJudge(
            f"No kubeconfig found at {os.environ.get('KUBECONFIG') or '~/.kube/config'}. "
            "Pass --kubeconfig FILE, or rehearse with --sandbox."
        ) from None
    cluster = {"server": settings.host, "certificate-authority": settings.ssl_ca_cert}
    return Access(cluster, {"tokenFile": token}, "The pod's service account", renew=_in_cluster)


class _Merged(KubeConfigMerger):  # type: ignore[misc]
    """Merges parsed files. The library would refuse an empty file, and quote a broken line."""

    def __init__(self, configs: list[tuple[dict[str, Any], Path]]) -> None:
        self.config_merged = ConfigNode("", {section: [] for section in _SECTIONS})
        for config, path in configs:
            for section in _SECTIONS:
                self._merge(section, config.get(section) or [], path)


def _select(configs: list[tuple[dict[str, Any], Path]], context: str | None, origin: str) -> Access:
    def entry(section: str, name: object) -> dict[str, Any]:
        node = merged[f"{section}s"].get_with_name(name, safe=True)
        if node is None:
            raise CannotJudge(f"{origin} has no {section} named `{name}`.")
        found = _with_full_paths(node.value.get(section) or {}, node.path.absolute().parent)
        _check_base64(found, f"{node.path if len(configs) > 1 else origin}, {section} `{name}`")
        return found

    # The library would take the last file's, and kubectl takes the first.
    current = (config["current-context"] for config, _ in configs if config.get("current-context"))
    name = context or next(current, None)
    if not name:
        raise CannotJudge(f"{origin} has no current context. Pass --context NAME.")
    try:
        merged = _Merged(configs).config
        chosen = entry("context", name)
        cluster = entry("cluster", chosen.get("cluster"))
        user = entry("user", chosen["user"]) if chosen.get("user") else {}
    except (ConfigException, KeyError, TypeError, AttributeError):
        raise CannotJudge(f"{origin} is not laid out as a kubeconfig.") from None
    if not str(cluster.get("server")).startswith(("https://", "http://")):
        raise CannotJudge(f"{origin} gives no server URL for the context `{name}`.")
    redaction.remember([user.get("token"), user.get("password")], own=True)
    return Access(cluster, user, origin, name)


def _check_base64(entry: dict[str, Any], origin: str) -> None:
    for key in _BASE64_KEYS:
        try:
            base64.b64decode("".join(str(entry.get(key, "")).split()), validate=True)
        except ValueError:
            raise CannotJudge(f"{origin}: `{key}` is not base64. It may be cut short.") from None


def _with_full_paths(entry: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Returns the entry without blanks, and with its paths counted from `folder`."""
    entry = {key: value for key, value in entry.items() if value not in (None, "")}
    entry |= {key: str(folder / entry[key]) for key in _FILE_KEYS if key in entry}
    if os.sep in (command := entry.get("exec", {}).get("command", "")):
        entry["exec"] = entry["exec"] | {"command": str(folder / command)}
    return entry


def _run_plugin(access: Access) -> Access:
    """Runs an exec plugin. The library would wait for ever, and go on anonymously if it fails."""
    plugin = access.user["exec"]
    command = plugin.get("command", "")
    spec: dict[str, Any] = {"interactive": False}
    if plugin.get("provideClusterInfo"):
        spec["cluster"] = access.cluster
    request = {"apiVersion": plugin.get("apiVersion"), "kind": "ExecCredential", "spec": spec}
    variables = {entry["name"]: str(entry["value"]) for entry in plugin.get("env") or []}
    try:
        output = subprocess.run(
            [command, *map(str, plugin.get("args") or [])],
            env=os.environ | variables | {"KUBERNETES_EXEC_INFO": json.dumps(request)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PLUGIN_TIMEOUT,
            check=True,
        ).stdout
        status = json.loads(output)["status"]
        expires = clock.parse(status.get("expirationTimestamp"))
        return replace(access, user=_credential(status), expires=expires)
    except subprocess.CalledProcessError as error:
        problem = f"exited with {error.returncode}: {redaction.scrub(error.stderr.strip())}"
    except subprocess.TimeoutExpired:
        problem = f"gave no answer in {PLUGIN_TIMEOUT}s"
    except OSError as error:
        problem = f"cannot be run: {error.strerror}"
    except (ValueError, KeyError, TypeError):
        problem = "printed no credential"
    raise CannotJudge(f"The kubeconfig's exec plugin `{command}` {problem}")


def _credential(status: dict[str, str]) -> dict[str, str]:
    if "token" in status:
        redaction.remember(status["token"], own=True)
        return {"token": status["token"]}
    keys = {"client-certificate-data": "clientCertificateData", "client-key-data": "clientKeyData"}
    return {key: base64.b64encode(status[own].encode()).decode() for key, own in keys.items()}
