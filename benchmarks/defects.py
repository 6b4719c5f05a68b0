"""Prints the table of docs/defects.md."""

from benchmarks import upstream
from fleet_sandbox import prove
from fleet_sandbox.launcher import SandboxProcess
from fleet_sandbox.scenes import shipped
from fleet_sandbox.scenes.scene import Scene


def upstream_notices(sandbox: SandboxProcess, scene: Scene) -> str:
    if scene.setup.get("mode") == "rancher":
        return "unusable"
    sandbox.stage(scene.name)
    # Its count is fixed in advance: the number of clusters that the scene means to import.
    members = 2 if scene.name == "missing-template-values-block-all" else 1
    cluster = scene.setup.get("first_name", "cluster1")
    return "no" if upstream.waits_pass(sandbox.kubeconfig, cluster, members, "3s") else "yes"


def main() -> None:
    proofs = prove.run_all(list(shipped.SCENES))
    with SandboxProcess() as sandbox:
        assert upstream.waits_pass(sandbox.kubeconfig, "cluster1", 1, "30s"), (
            "it fails when healthy"
        )
        print("| Fault | What goes wrong | Caught by | Upstream notices |\n|---|---|---|---|")
        for proof in proofs:
            scene = proof.scene
            caught = proof.catching[0].scenario if proof.catching else "**not caught**"
            print(
                f"| `{scene.name}` | {scene.summary} | {caught} | "
                f"{upstream_notices(sandbox, scene)} |"
            )


if __name__ == "__main__":
    main()
