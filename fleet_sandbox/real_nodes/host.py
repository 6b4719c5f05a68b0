"""What real nodes need of the machine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from fleet_acceptance import CannotJudge
from fleet_acceptance.files import toolchain
from fleet_sandbox import processes

PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
IDS = 65536
_PACKAGES = {
    "containerd": ("containerd", "containerd-shim-runc-v2", "ctr"),
    "runc": ("runc",),
    "busybox-static": ("busybox",),
    "nftables": ("nft",),
    "iproute2": ("ip",),
    "util-linux": ("unshare", "nsenter", "findmnt"),
    "uidmap": ("newuidmap", "newgidmap"),
}
_SPECS = (f"kubernetes-node =={processes.KUBERNETES}", "cni-plugins ==1.3.0", "coredns ==1.8.4")
_TRIAL = "ip link add type bridge && ip link add type veth && nft add table ip trial"


def lacks() -> list[str]:
    """Returns what this machine lacks for real nodes."""
    if sys.platform != "linux":
        return ["Linux"]
    is_root = os.geteuid() == 0
    missing = [
        f"`{program}`, from Debian's package {package}"
        for package, programs in _PACKAGES.items()
        for program in programs
        if not (find(program) or (is_root and package == "uidmap"))
    ]
    if (busybox := find("busybox")) and not error_of("ldd", busybox):
        missing.append("a static `busybox`, from Debian's package busybox-static")
    if is_root and Path("/proc/self/uid_map").read_text().split()[2] != str(2**32 - 1):
        missing.append("user ids to hand out: this root is itself inside a user namespace")
    if not is_root:
        missing += [
            f"{IDS} ids for this user in /etc/{name} (see `usermod --add-{name}s`)"
            for name in ("subuid", "subgid")
            if not subordinate_ids(name)
        ]
    if not missing and (refusal := error_of("unshare", "-rn", "sh", "-c", _TRIAL)):
        missing.append(f"user namespaces with bridges, veth and nftables ({refusal})")
    return missing


def find(program: str) -> str | None:
    return shutil.which(program, path=PATH)


def subordinate_ids(name: str) -> str | None:
    """Returns the first of the ids that /etc/subuid or /etc/subgid lends to this user."""
    import pwd  # Not on every platform that imports this module.

    path, uid = Path("/etc", name), os.getuid()
    me = {str(uid), *(user.pw_name for user in pwd.getpwall() if user.pw_uid == uid)}
    for line in path.read_text().splitlines() if path.exists() else []:
        match line.split(":"):
            case [owner, first, count] if owner in me and count.isdecimal() and int(count) >= IDS:
                return first
    return None


def install() -> Path:
    if missing := lacks():
        lines = "".join(f"\n  - {need}" for need in missing)
        raise CannotJudge(f"This machine cannot run real nodes. It lacks:{lines}")
    return toolchain.conda_forge(f"nodes-{processes.KUBERNETES}", "the nodes' programs", *_SPECS)


def error_of(*command: str) -> str:
    """Runs the command. Returns its error, or nothing if it worked."""
    done = subprocess.run(command, env={"PATH": PATH}, cwd="/", capture_output=True, text=True)
    return (" ".join(done.stderr.split()) or "it failed") if done.returncode else ""
