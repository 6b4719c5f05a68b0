"""Certificates and keys that exist for one sandbox only."""

import base64
import os
from pathlib import Path

import trustme

from fleet_acceptance.files import documents
from fleet_sandbox.processes import LOOPBACK


class Credentials:
    def __init__(self, folder: Path, addresses: tuple[str, ...] = ()) -> None:
        folder.mkdir(mode=0o700)
        self.folder = folder
        authority = trustme.CA(organization_name="fleet-acceptance sandbox")
        identity = authority.issue_cert(LOOPBACK, "localhost", *addresses, common_name="sandbox")
        self.authority_pem = authority.cert_pem.bytes()
        self.authority = write_private(folder / "ca.crt", self.authority_pem.decode())
        self.certificate = write_private(
            folder / "tls.crt", identity.cert_chain_pems[0].bytes().decode()
        )
        self.key = write_private(folder / "tls.key", identity.private_key_pem.bytes().decode())

    def kubeconfig(self, name: str, server: str, token: str) -> str:
        authority = base64.b64encode(self.authority_pem).decode()
        cluster = {"server": server, "certificate-authority-data": authority}
        return documents.dump(
            {
                "apiVersion": "v1",
                "kind": "Config",
                "current-context": name,
                "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
                "clusters": [{"name": name, "cluster": cluster}],
                "users": [{"name": name, "user": {"token": token}}],
            }
        )


def write_private(path: Path, text: str) -> Path:
    """Writes a file that only its owner can read. It appears in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}")
    with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
    return draft.replace(path)
