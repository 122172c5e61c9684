"""Puts off Ctrl-C and requests to terminate, so that a short task can finish or tidy up."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGINT") if hasattr(signal, name)]


@contextmanager
def stops_held() -> Iterator[list[int]]:
    """Collect the signals that would stop the program, in the list that is yielded, and deliver them at the end.

    A signal that the program ignores or handles for itself is left alone. Only the main thread can hold any.
    """
    arrived = list[int]()
    is_main = threading.current_thread() is threading.main_thread()
    usual = signal.SIG_DFL, signal.default_int_handler
    handlers = {number: handler for number in STOPS if is_main and (handler := signal.getsignal(number)) in usual}
    try:
        for number in handlers:
            signal.signal(number, lambda number, _: arrived.append(number))
        yield arrived
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in arrived:
            signal.raise_signal(number)
