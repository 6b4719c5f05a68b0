"""The network plugins, as they show in Fleet's sources and on a workload cluster."""

import base64
import re
import zlib
from dataclasses import dataclass

from fleet_acceptance.files import redaction
from fleet_acceptance.kube.resource import Json

CALICO = "calico"
_MAX_UNPACKED = 4 * 2**20
_DAEMON_SET = re.compile(r"kind\W+DaemonSet\b")
# It may refer to a DaemonSet, as an autoscaler does.
_ANOTHER_KIND = re.compile(r"(?m)^kind:\W*(?!DaemonSet|List)\w")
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
# Of these, only the running is judged, since they may serve beside a cluster's own plugin.
OTHERS = {
    "antrea": Plugin(("antrea",), ("antrea-agent",)),
    "aws-vpc-cni": Plugin(("aws-vpc-cni",), ("aws-node",)),
    "kube-ovn": Plugin(("kube-ovn", "kube-ovn-v2"), ("kube-ovn-cni",)),
    "kube-router": Plugin(("kube-router",), ("kube-router",)),
    "ovn-kubernetes": Plugin(("ovn-kubernetes",), ("ovnkube-node",)),
    "weave": Plugin(("weave-net",), ("weave-net",)),
}
_EVERY = PLUGINS | OTHERS
PROVIDERS_DAEMON_SETS = ("aws-node", "azure-cns", "anetd")
OTHER_DAEMON_SETS = sorted(
    {*PROVIDERS_DAEMON_SETS, *(n for e in OTHERS.values() for n in e.daemon_sets)}
)
# Not a cluster's plugin, but the pods on their nodes get no network without them.
HELPER_DAEMON_SETS = ("kube-multus-ds", "rke2-multus", "istio-cni-node", "calico-node-windows")


def chart_name(reference: str) -> str:
    """The last part alone, because the rest of a chart's URL may hold a password."""
    name = _VERSION.sub("", reference.partition("?")[0].rstrip("/").rpartition("/")[2])
    return name if re.fullmatch(r"[a-z0-9._-]{1,63}", name) else ""


def repository(url: str) -> str:
    """Enough to tell two apart. An OCI repository is itself the chart, so that name stays."""
    if not url or _KEPT_REPOSITORY.fullmatch(url):
        return url
    is_chart = url.startswith("oci://") and url.rstrip("/").count("/") > 2
    return f"{redaction.fingerprint(url)}/{chart_name(url) * is_chart}"


def of_chart(name: str) -> str | None:
    return next((plugin for plugin, known in _EVERY.items() if name in known.charts), None)


def in_resources(resources: list[Json]) -> list[Json]:
    """A Bundle's resources, each reduced to the name of the plugin that it installs."""
    found: set[str | None] = set()
    for resource in resources:
        content = _content(resource)
        redaction.remember_text(content)
        found.update(_of_resource(resource.get("name") or "", content))
    return [{"content": name} for name in _EVERY if name in found]


def _of_resource(path: str, content: str) -> list[str | None]:
    if content in _EVERY:  # Already reduced, in a snapshot.
        return [content]
    if path.endswith("Chart.yaml") and (name := re.search(r"(?m)^name: *['\"]?([\w-]+)", content)):
        return [of_chart(name[1])]
    if "operator.tigera.io/" in content and re.search(r"kind\W+Installation\b", content):
        return [CALICO]
    documents = re.split(r"(?m)^---", content) if _DAEMON_SET.search(content) else []
    return [
        _of_document(e) for e in documents if _DAEMON_SET.search(e) and not _ANOTHER_KIND.search(e)
    ]


def _of_document(document: str) -> str | None:
    for plugin, known in _EVERY.items():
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
