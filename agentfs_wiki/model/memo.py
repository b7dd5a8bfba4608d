"""Results that a session keeps from one reading of the workspace to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_UNKNOWN: Any = object()


class Memo:
    """Use it in place of `lru_cache` for anything that comes from a workspace, so that it ends with its session."""

    def __init__(self) -> None:
        self._current: dict[Hashable, Any] = {}
        self._previous: dict[Hashable, Any] = {}

    def __call__(self, compute: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """`compute(*arguments)`, worked out once. Given a class alone, this is the session's one instance of it."""
        key = (compute, *arguments)
        # A tuple is hashed anew for each look-up, so there are as few as can be.
        result: T = self._current.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = self._previous.get(key, _UNKNOWN)
            result = self._current[key] = compute(*arguments) if result is _UNKNOWN else result
        return result

    def forget_unused(self) -> None:
        """Drops each result that was not asked for since the last call."""
        self._previous, self._current = self._current, {}
        for result in self._previous.values():
            if isinstance(result, Memo):
                result.forget_unused()
