"""Recognises the network plugins in Fleet's sources, so that their content need not be kept."""

import base64
import re
import zlib

from fleet_acceptance import redaction
from fleet_acceptance.kube.resource import Json

CALICO, KINDNET = PLUGINS = ("calico", "kindnet")

_MAX_UNPACKED = 4 * 2**20
_CALICO_CHART = re.compile(r"(^|/)(tigera-operator|rke2-calico|calico)([-:]v?\d[\w.-]*)?/?$")
_SIGNS = (
    (CALICO, (r"operator\.tigera\.io/", r"kind\W+Installation\b")),
    (CALICO, (r"kind\W+DaemonSet\b", r"name\W+calico-node\b")),
    (CALICO, (r"(?m)^name: tigera-operator$",)),
    (KINDNET, (r"kind\W+DaemonSet\b", r"name\W+kindnet\b")),
)


def in_chart(reference: str) -> str:
    """`tigera-operator` for any Calico chart, else nothing: a chart URL may hold a password."""
    return "tigera-operator" if _CALICO_CHART.search(reference.partition("?")[0]) else ""


def in_resources(resources: list[Json]) -> list[Json]:
    """A Bundle's resources, each reduced to the name of the plugin that it installs."""
    found = set()
    for resource in resources:
        content = _content(resource)
        redaction.remember_text(content)
        found |= {content} & set(PLUGINS)
        found |= {name for name, signs in _SIGNS if all(re.search(s, content) for s in signs)}
        if re.search(r"(^|/)tigera-operator/Chart\.yaml$", resource.get("name") or ""):
            found.add(CALICO)
    return [{"content": name} for name in sorted(found)]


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
    return packed.decode(errors="replace")
