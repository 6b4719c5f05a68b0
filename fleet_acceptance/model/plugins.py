"""Recognises network plugins by name, in Fleet's sources and where no volume shows the role."""

import base64
import contextlib
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import documents, redaction
from fleet_acceptance.kube.resource import Json

CALICO = "calico"
_MAX_UNPACKED = 4 * 2**20
_RUNS_A_PLUGIN = re.compile(r"kind\W+(DaemonSet|Installation)\b")
# A document of another kind may refer to one of those, as an autoscaler or a ConfigMap does.
_ANOTHER_KIND = re.compile(r"(?m)^kind:\W*(?!DaemonSet|Installation|List)\w")
_CONDITIONAL = re.compile(r"\s*\{\{-?\s*if\b")
_KEPT_REPOSITORY = re.compile(r"(oci://-|hidden-[0-9a-f]{12})/[\w.-]*")
_VERSION = re.compile(r"([-:]v?\d+\.\d[\w.+-]*|\.tgz|@.*)$")


@dataclass(frozen=True)
class Plugin:
    charts: tuple[str, ...]
    daemon_sets: tuple[str, ...]
    # Others, such as Cilium, have ranges of their own by default.
    uses_the_pod_cidr: bool = True


# Canal's manifest names a container calico-node, so it must be asked for first.
PLUGINS = {
    "canal": Plugin(("rke2-canal", "canal"), ("rke2-canal", "canal")),
    CALICO: Plugin(("tigera-operator", "rke2-calico", "calico"), ("calico-node",)),
    "cilium": Plugin(("cilium", "rke2-cilium"), ("cilium",), uses_the_pod_cidr=False),
    "flannel": Plugin(("flannel", "rke2-flannel"), ("kube-flannel-ds", "kube-flannel")),
    "kindnet": Plugin(("kindnet",), ("kindnet",)),
}
# These may run beside a cluster's own plugin, so a source that holds one is no intent.
OTHERS = {
    "antrea": Plugin(("antrea",), ("antrea-agent",)),
    "aws-vpc-cni": Plugin(("aws-vpc-cni",), ("aws-node",)),
    "kube-ovn": Plugin(("kube-ovn", "kube-ovn-v2"), ("kube-ovn-cni",)),
    "kube-router": Plugin(("kube-router",), ("kube-router",)),
    "ovn-kubernetes": Plugin(("ovn-kubernetes",), ("ovnkube-node",)),
    "weave": Plugin(("weave-net",), ("weave-net",)),
}
KNOWN = PLUGINS | OTHERS
_BY_DAEMON_SET = {name: plugin for plugin, known in KNOWN.items() for name in known.daemon_sets}
# No chart brings these as a cluster's plugin. They matter only where no volume shows the role.
_WITHOUT_A_CHART = re.compile(r"azure-cns|a?netd|istio-cni-node|kube-multus-ds|rke2-multus")
_PLATFORM = re.compile(r"(-(amd64|arm64|arm|ppc64le|s390x|windows))+$")


def of_daemon_set(name: str) -> str | None:
    name = _PLATFORM.sub("", name)
    return name if _WITHOUT_A_CHART.fullmatch(name) else _BY_DAEMON_SET.get(name)


def chart_name(reference: str) -> str:
    """Returns only the last part, because the rest of a chart's URL may hold a password."""
    name = _VERSION.sub("", reference.partition("?")[0].rstrip("/").rpartition("/")[2])
    return name if re.fullmatch(r"[a-z0-9._-]{1,63}", name) else ""


def repository(url: str) -> str:
    """Returns a fingerprint. An OCI repository is itself the chart, so that name is kept."""
    if not url or _KEPT_REPOSITORY.fullmatch(url):
        return url
    is_chart = url.startswith("oci://") and url.rstrip("/").count("/") > 2
    return f"{redaction.fingerprint(url)}/{chart_name(url) if is_chart else ''}"


def of_chart(name: str) -> str | None:
    return next((plugin for plugin, known in KNOWN.items() if name in known.charts), None)


def in_resources(resources: list[Json]) -> list[Json]:
    """Reduces a Bundle's resources to the names of the plugins that they always install.

    What values can switch off is left out, since values come from many places and are withheld.
    """
    found: list[tuple[str, str | None]] = []
    optional: list[str] = []
    for resource in resources:
        path, content = resource.get("name") or "", _content(resource)
        redaction.remember_text(content)
        found += [(path, plugin) for plugin in _of_resource(path, content)]
        optional += _optional_subcharts(path, content)
    held = {plugin for path, plugin in found if not path.startswith(tuple(optional))}
    return [{"content": name} for name in KNOWN if name in held]


def _optional_subcharts(path: str, content: str) -> Iterator[str]:
    """Yields the folder of each dependency that has a condition or tags."""
    folder, slash, file = path.rpartition("/")
    if file in ("Chart.yaml", "requirements.yaml"):
        with contextlib.suppress(CannotJudge):  # Helm refuses such a chart, and Fleet says so.
            listed = documents.parse_mapping(content, path).get("dependencies")
            for chart in listed if isinstance(listed, list) else ():
                if isinstance(chart, dict) and (chart.get("condition") or chart.get("tags")):
                    yield f"{folder}{slash}charts/{chart.get('name')}/"


def _of_resource(path: str, content: str) -> list[str | None]:
    if content in KNOWN:  # Already reduced, in a snapshot.
        return [content]
    if path.endswith("Chart.yaml") and (name := re.search(r"(?m)^name: *['\"]?([\w-]+)", content)):
        return [of_chart(name[1])]
    if _CONDITIONAL.match(content):
        return []
    parts = re.split(r"(?m)^---", content) if _RUNS_A_PLUGIN.search(content) else []
    return [_of_document(part) for part in parts if not _ANOTHER_KIND.search(part)]


def _of_document(document: str) -> str | None:
    kinds = _RUNS_A_PLUGIN.findall(document)
    if "Installation" in kinds and "operator.tigera.io/" in document:
        return CALICO
    if "DaemonSet" not in kinds:
        return None
    for plugin, known in KNOWN.items():
        if re.search(rf"\bname\W+({'|'.join(known.daemon_sets)})(?![\w-])", document):
            return plugin
    return None


def _content(resource: Json) -> str:
    content: str = resource.get("content") or ""
    if not (encoding := resource.get("encoding")):
        return content
    try:
        packed = base64.b64decode(content)
        if encoding.endswith("gz"):
            packed = zlib.decompressobj(wbits=31).decompress(packed, _MAX_UNPACKED)
    except (ValueError, zlib.error):
        return ""
    # A packed chart or an image has no values, only noise that would be remembered as such.
    return "" if b"\0" in packed else packed.decode(errors="replace")
