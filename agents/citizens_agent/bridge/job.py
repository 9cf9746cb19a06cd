"""Long work in short commands, so that the page can show progress, change its mind, or give up."""

from collections.abc import Callable, Generator
from time import monotonic
from typing import Any, Generic, TypeAlias, TypeVar

_Result = TypeVar("_Result")
Work: TypeAlias = Generator[float, None, _Result]  # yields the share that is done, wherever it can pause

SLICE_SECONDS = 0.1


class Job(Generic[_Result]):
    """The page repeats a command until it gets a result. Other arguments drop the old work."""

    def __init__(self, work: Callable[..., Work[_Result]]) -> None:
        self._begin = work
        self._paused: tuple[dict[str, Any], Work[_Result]] | None = None

    def __call__(self, **arguments: Any) -> dict[str, Any]:
        """Give the `result`, or else the `progress`."""
        paused, self._paused = self._paused, None  # work that raises is not taken up again
        work = paused[1] if paused and paused[0] == arguments else self._begin(**arguments)
        deadline = monotonic() + SLICE_SECONDS
        try:
            progress = next(work)
            while monotonic() < deadline:
                progress = next(work)
        except StopIteration as end:
            return {"result": end.value}
        self._paused = (arguments, work)
        return {"progress": progress}

    def drop(self) -> None:
        self._paused = None
