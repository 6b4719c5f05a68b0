"""A snapshot's object for a user's step, which must not take a dropped field for an absent one."""

from typing import Any, NoReturn

from fleet_acceptance.kube.mirror import Unseen
from fleet_acceptance.kube.projection import Shape
from fleet_acceptance.kube.resource import Json

# Other fields that are rewritten on their way in no longer hold what a step would look for.
_USABLE_AFTER_REWRITE = "message"


class Trimmed(dict[str, Any]):
    """Raises Unseen for a field that the snapshot may have dropped."""

    def __init__(self, kept: Json, shape: dict[str, Shape], path: str, *, is_old: bool) -> None:
        """An old snapshot kept fewer fields than `shape` names, so only those that it has count."""
        self._path = path
        self._is_old = is_old
        self._known = {
            key: inner
            for key, inner in shape.items()
            if inner is True or isinstance(inner, dict) or key == _USABLE_AFTER_REWRITE
            if key in kept or not is_old
        }
        super().__init__((key, self._wrap(key, kept[key])) for key in kept if key in self._known)

    def __getitem__(self, key: str) -> Any:
        self._require(key)
        return super().__getitem__(key)

    def __contains__(self, key: object) -> bool:
        self._require(str(key))
        return super().__contains__(key)

    def get(self, key: str, default: Any = None) -> Any:
        if key in self:
            return self[key]
        return self._wrap(key, default) if type(default) is dict and not default else default

    def __bool__(self) -> bool:
        return super().__len__() > 0 or self._refuse()

    def _refuse(self, *_: object) -> NoReturn:
        raise self._lacking(f"all of {self._path}")

    # Each of these would take the fields that were kept for the whole object.
    __iter__ = __reversed__ = __len__ = __repr__ = __eq__ = __ne__ = __or__ = __ror__ = _refuse
    keys = values = items = copy = pop = setdefault = _refuse

    def _wrap(self, key: str, value: Any) -> Any:
        shape = self._known[key]
        if not isinstance(shape, dict):
            return value
        if isinstance(value, list):
            return [self._wrap(key, item) for item in value]
        return Trimmed(value, shape, f"{self._path}.{key}", is_old=self._is_old)

    def _require(self, key: str) -> None:
        if key not in self._known:
            raise self._lacking(f"{self._path}.{key}")

    def _lacking(self, what: str) -> Unseen:
        return Unseen(
            f"A snapshot does not hold {what}: it has only what the built-in steps read. Judge "
            "this step live, or on crust-gather's archives.",
            lasting=True,
        )
