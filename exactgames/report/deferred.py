"""A part of a report that is laid out only if some format asks for it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from exactgames.report.document import Block, Report


class Deferred(Sequence[Block]):
    """The blocks that `make` returns. It is called when they are first needed."""

    def __init__(self, make: Callable[[], Report]) -> None:
        self.make = make

    @cached_property
    def blocks(self) -> Report:
        return self.make()

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self.blocks),)  # since `make` may be a local function, which cannot be pickled

    def __getitem__(self, place: Any) -> Any:
        return self.blocks[place]

    def __len__(self) -> int:
        return len(self.blocks)
