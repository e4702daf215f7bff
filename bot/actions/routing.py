"""From a request to the method that handles it."""

import inspect
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, TypeVar

from bot.actions.caller import Caller
from bot.screens.controls import Control, Request
from bot.tables.refusals import No, Refusal

R = TypeVar("R", bound=Request)
Method = Callable[[Any, Caller, R], Awaitable[None]]


def handles(request: type[R]) -> Callable[[Method[R]], Method[Any]]:
    """Mark a feature's method as the handler of one class of request."""

    def mark(method: Method[R]) -> Method[Any]:
        vars(method).setdefault("handles", []).append(request)
        return method

    return mark


class Router:
    """Knows the handler of every request, from the features that it is given."""

    def __init__(self, features: Iterable[object]) -> None:
        self._handlers: dict[type[Request], Callable[[Caller, Any], Awaitable[None]]] = {}
        self._controls: defaultdict[str, list[type[Control]]] = defaultdict(list)
        for feature in features:
            for name, method in inspect.getmembers(type(feature), inspect.isfunction):
                for request in getattr(method, "handles", ()):
                    self._handlers[request] = getattr(feature, name)
                    if issubclass(request, Control):
                        self._controls[request.verb()].append(request)

    def read(self, id: str, chosen: Sequence[str] = ()) -> Control | None:
        """The control that has this id, if there is one."""
        readings = (each.read(id, chosen) for each in self._controls.get(id.partition(":")[0], ()))
        return next((control for control in readings if control is not None), None)

    async def run(self, caller: Caller, request: Request | None) -> None:
        if request is None:
            raise Refusal(No.UNKNOWN_CONTROL)
        await self._handlers[type(request)](caller, request)
