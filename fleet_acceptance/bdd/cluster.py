"""The cluster that a user's step gets. What it reads stays out of the run's evidence."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from fleet_acceptance import CannotJudge
from fleet_acceptance.bdd import secret_reads
from fleet_acceptance.judge.scope import RUN_LABEL
from fleet_acceptance.kube import clock
from fleet_acceptance.kube.client import Client
from fleet_acceptance.kube.mirror import Mirror
from fleet_acceptance.kube.resource import Json

_FRESH_FOR = 0.4


class Access:
    """One API server, or its archive."""

    def __init__(
        self,
        mirror: Callable[[], Mirror],
        client: Callable[[], Client] | None,
        next_in_line: "Callable[[], Iterable[Access]]" = tuple,
    ) -> None:
        self._mirror = mirror
        self._client = client
        self._next_in_line = next_in_line
        self._lists: dict[tuple[str, str], tuple[float, list[Json]]] = {}
        self._ahead: dict[tuple[str, str], Future[list[Json]]] = {}

    def list(self, api_version: str, kind: str, namespace: str | None = None) -> "list[Json]":
        """Returns whole objects as dicts. One request serves all the clusters of a round."""
        until, items = self._lists.get((api_version, kind), (0, []))
        if clock.now() > until:
            for other in self._next_in_line():  # The step is about to ask the same of them.
                other._read_ahead(api_version, kind)
            started, ahead = clock.now(), self._ahead.pop((api_version, kind), None)
            items = ahead.result() if ahead else self._mirror().fetch(api_version, kind)
            # The longer a list took, the longer it is reused.
            self._lists[api_version, kind] = 2 * clock.now() - started + _FRESH_FOR, items
        if namespace:
            items = [item for item in items if item["metadata"].get("namespace") == namespace]
        if kind.lower() in ("secret", "secrets"):
            secret_reads.remember_all(items)
        return [*items]

    def _read_ahead(self, api_version: str, kind: str) -> None:
        def fetch() -> None:
            try:
                answer.set_result(mirror.fetch(api_version, kind))
            except Exception as error:
                answer.set_exception(error)

        if (api_version, kind) not in self._ahead:
            mirror = self._mirror()
            answer = self._ahead[api_version, kind] = Future()
            threading.Thread(target=fetch, daemon=True).start()

    def api_client(self) -> Any:
        """Returns a `kubernetes.client.ApiClient` that writes only what the run may write."""
        from fleet_acceptance.kube.api_client import api_client  # Slow to import.

        if self._client is None:
            raise CannotJudge("An archive has no API server. Use `list`, which works on both.")
        return secret_reads.noticing(api_client(self._client()))

    def forget(self) -> None:
        self._lists.clear()
        self._ahead.clear()


@dataclass(frozen=True)
class Cluster:
    # NAMESPACE/NAME, or `management`.
    name: str
    management: Access
    workload: Access
    run: str
    # Takes a function that the run calls when it undoes the changes of the scenario.
    on_undo: Callable[[Callable[[], object]], None]

    @property
    def namespace(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def run_labels(self) -> dict[str, str]:
        """Returns the labels that a step's new object on the management cluster must have."""
        return {RUN_LABEL: self.run}
