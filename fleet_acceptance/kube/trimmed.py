"""A snapshot's object for a user's step, which must not take a dropped field for an absent one."""

import re
from typing import Any, NoReturn

from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.projection import Shape
from fleet_acceptance.kube.resource import Json

# The only rewrite that leaves what a step would look for.
_MASKED = "message"
_SINCE_DETAIL_2 = re.compile(
    r".*\.(lastUpdateTime|lastState|terminated|nodeInfo|acquireTime|assignmentMode|disablePolling"
    r"|pollingInterval|revision|commit|lastPollingTriggered|spec\.labels|spec\.cni|helm\.version"
    r"|status\.resources|waiting\.message)|.*\.(apps|management\.cattle\.io)\.status\.conditions"
)


def at_detail_1(shape: dict[str, Shape], path: str) -> dict[str, Shape]:
    """What release 0.1.0 kept of a kind. The path starts with the resource's name."""
    return {
        key: at_detail_1(inner, f"{path}.{key}") if isinstance(inner, dict) else inner
        for key, inner in shape.items()
        if not _SINCE_DETAIL_2.fullmatch(f"{path}.{key}")
    }


class Trimmed(dict[str, Any]):
    def __init__(self, kept: Json, shape: dict[str, Shape], path: str) -> None:
        self._whole = {
            key: inner
            for key, inner in shape.items()
            if inner is True or isinstance(inner, dict) or key == _MASKED
        }
        self._path = path
        super().__init__(
            (key, _marked(value, self._whole[key], f"{path}.{key}"))
            for key, value in kept.items()
            if key in self._whole
        )

    def __getitem__(self, key: str) -> Any:
        return super().__getitem__(self._held(key))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(self._held(str(key)))

    def get(self, key: str, default: Any = None) -> Any:
        if self._held(key) not in self and isinstance(default, dict) and not default:
            return _marked({}, self._whole[key], f"{self._path}.{key}")
        return super().get(key, default)

    def __iter__(self) -> NoReturn:
        raise self._lacking(f"all of {self._path}")

    keys = values = items = __iter__

    def _held(self, key: str) -> str:
        if key not in self._whole:
            raise self._lacking(f"{self._path}.{key}")
        return key

    def _lacking(self, what: str) -> Unseen:
        return Unseen(
            f"A snapshot does not hold {what}: it has only what the built-in steps read. Judge "
            "this step live, or on crust-gather's archives.",
            lasting=True,
        )


def _marked(value: Any, shape: Shape, path: str) -> Any:
    if not isinstance(shape, dict):
        return value
    if isinstance(value, list):
        return [_marked(each, shape, path) for each in value]
    return Trimmed(value, shape, path)
