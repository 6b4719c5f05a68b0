"""The images that real nodes have, made of static programs. Nothing can be pulled."""

import hashlib
import io
import json
import subprocess
import tarfile
from collections.abc import Mapping
from pathlib import Path

from fleet_sandbox.real_nodes import host

# The public image that the suite's probe asks for, imitated from this machine's busybox.
BUSYBOX = "busybox:1.37.0"
PAUSE, COREDNS = "pause:sandbox", "coredns:sandbox"
AGENT_IS_LISTENING = "listening on both ports"
_IDLE = "trap exit TERM; sleep infinity & wait"
# The stand-in agent's pod only takes its ports. Like the real one, it stays if it cannot.
_AGENT = f"""
listen() {{
  error=$(httpd -p "${{1##*:}}" 2>&1) && return
  echo "ERROR failed to start agent: listen tcp $1:${{error#httpd:}}" | sed s/Address/address/
  return 1
}}
listen "${{FLEET_AGENT_METRICS_BIND_ADDRESS:-:8080}}" &&
  listen "${{FLEET_AGENT_PROBE_BIND_ADDRESS:-:8081}}" && echo {AGENT_IS_LISTENING}
{_IDLE}
"""


def build(programs: Path) -> bytes:
    """Returns all images as one archive in the format of `docker save`."""
    busybox = Path(host.find("busybox") or "")
    applets = subprocess.check_output([busybox, "--list"], text=True).split()
    links = {f"bin/{name}": "busybox" for name in applets}
    shell = pack(links | {"bin/busybox": busybox.read_bytes()})
    images = {
        BUSYBOX: (shell, ["sh"]),
        PAUSE: (shell, ["sh", "-c", _IDLE]),
        "fleet-agent:sandbox": (shell, ["sh", "-c", _AGENT]),
        COREDNS: (pack({"coredns": (programs / "bin/coredns").read_bytes()}), ["/coredns"]),
    }
    files: dict[str, bytes] = {}
    manifest = []
    for number, (name, (layer, command)) in enumerate(images.items()):
        digest = hashlib.sha256(layer).hexdigest()
        config = {
            "architecture": "amd64",
            "os": "linux",
            "config": {"Cmd": command, "Env": ["PATH=/bin"]},
            "rootfs": {"type": "layers", "diff_ids": [f"sha256:{digest}"]},
        }
        files |= {digest: layer, f"{number}.json": json.dumps(config).encode()}
        manifest.append({"Config": f"{number}.json", "RepoTags": [name], "Layers": [digest]})
    return pack(files | {"manifest.json": json.dumps(manifest).encode()})


def pack(files: Mapping[str, bytes | str]) -> bytes:
    """Returns a tar archive. A file whose content is a string becomes a link to that path."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.mode = 0o755
            if isinstance(content, str):
                entry.type, entry.linkname, content = tarfile.SYMTYPE, content, b""
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()
