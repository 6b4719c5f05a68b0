"""The sandbox as a child process. It stages the scenes named on its input, until that closes."""

import json
import queue
import shutil
import sys
import threading
from pathlib import Path

from fleet_acceptance import CannotJudge
from fleet_sandbox import scenes
from fleet_sandbox.server import Sandbox
from fleet_sandbox.setup import Setup


def main(folder: str, crds: str, spare: str, real_nodes: str) -> None:
    orders: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen(sandbox: Sandbox) -> None:
        for line in sys.stdin:
            orders.put(line.strip())
        sandbox.stopping.set()  # The pipe also closes when the parent is killed.
        orders.put("")

    setup = Setup(real_nodes=bool(real_nodes))
    try:
        with Sandbox(Path(folder), setup, Path(crds) if crds else None, int(spare)) as sandbox:
            threading.Thread(target=listen, args=(sandbox,), daemon=True).start()
            while (name := orders.get()) and not sandbox.stopping.is_set():
                sandbox.stage(scenes.named(name))
                print(json.dumps({}), flush=True)
                sandbox.work_until(lambda: not orders.empty())
    except CannotJudge as error:
        print(json.dumps({"error": str(error)}), flush=True)
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    finally:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
