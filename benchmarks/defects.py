"""Prints the table of docs/defects.md."""

from benchmarks import upstream
from fleet_sandbox import prove
from fleet_sandbox.faults import shipped
from fleet_sandbox.faults.base import Fault
from fleet_sandbox.launcher import SandboxProcess


def upstream_notices(sandbox: SandboxProcess, fault: Fault) -> str:
    if fault.setup.get("mode") == "rancher":
        return "unusable"
    sandbox.stage(fault.name)
    # Its count is fixed in advance: the number of clusters that the scene means to import.
    members = 2 if fault.name == "missing-template-values-block-all" else 1
    cluster = fault.setup.get("first_name", "cluster1")
    return "no" if upstream.waits_pass(sandbox.kubeconfig, cluster, members, "3s") else "yes"


def main() -> None:
    proofs = prove.run_all(list(shipped.SHIPPED))
    with SandboxProcess() as sandbox:
        assert upstream.waits_pass(sandbox.kubeconfig, "cluster1", 1, "30s"), (
            "it fails when healthy"
        )
        print("| Fault | What goes wrong | Caught by | Upstream notices |\n|---|---|---|---|")
        for proof in proofs:
            fault = proof.fault
            caught = proof.catching[0].scenario if proof.catching else "**not caught**"
            print(
                f"| `{fault.name}` | {fault.summary} | {caught} | "
                f"{upstream_notices(sandbox, fault)} |"
            )


if __name__ == "__main__":
    main()
