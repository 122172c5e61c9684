"""FLINT's working precision is one setting for the whole process, so only one thread at a time may change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from flint import ctx

_in_use = RLock()


@contextmanager
def precision(bits: int) -> Iterator[None]:
    with _in_use, ctx.workprec(bits):
        yield
